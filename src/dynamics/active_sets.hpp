/// A step walks only the lists of active bodies, pairs, contacts and joints, so sleepers cost it nothing.
/// What wakes or is edited adds its own to them, and they are listed afresh whenever sleep has changed.
#pragma once

#include "state/contacts.hpp"
#include "state/islands.hpp"
#include "state/joints.hpp"

namespace cairn::core {

/// How far one thread follows a list before a scan of all slots is the quicker way to the same result.
struct Patience {
    u32 shift;  ///< The logarithm of the slots that are scanned in the time of one hop.

    CAIRN_INLINE u32 hops(const Counters& counters, u32 slots) const {
        return 64u + (counters.get(slots) >> shift);
    }

    /// Uses up a hop. The last one asks for the scan.
    CAIRN_INLINE bool allows(const Counters& counters, u32& hops_left) const {
        if (hops_left != 0u) --hops_left;
        if (hops_left == 0u) counters.raise(counter::scan_wanted);
        return hops_left != 0u;
    }
};

/// Where an active list's slots wait while it is listed afresh.
struct Stash {
    Span<u32> bodies, pairs, contacts, joints;
};

struct ActiveSets {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;
    Joints joints;
    Stash stash;

    /// A collider that an edit has moved needs its pairs looked at, even if its body is static.
    CAIRN_INLINE bool is_stirring(u32 collider) const {
        return bodies.is_awake(colliders.body[collider]) ||
               has(colliders.status[collider], collider_status::moved);
    }
};

/// Lists the stirred bodies with their pairs, contacts and joints, and the pairs of edited colliders.
struct Activate {
    ActiveSets sets;
    Patience patience;

    static constexpr u32 cpu_grain = 64;

    CAIRN_KERNEL u32 size() const {
        return max(max(sets.bodies.stirred.size(), sets.bodies.wake_requests.size()),
                   sets.colliders.moved.size());
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Bodies& bodies = sets.bodies;
        if (i < bodies.wake_requests.size()) {
            bodies.lower(bodies.wake_requests.at(i), body_flag::wake_requested);
            bodies.lower(island_root(bodies, bodies.wake_requests.at(i)), body_flag::island_woken);
        }
        u32 hops = patience.hops(bodies.counters, counter::pair_slots);
        if (i < bodies.stirred.size()) activate_body(bodies.stirred.at(i), hops);
        if (i >= sets.colliders.moved.size()) return;
        const u32 collider = sets.colliders.moved.at(i);
        if ((sets.colliders.status[collider] & (collider_status::placed | collider_status::replaced)) != 0u)
            activate_pairs(collider, hops);
    }

    CAIRN_KERNEL void activate_body(u32 body, u32& hops) const {
        sets.bodies.lower(body, body_flag::stirred);
        if (!has(sets.bodies.flags(body), body_flag::exists)) return;
        sets.bodies.active.add(body);
        for (u32 collider = sets.bodies.first_collider[body]; collider != none;
             collider = sets.colliders.next[collider]) {
            activate_pairs(collider, hops);
        }
        for (u32 end = atomic_load(sets.joints.first_end[body]);
             end != none && patience.allows(sets.bodies.counters, hops); end = sets.joints.next_end[end]) {
            sets.joints.all.active.add(end / 2u);
        }
    }

    CAIRN_KERNEL void activate_pairs(u32 collider, u32& hops) const {
        const DormantPairs& dormant = sets.pairs.dormant;
        if (dormant.in_use == 0u) return;
        for (u32 node = atomic_load(dormant.first[collider]);
             node != 0u && patience.allows(sets.bodies.counters, hops); node = dormant.next[node]) {
            const u32 pair = dormant.pair_of(node);
            sets.pairs.pool.active.add(pair);
            for (u32 slot = sets.pairs.records[pair].contact; slot < pair_state::apart;
                 slot = sets.contacts.records[slot].next) {
                sets.contacts.pool.active.add(slot);
            }
        }
    }
};

/// This and `Relist` have one dispatch for all four lists: item i is place i of each.
struct StashActive {
    ActiveSets sets;

    static constexpr u32 cpu_grain = 8192;

