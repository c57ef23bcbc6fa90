/// The joint constraint, for any lane type.
///
/// A joint's locked rows are made orthogonal to each other in the metric M⁻¹, and its other rows to them. One
/// pass over the rows then solves all its locks exactly, and a limit or drive feels the true mass of its
/// coordinate: a door's about its hinge, say. joint_update.hpp builds the rows.
///
/// Most joints pin two points together. Those three rows come first, and are kept in a far smaller form.
#pragma once

#include "dynamics/axis_laws.hpp"
#include "dynamics/joint_geometry.hpp"

namespace cairn::core {

template <class Real>
struct [[gnu::aligned(16)]] AxisRow {
    Jacobian<Real> jacobian;  ///< Orthogonal to the locked rows before it.
    Real mass;
    Real position;  ///< If locked, its error, made orthogonal like the row.
    Real limit_impulse;
    Real couplings[lockable_axes];  ///< How much of each locked row was taken out.
    Real drive_impulse;
    Real last_position;  ///< Before the bodies last moved. If locked, its target.
    AxisSetting<Real> setting;
};

/// The inverse of a pin's J M⁻¹ Jᵀ. It is the sum of mass × u uᵀ over the directions u = (1, 0, 0),
/// (yx, 1, 0) and (zx, zy, 1), whose rows are orthogonal. Multiplied out, it would lose the small masses of a
/// small body on a long arm to rounding.
template <class Real>
struct PinMass {
    Vector<Real> masses;
    Real yx, zx, zy;
};

template <class Real>
CAIRN_INLINE Vector<Real> operator*(const PinMass<Real>& m, const Vector<Real>& v) {
    const Vector<Real> s = m.masses * Vector<Real>{v.x, m.yx * v.x + v.y, m.zx * v.x + m.zy * v.y + v.z};
    return {s.x + m.yx * s.y + m.zx * s.z, s.y + m.zy * s.z, s.z};
}

/// A lane that lacks a pin or an axis which its neighbours have holds zeros there. What a bare pin needs
/// comes first, and it never touches the rest.
template <class Real, class Yield = Responses<Real>>
struct [[gnu::aligned(16)]] JointRow {
    Word<Real> velocity_a, velocity_b;
    Word<Real> locked, limited, driven, options;
    Yield yield;
    PinMass<Real> pin_mass;
    Vector<Real> pin_impulse;
    Real share, firmness;  ///< The factors of its masses and of its stiffness. Both are mostly 1.
    Real haste;            ///< That of its bias: `firmness`, or less while it is strained.
    JointArms<Real> arms;
    Jacobian<Real> pending;  ///< Jᵀλ that the bodies are owed, as the rows have changed since λ was applied.
    Vector<Real> anchor_a, anchor_b;  ///< From the centres of mass, in the bodies' axes.
    Vector<Real> offset;              ///< Between the centres of mass, when the step began.
    Real twist;
    Real overload, inverse_break_force, inverse_break_torque;
    Quaternion<Real> frame_a, frame_b;  ///< In the bodies' axes.
    AxisRow<Real> axes[joint_axes];
};

template <class Real, class Yield>
CAIRN_INLINE void apply_wrench(BodyPair<Real>& v, JointRow<Real, Yield>& row, const Jacobian<Real>& wrench) {
    exchange(v, row.yield, wrench.normal, wrench.lever_a, wrench.lever_b);
}

template <bool soft, class Real, class Yield>
CAIRN_INLINE void solve_pin(BodyPair<Real>& v, JointRow<Real, Yield>& row, const Softness& spring) {
    Vector<Real> excess = velocity_at(row.arms.a, row.arms.b, v);
    if constexpr (soft)
        excess = Real(spring.mass_scale) * excess + (Real(spring.bias_rate) * row.haste) * row.arms.gap;
    Vector<Real> change = -(row.pin_mass * (row.share * excess));
    if constexpr (soft) change -= Real(spring.impulse_scale) * row.pin_impulse;
    apply_wrench(v, row, row_along(row.arms, change));
    row.pin_impulse += change;
}

template <bool soft, class Real, class Yield>
CAIRN_INLINE void solve_axes(BodyPair<Real>& v, JointRow<Real, Yield>& row, const StepParameters& step) {
    const u32 free_axes = bits_in_any_lane<Real>(row.limited | row.driven);
    for (u32 rest = free_axes; rest != 0u; rest &= rest - 1u) {
        const u32 k = lowest_bit(rest);
        AxisRow<Real>& axis = row.axes[k];
        const Real before = soft ? axis.position : axis.last_position;
        const Real mass = row.share * axis.mass;

        const auto driven = has_bit<Real>(row.driven, 1u << k);
        if (any(driven)) {
            const Real h = Real(step.substep);
            const Real stopping = axis.drive_impulse - mass * speed_along(v, axis.jacobian);
            const Real impulse = select(
                driven,
                drive_impulse(axis.setting, law_of(axis.setting, axis.mass, before, h), stopping, mass, h),
                axis.drive_impulse);
            push_along(v, row.yield, axis.jacobian, impulse - axis.drive_impulse);
            axis.drive_impulse = impulse;
        }
        const auto limited = has_bit<Real>(row.limited, 1u << k);
        if (any(limited)) {
            const Real old = axis.limit_impulse;
            const LimitedAxis<Real> now = {mass, row.haste, speed_along(v, axis.jacobian), axis.position,
                                           before};
            const Real impulse = select(limited, limit_impulse<soft>(axis.setting, now, old, step), old);
            push_along(v, row.yield, axis.jacobian, impulse - old);
            axis.limit_impulse = impulse;
        }
    }

    for (u32 rest = bits_in_any_lane<Real>(row.locked); rest != 0u; rest &= rest - 1u) {
        const u32 k = lowest_bit(rest);
        AxisRow<Real>& axis = row.axes[k];
        const Real speed = speed_along(v, axis.jacobian);
        const Real mass = row.share * axis.mass;
        Real excess = mass * speed;
        if constexpr (soft) {
            excess = mass * (Real(step.joint.mass_scale) * speed +
                             (Real(step.joint.bias_rate) * row.haste) * axis.position) +
                     Real(step.joint.impulse_scale) * axis.limit_impulse;
        }
        const Real change = select(has_bit<Real>(row.locked, 1u << k), -excess, Real(0.0f));
        push_along(v, row.yield, axis.jacobian, change);
        axis.limit_impulse += change;
    }
}

template <class Real, class Yield>
CAIRN_INLINE bool has_axes(const JointRow<Real, Yield>& row) {
    return any((row.locked | row.limited | row.driven) != Word<Real>(0u));
}

/// `soft` is the sweep that undoes errors, before the bodies move. Springs solve the same equation in both.
template <bool soft, class Real, class Yield>
CAIRN_INLINE void solve_joint(BodyPair<Real>& v, JointRow<Real, Yield>& row, const StepParameters& step) {
    if (has_axes(row)) solve_axes<soft>(v, row, step);
    if (any(has_bit<Real>(row.options, joint_option::pinned))) solve_pin<soft>(v, row, step.joint);
}

}  // namespace cairn::core
