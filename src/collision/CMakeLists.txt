cairn_add_module(collision SOURCES stages.cpp USES state)
cairn_add_kernels(cairn_collision HEADER collision/kernels.hpp KERNELS
    KeyLeaves EmptyNodes RefitLevel BoxEditedColliders SettleMovedColliders
    FindPairs ReviewPairs AdoptPairs RetirePairs UnlinkPairs CommitOrHalt AdoptContacts ReplaceChains ReviewContacts
    BeginStep NoteClosingSpeeds WatchContacts)
cairn_add_kernels(cairn_collision HEADER collision/narrow_phase.hpp KERNELS
    "NarrowPhase<PairKind::Round>" "NarrowPhase<PairKind::CapsuleBox>" "NarrowPhase<PairKind::Boxes>")
cairn_add_kernels(cairn_collision HEADER collision/narrow_phase.hpp KERNELS "NarrowPhase<PairKind::General>")
cairn_add_kernels(cairn_collision HEADER collision/mesh_contacts.hpp KERNELS CollideMeshes)
cairn_add_kernels(cairn_collision HEADER collision/near_misses.hpp KERNELS ScreenContacts)
cairn_add_kernels(cairn_collision HEADER collision/continuous.hpp KERNELS StretchBoxes SweepBodies)
cairn_add_kernels(cairn_collision HEADER collision/triggers.hpp KERNELS SenseOverlaps SenseCrossings)
