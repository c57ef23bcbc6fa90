/// Applies staged edits on the device, a chunk at a time.
#pragma once

#include "world/body_actions.hpp"

namespace cairn::core {

struct ApplySettings {
    Span<StepSettings> staged;
    Portion portion;
    Span<StepSettings> settings;

    CAIRN_KERNEL u32 size() const { return portion.size(); }
    CAIRN_KERNEL void operator()(u32 /*item*/) const { settings[0u] = staged[portion.first()]; }
};

struct CreateBodies {
    Span<NewBody> staged;
    Portion portion;
    Bodies bodies;
    Joints joints;
    Span<Mobility<float>> mobility;

    CAIRN_KERNEL u32 size() const { return portion.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const NewBody& body = staged[portion.first() + i];
        const u32 id = body.id;
        bodies.poses[id] = body.pose;
        bodies.properties[id] = body.properties;
        bodies.velocity(id) = body.velocity;
        bodies.loads[id] = no_motion();
        bodies.first_collider[id] = body.first_collider;
        bodies.generations[id] = body.generation;
        mobility[id] = {};
        atomic_store(bodies.flag_words[id], body.flags);
        atomic_store(bodies.rest_time[id], 0u);
        bodies.burdens[id] = 0u;
        atomic_store(bodies.island[id], id);
        atomic_store(bodies.first_member[id], none);
        atomic_store(joints.first_end[id], none);
        atomic_max(bodies.counters.words[counter::body_slots], id + 1u);
        if (has(body.flags, body_flag::awake)) bodies.active.add(id);
    }
};

struct EditColliders {
    Span<ColliderEdit> staged;
    Portion portion;
    Colliders colliders;

    CAIRN_KERNEL u32 size() const { return portion.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const ColliderEdit& edit = staged[portion.first() + i];
        const u32 id = edit.id;
        colliders.records[id] = edit.record;
        colliders.traits[id] = edit.traits;
        colliders.body[id] = edit.body;
        colliders.next[id] = edit.next;

        const u32 old = colliders.status[id];
        const u32 odometer = has(edit.status, collider_status::replaced) ? 0u : odometer_in(old);
        colliders.status[id] = odometer | (old & collider_status::flags) | edit.status;
        if ((edit.status & collider_status::flags) != 0u) colliders.mark_moved(id, 0u);
    }
};

struct EditWords {
    Span<WordEdit> staged;
    Portion portion;
    Span<u32> skeletons, vehicles, wheels, vehicle_numbers, characters, breakables, deformables, continuum,
        groups;

    CAIRN_KERNEL u32 size() const { return portion.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const WordEdit& edit = staged[portion.first() + i];
        const Span<u32> words = words_of(edit.table);
        for (u32 k = 0; k < edit.count; ++k) words[edit.first + k] = edit.words[k];
    }

    CAIRN_INLINE Span<u32> words_of(WordTable table) const {
        if (table == WordTable::Skeletons) return skeletons;
        if (table == WordTable::Vehicles) return vehicles;
        if (table == WordTable::Wheels) return wheels;
        if (table == WordTable::VehicleNumbers) return vehicle_numbers;
        if (table == WordTable::Deformables) return deformables;
        if (table == WordTable::Continuum) return continuum;
        if (table == WordTable::ParticleGroups) return groups;
        return table == WordTable::Characters ? characters : breakables;
    }
};

/// Commands come sorted by body. The thread of a body's first applies all of that body's, in order.
struct ApplyCommands {
    Span<Command> staged;
    Portion portion;
    Span<NewBody> revisions;
    BodyActions act;

    CAIRN_KERNEL u32 size() const { return portion.size(); }

    CAIRN_KERNEL void operator()(u32 item) const {
        const u32 first = portion.first() + item;
        const u32 end = portion.first() + portion.size();
        const u32 body = staged[first].body;
        if (item != 0u && staged[first - 1u].body == body) return;
        for (u32 i = first; i < end && staged[i].body == body; ++i) {
            const Command command = staged[i];
            apply(command);
            if (u32(command.action) < u32(Action::Lull)) act.rouse(body);
        }
    }

    CAIRN_KERNEL void apply(const Command& command) const {
        const Bodies& bodies = act.bodies;
        const u32 body = command.body;
        const Vec3 nothing = splat(0.0f);
        const Vec3 moment =
            cross((command.second - bodies.poses[body].center) - bodies.poses[body].residual, command.first);
        switch (command.action) {
            case Action::Impulse:
                act.kick(body, command.first, nothing);
                break;
            case Action::ImpulseAtPoint:
                act.kick(body, command.first, moment);
                break;
            case Action::AngularImpulse:
                act.kick(body, nothing, command.first);
                break;
            case Action::Force:
                act.add_load(body, command.first, nothing);
                break;
            case Action::ForceAtPoint:
                act.add_load(body, command.first, moment);
                break;
            case Action::Torque:
                act.add_load(body, nothing, command.first);
                break;
            case Action::SetPose:
                act.place(body, command.first, command.rotation);
                break;
            case Action::SetVelocity:
                act.impose_velocity(body, command.first, command.second);
                break;
            case Action::MoveTo:
                act.aim(body, command.first, command.rotation, command.second.x);
                break;
            case Action::Enable:
                act.enable(body);
                break;
            case Action::Disable:
                act.withdraw(body, body_flag::enabled);
                break;
            case Action::Remove:
                act.withdraw(body, body_flag::enabled | body_flag::exists);
                break;
            case Action::PairAnew:
                act.mark_colliders(body, collider_reset);
                break;
            case Action::Unlink:
                act.unlink(body, command.index);
                break;
            case Action::Relink:
                bodies.first_collider[body] = command.index;
                break;
            case Action::Extend:
                bodies.properties[body].reach = max(bodies.properties[body].reach, command.first.x);
                break;
            case Action::Revise:
                act.revise(body, revisions[command.index].flags, revisions[command.index].properties);
                break;
            case Action::Link:
                act.link(body, command.more[0], command.more[1], command.index, command.more[2]);
                break;
            case Action::Release:
                act.release(body, command.index);
                break;
            case Action::Disturb:
                act.disturb(body, 0u);
                break;
            case Action::SetJointPosition:
                act.set_joint_position(body, command.rotation);
                break;
            case Action::SetJointRates:
                act.set_joint_rates(body, command.first);
                break;
            case Action::Lull:
                bodies.raise(body, body_flag::lulled);
                bodies.counters.raise(counter::lull_wanted);
                act.impose_velocity(body, nothing, nothing);
                bodies.loads[body] = no_motion();
                break;
            case Action::EndLull:
                bodies.lower(body, body_flag::lulled);
                break;
            case Action::Translate:
                act.translate(body, command.first);
                break;
            default:
                break;
        }
    }
};

}  // namespace cairn::core
