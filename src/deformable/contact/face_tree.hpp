/// A search tree over the faces of all deformables, as they lie in their blocks. It is fitted afresh for each
/// search.
#pragma once

#include "deformable/matter.hpp"

namespace cairn::core {

/// Each vertex and edge is tested for only one of its faces, the first that is whole (Curtis, Tamstorf and
/// Manocha, "Fast collision detection for deformable models using representative-triangles"). A face has a
/// bit for each corner that it owns, and then for each edge that starts at one. Without this bit it is
/// absent.
constexpr u32 face_present = 1u << 6u;

/// At the start of a step.
struct ShareOutParts {
    Matter matter;
    Span<Atomic> surveys;
    Span<u32> owned;

    CAIRN_KERNEL u32 size() const {
        return matter.blocks.size() != 0u ? matter.all.block_capacity * block_faces : 0u;
    }

    CAIRN_KERNEL void operator()(u32 face) const {
        const Whose own = matter.whose_face(face);
        owned[face] = 0u;
        if (own.id == none || settled(surveys[own.id * survey_word::count + survey_word::sociable]) == 0u ||
            matter.all.torn[face] != 0u)
            return;
        const MeshView mesh = matter.mesh(own.id);
        const GeometryCell cell = mesh.face(own.local);
        const Corners corners = {cell.x, cell.y, cell.z};
        u32 parts = cell.z == none ? 0x0bu : 0x3fu;
        for (u32 k = 0; k < (cell.z == none ? 2u : 3u); ++k) {
            const Ring ring = mesh.ring(corners.at(k));
            for (u32 place = ring.begin; place < ring.end; ++place) {
                const u32 other = mesh.in_ring(place);
                if (other >= own.local) break;
                if (matter.all.torn[face - own.local + other] != 0u) continue;
                parts &= ~((has_corner(mesh.face(other), corners.at(next_axis(k))) ? 9u : 1u) << k);
            }
        }
        owned[face] = parts | face_present;
    }
};

struct FaceTree {
    Matter matter;
    Tree tree;
    Span<u32> owned;
    /// `none` for a search of the coming substep. Otherwise that of the coming part's moves.
    u32 part;

    CAIRN_INLINE u32 if_searching(u32 size) const {
        return matter.blocks.size() != 0u &&
                       (part == none ||
                        (part < matter.clock.parts() && matter.clock.tallies.get(tally::overdrawn) != 0u))
                   ? size
                   : 0u;
    }
    CAIRN_INLINE float horizon() const {
        return part == none ? matter.clock.substep_length() : matter.clock.part_length();
    }

    /// The next face that overlaps the walk's box, apart from those from `first` to `last`.
    CAIRN_INLINE u32 next_face(TreeWalk& walk, u32& level, u32 first, u32 last) const {
        while (true) {
            while (walk.pending == 0u) {
                if (walk.node == 0u) return none;
                walk.node = (walk.node - 1u) / tree_arity;
                walk.pending = walk.stack_low & 255u;
                walk.stack_low = (walk.stack_low >> 8u) | (walk.stack_high << 24u);
                walk.stack_high >>= 8u;
                ++level;
            }
            const u32 child = lowest_bit(walk.pending);
            walk.pending &= walk.pending - 1u;
            const u32 leaf = ((walk.node - tree.ancestor(0u, level)) * tree_arity + child) << (3u * level);
            if (leaf >= tree.leaf_count || (leaf >= first && leaf + (1u << (3u * level)) - 1u <= last))
                continue;
            if (level == 0u) return leaf;
            walk.stack_high = (walk.stack_high << 8u) | (walk.stack_low >> 24u);
            walk.stack_low = (walk.stack_low << 8u) | walk.pending;
            walk.node = walk.node * tree_arity + 1u + child;
            walk.pending = children_to_visit(tree, walk);
            --level;
        }
    }
};

/// Faces this much farther apart than they are thick get a touch, and the guard keeps them this share of it
/// apart.
constexpr float touch_slack = 0.5f;
constexpr float guard_share = 0.1f;

/// An item is a node of one level, counted from the bottom.
struct FitFaces {
    FaceTree faces;
    u32 level;

    CAIRN_INLINE u32 nodes_in(u32 of_level) const {
        return ((faces.tree.leaf_count - 1u) >> (3u * of_level + 3u)) + 1u;
    }
    CAIRN_KERNEL u32 size() const { return faces.if_searching(nodes_in(level)); }

    CAIRN_KERNEL void operator()(u32 i) const {
        TreeNode node;
        for (u32 k = 0; k < tree_arity; ++k)
            set_child_box(node, k,
                          level == 0u ? box_of_face(i * tree_arity + k) : box_of_node(i * tree_arity + k));
        faces.tree.nodes[faces.tree.ancestor(0u, level) + i] = node;
    }

    CAIRN_INLINE Aabb box_of_face(u32 face) const {
        if (faces.owned[face] == 0u) return empty_box();
        const Matter& matter = faces.matter;
        const Whose own = matter.whose_face(face);
        const Corners corners = corners_of(matter, own);
        return inflate(
            swept_bounds(positions_of(matter, corners), velocities_of(matter, corners), faces.horizon()),
            (faces.part == none ? 1.0f + touch_slack : guard_share) * matter.build(own.id).radius);
    }

    CAIRN_INLINE Aabb box_of_node(u32 child) const {
        Aabb box = empty_box();
        if (child >= nodes_in(level - 1u)) return box;
        for (u32 k = 0; k < tree_arity; ++k)
            box = merge(box, child_box(faces.tree.nodes[faces.tree.ancestor(0u, level - 1u) + child], k));
        return box;
    }
};

}  // namespace cairn::core
