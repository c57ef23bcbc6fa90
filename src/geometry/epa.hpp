/// The shortest way to part two overlapping cores, by van den Bergen's expanding polytope algorithm.
///
/// A polytope inside the difference set (gjk.hpp) grows at its nearest face to the origin, until that face
/// lies on the set's surface. Room is fixed: when it runs out, the best normal so far stands.
#pragma once

#include "geometry/gjk.hpp"

namespace cairn::core {

constexpr u32 max_polytope_corners = 32;  // One bit each in a word.
constexpr u32 max_polytope_faces = 2 * max_polytope_corners - 4;

struct PolytopeFace {
    u32 corners;     ///< A byte each, anticlockwise from outside.
    float distance;  ///< Of its plane from the origin; `huge` if rounding has spoilt it.
};

struct Polytope {
    Corner corners[max_polytope_corners];
    PolytopeFace faces[max_polytope_faces];
    u32 rim[max_polytope_corners];  ///< Bit j of word i: the edge from i to j borders the hole being closed.
    u32 corner_count, face_count;

    CAIRN_INLINE Vec3 point(u32 face_corners, u32 which) const {
        return corners[(face_corners >> (8u * which)) & 0xffu].difference;
    }

    CAIRN_INLINE Vec3 outward(u32 face_corners) const {
        return normalize_or(
            triangle_normal(point(face_corners, 0u), point(face_corners, 1u), point(face_corners, 2u)),
            splat(0.0f));
    }
};

/// An edge that two removed faces share lies inside the hole, and cancels.
CAIRN_INLINE void toggle_rim_edge(Polytope& polytope, u32 from, u32 to) {
    if ((polytope.rim[to] & (1u << from)) != 0u) {
        polytope.rim[to] &= ~(1u << from);
    } else {
        polytope.rim[from] |= 1u << to;
    }
}

/// Removes the faces that the point lies outside, and marks the rim of the hole.
CAIRN_INLINE void open_polytope(Polytope& polytope, const Vec3& point, float precision) {
    for (u32 i = 0u; i < polytope.corner_count; ++i) polytope.rim[i] = 0u;
    u32 kept = 0u;
    for (u32 i = 0u; i < polytope.face_count; ++i) {
        const PolytopeFace face = polytope.faces[i];
        if (dot(polytope.outward(face.corners), point - polytope.point(face.corners, 0u)) >
            0.5f * precision) {
            toggle_rim_edge(polytope, face.corners & 0xffu, (face.corners >> 8u) & 0xffu);
            toggle_rim_edge(polytope, (face.corners >> 8u) & 0xffu, face.corners >> 16u);
            toggle_rim_edge(polytope, face.corners >> 16u, face.corners & 0xffu);
        } else {
            polytope.faces[kept] = face;
            ++kept;
        }
    }
    polytope.face_count = kept;
}

/// Joins the rim to the last corner. No sound face comes nearer to the origin than `floor`.
CAIRN_INLINE void close_polytope(Polytope& polytope, float floor) {
    const u32 apex = polytope.corner_count - 1u;
    for (u32 from = 0u; from < apex; ++from) {
        for (u32 ends = polytope.rim[from]; ends != 0u && polytope.face_count < max_polytope_faces;
             ends &= ends - 1u) {
            const u32 corners = from | (lowest_bit(ends) << 8u) | (apex << 16u);
            const Vec3 outward = polytope.outward(corners);
            const float distance = dot(outward, polytope.corners[apex].difference);
            polytope.faces[polytope.face_count] = {
                corners, select(distance >= floor && length_squared(outward) > 0.0f, distance, huge)};
            ++polytope.face_count;
        }
    }
}

/// The corner, blended from those of some face, that comes nearest to `target`; or `fallback` if that is
/// nearer.
CAIRN_INLINE Corner polytope_witness(const Polytope& polytope, const Vec3& target, const Corner& fallback) {
    Corner witness = fallback;
    for (u32 i = 0u; i < polytope.face_count; ++i) {
        const u32 corners = polytope.faces[i].corners;
        const Corner a = polytope.corners[corners & 0xffu];
        const Corner b = polytope.corners[(corners >> 8u) & 0xffu];
        const Corner c = polytope.corners[corners >> 16u];
        const Mat3 points = {a.difference - target, b.difference - target, c.difference - target};
        const Vec3 weights =
            max(weights_along(polytope.outward(corners), points.x, points.y, points.z), splat(0.0f));
        const float total = weights.x + weights.y + weights.z;
        if (!(total > 1e-30f)) continue;
        const Vec3 shares = (1.0f / total) * weights;
        const Vec3 miss = points * shares;
        if (length_squared(miss) < length_squared(witness.difference - target)) {
            witness = {target + miss, Mat3{a.on_a, b.on_a, c.on_a} * shares};
        }
    }
    return witness;
}

/// Carries on from a `core_distance` that found an overlap.
CAIRN_KERNEL Proximity core_penetration(const PlacedShape& a, const PlacedShape& b, const GjkResult& start,
                                        float precision, Geometry geometry) {
    Polytope polytope = {};
    polytope.corners[0] = start.simplex.a;
    polytope.corners[1] = start.simplex.b;
    polytope.corners[2] = start.simplex.c;
    polytope.corner_count = start.simplex.count;
    Proximity best = start.proximity;

    for (u32 step = 0u; step < max_polytope_corners && polytope.corner_count < max_polytope_corners; ++step) {
        // The polytope starts as a triangle with two sides. Until it is one, it grows in any new direction.
        const bool has_faces = polytope.corner_count >= 3u;
        Vec3 outward = {};
        float distance = 0.0f;
        if (has_faces) {
            if (polytope.face_count == 0u) {
                polytope.rim[0] = 2u;
                polytope.rim[1] = 1u;
                close_polytope(polytope, -huge);
            }
            PolytopeFace nearest = {0u, huge};
            for (u32 i = 0u; i < polytope.face_count; ++i) {
                if (polytope.faces[i].distance < nearest.distance) nearest = polytope.faces[i];
            }
            if (!(nearest.distance < huge)) break;
            outward = polytope.outward(nearest.corners);
            distance = nearest.distance;
        } else {
            outward = perpendicular(
                normalize_or(polytope.corners[1].difference - polytope.corners[0].difference, best.normal));
            distance = dot(outward, polytope.corners[0].difference);
        }

        const Corner corner = corner_against(a, b, -outward, geometry);
        const float depth = dot(outward, corner.difference);
        if (-depth > best.separation) best = {-outward, -depth, best.on_a};
        if (!(-best.separation - distance > precision)) break;

        if (has_faces) open_polytope(polytope, corner.difference, precision);
        polytope.corners[polytope.corner_count] = corner;
        ++polytope.corner_count;
        if (has_faces) close_polytope(polytope, select(distance > 0.0f, distance - 8.0f * precision, -huge));
    }
    best.on_a = polytope_witness(polytope, best.separation * best.normal, start.simplex.nearest).on_a;
    return best;
}

}  // namespace cairn::core
