/// When two moving shapes first come within a given distance, by conservative advancement (Mirtich, 1996).
///
/// The smaller shape, the guest, is followed in the frame of the larger, the host. Each round measures their
/// gap, and moves time on for as long as the separation along that normal is sure to stay above the goal.
#pragma once

#include "geometry/gap.hpp"
#include "geometry/trajectory.hpp"

namespace cairn::core {

struct Impact {
    bool hit;
    bool started_within;  ///< They were within the target, give or take the tolerance, at t = 0.
    float time;           ///< 1 if there is no hit.
    float separation;     ///< At that time.
    Vec3 normal;          ///< Unit, from A to B.
    Vec3 point;           ///< On B's surface.
    u32 triangle;         ///< Of B, or `none`.
};

CAIRN_INLINE Impact no_impact() { return {false, false, 1.0f, huge, splat(0.0f), splat(0.0f), none}; }

/// How far a shape at the origin reaches along a unit direction.
CAIRN_INLINE float extent_along(const PlacedShape& placed, const Vec3& direction, Geometry geometry) {
    return dot(direction, support(placed, direction, geometry)) + placed.skin;
}

/// How much farther along `normal` the guest reaches at a later time than now, when it is at `position`.
CAIRN_INLINE float advance_until(float time, const GuestPath& path, const PlacedShape& guest,
                                 const Vec3& position, const Vec3& normal, Geometry geometry) {
    const Transform later = path.at(time);
    const float shift = dot(normal, later.position - position);
    if (length_squared(path.guest.turn - path.host_turn) == 0.0f) return shift;
    const Vec3 turned = guest.axes * unrotate(later.rotation, normal);
    return shift + (extent_along(guest, turned, geometry) - extent_along(guest, normal, geometry));
}

/// For how long after `time` the guest, now at `position`, is sure to advance along `normal` by less than
/// `room`. If it advances by a over a span T, and no point accelerates by more than K, then at the share s
/// of that span it has advanced by at most
///     a s + ½ K T² s (1 - s)
/// Without turning that is Newton's step, and with it the span grows as √room, not as room.
CAIRN_INLINE float safe_span(const GuestPath& path, const PlacedShape& guest, const Vec3& position,
                             float time, const Vec3& normal, float room, Geometry geometry) {
    const float acceleration = path.acceleration_along(normal);
    const float span = min(1.0f - time, sqrt(4.0f * room / max(acceleration, 1e-12f * room)));
    const float advance = advance_until(time + span, path, guest, position, normal, geometry);
    const float bow = 0.5f * acceleration * span * span;
    const float slope = advance + bow;
    const float discriminant = slope * slope - 4.0f * bow * room;
    if (slope <= 0.0f || discriminant < 0.0f) return span;
    return span * min(1.0f, 2.0f * room / (slope + sqrt(discriminant)));
}

/// What a sweep looks for.
struct Approach {
    float target, tolerance;
    float until;  ///< Later impacts are of no interest.
    float stuck;  ///< Shapes that start with less separation than this hit at once.
};

/// The separation at which a hit is due. A guest that slides level with a side of the host, as from one
/// floor tile to the next, has to sink below that level.
CAIRN_INLINE float goal_at_start(const Shape& guest, const PlacedShape& placed, const GuestPath& path,
                                 const Shape& host, const Approach& approach, Geometry geometry) {
    const float graze = min(2.0f * (approach.target + approach.tolerance), 0.25f * guest.inner_radius);
    const Vec3 position = path.guest.start.position;
    float goal = approach.target;
    for (u32 side = 0u; side < select(is_block(host.kind), 3u, 0u); ++side) {
        const Vec3 inward = along_axis(side, -sign_of(component(position, side)));
        const float level =
            component(abs(position) - host.size, side) - extent_along(placed, inward, geometry);
        if (level > -graze && level <= approach.target + approach.tolerance &&
            advance_until(1.0f, path, placed, position, inward, geometry) <= approach.tolerance)
            goal = min(goal, level - 2.0f * approach.tolerance);
    }
    return goal;
}

constexpr u32 max_advances = 64;

/// The guest is A, and the result is in the host's frame.
CAIRN_INLINE Impact advance_to_impact(const Shape& guest, const GuestPath& path, const Shape& host,
                                      const Approach& approach, Geometry geometry) {
    Impact impact = no_impact();
    PlacedShape placed = place_shape(guest, matrix_of(path.guest.start.rotation), splat(0.0f), geometry);
    float goal = goal_at_start(guest, placed, path, host, approach, geometry);
    const float speed = path.speed();
    float time = 0.0f;
    for (u32 round = 0u; round < max_advances; ++round) {
        const Transform pose = path.at(time);
        placed.axes = matrix_of(pose.rotation);
        if (lets_pass(host, pose.position + inner_point(placed, geometry))) break;

        const HostPiece piece = piece_near(host, pose.position, guest.reach, geometry);
        const float tolerance = max(approach.tolerance, 4.0f * piece.precision);
        const float out_of_reach = approach.target + 2.0f * tolerance + speed * (approach.until - time);
        // The guess alone dismisses most of what passes by a flat side.
        Gap gap = {};
        if (round == 0u) gap = gap_along(piece.guess, placed, piece.placed, geometry);
        const bool measured = round != 0u || gap.separation <= approach.target + 2.0f * tolerance;
        if (measured) gap = measure_gap(placed, piece, out_of_reach, geometry);
        if (!(gap.separation < out_of_reach)) break;
        if (round == 0u && gap.separation <= approach.target + tolerance) {
            impact.started_within = gap.separation <= approach.target + approach.tolerance;
            if (impact.started_within) goal = min(goal, gap.separation - 2.0f * tolerance);
        }

        // Aiming at the middle of the tolerance leaves a gap to take the normal from.
        const float room = gap.separation - goal - 0.5f * tolerance;
        float next = time;
        if (room > 0.5f * tolerance && (round != 0u || gap.separation >= min(approach.stuck, -tolerance)))
            next += safe_span(path, placed, pose.position, time, gap.normal, room, geometry);
        if (next >= 1.0f || next > approach.until) break;
        if ((measured && !(next > time)) || round + 1u == max_advances) {
            const Vec3 point = pose.position + (gap.point + gap.separation * gap.normal);
            return {true, impact.started_within, time, gap.separation, gap.normal, point, none};
        }
        time = next;
    }
    return impact;
}

/// A host is best still, as its turning moves all of the guest. Only the host may be cropped, though.
CAIRN_INLINE bool is_guest(const Shape& a, const Vec3& turn_a, const Shape& b, const Vec3& turn_b) {
    if (host_rank(a) <= host_rank(b))
        return !(is_axial(b.kind) && length_squared(turn_b) > length_squared(turn_a));
    return is_axial(a.kind) && length_squared(turn_a) > length_squared(turn_b);
}

/// As `time_of_impact`, with more choices.
CAIRN_KERNEL Impact find_impact(const Shape& a, const Trajectory& motion_a, const Shape& b,
                                const Trajectory& motion_b, const Approach& wanted, Geometry geometry) {
    if (a.kind == ShapeKind::Plane && b.kind == ShapeKind::Plane) return no_impact();
    Approach approach = wanted;
    approach.tolerance = min(wanted.tolerance, 0.1f * min(a.inner_radius, b.inner_radius));
    if (wanted.target < 0.0f) approach.tolerance = min(approach.tolerance, -0.5f * wanted.target);

    const Trajectory simple_a = simplify(a, motion_a, 0.05f * approach.tolerance);
    const Trajectory simple_b = simplify(b, motion_b, 0.05f * approach.tolerance);
    const bool a_is_guest = is_guest(a, simple_a.turn, b, simple_b.turn);
    const Shape guest = a_is_guest ? a : b;
    const Shape host = a_is_guest ? b : a;
    const Trajectory guest_motion = a_is_guest ? simple_a : simple_b;
    const Trajectory host_motion = a_is_guest ? simple_b : simple_a;

    Impact impact =
        advance_to_impact(guest, path_of(guest, guest_motion, host_motion), host, approach, geometry);
    if (!impact.hit) return impact;

    if (!a_is_guest) {
        impact.point -= impact.separation * impact.normal;
        impact.normal = -impact.normal;
    }
    const Transform host_pose = pose_along(host_motion, impact.time);
    impact.normal = rotate(host_pose.rotation, impact.normal);
    impact.point = host_pose * impact.point;
    return impact;
}

/// The first time at which the shapes' signed distance is no more than `target` + `tolerance`. It is never
/// below `target` before that: if the rounds run out, the hit is early, and `separation` shows it.
/// A negative target asks for an overlap of that depth, up to half the larger inner radius.
///
/// Shapes that start so close hit only once they are closer than they began, by one to two tolerances. So do
/// those that slide level with a side of a box. Two planes never hit. The tolerance is cut to a tenth of
/// the smaller inner radius and to half of a depth, and raised to what floats can resolve.
CAIRN_INLINE Impact time_of_impact(const Shape& a, const Trajectory& motion_a, const Shape& b,
                                   const Trajectory& motion_b, float target, float tolerance,
                                   Geometry geometry) {
    return find_impact(a, motion_a, b, motion_b, {target, tolerance, 1.0f, -huge}, geometry);
}

}  // namespace cairn::core
