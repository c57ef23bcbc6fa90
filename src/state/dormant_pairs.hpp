/// Each collider's pairs that have ever left the active set, so that waking it need not search all pairs.
/// They are doubly linked lists, which many threads can push on, or take from, at once.
#pragma once

#include "state/lists.hpp"

namespace cairn::core {

/// Links are zero where there is no node, so new arrays hold empty lists.
struct DormantPairs {
    Span<Atomic> first;     ///< Per collider.
    Span<Atomic> previous;  ///< Per node: zero if it is in no list, and `at_front` if it leads one.
    Span<u32> next;
    u32 in_use;  ///< Zero in a world without sleep or triggers, where every pair is active.

    static constexpr u32 at_front = 1;

    /// `side` is 0 for the pair's place in its first collider's list, and 1 in its second's.
    CAIRN_INLINE u32 node_of(u32 pair, u32 side) const { return 2u * pair + side + 2u; }
    CAIRN_INLINE u32 pair_of(u32 node) const { return node / 2u - 1u; }

    CAIRN_KERNEL void link(u32 node, u32 collider) const {
        if (atomic_load(previous[node]) != 0u) return;
        const u32 old = atomic_exchange(first[collider], node);
        next[node] = old;
        // A node that is pushed after this one must win, whichever write comes first.
        atomic_max(previous[node], at_front);
        if (old != 0u) atomic_max(previous[old], node);
    }
};

}  // namespace cairn::core
