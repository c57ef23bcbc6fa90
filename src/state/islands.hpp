/// A lock-free union-find forest over bodies. Parents only ever fall, so an island's root is its lowest id
/// in whatever order threads join it.
#pragma once

#include "state/bodies.hpp"

namespace cairn::core {

CAIRN_KERNEL u32 island_root(const Bodies& bodies, u32 body) {
    u32 parent = atomic_load(bodies.island[body]);
    while (parent != body) {
        const u32 grandparent = atomic_load(bodies.island[parent]);
        if (grandparent != parent) atomic_min(bodies.island[body], grandparent);
        body = parent;
        parent = grandparent;
    }
    return body;
}

CAIRN_INLINE void add_member(const Bodies& bodies, u32 member, u32 parent) {
    bodies.next_member[member] = atomic_exchange(bodies.first_member[parent], member);
}

/// Awake islands become lists of members only when they fall asleep.
CAIRN_KERNEL void join_islands(const Bodies& bodies, u32 a, u32 b, bool asleep) {
    while (true) {
        a = island_root(bodies, a);
        b = island_root(bodies, b);
        if (a == b) return;
        const u32 high = max(a, b);
        b = min(a, b);
        // If another thread gave `high` a parent first, that parent is what remains to be joined.
        a = atomic_min(bodies.island[high], b);
        if (a != high) continue;
        if (asleep) add_member(bodies, high, b);
        return;
    }
}

}  // namespace cairn::core
