/// A shape as kernels see it, in its own frame.
#pragma once

#include "kernel/transform.hpp"

namespace cairn::core {

/// At most 8 kinds: a collider's status word holds its kind in three bits. A height field is a Mesh.
enum class ShapeKind : u32 { Sphere, Capsule, Box, TaperedCapsule, Cylinder, Hull, Plane, Mesh };

constexpr u32 shape_kind_count = 8;

struct alignas(16) Shape {
    /// Spheres, capsules and cylinders: bottom radius, half height (0 for a sphere), top radius.
    /// Box: half extents. Hull, mesh: scale. Plane: half extents in x and z, `huge` if infinite.
    Vec3 size;
    ShapeKind kind;
    u32 data;          ///< Hull, mesh: its first cell in the geometry buffer. Plane: 1 if two-sided.
    float core_reach;  ///< Bounds how far turning about the origin moves the surface, per radian.
    float reach;       ///< The distance from the origin to the farthest point.
    /// Half the smallest width; for round shapes the larger radius; `huge` for a plane. For a mesh, an
    /// estimate of half its thickness, and at least a fortieth of its reach.
    float inner_radius;
};

CAIRN_INLINE Shape ball_of(float radius) {
    return {{radius, 0.0f, radius}, ShapeKind::Sphere, 0u, 0.0f, radius, radius};
}

/// Sixteen bytes of a hull, mesh or height field.
struct alignas(16) GeometryCell {
    u32 x, y, z, w;
};

using Geometry = Span<GeometryCell>;

CAIRN_INLINE Vec3 cell_vector(const GeometryCell& cell) {
    return {float_of(cell.x), float_of(cell.y), float_of(cell.z)};
}

CAIRN_INLINE GeometryCell cell_of(const Vec3& v, float w) {
    return {bits_of(v.x), bits_of(v.y), bits_of(v.z), bits_of(w)};
}

/// A word of the array that starts at `first_cell`.
CAIRN_INLINE u32 word_at(u32 first_cell, u32 index, Geometry geometry) {
    const GeometryCell cell = geometry[first_cell + index / 4u];
    const bool odd = (index & 1u) != 0u;
    return select((index & 2u) != 0u, select(odd, cell.w, cell.z), select(odd, cell.y, cell.x));
}

CAIRN_INLINE u32 byte_at(u32 first_cell, u32 index, Geometry geometry) {
    return (word_at(first_cell, index / 4u, geometry) >> (8u * (index & 3u))) & 0xffu;
}

}  // namespace cairn::core
