/// Computes manifolds for one kind of pair, and turns them into contacts.
#pragma once

#include "collision/materials.hpp"
#include "geometry/collide.hpp"

namespace cairn::core {

/// Where two colliders are, in terms that keep their precision far from the origin.
struct PairPlacement {
    Quat rotation_a;
    Vec3 offset_a, offset_b;  ///< From each body's centre of mass to its collider, in world axes.
    Transform b_in_a;
};

CAIRN_INLINE PairPlacement place_pair(const BodyPose& a, const Transform& local_a, const BodyPose& b,
                                      const Transform& local_b) {
    const Quat rotation_a = a.rotation * local_a.rotation;
    const Vec3 offset_a = rotate(a.rotation, local_a.position);
    const Vec3 offset_b = rotate(b.rotation, local_b.position);
    const Vec3 between = (b.center - a.center) + (b.residual - a.residual) + (offset_b - offset_a);
    return {rotation_a,
            offset_a,
            offset_b,
            {conjugate(rotation_a) * (b.rotation * local_b.rotation), unrotate(rotation_a, between)}};
}

/// A contact's points before the narrow phase replaces them.
struct OldPoints {
    u32 unclaimed;  ///< A bit for each.
    u32 features[max_manifold_points];
    Vec3 arms[max_manifold_points];
    float forces[max_manifold_points];
};

/// Takes the force of the old point with the same feature. Rounding can rename a feature, and a stack that
/// loses its warm start sways, so failing that it takes the nearest old point's, within `range`.
CAIRN_INLINE float inherit_force(OldPoints& old, u32 feature, const Vec3& arm, float range) {
    float nearest = range * range;
    float force = 0.0f;
    u32 claimed = 0;
    for (u32 k = 0; k < max_manifold_points; ++k) {
        if (!has(old.unclaimed, 1u << k)) continue;
        const float distance = old.features[k] == feature ? -1.0f : length_squared(old.arms[k] - arm);
        if (distance >= nearest) continue;
        nearest = distance;
        force = old.forces[k];
        claimed = 1u << k;
    }
    old.unclaimed &= ~claimed;
    return force;
}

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
        const PairPlacement placement =
            place_pair(bodies.poses[colliders.body[a]], colliders.records[a].local,
                       bodies.poses[colliders.body[b]], colliders.records[b].local);
        const Shape shape_a = colliders.records[a].shape;
        const Shape shape_b = colliders.records[b].shape;
        const Manifold manifold =
            collide<kind>(shape_a, shape_b, placement.b_in_a, colliders.margin, colliders.geometry);

        const bool touched = pair.contact < pair_state::apart;
        if (manifold.count == 0u) {
            pairs.records[pair_slot].clear_until = odometer_in(colliders.status[a]) +
                                                   odometer_in(colliders.status[b]) +
                                                   colliders.ticks_in(manifold.gap - colliders.margin, 5e5f);
            if (touched) {
                contacts.end(pair.contact, bodies);
                pairs.records[pair_slot].contact = pair_state::apart;
            }
            return;
        }

        const u32 slot = touched ? pair.contact : contacts.pool.borrow();
        if (slot == none) return;
        if (touched) {
            contacts.status[slot] = with_point_count(contacts.status[slot], manifold.count);
        } else {
            begin_contact(slot, pair_slot, a, b);
        }
        store_manifold(slot, manifold, placement, 0.25f * shape_b.reach);
    }

    CAIRN_INLINE void begin_contact(u32 slot, u32 pair_slot, u32 a, u32 b) const {
        ContactRecord<float> contact = {};
        contact.body_a = colliders.body[a];
        contact.body_b = colliders.body[b];
        contact.collider_a = a;
        contact.collider_b = b;
        contact.pair = pair_slot;
        combine_colliders(contact, colliders.records[a], colliders.records[b], colliders.margin);
        contacts.records[slot] = contact;
    }

    CAIRN_INLINE void store_manifold(u32 slot, const Manifold& manifold, const PairPlacement& placement,
                                     float range) const {
        ContactRecord<float>& contact = contacts.records[slot];
        OldPoints old = {};
        old.unclaimed = (1u << contact.point_count) - 1u;
        for (u32 k = 0; k < max_manifold_points; ++k) {
            if (!has(old.unclaimed, 1u << k)) continue;
            old.features[k] = contact.features[k];
            old.arms[k] = contacts.point(slot, k).arm_b;
            old.forces[k] = contacts.point(slot, k).force;
        }

        const Mat3 axes = matrix_of(placement.rotation_a);
        contact.normal = axes * manifold.normal;
        contact.point_count = manifold.count;
        contact.wear = 0.0f;
        for (u32 k = 0; k < max_manifold_points; ++k) {
            if (k >= manifold.count) continue;
            const ManifoldPoint point = manifold.points[k];
            const Vec3 from_b =
                (point.position - placement.b_in_a.position) + point.separation * manifold.normal;
            const Vec3 arm_b = placement.offset_b + axes * from_b;
            contact.features[k] = point.feature;
            contacts.point(slot, k) = {placement.offset_a + axes * point.position, point.separation, arm_b,
                                       inherit_force(old, point.feature, arm_b, range)};
        }
    }
};

}  // namespace cairn::core
