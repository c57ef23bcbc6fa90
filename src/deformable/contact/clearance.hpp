/// How far a point is from a shape, in the shape's frame.
#pragma once

#include "geometry/block.hpp"
#include "geometry/hull_layout.hpp"
#include "geometry/sdf_layout.hpp"

namespace cairn::core {

CAIRN_INLINE Clearance clearance_along(const Vec3& offset, const Vec3& fallback) {
    return {length(offset), normalize_or(offset, fallback)};
}

CAIRN_INLINE Clearance block_clearance(const Shape& block, const Vec3& point) {
    const Aabb box = block_extent(block);
    const float outside = largest(outside_by(box, point));
    if (lets_pass(block, point)) return {huge, {0.0f, 1.0f, 0.0f}};
    if (outside <= 0.0f) return {outside, facing_normal(box, point)};
    return clearance_along(point - nearest_in(box, point), {0.0f, 1.0f, 0.0f});
}

/// In the half plane through the axis, where x is the distance from that.
CAIRN_INLINE Clearance capsule_clearance(const Vec3& size, const Vec3& point) {
    const float sine = clamp((size.x - size.z) * inverse_or_zero(2.0f * size.y), -1.0f, 1.0f);
    const Vec3 side = {sqrt(1.0f - sine * sine), sine, 0.0f};
    const Vec3 from_bottom = {point.x, point.y + size.y, 0.0f};
    const float along = side.x * from_bottom.y - side.y * from_bottom.x;
    if (along > 0.0f && along < 2.0f * size.y * side.x) return {dot(side, from_bottom) - size.x, side};
    const bool top = side.x == 0.0f ? sine < 0.0f : along > 0.0f;
    const Clearance to_center = clearance_along({point.x, point.y + (top ? -size.y : size.y), 0.0f}, side);
    return {to_center.distance - (top ? size.z : size.x), to_center.normal};
}

/// The same.
CAIRN_INLINE Clearance cylinder_clearance(const Vec3& size, const Vec3& point) {
    const Vec3 slope = {size.z - size.x, 2.0f * size.y, 0.0f};
    const Vec3 side = normalize_or({slope.y, -slope.x, 0.0f}, {1.0f, 0.0f, 0.0f});
    const Vec3 from_rim = {point.x - size.x, point.y + size.y, 0.0f};
    const Clearance to_side = {dot(side, from_rim), side};
    const Clearance to_cap = {abs(point.y) - size.y, {0.0f, sign_of(point.y), 0.0f}};
    if (max(to_side.distance, to_cap.distance) <= 0.0f)
        return to_side.distance > to_cap.distance ? to_side : to_cap;
    if (to_cap.distance > 0.0f && point.x <= (point.y > 0.0f ? size.z : size.x)) return to_cap;
    return clearance_along(from_rim - clamp(dot(from_rim, slope) / length_squared(slope), 0.0f, 1.0f) * slope,
                           side);
}

/// To the plane of the face that it is farthest outside, so the hull's edges stay sharp at any distance.
CAIRN_INLINE Clearance hull_clearance(const Shape& shape, const Vec3& point, Geometry geometry) {
    const HullLayout hull = hull_layout(shape.data, geometry);
    const Vec3 shrink = reciprocal(shape.size);
    Clearance best = {-huge, splat(0.0f)};
    for (u32 face = 0; face < hull.face_count; ++face) {
        const GeometryCell plane = geometry[hull.face_cell(face)];
        const Vec3 normal = shrink * cell_vector(plane);
        const float inverse = 1.0f / length(normal);
        const float distance = inverse * (dot(normal, point) - float_of(plane.w));
        if (distance > best.distance) best = {distance, inverse * normal};
    }
    return best;
}

/// For any shape but a mesh.
CAIRN_KERNEL Clearance convex_clearance(const Shape& shape, const Vec3& point, Geometry geometry) {
    if (is_block(shape.kind)) return block_clearance(shape, point);
    if (shape.kind == ShapeKind::Hull) return hull_clearance(shape, point, geometry);
    const Clearance radial = clearance_along({point.x, 0.0f, point.z}, {1.0f, 0.0f, 0.0f});
    const Vec3 flat = {radial.distance, point.y, 0.0f};
    const Clearance found = shape.kind == ShapeKind::Cylinder ? cylinder_clearance(shape.size, flat)
                                                              : capsule_clearance(shape.size, flat);
    return {found.distance, found.normal.x * radial.normal + Vec3{0.0f, found.normal.y, 0.0f}};
}

/// The weights of the corners at a triangle's point nearest to the origin. The triangle may have no area.
CAIRN_KERNEL Vec3 nearest_weights(const Mat3& t) {
    const Vec3 ab = t.y - t.x;
    const Vec3 ac = t.z - t.x;
    const Vec3 normal = cross(ab, ac);
    const float area = length_squared(normal);
    const float b = dot(cross(ac, t.x), normal);
    const float c = dot(cross(t.x, ab), normal);
    if (min(b, c) > 0.0f && b + c < area && area > 1e-10f * length_squared(ab) * length_squared(ac))
        return {1.0f - (b + c) / area, b / area, c / area};

    Vec3 best = {1.0f, 0.0f, 0.0f};
    float least = length_squared(t.x);
    for (u32 k = 0; k < 3u; ++k) {
        const Vec3 start = column(t, k);
        const Vec3 edge = column(t, next_axis(k)) - start;
        const float share = clamp(-dot(start, edge) * inverse_or_zero(length_squared(edge)), 0.0f, 1.0f);
        const float squared = length_squared(start + share * edge);
        if (squared < least) best = along_axis(k, 1.0f - share) + along_axis(next_axis(k), share);
        least = min(least, squared);
    }
    return best;
}

/// A bit for each corner that has any weight.
CAIRN_INLINE u32 corners_in(const Vec3& weights) {
    return select(weights.x > 0.0f, 1u, 0u) | select(weights.y > 0.0f, 2u, 0u) |
           select(weights.z > 0.0f, 4u, 0u);
}

}  // namespace cairn::core
