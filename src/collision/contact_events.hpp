/// The events of the contacts whose colliders ask for them.
#pragma once

#include "state/contacts.hpp"
#include "state/events.hpp"

namespace cairn::core {

/// Before the solver changes the velocities.
struct NoteClosingSpeeds {
    Bodies bodies;
    Colliders colliders;
    Contacts contacts;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return contacts.pool.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = contacts.pool.active.at(i);
        if (!has(contacts.status[slot], constraint_status::solved)) return;
        ContactRecord<float>& contact = contacts.records[slot];
        if (!has(colliders.status[contact.collider_a] | colliders.status[contact.collider_b],
                 collider_status::watched))
            return;

        const Spatial<float> a = bodies.velocity(contact.body_a);
        const Spatial<float> b = bodies.velocity(contact.body_b);
        float speed = 0.0f;
        for (u32 k = 0; k < contact.point_count; ++k) {
            const PointRecord<float> point = contacts.point(slot, k);
            speed = max(speed, dot(contact.normal, (a.linear + cross(a.angular, point.arm_a)) -
                                                       (b.linear + cross(b.angular, point.arm_b))));
        }
        contact.closing_speed = speed;
    }
};

/// After the solver has stored its results, and before the bodies move.
struct WatchContacts {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;
    EventLog events;
    u32 only_parted;  ///< For an extra run before bodies are put to sleep, after which their pairs go unseen.

    static constexpr u32 cpu_grain = 512;

    /// A pair's contacts, summed up.
    struct Touch {
        float gap;
        float force;
        u32 strongest;
    };

    /// The active pairs see to those with a body awake, and the new pairs to the rest.
    CAIRN_KERNEL u32 size() const { return pairs.pool.active.size() + pairs.pool.borrowed.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 active = pairs.pool.active.size();
        const u32 slot = i < active ? pairs.pool.active.at(i) : pairs.pool.borrowed.at(i - active);
        const Pair pair = pairs.records[slot];
        if (pair.contact == pair_state::free || (only_parted != 0u && pair.contact != pair_state::apart))
            return;
        const u32 status = colliders.status[pair.first] | colliders.status[pair.second];
        if (!has(status, collider_status::watched) || has(status, collider_status::trigger)) return;
        const bool awake =
            bodies.is_awake(colliders.body[pair.first]) || bodies.is_awake(colliders.body[pair.second]);
        if (awake == (i < active)) watch(slot, pair);
    }

    CAIRN_KERNEL void watch(u32 slot, const Pair& pair) const {
        const ColliderTraits a = colliders.traits[pair.first];
        const ColliderTraits b = colliders.traits[pair.second];
        const u32 reports = a.reports | b.reports;
        const Touch touch = sum_up(pair.contact);
        const bool touched = pairs.touching[slot] != touch_state::apart;
        const bool touching =
            touch.force > 0.0f || touch.gap <= (touched ? parting_share : touch_share) * colliders.margin;
        const u32 state = has(reports, collider_report::touch) ? touch_state::reported : touch_state::silent;
        pairs.touching[slot] = touching ? state : touch_state::apart;
        if (!touching) {
            if (touched && state == touch_state::reported)
                events.note(pair_event(bodies, colliders, pair.first, pair.second, EventPhase::End));
            return;
        }

        EventRecord event = describe(touch, touched ? EventPhase::Persist : EventPhase::Begin);
        if (has(reports, touched ? collider_report::persist : collider_report::touch)) events.note(event);
        event.kind = EventKind::Impact;
        if (touch.force > 0.0f && event.speed > min(a.impact_speed, b.impact_speed)) events.note(event);
    }

    CAIRN_INLINE Touch sum_up(u32 first) const {
        Touch touch = {huge, 0.0f, first};
        for (u32 slot = first; slot != pair_state::apart; slot = contacts.records[slot].next) {
            const ContactRecord<float>& contact = contacts.records[slot];
            touch.force += contact.mean_normal_force;
            if (contact.mean_normal_force > contacts.records[touch.strongest].mean_normal_force)
                touch.strongest = slot;
            for (u32 k = 0; k < contact.point_count; ++k)
                touch.gap = min(touch.gap, contacts.point(slot, k).separation);
        }
        return touch;
    }

    /// The point is the middle of those that are nearest.
    CAIRN_INLINE EventRecord describe(const Touch& touch, EventPhase phase) const {
        const ContactRecord<float>& contact = contacts.records[touch.strongest];
        float nearest = huge;
        for (u32 k = 0; k < contact.point_count; ++k)
            nearest = min(nearest, contacts.point(touch.strongest, k).separation);
        Vec3 sum = splat(0.0f);
        float count = 0.0f;
        for (u32 k = 0; k < contact.point_count; ++k) {
            const PointRecord<float> point = contacts.point(touch.strongest, k);
            if (point.separation > nearest + touch_share * colliders.margin) continue;
            sum += point.arm_b;
            count += 1.0f;
        }

        EventRecord event = pair_event(bodies, colliders, contact.collider_a, contact.collider_b, phase);
        event.point = bodies.poses[contact.body_b].center + (1.0f / count) * sum;
        event.normal = contact.normal;
        event.impulse = touch.force * bodies.counters.step_length();
        event.speed = contact.closing_speed;
        return event;
    }
};

}  // namespace cairn::core
