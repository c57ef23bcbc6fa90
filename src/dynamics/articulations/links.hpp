/// Copies the awake links into the scratch at the start of a step, and the results back at its end.
#pragma once

#include "collision/swept_bodies.hpp"
#include "dynamics/articulations/axes.hpp"

namespace cairn::core {

/// What the kernels below have in common: an item is an active body, which may be an awake link.
struct ActiveLinks {
    Bodies bodies;
    Workspace work;
    u32 substeps;

    CAIRN_INLINE u32 size() const { return bodies.active.size(); }

    /// `none` if it is not.
    CAIRN_INLINE u32 at(u32 i) const {
        const u32 body = bodies.active.at(i);
        return has(bodies.flags(body), body_flag::link | body_flag::awake) ? body : none;
    }

    CAIRN_INLINE Limbs limbs_of(u32 body) const {
        return {work, work.skeletons.at(bodies.links.skeleton(body))};
    }
    CAIRN_INLINE float substep() const { return bodies.counters.step_length() / float(substeps); }
};

struct BeginLinks {
    ActiveLinks all;
    Joints joints;
    List awake;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = all.at(i);
        if (body == none) return;
        const Bodies& bodies = all.bodies;
        const Limbs limbs = all.limbs_of(body);
        const u32 index = bodies.links.index(body);
        const Link link = limbs.link(index);
        const BodyPose origin = bodies.poses[bodies.links.leader(body)];
        const BodyProperties properties = bodies.properties[body];

        LinkWork& own = limbs[index];
        own.pose = seen_from(origin, bodies.poses[body]);
        own.start = own.pose.position;
        own.offset = splat(0.0f);
        own.mass = 1.0f / properties.inverse_mass;
        own.moments = moments_of(properties);
        own.inertia_rotation = properties.inertia_rotation;
        own.gravity_scale = properties.gravity_scale;
        own.linear_damping = properties.linear_damping;
        own.angular_damping = properties.angular_damping;
        own.frames = frames_of(bodies, joints, link, origin);
        own.position = bodies.links.position(body);
        own.start_position = own.position;
        own.velocity = bodies.velocity(body);
        own.received = no_motion();
        own.moved = no_motion();
        own.load = bodies.loads[body];
        own.applied = spatial(bodies.links.linear_kick(body), bodies.links.angular_kick(body));

        bodies.keep_start_rotation(body);
        bodies.loads[body] = no_motion();
        bodies.links.set_kick(body, splat(0.0f), splat(0.0f));
        atomic_store(all.work.is_touched[limbs.skeleton.first_slot + index], 0u);
        if (index == 0u) enroll(limbs.skeleton);
    }

    CAIRN_INLINE void enroll(const Skeleton& skeleton) const {
        const Workspace& work = all.work;
        const u32 contacts = atomic_exchange(work.tally(skeleton.id, tally_word::contacts), 0u);
        const u32 first = all.bodies.counters.add(counter::internal_contacts, contacts);
        atomic_store(work.tally(skeleton.id, tally_word::first_contact), first);
        atomic_store(work.tally(skeleton.id, tally_word::first_idle), first + contacts);
        atomic_store(work.tally(skeleton.id, tally_word::placed_contacts), 0u);
        atomic_store(work.tally(skeleton.id, tally_word::shared), 0u);
        atomic_store(work.tally(skeleton.id, tally_word::touched), 0u);
        atomic_store(work.tally(skeleton.id, tally_word::powered), 0u);
        awake.push(skeleton.address);
    }
};

/// Follows `BeginLinks`, which has no bindings left.
struct BeginAxes {
    ActiveLinks all;
    Joints joints;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = all.at(i);
        if (body == none) return;
        const Limbs limbs = all.limbs_of(body);
        const u32 index = all.bodies.links.index(body);
        const Link link = limbs.link(index);
        LinkWork& own = limbs[index];
        const bool floats = link.kind == LinkJoint::Free;
        const Vec3 rates = floats ? own.velocity.linear : all.bodies.links.rates(body);
        for (u32 k = 0; k < link.dof_count; ++k)
            all.work.dofs[link.first_dof + k].rate = component(k < 3u ? rates : own.velocity.angular, k % 3u);
        own.borne = no_motion();
        if (floats) return;

