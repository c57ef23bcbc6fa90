/// Turns manifolds into contacts.
#pragma once

#include "collision/materials.hpp"
#include "collision/placement.hpp"

namespace cairn::core {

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

CAIRN_INLINE bool is_rounded(ShapeKind kind) {
    return kind == ShapeKind::Sphere || kind == ShapeKind::Capsule || kind == ShapeKind::TaperedCapsule;
}

/// No surface of the shape curves more sharply than this.
CAIRN_INLINE float least_radius(const Shape& shape) {
    return is_rounded(shape.kind) ? min(shape.size.x, shape.size.z) : 0.0f;
}

struct ContactWriter {
    Bodies bodies;
    Colliders colliders;
    Contacts contacts;

    /// A contact without points or forces.
    CAIRN_INLINE ContactRecord<float> blank(u32 pair_slot, u32 a, const Surface& surface_a, u32 b) const {
        ContactRecord<float> contact = {};
        contact.body_a = colliders.body[a];
        contact.body_b = colliders.body[b];
        contact.collider_a = a;
        contact.collider_b = b;
        contact.pair = pair_slot;
        contact.next = pair_state::apart;
        combine_colliders(contact, colliders.records[a], surface_a, colliders.records[b], colliders.margin);
        return contact;
    }

    CAIRN_INLINE OldPoints points_of(u32 slot) const {
        const ContactRecord<float>& contact = contacts.records[slot];
        OldPoints old = {};
        old.unclaimed = (1u << contact.point_count) - 1u;
        for (u32 k = 0; k < max_manifold_points; ++k) {
            if (!has(old.unclaimed, 1u << k)) continue;
            old.features[k] = contact.features[k];
            old.arms[k] = contacts.point(slot, k).arm_b;
            old.forces[k] = contacts.point(slot, k).force;
        }
        return old;
    }

    /// The points inherit their forces from those of the contact in `source`, which may be this one.
    /// Returns whether the contact is doubtful.
    CAIRN_INLINE bool store(u32 slot, u32 source, const Manifold& manifold, const PairPlacement& placement,
                            const Shape& a, const Shape& b) const {
        OldPoints old = points_of(source);
        ContactRecord<float>& contact = contacts.records[slot];
        const Mat3 axes = matrix_of(placement.rotation_a);
        contact.normal = axes * manifold.normal;
        contact.point_count = manifold.count;
        contact.wear = 0.0f;

        const float range = 0.25f * min(a.reach, b.reach);
        float nearest = huge;
        for (u32 k = 0; k < max_manifold_points; ++k) {
            if (k >= manifold.count) continue;
            const ManifoldPoint point = manifold.points[k];
            const Vec3 from_b =
                (point.position - placement.b_in_a.position) + point.separation * manifold.normal;
            const Vec3 arm_b = placement.offset_b + axes * from_b;
            nearest = min(nearest, point.separation);
            contact.features[k] = point.feature;
            contacts.point(slot, k) = {placement.offset_a + axes * point.position, point.separation, arm_b,
                                       inherit_force(old, point.feature, arm_b, range)};
        }
        return contact.mean_normal_force == 0.0f && may_miss(contact, nearest, a, b);
    }

    /// The solver takes the surfaces for planes. But over a slide d, they can fall away by d² / (2 radius),
    /// and that may be all by which the step would close their gap.
    CAIRN_INLINE bool may_miss(const ContactRecord<float>& contact, float gap, const Shape& a,
                               const Shape& b) const {
        const float graze = graze_share * colliders.margin;
        if (gap < -graze) return false;
        const Vec3 travel = bodies.counters.step_length() *
                            (bodies.velocity(contact.body_b).linear - bodies.velocity(contact.body_a).linear);
        const float approach = -dot(travel, contact.normal);
        // Seams lie in the scenery, and can face a body squarely. A mesh hides its own.
        if (a.kind != ShapeKind::Mesh &&
            !has(bodies.flags(contact.body_a) & bodies.flags(contact.body_b), body_flag::dynamic))
            return contact_foresight * approach > max(gap, 0.1f * graze);

        const float excess = approach - max(gap, 0.0f);
        const float slide_squared = length_squared(travel) - approach * approach;
        // Without a round shape an edge may end the surface anywhere, and the sweep is costly: only a fast
        // body gets one.
        const bool round = is_rounded(a.kind) || is_rounded(b.kind);
        const float fast = max(excess, fast_share * min(a.inner_radius, b.inner_radius));
        const float needed = round ? (least_radius(a) + least_radius(b)) * excess : fast * fast;
        return excess > 0.1f * graze && slide_squared > needed;
    }
};

}  // namespace cairn::core
