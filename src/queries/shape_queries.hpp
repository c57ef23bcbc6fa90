/// Queries with a convex shape: one that is swept, and one that stands still.
#pragma once

#include "geometry/bounds.hpp"
#include "geometry/distance.hpp"
#include "geometry/ray.hpp"
#include "geometry/sweep.hpp"
#include "queries/search.hpp"

namespace cairn::core {

CAIRN_INLINE Aabb padded_bounds(const Shape& shape, const Transform& pose, Geometry geometry) {
    return inflate(shape_bounds(shape, pose, geometry),
                   2.5e-7f * (largest(abs(pose.position)) + shape.reach));
}

/// Cuts short a cast's sweep along a plane that has no end.
constexpr float longest_sweep = 1e9f;

struct alignas(16) CastQuery {
    Shape shape;
    Transform pose;
    float max_distance;
    Vec3 direction;  ///< Unit.
    u32 ignore;
    float tolerance;
    u32 padding[3];

    static constexpr u32 patience = 64;

    CAIRN_INLINE CastQuery moved_by(const Transform& frame) const {
        return {shape,  frame * pose, max_distance, rotate(frame.rotation, direction),
                ignore, tolerance,    {0u, 0u, 0u}};
    }

    CAIRN_INLINE LineProbe probe(Geometry geometry) const {
        return line_probe(padded_bounds(shape, pose, geometry), direction);
    }

    CAIRN_INLINE Finding test(const Target& target, float limit, bool /*any*/, Geometry geometry) const {
        // Sweeps only the stretch in which they can meet. It owes nothing to `limit`, and so nor does
        // rounding.
        const Vec3 start = target.from_world(pose.position);
        const float reach = 1.01f * shape.reach + 4.0f * tolerance + 1e-6f * length(start);
        const Chord stretch =
            box_chord(inflate(rough_extent(target.shape, geometry), reach), unrotate(target.rotation, start),
                      unrotate(target.rotation, direction));
        const float skipped = max(stretch.entry, 0.0f);
        const float span = min(min(stretch.exit, max_distance) - skipped, longest_sweep);
        if (span < 0.0f || skipped > limit) return nothing_found();

        const Transform from = {pose.rotation, start + skipped * direction};
        // What touches at the start may be hit late in its sweep, and yet counts as hit at once.
        const float until =
            select(skipped > 0.0f, bounded_ratio(1.000001f * limit + tolerance - skipped, span), 1.0f);
        const Impact impact = find_impact(shape, {from, from.position, span * direction, splat(0.0f)},
                                          target.shape, standing_at({target.rotation, splat(0.0f)}),
                                          {0.0f, tolerance, min(until, 1.0f), true}, geometry);
        if (!impact.hit) return nothing_found();
        const bool stuck = impact.time == 0.0f && impact.separation < 0.0f;
        return {skipped + select(impact.started_within, 0.0f, impact.time * span),
                target.to_world(impact.point), -impact.normal, stuck, impact.triangle};
    }
};

/// A point is a sphere without a radius.
struct alignas(16) DistanceQuery {
    Shape shape;
    Transform pose;
    float max_distance;
    u32 ignore;
    u32 padding[3];

    static constexpr u32 patience = 64;

    CAIRN_INLINE DistanceQuery moved_by(const Transform& frame) const {
        return {shape, frame * pose, max_distance, ignore, {0u, 0u, 0u}};
    }

    CAIRN_INLINE BoxProbe probe(Geometry geometry) const {
        return {{0u, 0u, 0u}, padded_bounds(shape, pose, geometry)};
    }

    CAIRN_INLINE Finding test(const Target& target, float limit, bool any, Geometry geometry) const {
        const Quat back = conjugate(target.rotation);
        const Transform in_target = {back * pose.rotation, rotate(back, target.from_world(pose.position))};
        const Nearest nearest =
            nearest_between(target.shape, shape, in_target, limit, select(any, limit, -huge), geometry);
        return {nearest.separation, target.to_world(rotate(target.rotation, nearest.point)),
                rotate(target.rotation, nearest.normal), nearest.separation < 0.0f, nearest.triangle};
    }
};

}  // namespace cairn::core
