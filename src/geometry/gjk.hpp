/// The distance between two convex cores, by the algorithm of Gilbert, Johnson and Keerthi.
///
/// The differences b - a of their points form a convex set, which holds the origin if they overlap and whose
/// nearest point to the origin otherwise gives their distance. A simplex of its corners walks towards that.
#pragma once

#include "geometry/placed_shape.hpp"

namespace cairn::core {

/// A corner of the difference set, and the point of core A that made it.
struct Corner {
    Vec3 difference, on_a;
};

/// The corner that is least far along a unit normal. How far is the cores' separation along that normal.
CAIRN_INLINE Corner corner_against(const PlacedShape& a, const PlacedShape& b, const Vec3& normal,
                                   Geometry geometry) {
    const Vec3 on_a = support(a, normal, geometry);
    return {support(b, -normal, geometry) - on_a, on_a};
}

/// Up to three corners, and their nearest point to the origin. A triangle's winding faces the origin.
struct GjkSimplex {
    Corner a, b, c;
    u32 count;
    Corner nearest;
};

/// How two cores stand to each other.
struct Proximity {
    Vec3 normal;       ///< Unit, from A to B.
    float separation;  ///< Along the normal, and so never more than the true signed distance.
    Vec3 on_a;         ///< The point of core A that is nearest to B, or deepest in it.
};

CAIRN_INLINE GjkSimplex nearest_on_edge(const Corner& a, const Corner& b) {
    const Vec3 edge = b.difference - a.difference;
    const float inverse = inverse_or_zero(length_squared(edge));
    const float t = -dot(a.difference, edge) * inverse;
    if (t <= 0.0f) return {a, a, a, 1u, a};
    if (t >= 1.0f) return {b, b, b, 1u, b};
    // The second projection removes what rounding left along the edge, which would tilt a short vector.
    const Vec3 point = a.difference + t * edge;
    return {a, b, b, 2u, {point - (dot(point, edge) * inverse) * edge, a.on_a + t * (b.on_a - a.on_a)}};
}

/// The areas that a line through the origin cuts a triangle into, each opposite its corner.
CAIRN_INLINE Vec3 weights_along(const Vec3& line, const Vec3& a, const Vec3& b, const Vec3& c) {
    return {dot(line, cross(b, c - b)), dot(line, cross(c, a - c)), dot(line, cross(a, b - a))};
}

/// The side from a to b is left out: the walk has just come from there.
CAIRN_INLINE GjkSimplex nearest_on_triangle(const Corner& a, const Corner& b, const Corner& newest,
                                            const Vec3& normal) {
    const Vec3 weights = weights_along(normal, a.difference, b.difference, newest.difference);
    if (smallest(weights) > 0.0f) {
        const float height = dot(normal, newest.difference);
        const Vec3 shares = (1.0f / (weights.x + weights.y + weights.z)) * weights;
        const Corner nearest = {height * normal, Mat3{a.on_a, b.on_a, newest.on_a} * shares};
        if (height > 0.0f) return {b, a, newest, 3u, nearest};
        return {a, b, newest, 3u, nearest};
    }
    const GjkSimplex first = nearest_on_edge(newest, a);
    const GjkSimplex second = nearest_on_edge(newest, b);
    if (length_squared(first.nearest.difference) <= length_squared(second.nearest.difference)) return first;
    return second;
}

/// Adds a corner and keeps the part nearest to the origin. If the four corners enclose the origin, returns
/// false and leaves the simplex as it was.
CAIRN_INLINE bool advance_simplex(GjkSimplex& simplex, const Corner& newest) {
    const bool solid = simplex.count == 3u;
    Corner a = simplex.a;
    Corner b = simplex.b;
    Corner c = simplex.c;
    float least = huge * huge;
    for (u32 side = 0u; side < select(solid, 3u, 1u); ++side) {
        const Vec3 normal =
            normalize_or(triangle_normal(a.difference, b.difference, newest.difference), splat(0.0f));
        if (!solid || dot(normal, newest.difference) < 0.0f) {
            const GjkSimplex part = nearest_on_triangle(a, b, newest, normal);
            const float squared = length_squared(part.nearest.difference);
            if (squared < least || part.count == 3u) {
                least = squared;
                simplex = part;
            }
            if (part.count == 3u) break;
        }
        const Corner oldest = a;
        a = b;
        b = c;
        c = oldest;
    }
    return least < huge * huge;
}

struct GjkResult {
    Proximity proximity;
    bool overlapping;  ///< If so, the proximity is only a first guess: see epa.hpp.
    GjkSimplex simplex;
};

constexpr u32 max_gjk_steps = 32;

/// Starts from a unit `guess` at the normal. Stops once the separation is known to within `precision`, or
/// to be at least `limit`.
CAIRN_KERNEL GjkResult core_distance(const PlacedShape& a, const PlacedShape& b, const Vec3& guess,
                                     float limit, float precision, Geometry geometry) {
    Proximity best = {guess, -huge, a.position};
    GjkSimplex simplex = {};
    Vec3 normal = guess;
    float distance = huge;
    bool overlapping = false;
    for (u32 step = 0u; step < max_gjk_steps; ++step) {
        const Corner corner = corner_against(a, b, normal, geometry);
        const float separation = dot(normal, corner.difference);
        if (separation > best.separation) best = {normal, separation, corner.on_a};
        if (best.separation >= limit || distance - separation <= precision) break;

        if (step == 0u) {
            simplex = {corner, corner, corner, 1u, corner};
        } else if (!advance_simplex(simplex, corner)) {
            overlapping = best.separation < 0.0f;
            break;
        }
        distance = length(simplex.nearest.difference);
        if (!(distance > precision)) {
            overlapping = true;
            break;
        }
        normal = (1.0f / distance) * simplex.nearest.difference;
    }
    if (simplex.count != 0u) best.on_a = simplex.nearest.on_a;
    return {best, overlapping || best.separation < -4.0f * precision, simplex};
}

}  // namespace cairn::core
