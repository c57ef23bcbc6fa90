/// A counting sort of the awake contacts or joints by colour and class. Neighbours in the active list stay
/// neighbours, which keeps their bodies in cache.
#pragma once

#include "dynamics/mass_splitting.hpp"
#include "dynamics/solver_arrays.hpp"
#include "kernel/group.hpp"

namespace cairn::core {

constexpr u32 tile_size = 1024;

CAIRN_INLINE u32 bucket_of(u32 status) {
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
            const u32 status = constraints.status[constraints.active.at(i)];
            if (has(status, constraint_status::solved)) group_add(tile.buckets[bucket_of(status)], 1u);
        }
        group_barrier();
        for (u32 k = group.thread; k < bucket_count; k += group.threads) {
            const u32 count = group_load(tile.buckets[k]);
            if (count != 0u) group_store(tile.buckets[k], order.counters.add(order.first_bucket + k, count));
        }
        group_barrier();
        for (u32 i = first; i < end; i += group.threads) {
            const u32 slot = constraints.active.at(i);
            const u32 status = constraints.status[slot];
            if (!has(status, constraint_status::solved)) continue;
            order.ranks[i] = group_add(tile.buckets[bucket_of(status)], 1u);
            if (color_in(status) == split_color) split_bodies_of(slot);
        }
    }

    CAIRN_KERNEL void split_bodies_of(u32 slot) const {
        const ConstraintEnds ends = constraints.ends[slot];
        splitting.add_copy(bodies, ends.a, ends.b);
        splitting.add_copy(bodies, ends.b, ends.a);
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
        for (; position % order.lanes != 0u; ++position) order.slots[position] = none;
        order.color_starts[color + 1u] = position / order.lanes;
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
        const u32 status = constraints.status[slot];
        if (!has(status, constraint_status::solved)) return;
        const u32 place = order.bucket_starts[bucket_of(status)] + order.ranks[i];
        order.slots[place] = slot;
        if (color_in(status) == split_color)
            splitting.share_out(bodies, order, place, constraints.ends[slot].a, constraints.ends[slot].b);
    }
};

}  // namespace cairn::core
