cairn_add_module(dynamics SOURCES stages.cpp articulations/stages.cpp USES collision)
cairn_add_kernels(cairn_dynamics HEADER dynamics/kernels.hpp KERNELS
    BeginIslands JoinIslands MarkRestlessIslands PutIslandsToSleep WakeIslands WakeByScan
    Activate StashActive BeginRelisting Relist QueueUncolored BidForColors SettleColors FinishColoring
    ReviewJoints BreakJoints RankConstraints PlanColors PlaceConstraints MergeSplitBodies
    WeighContacts WeighJoints TakeBurdens PaceBracedBodies MoveBracedBodies FindRows BidForImpacts RelayImpacts
    BeginBodies PrepareBelts IntegrateVelocities IntegratePositions LimitBounceSpin FinishBodies)
cairn_add_kernels(cairn_dynamics HEADER dynamics/contact_rows.hpp WIDE PrepareContacts StoreContacts)
cairn_add_kernels(cairn_dynamics HEADER dynamics/joint_rows.hpp WIDE PrepareJoints UpdateJoints StoreJoints)
cairn_add_kernels(cairn_dynamics HEADER dynamics/sweeps.hpp
    KERNELS
    "SweepRemainingColors<Sweep::WarmStart, false>" "SweepRemainingColors<Sweep::WarmStart, true>"
    "SweepRemainingColors<Sweep::Push, false>" "SweepRemainingColors<Sweep::Push, true>"
    "SweepRemainingColors<Sweep::Relax, false>" "SweepRemainingColors<Sweep::Relax, true>"
    "SweepRemainingColors<Sweep::Bounce, false>"
    WIDE
    WarmStartContacts WarmStartColor WarmStartSplit PushContacts PushColor PushSplit
    RelaxContacts RelaxColor RelaxSplit PrepareBounces BounceContacts BounceSplit)
cairn_add_kernels(cairn_dynamics HEADER dynamics/one_group.hpp HEAVY NO_WEB KERNELS SolveInOneGroup StoreSweptContacts)
cairn_add_kernels(cairn_dynamics HEADER dynamics/articulations/kernels.hpp HEAVY SMALL_ON_WEB KERNELS
    AlignArticulations ClaimInternalContacts ListSharedConstraints BeginLinks BeginAxes PrepareLinkContacts PrepareLinkBelts
    PrepareLinkedJoints StoreLinks RewindArticulations StoreLinkContacts StoreLinkedJoints)
cairn_add_kernels(cairn_dynamics HEADER dynamics/articulations/advance.hpp HEAVY SMALL_ON_WEB KERNELS AdvanceArticulations)
cairn_add_kernels(cairn_dynamics HEADER dynamics/articulations/shared_sweep.hpp HEAVY SMALL_ON_WEB KERNELS SweepShared)