    CAIRN_KERNEL u32 size() const {
        if (sets.bodies.counters.get(counter::relist_wanted) == 0u) return 0u;
        return max(max(sets.bodies.active.size(), sets.pairs.pool.active.size()),
                   max(sets.contacts.pool.active.size(), sets.joints.all.active.size()));
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        if (i < sets.bodies.active.size()) sets.stash.bodies[i] = sets.bodies.active.at(i);
        if (i < sets.pairs.pool.active.size()) sets.stash.pairs[i] = sets.pairs.pool.active.at(i);
        if (i < sets.contacts.pool.active.size()) sets.stash.contacts[i] = sets.contacts.pool.active.at(i);
        if (i < sets.joints.all.active.size()) sets.stash.joints[i] = sets.joints.all.active.at(i);
    }
};

struct BeginRelisting {
    ActiveSets sets;

    CAIRN_KERNEL u32 size() const { return sets.bodies.counters.unless_halted(1u); }

    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        const Counters& counters = sets.bodies.counters;
        begin(0u, sets.bodies.active.list, counter::body_slots);
        begin(1u, sets.pairs.pool.active.list, counter::pair_slots);
        begin(2u, sets.contacts.pool.active.list, counter::contact_slots);
        begin(3u, sets.joints.all.active.list, counter::joint_slots);
        counters.set(counter::scanning, counters.get(counter::scan_wanted));
        counters.set(counter::scan_wanted, 0u);
        counters.set(counter::relist_wanted, 0u);
        sets.bodies.wake_requests.clear();
        sets.bodies.stirred.clear();
    }

    CAIRN_INLINE void begin(u32 which, const List& list, u32 slots) const {
        const Counters& counters = sets.bodies.counters;
        const bool scan = counters.get(counter::scan_wanted) != 0u;
        const bool wanted = scan || counters.get(counter::relist_wanted) != 0u;
        counters.set(counter::relisted + which, wanted ? counters.get(scan ? slots : list.length) : 0u);
        if (wanted) list.clear();
    }
};

/// Goes through the stash or, in a scan, through all slots.
struct Relist {
    ActiveSets sets;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_INLINE u32 count(u32 which) const { return sets.bodies.counters.size(counter::relisted + which); }
    CAIRN_KERNEL u32 size() const { return max(max(count(0u), count(1u)), max(count(2u), count(3u))); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const bool scan = sets.bodies.counters.get(counter::scanning) != 0u;
        if (i < count(0u)) relist_body(scan ? i : sets.stash.bodies[i]);
        if (i < count(1u)) relist_pair(scan ? i : sets.stash.pairs[i]);
        if (i < count(2u)) relist_contact(scan ? i : sets.stash.contacts[i]);
        if (i < count(3u)) relist_joint(scan ? i : sets.stash.joints[i]);
    }

    CAIRN_KERNEL void relist_joint(u32 joint) const {
        const u32 status = sets.joints.all.status[joint];
        const u32 flags_a = sets.bodies.flags(sets.joints.all.ends[joint].a);
        const u32 flags_b = sets.bodies.flags(sets.joints.all.ends[joint].b);
        const bool live = has(status, constraint_status::live);
        if (live) sets.joints.all.status[joint] = with_solved_flag(status, flags_a, flags_b);
        sets.joints.all.active.relist(joint, live && has(flags_a | flags_b, body_flag::awake));
    }

    CAIRN_KERNEL void relist_body(u32 body) const {
        sets.bodies.active.relist(body, sets.bodies.is_awake(body));
    }

    CAIRN_KERNEL void relist_pair(u32 slot) const {
        const Pair pair = sets.pairs.records[slot];
        const bool live = pair.contact != pair_state::free;
        const bool active = live && (sets.is_stirring(pair.first) || sets.is_stirring(pair.second));
        sets.pairs.pool.active.relist(slot, active);
        if (active || !live) return;
        sets.pairs.dormant.link(sets.pairs.dormant.node_of(slot, 0u), pair.first);
        sets.pairs.dormant.link(sets.pairs.dormant.node_of(slot, 1u), pair.second);
    }

    CAIRN_KERNEL void relist_contact(u32 slot) const {
        const u32 status = sets.contacts.status[slot];
        bool active = false;
        if (has(status, constraint_status::live)) {
            const ContactRecord<float>& contact = sets.contacts.records[slot];
            sets.contacts.status[slot] = with_solved_flag(status, sets.bodies.flags(contact.body_a),
                                                          sets.bodies.flags(contact.body_b));
            active = sets.is_stirring(contact.collider_a) || sets.is_stirring(contact.collider_b);
        }
        sets.contacts.pool.active.relist(slot, active);
    }
};

}  // namespace cairn::core
