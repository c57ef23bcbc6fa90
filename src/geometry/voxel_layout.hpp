/// A grid of voxels in the geometry buffer, and the triangles of the faces that it shows.
///
/// The grid is a table with a word for each brick of 16³ voxels. That word is the value of them all, or else
/// `mixed_brick` plus the first cell of their bytes. Bricks lie apart, so that edited grids can share them.
#pragma once

#include "geometry/shape.hpp"
#include "geometry/triangle.hpp"

namespace cairn::core {

constexpr u32 brick_shift = 4;
constexpr u32 brick_width = 1u << brick_shift;
constexpr u32 brick_mask = brick_width - 1u;
constexpr u32 mixed_brick = 256;

/// A voxel's faces are numbered twice their axis, plus 1 on the positive side. Each has two triangles.
constexpr u32 faces_per_voxel = 6;
constexpr u32 triangles_per_voxel = 2 * faces_per_voxel;

struct Voxel {
    u32 x, y, z;

    CAIRN_INLINE Vec3 corner() const { return {float(x), float(y), float(z)}; }
    /// By whole numbers. Below zero it wraps round, and so lies outside any grid.
    CAIRN_INLINE Voxel moved(const Vec3& by) const {
        return {x + u32(i32(by.x)), y + u32(i32(by.y)), z + u32(i32(by.z))};
    }
    CAIRN_INLINE u32 place_in_brick() const {
        return (((z & brick_mask) << brick_shift | (y & brick_mask)) << brick_shift) | (x & brick_mask);
    }
};

/// For a point that is not below zero.
CAIRN_INLINE Voxel voxel_holding(const Vec3& point) { return {u32(point.x), u32(point.y), u32(point.z)}; }

CAIRN_INLINE Vec3 face_direction(u32 face) {
    return along_axis(face / 2u, select((face & 1u) != 0u, 1.0f, -1.0f));
}

/// One half of a face. Its corners are middle + (-u - v) / 2, + (u - v) / 2 and + (u + v) / 2.
struct HalfFace {
    Voxel voxel;
    Vec3 normal, u, v;

    CAIRN_INLINE Vec3 middle() const { return voxel.corner() + 0.5f * (splat(1.0f) + normal); }
    CAIRN_INLINE Vec3 right_angle() const { return middle() + 0.5f * (u - v); }
    CAIRN_INLINE Triangle triangle(const Vec3& scale) const {
        const Vec3 b = right_angle();
        return {scale * (b - u), scale * b, scale * (b + v)};
    }
};

struct VoxelLayout {
    Voxel size;
    u32 table;  ///< Its first cell.

    CAIRN_INLINE bool holds(const Voxel& at) const { return at.x < size.x && at.y < size.y && at.z < size.z; }
    CAIRN_INLINE u32 number_of(const Voxel& at) const { return (at.z * size.y + at.y) * size.x + at.x; }
    CAIRN_INLINE Voxel numbered(u32 number) const {
        const u32 row = number / size.x;
        return {number - row * size.x, row % size.y, row / size.y};
    }

    CAIRN_INLINE u32 brick_number(const Voxel& at) const {
        return ((at.z >> brick_shift) * divide_up(size.y, brick_width) + (at.y >> brick_shift)) *
                   divide_up(size.x, brick_width) +
               (at.x >> brick_shift);
    }

    /// Outside the grid, all is empty.
    CAIRN_INLINE u32 brick_at(const Voxel& at, Geometry geometry) const {
        return holds(at) ? word_at(table, brick_number(at), geometry) : 0u;
    }
    CAIRN_INLINE u32 value_in(u32 brick, const Voxel& at, Geometry geometry) const {
        return brick < mixed_brick ? brick : byte_at(brick - mixed_brick, at.place_in_brick(), geometry);
    }
    CAIRN_INLINE u32 value_at(const Voxel& at, Geometry geometry) const {
        return value_in(brick_at(at, geometry), at, geometry);
    }

    CAIRN_INLINE HalfFace half_face(u32 triangle) const {
        const u32 face = triangle % triangles_per_voxel / 2u;
        const Vec3 normal = face_direction(face);
        const Vec3 u = along_axis(next_axis(face / 2u), select((triangle & 1u) != 0u, -1.0f, 1.0f));
        return {numbered(triangle / triangles_per_voxel), normal, u, cross(normal, u)};
    }

    /// Which way the surface goes on from a face's edge: up a wall, level, or down the voxel's own side.
    CAIRN_INLINE Vec3 beyond_edge(const HalfFace& half, const Vec3& outward, Geometry geometry) const {
        if (value_at(half.voxel.moved(outward + half.normal), geometry) != 0u) return half.normal;
        return select(value_at(half.voxel.moved(outward), geometry) != 0u, outward, -half.normal);
    }

    /// As in mesh_layout.hpp.
    CAIRN_INLINE Triangle wings(u32 triangle, const Vec3& scale, Geometry geometry) const {
        const HalfFace half = half_face(triangle);
        const Vec3 b = half.right_angle();
        return {scale * (b + beyond_edge(half, -half.v, geometry)),
                scale * (b + beyond_edge(half, half.u, geometry)), scale * (b - half.u + half.v)};
    }
};

}  // namespace cairn::core
