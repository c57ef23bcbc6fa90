#include "collision/stages.hpp"

#include "collision/kernels.hpp"
#include "collision/mesh_contacts.hpp"
#include "collision/narrow_phase.hpp"
#include "collision/near_misses.hpp"
#include "collision/triggers.hpp"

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

/// For the kernels that may visit many triangles.
template <class Kernel>
void for_each_spaced(Pass& pass, const State& state, u32 expected_size, const Kernel& kernel) {
    pass.for_each(expected_size * state.thread_spacing, Spaced<Kernel>{kernel, state.thread_spacing});
}

bool has_meshes(u32 pair_kinds) { return has(pair_kinds, 1u << u32(PairKind::Mesh)); }

void sweep(Pass& pass, const State& state, const Sweeping& s, SweepRound round, bool continuous) {
    pass.stage("continuous");
    for_each_spaced(pass, state, state.body_capacity,
                    SweepBodies{s.parameters, s.tree, state.bodies, state.colliders, state.joints, s.swept,
                                round, continuous ? 1u : 0u});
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

void rebuild_small_tree(Pass& pass, const State& state, const Tree& tree) {
    pass.stage("tree");
    pass.for_each(tree.leaf_count, KeyLeaves{tree, state.colliders, 0});
    if (repays_sorting(tree)) {
        // Refitting fills this array afresh.
        Tree high = tree;
        high.sort_keys = tree.leaf_of;
        pass.for_each(tree.leaf_count, KeyLeaves{high, state.colliders, 1});
        pass.for_each(1, SortLeaves{tree, high.sort_keys});
    }
    pass.for_each(tree.node_count, EmptyNodes{tree});
    refit(pass, state, tree, true);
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
    pass.for_each(state.pairs.pool.capacity,
                  ReviewPairs{state.bodies, state.colliders, state.pairs, state.contacts});
}

void find_contacts(Pass& pass, const State& state, u32 pair_kinds) {
    narrow_phase(pass, state, state.pairs.approaching, pair_kinds);
    if (!has_meshes(pair_kinds)) return;
    pass.stage("meshes");
    for_each_spaced(pass, state, state.contacts.pool.capacity,
                    CollideMeshes{{state.bodies, state.colliders, state.pairs, state.contacts}});
}

void commit_or_halt(Pass& pass, const State& state, u32 pair_kinds) {
    pass.stage("commit");
    pass.for_each(1, CommitOrHalt{state.counters, state.pairs.pool, state.contacts.pool});
    pass.for_each(state.collider_capacity, AdoptPairs{state.bodies, state.colliders, state.pairs});
    pass.for_each(state.collider_capacity,
                  RetirePairs{state.bodies, state.colliders, state.pairs, state.contacts, state.events});
    if (state.pairs.dormant.in_use != 0)
        pass.for_each(state.collider_capacity, UnlinkPairs{state.colliders, state.pairs});
    pass.for_each(state.collider_capacity, AdoptContacts{state.bodies, state.pairs, state.contacts});
    if (has_meshes(pair_kinds))
        pass.for_each(state.collider_capacity, ReplaceChains{state.bodies, state.pairs, state.contacts});
}

void renew_contacts(Pass& pass, const State& state, u32 pair_kinds) {
    pass.stage("review contacts");
    pass.for_each(state.contacts.pool.capacity,
                  ReviewContacts{state.bodies, state.colliders, state.pairs, state.contacts});
    pass.for_each(state.collider_capacity, SettleMovedColliders{state.colliders});
    pass.for_each(1, ClearCounters{state.counters, counter::moved_colliders, 1});
    narrow_phase(pass, state, state.pairs.worn, pair_kinds);
    pass.stage("near misses");
    for_each_spaced(pass, state, state.collider_capacity,
                    ScreenContacts{state.bodies, state.colliders, state.contacts});
}

void sense_overlaps(Pass& pass, const State& state) {
    pass.stage("triggers");
    for_each_spaced(pass, state, state.collider_capacity,
                    SenseOverlaps{state.bodies, state.colliders, state.pairs, state.events});
}

void note_closing_speeds(Pass& pass, const State& state) {
    pass.stage("events");
    pass.for_each(state.contacts.pool.capacity,
                  NoteClosingSpeeds{state.bodies, state.colliders, state.contacts});
}

void watch_contacts(Pass& pass, const State& state, bool only_parted) {
    pass.stage("events");
    pass.for_each(state.pairs.pool.capacity,
                  WatchContacts{state.bodies, state.colliders, state.pairs, state.contacts, state.events,
                                only_parted ? 1u : 0u});
}

void stretch_boxes(Pass& pass, const State& state, const Sweeping& sweeping) {
    pass.stage("continuous");
    pass.for_each(state.body_capacity,
                  StretchBoxes{sweeping.parameters, state.bodies, state.colliders, sweeping.swept});
    refit(pass, state, sweeping.tree, false);
}

void enlist_struck_bodies(Pass& pass, const State& state, const Sweeping& sweeping) {
    sweep(pass, state, sweeping, SweepRound::Enlist, true);
}

void cut_paths_short(Pass& pass, const State& state, const Sweeping& sweeping, bool continuous) {
    if (continuous) sweep(pass, state, sweeping, SweepRound::Yield, continuous);
    sweep(pass, state, sweeping, SweepRound::Stop, continuous);
}

void check_rewound_links(Pass& pass, const State& state, const Sweeping& sweeping) {
    sweep(pass, state, sweeping, SweepRound::Check, false);
}

void sense_crossings(Pass& pass, const State& state, const Sweeping& sweeping) {
    pass.stage("triggers");
    for_each_spaced(pass, state, state.body_capacity,
                    SenseCrossings{sweeping.tree, state.bodies, state.colliders, state.joints, sweeping.swept,
                                   state.events.for_next_step()});
}

}  // namespace cairn::core
