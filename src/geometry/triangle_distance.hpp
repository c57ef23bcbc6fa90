/// How a convex core stands to a triangle: closed forms for a point, a segment and a box; otherwise GJK and
/// EPA.
///
/// Normals lead from the triangle to the core, and `on_a` lies on the triangle.
#pragma once

#include "geometry/epa.hpp"
#include "geometry/facet.hpp"

namespace cairn::core {

CAIRN_INLINE Vec3 nearest_on_segment(const Vec3& start, const Vec3& along, const Vec3& point) {
    return start +
           clamp(dot(point - start, along) * inverse_or_zero(length_squared(along)), 0.0f, 1.0f) * along;
}

CAIRN_INLINE Vec3 shorter_of(const Vec3& a, const Vec3& b) {
    return select(length_squared(b) < length_squared(a), b, a);
}

/// The point of the triangle's outline that is nearest to the origin.
CAIRN_INLINE Vec3 nearest_on_outline(const Triangle& t) {
    const Vec3 origin = splat(0.0f);
    return shorter_of(
        shorter_of(nearest_on_segment(t.a, t.b - t.a, origin), nearest_on_segment(t.b, t.c - t.b, origin)),
        nearest_on_segment(t.c, t.a - t.c, origin));
}

/// Whether a triangle lies at least `limit` from a core about the origin, along one of a few likely axes.
/// `front` is its unit normal.
CAIRN_INLINE bool is_plainly_clear(const Triangle& t, const Vec3& front, const PlacedShape& core,
                                   float limit) {
    if (core.kind == ShapeKind::Hull) return false;
    const Triangle local = {transpose_times(core.axes, t.a), transpose_times(core.axes, t.b),
                            transpose_times(core.axes, t.c)};
    const float radius = max(core.size.x, core.size.z);
    const bool is_box = core.kind == ShapeKind::Box;
    const Vec3 half =
        select(is_box, core.size,
               Vec3{radius, core.size.y + select(core.kind == ShapeKind::Cylinder, 0.0f, radius), radius});
    if (!overlaps(triangle_bounds(local), inflate({-half, half}, limit))) return true;

    const Vec3 normal = transpose_times(core.axes, front);
    const Mat3 corners = {local.a, local.b, local.c};
    const Mat3 outward = {cross(local.b - local.a, normal), cross(local.c - local.b, normal),
                          cross(local.a - local.c, normal)};
    float excess = -1.0f;
    for (u32 k = 0u; k < 3u; ++k) {
        const Vec3 axis = column(outward, k);
        const float gap = max(-dot(axis, column(corners, k)) - dot(abs(axis), half), 0.0f);
        excess = max(excess, gap * gap - limit * limit * length_squared(axis));
    }
    const Vec3 sideways = transpose_times(corners, {-normal.z, 0.0f, normal.x});
    const float gap = max(max(smallest(sideways), -largest(sideways)), 0.0f);
    const float range = limit + radius;
    return excess > 0.0f ||
           (!is_box && gap * gap > range * range * (normal.x * normal.x + normal.z * normal.z) + 1e-30f);
}

/// The segment runs from -`half` to `half`. `face` is how it stands along the facet's normal.
CAIRN_INLINE Proximity segment_proximity(const Facet& facet, const Vec3& half, const Proximity& face) {
    const float middle = facet.height_of(splat(0.0f));
    const float climb = dot(facet.normal, half);
    if (abs(middle) < abs(climb) && facet.holds((-middle / climb) * half, 0.0f, 0.0f)) return face;

    const float inverse = inverse_or_zero(length_squared(half));
    Vec3 on_edge = {};
    Vec3 offset = splat(0.1f * huge);
    for (u32 k = 0u; k < 3u; ++k) {
        const Vec3 edge = facet.edge(k);
        const Vec3 across = edge - (dot(edge, half) * inverse) * half;
        const float share =
            clamp(-dot(facet.corners[k], across) * inverse_or_zero(length_squared(across)), 0.0f, 1.0f);
        const Vec3 on_core = clamp(dot(facet.corners[k] + share * edge, half) * inverse, -1.0f, 1.0f) * half;
        const Vec3 point = nearest_on_segment(facet.corners[k], edge, on_core);
        const bool nearer = length_squared(on_core - point) < length_squared(offset);
        on_edge = select(nearer, point, on_edge);
        offset = select(nearer, on_core - point, offset);
    }
    return {normalize_or(offset, facet.normal), length(offset), on_edge};
}

/// Tries both ways along an axis of any length, in the box's frame. It must win by `lead`.
CAIRN_INLINE void try_box_axis(Proximity& best, const Vec3& axis, const Mat3& corners, const Vec3& half,
                               float lead) {
    const Vec3 heights = transpose_times(corners, axis);
    const float below = -largest(heights);
    const float above = smallest(heights);
    const float inverse = 1.0f / length(axis);
    const float separation = (max(below, above) - dot(abs(axis), half)) * inverse;
    if (separation > best.separation + lead)
        best = {select(below >= above, inverse, -inverse) * axis, separation, best.on_a};
}

/// A separating axis test of a box about the origin. It leaves `on_a` as it was.
CAIRN_INLINE Proximity box_proximity(const Facet& facet, const PlacedShape& box, const Proximity& face,
                                     float limit, float tolerance) {
    const Mat3 corners = {transpose_times(box.axes, facet.corners[0]),
                          transpose_times(box.axes, facet.corners[1]),
                          transpose_times(box.axes, facet.corners[2])};
    Proximity best = {transpose_times(box.axes, face.normal), face.separation, face.on_a};
    for (u32 k = 0u; k < 3u; ++k) try_box_axis(best, along_axis(k, 1.0f), corners, box.size, 0.0f);
    const float by_faces = best.separation;
    for (u32 k = 0u; k < 3u && best.separation < limit; ++k) {
        const Vec3 edge = column(corners, next_axis(k)) - column(corners, k);
        const float least = 1e-6f * length_squared(edge);
        const Mat3 axes = {{0.0f, -edge.z, edge.y}, {edge.z, 0.0f, -edge.x}, {-edge.y, edge.x, 0.0f}};
        for (u32 j = 0u; j < 3u; ++j) {
            if (length_squared(column(axes, j)) > least)
                try_box_axis(best, column(axes, j), corners, box.size,
                             max(by_faces + tolerance - best.separation, 0.0f));
        }
    }
    return {box.axes * best.normal, best.separation, best.on_a};
}

/// The core lies about the origin. Once the separation is known to reach `limit`, the rest may be rough.
CAIRN_INLINE Proximity facet_proximity(const Facet& facet, const PlacedShape& core, const Proximity& face,
                                       float reach, float limit, float tolerance, Geometry geometry) {
    if (core.kind == ShapeKind::Box) return box_proximity(facet, core, face, limit, tolerance);
    if (core.kind == ShapeKind::TaperedCapsule && core.size.x == core.size.z)
        return segment_proximity(facet, core.size.y * core.axes.y, face);

    const Triangle t = {facet.corners[0], facet.corners[1], facet.corners[2]};
    const float precision = 4e-7f * (reach + largest(max(abs(t.a), max(abs(t.b), abs(t.c)))));
    const PlacedShape triangle = place_triangle(t);
    const GjkResult distance = core_distance(triangle, core, face.normal, limit, precision, geometry);
    if (!distance.overlapping) return distance.proximity;
    return core_penetration(triangle, core, distance, precision, geometry);
}

}  // namespace cairn::core
