/// What commands do to a body. Only one thread at a time may act on each.
#pragma once

#include "dynamics/solver_arrays.hpp"
#include "state/articulations.hpp"
#include "world/edit_records.hpp"

namespace cairn::core {

struct BodyActions {
    Bodies bodies;
    Colliders colliders;
    Joints joints;
    Span<Mobility<float>> mobility;
    Articulations articulations;

    /// Every edit wakes a dynamic body. A kinematic one is awake exactly while it has a velocity.
    CAIRN_KERNEL void rouse(u32 body) const {
        const u32 flags = bodies.flags(body);
        atomic_store(bodies.rest_time[body], 0u);
        bodies.lower(body, body_flag::lulled);
        bodies.request_wake(body);
        // Triggers have yet to see where it stopped.
        if (has(flags, body_flag::kinematic | body_flag::enabled) && bodies.wake_if_moving(body))
            mark_colliders(body, 0u);
    }

    CAIRN_KERNEL void set_velocity(u32 body, const Vec3& linear, const Vec3& angular) const {
        const u32 flags = bodies.flags(body);
        const Vec3 limit = splat(1e9f);  // so that a huge impulse on a tiny body stays finite
        bodies.velocity(body) =
            spatial(free_axes(flags, body_flag::lock_translation) * max(-limit, min(linear, limit)),
                    free_axes(flags, body_flag::lock_rotation) * max(-limit, min(angular, limit)));
    }

    /// At the caller's request, which a link's joint has to follow.
    CAIRN_KERNEL void impose_velocity(u32 body, const Vec3& linear, const Vec3& angular) const {
        set_velocity(body, linear, angular);
        disturb(body, body_flag::pushed);
        if (bodies.is_link(body)) bodies.links.set_kick(body, splat(0.0f), splat(0.0f));
    }

    /// What an impulse does to a link is known only when its articulation is next solved.
    CAIRN_KERNEL void kick(u32 body, const Vec3& linear, const Vec3& angular) const {
        if (bodies.is_link(body)) {
            bodies.links.set_kick(body, bodies.links.linear_kick(body) + linear,
                                  bodies.links.angular_kick(body) + angular);
            return;
        }
        const BodyProperties properties = bodies.properties[body];
        const Symmetric<float> inverse_inertia =
            world_inverse_inertia(properties, bodies.poses[body].rotation, bodies.flags(body));
        const Spatial<float> v = bodies.velocity(body);
        set_velocity(body, v.linear + properties.inverse_mass * linear,
                     v.angular + inverse_inertia * angular);
    }

    CAIRN_KERNEL void add_load(u32 body, const Vec3& force, const Vec3& torque) const {
        if (!has(bodies.flags(body), body_flag::enabled)) return;
        const Spatial<float> load = bodies.loads[body];
        bodies.loads[body] = spatial(load.linear + force, load.angular + torque);
    }

    CAIRN_KERNEL void place(u32 body, const Vec3& position, const Quat& rotation) const {
        bodies.poses[body] = pose_at(position, rotation, bodies.properties[body].local_center);
        mark_colliders(body, collider_shift);
        disturb(body, body_flag::placed);
    }

    /// Either term may be the larger, so what rounding takes is found by Knuth's two-sum.
    CAIRN_KERNEL void translate(u32 body, const Vec3& shift) const {
        const BodyPose pose = bodies.poses[body];
        const Vec3 sum = rounded(pose.center + shift);
        const Vec3 taken = rounded(sum - pose.center);
        const Vec3 rest =
            pose.residual + (rounded(pose.center - rounded(sum - taken)) + rounded(shift - taken));
        const Vec3 center = sum + rest;
        bodies.poses[body].center = center;
        bodies.poses[body].residual = rounding_of(center, sum, rest);
        mark_colliders(body, collider_status::unboxed);
        bodies.counters.raise(counter::scan_wanted);  // so that the pairs of sleepers are reviewed too
    }

    /// A target that differs from the pose by no more than rounding lets the body rest.
    CAIRN_KERNEL void aim(u32 body, const Vec3& position, const Quat& rotation, float rate) const {
        const BodyPose now = bodies.poses[body];
        const Vec3 shift =
            between_centers(now, pose_at(position, rotation, bodies.properties[body].local_center));
        const Quat change = rotation * conjugate(now.rotation);
        const Vec3 axis = sign_of(change.w) * Vec3{change.x, change.y, change.z};
        const float sine = length(axis);
        const float angle_per_sine = sine > 1e-6f ? 2.0f * atan2(sine, abs(change.w)) / sine : 0.0f;
        set_velocity(body, (length(shift) > 1e-4f * colliders.margin ? rate : 0.0f) * shift,
                     (rate * angle_per_sine) * axis);
    }

