/// Visits the triangles of a mesh, height field or grid of voxels whose bounds overlap a box, in a fixed
/// order:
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
    /// The box in a mesh's steps; in a field's cells and unscaled heights; or in voxels. It is cut to a grid.
    Aabb grid_box;
    u32 next, end;  ///< The triangles left in this leaf, run of cells or face.
    /// Mesh: the next node, or 0. Field: the index at which the next run may start, or `none`. Voxels: 8 × a
    /// voxel's number + its next face, or `none`.
    u32 place;
};

CAIRN_INLINE TriangleWalk start_triangle_walk(const MeshLayout& mesh, const Aabb& box, Geometry geometry) {
    TriangleWalk walk = {};
    walk.mesh = mesh;
    walk.box = box;
    walk.place = select(mesh.is_field() || mesh.is_voxels(), none, 0u);
    const Aabb extent = mesh_extent(mesh, geometry);
    if (!overlaps(box, extent)) return walk;

    const Aabb inside = {max(box.low, extent.low), min(box.high, extent.high)};
    if (mesh.is_field()) {
        const Vec3 shrink = reciprocal(mesh.scale);
        const Vec3 low = shrink * inside.low + mesh.grid_center();
        const Vec3 high = shrink * inside.high + mesh.grid_center();
        const Vec3 slack = 4e-7f * Vec3{float(mesh.columns), max(abs(low.y), abs(high.y)), float(mesh.rows)};
        const Vec3 last = {float(mesh.columns - 2u), huge, float(mesh.rows - 2u)};
        walk.grid_box = {min(max(low - slack, {0.0f, -huge, 0.0f}), last), min(high + slack, last)};
        walk.place = field_index(u32(walk.grid_box.low.x), u32(walk.grid_box.low.z), 0u);
    } else if (mesh.is_voxels()) {
        const Vec3 size = mesh.voxels().size.corner();
        const Vec3 slack = 4e-7f * size;
        walk.grid_box = {max(reciprocal(mesh.scale) * inside.low - slack, splat(0.0f)),
                         min(reciprocal(mesh.scale) * inside.high + slack, size - splat(1.0f))};
        walk.place = 8u * mesh.voxels().number_of(voxel_holding(min(walk.grid_box.low, walk.grid_box.high)));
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

/// Goes along the rows, and leaps over empty bricks.
CAIRN_INLINE bool find_next_face(TriangleWalk& walk, Geometry geometry) {
    if (walk.place == none) return false;
    const VoxelLayout grid = walk.mesh.voxels();
    const Voxel low = voxel_holding(min(walk.grid_box.low, walk.grid_box.high));
    const Voxel high = voxel_holding(walk.grid_box.high);
    Voxel at = grid.numbered(walk.place / 8u);
    for (u32 face = walk.place % 8u; at.z <= high.z; face = 0u) {
        const u32 brick = grid.brick_at(at, geometry);
        if (grid.value_in(brick, at, geometry) == 0u) face = faces_per_voxel;
        for (; face < faces_per_voxel; ++face) {
            if (grid.value_at(at.moved(face_direction(face)), geometry) != 0u) continue;
            walk.next = triangles_per_voxel * grid.number_of(at) + 2u * face;
            walk.end = walk.next + 2u;
            walk.place = 8u * grid.number_of(at) + face + 1u;
            return true;
        }
        at.x = (at.x | select(brick == 0u, brick_mask, 0u)) + 1u;
        if (at.x > high.x) at = {low.x, at.y + 1u, at.z};
        if (at.y > high.y) at = {low.x, low.y, at.z + 1u};
    }
    walk.place = none;
    return false;
}

CAIRN_INLINE bool find_more_triangles(TriangleWalk& walk, Geometry geometry) {
    if (walk.mesh.is_field()) return find_next_cells(walk, geometry);
    return walk.mesh.is_voxels() ? find_next_face(walk, geometry) : find_next_leaf(walk, geometry);
}

/// Moves on to the next triangle. Returns false if there is none.
CAIRN_KERNEL bool next_triangle(TriangleWalk& walk, Geometry geometry) {
    const bool field = walk.mesh.is_field();
    while (walk.next != walk.end || find_more_triangles(walk, geometry)) {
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
