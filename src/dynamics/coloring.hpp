/// Gives contacts and joints colours, so that no two of one colour share a dynamic body or an articulation.
/// Each keeps its colour until it ends, so a step colours only the new ones.
///
/// In each round, every constraint without a colour bids for its bodies with a priority drawn from its
/// key. One that wins them all takes the lowest colour that they have free (Jones and Plassmann's
/// method, on edges). Nothing here depends on slots or on timing, nor on which kernel runs a round.
#pragma once

#include "kernel/group.hpp"
#include "state/constraints.hpp"

namespace cairn::core {

constexpr u32 all_colors = (1u << color_count) - 1u;

/// The last few colours are kept for constraints with static and kinematic bodies. These bear a body's whole
/// load, and if split they would have to do so with a small share of its mass.
constexpr u32 support_colors = all_colors & ~(all_colors >> 4u);

/// An offer is even, and above zero.
CAIRN_INLINE void place_bid(Span<Atomic> bids, u32 body, u32 offer) {
    if (atomic_max(bids[body], offer) == offer) atomic_max(bids[body], offer + 1u);
}

/// The highest bidder clears the bid. Any other sees it or zero, and has lost either way.
CAIRN_INLINE bool collect_bid(Span<Atomic> bids, u32 body, u32 offer) {
    const u32 highest = atomic_load(bids[body]);
    if ((highest & ~1u) == offer) atomic_store(bids[body], 0u);
    return highest == offer;
}

struct Coloring {
    Bodies bodies;
    Constraints constraints;
    Span<Atomic> bids;  ///< Per body: the highest so far, odd if two made it. Zero between rounds.
    Queues waiting;     ///< Round r reads queue r % 2, and puts its losers in the other.

    CAIRN_KERNEL u32 priority(const ConstraintEnds& ends, u32 round) const {
        return (scramble(scramble(ends.key[0] + round * 0x9e3779b9u) + ends.key[1]) | 2u) & ~1u;
    }

    /// Bodies that are not dynamic never get any.
    CAIRN_KERNEL u32 colors_taken(const ConstraintEnds& ends) const {
        const u32 reserved = bodies.is_dynamic(ends.a) && bodies.is_dynamic(ends.b) ? support_colors : 0u;
        return atomic_load(bodies.colors[ends.a]) | atomic_load(bodies.colors[ends.b]) | reserved;
    }

    CAIRN_KERNEL void paint(u32 slot, u32 color) const {
        constraints.status[slot] = with_color(constraints.status[slot], color);
    }

    CAIRN_KERNEL void bid_for(u32 body, u32 offer) const {
        if (bodies.is_dynamic(body)) place_bid(bids, body, offer);
    }

    CAIRN_KERNEL bool collect(u32 body, u32 offer) const {
        return !bodies.is_dynamic(body) || collect_bid(bids, body, offer);
    }

    /// The first half of a round.
    CAIRN_KERNEL void bid(u32 i, u32 round) const {
        const u32 slot = waiting.at(round % 2u, i);
        const ConstraintEnds ends = leaders_of(bodies, constraints.ends[slot]);
        const bool full = colors_taken(ends) == all_colors;
        paint(slot, full ? split_color : constraint_status::uncolored);
        if (full) return;

        const u32 offer = priority(ends, round);
        bid_for(ends.a, offer);
        bid_for(ends.b, offer);
    }

    /// The second half.
    CAIRN_KERNEL void settle(u32 i, u32 round) const {
        const u32 slot = waiting.at(round % 2u, i);
        if (color_in(constraints.status[slot]) == split_color) return;

        const ConstraintEnds ends = leaders_of(bodies, constraints.ends[slot]);
        const u32 offer = priority(ends, round);
        const bool won_a = collect(ends.a, offer);
        const bool won_b = collect(ends.b, offer);
        if (!won_a || !won_b) {
            waiting.push((round + 1u) % 2u, slot);
            return;
        }

        const u32 color = lowest_bit(~colors_taken(ends));
        paint(slot, color);
        if (bodies.is_dynamic(ends.a)) atomic_or(bodies.colors[ends.a], 1u << color);
        if (bodies.is_dynamic(ends.b)) atomic_or(bodies.colors[ends.b], 1u << color);
    }
};

/// Split constraints try again in every step, in case a colour has come free.
struct QueueUncolored {
    Coloring coloring;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const { return coloring.constraints.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = coloring.constraints.active.at(i);
        const u32 status = coloring.constraints.status[slot];
        const u32 color = color_in(status);
        if (has(status, constraint_status::solved) && color >= color_count &&
            color != constraint_status::internal)
            coloring.waiting.push(0u, slot);
    }
};

/// Half a round over the whole device.
struct BidForColors {
    Coloring coloring;
    u32 round;

    /// At least one item, to empty the losers' queue.
    CAIRN_KERNEL u32 size() const { return max(coloring.waiting.size(round % 2u), 1u); }

    CAIRN_KERNEL void operator()(u32 i) const {
        if (i == 0u) coloring.waiting.clear((round + 1u) % 2u);
        if (i < coloring.waiting.size(round % 2u)) coloring.bid(i, round);
    }
};

struct SettleColors {
    Coloring coloring;
    u32 round;

    CAIRN_KERNEL u32 size() const { return coloring.waiting.size(round % 2u); }
    CAIRN_KERNEL void operator()(u32 i) const { coloring.settle(i, round); }
};

/// Runs however many rounds remain, in one group.
struct FinishColoring {
    Coloring coloring;
    u32 first_round;

    CAIRN_KERNEL u32 size() const { return coloring.waiting.counters.unless_halted(1u); }

    CAIRN_KERNEL void operator()(Group group) const {
        for (u32 round = first_round;; ++round) {
            const u32 count = group_uniform(coloring.waiting.current_size(round % 2u));
            if (count == 0u) return;
            if (group.thread == 0u) coloring.waiting.clear((round + 1u) % 2u);
            for (u32 i = group.thread; i < count; i += group.threads) coloring.bid(i, round);
            group_barrier();
            for (u32 i = group.thread; i < count; i += group.threads) coloring.settle(i, round);
            group_barrier();
        }
    }
};

}  // namespace cairn::core
