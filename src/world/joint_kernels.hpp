/// Edits and reads of joints on the device.
#pragma once

#include "dynamics/joint_solver.hpp"
#include "state/islands.hpp"
#include "world/edit_records.hpp"

namespace cairn::core {

/// What an infinite range becomes on the device. No target lies farther out.
constexpr float endless = 1e9f;

namespace joint_edit {
constexpr u32 create = 1u << 0u;
constexpr u32 restart = 1u << 1u;  ///< It has been switched off, or has other rows: its forces and colour go.
constexpr u32 mend = 1u << 2u;
constexpr u32 enabled = 1u << 3u;
constexpr u32 collides = 1u << 4u;
constexpr u32 in_tree = 1u << 5u;  ///< Of an articulation.
/// A bit per axis whose drive takes the edit's targets. The others keep the device's, which an ensemble's
/// user may have written.
constexpr u32 retarget = 1u << 6u;
constexpr u32 retarget_all = 255u * retarget;
}  // namespace joint_edit

/// All of a joint's settings. There is at most one per joint between two steps.
struct alignas(16) JointEdit {
    JointRecord<float> record;
    AxisSetting<float> axes[joint_axes];
    u32 id;
    u32 flags;
    u32 kind;           ///< Its class, for the solver's order.
    float first_twist;  ///< A new joint's twist is the one nearest to this.
    u32 generation;
    u32 padding[3];
};

struct EditJoints {
    Span<JointEdit> staged;
    Portion portion;
    Bodies bodies;
    Joints joints;

    CAIRN_KERNEL u32 size() const { return portion.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const JointEdit& edit = staged[portion.first() + i];
        const u32 id = edit.id;
        const u32 a = edit.record.body_a;
        const u32 b = edit.record.body_b;
        joints.records[id] = edit.record;
        for (u32 k = 0; k < joint_axes; ++k)
            set_axis(id, k, edit.axes[k], has(edit.flags, joint_edit::retarget << k));

        if (has(edit.flags, joint_edit::create)) {
            joints.all.ends[id] = {a, b, {id, edit.generation}};
            joints.all.status[id] = 0u;
            joints.memory[id].twist = edit.first_twist;
            atomic_max(bodies.counters.words[counter::joint_slots], id + 1u);
            joints.link(bodies, a, b, 2u * id);
            joints.link(bodies, b, a, 2u * id + 1u);
        }

        const u32 old = joints.all.status[id];
        const u32 broken = has(edit.flags, joint_edit::mend) ? 0u : old & constraint_status::broken;
        const bool live = has(edit.flags, joint_edit::enabled) && broken == 0u;
        const bool carries_on =
            live && has(old, constraint_status::live) && !has(edit.flags, joint_edit::restart);
        if (!carries_on) joints.stop(id, bodies, broken);
        if (!live) return;

        const u32 fresh =
            has(edit.flags, joint_edit::in_tree) ? constraint_status::internal : constraint_status::uncolored;
        const u32 status = constraint_status::live | (carries_on ? lasting_part_of(old) : fresh) |
                           (has(edit.flags, joint_edit::collides) ? 0u : constraint_status::separates);
        joints.all.status[id] =
            with_solved_flag(with_class(status, edit.kind), bodies.flags(a), bodies.flags(b));
        joints.all.active.add(id);
        // Bodies that start asleep and jointed must wake as one.
        if (is_asleep(bodies.flags(a)) && is_asleep(bodies.flags(b))) join_islands(bodies, a, b, true);
    }

    CAIRN_KERNEL void set_axis(u32 joint, u32 k, AxisSetting<float> setting, bool retarget) const {
        const AxisSetting<float> old = joints.axes[joint * joint_axes + k];
        if (!retarget) {
            setting.position = old.position;
            setting.velocity = old.velocity;
            setting.effort = old.effort;
        }
        joints.axes[joint * joint_axes + k] = setting;
        if (setting.effort != 0.0f) engage_drive(joints.records[joint], k);
    }
};

struct alignas(16) JointReport {
    float positions[joint_axes], velocities[joint_axes], drive_forces[joint_axes];
    Vec3 force, torque;
    u32 status;
    u32 padding;
};

CAIRN_INLINE JointReport report_joint(const Bodies& bodies, const Joints& joints, u32 id) {
    const JointRecord<float> record = joints.records[id];
    const JointMemory<float>& memory = joints.memory[id];
    const BodyPose a = bodies.poses[record.body_a];
    const BodyPose b = bodies.poses[record.body_b];
    const Vec3 arm_a = record.anchor_a.position - bodies.properties[record.body_a].local_center;
    const Vec3 arm_b = record.anchor_b.position - bodies.properties[record.body_b].local_center;
    const JointPlacement<float> joint =
        place_joint(place_anchors(rotate(a.rotation, arm_a), rotate(b.rotation, arm_b), offset_between(a, b)),
                    a.rotation * record.anchor_a.rotation, b.rotation * record.anchor_b.rotation);
    const BodyPair<float> v = {bodies.velocity(record.body_a), bodies.velocity(record.body_b)};

    JointReport report = {};
    for (u32 k = 0; k < joint_axes; ++k) {
        const Measurement<float> coordinate = measure(joint, k, record.options, memory.twist);
        report.positions[k] = coordinate.position;
        report.velocities[k] = speed_along(v, coordinate.jacobian);
        report.drive_forces[k] = memory.drive_forces[k];
    }
    report.force = memory.force;
    report.torque = memory.torque;
    report.status = joints.all.status[id];
    return report;
}

struct ReportJoints {
    Span<u32> ids;
    u32 count;
    Bodies bodies;
    Joints joints;
    Span<JointReport> reports;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const { reports[i] = report_joint(bodies, joints, ids[i]); }
};

}  // namespace cairn::core