        own.borne.linear = (link.sign * all.substep()) * joints.memory[link.joint].force;
        for (u32 k = 0; k < link.axis_count(); ++k)
            all.work.axes[link.axis_slot(k)] = axis_of(link, own.position, k);
    }

    CAIRN_INLINE AxisWork axis_of(const Link& link, const Quat& position, u32 k) const {
        const JointRecord<float>& joint = joints.records[link.joint];
        const JointMemory<float>& memory = joints.memory[link.joint];
        const u32 which = joint_axis_of(link, k);
        // A lock that came after the articulation, or on one axis of a ball, acts as a limit.
        const u32 pinned = has(joint.options, joint_option::pinned) ? linear_axis_bits : 0u;
        const bool limited = has(joint.limited | joint.locked | pinned, 1u << which);
        const bool driven = has(joint.driven, 1u << which);
        const bool rubs = link.friction > 0.0f && k < link.dof_count;
        const float h = all.substep();

        AxisWork axis = {};
        axis.reach = {link.path, link.depth, link.reaches + (6u + k) * link.depth};
        axis.rules = (limited ? axis_rule::limited : 0u) | (driven ? axis_rule::driven : 0u) |
                     (rubs ? axis_rule::rubs : 0u) | (joint.options << axis_rule::options_shift);
        axis.position = memory.twist;
        axis.direction = {1.0f, 0.0f, 0.0f};
        axis.limit_impulse = limited ? h * memory.limit_forces[which] : 0.0f;
        axis.drive_impulse = driven ? h * memory.drive_forces[which] : 0.0f;
        axis.friction_impulse = rubs ? h * all.bodies.links.friction(link.body, k) : 0.0f;
        axis.friction = link.friction;
        axis.setting = joints.axes[link.joint * joint_axes + which];
        measure_axis(axis, link, position, k);
        return axis;
    }
};

/// As `IntegratePositions` would leave a body: turned, and with its displacement still to be added.
CAIRN_INLINE void show_motion(const Bodies& bodies, const Limbs& limbs, u32 index) {
    const Link link = limbs.link(index);
    const LinkWork& own = limbs[index];
    bodies.links.set_position(link.body, own.position);
    if (link.kind != LinkJoint::Free) bodies.links.set_rates(link.body, limbs.rates_of(link));
    bodies.poses[link.body].rotation = own.pose.rotation;
    bodies.velocity(link.body) = own.velocity;
    bodies.displacement(link.body) = own.moved;
}

struct StoreLinks {
    ActiveLinks all;
    Joints joints;
    SweptBodies swept;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = all.at(i);
        if (body == none) return;
        const Limbs limbs = all.limbs_of(body);
        const u32 index = all.bodies.links.index(body);
        const Link link = limbs.link(index);
        const LinkWork& own = limbs[index];
        show_motion(all.bodies, limbs, index);
        swept.queue_if_fast(all.bodies, body);
        if (link.kind == LinkJoint::Free) return;

        const float rate = 1.0f / all.substep();
        const Wrench borne = taken_back(own.borne, pivot_of(own.pose.rotation, own.frames.in_link).arm);
        JointMemory<float>& memory = joints.memory[link.joint];
        memory.force = (link.sign * rate) * borne.linear;
        memory.torque = (link.sign * rate) * borne.angular;
        for (u32 k = 0; k < link.axis_count(); ++k) {
            const AxisWork& axis = all.work.axes[link.axis_slot(k)];
            const u32 which = joint_axis_of(link, k);
            memory.limit_forces[which] = rate * axis.limit_impulse;
            memory.drive_forces[which] = rate * axis.drive_impulse;
            if (which == twist_axis) memory.twist = axis.position;
            if (k < link.dof_count) all.bodies.links.set_friction(body, k, rate * axis.friction_impulse);
            if (has(axis.rules, axis_rule::driven) && urge_of(axis.setting) > 0.0f)
                atomic_store(all.bodies.rest_time[body], 0u);
        }
    }
};

}  // namespace cairn::core
