/// Finds the face of a convex core that a point lies farthest outside.
#pragma once

#include "geometry/placed_shape.hpp"

namespace cairn::core {

/// The side of a cylinder, or the whole surface of a shape made of spheres. Flat faces have lower numbers.
constexpr u32 curved_face = 511;

/// A flat face, or the tangent plane of a curved one.
struct Face {
    u32 number;
    Vec3 normal;
    float distance;  ///< Of the point from the plane; negative inside.
    Vec3 pivot;      ///< For a curved face, where its normal through the point meets the axis.
};

/// In the core's own frame.
CAIRN_INLINE Face local_curved_face(const PlacedShape& placed, const Vec3& point) {
    const Vec3 outward = radial_direction(point);
    const float radius = dot(outward, point);
    const float half = placed.size.y;
    const float middle_radius = 0.5f * (placed.size.x + placed.size.z);
    const float taper = 0.5f * (placed.size.x - placed.size.z) / max(half, 1e-30f);
    if (placed.kind == ShapeKind::Cylinder) {
        const float cosine = 1.0f / sqrt(1.0f + taper * taper);
        return {curved_face,
                cosine * Vec3{outward.x, taper, outward.z},
                cosine * (radius - middle_radius + taper * point.y),
                {0.0f, point.y - taper * radius, 0.0f}};
    }
    // The nearest of the spheres that fill the shape. A taper past 1 means that one end swallows the other.
    const float sine = clamp(taper, -1.0f, 1.0f);
    const float cosine = sqrt(1.0f - sine * sine);
    const float height = cosine > 0.0f ? clamp(point.y - radius * sine / cosine, -half, half) : -sine * half;
    const Vec3 offset = {point.x, point.y - height, point.z};
    return {curved_face,
            normalize_or(offset, {cosine, sine, 0.0f}),
            length(offset) - middle_radius + taper * height,
            {0.0f, height, 0.0f}};
}

CAIRN_INLINE Face local_hull_face(const PlacedShape& placed, const Vec3& point, Geometry geometry) {
    const Vec3 shrink = reciprocal(placed.size);
    u32 winner = 0u;
    float farthest = -huge;
    for (u32 i = 0u; i < placed.hull.face_count; ++i) {
        const GeometryCell plane = geometry[placed.hull.face_cell(i)];
        const Vec3 normal = shrink * cell_vector(plane);
        const float distance = (dot(normal, point) - float_of(plane.w)) / length(normal);
        winner = select(distance > farthest, i, winner);
        farthest = max(distance, farthest);
    }
    return {winner,
            normalize_or(shrink * cell_vector(geometry[placed.hull.face_cell(winner)]), {0.0f, 1.0f, 0.0f}),
            farthest, point};
}

/// A box's faces are numbered twice their axis, plus 1 on the positive side; a cylinder's caps likewise.
CAIRN_INLINE Face local_axis_face(const Vec3& half, const Vec3& point, u32 axis) {
    const float coordinate = component(point, axis);
    return {2u * axis + select(coordinate < 0.0f, 0u, 1u), along_axis(axis, sign_of(coordinate)),
            abs(coordinate) - component(half, axis), point};
}

/// The face that the point is farthest outside, or least inside.
CAIRN_KERNEL Face outermost_face(const PlacedShape& placed, const Vec3& point, Geometry geometry) {
    const Vec3 local = placed.to_local(point);
    Face face = {};
    if (placed.kind == ShapeKind::Box) {
        face = local_axis_face(placed.size, local, leading_axis(abs(local) - placed.size, 0.0f));
    } else if (placed.kind == ShapeKind::Hull) {
        face = local_hull_face(placed, local, geometry);
    } else {
        face = local_curved_face(placed, local);
        if (placed.kind == ShapeKind::Cylinder) {
            // A cone's tip is no cap.
            const float side =
                select(placed.size.z == 0.0f, -1.0f, select(placed.size.x == 0.0f, 1.0f, sign_of(local.y)));
            const float distance = side * local.y - placed.size.y;
            if (distance >= face.distance)
                face = {select(side < 0.0f, 2u, 3u), {0.0f, side, 0.0f}, distance, local};
        }
    }
    return {face.number, placed.axes * face.normal, face.distance, placed.from_local(face.pivot)};
}

}  // namespace cairn::core
