/// Builds a joint's solver rows, afresh whenever its bodies have moved, and stores its results.
///
/// Gram-Schmidt makes the rows J'_k = J_k - Σ c_kj J'_j, over the locked rows j before k. The same Jᵀλ is
/// then given by λ'_j = λ_j + Σ c_kj λ_k. The sweeps work on λ'; what carries over when the rows change is λ.
#pragma once

#include "dynamics/joint_solver.hpp"

namespace cairn::core {

template <class Real>
CAIRN_INLINE u32 axes_in_use(const JointRow<Real>& row) {
    return bits_in_any_lane<Real>(row.locked | row.limited | row.driven);
}

/// J M⁻¹ Kᵀ
template <class Real>
CAIRN_INLINE Real product(const Jacobian<Real>& weighted, const Jacobian<Real>& k) {
    return dot(weighted.normal, k.normal) + dot(weighted.lever_a, k.lever_a) +
           dot(weighted.lever_b, k.lever_b);
}

/// J M⁻¹
template <class Real>
CAIRN_INLINE Jacobian<Real> weigh(const JointRow<Real>& row, const Jacobian<Real>& j) {
    return {(row.a.inverse_mass + row.b.inverse_mass) * j.normal, row.a.inverse_inertia * j.lever_a,
            row.b.inverse_inertia * j.lever_b};
}

/// Adds `impulse` × c_kj to each locked row j's.
template <class Real>
CAIRN_INLINE void pass_to_locked_rows(JointRow<Real>& row, u32 k, u32 earlier, Real impulse) {
    for (u32 rest = earlier; rest != 0u; rest &= rest - 1u) {
        const u32 j = lowest_bit(rest);
        row.axes[j].limit_impulse += impulse * row.axes[k].couplings[j];
    }
}

/// Turns λ' back into λ, notes the load, and returns Jᵀλ.
template <class Real>
CAIRN_INLINE Jacobian<Real> unload_rows(JointRow<Real>& row, Real inverse_substep) {
    Jacobian<Real> wrench = {};
    for (u32 rest = axes_in_use(row); rest != 0u; rest &= rest - 1u) {
        const AxisRow<Real>& axis = row.axes[lowest_bit(rest)];
        wrench = add_scaled(wrench, axis.limit_impulse + axis.drive_impulse, axis.jacobian);
    }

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

    const Vector<Real> force = (inverse_substep * row.inverse_break_force) * wrench.normal;
    const Vector<Real> torque =
        (inverse_substep * row.inverse_break_torque) * (wrench.lever_b - cross(row.arm_b, wrench.normal));
    row.overload = max(row.overload, max(dot(force, force), dot(torque, torque)));
    return wrench;
}

/// Follows the bodies: once before the first substep, and after they move in each.
template <class Real>
struct UpdateJoints {
    Span<StepParameters> parameters;
    Bodies bodies;
    SolveOrder order;
    Span<JointRow<Real>> rows;
    u32 first;

    CAIRN_KERNEL u32 size() const { return order.bundle_count(); }

    CAIRN_KERNEL void operator()(u32 bundle) const {
        JointRow<Real>& row = rows[bundle];
        const Word<Real> index_bits = Word<Real>(~read_only);
        const BodyPair<Real> moved = gather_displacements<Real>(bodies, row);
        JointPlacement<Real> joint =
            place_joint(gather(bodies.poses, (row.velocity_a & index_bits) >> Word<Real>(1u)), row.anchor_a,
                        gather(bodies.poses, (row.velocity_b & index_bits) >> Word<Real>(1u)), row.anchor_b,
                        moved.b.linear - moved.a.linear);

        Jacobian<Real> pending = {};
        if (first == 0u)
            pending =
                add_scaled(pending, Real(-1.0f), unload_rows(row, Real(parameters[0u].inverse_substep)));
        row.arm_b = joint.arm_b;

        const auto counting = has_bit<Real>(row.options, joint_option::counts_turns);
        if (any(counting))
            row.twist = select(counting, measure_angle(joint, twist_axis, row.options, row.twist).position,
                               row.twist);

        // The locked rows, and then the others. A lane has an axis in one of the two, or in neither.
        const u32 locks = bits_in_any_lane<Real>(row.locked);
        const u32 others = bits_in_any_lane<Real>(row.limited | row.driven);
        for (u32 rest = locks | (others << joint_axes); rest != 0u; rest &= rest - 1u) {
            const u32 k = lowest_bit(rest) % joint_axes;
            const bool locked = lowest_bit(rest) < joint_axes;
            build_row(row, joint, k, locked, locked ? locks & ((1u << k) - 1u) : locks, pending);
        }
        row.pending = pending;
    }

    /// A pinned joint works in world axes, where its force is steady however its bodies spin.
    CAIRN_INLINE Measurement<Real> measure_row(const JointRow<Real>& row, const JointPlacement<Real>& joint,
                                               u32 k) const {
        if (k >= twist_axis) return measure(joint, k, row.options, row.twist);
        const auto pinned = has_bit<Real>(row.options, joint_option::pinned);
        if (!any(!pinned)) return measure_along(joint, unit_axis<Real>(k));
        return measure_along(joint,
                             select(pinned, unit_axis<Real>(k), rotate(joint.frame_a, unit_axis<Real>(k))));
    }

