/// The life of a pair: found when two fat boxes meet, watched while it is apart, lost when they part.
#pragma once

#include "collision/tree.hpp"
#include "state/contacts.hpp"
#include "state/events.hpp"
#include "state/joints.hpp"

namespace cairn::core {

CAIRN_INLINE bool accepts(const CollisionFilter& filter, const CollisionFilter& other) {
    return ((filter.mask[0] & other.membership[0]) | (filter.mask[1] & other.membership[1])) != 0u;
}

CAIRN_INLINE bool may_push(const Bodies& bodies, const Joints& joints, u32 a, u32 b) {
    const u32 flags_a = bodies.flags(a);
    const u32 flags_b = bodies.flags(b);
    if (!has(flags_a | flags_b, body_flag::dynamic)) return false;
    if (has(flags_a & flags_b, body_flag::link) && bodies.links.leader(a) == bodies.links.leader(b) &&
        joints.skeletons.keeps_apart(bodies.links.skeleton(a), bodies.links.index(a), bodies.links.index(b)))
        return false;
    // A body that is not dynamic may anchor very many joints.
    const bool from_a = has(flags_a, body_flag::dynamic);
    return !has(flags_a & flags_b, body_flag::jointed) || !joints.separates(from_a ? a : b, from_a ? b : a);
}

/// Whether two colliders may touch, or one may sense the other.
CAIRN_KERNEL bool may_collide(const Bodies& bodies, const Colliders& colliders, const Joints& joints, u32 a,
                              u32 b) {
    const u32 body_a = colliders.body[a];
    const u32 body_b = colliders.body[b];
    const bool senses_a = has(colliders.status[a], collider_status::trigger);
    const bool senses_b = has(colliders.status[b], collider_status::trigger);
    if (body_a == body_b || (senses_a && senses_b)) return false;
    if (!senses_a && !senses_b && !may_push(bodies, joints, body_a, body_b)) return false;
    const CollisionFilter& filter_a = colliders.records[a].filter;
    const CollisionFilter& filter_b = colliders.records[b].filter;
    return accepts(filter_a, filter_b) && accepts(filter_b, filter_a);
}

CAIRN_INLINE u32 queue_for(u32 status_a, u32 status_b) {
    if (has(status_a | status_b, collider_status::trigger)) return trigger_queue;
    return u32(pair_kind(kind_in(status_a), kind_in(status_b)));
}

/// Searches the tree around each collider that has a new fat box.
struct FindPairs {
    Tree tree;
    Bodies bodies;
    Colliders colliders;
    Joints joints;
    Pairs pairs;

    static constexpr u32 cpu_grain = 16;

    CAIRN_KERNEL u32 size() const { return colliders.moved.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 self = colliders.moved.at(i);
        const CollisionFilter& filter = colliders.records[self].filter;
        if ((filter.mask[0] | filter.mask[1]) == 0u) return;
        const FatBoxes boxes = colliders.boxes[self];
        TreeWalk walk = start_walk(tree, boxes.now);
        while (true) {
            const u32 other = next_collider(tree, walk);
            if (other == none) return;
            // If both have moved, both find the pair, and the lower id reports it.
            const u32 status = colliders.status[other];
            if (other <= self && has(status, collider_status::moved)) continue;
            if (overlaps(boxes.before, colliders.boxes[other].before)) continue;
            if (!may_collide(bodies, colliders, joints, self, other)) continue;

            const u32 slot = pairs.pool.borrow();
            if (slot == none) continue;
            pairs.records[slot] = {min(self, other), max(self, other), pair_state::free, 0u};
            pairs.approaching.push(queue_for(colliders.status[self], status), slot);
        }
    }
};

/// Notes the pairs that are lost, and queues those that have moved far enough to touch. A mesh's contacts
/// may grow in number when they are renewed, so they too are queued now, before the commit point.
struct ReviewPairs {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return pairs.pool.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = pairs.pool.active.at(i);
        const Pair pair = pairs.records[slot];
        if (pair.contact == pair_state::free) return;

