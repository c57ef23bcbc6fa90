cairn_add_module(deformable LATE USES dynamics SOURCES handover_stages.cpp stages.cpp)
cairn_add_kernels(cairn_deformable HEADER deformable/elements/sweep.hpp WIDE SolveElements MoveParticles)
cairn_add_kernels(cairn_deformable HEADER deformable/sleep.hpp HEAVY KERNELS
    MeasureBlocks RunSleepTimers DecideSleep ListBlocks BeginParticles Spaced<FindPlanes> FindPokes
    ClaimTouches SolveTouches SettleParticles BreakRopes)
cairn_add_kernels(cairn_deformable HEADER deformable/contact/handover.hpp HEAVY KERNELS
    MeasureBodies EnlistLinks PlaceProxies PushLinks AdvanceProxies ForgetBodies)
cairn_add_kernels(cairn_deformable HEADER deformable/contact/mutual.hpp HEAVY KERNELS
    ShareOutParts FitFaces SpendBounds Spaced<FindTouches> Spaced<GuardMoves> CutMovesShort)

# Apart, since the built-in scenes need it and no device.
cairn_add_module(deformable_cooking LATE USES cooking volumes SOURCES
    cooking/assemble.cpp cooking/checks.cpp cooking/elements.cpp cooking/fill.cpp cooking/mesh.cpp cooking/patches.cpp
    cooking/skins.cpp)
