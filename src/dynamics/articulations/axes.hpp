/// The limits, drives and friction of the joints in an articulation's tree.
///
/// Each is a row of the sweeps. But rows converge slowly along a chain, so a drive that is below its cap also
/// adds its resistance a to the inertia of its degree of freedom, where the factors of M solve it exactly.
/// Its impulse is then λ = c - a Δq', and only c is left to the row, which has to act if the cap is reached.
#pragma once

#include "dynamics/articulations/scratch.hpp"
#include "dynamics/axis_laws.hpp"

namespace cairn::core {

/// Sets the position and the direction of a link's k-th axis.
CAIRN_INLINE void measure_axis(AxisWork& axis, const Link& link, const Quat& position, u32 k) {
    if (link.kind != LinkJoint::Ball) {
        axis.position = travel_of(position);
        return;
    }
    // With these frames the spin comes out in the link's axes.
    JointPlacement<float> joint = {{}, conjugate(position), position};
    if (link.sign < 0.0f) joint = {{}, no_rotation(), conjugate(position)};
    const u32 options = axis.rules >> axis_rule::options_shift;
    const Measurement<float> angle = measure_angle(joint, joint_axis_of(link, k), options, axis.position);
    axis.position = angle.position;
    axis.direction = angle.jacobian.lever_b;
}

/// Readies a drive for a substep, and returns its axis' whole impulse so far. A bare effort needs no row.
CAIRN_INLINE float begin_axis(AxisWork& axis, const Vec3& rates, float h) {
    axis.speed = dot(axis.direction, rates);
    axis.implicit = 0.0f;
    if (has(axis.rules, axis_rule::driven)) {
        const AxisSetting<float> s = axis.setting;
        const bool resists = s.stiffness + s.damping + s.drag > 0.0f;
        axis.rules = resists ? axis.rules | axis_rule::drive_row : axis.rules & ~axis_rule::drive_row;
        if (!resists) axis.drive_impulse = h * clamp(s.effort, -s.max_force, s.max_force);
    }
    return axis.limit_impulse + axis.drive_impulse + axis.friction_impulse;
}

/// For a hinge or a slider of the given inertia: moves its drive into the factors, unless it will be at its
/// cap.
CAIRN_INLINE void make_implicit(AxisWork& axis, float inertia, float h) {
    const AxisSetting<float> s = axis.setting;
    if (s.per_mass > 0.0f) return;
    const DriveLaw<float> law = law_of(s, inertia, axis.position, h);
    const float last = axis.drive_impulse;
    const float stopping = last - inertia * axis.speed;
    const float capped = drive_impulse(s, law, stopping, inertia, h);
    if (capped != spring_impulse(stopping, inertia, law.resistance, law.impulse_at_rest)) {
        axis.drive_impulse = capped;
        return;
    }
    axis.implicit = min(law.resistance, max_implicit_drive * inertia);
    const float share = axis.implicit / law.resistance;
    axis.drive_impulse = (1.0f - share) * last + (share * law.impulse_at_rest - axis.implicit * axis.speed);
    if (axis.implicit == law.resistance && s.max_force >= huge) axis.rules &= ~axis_rule::drive_row;
}

template <bool soft>
CAIRN_INLINE void solve_axis(const Workspace& work, u32 slot, const StepParameters& step) {
    AxisWork& axis = work.axes[slot];
    const u32 rules = axis.rules;
    if ((rules & axis_rule::swept) == 0u) return;
    const Reach reach = axis.reach;
    const float h = step.substep;
    const float mass = axis.mass;
    const float yield = inverse_or_zero(mass);
    const float before = soft ? axis.position : axis.last_position;
    const float gain = work.gain_along(reach);
    const float speed = axis.speed + gain;

    float added = 0.0f;
    if (has(rules, axis_rule::drive_row)) {
        const float bare = max(mass - axis.implicit, 1e-5f * mass);
        const float old = axis.drive_impulse - axis.implicit * gain;
        const float impulse =
            drive_impulse(axis.setting, law_of(axis.setting, bare, before, h), old - bare * speed, bare, h);
        added = (impulse - old) * (mass * inverse_or_zero(bare));
        axis.drive_impulse += added;
    }
    if (has(rules, axis_rule::rubs)) {
        const float old = axis.friction_impulse;
        const float impulse = clamp(old - (mass * speed + added), -h * axis.friction, h * axis.friction);
        axis.friction_impulse = impulse;
        added += impulse - old;
    }
    if (has(rules, axis_rule::limited)) {
        const float old = axis.limit_impulse;
        const LimitedAxis<float> now = {mass, 1.0f, speed + yield * added, axis.position, before};
        const float impulse = limit_impulse<soft>(axis.setting, now, old, step);
        axis.limit_impulse = impulse;
        added += impulse - old;
    }
    work.push_along(reach, added);
}

}  // namespace cairn::core
