/// Finds the colliders near bins, nodes and motes.
#pragma once

#include "continuum/particles/transfers.hpp"
#include "deformable/contact/proxies.hpp"
#include "deformable/contact/surfaces.hpp"

namespace cairn::core {

/// In cells.
constexpr float mote_radius = 0.2f;

/// How much of its slip Coulomb's friction takes from a relative velocity that loses its part `stopped`.
CAIRN_INLINE float slip_share(const Vec3& relative, const Vec3& stopped, float friction) {
    return min(friction * length(stopped) * inverse_or_zero(length(relative - stopped)), 1.0f);
}

CAIRN_INLINE Vec3 change_against(const Vec3& relative, const Vec3& stopped, float friction) {
    return -stopped - slip_share(relative, stopped, friction) * (relative - stopped);
}

/// A collider's surface, as seen from a point.
struct Wall {
    Vec3 normal;
    float gap;
    u32 collider;
    u32 material;
};

/// The nearest first.
struct NearWalls {
    Wall walls[max_planes];
    u32 count;

    /// The order of a walk depends on the tree, so ties go by id.
    CAIRN_INLINE void keep(const Wall& wall) {
        Wall carried_on = wall;
        for (u32 k = 0; k < max_planes; ++k) {
            const Wall old = walls[k];
            if (k < count && (old.gap < carried_on.gap ||
                              (old.gap == carried_on.gap && old.collider <= carried_on.collider)))
                continue;
            walls[k] = carried_on;
            carried_on = old;
        }
        count = min(count + 1u, max_planes);
    }

    /// Whether a nearer one lies across the way to it, or flush with it as the next tile of a floor does.
    CAIRN_INLINE bool is_shielded(u32 k, float tolerance) const {
        for (u32 nearer = 0; nearer < k; ++nearer) {
            if (walls[nearer].gap > tolerance &&
                walls[nearer].gap - walls[k].gap * dot(walls[k].normal, walls[nearer].normal) <= tolerance)
                return true;
        }
        return false;
    }
};

struct Scenery {
    Grid grid;
    Proxies proxies;
    Tree tree;
    Colliders colliders;

    /// The tree is as the step began.
    CAIRN_INLINE TreeWalk walk_near(const Vec3& point, float reach) const {
        return start_walk(tree, inflate({point, point}, reach + grid.clock().top_travel()));
    }

    CAIRN_INLINE u32 next_solid(TreeWalk& walk) const {
        while (true) {
            const u32 collider = next_collider(tree, walk);
            if (collider == none) return none;
            if (proxies.is_listed(colliders.body[collider]) &&
                is_solid_to(grid.medium().filter, colliders, collider))
                return collider;
        }
    }

    CAIRN_INLINE Transform place_of(u32 collider) const {
        const Proxy& proxy = proxies.of[colliders.body[collider]];
        const Transform body = {rotation_by(proxy.moved.angular) * proxy.rotation,
                                proxy.center + proxy.moved.linear};
        return body * colliders.records[collider].local;
    }

    CAIRN_INLINE Vec3 arm_to(u32 body, const Vec3& point) const {
        return point - (proxies.of[body].center + proxies.of[body].moved.linear);
    }

    CAIRN_INLINE Vec3 velocity_at(u32 body, const Vec3& point) const {
        return proxies.velocity_at(body, arm_to(body, point));
    }

    /// With the part of a belt's motion that lies along it.
    CAIRN_INLINE Vec3 velocity_of(const Wall& wall, const Vec3& point) const {
        const Vec3 own = velocity_at(colliders.body[wall.collider], point);
        const Vec3 local = colliders.traits[wall.collider].surface_velocity;
        if (length_squared(local) == 0.0f) return own;
        const Vec3 belt = rotate(place_of(wall.collider).rotation, local);
        return own + belt - dot(belt, wall.normal) * wall.normal;
    }

