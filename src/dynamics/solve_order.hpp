/// A counting sort of the awake contacts or joints by colour and class. Neighbours in the active list stay
/// neighbours, which keeps their bodies in cache.
#pragma once

#include "dynamics/mass_splitting.hpp"
#include "dynamics/solver_arrays.hpp"
#include "kernel/group.hpp"

namespace cairn::core {

constexpr u32 tile_size = 1024;

/// Whether each of its bodies is braced or stands still. Then it goes at their pace, with or without a brace.
CAIRN_INLINE bool is_among_braced(const Bodies& bodies, const ConstraintEnds& ends) {
    const u32 a = bodies.flags(ends.a) & (body_flag::awake | body_flag::braced);
    const u32 b = bodies.flags(ends.b) & (body_flag::awake | body_flag::braced);
    return a != body_flag::awake && b != body_flag::awake;
}

/// Articulations see to those that hold a link.
CAIRN_INLINE bool takes_a_lane(const Bodies& bodies, const Constraints& constraints, u32 slot) {
    return has(constraints.status[slot], constraint_status::solved) &&
           (bodies.counters.get(counter::articulation_slots) == 0u ||
            !holds_link(bodies, constraints.ends[slot]));
}

/// The split colour is never braced.
CAIRN_INLINE u32 bucket_of(const Bodies& bodies, const Constraints& constraints, u32 slot) {
    const u32 status = constraints.status[slot];
    if (bodies.counters.get(counter::braced_bodies) != 0u && color_in(status) != split_color &&
        is_among_braced(bodies, constraints.ends[slot]))
        return first_braced_bucket + color_in(status);
    return color_in(status) * class_count +
           ((status & constraint_status::class_mask) >> constraint_status::class_shift);
}

/// Each group counts a tile by itself, and then claims room in each bucket once.
struct RankConstraints {
    Bodies bodies;
    Constraints constraints;
    SolveOrder order;
    MassSplitting splitting;

    struct Shared {
        GroupCounter buckets[bucket_count];
    };

    CAIRN_KERNEL u32 size() const { return divide_up(constraints.active.size(), tile_size); }

    CAIRN_KERNEL void operator()(Group group, Shared& tile) const {
        const u32 first = group.index * tile_size + group.thread;
        const u32 end = min((group.index + 1u) * tile_size, constraints.active.size());

        for (u32 k = group.thread; k < bucket_count; k += group.threads) group_store(tile.buckets[k], 0u);
        group_barrier();
        for (u32 i = first; i < end; i += group.threads) {
            const u32 slot = constraints.active.at(i);
            if (takes_a_lane(bodies, constraints, slot))
                group_add(tile.buckets[bucket_of(bodies, constraints, slot)], 1u);
        }
        group_barrier();
        for (u32 k = group.thread; k < bucket_count; k += group.threads) {
            const u32 count = group_load(tile.buckets[k]);
            if (count != 0u) group_store(tile.buckets[k], order.counters.add(order.first_bucket + k, count));
        }
        group_barrier();
        for (u32 i = first; i < end; i += group.threads) {
            const u32 slot = constraints.active.at(i);
            if (!takes_a_lane(bodies, constraints, slot)) continue;
            order.ranks[i] = group_add(tile.buckets[bucket_of(bodies, constraints, slot)], 1u);
            if (color_in(constraints.status[slot]) == split_color)
                splitting.add_copies(bodies, constraints.ends[slot]);
        }
    }
};

/// Lays the buckets end to end, and pads each colour to whole bundles. A halted step gets no bundles.
struct PlanColors {
    SolveOrder order;

    CAIRN_KERNEL u32 size() const { return split_color + 1u; }

    CAIRN_KERNEL u32 bucket_size(u32 color, u32 k) const {
        return order.counters.size(order.first_bucket + color * class_count + k);
    }

    CAIRN_KERNEL void operator()(u32 color) const {
        u32 position = 0;
        for (u32 earlier = 0; earlier < color; ++earlier) {
            for (u32 k = 0; k < class_count; ++k) position += bucket_size(earlier, k);
            position = (position + order.lanes - 1u) & ~(order.lanes - 1u);
        }
        for (u32 k = 0; k < class_count; ++k) {
            order.bucket_starts[color * class_count + k] = position;
            position += bucket_size(color, k);
        }
        position = end_at(color, position);
        if (color != split_color) return;
        for (u32 k = 0; first_braced_color + k < order.end_color; ++k) {
            order.bucket_starts[first_braced_bucket + k] = position;
            position = end_at(first_braced_color + k, position + bucket_size(first_braced_color, k));
        }
    }

    /// Returns the start of the next colour.
    CAIRN_INLINE u32 end_at(u32 color, u32 position) const {
        u32 end = position;
        for (; (end & (order.lanes - 1u)) != 0u; ++end) order.slots[end] = none;
        order.color_starts[color + 1u] = end / order.lanes;
        return end;
    }
};

struct PlaceConstraints {
    Bodies bodies;
    Constraints constraints;
    SolveOrder order;
    MassSplitting splitting;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const { return constraints.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = constraints.active.at(i);
        if (!takes_a_lane(bodies, constraints, slot)) return;
        const u32 place = order.bucket_starts[bucket_of(bodies, constraints, slot)] + order.ranks[i];
        order.slots[place] = slot;
        if (color_in(constraints.status[slot]) == split_color)
            splitting.share_out(bodies, order, place, constraints.ends[slot].a, constraints.ends[slot].b);
    }
};

}  // namespace cairn::core
