/// Computes the manifolds of one kind of convex pair.
#pragma once

#include "collision/contact_writer.hpp"
#include "geometry/collide.hpp"

namespace cairn::core {

/// Runs twice in a step. Before the commit point it tries the approaching pairs, and writes new contacts into
/// borrowed slots. After it, it renews worn contacts in place, which needs no more room.
template <PairKind kind>
struct NarrowPhase {
    Queues queues;
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    Contacts contacts;

    static constexpr u32 cpu_grain = 32;

    CAIRN_KERNEL u32 size() const { return queues.size(u32(kind)); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 pair_slot = queues.at(u32(kind), i);
        const Pair pair = pairs.records[pair_slot];

        // In the larger shape's frame, a wide floor's faces are exact.
        const bool swap =
            colliders.records[pair.second].shape.reach > colliders.records[pair.first].shape.reach;
        const u32 a = swap ? pair.second : pair.first;
        const u32 b = swap ? pair.first : pair.second;
        const PairPlacement placement = place_pair(bodies, colliders, a, b);
        const Shape shape_a = colliders.records[a].shape;
        const Shape shape_b = colliders.records[b].shape;
        const Manifold manifold =
            collide<kind>(shape_a, shape_b, placement.b_in_a, colliders.margin, colliders.geometry);

        const bool touched = pair.contact < pair_state::apart;
        if (manifold.count == 0u) {
            pairs.records[pair_slot].clear_until =
                colliders.clear_until(a, b, manifold.gap - colliders.margin);
            if (touched) {
                contacts.end(pair.contact, bodies);
                pairs.records[pair_slot].contact = pair_state::apart;
            }
            return;
        }

        const ContactWriter writer = {bodies, colliders, contacts};
        const u32 slot = touched ? pair.contact : contacts.pool.borrow();
        if (slot == none) return;
        if (touched) {
            contacts.status[slot] = with_point_count(contacts.status[slot], manifold.count);
        } else {
            contacts.records[slot] = writer.blank(pair_slot, a, colliders.records[a].surface, b);
        }
        if (!writer.store(slot, slot, manifold, placement, shape_a, shape_b)) return;
        // The new contact of an edited collider comes here again in this step.
        if (touched || !has(colliders.status[a] | colliders.status[b], collider_status::placed))
            contacts.doubtful.push(slot);
    }
};

}  // namespace cairn::core
