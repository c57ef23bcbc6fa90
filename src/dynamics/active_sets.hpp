/// Lists the active bodies, pairs, contacts and joints afresh, in the steps where something woke or fell
/// asleep. All other steps walk only those lists, so sleepers cost them nothing.
#pragma once

#include "state/contacts.hpp"

namespace cairn::core {

struct ActiveSets {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;
    Constraints joints;

    CAIRN_INLINE u32 if_relisting(u32 extent) const {
        return bodies.counters.get(counter::relisting) != 0u ? bodies.counters.size(extent) : 0u;
    }

    /// A collider that an edit has moved needs its pairs looked at, even if its body is static.
    CAIRN_INLINE bool is_stirring(u32 collider) const {
        return bodies.is_awake(colliders.body[collider]) ||
               has(colliders.status[collider], collider_status::moved);
    }
};

struct BeginRelisting {
    ActiveSets sets;

    CAIRN_KERNEL u32 size() const { return sets.bodies.counters.unless_halted(1u); }

    CAIRN_KERNEL void operator()(u32 /*item*/) const {
        const u32 wanted = sets.bodies.counters.get(counter::relist_wanted);
        sets.bodies.counters.set(counter::relisting, wanted);
        if (wanted == 0u) return;
        sets.bodies.counters.set(counter::relist_wanted, 0u);
        sets.bodies.wake_requests.clear();
        sets.bodies.active.list.clear();
        sets.pairs.pool.active.list.clear();
        sets.contacts.pool.active.list.clear();
        sets.joints.active.list.clear();
    }
};

/// One dispatch for all four: item i is slot i of each.
struct Relist {
    ActiveSets sets;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const {
        return max(max(sets.if_relisting(counter::body_slots), sets.if_relisting(counter::joint_slots)),
                   max(sets.if_relisting(counter::pair_slots), sets.if_relisting(counter::contact_slots)));
    }

    CAIRN_KERNEL void operator()(u32 slot) const {
        if (slot < sets.bodies.counters.get(counter::body_slots)) relist_body(slot);
        if (slot < sets.bodies.counters.get(counter::pair_slots)) relist_pair(slot);
        if (slot < sets.bodies.counters.get(counter::contact_slots)) relist_contact(slot);
        if (slot < sets.bodies.counters.get(counter::joint_slots)) relist_joint(slot);
    }

    CAIRN_KERNEL void relist_joint(u32 joint) const {
        const u32 status = sets.joints.status[joint];
        const u32 flags_a = sets.bodies.flags(sets.joints.ends[joint].a);
        const u32 flags_b = sets.bodies.flags(sets.joints.ends[joint].b);
        const bool live = has(status, constraint_status::live);
        if (live) sets.joints.status[joint] = with_solved_flag(status, flags_a, flags_b);
        sets.joints.active.relist(joint, live && has(flags_a | flags_b, body_flag::awake));
    }

    CAIRN_KERNEL void relist_body(u32 body) const {
        const u32 waking = body_flag::wake_requested | body_flag::island_woken;
        if ((sets.bodies.flags(body) & waking) != 0u) sets.bodies.lower(body, waking);
        sets.bodies.active.relist(body, sets.bodies.is_awake(body));
    }

    CAIRN_KERNEL void relist_pair(u32 slot) const {
        const Pair pair = sets.pairs.records[slot];
        sets.pairs.pool.active.relist(slot,
                                      pair.contact != pair_state::free &&
                                          (sets.is_stirring(pair.first) || sets.is_stirring(pair.second)));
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
