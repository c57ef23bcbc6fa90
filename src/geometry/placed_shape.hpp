/// Any shape as the general algorithms see it: a convex core, placed in some frame, with a rounded skin.
#pragma once

#include "geometry/block.hpp"
#include "geometry/hull_layout.hpp"
#include "geometry/triangle.hpp"

namespace cairn::core {

/// Every point within `skin` of a core. A sphere's core is a point and a capsule's a segment.
struct PlacedShape {
    /// Box, Cylinder, Hull, TaperedCapsule for all that is made of spheres, or Mesh for one triangle.
    ShapeKind kind;
    Vec3 size;  ///< As in `Shape`, less the skin.
    float skin;
    HullLayout hull;
    Mat3 axes;  ///< For a triangle: its corners, from `position`.
    Vec3 position;

    CAIRN_INLINE Vec3 to_local(const Vec3& point) const { return transpose_times(axes, point - position); }
    CAIRN_INLINE Vec3 from_local(const Vec3& point) const { return axes * point + position; }
    CAIRN_INLINE bool is_sphere() const { return kind == ShapeKind::TaperedCapsule && size.y == 0.0f; }
};

/// A plane becomes a flat box: crop one that has no end (`crop_block`).
CAIRN_INLINE PlacedShape place_shape(const Shape& shape, const Mat3& axes, const Vec3& position,
                                     Geometry geometry) {
    PlacedShape placed = {shape.kind, shape.size, 0.0f, {0u, 0u, 0u}, axes, position};
    if (shape.kind == ShapeKind::Hull) {
        placed.hull = hull_layout(shape.data, geometry);
    } else if (shape.kind == ShapeKind::Plane) {
        placed.kind = ShapeKind::Box;
    } else if (shape.kind != ShapeKind::Box && shape.kind != ShapeKind::Cylinder) {
        placed.kind = ShapeKind::TaperedCapsule;
        placed.skin = min(shape.size.x, shape.size.z);
        placed.size -= Vec3{placed.skin, 0.0f, placed.skin};
    }
    return placed;
}

/// Of the functions on placed shapes, a triangle suits `support` and `inner_point`, and so GJK and EPA.
CAIRN_INLINE PlacedShape place_triangle(const Triangle& triangle) {
    return {ShapeKind::Mesh, splat(0.0f), 0.0f, {0u, 0u, 0u}, {triangle.a, triangle.b, triangle.c},
            splat(0.0f)};
}

/// A point well inside. A hull's origin need not be one.
CAIRN_INLINE Vec3 inner_point(const PlacedShape& placed, Geometry geometry) {
    if (placed.kind == ShapeKind::Mesh) return placed.from_local(splat(1.0f / 3.0f));
    if (placed.kind != ShapeKind::Hull) return placed.position;
    return placed.from_local(placed.size * hull_center(placed.hull.first_cell, geometry));
}

/// The direction from the Y axis to a point.
CAIRN_INLINE Vec3 radial_direction(const Vec3& v) {
    return normalize_or({v.x, 0.0f, v.z}, {1.0f, 0.0f, 0.0f});
}

/// The point of the core that is farthest along a unit direction.
CAIRN_KERNEL Vec3 support(const PlacedShape& placed, const Vec3& direction, Geometry geometry) {
    const Vec3 d = transpose_times(placed.axes, direction);
    if (placed.kind == ShapeKind::Mesh) return placed.position + column(placed.axes, leading_axis(d, 0.0f));
    Vec3 point = {};
    if (placed.kind == ShapeKind::Box) {
        point = Vec3{sign_of(d.x), sign_of(d.y), sign_of(d.z)} * placed.size;
    } else if (placed.kind == ShapeKind::Hull) {
        const Vec3 scaled = placed.size * d;
        float farthest = -huge;
        u32 winner = 0u;
        for (u32 i = 0u; i < placed.hull.vertex_count; ++i) {
            const float height = dot(scaled, cell_vector(geometry[placed.hull.vertex_cell(i)]));
            winner = select(height > farthest, i, winner);
            farthest = max(height, farthest);
        }
        point = placed.size * cell_vector(geometry[placed.hull.vertex_cell(winner)]);
    } else {
        const Vec3 outward = placed.kind == ShapeKind::Cylinder ? radial_direction(d) : d;
        const bool top =
            2.0f * placed.size.y * d.y + (placed.size.z - placed.size.x) * dot(outward, d) > 0.0f;
        point = select(top, placed.size.z, placed.size.x) * outward;
        point.y += select(top, placed.size.y, -placed.size.y);
    }
    return placed.from_local(point);
}

}  // namespace cairn::core
