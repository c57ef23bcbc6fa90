/// Visits the triangles of a mesh or height field whose bounds overlap a box, in a fixed order:
///
///     TriangleWalk walk = start_triangle_walk(shape, box, geometry);
///     while (next_triangle(walk, geometry)) use(walk.triangle, walk.index);
#pragma once

#include "geometry/mesh_layout.hpp"

namespace cairn::core {

struct TriangleWalk {
    Triangle triangle;  ///< In the shape's scaled frame.
    u32 index;          ///< For `triangle_at`, `user_triangle` and `triangle_material`.

    MeshLayout mesh;
    Aabb box;
    Aabb grid_box;  ///< The box in a mesh's steps; or in a field's cells, cut to the grid, and unscaled
                    ///< heights.
    u32 next, end;  ///< The triangles left in this leaf or run of cells.
    u32 place;  ///< Mesh: the next node, or 0. Field: the index at which the next run may start, or `none`.
};

CAIRN_INLINE TriangleWalk start_triangle_walk(const MeshLayout& mesh, const Aabb& box, Geometry geometry) {
    TriangleWalk walk = {};
    walk.mesh = mesh;
    walk.box = box;
    walk.place = select(mesh.is_field(), none, 0u);
    const Aabb extent = mesh_extent(mesh, geometry);
    if (!overlaps(box, extent)) return walk;

    const Aabb inside = {max(box.low, extent.low), min(box.high, extent.high)};
    if (mesh.is_field()) {
        const Vec3 shrink = {1.0f / mesh.scale.x, 1.0f / mesh.scale.y, 1.0f / mesh.scale.z};
        const Vec3 low = shrink * inside.low + mesh.grid_center();
        const Vec3 high = shrink * inside.high + mesh.grid_center();
        const Vec3 slack = 4e-7f * Vec3{float(mesh.columns), max(abs(low.y), abs(high.y)), float(mesh.rows)};
        const Vec3 last = {float(mesh.columns - 2u), huge, float(mesh.rows - 2u)};
        walk.grid_box = {min(max(low - slack, {0.0f, -huge, 0.0f}), last), min(high + slack, last)};
        walk.place = field_index(u32(walk.grid_box.low.x), u32(walk.grid_box.low.z), 0u);
    } else {
        const Vec3 steps = steps_per_length(extent);
        const Vec3 slack = 4e-7f * (steps * max(abs(extent.low), abs(extent.high))) + splat(0.1f);
        walk.grid_box = {steps * (inside.low - extent.low) - slack,
                         steps * (inside.high - extent.low) + slack};
        walk.place = 1u;
    }
    return walk;
}

/// The box is in the shape's scaled frame.
CAIRN_INLINE TriangleWalk start_triangle_walk(const Shape& shape, const Aabb& box, Geometry geometry) {
    return start_triangle_walk(mesh_layout(shape, geometry), box, geometry);
}

/// The node that follows all of this one's descendants, or 0.
CAIRN_INLINE u32 node_after(u32 node) {
    const u32 next = (node + 1u) >> lowest_bit(node + 1u);
    return select(next == 1u, 0u, next);
}

CAIRN_INLINE bool find_next_leaf(TriangleWalk& walk, Geometry geometry) {
    u32 at = walk.place;
    while (at != 0u) {
        const MeshNode node = tree_node(walk.mesh, at, geometry);
        if (!overlaps(node.box, walk.grid_box)) {
            at = node_after(at);
        } else if (at < walk.mesh.first_leaf()) {
            at = 2u * at;
        } else {
            walk.next = node.link >> 3u;
            walk.end = walk.next + (node.link & 7u);
            walk.place = node_after(at);
            return true;
        }
    }
    walk.place = 0u;
    return false;
}

/// Goes along the rows, a block's width at a time, and leaps over the widest block that is too high or low.
CAIRN_INLINE bool find_next_cells(TriangleWalk& walk, Geometry geometry) {
    const u32 last_x = u32(walk.grid_box.high.x);
    while (walk.place != none) {
        const u32 x = field_column(walk.place);
        const u32 z = field_row(walk.place);
        u32 clear_levels = 0u;
        u32 stop = (x | ((1u << field_block_shift) - 1u)) + 1u;
        while (clear_levels < walk.mesh.levels && (clear_levels == 0u || stop <= last_x)) {
            const u32 shift = clear_levels + field_block_shift;
            const HeightRange range = field_block(walk.mesh, clear_levels, x >> shift, z >> shift, geometry);
            if (range.low <= walk.grid_box.high.y && range.high >= walk.grid_box.low.y) break;
            stop = ((x >> shift) + 1u) << shift;
            ++clear_levels;
        }
        walk.next = walk.place;
        walk.end = walk.place + 2u * (min(stop, last_x + 1u) - x);
        if (stop <= last_x) {
            walk.place = walk.end;
        } else {
            walk.place = select(z < u32(walk.grid_box.high.z),
                                field_index(u32(walk.grid_box.low.x), z + 1u, 0u), none);
        }
        if (clear_levels == 0u) return true;
    }
    walk.next = walk.end;
    return false;
}

/// Moves on to the next triangle. Returns false if there is none.
CAIRN_KERNEL bool next_triangle(TriangleWalk& walk, Geometry geometry) {
    const bool field = walk.mesh.is_field();
    while (walk.next != walk.end ||
           (field ? find_next_cells(walk, geometry) : find_next_leaf(walk, geometry))) {
        walk.index = walk.next;
        ++walk.next;
        if (field &&
            field_cell(walk.mesh, field_column(walk.index), field_row(walk.index), geometry) == field_hole)
            continue;
        walk.triangle = triangle_at(walk.mesh, walk.index, geometry);
        if (overlaps(triangle_bounds(walk.triangle), walk.box)) return true;
    }
    return false;
}

}  // namespace cairn::core
