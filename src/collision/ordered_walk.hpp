/// A walk of the search tree that takes each node's children from near to far, so that an early find prunes
/// the rest. A *probe* says what near means.
#pragma once

#include "collision/tree.hpp"

namespace cairn::core {

constexpr u32 out_of_range = ~15u;

/// What children are sorted by. A distance's bits sort as it does, and can spare their lowest four for a tag.
CAIRN_INLINE u32 sort_key(bool in_range, float distance, u32 tag) {
    return select(in_range, (bits_of(distance) & ~15u) | tag, out_of_range);
}

/// Per axis, 1 if a probe wants a box's low and high sides swapped. Picking them by index costs nothing.
struct Facing {
    u32 x, y, z;

    /// Whole rows are copied, as only then does nvcc load them in vectors.
    CAIRN_INLINE TreeNode of(const TreeNode& node) const {
        return {{node.x[x], node.x[x ^ 1u]}, {node.y[y], node.y[y ^ 1u]}, {node.z[z], node.z[z ^ 1u]}};
    }

    CAIRN_INLINE Aabb of(const TreeNode& node, u32 k) const {
        return {{node.x[x].of[k], node.y[y].of[k], node.z[z].of[k]},
                {node.x[x ^ 1u].of[k], node.y[y ^ 1u].of[k], node.z[z ^ 1u].of[k]}};
    }
};

/// A box, or a point, that moves along a line.
struct LineProbe {
    Facing facing;           ///< Puts the sides that it meets first in `low`.
    Vec3 leading, trailing;  ///< Its corners.
    Vec3 early, late;        ///< The inverse of the direction, rounded either way.

    CAIRN_INLINE u32 key_of(const Aabb& box, float limit, u32 tag) const {
        const float entry = max(largest((box.low - leading) * early), 0.0f);
        return sort_key(entry <= min(smallest((box.high - trailing) * late), limit), entry, tag);
    }
};

CAIRN_INLINE Vec3 corner_towards(const Aabb& box, const Vec3& way) {
    return {select(way.x < 0.0f, box.low.x, box.high.x), select(way.y < 0.0f, box.low.y, box.high.y),
            select(way.z < 0.0f, box.low.z, box.high.z)};
}

CAIRN_INLINE LineProbe line_probe(const Aabb& box, const Vec3& direction) {
    const Vec3 size = max(abs(direction), splat(1e-18f));
    const Vec3 inverse = {sign_of(direction.x) / size.x, sign_of(direction.y) / size.y,
                          sign_of(direction.z) / size.z};
    return {{u32(inverse.x < 0.0f), u32(inverse.y < 0.0f), u32(inverse.z < 0.0f)},
            corner_towards(box, inverse),
            corner_towards(box, -inverse),
            0.9999995f * inverse,
            1.0000005f * inverse};
}

/// A box that stands still.
struct BoxProbe {
    Facing facing;  ///< Swaps nothing.
    Aabb bounds;

    CAIRN_INLINE u32 key_of(const Aabb& box, float limit, u32 tag) const {
        const float distance =
            0.999999f * length(max(max(box.low - bounds.high, bounds.low - box.high), splat(0.0f)));
        return sort_key(distance <= limit, distance, tag);
    }
};

CAIRN_INLINE void put_in_order(u32& low, u32& high) {
    const u32 least = min(low, high);
    high = max(low, high);
    low = least;
}

/// A sorting network, with the fewest comparisons that can do it.
CAIRN_INLINE void sort_eight(u32& a, u32& b, u32& c, u32& d, u32& e, u32& f, u32& g, u32& h) {
    // clang-format off
    put_in_order(a, c); put_in_order(b, d); put_in_order(e, g); put_in_order(f, h);
    put_in_order(a, e); put_in_order(b, f); put_in_order(c, g); put_in_order(d, h);
    put_in_order(a, b); put_in_order(c, d); put_in_order(e, f); put_in_order(g, h);
    put_in_order(c, e); put_in_order(d, f);
    put_in_order(b, e); put_in_order(d, g);
    put_in_order(b, c); put_in_order(d, e); put_in_order(f, g);
    // clang-format on
}

/// The children within `limit`, from the lowest four bits up, each as 8 + its number.
template <class Probe>
CAIRN_INLINE u32 children_in_order(const TreeNode& node, const Probe& probe, float limit) {
    const TreeNode faced = probe.facing.of(node);
    u32 keys[tree_arity] = {};
    for (u32 k = 0u; k < tree_arity; ++k) keys[k] = probe.key_of(child_box(faced, k), limit, 8u + k);
    sort_eight(keys[0], keys[1], keys[2], keys[3], keys[4], keys[5], keys[6], keys[7]);
    u32 order = 0u;
    for (u32 k = 0u; k < tree_arity; ++k) order |= (keys[k] & 15u) << (4u * k);
    return order;
}

constexpr u32 max_tree_height = 8;

struct OrderedWalk {
    u32 node;
    u32 pending;  ///< The node's children that are still to be visited, as from `children_in_order`.
    /// The same for its ancestors. It is shifted and not indexed, so that a GPU keeps it in registers.
    u32 stack[max_tree_height];
    u32 stale;  ///< A bit for each of these levels whose children were picked before the limit last shrank.
    bool arrived;  ///< The node's children have yet to be picked.

    CAIRN_INLINE void descend(u32 child) {
        for (u32 k = max_tree_height - 1u; k > 0u; --k) stack[k] = stack[k - 1u];
        stack[0] = pending;
        stale <<= 1u;
        node = node * tree_arity + 1u + child;
        arrived = true;
    }

    CAIRN_INLINE void ascend() {
        pending = stack[0];
        for (u32 k = 0u; k + 1u < max_tree_height; ++k) stack[k] = stack[k + 1u];
        stale >>= 1u;
        node = (node - 1u) / tree_arity;
    }

    CAIRN_INLINE void note_shrunk_limit() { stale = none; }
};

CAIRN_INLINE OrderedWalk start_ordered_walk() {
    OrderedWalk walk = {};
    walk.arrived = true;
    return walk;
}

/// Stands for a collider when the walk has only paused.
constexpr u32 walk_paused = none - 1u;

/// The next collider whose fat box may lie within `limit`, or `none` at the end. It pauses after `patience`
/// nodes, so that the threads of a GPU that have found a collider need not wait for all the others.
template <class Probe>
CAIRN_INLINE u32 next_collider(const Tree& tree, OrderedWalk& walk, const Probe& probe, float limit,
                               u32 patience) {
    u32 collider = walk_paused;
    for (u32 round = 0u; round < patience && collider == walk_paused; ++round) {
        if (walk.arrived) walk.pending = children_in_order(tree.nodes[walk.node], probe, limit);
        walk.arrived = false;
        while (true) {
            // Once one child is out of range, so are the rest, give or take the bits that sorting lost.
            if (walk.pending != 0u && (walk.stale & 1u) != 0u) {
                const Aabb box = probe.facing.of(tree.nodes[walk.node], walk.pending & 7u);
                if (probe.key_of(box, 1.00001f * limit, 0u) == out_of_range) walk.pending = 0u;
            }
            if (walk.pending != 0u || walk.node == 0u) break;
            walk.ascend();
        }
        const u32 next = walk.pending & 15u;
        walk.pending >>= 4u;
        if (next == 0u) {
            collider = none;
        } else if (walk.node >= tree.first_bottom_node) {
            collider = tree.collider_at[(walk.node - tree.first_bottom_node) * tree_arity + (next & 7u)];
        } else {
            walk.descend(next & 7u);
        }
    }
    return collider;
}

}  // namespace cairn::core
