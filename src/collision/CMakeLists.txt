cairn_add_module(collision SOURCES stages.cpp USES state)
cairn_add_kernels(cairn_collision HEADER collision/kernels.hpp KERNELS
    KeyLeaves SortLeaves EmptyNodes RefitLevel BoxEditedColliders SettleMovedColliders
    FindPairs ReviewPairs AdoptPairs RetirePairs UnlinkPairs CommitOrHalt AdoptContacts ReplaceChains ReviewContacts
    BeginStep NoteClosingSpeeds WatchContacts)
cairn_add_kernels(cairn_collision HEADER collision/narrow_phase.hpp KERNELS
    "NarrowPhase<PairKind::Round>" "NarrowPhase<PairKind::CapsuleBox>" "NarrowPhase<PairKind::Boxes>")
cairn_add_kernels(cairn_collision HEADER collision/narrow_phase.hpp HEAVY KERNELS "NarrowPhase<PairKind::General>")
cairn_add_kernels(cairn_collision HEADER collision/mesh_contacts.hpp HEAVY KERNELS Spaced<CollideMeshes>)
cairn_add_kernels(cairn_collision HEADER collision/near_misses.hpp HEAVY KERNELS Spaced<ScreenContacts>)
cairn_add_kernels(cairn_collision HEADER collision/continuous.hpp HEAVY KERNELS StretchBoxes Spaced<SweepBodies>)
cairn_add_kernels(cairn_collision HEADER collision/triggers.hpp HEAVY KERNELS Spaced<SenseOverlaps> Spaced<SenseCrossings>)

cairn_add_module(sdf_collision LATE SOURCES sdf_stage.cpp USES state)
cairn_add_kernels(cairn_sdf_collision HEADER collision/sdf_contacts.hpp HEAVY KERNELS CollideSdfs)
