/// Applies staged edits on the device, a chunk at a time.
#pragma once

#include "dynamics/solver_arrays.hpp"
#include "state/joints.hpp"

namespace cairn::core {

struct alignas(16) NewBody {
    BodyPose pose;
    BodyProperties properties;
    Spatial<float> velocity;
    u32 id;
    u32 flags;
    u32 first_collider;
    u32 padding;
};

struct alignas(16) NewCollider {
    Collider record;
    u32 id;
    u32 body;
    u32 next;
    u32 padding;
};

enum class Action : u32 {
    Impulse,
    ImpulseAtPoint,
    AngularImpulse,
    Force,
    ForceAtPoint,
    Torque,
    SetPose,
    SetVelocity,
    Wake,
    Enable,
    Disable,
    Remove,
    PairAnew,  ///< What it may collide with has changed.
    Unlink,    ///< Takes a removed joint out of its list.
};

struct alignas(16) Command {
    u32 body = 0;
    Action action = Action::Wake;
    Vec3 first = {};   ///< The impulse, force, torque, position or linear velocity.
    Vec3 second = {};  ///< The point, or the angular velocity.
    Quat rotation = {};
    u32 joint_end = 0;
    u32 padding[3] = {};
};

struct CreateBodies {
    Span<NewBody> staged;
    u32 count;
    Bodies bodies;
    Joints joints;
    Span<Mobility<float>> mobility;

    CAIRN_KERNEL u32 size() const { return bodies.counters.unless_halted(count); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const NewBody& body = staged[i];
        const u32 id = body.id;
        bodies.poses[id] = body.pose;
        bodies.properties[id] = body.properties;
        bodies.velocity(id) = body.velocity;
        bodies.loads[id] = no_motion();
        bodies.first_collider[id] = body.first_collider;
        mobility[id] = {};
        atomic_store(bodies.flag_words[id], body.flags);
        atomic_store(bodies.rest_time[id], 0u);
        atomic_store(bodies.island[id], id);
        atomic_store(joints.first_end[id], none);
        atomic_max(bodies.counters.words[counter::body_slots], id + 1u);
        if (has(body.flags, body_flag::awake)) bodies.active.add(id);
    }
};

constexpr u32 collider_reset = collider_status::replaced | collider_status::unboxed;

struct CreateColliders {
    Span<NewCollider> staged;
    u32 count;
    Colliders colliders;

    CAIRN_KERNEL u32 size() const { return colliders.moved.counters.unless_halted(count); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const NewCollider& collider = staged[i];
        const u32 id = collider.id;
        colliders.records[id] = collider.record;
        colliders.body[id] = collider.body;
        colliders.next[id] = collider.next;
        const u32 kind = u32(collider.record.shape.kind) << collider_status::kind_shift;
        colliders.status[id] = (colliders.status[id] & collider_status::moved) | kind;
        colliders.mark_moved(id, collider_reset);
    }
};

/// Commands come sorted by body. The thread of a body's first applies all of that body's, in order.
struct ApplyCommands {
    Span<Command> staged;
    u32 count;
    Bodies bodies;
    Colliders colliders;
    Joints joints;

    CAIRN_KERNEL u32 size() const { return bodies.counters.unless_halted(count); }

    CAIRN_KERNEL void operator()(u32 first) const {
        const u32 body = staged[first].body;
        if (first != 0u && staged[first - 1u].body == body) return;
        for (u32 i = first; i < count && staged[i].body == body; ++i) {
            const Command command = staged[i];
            apply(command);
            rouse(body);
        }
    }

    CAIRN_KERNEL void apply(const Command& command) const {
        const u32 body = command.body;
        const Vec3 nothing = splat(0.0f);
        const Vec3 moment =
            cross((command.second - bodies.poses[body].center) - bodies.poses[body].residual, command.first);
        switch (command.action) {
            case Action::Impulse:
                kick(body, command.first, nothing);
                break;
            case Action::ImpulseAtPoint:
                kick(body, command.first, moment);
                break;
            case Action::AngularImpulse:
                kick(body, nothing, command.first);
                break;
            case Action::Force:
                add_load(body, command.first, nothing);
                break;
            case Action::ForceAtPoint:
                add_load(body, command.first, moment);
                break;
            case Action::Torque:
                add_load(body, nothing, command.first);
                break;
            case Action::SetPose:
                place(body, command.first, command.rotation);
                break;
            case Action::SetVelocity:
                set_velocity(body, command.first, command.second);
                break;
            case Action::Enable:
                enable(body);
                break;
            case Action::Disable:
                withdraw(body, body_flag::enabled);
                break;
            case Action::Remove:
                withdraw(body, body_flag::enabled | body_flag::exists);
                break;
            case Action::PairAnew:
                mark_colliders(body, collider_reset);
                break;
            case Action::Unlink:
                unlink(body, command.joint_end);
                break;
            default:
                break;
        }
    }

    /// Every edit wakes a dynamic body. A kinematic one is awake exactly while it has a velocity.
    CAIRN_KERNEL void rouse(u32 body) const {
        const u32 flags = bodies.flags(body);
        atomic_store(bodies.rest_time[body], 0u);
        bodies.request_wake(body);
        if (!has(flags, body_flag::kinematic | body_flag::enabled)) return;

        const Spatial<float> v = bodies.velocity(body);
        if (largest(max(abs(v.linear), abs(v.angular))) == 0.0f) {
            bodies.lower(body, body_flag::awake);
        } else if (!has(flags, body_flag::awake)) {
            bodies.raise(body, body_flag::awake);
            bodies.counters.raise(counter::relist_wanted);
        }
    }

    CAIRN_KERNEL void set_velocity(u32 body, const Vec3& linear, const Vec3& angular) const {
        const u32 flags = bodies.flags(body);
        const Vec3 limit = splat(1e9f);  // so that a huge impulse on a tiny body stays finite
        bodies.velocity(body) =
            spatial(free_axes(flags, body_flag::lock_translation) * max(-limit, min(linear, limit)),
                    free_axes(flags, body_flag::lock_rotation) * max(-limit, min(angular, limit)));
    }

    CAIRN_KERNEL void kick(u32 body, const Vec3& linear, const Vec3& angular) const {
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
        mark_colliders(body, collider_status::placed | collider_status::unboxed);
    }

    CAIRN_KERNEL void enable(u32 body) const {
        if (has(bodies.flags(body), body_flag::enabled)) return;
        bodies.raise(body, body_flag::enabled);
        if (has(bodies.flags(body), body_flag::jointed)) bodies.counters.raise(counter::relist_wanted);
        if (bodies.is_dynamic(body)) {
            bodies.raise(body, body_flag::awake);
            bodies.active.add(body);
        }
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
        // The pairs of a body at rest may not be listed.
        if (!bodies.is_awake(body)) bodies.counters.raise(counter::relist_wanted);
        for (u32 collider = bodies.first_collider[body]; collider != none;
             collider = colliders.next[collider]) {
            colliders.mark_moved(collider, flags);
        }
    }
};

}  // namespace cairn::core
