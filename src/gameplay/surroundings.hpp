/// Rays and sweeps through the world, for the kernels of a step.
#pragma once

#include "collision/pairs.hpp"
#include "geometry/burial.hpp"
#include "geometry/ray.hpp"
#include "geometry/sweep.hpp"

namespace cairn::core {

/// A body that looks about it. Places are in world axes and from its centre, which keeps their precision far
/// from the origin.
struct Seeker {
    u32 body;
    BodyPose pose;
    CollisionFilter filter;
};

struct Encounter {
    u32 collider;  ///< `none` if there is none.
    float time;    ///< As a share of the way.
    float separation;
    Vec3 point;
    Vec3 normal;   ///< Out of the collider.
    u32 material;  ///< As from `triangle_material`.

    /// The order of a walk depends on the tree, so ties go by depth and then by id.
    CAIRN_INLINE bool precedes(const Encounter& other) const {
        if (collider == none || other.collider == none) return collider != none;
        if (time != other.time) return time < other.time;
        return separation != other.separation ? separation < other.separation : collider < other.collider;
    }
};

CAIRN_INLINE Encounter no_encounter() { return {none, 1.0f, 0.0f, splat(0.0f), splat(0.0f), none}; }

enum class Among : u32 { All, Static, Moving };

/// A convex shape that moves along a line.
struct Passage {
    Shape shape;
    Transform start;
    Vec3 shift;
    float tolerance;
    u32 ignored;  ///< A body, or `none`.
    /// If above zero, what overlaps the shape is met at once, but a dynamic body only if it is deeper than
    /// this.
    float dynamic_depth;
    Among among;
};

struct Surroundings {
    Tree tree;
    Bodies bodies;
    Colliders colliders;
    Joints joints;

    CAIRN_INLINE bool is_solid_for(const Seeker& seeker, u32 collider) const {
        const u32 body = colliders.body[collider];
        if (body == seeker.body || has(colliders.status[collider], collider_status::trigger)) return false;
        const CollisionFilter& filter = colliders.records[collider].filter;
        return accepts(seeker.filter, filter) && accepts(filter, seeker.filter) &&
               !joints.separates(seeker.body, body);
    }

    CAIRN_INLINE Transform place_of(u32 collider, const Seeker& seeker) const {
        const BodyPose pose = bodies.poses[colliders.body[collider]];
        return Transform{pose.rotation, between_centers(seeker.pose, pose)} *
               colliders.records[collider].local;
    }

    /// Over the colliders that a box may meet on its way.
    CAIRN_INLINE TreeWalk walk_along(const Seeker& seeker, const Aabb& box, const Vec3& shift) const {
        const Vec3 center = seeker.pose.center;
        return start_walk(tree, inflate({center + box.low + min(shift, splat(0.0f)),
                                         center + box.high + max(shift, splat(0.0f))},
                                        2.5e-7f * largest(abs(center))));
    }

    /// Where a ray enters one collider.
    CAIRN_INLINE Encounter pierce(u32 collider, const Seeker& seeker, const Vec3& from, const Vec3& direction,
                                  float reach) const {
        const Transform place = place_of(collider, seeker);
        const RayCrossing crossing =
            cast_ray(colliders.records[collider].shape, unrotate(place.rotation, from - place.position),
                     unrotate(place.rotation, direction), reach, false, colliders.geometry);
        if (!(crossing.distance <= reach) || crossing.leaving) return no_encounter();
        return {collider,
                crossing.distance / reach,
                0.0f,
                from + crossing.distance * direction,
                normalize_or(rotate(place.rotation, crossing.normal), -direction),
                crossing.material};
    }

    CAIRN_INLINE Encounter first_along(const Seeker& seeker, const Vec3& from, const Vec3& direction,
                                       float reach) const {
        Encounter first = no_encounter();
        TreeWalk walk = walk_along(seeker, {from, from}, reach * direction);
        while (true) {
            const u32 collider = next_collider(tree, walk);
            if (collider == none) return first;
            if (!is_solid_for(seeker, collider)) continue;
            const Encounter met = pierce(collider, seeker, from, direction, reach);
            if (met.precedes(first)) first = met;
        }
    }

    CAIRN_INLINE Encounter first_in(const Seeker& seeker, const Passage& passage) const {
        Encounter first = no_encounter();
        TreeWalk walk =
            walk_along(seeker, shape_bounds(passage.shape, passage.start, colliders.geometry), passage.shift);
        while (true) {
            const u32 collider = next_collider(tree, walk);
            if (collider == none) return first;
            const u32 body = colliders.body[collider];
            const bool moves = (bodies.flags(body) & (body_flag::dynamic | body_flag::kinematic)) != 0u;
            const bool is_among = passage.among != (moves ? Among::Static : Among::Moving);
            if (body == passage.ignored || !is_among || !is_solid_for(seeker, collider)) continue;
            const Encounter met = sweep(collider, seeker, passage);
            if (met.precedes(first)) first = met;
        }
    }

    /// For a shape whose middle lies among solid voxels or in a distance field, where it may touch no
    /// triangle.
    CAIRN_INLINE Encounter buried_in(u32 collider, const Transform& place, const Passage& passage) const {
        const Shape solid = colliders.records[collider].shape;
        if (solid.kind != ShapeKind::Mesh) return no_encounter();
        const Escape escape =
            escape_from(mesh_layout(solid, colliders.geometry), inverse(place) * passage.start.position,
                        passage.shape.inner_radius, colliders.geometry);
        if (!escape.needed) return no_encounter();
        const Vec3 normal = rotate(place.rotation, escape.normal);
        const PlacedShape placed =
            place_shape(passage.shape, matrix_of(passage.start.rotation), splat(0.0f), colliders.geometry);
        const float behind = dot(normal, support(placed, normal, colliders.geometry)) + placed.skin;
        return {collider, 0.0f, -escape.depth - behind, passage.start.position + escape.depth * normal,
                normal,   none};
    }

    CAIRN_INLINE Encounter sweep(u32 collider, const Seeker& seeker, const Passage& passage) const {
        const u32 body = colliders.body[collider];
        const bool seeks_overlaps = passage.dynamic_depth > 0.0f;
        const Trajectory moving = {passage.start, passage.start.position, passage.shift, splat(0.0f)};
        Transform place = place_of(collider, seeker);
        if (seeks_overlaps) {
            const Encounter burial = buried_in(collider, place, passage);
            if (burial.collider != none) return burial;
        }
        // Two in one place must not both be sent the same way, so each sees the other a little aside.
        if (seeks_overlaps && has(bodies.flags(body), body_flag::kinematic))
            place.position +=
                ((body < seeker.body ? 0.1f : -0.1f) * passage.tolerance) * Vec3{1.0f, 0.5f, 0.7f};
        const Impact impact =
            find_impact(passage.shape, moving, colliders.records[collider].shape, standing_at(place),
                        {0.0f, passage.tolerance, 1.0f, seeks_overlaps}, colliders.geometry);
        if (!impact.hit ||
            (seeks_overlaps && bodies.is_dynamic(body) && impact.separation > -passage.dynamic_depth))
            return no_encounter();
        return {collider, impact.time, impact.separation, impact.point, -impact.normal, none};
    }
};

}  // namespace cairn::core
