/// The collision stages of a step. `pair_kinds` has a bit for each kind that the world's shapes can form.
#pragma once

#include "collision/tree.hpp"
#include "device/device.hpp"
#include "state/state.hpp"

namespace cairn::core {

/// A tree's sizes for so many leaves, without its arrays.
Tree tree_layout(u32 leaf_count);

/// Sorts the leaves and fits every node afresh.
void rebuild_tree(Device& device, const State& state, const Tree& tree);

/// Brings the boxes of the colliders that have moved up to date.
void refit_tree(Pass& pass, const State& state, const Tree& tree);

/// Finds the pairs that have formed or parted. Changes no state.
void search_pairs(Pass& pass, const State& state, const Tree& tree);

/// Finds the pairs that have begun to touch. Changes no state.
void find_contacts(Pass& pass, const State& state, u32 pair_kinds);

/// Makes what was found part of the state or, if it does not fit, halts the world.
void commit_or_halt(Pass& pass, const State& state);

/// Computes the manifolds that have worn out again, and ends the contacts that have parted.
void renew_contacts(Pass& pass, const State& state, u32 pair_kinds);

}  // namespace cairn::core
