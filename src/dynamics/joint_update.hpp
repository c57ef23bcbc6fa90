/// Builds a joint's solver rows, afresh whenever its bodies have moved.
///
/// Gram-Schmidt makes the rows J'_k = J_k - Σ c_kj J'_j, over the locked rows j before k. The same Jᵀλ is
/// then given by λ'_j = λ_j + Σ c_kj λ_k. The sweeps work on λ'; what carries over when the rows change is λ.
///
/// Rows are linear, and a force F on an arm r rings at ω² = F r / I, which they leave out. So a joint that is
/// far out of place, or that others contradict, would spin its bodies up. Its *strain* is its worst error, as
/// a multiple of the greatest that is safe, and a strain above 1 divides its bias.
#pragma once

#include "dynamics/joint_solver.hpp"
#include "kernel/prefetch.hpp"

namespace cairn::core {

/// Sends for the next bundle's row as far as its frames. Call it once this bundle's loads are under way.
template <class Real>
CAIRN_INLINE void prefetch_after(u32 bundle, Span<JointRow<Real>> rows, const SolveOrder& order) {
    constexpr u32 fields = 64;
    prefetch<Real>(rows, min(bundle + 1u, order.bundle_count() - 1u), 4u * fields * LaneTraits<Real>::count);
}

template <class Real, class Yield>
CAIRN_INLINE u32 axes_in_use(const JointRow<Real, Yield>& row) {
    return bits_in_any_lane<Real>(row.locked | row.limited | row.driven);
}

/// A row that the locks, or the bodies' own, leave no room for gets no mass. `taken` is the compliance that
/// it lost to the rows before it.
template <class Real>
CAIRN_INLINE Real mass_of(Real compliance, Real taken) {
    return select(compliance > Real(1e-9f) * taken, inverse_or_zero(compliance), Real(0.0f));
}

/// Gram-Schmidt on the rows along the world's axes, in which a pin's force is steady however its bodies spin.
template <class Real, class Yield>
CAIRN_INLINE PinMass<Real> factor_pin(const JointRow<Real, Yield>& row) {
    const Jacobian<Real> x = row_along(row.arms, unit_axis<Real>(0u));
    Jacobian<Real> y = row_along(row.arms, unit_axis<Real>(1u));
    Jacobian<Real> z = row_along(row.arms, unit_axis<Real>(2u));

    const Jacobian<Real> weighted_x = weigh(row.yield, x);
    const Real mass_x = inverse_or_zero(product(weighted_x, x));
    const Real xy = product(weighted_x, y);
    const Real xz = product(weighted_x, z);
    y = add_scaled(y, -mass_x * xy, x);
    z = add_scaled(z, -mass_x * xz, x);

    const Jacobian<Real> weighted_y = weigh(row.yield, y);
    const Real mass_y = mass_of(product(weighted_y, y), mass_x * xy * xy);
    const Real yz = product(weighted_y, z);
    z = add_scaled(z, -mass_y * yz, y);

    const Real mass_z = mass_of(product(weigh(row.yield, z), z), mass_x * xz * xz + mass_y * yz * yz);
    const Vector<Real> none_at_all = {};
    return {select(has_bit<Real>(row.options, joint_option::pinned), Vector<Real>{mass_x, mass_y, mass_z},
                   none_at_all),
            y.normal.x, z.normal.x, z.normal.y};
}

/// Adds `impulse` × c_kj to each locked row j's.
template <class Real, class Yield>
CAIRN_INLINE void pass_to_locked_rows(JointRow<Real, Yield>& row, u32 k, u32 earlier, Real impulse) {
    for (u32 rest = earlier; rest != 0u; rest &= rest - 1u) {
        const u32 j = lowest_bit(rest);
        row.axes[j].limit_impulse += impulse * row.axes[k].couplings[j];
    }
}

template <class Real, class Yield>
CAIRN_INLINE void unload_axes(JointRow<Real, Yield>& row, Jacobian<Real>& wrench) {
    for (u32 rest = axes_in_use(row); rest != 0u; rest &= rest - 1u) {
        const AxisRow<Real>& axis = row.axes[lowest_bit(rest)];
        wrench = add_scaled(wrench, axis.limit_impulse + axis.drive_impulse, axis.jacobian);
    }
    // A pin's other axes are angular, so all of the force is its own.
    row.pin_impulse =
        select(has_bit<Real>(row.options, joint_option::pinned), wrench.normal, row.pin_impulse);

    const u32 locks = bits_in_any_lane<Real>(row.locked);
    for (u32 rest = bits_in_any_lane<Real>(row.limited | row.driven); rest != 0u; rest &= rest - 1u) {
        const u32 k = lowest_bit(rest);
        const Real impulse = row.axes[k].limit_impulse + row.axes[k].drive_impulse;
        pass_to_locked_rows(row, k, locks, select(has_bit<Real>(row.locked, 1u << k), Real(0.0f), -impulse));
    }
    for (u32 k = lockable_axes - 1u; k > 0u; --k) {
        if (!has(locks, 1u << k)) continue;
        pass_to_locked_rows(
            row, k, locks & ((1u << k) - 1u),
            select(has_bit<Real>(row.locked, 1u << k), -row.axes[k].limit_impulse, Real(0.0f)));
    }
}

/// On b, about its anchor.
template <class Real>
CAIRN_INLINE Vector<Real> couple_of(const Jacobian<Real>& wrench, const JointArms<Real>& arms) {
    return wrench.lever_b - cross(arms.b, wrench.normal);
}

/// Turns λ' back into λ, notes the load, and returns Jᵀλ.
template <class Real, class Yield>
CAIRN_INLINE Jacobian<Real> unload_rows(JointRow<Real, Yield>& row, Real inverse_substep) {
    Jacobian<Real> wrench = row_along(row.arms, row.pin_impulse);
    if (has_axes(row)) unload_axes(row, wrench);
    if (any(has_bit<Real>(row.options, joint_option::breakable))) {
        const Vector<Real> force = (inverse_substep * row.inverse_break_force) * wrench.normal;
        const Vector<Real> torque =
            (inverse_substep * row.inverse_break_torque) * couple_of(wrench, row.arms);
        row.overload = max(row.overload, max(dot(force, force), dot(torque, torque)));
    }
    return wrench;
}

/// Builds row k in the lanes where it is locked, or in those where it is limited or driven. Returns how far
/// the coordinate is from where its lock or its limit would have it.
template <class Real, class Yield>
CAIRN_INLINE Real build_row(JointRow<Real, Yield>& row, const Measurement<Real>& raw, u32 k, bool locked,
                            u32 earlier, Jacobian<Real>& pending) {
    AxisRow<Real>& axis = row.axes[k];
    const auto mine = has_bit<Real>(locked ? row.locked : row.limited | row.driven, 1u << k);
    const Real impulse = select(mine, axis.limit_impulse + axis.drive_impulse, Real(0.0f));
    pending = add_scaled(pending, impulse, raw.jacobian);

    const Real error = locked ? abs(raw.position - axis.last_position)
                              : max(axis.setting.low - raw.position, raw.position - axis.setting.high);

    const Jacobian<Real> weighted = weigh(row.yield, raw.jacobian);
    const Vector<Real> on_pin =
        row.pin_mass *
        (weighted.normal + (cross(weighted.lever_a, row.arms.a) + cross(weighted.lever_b, row.arms.b)));
    Jacobian<Real> jacobian = add_scaled(raw.jacobian, Real(-1.0f), row_along(row.arms, on_pin));
    Real position = locked ? raw.position - axis.last_position - dot(on_pin, row.arms.gap) : raw.position;
    row.pin_impulse += impulse * on_pin;

    for (u32 rest = earlier; rest != 0u; rest &= rest - 1u) {
        const u32 j = lowest_bit(rest);
        AxisRow<Real>& lock = row.axes[j];
        const Real coupling = select(both(mine, has_bit<Real>(row.locked, 1u << j)),
                                     lock.mass * product(weighted, lock.jacobian), Real(0.0f));
        jacobian = add_scaled(jacobian, -coupling, lock.jacobian);
        if (locked) position -= coupling * lock.position;
        lock.limit_impulse += coupling * impulse;
        axis.couplings[j] = select(mine, coupling, axis.couplings[j]);
    }

    const Real mass = mass_of(product(weigh(row.yield, jacobian), jacobian), product(weighted, raw.jacobian));
    if (!locked) axis.last_position = select(mine, axis.position, axis.last_position);
    axis.position = select(mine, position, axis.position);
    axis.mass = select(mine, mass, axis.mass);
    axis.jacobian = {select(mine, jacobian.normal, axis.jacobian.normal),
                     select(mine, jacobian.lever_a, axis.jacobian.lever_a),
                     select(mine, jacobian.lever_b, axis.jacobian.lever_b)};
    return select(has_bit<Real>(locked ? row.locked : row.limited, 1u << k), error, Real(0.0f));
}

/// Returns their strain.
template <class Real, class Yield>
CAIRN_INLINE Real build_axes(JointRow<Real, Yield>& row, const JointPlacement<Real>& joint,
                             Jacobian<Real>& pending, const StepParameters& step) {
    const auto counting = has_bit<Real>(row.options, joint_option::counts_turns);
    if (any(counting)) {
        row.twist =
            select(counting, measure_angle(joint, twist_axis, row.options, row.twist).position, row.twist);
    }

    // The locked rows, and then the others. A lane has an axis in one of the two, or in neither.
    const u32 locks = bits_in_any_lane<Real>(row.locked);
    const u32 others = bits_in_any_lane<Real>(row.limited | row.driven);
    Real strain = Real(0.0f);
    for (u32 rest = locks | (others << joint_axes); rest != 0u; rest &= rest - 1u) {
        const u32 k = lowest_bit(rest) % joint_axes;
        const bool locked = lowest_bit(rest) < joint_axes;
        const Real error = build_row(row, measure(joint, k, row.options, row.twist), k, locked,
                                     locked ? locks & ((1u << k) - 1u) : locks, pending);
        const bool is_length = k < twist_axis || k == distance_axis;
        strain = max(strain, error * Real(is_length ? step.strain_per_length : step.strain_per_angle));
    }
    return strain;
}

/// For bodies with these rotations, and this offset between their centres of mass. Returns the strain,
/// squared.
template <class Real, class Yield>
CAIRN_INLINE Real rebuild_rows(JointRow<Real, Yield>& row, const Quaternion<Real>& a,
                               const Quaternion<Real>& b, const Vector<Real>& offset, bool first,
                               const StepParameters& step) {
    Jacobian<Real> applied = {};
    if (!first) applied = unload_rows(row, Real(step.inverse_substep));

    row.arms = place_anchors(rotate(a, row.anchor_a), rotate(b, row.anchor_b), offset);
    if (any(has_bit<Real>(row.options, joint_option::pinned))) row.pin_mass = factor_pin(row);
    Jacobian<Real> pending = add_scaled(row_along(row.arms, row.pin_impulse), Real(-1.0f), applied);
    const Vector<Real> gap = Real(step.strain_per_length) * row.arms.gap;
    Real squared = select(has_bit<Real>(row.options, joint_option::pinned), dot(gap, gap), Real(0.0f));
    if (has_axes(row)) {
        const Real strain =
            build_axes(row, place_joint(row.arms, a * row.frame_a, b * row.frame_b), pending, step);
        squared = max(squared, strain * strain);
    }
    row.pending = pending;
    row.haste = row.firmness;
    if (any(squared > Real(1.0f))) row.haste = min(row.firmness, Real(1.0f) / sqrt(max(squared, Real(1.0f))));
    return squared;
}

/// Follows the bodies: once before the first substep, and after they move in each.
template <class Real>
struct UpdateJoints {
    Span<StepParameters> parameters;
    Bodies bodies;
    SolveOrder order;
    Span<JointRow<Real>> rows;
    u32 first;  ///< The step's first update is of all joints, and the others of those at one pace.
    u32 at_pace;