    /// The body's frame stays where it is, and goes on moving as it did.
    CAIRN_KERNEL void revise(u32 body, u32 flags, const BodyProperties& properties) const {
        const BodyPose pose = bodies.poses[body];
        const Vec3 shift =
            rotate(pose.rotation, properties.local_center - bodies.properties[body].local_center);
        const Vec3 center = pose.center + (pose.residual + shift);
        bodies.poses[body].residual = rounding_of(center, pose.center, pose.residual + shift);
        bodies.poses[body].center = center;
        bodies.properties[body] = properties;

        bodies.request_wake(body);
        const u32 motion = body_flag::dynamic | body_flag::kinematic;
        const u32 old = bodies.flags(body);
        bodies.lower(body, body_flag::described);
        bodies.raise(body, flags & body_flag::described);
        if (((old ^ flags) & motion) != 0u) change_motion(body);

        const Spatial<float> v = (flags & motion) != 0u ? bodies.velocity(body) : no_motion();
        set_velocity(body, v.linear + cross(v.angular, shift), v.angular);
    }

    /// Its contacts and joints all start again.
    CAIRN_KERNEL void change_motion(u32 body) const {
        atomic_store(bodies.colors[body], 0u);
        bodies.burdens[body] = 0u;
        mobility[body] = {};
        bodies.loads[body] = no_motion();
        bodies.lower(body, body_flag::awake);
        if (has(bodies.flags(body), body_flag::enabled | body_flag::dynamic))
            bodies.raise(body, body_flag::awake);
        bodies.stir(body);
    }

    CAIRN_KERNEL void disturb(u32 body, u32 doubts) const {
        if (bodies.is_link(body)) articulations.disturb(bodies, body, doubts);
    }

    /// For this and the next, the host has its contacts and joints start again.
    CAIRN_KERNEL void link(u32 body, u32 skeleton, u32 leader, u32 index, u32 id) const {
        bodies.links.join(body, skeleton, leader, index);
        bodies.raise(body, body_flag::link);
        atomic_store(bodies.colors[body], 0u);
        bodies.burdens[body] = 0u;
        disturb(body, body_flag::placed | body_flag::pushed);
        if (index != 0u) return;
        articulations.addresses[id] = skeleton;
        atomic_max(bodies.counters.words[counter::articulation_slots], id + 1u);
    }

    CAIRN_KERNEL void release(u32 body, u32 id) const {
        bodies.lower(body, body_flag::link | body_flag::placed | body_flag::pushed);
        atomic_store(bodies.colors[body], 0u);
        kick(body, bodies.links.linear_kick(body), bodies.links.angular_kick(body));
        if (id != none) articulations.addresses[id] = none;
    }

    CAIRN_KERNEL void set_joint_position(u32 link, const Quat& position) const {
        bodies.links.set_position(link, position);
        bodies.lower(link, body_flag::placed);
        disturb(link, 0u);
    }

    CAIRN_KERNEL void set_joint_rates(u32 link, const Vec3& rates) const {
        bodies.links.set_rates(link, rates);
        bodies.lower(link, body_flag::pushed);
        disturb(link, 0u);
    }

    CAIRN_KERNEL void enable(u32 body) const {
        if (has(bodies.flags(body), body_flag::enabled)) return;
        bodies.raise(body, body_flag::enabled);
        if (bodies.is_dynamic(body)) bodies.raise(body, body_flag::awake);
        bodies.stir(body);
        mark_colliders(body, collider_reset);
    }

    CAIRN_KERNEL void withdraw(u32 body, u32 flags) const {
        bodies.request_wake(body);
        mark_colliders(body, collider_reset);
        bodies.lower(body, flags | body_flag::awake);
        bodies.loads[body] = no_motion();
    }

    CAIRN_KERNEL void unlink(u32 body, u32 end) const {
        u32 before = atomic_load(joints.first_end[body]);
        if (before == end) {
            atomic_store(joints.first_end[body], joints.next_end[end]);
            return;
        }
        while (joints.next_end[before] != end) before = joints.next_end[before];
        joints.next_end[before] = joints.next_end[end];
    }

    CAIRN_KERNEL void mark_colliders(u32 body, u32 flags) const {
        for (u32 collider = bodies.first_collider[body]; collider != none;
             collider = colliders.next[collider]) {
            colliders.mark_moved(collider, flags);
        }
    }
};

}  // namespace cairn::core