    CAIRN_INLINE void build_row(JointRow<Real>& row, const JointPlacement<Real>& joint, u32 k, bool locked,
                                u32 earlier, Jacobian<Real>& pending) const {
        AxisRow<Real>& axis = row.axes[k];
        const auto mine = has_bit<Real>(locked ? row.locked : row.limited | row.driven, 1u << k);
        Measurement<Real> raw = measure_row(row, joint, k);
        const Real impulse = select(mine, axis.limit_impulse + axis.drive_impulse, Real(0.0f));
        pending = add_scaled(pending, impulse, raw.jacobian);

        Jacobian<Real> weighted = weigh(row, raw.jacobian);
        Jacobian<Real> jacobian = raw.jacobian;
        Real position = locked ? raw.position - axis.last_position : raw.position;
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

        // A row that the locks, or the bodies' own, leave no room for gets no mass.
        const Real compliance = product(weigh(row, jacobian), jacobian);
        const Real mass = select(compliance > Real(1e-9f) * product(weighted, raw.jacobian),
                                 inverse_or_zero(compliance), Real(0.0f));
        if (!locked) axis.last_position = select(mine, axis.position, axis.last_position);
        axis.position = select(mine, position, axis.position);
        axis.mass = select(mine, mass, axis.mass);
        axis.jacobian = {select(mine, jacobian.normal, axis.jacobian.normal),
                         select(mine, jacobian.lever_a, axis.jacobian.lever_a),
                         select(mine, jacobian.lever_b, axis.jacobian.lever_b)};
    }
};

/// Copies joints into their lanes. `UpdateJoints` must follow.
template <class Real>
struct PrepareJoints {
    Span<StepParameters> parameters;
    Bodies bodies;
    Joints joints;
    Span<Mobility<float>> mobility;
    SolveOrder order;
    Span<JointRow<Real>> rows;

    CAIRN_KERNEL u32 size() const { return order.bundle_count(); }

    CAIRN_KERNEL void operator()(u32 bundle) const {
        const BundleSlots<Real> lanes = slots_of<Real>(order, bundle);
        JointRecord<Real> joint = gather(joints.records, lanes.slots);
        JointMemory<Real> memory = gather(joints.memory, lanes.slots);
        JointRow<Real>& row = rows[bundle];
        attach_bodies<Real>(row, mobility, joint.body_a, joint.body_b, lanes.in_use, order, bundle);
        row.locked = joint.locked;
        row.limited = joint.limited;
        row.driven = joint.driven;
        row.options = joint.options;
        row.anchor_a = {joint.anchor_a.rotation, joint.anchor_a.position - local_centers(joint.body_a)};
        row.anchor_b = {joint.anchor_b.rotation, joint.anchor_b.position - local_centers(joint.body_b)};
        row.twist = memory.twist;
        row.overload = Real(0.0f);
        row.inverse_break_force = joint.inverse_break_force;
        row.inverse_break_torque = joint.inverse_break_torque;

        const Real h = Real(parameters[0u].substep);
        const u32 used = axes_in_use(row);
        const u32 others = bits_in_any_lane<Real>(row.limited | row.driven);
        for (u32 k = 0; k < joint_axes; ++k) {
            if (!has(used, 1u << k)) continue;
            AxisRow<Real>& axis = row.axes[k];
            AxisSetting<Real> setting =
                gather(joints.axes, lanes.slots * Word<Real>(joint_axes) + Word<Real>(k));
            if (has(others, 1u << k)) axis.setting = setting;
            axis.jacobian = {};
            axis.mass = Real(0.0f);
            axis.position = Real(0.0f);
            axis.last_position = setting.low;
            axis.limit_impulse = h * memory.limit_forces[k];
            axis.drive_impulse = h * memory.drive_forces[k];
            for (u32 j = 0; j < lockable_axes; ++j) axis.couplings[j] = Real(0.0f);
        }
    }

    CAIRN_INLINE Vector<Real> local_centers(Word<Real> ids) const {
        Vector<Real> centers = {};
        for (u32 k = 0; k < LaneTraits<Real>::count; ++k) {
            const Vec3 center = bodies.properties[lane(ids, k)].local_center;
            set_lane(centers.x, k, center.x);
            set_lane(centers.y, k, center.y);
            set_lane(centers.z, k, center.z);
        }
        return centers;
    }
};

template <class Real>
struct StoreJoints {
    Span<StepParameters> parameters;
    Joints joints;
    SolveOrder order;
    Span<JointRow<Real>> rows;

    CAIRN_KERNEL u32 size() const { return order.bundle_count(); }

    CAIRN_KERNEL void operator()(u32 bundle) const {
        JointRow<Real>& row = rows[bundle];
        const Real rate = Real(parameters[0u].inverse_substep);
        Jacobian<Real> wrench = unload_rows(row, rate);

        JointMemory<Real> memory = {};
        const u32 used = axes_in_use(row);
        for (u32 k = 0; k < joint_axes; ++k) {
            if (!has(used, 1u << k)) continue;
            memory.limit_forces[k] = rate * row.axes[k].limit_impulse;
            memory.drive_forces[k] = rate * row.axes[k].drive_impulse;
        }
        memory.force = rate * wrench.normal;
        memory.torque = rate * (wrench.lever_b - cross(row.arm_b, wrench.normal));
        memory.twist = row.twist;
        memory.overload = row.overload;
        const BundleSlots<Real> lanes = slots_of<Real>(order, bundle);
        scatter(joints.memory, lanes.slots, lanes.in_use != Word<Real>(0u), memory);
    }
};

}  // namespace cairn::core