    CAIRN_INLINE float friction_of(const Wall& wall) const {
        return wall.material == none ? colliders.records[wall.collider].surface.friction
                                     : surface_at(wall.material, colliders.geometry).friction;
    }

    CAIRN_INLINE NearWalls walls_near(const Vec3& point, float reach) const {
        NearWalls near = {};
        TreeWalk walk = walk_near(point, reach);
        while (true) {
            const u32 collider = next_solid(walk);
            if (collider == none) return near;
            const Shape shape = colliders.records[collider].shape;
            const Transform place = place_of(collider);
            const Vec3 local = unrotate(place.rotation, point - place.position);
            Cover cover = no_cover();
            for (u32 k = 0; k < max_planes; ++k) {
                const SurfacePoint found =
                    next_on_shape(shape, local, reach, cover, 0.01f * reach, colliders.geometry);
                if (found.clearance.distance < reach)
                    near.keep({rotate(place.rotation, found.clearance.normal), found.clearance.distance,
                               collider, found.material});
                if (found.is_last) break;
                cover = cover.with(found.clearance);
            }
        }
    }
};

/// From the middle of a tile to its sides, and to what its nodes look out for, in cells.
constexpr float tile_middle = 2.5f;
constexpr float tile_outlook = tile_middle + node_outlook;

/// At the start of a step, lists the bodies that motes may meet in it, and keeps those awake that they touch.
struct ListNearBodies {
    Scenery around;
    Bodies bodies;

    static constexpr u32 cpu_grain = 32;

    CAIRN_KERNEL u32 size() const { return around.grid.all.bins.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Grid& grid = around.grid;
        const u32 bin = grid.all.bins.at(i);
        if (settled(grid.bin_word(bin, bin_word::key)) == far_key) return;
        const Vec3 middle = grid.position_in(bin, splat(tile_middle));
        const float reach = tile_outlook * grid.medium().cell;
        const float range = reach + grid.clock().timing().dt * grid.medium().max_speed;
        TreeWalk walk = around.walk_near(middle, range);
        while (true) {
            const u32 collider = next_collider(around.tree, walk);
            if (collider == none) return;
            const u32 body = around.colliders.body[collider];
            const Aabb box =
                inflate(around.colliders.boxes[collider].now, around.proxies.travel_of(bodies, body));
            if (!is_solid_to(grid.medium().filter, around.colliders, collider) ||
                !overlaps(inflate({middle, middle}, range), box))
                continue;
            around.proxies.list(body);
            if (!bodies.is_dynamic(body) || !overlaps(inflate({middle, middle}, reach), box)) continue;
            bodies.request_wake(body);
            atomic_store(bodies.rest_time[body], 0u);
        }
    }
};

/// Notes which bins may have a collider near.
struct SurveyBins {
    Scenery around;

    static constexpr u32 cpu_grain = 64;

    CAIRN_KERNEL u32 size() const { return around.grid.all.bins.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 bin = around.grid.all.bins.at(i);
        if (settled(around.grid.bin_word(bin, bin_word::key)) == far_key ||
            is_near(around.grid.position_in(bin, splat(tile_middle))))
            atomic_store(around.grid.bin_word(bin, bin_word::near), 1u);
    }

    CAIRN_INLINE bool is_near(const Vec3& middle) const {
        const float cell = around.grid.medium().cell;
        TreeWalk walk = around.walk_near(middle, tile_outlook * cell);
        while (true) {
            const u32 collider = around.next_solid(walk);
            if (collider == none) return false;
            const Shape shape = around.colliders.records[collider].shape;
            if (shape.kind == ShapeKind::Mesh || (shape.kind == ShapeKind::Plane && !is_half_space(shape)))
                return true;
            const Clearance clearance = convex_clearance(shape, inverse(around.place_of(collider)) * middle,
                                                         around.colliders.geometry);
            if (clearance.distance < (1.7320508f * tile_middle + node_outlook) * cell) return true;
        }
    }
};

}  // namespace cairn::core