    CAIRN_INLINE u32 start() const {
        return at_pace == pace::usual ? 0u : order.color_starts[first_braced_color];
    }

    CAIRN_KERNEL u32 size() const {
        const bool to_the_end = first != 0u || at_pace == pace::braced;
        return order.color_starts[to_the_end ? order.end_color : first_braced_color] - start();
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 bundle = start() + i;
        JointRow<Real>& row = rows[bundle];
        const Word<Real> index_bits = Word<Real>(~read_only);
        const Word<Real> body_a = (row.velocity_a & index_bits) >> Word<Real>(1u);
        const Word<Real> body_b = (row.velocity_b & index_bits) >> Word<Real>(1u);
        if (first != 0u)
            row.offset = offset_between(gather(bodies.poses, body_a), gather(bodies.poses, body_b));
        const Quaternion<Real> a = rotations_of(body_a);
        const Quaternion<Real> b = rotations_of(body_b);
        const Vector<Real> offset = row.offset + (shifts_of(body_b) - shifts_of(body_a));
        prefetch_after(bundle, rows, order);

        rebuild_rows(row, a, b, offset, first != 0u, parameters[at_pace]);
    }

    CAIRN_INLINE Quaternion<Real> rotations_of(Word<Real> ids) const {
        if constexpr (LaneTraits<Real>::count == 1u) {
            return bodies.poses[ids].rotation;
        } else {
            return gather(bodies.poses, ids, &BodyPose::rotation);
        }
    }

    CAIRN_INLINE Vector<Real> shifts_of(Word<Real> ids) const {
        if constexpr (LaneTraits<Real>::count == 1u) {
            return bodies.displacement(ids).linear;
        } else {
            return gather(bodies.motions, ids + ids + Word<Real>(1u), &Spatial<float>::linear);
        }
    }
};

}  // namespace cairn::core
