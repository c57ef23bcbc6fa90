/// A speculative contact acts as an endless plane, and so would deflect a body that is about to pass an edge,
/// or to roll over the seam between two colliders. Doubtful contacts are therefore checked by a sweep.
#pragma once

#include "collision/paths.hpp"
#include "geometry/sweep.hpp"
#include "state/contacts.hpp"

namespace cairn::core {

struct ScreenContacts {
    Bodies bodies;
    Colliders colliders;
    Contacts contacts;

    static constexpr u32 cpu_grain = 8;

    CAIRN_KERNEL u32 size() const { return contacts.doubtful.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = contacts.doubtful.at(i);
        const ContactRecord<float>& contact = contacts.records[slot];
        const Collider a = colliders.records[contact.collider_a];
        const Collider b = colliders.records[contact.collider_b];
        const BodyPath path_a = path_ahead(bodies, contact.body_a, contact.body_b);
        const BodyPath path_b = path_ahead(bodies, contact.body_b, contact.body_b);
        const float graze =
            min(graze_share * colliders.margin,
                manifold_tolerance_of_radius * max(a.shape.inner_radius, b.shape.inner_radius));

        // The sweep goes on until the plane would be well pierced, so that a slow approach is a hit too.
        float steps = huge;
        for (u32 k = 0; k < contact.point_count; ++k) {
            const PointRecord<float> point = contacts.point(slot, k);
            const float approach = approach_of(point, contact.normal, path_a, path_b);
            steps = min(steps, (max(point.separation, 0.0f) + 3.0f * graze) / max(approach, 0.1f * graze));
        }
        steps = max(steps, 1.0f);
        const Impact impact =
            time_of_impact(a.shape, path_a.prolonged(steps).carrying(a), b.shape,
                           path_b.prolonged(steps).carrying(b), -graze, 0.25f * graze, colliders.geometry);
        if (impact.hit) return;

        // The points that would have acted move out of the way, but still stop a change of course.
        for (u32 k = 0; k < contact.point_count; ++k) {
            PointRecord<float>& point = contacts.point(slot, k);
            const float range = contact_foresight * approach_of(point, contact.normal, path_a, path_b);
            if (range > max(point.separation, 0.0f))
                point.separation = range + parting_share * colliders.margin;
        }
        contacts.records[slot].wear = 1.0f;
    }

    CAIRN_INLINE float approach_of(const PointRecord<float>& point, const Vec3& normal, const BodyPath& a,
                                   const BodyPath& b) const {
        return dot(normal, (a.shift + cross(a.turn, point.arm_a)) - (b.shift + cross(b.turn, point.arm_b)));
    }
};

}  // namespace cairn::core
