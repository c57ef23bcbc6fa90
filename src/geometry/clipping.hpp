/// Turns two facing features into a manifold. Seen along the normal, each one's outline is clipped to the
/// other. Edges stream through, so a face may have any number of corners.
#pragma once

#include "geometry/feature.hpp"
#include "geometry/manifold.hpp"
#include "geometry/reduction.hpp"

namespace cairn::core {

/// A point on shape A, in axes whose z is the normal.
struct ClippedPoint {
    float x, y, z;
    float separation;
    u32 name;
};

constexpr u32 clipped_capacity = 12;

using ClippedPatch = Patch<ClippedPoint, clipped_capacity>;

/// What all points of a contact share.
struct ContactFrame {
    Mat3 axes;         ///< z is the normal, from A to B.
    Vec3 origin;       ///< A's nearest or deepest point.
    float separation;  ///< At the origin, and so the least.
    float margin, tolerance;
};

/// Part of an edge, from 0 at its start to 1 at its end. Empty if low > high.
struct Interval {
    float low, high;
};

/// Cuts off what lies outside a line, given how far outside each end is. `slack_squared` forgives a little.
CAIRN_INLINE Interval clip_interval(const Interval& kept, float start, float end, float slack_squared) {
    const bool start_out = start * abs(start) > slack_squared;
    const bool end_out = end * abs(end) > slack_squared;
    if (start_out == end_out) return {select(start_out, 2.0f, kept.low), kept.high};
    const float crossing = clamp(start / (start - end), 0.0f, 1.0f);
    return {select(start_out, max(kept.low, crossing), kept.low),
            select(end_out, min(kept.high, crossing), kept.high)};
}

/// `inward` is the direction of view, against the polygon's normal.
CAIRN_INLINE Interval clip_to_polygon(const Vec3& start, const Vec3& end, const Feature& polygon,
                                      const PlacedShape& placed, const Vec3& inward, float tolerance,
                                      Geometry geometry) {
    Interval kept = {0.0f, 1.0f};
    Vec3 from = feature_corner(polygon, placed, polygon.corner_count - 1u, geometry);
    for (u32 i = 0u; i < polygon.corner_count && kept.low <= kept.high; ++i) {
        const Vec3 to = feature_corner(polygon, placed, i, geometry);
        const Vec3 outward = cross(inward, to - from);
        kept = clip_interval(kept, dot(outward, start - from), dot(outward, end - from),
                             tolerance * tolerance * length_squared(outward));
        from = to;
    }
    return kept;
}

/// The ends lie in the disc's plane, and are measured from its centre.
CAIRN_INLINE Interval clip_to_disc(const Vec3& start, const Vec3& end, float radius, float tolerance) {
    const float forgiven = (radius + tolerance) * (radius + tolerance);
    const bool start_in = length_squared(start) <= forgiven;
    const bool end_in = length_squared(end) <= forgiven;
    const Vec3 edge = end - start;
    const float inverse = inverse_or_zero(length_squared(edge));
    const float middle = -dot(start, edge) * inverse;
    const float room = radius * radius - length_squared(start + middle * edge);
    if (!start_in && !end_in && (room < 0.0f || middle < 0.0f || middle > 1.0f)) return {1.0f, 0.0f};
    const float half = sqrt(max(room, 0.0f) * inverse);
    return {select(start_in, 0.0f, clamp(middle - half, 0.0f, 1.0f)),
            select(end_in, 1.0f, clamp(middle + half, 0.0f, 1.0f))};
}

/// A point that all but repeats an earlier one only lends it its depth.
CAIRN_INLINE void add_clipped(ClippedPatch& patch, const ContactFrame& frame, const Vec3& on_a,
                              float separation, u32 name) {
    if (!(separation < frame.margin)) return;
    const Vec3 local = transpose_times(frame.axes, on_a - frame.origin);
    const ClippedPoint point = {local.x, local.y, local.z, max(separation, frame.separation), name};
    for (u32 i = 0u; i < patch.count; ++i) {
        if (patch_distance_squared(patch.points[i], point) < 9.0f * frame.tolerance * frame.tolerance) {
            if (point.separation < patch.points[i].separation - frame.tolerance) patch.points[i] = point;
            return;
        }
    }
    patch.points[patch.count] = point;
    ++patch.count;
}

CAIRN_KERNEL void keep_best_four(ClippedPatch& patch, const ContactFrame& frame) {
    u32 kept = reduce_patch(patch, frame.margin, frame.tolerance);
    for (patch.count = 0u; kept != 0u; kept &= kept - 1u) {
        patch.points[patch.count] = patch.points[lowest_bit(kept)];
        ++patch.count;
    }
}

/// Adds the parts of one feature's outline that lie over a flat one. Returns whether that was all of it.
CAIRN_INLINE bool clip_outline_to(ClippedPatch& patch, const ContactFrame& frame, const Feature& outline,
                                  const PlacedShape& outline_owner, const Feature& flat,
                                  const PlacedShape& flat_owner, bool outline_on_a, Geometry geometry) {
    const Vec3 inward = select(outline_on_a, 1.0f, -1.0f) * frame.axes.z;
    const float facing = -dot(inward, flat.normal);
    if (flat.kind == FeatureKind::Segment || facing < 0.05f) return false;

    bool whole = true;
    const u32 edge_count = select(outline.kind == FeatureKind::Segment, 1u, outline.corner_count);
    Vec3 end = feature_corner(outline, outline_owner, 0u, geometry);
    for (u32 edge = 0u; edge < edge_count; ++edge) {
        const Vec3 start = end;
        end = feature_corner(outline, outline_owner, select(edge + 1u == outline.corner_count, 0u, edge + 1u),
                             geometry);
        const float start_gap = dot(start - flat.center, flat.normal) / facing;
        const float end_gap = dot(end - flat.center, flat.normal) / facing;
        const Interval kept =
            flat.kind == FeatureKind::Disc
                ? clip_to_disc(start + start_gap * inward - flat.center, end + end_gap * inward - flat.center,
                               flat.radius, frame.tolerance)
                : clip_to_polygon(start, end, flat, flat_owner, inward, frame.tolerance, geometry);
        whole = whole && kept.low == 0.0f && kept.high == 1.0f;
        if (kept.low > kept.high) continue;

        // An end that was not cut off comes as the start of the next edge.
        const u32 point_count = select(kept.high < 1.0f || edge_count == 1u, 2u, 1u);
        for (u32 i = 0u; i < point_count; ++i) {
            const float t = select(i == 0u, kept.low, kept.high);
            const float gap = start_gap + t * (end_gap - start_gap);
            const Vec3 point = start + t * (end - start);
            add_clipped(patch, frame, select(outline_on_a, point, point + gap * inward), gap,
                        select(outline_on_a, 0u, 512u) + 2u * edge + i);
        }
        if (patch.count + 3u > clipped_capacity) keep_best_four(patch, frame);
    }
    return whole;
}

/// Round sides that lie along each other touch at both ends of the stretch that they share.
CAIRN_INLINE void clip_segments(ClippedPatch& patch, const ContactFrame& frame, const Feature& a,
                                const Feature& b) {
    const float along = dot(a.u, b.u);
    if (!(along * along > 0.96f * length_squared(a.u) * length_squared(b.u))) return;
    const float middle = dot(b.center - a.center, b.u) / along;
    const float half = length_squared(b.u) / abs(along);
    const Interval shared = {max(middle - half, -1.0f), min(middle + half, 1.0f)};
    if (shared.low > shared.high) return;

    const float radii = a.radius + b.radius;
    for (u32 i = 0u; i < 2u; ++i) {
        const Vec3 point = a.center + select(i == 0u, shared.low, shared.high) * a.u;
        const Vec3 offset = b.center + (dot(point - b.center, b.u) / length_squared(b.u)) * b.u - point;
        const float sideways = length_squared(cross(offset, frame.axes.z));
        if (sideways < 0.01f * radii * radii)
            add_clipped(patch, frame, point, dot(offset, frame.axes.z) + 0.5f * sideways / radii, i);
    }
    if (patch.count < 2u) patch.count = 0u;
}

/// The points of a contact, on A. Their features are below 2048.
CAIRN_KERNEL Manifold clip_features(const ContactFrame& frame, const Feature& a, const PlacedShape& a_owner,
                                    const Feature& b, const PlacedShape& b_owner, Geometry geometry) {
    ClippedPatch patch = {};
    if (a.kind == FeatureKind::Segment && b.kind == FeatureKind::Segment) {
        clip_segments(patch, frame, a, b);
    } else if (a.kind != FeatureKind::Point && b.kind != FeatureKind::Point) {
        for (u32 pass = 0u; pass < 2u; ++pass) {
            const bool on_a = pass == 0u;
            if (clip_outline_to(patch, frame, on_a ? a : b, on_a ? a_owner : b_owner, on_a ? b : a,
                                on_a ? b_owner : a_owner, on_a, geometry))
                break;
        }
    }

    // Where curves meet, the outlines may miss the deepest place.
    float least = huge;
    for (u32 i = 0u; i < patch.count; ++i) least = min(least, patch.points[i].separation);
    if (least > frame.separation + frame.tolerance)
        add_clipped(patch, frame, frame.origin, frame.separation, 1024u);
    keep_best_four(patch, frame);

    Manifold manifold = contact_along(frame.axes.z, frame.separation);
    for (u32 i = 0u; i < patch.count; ++i) {
        const ClippedPoint point = patch.points[i];
        add_point(manifold, {frame.origin + frame.axes * Vec3{point.x, point.y, point.z}, point.separation,
                             point.name});
    }
    return manifold;
}

}  // namespace cairn::core
