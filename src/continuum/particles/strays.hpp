/// Keeps single motes out of colliders.
#pragma once

#include "continuum/particles/walls.hpp"

namespace cairn::core {

/// Moves the motes that are near colliders, but not into them. The grid has the say over the velocities of
/// those that are on it.
struct MoveStrays {
    Scenery around;

    static constexpr u32 cpu_grain = 128;

    CAIRN_KERNEL u32 size() const { return around.grid.all.strays.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Grid& grid = around.grid;
        const u32 slot = grid.all.strays.at(i);
        const Vec3 point = grid.motes[slot].position;
        const Timing timing = grid.clock().timing();
        const float radius = mote_radius * grid.medium().cell;
        const NearWalls near = around.walls_near(point, grid.medium().cell);
        const bool is_gas = grid.mechanics(grid.motes[slot].substance).nature == Nature::Gas;
        const bool is_free = is_gas || grid.tile_of(grid.bin_of_mote(slot)) == none;

        Vec3 travel = grid.motes[slot].velocity;
        // What cannot give way has the last word.
        for (u32 turn = 0; turn < 2u * near.count; ++turn) {
            const Wall wall = near.walls[turn % near.count];
            const u32 body = around.colliders.body[wall.collider];
            if (turn >= near.count && around.proxies.is_mobile(body)) continue;
            const float closing = dot(around.velocity_at(body, point) - travel, wall.normal);
            const float lacking =
                closing + min((radius - wall.gap) / timing.part, 0.1f * timing.push_out_speed);
            if (lacking <= 0.0f) continue;
            travel += lacking * wall.normal;
            if (is_free && turn < near.count) bounce(slot, wall, point, is_gas);
        }
        grid.motes[slot].position = point + timing.part * travel;
    }

    CAIRN_INLINE void bounce(u32 slot, const Wall& wall, const Vec3& point, bool is_gas) const {
        const Grid& grid = around.grid;
        const u32 body = around.colliders.body[wall.collider];
        const float mass = is_gas ? 0.0f : grid.motes[slot].mass;
        const Vec3 relative = grid.motes[slot].velocity - around.velocity_of(wall, point);
        const float friction =
            min(grid.mechanics(grid.motes[slot].substance).friction, around.friction_of(wall));
        const Vec3 change =
            (1.0f / (1.0f + mass * around.proxies.of[body].mobility)) *
            change_against(relative, min(dot(relative, wall.normal), 0.0f) * wall.normal, friction);
        grid.motes[slot].velocity += change;
        around.proxies.give(body, -mass * change, cross(mass * change, around.arm_to(body, point)));
    }
};

}  // namespace cairn::core
