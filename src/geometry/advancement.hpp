/// When two moving convex pieces first come within a given distance, by conservative advancement
/// (Mirtich, 1996).
///
/// The guest is followed in the frame of the host. Each round measures their gap, and moves time on for as
/// long as the separation along that normal is sure to stay above the goal.
#pragma once

#include "geometry/gap.hpp"
#include "geometry/trajectory.hpp"

namespace cairn::core {

struct Impact {
    bool hit;
    /// They were within the target, give or take the tolerance, at t = 0. For a hit on a mesh, this goes by
    /// the triangle that was hit.
    bool started_within;
    float time;        ///< 1 if there is no hit.
    float separation;  ///< At that time.
    Vec3 normal;       ///< Unit, from A to B.
    Vec3 point;        ///< On B's surface.
    u32 triangle;      ///< Of B, as the user numbers them; or `none`.
};

CAIRN_INLINE Impact no_impact() { return {false, false, 1.0f, huge, splat(0.0f), splat(0.0f), none}; }

constexpr u32 max_advances = 64;

/// What a sweep looks for.
struct Approach {
    float target, tolerance;
    float until;                ///< Later impacts are of no interest.
    bool stop_if_stuck;         ///< Whether shapes that start deeper than the tolerance hit at once.
    u32 rounds = max_advances;  ///< When they run out, that counts as a hit.
    /// If given, any hit will do, and so does trying this many pairs of pieces. Only `Impact::hit` is then
    /// valid.
    u32 most_pairs = none;
};

/// The guest at one time.
struct Moment {
    float time;
    Transform pose;
    PlacedShape placed;  ///< About its own origin.
};

/// How much farther along `normal` the guest reaches at a later time than now.
CAIRN_INLINE float advance_until(float time, const GuestPath& path, const Moment& now, const Vec3& normal,
                                 Geometry geometry) {
    const Transform later = path.at(time);
    const float shift = dot(normal, later.position - now.pose.position);
    if (length_squared(path.guest.turn - path.host_turn) == 0.0f) return shift;
    const Vec3 turned = rotate(now.pose.rotation, unrotate(later.rotation, normal));
    return shift + (dot(turned, support(now.placed, turned, geometry)) -
                    dot(normal, support(now.placed, normal, geometry)));
}

/// For how long the guest is sure to advance along `normal` by less than `room`. If it advances by a over a
/// span T, and no point accelerates by more than K, then at the share s of that span it has advanced by at
/// most
///     a s + ½ K T² s (1 - s)
/// Without turning that is Newton's step, and with it the span grows as √room, not as room.
CAIRN_INLINE float safe_until(const GuestPath& path, const Moment& now, const Vec3& normal, float room,
                              Geometry geometry) {
    const float acceleration = path.acceleration_along(normal);
    const float span = min(1.0f - now.time, sqrt(4.0f * room / max(acceleration, 1e-12f * room)));
    const float end = select(span == 1.0f - now.time, 1.0f, now.time + span);
    const float bow = 0.5f * acceleration * span * span;
    const float slope = advance_until(end, path, now, normal, geometry) + bow;
    const float discriminant = slope * slope - 4.0f * bow * room;
    if (slope <= 0.0f || discriminant < 0.0f) return end;
    const float share = 2.0f * room / (slope + sqrt(discriminant));
    return select(share < 1.0f, now.time + share * span, end);
}

/// The separation at which a hit is due. A guest that slides level with a flat side of the host, as from one
/// floor tile or triangle to the next, has to sink below that level.
CAIRN_INLINE float goal_at_start(const Shape& guest, const Moment& start, const GuestPath& path,
                                 const Piece& host, const HostPart& part, const Approach& approach,
                                 Geometry geometry) {
    const float near = approach.target + approach.tolerance;
    const float graze = min(2.0f * near, 0.25f * guest.inner_radius);
    const u32 sides =
        select(near <= 0.0f, 0u, select(is_block(host.shape.kind), 3u, u32(host.is_triangle())));
    const Vec3 position = start.pose.position;
    float goal = approach.target;
    for (u32 side = 0u; side < sides; ++side) {
        const Vec3 inward =
            select(host.is_triangle(), part.guess, along_axis(side, -sign_of(component(position, side))));
        const float height = select(host.is_triangle(), dot(inward, host.triangle.a - position),
                                    component(abs(position) - host.shape.size, side));
        const float level = height - dot(inward, support(start.placed, inward, geometry)) - start.placed.skin;
        if (level > -graze && level <= near &&
            advance_until(1.0f, path, start, inward, geometry) <= approach.tolerance)
            goal = min(goal, level - 2.0f * approach.tolerance);
    }
    return goal;
}

/// An overlap that a piece is sure to reach as it passes through a sheet, or a sheet through it.
CAIRN_INLINE float sure_depth(const Piece& piece) {
    if (piece.shape.kind == ShapeKind::Plane) return select(is_half_space(piece.shape), huge, 0.0f);
    if (!piece.is_triangle()) return 0.5f * piece.shape.inner_radius;
    const Triangle t = piece.triangle;
    const float longest =
        max(length_squared(t.b - t.a), max(length_squared(t.c - t.b), length_squared(t.a - t.c)));
    // A sliver is left to its neighbours, or it would stop whatever rests on it.
    return 0.125f * max(length(triangle_normal(t.a, t.b, t.c)), 0.005f * longest) *
           inverse_or_zero(sqrt(longest));
}

/// Thin pieces can pass through each other without ever overlapping by much. They then aim for what they can
/// reach.
CAIRN_INLINE Approach within_reach(const Approach& wanted, const Piece& guest, const Piece& host) {
    if (wanted.target >= 0.0f) return wanted;
    const float a = sure_depth(guest);
    const float b = sure_depth(host);
    const float depth = select(guest.is_triangle() && host.is_triangle(), min(a, b),
                               select(host.is_triangle(), a, max(a, b)));
    const float target = max(wanted.target, min(-depth, 1e-3f * wanted.target));
    return {target, min(wanted.tolerance, -0.5f * target), wanted.until, wanted.stop_if_stuck};
}

/// The guest is A, and the result is in the host's frame. `middle` is the guest's, in its own frame.
CAIRN_INLINE Impact advance_to_impact(const Piece& guest, const Vec3& middle, const GuestPath& path,
                                      const Piece& host, const Approach& wanted, Geometry geometry) {
    const Approach approach = within_reach(wanted, guest, host);
    const float speed = path.speed();
    Impact impact = no_impact();
    float goal = approach.target;
    float time = 0.0f;
    // Round 0 tries the guess at the normal, which dismisses most of what passes by a flat side.
    for (u32 round = 0u; round < wanted.rounds; ++round) {
        const Transform pose = path.at(time);
        const Moment now = {time, pose, guest.placed(pose.rotation, geometry)};
        const Vec3 to_middle = rotate(pose.rotation, middle);
        if (lets_pass(host.shape, pose.position + to_middle)) break;

        const HostPart part = part_near(host, pose.position, to_middle, guest.shape.reach, geometry);
        const float tolerance = max(approach.tolerance, 4.0f * part.precision);
        const float out_of_reach = approach.target + 2.0f * tolerance + speed * (approach.until - time);
        const Gap gap = round == 0u ? gap_along(part.guess, now.placed, part.placed, geometry)
                                    : measure_gap(now.placed, part, out_of_reach, geometry);
        if (!(gap.separation < out_of_reach)) break;

        bool stuck = false;
        if (round == 0u) {
            goal = goal_at_start(guest.shape, now, path, host, part, approach, geometry);
        } else if (round == 1u && time == 0.0f) {
            impact.started_within = gap.separation <= approach.target + approach.tolerance;
            if (impact.started_within) goal = min(goal, gap.separation - 2.0f * tolerance);
            stuck = approach.stop_if_stuck && gap.separation < -approach.tolerance;
        }

        // Aiming at the middle of the tolerance leaves a gap to take the normal from.
        const float room =
            gap.separation - select(round == 0u, min(goal, wanted.target), goal) - 0.5f * tolerance;
        const bool unsure = round == 0u && gap.separation <= wanted.target + 2.0f * tolerance;
        float next = time;
        if (room > 0.5f * tolerance && !stuck && !unsure)
            next = safe_until(path, now, gap.normal, room, geometry);
        if (next >= 1.0f) break;
        // The guess may have aimed too deep to be followed.
        if (round == 0u && min(goal, wanted.target) != goal) continue;
        if (next > approach.until) break;
        if ((round != 0u && !(next > time)) || round + 1u == wanted.rounds) {
            const Vec3 point = pose.position + (gap.point + gap.separation * gap.normal);
            return {true, impact.started_within, time, gap.separation, gap.normal, point, none};
        }
        time = next;
    }
    return impact;
}

}  // namespace cairn::core
