/// How a shape moves during a sweep, and how fast that can close a gap.
#pragma once

#include "geometry/shape.hpp"

namespace cairn::core {

/// A shape's motion over t in [0, 1]: it turns by t × `turn` about `pivot`, which moves by t × `shift`.
/// All are in one frame, which keeps most precision if its origin is near the shapes.
struct Trajectory {
    Transform start;
    Vec3 pivot;
    Vec3 shift;
    Vec3 turn;
};

CAIRN_INLINE Trajectory standing_at(const Transform& pose) {
    return {pose, pose.position, splat(0.0f), splat(0.0f)};
}

/// Written as a displacement, which is exactly zero for a shape that stands still.
CAIRN_INLINE Transform pose_along(const Trajectory& motion, float t) {
    if (length_squared(motion.turn) == 0.0f)
        return {motion.start.rotation, motion.start.position + t * motion.shift};
    const Quat spin = rotation_by(t * motion.turn);
    const Vec3 arm = motion.start.position - motion.pivot;
    return {spin * motion.start.rotation,
            motion.start.position + (t * motion.shift + (rotate(spin, arm) - arm))};
}

/// Whether turning about its own Y axis leaves the shape as it is.
CAIRN_INLINE bool is_axial(ShapeKind kind) {
    return kind == ShapeKind::Sphere || kind == ShapeKind::Capsule || kind == ShapeKind::TaperedCapsule ||
           kind == ShapeKind::Cylinder;
}

CAIRN_INLINE Vec3 own_axis(const Trajectory& motion) {
    return rotate(motion.start.rotation, {0.0f, 1.0f, 0.0f});
}

/// The same motion with the shortest arm, and without a spin that moves the surface by less than `slack`.
CAIRN_INLINE Trajectory simplify(const Shape& shape, const Trajectory& motion, float slack) {
    const Vec3 axis = normalize_or(motion.turn, splat(0.0f));
    const Vec3 arm = motion.start.position - motion.pivot;
    const float sway = length(cross(axis, arm)) + shape.core_reach * length(cross(axis, own_axis(motion)));
    if (length_squared(axis) == 0.0f || (is_axial(shape.kind) && 2.0f * sway <= slack))
        return {motion.start, motion.start.position, motion.shift, splat(0.0f)};
    return {motion.start, motion.pivot + dot(arm, axis) * axis, motion.shift, motion.turn};
}

/// The motion of one shape, the guest, as another, the host, sees it.
struct GuestPath {
    Trajectory guest;  ///< In the host's frame at t = 0, less the host's shift.
    Vec3 host_pivot, host_turn;
    float core_reach;
    float wobble;  ///< Bounds an axial core's acceleration about its origin, per metre of reach.

    CAIRN_INLINE Transform at(float t) const {
        const Transform pose = pose_along(guest, t);
        if (length_squared(host_turn) == 0.0f) return pose;
        const Quat back = rotation_by(-t * host_turn);
        const Vec3 lever = pose.position - host_pivot;
        return {back * pose.rotation, pose.position + (rotate(back, lever) - lever)};
    }

    CAIRN_INLINE float arm() const { return length(guest.start.position - guest.pivot); }
    CAIRN_INLINE float lever() const { return length(guest.pivot - host_pivot) + length(guest.shift); }

    /// Bounds the speed of any point of the guest's core.
    CAIRN_INLINE float speed() const {
        return length(guest.shift) + length(host_turn) * lever() +
               length(guest.turn - host_turn) * (arm() + core_reach);
    }

    /// Bounds such a point's acceleration along a unit normal. With Ω the host's turn, w the guest's turn
    /// relative to it, v the shift, c the lever between the pivots and r the point's arm, that is
    ///     Ω × (Ω × c) - 2 Ω × v + w × (w × r) - (Ω × w) × r
    CAIRN_INLINE float acceleration_along(const Vec3& normal) const {
        const Vec3 w = guest.turn - host_turn;
        const float precession = length(cross(host_turn, w));
        const float across = min(length(w), length(cross(w, normal)) + precession);
        const float per_arm = across * length(w) + precession;
        return pivot_acceleration_along(normal) + per_arm * arm() + min(per_arm, wobble) * core_reach;
    }

    CAIRN_INLINE float pivot_acceleration_along(const Vec3& normal) const {
        return length(cross(host_turn, normal)) * (length(host_turn) * lever() + 2.0f * length(guest.shift));
    }

    /// Bounds how far along a unit normal the core strays from its places at both ends of a span of time.
    CAIRN_INLINE float bow_along(const Vec3& normal, float span) const {
        const float share = 0.125f * span * span;
        return min(share * acceleration_along(normal),
                   share * pivot_acceleration_along(normal) + 2.0f * (arm() + core_reach));
    }

    CAIRN_INLINE Vec3 bow(float span) const {
        return {bow_along({1.0f, 0.0f, 0.0f}, span), bow_along({0.0f, 1.0f, 0.0f}, span),
                bow_along({0.0f, 0.0f, 1.0f}, span)};
    }
};

/// An axial shape may as well not spin about its axis. That takes the part s from its turn and leaves the
/// part u, which circles at the rate s. Its points then accelerate by at most (u + Ω)² + u (s + Ω) per metre.
CAIRN_INLINE float wobble_of(const Trajectory& motion, float host_spin) {
    const Vec3 axis = own_axis(motion);
    const float u = length(cross(motion.turn, axis));
    return (u + host_spin) * (u + host_spin) + u * (abs(dot(motion.turn, axis)) + host_spin);
}

CAIRN_INLINE GuestPath path_of(const Shape& guest, const Trajectory& motion, const Trajectory& host) {
    const Quat back = conjugate(host.start.rotation);
    const Vec3 origin = host.start.position;
    return {{{back * motion.start.rotation, rotate(back, motion.start.position - origin)},
             rotate(back, motion.pivot - origin),
             rotate(back, motion.shift - host.shift),
             rotate(back, motion.turn)},
            rotate(back, host.pivot - origin),
            rotate(back, host.turn),
            guest.core_reach,
            select(is_axial(guest.kind), wobble_of(motion, length(host.turn)), huge)};
}

}  // namespace cairn::core
