/// The search tree over fat boxes: eight children to a node, stored like a binary heap, so that it needs no
/// links. Leaves lie along a Hilbert curve, large colliders apart from small ones. A step refits only the
/// paths of colliders that moved; the host sorts the leaves again once they have moved a lot. The tree's
/// shape affects speed alone.
#pragma once

#include "state/colliders.hpp"

namespace cairn::core {

constexpr u32 tree_arity = 8;

/// One side of each child's box, so that compilers test the children side by side.
struct alignas(16) ChildSides {
    float of[tree_arity];
};

/// For each axis the low sides, then the high ones. A ray picks those that face it by their index.
struct alignas(16) TreeNode {
    ChildSides x[2], y[2], z[2];
};

CAIRN_INLINE Aabb child_box(const TreeNode& node, u32 k) {
    return {{node.x[0].of[k], node.y[0].of[k], node.z[0].of[k]},
            {node.x[1].of[k], node.y[1].of[k], node.z[1].of[k]}};
}

CAIRN_INLINE void set_child_box(TreeNode& node, u32 k, const Aabb& box) {
    node.x[0].of[k] = box.low.x;
    node.y[0].of[k] = box.low.y;
    node.z[0].of[k] = box.low.z;
    node.x[1].of[k] = box.high.x;
    node.y[1].of[k] = box.high.y;
    node.z[1].of[k] = box.high.z;
}

/// A bit for each child that overlaps the box.
CAIRN_INLINE u32 overlapping_children(const TreeNode& node, const Aabb& box) {
    u32 hits = 0;
    for (u32 k = 0; k < tree_arity; ++k) hits |= overlaps(child_box(node, k), box) ? 1u << k : 0u;
    return hits;
}

struct Tree {
    Span<TreeNode> nodes;
    Span<Atomic> changed;    ///< Per node: its parent's box of it is out of date.
    Span<Atomic> landmarks;  ///< Per node: a bit for each child that is or holds a landmark.
    Span<u32> collider_at;   ///< Per leaf.
    Span<u32> leaf_of;       ///< Per collider id, in use or not.
    Span<u32> sort_keys;
    u32 leaf_count;
    u32 node_count;
    u32 first_bottom_node;  ///< From here on, nodes have leaves for children.
    u32 height;             ///< Levels above the bottom one.

    /// The node `level` levels above the bottom one, on the way from a leaf to the root.
    CAIRN_INLINE u32 ancestor(u32 leaf, u32 level) const {
        return (first_bottom_node >> (3u * level)) + (leaf >> (3u * level + 3u));
    }
};

/// A depth-first walk over the leaves that overlap a box. Its stack is a byte per level.
struct TreeWalk {
    Aabb box;
    u32 node;
    u32 pending;  ///< The node's children that are still to be visited.
    u32 stack_low, stack_high;
    bool landmarks_only;
};

CAIRN_INLINE u32 children_to_visit(const Tree& tree, const TreeWalk& walk) {
    const u32 hits = overlapping_children(tree.nodes[walk.node], walk.box);
    return walk.landmarks_only ? hits & settled(tree.landmarks[walk.node]) : hits;
}

CAIRN_INLINE TreeWalk start_walk(const Tree& tree, const Aabb& box, bool landmarks_only = false) {
    TreeWalk walk = {box, 0u, 0u, 0u, 0u, landmarks_only};
    walk.pending = children_to_visit(tree, walk);
    return walk;
}

/// The next collider, or `none` at the end.
CAIRN_INLINE u32 next_collider(const Tree& tree, TreeWalk& walk) {
    while (true) {
        while (walk.pending == 0u) {
            if (walk.node == 0u) return none;
            walk.node = (walk.node - 1u) / tree_arity;
            walk.pending = walk.stack_low & 255u;
            walk.stack_low = (walk.stack_low >> 8u) | (walk.stack_high << 24u);
            walk.stack_high >>= 8u;
        }
        const u32 child = lowest_bit(walk.pending);
        walk.pending &= walk.pending - 1u;
        if (walk.node >= tree.first_bottom_node) {
            return tree.collider_at[(walk.node - tree.first_bottom_node) * tree_arity + child];
        }
        walk.stack_high = (walk.stack_high << 8u) | (walk.stack_low >> 24u);
        walk.stack_low = (walk.stack_low << 8u) | walk.pending;
        walk.node = walk.node * tree_arity + 1u + child;
        walk.pending = children_to_visit(tree, walk);
    }
}

}  // namespace cairn::core
