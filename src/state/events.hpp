/// The log of events that the host has yet to take. A kernel's events lie in any order, but after those of
/// earlier kernels.
#pragma once

#include "state/colliders.hpp"

namespace cairn::core {

enum class EventKind : u32 { Contact, Impact, Trigger, Sleep, Break, Fracture };

/// In the order of `cairn::Phase`. `Retire` is an end because the pair is void, and it may be found anew.
enum class EventPhase : u32 { Begin, Persist, End, Retire };

/// A body and one of its colliders, or a joint, as handles.
struct Party {
    u32 body, body_generation;
    u32 part, part_generation;
};

struct alignas(16) EventRecord {
    u32 step;
    EventKind kind;
    EventPhase phase;  ///< Sleep begins and ends.
    u32 trigger_group;
    Party a, b;  ///< A trigger is a.
    Vec3 point;  ///< Or a broken joint's force.
    float impulse;
    Vec3 normal;  ///< Or its torque.
    float speed;
    u32 reports;  ///< What the two colliders ask for.
    u32 padding[3];
};

CAIRN_INLINE Party party_of(const Bodies& bodies, const Colliders& colliders, u32 collider) {
    const u32 body = colliders.traits[collider].body;
    return {body, bodies.generations[body], collider, colliders.traits[collider].generation};
}

/// An event between two colliders: a trigger's if either is one, and otherwise a contact's.
CAIRN_INLINE EventRecord pair_event(const Bodies& bodies, const Colliders& colliders, u32 a, u32 b,
                                    EventPhase phase) {
    const bool swap = has(colliders.status[b], collider_status::trigger);
    const u32 first = swap ? b : a;
    EventRecord event = {};
    event.kind =
        has(colliders.status[first], collider_status::trigger) ? EventKind::Trigger : EventKind::Contact;
    event.phase = phase;
    event.trigger_group = colliders.traits[first].trigger_group;
    event.reports = colliders.traits[a].reports | colliders.traits[b].reports;
    event.a = party_of(bodies, colliders, first);
    event.b = party_of(bodies, colliders, swap ? a : b);
    return event;
}

struct EventLog {
    Span<EventRecord> records;
    Counters counters;
    u32 capacity;  ///< Zero until something asks for events.
    u32 lead;      ///< 1 if what is noted belongs to the next step.

    /// Only after the commit point.
    CAIRN_KERNEL void note(const EventRecord& event) const {
        const u32 step = counters.get(counter::steps_begun) + lead;
        u32 place = atomic_load(counters.words[counter::events]);
        if (place < capacity) place = counters.add(counter::events, 1u);
        if (place < capacity) {
            records[place] = event;
            records[place].step = step;
        } else {
            atomic_max(counters.words[counter::first_lost_step], ~step);
            atomic_max(counters.words[counter::last_lost_step], step);
        }
    }

    CAIRN_KERNEL void note_sleep(const Bodies& bodies, u32 body, EventPhase phase) const {
        if (!has(bodies.flags(body), body_flag::reports_sleep)) return;
        EventRecord event = {};
        event.kind = EventKind::Sleep;
        event.phase = phase;
        event.a = {body, bodies.generations[body], 0u, 0u};
        note(event);
    }

    CAIRN_INLINE EventLog for_next_step() const { return {records, counters, capacity, 1u}; }
};

}  // namespace cairn::core
