/// Finds what the particles may meet of the colliders, at the start of each substep.
#pragma once

#include "collision/materials.hpp"
#include "deformable/contact/proxies.hpp"
#include "deformable/contact/surfaces.hpp"
#include "kernel/spaced.hpp"

namespace cairn::core {

/// A contact is kept if its gap is less than this share of the speculative distance, and what it would close
/// by in so many substeps.
constexpr float plane_margin_share = 0.5f;
constexpr float plane_foresight = 1.5f;

struct Obstacles {
    Matter matter;
    Proxies proxies;
    Tree tree;
    Colliders colliders;
    Span<u32> outlooks;
    Span<u32> counts;

    CAIRN_INLINE float margin() const { return plane_margin_share * colliders.margin; }
    CAIRN_INLINE float foresight() const { return plane_foresight * matter.clock.substep_length(); }

    /// The tree is as the step began, and the block's outlook covers how far colliders have come since.
    CAIRN_INLINE TreeWalk walk_near(u32 block, const Aabb& box, float radius) const {
        return start_walk(tree, inflate(box, radius + float_of(outlooks[block])));
    }

    CAIRN_INLINE u32 next_solid(TreeWalk& walk, u32 id) const {
        while (true) {
            const u32 collider = next_collider(tree, walk);
            if (collider == none) return none;
            if (proxies.is_listed(colliders.body[collider]) &&
                is_solid_to(matter.build(id).filter, colliders, collider))
                return collider;
        }
    }

    CAIRN_INLINE Transform place_of(u32 collider) const {
        const Proxy& proxy = proxies.of[colliders.body[collider]];
        return Transform{proxy.rotation, proxy.center} * colliders.records[collider].local;
    }

    CAIRN_INLINE Vec3 velocity_against(u32 collider, const Vec3& point, const Vec3& velocity) const {
        const u32 body = colliders.body[collider];
        return velocity - proxies.velocity_at(body, point - proxies.of[body].center);
    }

    CAIRN_INLINE bool is_near(float gap, const Vec3& normal, const Vec3& velocity) const {
        return gap < margin() + foresight() * max(-dot(normal, velocity), 0.0f);
    }

    /// It acts on the body where the particles' point will meet it, so that angular momentum is kept.
    CAIRN_INLINE ContactPlane plane_at(u32 collider, const Quat& rotation, u32 material, u32 id,
                                       const Vec3& point, const Vec3& normal, float gap) const {
        const u32 body = colliders.body[collider];
        const Surface surface =
            material == none ? colliders.records[collider].surface : surface_at(material, matter.geometry);
        return {
            normal,
            dot(normal, point) - gap,
            point - max(gap, 0.0f) * normal - proxies.of[body].center,
            body,
            rotate(rotation, colliders.traits[collider].surface_velocity),
            combine(matter.build(id).friction, surface.friction, CombineMode::Any, surface.friction_combine)};
    }
};

/// The gaps of a particle's planes, in order, and the colliders that they belong to.
struct PlaneRanks {
    float gaps[max_planes];
    u32 colliders[max_planes];
    u32 count;
};

/// Keeps the nearest planes of each particle that is not held.
struct FindPlanes {
    Obstacles around;
    Span<ContactPlane> planes;

    static constexpr u32 cpu_grain = 64;

    CAIRN_KERNEL u32 size() const { return around.matter.awake_particles(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Matter& matter = around.matter;
        const u32 particle = matter.awake_particle(i);
        if (around.outlooks[particle / block_particles] == 0u || around.counts[particle] != 0u) return;
        const Whose own = matter.whose_particle(particle);
        const ParticleHalf<float> speed = matter.speed(particle);
        if (own.id == none || !matter.is_point(own)) return;

        const Vec3 point = matter.position(particle);
        const Vec3 ahead = point + around.foresight() * speed.xyz;
        TreeWalk walk = around.walk_near(particle / block_particles, {min(point, ahead), max(point, ahead)},
                                         matter.build(own.id).radius);
        PlaneRanks ranks = {};
        while (true) {
            const u32 collider = around.next_solid(walk, own.id);
            if (collider == none) break;
            meet(particle, own.id, collider, ranks);
        }
        around.counts[particle] = ranks.count;
        for (u32 k = 0; k < ranks.count; ++k) {
            const ContactPlane& plane = planes[particle * max_planes + k];
            around.proxies.claim(plane.body, body_word::claim, plane.arm, 1.0f / speed.w);
        }
    }

    CAIRN_INLINE void meet(u32 particle, u32 id, u32 collider, PlaneRanks& ranks) const {
        const Geometry geometry = around.matter.geometry;
        const Shape shape = around.colliders.records[collider].shape;
        const Transform place = around.place_of(collider);
        const Vec3 point = around.matter.position(particle);
        const Vec3 local = unrotate(place.rotation, point - place.position);
        const Vec3 velocity = around.velocity_against(collider, point, around.matter.speed(particle).xyz);
        const float radius = around.matter.build(id).radius;
        const float reach = radius + around.margin() + around.foresight() * length(velocity);

        Cover cover = no_cover();
        for (u32 k = 0; k < max_planes; ++k) {
            const SurfacePoint found =
                next_on_shape(shape, local, reach, cover, 0.01f * around.margin(), geometry);
            const Vec3 normal = rotate(place.rotation, found.clearance.normal);
            const float gap = found.clearance.distance - radius;
            if (around.is_near(gap, normal, velocity))
                keep(particle, ranks, collider, gap,
                     around.plane_at(collider, place.rotation, found.material, id, point, normal, gap));
            if (found.is_last) break;
            cover = cover.with(found.clearance);
        }
    }

    /// The order of a walk depends on the tree, so ties go by id.
    CAIRN_INLINE void keep(u32 particle, PlaneRanks& ranks, u32 collider, float gap,
                           const ContactPlane& plane) const {
        const u32 first = particle * max_planes;
        u32 place = ranks.count;
        for (; place > 0u; --place) {
            const u32 before = place - 1u;
            if (ranks.gaps[before] < gap ||
                (ranks.gaps[before] == gap && ranks.colliders[before] <= collider))
                break;
            if (place == max_planes) continue;
            ranks.gaps[place] = ranks.gaps[before];
            ranks.colliders[place] = ranks.colliders[before];
            planes[first + place] = planes[first + before];
        }
        if (place == max_planes) return;
        ranks.gaps[place] = gap;
        ranks.colliders[place] = collider;
        planes[first + place] = plane;
        ranks.count = min(ranks.count + 1u, max_planes);
    }
};

}  // namespace cairn::core
