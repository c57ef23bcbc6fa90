cairn_add_module(ensemble USES api SOURCES
    ensemble.cpp ensemble_checkpoint.cpp ensemble_host.cpp ensemble_rendering.cpp ensemble_snapshot.cpp
    exchange.cpp roster.cpp starts.cpp stepper.cpp)
cairn_add_kernels(cairn_ensemble HEADER ensemble/kernels.hpp HEAVY SMALL_ON_WEB KERNELS
    AddToNumber EmptyLists Enroll CloseStep Pardon ChooseMasked PublishStatus ReportWorld
    TakeStates TakeTargets ApplyForces Undisturb PublishStates PublishJoints PublishTargets ClearForces)
cairn_add_kernels(cairn_ensemble HEADER ensemble/dof_kernels.hpp HEAVY SMALL_ON_WEB KERNELS
    TakeDofStates TakeDofTargets PublishDofs PublishMassMatrices PublishJacobians)
cairn_add_kernels(cairn_ensemble HEADER ensemble/controller_kernels.hpp HEAVY SMALL_ON_WEB KERNELS
    TakeControls TakeWishes PublishControllers)
