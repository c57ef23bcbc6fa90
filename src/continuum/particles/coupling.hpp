/// Colliders hold the nodes whose matter has reached them, and bodies give way. A node sees their surfaces
/// from the centre of its mass, and so from the right side, however thin they are or deep it lies.
///
/// A node that is not held may still reach into a collider, and so lack the pressure from that side. The wall
/// supplies it. A body thus feels all of a liquid's pressure, wherever it lies between the nodes.
#pragma once

#include "continuum/particles/shoves.hpp"
#include "continuum/particles/strays.hpp"
#include "kernel/spaced.hpp"

namespace cairn::core {

/// What a node's motes have in common.
struct NodeMatter {
    Vec3 center;  ///< From the node.
    float friction;
    /// Of liquid: the speed that it gives the node in a part, for each cell that the centre is away.
    float pressure;
};

CAIRN_INLINE NodeMatter matter_at(const Grid& grid, u32 node) {
    const NodeCopies copies = grid.copies_of(node);
    float mass = 0.0f, friction = 0.0f, pressure = 0.0f;
    Vec3 moment = splat(0.0f);
    for (u32 k = 0; k < copies.count(); ++k) {
        const u32 copy = grid.copy_of(node, copies, k);
        if (copy == none) continue;
        mass += float(grid.node_word(copy, node_word::mass));
        friction += float(grid.node_word(copy, node_word::friction));
        pressure += float(grid.node_word(copy, node_word::pressure));
        moment += grid.signed_sums(copy, node_word::moment);
    }
    return {(grid.medium().cell / mass) * moment, max_substance_friction * friction / mass,
            grid.medium().max_speed * pressure / mass};
}

/// Whether a node is near a wall, and its centre about as near as if its matter reached that. In cells.
CAIRN_INLINE bool has_arrived(float gap, float shift) {
    return gap < 0.5f && gap + shift < 0.45f + 0.5f * max(gap, 0.0f);
}

/// Of a node's weight, the share behind a plane that is so many cells away.
CAIRN_INLINE float share_behind(float gap) {
    const float d = min(abs(gap), 1.5f);
    const float tail = d < 0.5f ? 0.5f - d * (0.75f - d * d * (1.0f / 3.0f))
                                : (1.5f - d) * (1.5f - d) * (1.5f - d) * (1.0f / 6.0f);
    return gap < 0.0f ? 1.0f - tail : tail;
}

/// How far from a node the centre of its matter lies, if that reaches a plane so many cells away.
CAIRN_INLINE float shift_at(float gap) {
    const float d = min(abs(gap), 1.5f), rest = 1.5f - d;
    const float moment = d < 0.5f ? 0.203125f - d * d * (0.375f - 0.25f * d * d)
                                  : rest * rest * rest * (0.25f - 0.125f * rest);
    return moment * inverse_or_zero(1.0f - share_behind(gap));
}

/// The part of a centre's shift that a wall accounts for. One that is far more shifted lies at a free
/// surface, with air between it and the wall.
CAIRN_INLINE float shift_by_wall(float gap, float shift) {
    const float expected = shift_at(gap);
    return clamp(shift, 0.0f, expected) * clamp(1.5f - 10.0f * (shift - expected), 0.0f, 1.0f);
}

struct HoldNodes {
    Scenery around;
    Shoves shoves;

    static constexpr u32 cpu_grain = 128;

    CAIRN_KERNEL u32 size() const { return around.grid.all.touched_nodes.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Grid& grid = around.grid;
        const u32 node = grid.all.touched_nodes.at(i);
        const Vec3 point = grid.position_of(node);
        const float cell = grid.medium().cell;
        const NodeMatter matter = matter_at(grid, node);
        const NearWalls near = around.walls_near(point + matter.center, (node_outlook + 0.5f) * cell);
        if (near.count == 0u) return;

        NodeTrial trial = grid.all.trials[node];
        NearWalls holding = {};
        float open = 1.0f;
        for (u32 k = 0; k < near.count; ++k) {
            const float shift = dot(near.walls[k].normal, matter.center) / cell;
            const float gap = near.walls[k].gap / cell - shift;
            if (gap < node_outlook) trial.is_near = 1u;
            if (near.is_shielded(k, 0.02f * cell)) continue;
            if (has_arrived(gap, shift)) {
                holding.keep(near.walls[k]);
            } else {
                press(trial, point, near.walls[k], matter.pressure * shift_by_wall(gap, shift));
            }
            // With matter on both sides of a wall, its centre is not shifted.
            open *= 1.0f - clamp(3.0f * shift, 0.0f, share_behind(gap));
        }
        // What a collider fills is no void.
        trial.fill += 1.0f - open;
        meet_fixed(trial, point, holding, matter.friction);
        meet_mobile(trial, point, holding, matter.friction);
        grid.all.trials[node] = trial;
    }

