/// The collision stages of a step. `pair_kinds` has a bit for each kind that the world's shapes can form.
#pragma once

#include "collision/swept_bodies.hpp"
#include "collision/tree.hpp"
#include "device/device.hpp"
#include "state/state.hpp"

namespace cairn::core {

/// A tree's sizes for so many leaves, without its arrays.
Tree tree_layout(u32 leaf_count);

/// Sorts the leaves and fits every node afresh.
void rebuild_tree(Device& device, const State& state, const Tree& tree);

/// The same within a pass, for small worlds.
void rebuild_small_tree(Pass& pass, const State& state, const Tree& tree);
/// A tree of one or two levels is searched quickly in any order.
inline bool repays_sorting(const Tree& tree) { return tree.height > 1; }

/// Brings the boxes of the colliders that have moved up to date.
void refit_tree(Pass& pass, const State& state, const Tree& tree);

/// Finds the pairs that have formed or parted. Changes no state.
void search_pairs(Pass& pass, const State& state, const Tree& tree);

/// Finds the pairs that have begun to touch. Changes no state.
void find_contacts(Pass& pass, const State& state, u32 pair_kinds);
/// Its end, in a world with distance fields.
void find_sdf_contacts(Pass& pass, const State& state);

/// Makes what was found part of the state or, if it does not fit, halts the world.
void commit_or_halt(Pass& pass, const State& state, u32 pair_kinds);

/// Computes the manifolds that have worn out again, ends the contacts that have parted, and clears those of
/// near misses out of the way.
void renew_contacts(Pass& pass, const State& state, u32 pair_kinds);

void sense_overlaps(Pass& pass, const State& state);

/// The two halves of contact events, before and after the solver.
void note_closing_speeds(Pass& pass, const State& state);
void watch_contacts(Pass& pass, const State& state, bool only_parted = false);

/// What the stages of continuous collision work on. They run in this order.
struct Sweeping {
    Span<StepParameters> parameters;
    Tree tree;
    SweptBodies swept;
};

/// Puts the paths of fast bodies in the tree.
void stretch_boxes(Pass& pass, const State& state, const Sweeping& sweeping);
/// Finds the slow bodies that fast ones meet, and asks for them to be woken.
void enlist_struck_bodies(Pass& pass, const State& state, const Sweeping& sweeping);
/// Keeps bodies from tunnelling through static ones and, if there are continuous ones, through those.
void cut_paths_short(Pass& pass, const State& state, const Sweeping& sweeping, bool continuous);
void check_rewound_links(Pass& pass, const State& state, const Sweeping& sweeping);
void sense_crossings(Pass& pass, const State& state, const Sweeping& sweeping);

}  // namespace cairn::core
