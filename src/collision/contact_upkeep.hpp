/// What happens to contacts between the narrow phase's visits.
#pragma once

#include "collision/materials.hpp"
#include "collision/pairs.hpp"
#include "state/islands.hpp"

namespace cairn::core {

/// The step's commit point. Before it, the step has written only scratch and caches; after it, every list is
/// bounded by a pool's capacity, and nothing can overflow.
struct CommitOrHalt {
    Counters counters;
    Pool pairs;
    Pool contacts;

    CAIRN_KERNEL u32 size() const { return counters.unless_halted(1u); }

    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        if (pairs.needed() > pairs.capacity || contacts.needed() > contacts.capacity) {
            counters.set(counter::halted, 1u);
            return;
        }
        pairs.commit();
        contacts.commit();
        counters.count_step();
    }
};

/// Brings to life the contacts that the narrow phase wrote into borrowed slots.
struct AdoptContacts {
    Bodies bodies;
    Pairs pairs;
    Contacts contacts;

    CAIRN_KERNEL u32 size() const { return contacts.pool.borrowed.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = contacts.pool.borrowed.at(i);
        const ContactRecord<float>& contact = contacts.records[slot];
        const u32 flags_a = bodies.flags(contact.body_a);
        const u32 flags_b = bodies.flags(contact.body_b);
        const u32 status =
            with_point_count(constraint_status::live | constraint_status::uncolored, contact.point_count);
        contacts.status[slot] = with_solved_flag(status, flags_a, flags_b);
        if (contact.part == 0u) pairs.records[contact.pair].contact = slot;
        contacts.ends[slot] = ends_of(contact);
        contacts.pool.active.add(slot);

        // Bodies that start asleep and touching must wake as one.
        if (is_asleep(flags_a) && is_asleep(flags_b))
            join_islands(bodies, contact.body_a, contact.body_b, true);
        if (has(flags_a | flags_b, body_flag::awake)) {
            bodies.request_wake(contact.body_a);
            bodies.request_wake(contact.body_b);
        }
    }
};

/// Gives each pair with a mesh its fresh chain of contacts, which takes over the old one's colours.
struct ReplaceChains {
    Bodies bodies;
    Pairs pairs;
    Contacts contacts;

    CAIRN_KERNEL u32 size() const { return pairs.approaching.size(u32(PairKind::Mesh)); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 pair = pairs.approaching.at(u32(PairKind::Mesh), i);
        const u32 first = pairs.records[pair].contact;
        u32 fresh = pairs.fresh_chains[i];
        pairs.records[pair].contact = fresh;
        if (first == pair_state::apart) return;

        bodies.request_wake(contacts.records[first].body_a);
        bodies.request_wake(contacts.records[first].body_b);
        for (u32 old = first; old != pair_state::apart && fresh != pair_state::apart;
             old = contacts.records[old].next) {
            contacts.status[fresh] =
                with_color(contacts.status[fresh], 0u) | lasting_part_of(contacts.status[old]);
            contacts.status[old] = with_color(contacts.status[old], constraint_status::uncolored);
            fresh = contacts.records[fresh].next;
        }
        contacts.end(first, bodies);
    }
};

/// Queues the contacts whose manifolds are out of date, and wakes the sleepers that something has stirred.
struct ReviewContacts {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return contacts.pool.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = contacts.pool.active.at(i);
        const u32 status = contacts.status[slot];
        if (!has(status, constraint_status::live)) return;

        ContactRecord<float>& contact = contacts.records[slot];
        const u32 status_a = colliders.status[contact.collider_a];
        const u32 status_b = colliders.status[contact.collider_b];
        const bool placed = has(status_a | status_b, collider_status::placed);
        if (!has(status, constraint_status::solved)) {
            if (!placed && !bodies.is_awake(contact.body_a) && !bodies.is_awake(contact.body_b)) return;
            bodies.request_wake(contact.body_a);
            bodies.request_wake(contact.body_b);
        }
        if (!(placed || contact.wear >= 1.0f) || contact.part != 0u) return;
        pairs.worn.push(queue_for(status_a, status_b), contact.pair);
        if (!placed) return;
        const Collider& a = colliders.records[contact.collider_a];
        combine_colliders(contact, a, a.surface, colliders.records[contact.collider_b], colliders.margin);
    }
};

}  // namespace cairn::core