        const u32 first = colliders.status[pair.first];
        const u32 second = colliders.status[pair.second];
        const u32 flags = first | second;
        if (has(flags, collider_status::moved) &&
            (has(flags, collider_status::replaced) ||
             !overlaps(colliders.boxes[pair.first].now, colliders.boxes[pair.second].now))) {
            pairs.lost.push(slot);
            return;
        }
        const bool apart = pair.contact == pair_state::apart;
        if (!apart && kind_in(first) != ShapeKind::Mesh && kind_in(second) != ShapeKind::Mesh) return;
        if (!has(flags, collider_status::placed)) {
            const bool due = apart ? i32(pair.clear_until - odometer_in(first) - odometer_in(second)) <= 0
                                   : contacts.records[pair.contact].wear >= 1.0f;
            if (!due) return;
            // A trigger must still see where a body has come to rest.
            const bool stirring = has(flags, collider_status::trigger | collider_status::moved) ||
                                  bodies.is_awake(colliders.body[pair.first]) ||
                                  bodies.is_awake(colliders.body[pair.second]);
            if (!stirring) return;
        }
        pairs.approaching.push(queue_for(first, second), slot);
    }
};

struct AdoptPairs {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;

    CAIRN_KERNEL u32 size() const { return pairs.pool.borrowed.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = pairs.pool.borrowed.at(i);
        pairs.records[slot].contact = pair_state::apart;
        pairs.pool.active.add(slot);
        if (pairs.dormant.in_use != 0u && !bodies.is_awake(colliders.body[pairs.records[slot].first]) &&
            !bodies.is_awake(colliders.body[pairs.records[slot].second]))
            bodies.counters.raise(counter::relist_wanted);
    }
};

struct RetirePairs {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;
    EventLog events;

    CAIRN_KERNEL u32 size() const { return pairs.lost.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = pairs.lost.at(i);
        const u32 contact = pairs.records[slot].contact;
        if (contact != pair_state::apart) {
            bodies.request_wake(contacts.records[contact].body_a);
            bodies.request_wake(contacts.records[contact].body_b);
            contacts.end(contact, bodies);
        }
        if (events.capacity != 0u) {
            const Pair pair = pairs.records[slot];
            if (pairs.touching[slot] == touch_state::reported)
                events.note(pair_event(bodies, colliders, pair.first, pair.second, EventPhase::Retire));
            pairs.touching[slot] = touch_state::apart;
        }
        pairs.records[slot].contact = pair_state::free;
        pairs.pool.free.push(slot);
    }
};

/// Takes the retired pairs out of the dormant lists. Of several in a row, the first cuts them all out.
struct UnlinkPairs {
    Colliders colliders;
    Pairs pairs;

    CAIRN_KERNEL u32 size() const { return pairs.lost.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = pairs.lost.at(i);
        unlink(pairs.dormant.node_of(slot, 0u), pairs.records[slot].first);
        unlink(pairs.dormant.node_of(slot, 1u), pairs.records[slot].second);
    }

    CAIRN_INLINE bool is_retired(u32 node) const {
        return node > DormantPairs::at_front &&
               pairs.records[pairs.dormant.pair_of(node)].contact == pair_state::free;
    }

    CAIRN_KERNEL void unlink(u32 node, u32 collider) const {
        const DormantPairs& lists = pairs.dormant;
        const u32 before = atomic_load(lists.previous[node]);
        if (before == 0u) return;
        // Its whole list goes, however long.
        if (has(colliders.status[collider], collider_status::replaced)) {
            atomic_store(lists.previous[node], 0u);
            atomic_store(lists.first[collider], 0u);
            return;
        }
        if (is_retired(before)) return;

        for (; is_retired(node); node = lists.next[node]) atomic_store(lists.previous[node], 0u);
        if (node != 0u) atomic_store(lists.previous[node], before);
        if (before == DormantPairs::at_front) {
            atomic_store(lists.first[collider], node);
        } else {
            lists.next[before] = node;
        }
    }
};

}  // namespace cairn::core
