/// Kernels that sort the search tree's leaves and refit its boxes.
#pragma once

#include "collision/tree.hpp"
#include "kernel/group.hpp"

namespace cairn::core {

constexpr u32 hilbert_bits = 20;

/// Puts two zero bits before each of the ten lowest bits.
CAIRN_INLINE u32 spread_bits(u32 v) {
    v &= 0x3ffu;
    v = (v | (v << 16u)) & 0x030000ffu;
    v = (v | (v << 8u)) & 0x0300f00fu;
    v = (v | (v << 4u)) & 0x030c30c3u;
    return (v | (v << 2u)) & 0x09249249u;
}

/// Either reflects x's bits below `bit`, or swaps them with another axis's, as that axis's `bit` says.
CAIRN_INLINE void orient_octant(u32& x, u32& axis, u32 bit) {
    const u32 below = bit - 1u;
    const u32 reflected = (axis & bit) != 0u ? below : 0u;
    const u32 swapped = (x ^ axis) & below & ~reflected;
    x ^= swapped | reflected;
    axis ^= swapped;
}

/// Thirty bits, from `3 × shift` up, of a grid cell's place on the Hilbert curve.
/// The method is from J. Skilling, "Programming the Hilbert curve" (2004).
CAIRN_KERNEL u32 hilbert_index(u32 x, u32 y, u32 z, u32 shift) {
    for (u32 bit = 1u << (hilbert_bits - 1u); bit > (1u << shift); bit >>= 1u) {
        x ^= (x & bit) != 0u ? bit - 1u : 0u;
        orient_octant(x, y, bit);
        orient_octant(x, z, bit);
    }
    y ^= x;
    z ^= y;
    u32 parity = z >> 1u;
    for (u32 span = 1u; span < hilbert_bits; span *= 2u) parity ^= parity >> span;
    return (spread_bits((x ^ parity) >> shift) << 2u) | (spread_bits((y ^ parity) >> shift) << 1u) |
           spread_bits((z ^ parity) >> shift);
}

/// Writes one half of each leaf's 64-bit sort key. Two stable sorts, the low half first, order the leaves.
struct KeyLeaves {
    Tree tree;
    Colliders colliders;
    u32 high_half;

    CAIRN_KERNEL u32 size() const { return tree.leaf_count; }

    CAIRN_KERNEL void operator()(u32 leaf) const {
        if (high_half == 0u) tree.collider_at[leaf] = leaf;
        const Aabb box = colliders.boxes[tree.collider_at[leaf]].now;
        const float width = largest(box.high - box.low) / colliders.margin;
        if (width <= 0.0f) {
            tree.sort_keys[leaf] = none;
            return;
        }
        const Vec3 center = 0.5f * (box.low + box.high);
        const u32 place = hilbert_index(cell(center.x), cell(center.y), cell(center.z), 10u * high_half);
        const u32 size_class = u32(width > 7.0f) + u32(width > 300.0f) + u32(width > 5000.0f);
        tree.sort_keys[leaf] = place | ((high_half * size_class) << 30u);
    }

    /// The grid repeats every 21 km, so it needs no bounds, and a stray body does not coarsen it.
    CAIRN_KERNEL u32 cell(float coordinate) const {
        return u32(i32(clamp(coordinate / colliders.margin, -1e9f, 1e9f)) + 0x55555) &
               ((1u << hilbert_bits) - 1u);
    }
};

/// Orders the leaves in one group, by a bitonic network whose comparators all point upwards, so that their
/// number need be no power of two. Both halves of the keys are indexed by collider.
struct SortLeaves {
    Tree tree;
    Span<u32> high_keys;

    CAIRN_KERNEL u32 size() const { return 1u; }

    CAIRN_KERNEL void operator()(Group group) const {
        for (u32 run = 2u; run / 2u < tree.leaf_count; run *= 2u) {
            for (u32 gap = run / 2u; gap != 0u; gap /= 2u) {
                const u32 flip = 2u * gap == run ? run - 1u : gap;
                for (u32 i = group.thread; i < tree.leaf_count; i += group.threads) order(i, i ^ flip);
                group_barrier();
            }
        }
    }

    CAIRN_INLINE void order(u32 first, u32 second) const {
        if (second <= first || second >= tree.leaf_count) return;
        const u32 a = tree.collider_at[first];
        const u32 b = tree.collider_at[second];
        if (high_keys[a] != high_keys[b] ? high_keys[a] < high_keys[b]
                                         : tree.sort_keys[a] <= tree.sort_keys[b])
            return;
        tree.collider_at[first] = b;
        tree.collider_at[second] = a;
    }
};

struct EmptyNodes {
    Tree tree;

    CAIRN_KERNEL u32 size() const { return tree.node_count; }

    CAIRN_KERNEL void operator()(u32 node) const {
        for (u32 k = 0; k < tree_arity; ++k) set_child_box(tree.nodes[node], k, empty_box());
    }
};

/// Renews one level's boxes on the paths of the moved colliders or, after a sort, of all of them.
struct RefitLevel {
    Tree tree;
    Colliders colliders;
    u32 level;
    u32 all_leaves;

    CAIRN_KERNEL u32 size() const { return all_leaves != 0u ? tree.leaf_count : colliders.moved.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 leaf = all_leaves != 0u ? i : tree.leaf_of[colliders.moved.at(i)];
        Aabb box = empty_box();
        bool landmark = false;
        if (level == 0u) {
            const u32 collider = tree.collider_at[leaf];
            tree.leaf_of[collider] = leaf;
            // An id that was never used has a box of zeros, which would crowd the origin.
            const Aabb own = colliders.boxes[collider].now;
            if (largest(abs(own.low) + abs(own.high)) > 0.0f) box = own;
            landmark = has(colliders.status[collider], collider_status::landmark);
        } else {
            // Of the many leaves below a node, the first to arrive refits it.
            const u32 child = tree.ancestor(leaf, level - 1u);
            if (atomic_load(tree.changed[child]) == 0u) return;
            if (atomic_exchange(tree.changed[child], 0u) == 0u) return;
            for (u32 k = 0; k < tree_arity; ++k) box = merge(box, child_box(tree.nodes[child], k));
            landmark = atomic_load(tree.landmarks[child]) != 0u;
        }
        const u32 node = tree.ancestor(leaf, level);
        const u32 k = (leaf >> (3u * level)) % tree_arity;
        set_child_box(tree.nodes[node], k, box);
        if (has(atomic_load(tree.landmarks[node]), 1u << k) != landmark) {
            atomic_add(tree.landmarks[node], landmark ? 1u << k : 0u - (1u << k));
        }
        atomic_store(tree.changed[node], 1u);
    }
};

}  // namespace cairn::core
