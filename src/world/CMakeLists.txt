cairn_add_module(world USES dynamics cooking SOURCES
    arrays.cpp body_records.cpp checks.cpp edits.cpp geometry_store.cpp inspection.cpp joint_records.cpp
    joint_registry.cpp registry.cpp schedule.cpp
    simulation.cpp step.cpp step_queue.cpp storage.cpp validation.cpp world.cpp
    world_joints.cpp)
cairn_add_kernels(cairn_world HEADER world/edit_kernels.hpp KERNELS CreateBodies CreateColliders ApplyCommands)
cairn_add_kernels(cairn_world HEADER world/inspection_kernels.hpp KERNELS ReportBodies TallyAwake DigestBodies DigestContacts
    DigestJoints)
cairn_add_kernels(cairn_world HEADER world/joint_kernels.hpp KERNELS EditJoints ReportJoints)
