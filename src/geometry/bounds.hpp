/// An axis-aligned box around a shape: the tightest, except for a mesh that is turned.
#pragma once

#include "geometry/block.hpp"
#include "geometry/hull_layout.hpp"
#include "geometry/mesh_layout.hpp"

namespace cairn::core {

/// Bounds two round ends at ±`half_axis`, each reaching `spread` times its radius along the world's axes.
CAIRN_INLINE Aabb bounds_of_ends(const Shape& shape, const Vec3& half_axis, const Vec3& spread) {
    const Vec3 bottom = shape.size.x * spread;
    const Vec3 top = shape.size.z * spread;
    return {min(-half_axis - bottom, half_axis - top), max(bottom - half_axis, half_axis + top)};
}

CAIRN_INLINE Aabb hull_bounds(const Shape& shape, const Mat3& axes, Geometry geometry) {
    const HullLayout hull = hull_layout(shape.data, geometry);
    Aabb box = empty_box();
    for (u32 i = 0u; i < hull.vertex_count; ++i) {
        const Vec3 vertex = axes * (shape.size * cell_vector(geometry[hull.vertex_cell(i)]));
        box = merge(box, {vertex, vertex});
    }
    return box;
}

CAIRN_INLINE Aabb mesh_bounds(const Shape& shape, const Mat3& axes, Geometry geometry) {
    const Aabb own = mesh_extent(mesh_layout(shape, geometry), geometry);
    const Vec3 center = axes * (0.5f * (own.low + own.high));
    const Vec3 half = Mat3{abs(axes.x), abs(axes.y), abs(axes.z)} * (0.5f * (own.high - own.low));
    return {max(center - half, splat(-shape.reach)), min(center + half, splat(shape.reach))};
}

/// How far one side of a plane reaches along a world axis, given the cosine between them.
CAIRN_INLINE float plane_side_reach(float half, float cosine) {
    if (half < huge) return half * abs(cosine);
    // A quarter turn leaves this much rounding in its matrix.
    return select(abs(cosine) > 3e-7f, huge, 0.0f);
}

CAIRN_INLINE Vec3 plane_side_reach(float half, const Vec3& axis) {
    return {plane_side_reach(half, axis.x), plane_side_reach(half, axis.y), plane_side_reach(half, axis.z)};
}

CAIRN_INLINE Aabb plane_bounds(const Shape& shape, const Mat3& axes) {
    const Vec3 reach = plane_side_reach(shape.size.x, axes.x) + plane_side_reach(shape.size.z, axes.z);
    const float depth = select(is_half_space(shape), huge, 0.0f);
    const Vec3 below = plane_side_reach(depth, max(axes.y, splat(0.0f)));
    const Vec3 above = plane_side_reach(depth, min(axes.y, splat(0.0f)));
    return {-min(reach + below, splat(huge)), min(reach + above, splat(huge))};
}

/// Where a plane has no end, its bounds are ±`huge`.
CAIRN_KERNEL Aabb shape_bounds(const Shape& shape, const Transform& transform, Geometry geometry) {
    const Mat3 axes = matrix_of(transform.rotation);
    Aabb box = {};
    if (shape.kind == ShapeKind::Box) {
        const Vec3 reach = Mat3{abs(axes.x), abs(axes.y), abs(axes.z)} * shape.size;
        box = {-reach, reach};
    } else if (shape.kind == ShapeKind::Cylinder) {
        const Vec3 squares = axes.x * axes.x + axes.z * axes.z;
        box =
            bounds_of_ends(shape, shape.size.y * axes.y, {sqrt(squares.x), sqrt(squares.y), sqrt(squares.z)});
    } else if (shape.kind == ShapeKind::Hull) {
        box = hull_bounds(shape, axes, geometry);
    } else if (shape.kind == ShapeKind::Mesh) {
        box = mesh_bounds(shape, axes, geometry);
    } else if (shape.kind == ShapeKind::Plane) {
        box = plane_bounds(shape, axes);
    } else {
        box = bounds_of_ends(shape, shape.size.y * axes.y, splat(1.0f));
    }
    return {transform.position + box.low, transform.position + box.high};
}

}  // namespace cairn::core
