cairn_add_module(collision SOURCES stages.cpp USES state)
cairn_add_kernels(cairn_collision HEADER collision/kernels.hpp KERNELS
    KeyLeaves EmptyNodes RefitLevel BoxEditedColliders SettleMovedColliders
    FindPairs ReviewPairs AdoptPairs RetirePairs CommitOrHalt AdoptContacts ReviewContacts)
cairn_add_kernels(cairn_collision HEADER collision/narrow_phase.hpp KERNELS
    "NarrowPhase<PairKind::Round>" "NarrowPhase<PairKind::CapsuleBox>" "NarrowPhase<PairKind::Boxes>")
cairn_add_kernels(cairn_collision HEADER collision/narrow_phase.hpp KERNELS "NarrowPhase<PairKind::General>")