    CAIRN_INLINE void press(NodeTrial& trial, const Vec3& point, const Wall& wall, float speed) const {
        const u32 body = around.colliders.body[wall.collider];
        trial.velocity += speed * wall.normal;
        if (speed == 0.0f || !around.proxies.is_mobile(body)) return;
        const Vec3 impulse = (-trial.mass * speed) * wall.normal;
        shoves.add_impulse(body, around.arm_to(body, point), impulse);
        around.proxies.give(body, impulse, cross(around.arm_to(body, point), impulse));
    }

    CAIRN_INLINE void meet_fixed(NodeTrial& trial, const Vec3& point, const NearWalls& near,
                                 float friction) const {
        for (u32 k = 0; k < near.count; ++k) {
            const Wall wall = near.walls[k];
            if (around.proxies.is_mobile(around.colliders.body[wall.collider])) continue;
            const Vec3 relative = trial.velocity - around.velocity_of(wall, point);
            if (resists(wall, relative))
                trial.velocity += change_against(relative, dot(relative, wall.normal) * wall.normal,
                                                 min(friction, around.friction_of(wall)));
        }
    }

    /// Only the nearest body that it presses on, but with all of that one's walls.
    CAIRN_INLINE void meet_mobile(NodeTrial& trial, const Vec3& point, const NearWalls& near,
                                  float friction) const {
        Symmetric<float> normals = {};
        Vec3 relative = splat(0.0f);
        float grip = friction;
        for (u32 k = 0; k < near.count; ++k) {
            const Wall wall = near.walls[k];
            const u32 body = around.colliders.body[wall.collider];
            if (!around.proxies.is_mobile(body) || (trial.body != none && trial.body != body)) continue;
            if (trial.body == none) relative = trial.velocity - around.velocity_of(wall, point);
            const Vec3 fresh = wall.normal - normals * wall.normal;
            if (length_squared(fresh) < 0.1f || !resists(wall, relative)) continue;
            normals = normals + (1.0f / length_squared(fresh)) * outer(fresh);
            grip = min(grip, around.friction_of(wall));
            trial.body = body;
        }
        if (trial.body == none) return;
        const float slip = slip_share(relative, normals * relative, grip);
        trial.hold = diagonal(slip) + (1.0f - slip) * normals;
        shoves.add(trial.body, trial.mass, around.arm_to(trial.body, point), trial.hold, relative);
        trial.relative = relative;
    }

    /// No mote is so near to a wall, so there must be some on both sides of it.
    CAIRN_INLINE bool resists(const Wall& wall, const Vec3& relative) const {
        return dot(relative, wall.normal) < 0.0f ||
               abs(wall.gap) < 0.5f * mote_radius * around.grid.medium().cell;
    }
};

/// Gives every copy of a node its leader's velocity, and the bodies their impulses.
struct FinishNodes {
    Scenery around;
    Shoves shoves;

    static constexpr u32 cpu_grain = 8 * tile_nodes;

    CAIRN_KERNEL u32 size() const { return around.grid.tiles() * tile_nodes; }

    CAIRN_KERNEL void operator()(u32 node) const {
        const Grid& grid = around.grid;
        if (grid.node_word(node, node_word::mass) == 0u) return;
        const u32 leader = grid.node_word(node, node_word::leader);
        const NodeTrial trial = grid.all.trials[leader];
        Vec3 velocity = trial.velocity;
        if (trial.body != none) {
            const Vec3 arm = around.arm_to(trial.body, grid.position_of(node));
            const Vec3 change =
                trial.hold * (carried(shoves.yield_of(trial.body), arm).linear - trial.relative);
            velocity += change;
            if (leader == node) {
                const Vec3 impulse = -trial.mass * change;
                around.proxies.give(trial.body, impulse, cross(arm, impulse));
            }
        }
        grid.all.flows[node] = join(velocity, trial.fill);
    }
};

}  // namespace cairn::core
