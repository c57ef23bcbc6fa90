/// A walk of the search tree that takes each node's children from near to far, so that an early find prunes
/// the rest. A *probe* says what near means: its `distance_to(box)` is a lower bound, or above `huge`.
#pragma once

#include "collision/tree.hpp"

namespace cairn::core {

/// A box, or a point, that moves along a line.
struct LineProbe {
    Vec3 leading, trailing;  ///< Its corners.
    Vec3 early, late;        ///< The inverse of the direction, rounded either way.

    /// Picks sides by sign and not by `min`, which would turn an empty box into a full one.
    CAIRN_INLINE float distance_to(const Aabb& box) const {
        const Vec3 near_side = {select(early.x < 0.0f, box.high.x, box.low.x),
                                select(early.y < 0.0f, box.high.y, box.low.y),
                                select(early.z < 0.0f, box.high.z, box.low.z)};
        const Vec3 far_side = {select(early.x < 0.0f, box.low.x, box.high.x),
                               select(early.y < 0.0f, box.low.y, box.high.y),
                               select(early.z < 0.0f, box.low.z, box.high.z)};
        const float entry = max(largest((near_side - leading) * early), 0.0f);
        return select(entry <= smallest((far_side - trailing) * late), entry, 2.0f * huge);
    }
};

CAIRN_INLINE LineProbe line_probe(const Aabb& box, const Vec3& direction) {
    const Vec3 size = max(abs(direction), splat(1e-18f));
    const Vec3 inverse = {sign_of(direction.x) / size.x, sign_of(direction.y) / size.y,
                          sign_of(direction.z) / size.z};
    return {{select(inverse.x < 0.0f, box.low.x, box.high.x), select(inverse.y < 0.0f, box.low.y, box.high.y),
             select(inverse.z < 0.0f, box.low.z, box.high.z)},
            {select(inverse.x < 0.0f, box.high.x, box.low.x), select(inverse.y < 0.0f, box.high.y, box.low.y),
             select(inverse.z < 0.0f, box.high.z, box.low.z)},
            0.9999995f * inverse,
            1.0000005f * inverse};
}

/// A box that stands still.
struct BoxProbe {
    Aabb bounds;

    CAIRN_INLINE float distance_to(const Aabb& box) const {
        return 0.999999f * length(max(max(box.low - bounds.high, bounds.low - box.high), splat(0.0f)));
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
    // A distance's bits sort as it does, and can spare their lowest four.
    u32 keys[tree_arity] = {};
    for (u32 k = 0u; k < tree_arity; ++k) {
        const float distance = probe.distance_to(child_box(node, k));
        keys[k] = select(distance <= limit, (bits_of(distance) & ~15u) | (8u + k), ~15u);
    }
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

/// The next collider whose fat box may lie within `limit`, or `none` at the end.
template <class Probe>
CAIRN_INLINE u32 next_collider(const Tree& tree, OrderedWalk& walk, const Probe& probe, float limit) {
    while (true) {
        if (walk.arrived) walk.pending = children_in_order(tree.nodes[walk.node], probe, limit);
        walk.arrived = false;
        while (true) {
            // Once one child is out of reach, so are those after it, give or take the bits that sorting lost.
            if (walk.pending != 0u &&
                ((walk.stale & 1u) == 0u ||
                 probe.distance_to(child_box(tree.nodes[walk.node], walk.pending & 7u)) <= 1.00001f * limit))
                break;
            if (walk.node == 0u) return none;
            walk.ascend();
        }
        const u32 child = walk.pending & 7u;
        walk.pending >>= 4u;
        if (walk.node >= tree.first_bottom_node)
            return tree.collider_at[(walk.node - tree.first_bottom_node) * tree_arity + child];
        walk.descend(child);
    }
}

}  // namespace cairn::core
