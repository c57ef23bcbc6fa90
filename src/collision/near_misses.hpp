/// A speculative contact acts as an endless plane, and so would deflect a body that is about to pass an edge,
/// or to roll over the seam between two colliders. Doubtful contacts are therefore checked by a sweep.
#pragma once

#include "collision/paths.hpp"
#include "geometry/faces.hpp"
#include "geometry/mesh_ray.hpp"
#include "geometry/sweep.hpp"
#include "kernel/spaced.hpp"
#include "state/contacts.hpp"

namespace cairn::core {

/// On a GPU a step waits for its slowest sweep, and the slow ones are those of tumbling bodies in a heap.
constexpr u32 rounds_between_dynamic = 6;
/// A slow approach is followed for many steps, in which a turning mesh may bring all of its triangles near.
constexpr u32 most_screened_pairs = 2048;

/// Whether a point in a shape's frame lies more than `depth` inside it or, for a mesh, just under it.
CAIRN_INLINE bool is_sunk(const Shape& shape, const Vec3& point, const Vec3& outward, float depth,
                          Geometry geometry) {
    if (is_block(shape.kind)) return largest(outside_by(block_extent(shape), point)) < -depth;
    if (shape.kind == ShapeKind::Mesh)
        return cast_ray_mesh(shape, point + depth * outward, outward, 4.0f * depth, true, geometry)
                   .triangle != none;
    const PlacedShape placed = place_shape(shape, matrix_of(no_rotation()), splat(0.0f), geometry);
    return outermost_face(placed, point, geometry).distance - placed.skin < -depth;
}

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

        // Both tests go on until the plane would be well pierced, so that a slow approach is a hit too.
        const Vec3 slide = path_b.shift - path_a.shift;
        float steps = huge;
        Vec3 pierced = splat(0.0f);
        for (u32 k = 0; k < contact.point_count; ++k) {
            const PointRecord<float> point = contacts.point(slot, k);
            const float closing = approach_of(point, contact.normal, path_a, path_b);
            const float needed = (max(point.separation, 0.0f) + 3.0f * graze) / max(closing, 0.1f * graze);
            if (needed >= steps) continue;
            steps = needed;
            pierced = point.arm_a + needed * slide -
                      (needed * dot(slide, contact.normal) + 3.0f * graze) * contact.normal;
        }
        const Vec3 in_a = inverse(a.local) * unrotate(path_a.rotation, pierced);
        const Vec3 outward = unrotate(path_a.rotation * a.local.rotation, contact.normal);
        if (is_sunk(a.shape, in_a, outward, 2.0f * graze, colliders.geometry)) return;

        steps = max(steps, 1.0f);
        const bool loose = bodies.is_dynamic(contact.body_a) && bodies.is_dynamic(contact.body_b);
        const u32 rounds = loose ? rounds_between_dynamic : max_advances;
        const Approach approach = {-graze, 0.25f * graze, 1.0f, false, rounds, most_screened_pairs};
        const Impact impact = find_impact(a.shape, path_a.prolonged(steps).carrying(a), b.shape,
                                          path_b.prolonged(steps).carrying(b), approach, colliders.geometry);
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
