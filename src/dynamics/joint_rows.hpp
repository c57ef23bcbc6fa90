/// Copies joints into their lanes at the start of a step, and writes the results back at its end.
#pragma once

#include "dynamics/joint_update.hpp"

namespace cairn::core {

template <class Real>
CAIRN_INLINE Vector<Real> local_centers(const Bodies& bodies, Word<Real> ids) {
    if constexpr (LaneTraits<Real>::count == 1u) {
        return bodies.properties[ids].local_center;
    } else {
        return gather(bodies.properties, ids, &BodyProperties::local_center);
    }
}

/// Fills in all of a row that does not depend on how its bodies yield.
template <class Real, class Yield>
CAIRN_INLINE void load_joints(JointRow<Real, Yield>& row, const Bodies& bodies, const Joints& joints,
                              Word<Real> slots, const JointRecord<Real>& joint,
                              const JointMemory<Real>& memory, Real h) {
    row.locked = joint.locked;
    row.limited = joint.limited;
    row.driven = joint.driven;
    row.options = joint.options;
    if (!any(has_bit<Real>(joint.options, joint_option::pinned))) row.pin_mass = {};
    row.pin_impulse =
        select(has_bit<Real>(joint.options, joint_option::pinned), h, Real(0.0f)) * memory.force;
    row.anchor_a = joint.anchor_a.position - local_centers<Real>(bodies, joint.body_a);
    row.anchor_b = joint.anchor_b.position - local_centers<Real>(bodies, joint.body_b);
    row.twist = memory.twist;
    row.overload = Real(0.0f);
    row.inverse_break_force = joint.inverse_break_force;
    row.inverse_break_torque = joint.inverse_break_torque;
    if (!has_axes(row)) return;

    row.frame_a = joint.anchor_a.rotation;
    row.frame_b = joint.anchor_b.rotation;
    const u32 used = axes_in_use(row);
    const u32 others = bits_in_any_lane<Real>(row.limited | row.driven);
    for (u32 k = 0; k < joint_axes; ++k) {
        if (!has(used, 1u << k)) continue;
        AxisRow<Real>& axis = row.axes[k];
        const AxisSetting<Real> setting = gather(joints.axes, slots * Word<Real>(joint_axes) + Word<Real>(k));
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

/// `UpdateJoints` must follow.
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
        const JointRecord<Real> joint = gather(joints.records, lanes.slots);
        const JointMemory<Real> memory = gather(joints.memory, lanes.slots);
        if constexpr (LaneTraits<Real>::count > 1u) prefetch_records(min(bundle + 1u, size() - 1u));
        const Real h = Real(parameters[order.pace_of(bundle)].substep);
        JointRow<Real>& row = rows[bundle];
        const Mobility<Real> a = gather(mobility, joint.body_a);
        const Mobility<Real> b = gather(mobility, joint.body_b);
        // A joint to what is fixed bears a hub's whole load, and is not restrained.
        const Real kept = order.is_split(bundle)
                              ? Real(1.0f)
                              : select(both(a.flags != Word<Real>(0u), b.flags != Word<Real>(0u)),
                                       Real(1.0f) - max(a.restraint, b.restraint), Real(1.0f));
        row.share =
            kept * attach_bodies<Real>(row, a, b, joint.body_a, joint.body_b, lanes.in_use, order, bundle);
        row.firmness = max(kept, Real(least_hub_firmness));
        prefetch_after(bundle, rows, order);
        if (order.pace_of(bundle) == pace::braced) {
            row.firmness *=
                firmness_of<Real>(joints.all.status, lanes.slots, parameters[pace::usual].joint_compliance,
                                  parameters[pace::braced].joint_compliance);
        }
        load_joints(row, bodies, joints, lanes.slots, joint, memory, h);
    }

    CAIRN_INLINE void prefetch_records(u32 bundle) const {
        for (u32 k = 0; k < LaneTraits<Real>::count; ++k) {
            const u32 slot = order.slots[bundle * LaneTraits<Real>::count + k];
            if (slot == none) return;
            prefetch<Real>(joints.records, slot, sizeof(JointRecord<float>));
            prefetch<Real>(joints.memory, slot, sizeof(JointMemory<float>));
        }
    }
};

template <class Real, class Yield>
CAIRN_INLINE void keep_motors_awake(const Bodies& bodies, const JointRow<Real, Yield>& row, u32 k) {
    const Real urge = select(has_bit<Real>(row.driven, 1u << k), urge_of(row.axes[k].setting), Real(0.0f));
    for (u32 i = 0; i < LaneTraits<Real>::count; ++i) {
        const u32 moving = min(lane(row.velocity_a, i), lane(row.velocity_b, i));
        if (lane(urge, i) > 0.0f && moving < read_only) atomic_store(bodies.rest_time[moving / 2u], 0u);
    }
}

/// What a solved row carries over to the next step. `rate` is that of the substeps.
template <class Real, class Yield>
CAIRN_INLINE JointMemory<Real> retire_joints(JointRow<Real, Yield>& row, const Bodies& bodies, Real rate) {
    const Jacobian<Real> wrench = unload_rows(row, rate);
    JointMemory<Real> memory = {};
    const u32 used = has_axes(row) ? axes_in_use(row) : 0u;
    for (u32 rest = used; rest != 0u; rest &= rest - 1u) {
        const u32 k = lowest_bit(rest);
        memory.limit_forces[k] = rate * row.axes[k].limit_impulse;
        memory.drive_forces[k] = rate * row.axes[k].drive_impulse;
        if (any(has_bit<Real>(row.driven, 1u << k))) keep_motors_awake(bodies, row, k);
    }
    memory.force = rate * wrench.normal;
    memory.torque = rate * couple_of(wrench, row.arms);
    memory.twist = row.twist;
    memory.overload = row.overload;
    return memory;
}

template <class Real>
struct StoreJoints {
    Span<StepParameters> parameters;
    Bodies bodies;
    Joints joints;
    SolveOrder order;
    Span<JointRow<Real>> rows;

    CAIRN_KERNEL u32 size() const { return order.bundle_count(); }

    CAIRN_KERNEL void operator()(u32 bundle) const {
        const Real rate = Real(parameters[order.pace_of(bundle)].inverse_substep);
        prefetch_after(bundle, rows, order);
        const JointMemory<Real> memory = retire_joints(rows[bundle], bodies, rate);
        const BundleSlots<Real> lanes = slots_of<Real>(order, bundle);
        scatter(joints.memory, lanes.slots, lanes.in_use != Word<Real>(0u), memory);
    }
};

}  // namespace cairn::core
