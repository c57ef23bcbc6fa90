/// A shape as kernels see it, in its own frame.
#pragma once

#include "kernel/transform.hpp"

namespace cairn::core {

/// At most 8 kinds: a collider's status word holds its kind in three bits.
enum class ShapeKind : u32 { Sphere, Capsule, Box, TaperedCapsule, Cylinder, Hull, Plane };

constexpr u32 shape_kind_count = 7;

struct alignas(16) Shape {
    /// Spheres, capsules and cylinders: bottom radius, half height (0 for a sphere), top radius.
    /// Box: half extents. Hull: scale. Plane: half extents in x and z, `huge` if infinite.
    Vec3 size;
    ShapeKind kind;
    u32 data;            ///< Hull: its first cell in the geometry buffer. Plane: 1 if two-sided.
    float core_reach;    ///< Bounds how far turning about the origin moves the surface, per radian.
    float reach;         ///< The distance from the origin to the farthest point.
    float inner_radius;  ///< Half the smallest width; for round shapes the larger radius; `huge` for a plane.
};

/// Sixteen bytes of a hull's data.
struct alignas(16) GeometryCell {
    u32 x, y, z, w;
};

using Geometry = Span<GeometryCell>;

}  // namespace cairn::core
