#include "world/schedule.hpp"

#include <algorithm>
#include <bit>

#include "kernel/group.hpp"

namespace cairn::core {
namespace {

/// One group gets through this many contacts in about the time that a dispatch takes to start.
constexpr u32 small_color = gpu_group_threads;

/// A new schedule means recording the step again, so it shrinks only once it has been too large for a while.
constexpr u32 patience = 30;

/// The tree is sorted again when each leaf has moved this often, on average. A new collider lands in a leaf
/// that may be far from its neighbours', and counts for many moves.
constexpr std::size_t moves_between_sorts = 12;
constexpr std::size_t moves_per_new_collider = 96;
constexpr std::size_t moves_worth_a_sort = 4096;

}  // namespace

u32 pair_kinds_among(u32 shape_kinds) {
    u32 kinds = 0;
    for (u32 a = 0; a < shape_kind_count; ++a) {
        for (u32 b = 0; b <= a; ++b) {
            if (has(shape_kinds, 1u << a | 1u << b))
                kinds |= 1u << u32(pair_kind(ShapeKind(a), ShapeKind(b)));
        }
    }
    return kinds;
}

u32 color_size(std::span<const u32> counters, u32 first_bucket, u32 color) {
    u32 size = 0;
    for (u32 k = 0; k < class_count; ++k) size += counters[first_bucket + color * class_count + k];
    return size;
}

u32 color_size(std::span<const u32> counters, u32 color) {
    return color_size(counters, counter::contact_buckets, color) +
           color_size(counters, counter::joint_buckets, color);
}

u32 braced_size(std::span<const u32> counters, u32 color) {
    return counters[counter::contact_buckets + first_braced_bucket + color] +
           counters[counter::joint_buckets + first_braced_bucket + color];
}

void LargeColors::note(u32 wanted) {
    steps_overestimated = wanted < count ? steps_overestimated + 1 : 0;
    if (wanted > count || steps_overestimated > patience) count = wanted;
}

void Planner::note_new_colliders(std::size_t count) {
    tree_disorder_ += count * moves_per_new_collider;
    if (count > 4 * std::size_t{small_color}) expect_many_contacts_ = true;
}

void Planner::note_step(std::span<const u32> counters) {
    tree_disorder_ += counters[counter::moved_colliders];
    expect_many_contacts_ = false;
    large_split_color_ =
        color_size(counters, split_color) > (large_split_color_ ? small_color / 2 : small_color);

    const u32 shared = counters[counter::shared_contacts] + counters[counter::shared_joints];
    many_shared_ = shared > (many_shared_ ? 2 : 4) * small_color;

    u32 wanted = 0, braced = 0;
    for (u32 color = 0; color < color_count; ++color) {
        const u32 size = color_size(counters, color);
        // The colour after a very large one can fill up within a step.
        if (size > small_color) wanted = std::min(color + (size > 32 * small_color ? 2 : 1), color_count);
        if (braced_size(counters, color) > small_color) braced = color + 1;
    }
    large_colors_.note(wanted);
    braced_colors_.note(braced);
}

SolverSchedule Planner::solver_schedule(u32 body_capacity) const {
    // The uncoloured thin out by a steady share in each round, so the rounds grow with the logarithm.
    const u32 rounds = 2 * u32(std::bit_width(body_capacity / 4096));
    if (!on_gpu_) return {rounds, color_count, true, color_count, false, many_shared_};
    return {rounds,
            std::max(large_colors_.count, expect_many_contacts_ ? color_count / 2 : 0),
            large_split_color_,
            braced_colors_.count,
            false,
            many_shared_};
}

bool Planner::take_tree_rebuild(u32 leaf_count) {
    if (leaf_count == tree_leaves_ && tree_disorder_ < moves_between_sorts * leaf_count + moves_worth_a_sort)
        return false;
    tree_leaves_ = leaf_count;
    tree_disorder_ = 0;
    return true;
}

}  // namespace cairn::core
