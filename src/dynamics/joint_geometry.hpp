/// A joint's coordinates, and their rows of the Jacobian.
///
/// With d the gap from anchor a to anchor b, a linear coordinate along n is n · d, with l_a = (r_a + d) × n
/// and l_b = r_b × n. The rotation q of frame b in frame a is a twist about X, and then the swing that takes
/// X to u = q X. An angular coordinate has n = 0, and l_a = l_b is the spin that it measures:
///     twist   = 2 atan2(q_x, q_w),          l = (X + u) / (1 + u_x)
///     swing y = 2 atan2(-u_z, 1 + u_x),     swing z = 2 atan2(u_y, 1 + u_x),     l = u × ∇swing
///     cone    = the angle from X to u,      l = X × u, normalised.
#pragma once

#include "dynamics/jacobian.hpp"
#include "state/joints.hpp"

namespace cairn::core {

template <class Real>
struct Measurement {
    Jacobian<Real> jacobian;
    Real position;
};

/// Where a joint's anchors are now, in world axes.
template <class Real>
struct JointArms {
    Vector<Real> a, b;  ///< From each centre of mass to anchor b.
    Vector<Real> gap;
};

template <class Real>
struct JointPlacement {
    JointArms<Real> arms;
    Quaternion<Real> frame_a;
    Quaternion<Real> turn;  ///< Of frame b, in frame a.
};

/// From a's centre of mass to b's.
template <class Real>
CAIRN_INLINE Vector<Real> offset_between(const PoseRecord<Real>& a, const PoseRecord<Real>& b) {
    return rounded(b.center - a.center) + (b.residual - a.residual);
}

/// Each arm leads from a centre of mass to that body's own anchor.
template <class Real>
CAIRN_INLINE JointArms<Real> place_anchors(const Vector<Real>& arm_a, const Vector<Real>& arm_b,
                                           const Vector<Real>& offset) {
    const Vector<Real> gap = offset + (arm_b - arm_a);
    return {arm_a + gap, arm_b, gap};
}

template <class Real>
CAIRN_INLINE JointPlacement<Real> place_joint(const JointArms<Real>& arms, const Quaternion<Real>& frame_a,
                                              const Quaternion<Real>& frame_b) {
    return {arms, frame_a, conjugate(frame_a) * frame_b};
}

/// The row of a force at anchor b.
template <class Real>
CAIRN_INLINE Jacobian<Real> row_along(const JointArms<Real>& arms, const Vector<Real>& normal) {
    return row_at(arms.a, arms.b, normal);
}

template <class Real>
CAIRN_INLINE Vector<Real> unit_axis(u32 axis) {
    return {Real(axis == 0u ? 1.0f : 0.0f), Real(axis == 1u ? 1.0f : 0.0f), Real(axis == 2u ? 1.0f : 0.0f)};
}

template <class Real>
CAIRN_INLINE Measurement<Real> measure_along(const JointPlacement<Real>& joint, const Vector<Real>& normal) {
    return {row_along(joint.arms, normal), dot(normal, joint.arms.gap)};
}

template <class Real>
CAIRN_INLINE Measurement<Real> measure_distance(const JointPlacement<Real>& joint, Word<Real> options) {
    const Vector<Real> local = unrotate(joint.frame_a, joint.arms.gap);
    const Vector<Real> part = {
        select(has_bit<Real>(options, joint_option::distance_along), local.x, Real(0.0f)),
        select(has_bit<Real>(options, joint_option::distance_along << 1u), local.y, Real(0.0f)),
        select(has_bit<Real>(options, joint_option::distance_along << 2u), local.z, Real(0.0f))};
    return measure_along(joint, rotate(joint.frame_a, inverse_or_zero(length(part)) * part));
}

/// The angle, give or take whole turns, that is nearest to `near`.
template <class Real>
CAIRN_INLINE Real unwrap(Real angle, Real near) {
    return angle + Real(2.0f * pi) * nearest_whole((near - angle) * Real(0.5f / pi));
}

/// `axis` is an angular one or the cone.
template <class Real>
CAIRN_INLINE Measurement<Real> measure_angle(const JointPlacement<Real>& joint, u32 axis, Word<Real> options,
                                             Real last_twist) {
    const Quaternion<Real> q = joint.turn;
    const Real two = Real(2.0f);
    const Real zero = Real(0.0f);
    // 1 + u_x, which vanishes when the swing is half a turn and twist means nothing.
    const Real ahead = max(two * (q.w * q.w + q.x * q.x), Real(1e-4f));
    const Vector<Real> u = {ahead - Real(1.0f), two * (q.x * q.y + q.w * q.z), two * (q.x * q.z - q.w * q.y)};

    // Each angle is 2 atan2(rise, run).
    Real rise = q.x;
    Real run = q.w;
    Vector<Real> spin = {Real(1.0f), u.y / ahead, u.z / ahead};
    if (axis == cone_axis) {
        const auto whole = has_bit<Real>(options, joint_option::cone_includes_twist);
        const Real side = select(q.w < zero, Real(-1.0f), Real(1.0f));
        spin = select(whole, side * Vector<Real>{q.x, q.y, q.z}, Vector<Real>{zero, -u.z, u.y});
        rise = length(spin);
        run = select(whole, abs(q.w), ahead);
        spin = inverse_or_zero(rise) * spin;
    } else if (axis != twist_axis) {
        const bool about_y = axis == twist_axis + 1u;
        rise = about_y ? -u.z : u.y;
        run = ahead;
        const Vector<Real> gradient = {-rise, about_y ? zero : ahead, about_y ? -ahead : zero};
        spin = (two / (rise * rise + run * run)) * cross(u, gradient);
    }
    const Real angle = two * atan2(rise, run);
    const Vector<Real> lever = rotate(joint.frame_a, spin);
    return {{{zero, zero, zero}, lever, lever}, axis == twist_axis ? unwrap(angle, last_twist) : angle};
}

template <class Real>
CAIRN_INLINE Measurement<Real> measure(const JointPlacement<Real>& joint, u32 axis, Word<Real> options,
                                       Real last_twist) {
    if (axis < twist_axis) return measure_along(joint, rotate(joint.frame_a, unit_axis<Real>(axis)));
    if (axis == distance_axis) return measure_distance(joint, options);
    return measure_angle(joint, axis, options, last_twist);
}

}  // namespace cairn::core
