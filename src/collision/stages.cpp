#include "collision/stages.hpp"

#include "collision/kernels.hpp"
#include "collision/narrow_phase.hpp"

namespace cairn::core {
namespace {

void refit(Pass& pass, const State& state, const Tree& tree, bool all_leaves) {
    for (u32 level = 0; level <= tree.height; ++level) {
        pass.for_each(tree.leaf_count, RefitLevel{tree, state.colliders, level, all_leaves ? 1u : 0u});
    }
}

template <PairKind... kinds>
void collide_queued(Pass& pass, const State& state, const Queues& queues, u32 pair_kinds) {
    const auto add = [&](PairKind kind, const auto& kernel) {
        if (has(pair_kinds, 1u << u32(kind))) pass.for_each(state.contacts.pool.capacity, kernel);
    };
    (add(kinds, NarrowPhase<kinds>{queues, state.bodies, state.colliders, state.pairs, state.contacts}), ...);
}

void narrow_phase(Pass& pass, const State& state, const Queues& queues, u32 pair_kinds) {
    pass.stage("narrow phase");
    collide_queued<PairKind::Round, PairKind::CapsuleBox, PairKind::Boxes, PairKind::General>(
        pass, state, queues, pair_kinds);
}

}  // namespace

Tree tree_layout(u32 leaf_count) {
    Tree tree{};
    tree.leaf_count = leaf_count;
    const u32 bottom_nodes = divide_up(leaf_count, tree_arity);
    for (u32 width = 1; width < bottom_nodes; width *= tree_arity) {
        tree.first_bottom_node += width;
        ++tree.height;
    }
    tree.node_count = tree.first_bottom_node + bottom_nodes;
    return tree;
}

void rebuild_tree(Device& device, const State& state, const Tree& tree) {
    for (const u32 high_half : {0u, 1u}) {
        Pass keys;
        keys.stage("tree");
        keys.for_each(tree.leaf_count, KeyLeaves{tree, state.colliders, high_half});
        device.run(keys);
        device.sort(tree.sort_keys, tree.collider_at, tree.leaf_count);
    }
    Pass fit;
    fit.stage("tree");
    fit.for_each(tree.node_count, EmptyNodes{tree});
    refit(fit, state, tree, true);
    device.run(fit);
}

void refit_tree(Pass& pass, const State& state, const Tree& tree) {
    pass.stage("tree");
    refit(pass, state, tree, false);
}

void search_pairs(Pass& pass, const State& state, const Tree& tree) {
    pass.stage("find pairs");
    pass.for_each(state.collider_capacity,
                  FindPairs{tree, state.bodies, state.colliders, state.joints, state.pairs});
    pass.stage("review pairs");
    pass.for_each(state.pairs.pool.capacity, ReviewPairs{state.bodies, state.colliders, state.pairs});
}

void find_contacts(Pass& pass, const State& state, u32 pair_kinds) {
    narrow_phase(pass, state, state.pairs.approaching, pair_kinds);
}

void commit_or_halt(Pass& pass, const State& state) {
    pass.stage("commit");
    pass.for_each(1, CommitOrHalt{state.counters, state.pairs.pool, state.contacts.pool});
    pass.for_each(state.collider_capacity, AdoptPairs{state.pairs});
    pass.for_each(state.collider_capacity, RetirePairs{state.bodies, state.pairs, state.contacts});
    pass.for_each(state.collider_capacity, AdoptContacts{state.bodies, state.pairs, state.contacts});
}

void renew_contacts(Pass& pass, const State& state, u32 pair_kinds) {
    pass.stage("review contacts");
    pass.for_each(state.contacts.pool.capacity,
                  ReviewContacts{state.bodies, state.colliders, state.pairs, state.contacts});
    pass.for_each(state.collider_capacity, SettleMovedColliders{state.colliders});
    pass.for_each(1, ClearCounters{state.counters, counter::moved_colliders, 1});
    narrow_phase(pass, state, state.pairs.worn, pair_kinds);
}

}  // namespace cairn::core
