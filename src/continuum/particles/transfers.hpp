/// From the motes to the grid and back, by Hu and others, "A moving least squares material point method with
/// displacement discontinuity and two-way rigid body coupling". With weights w, and offsets d in cells:
///
///     mᵢ = Σ w m        mᵢ vᵢ = Σ w m (v + (C - 4 h τ / Δx) d)        v = Σ w vᵢ        C = 4 Σ w vᵢ dᵀ
///
/// A group adds up its tile in integers, so no order matters. Tiles overlap, and a node is the sum of its
/// copies.
#pragma once

#include "continuum/particles/grid.hpp"
#include "continuum/particles/laws.hpp"
#include "dynamics/integration.hpp"

namespace cairn::core {

/// The steps in the heaviest mote's mass, and in its momentum at the top speed. A node holds 256 such motes.
constexpr float mass_steps = 8388608.0f;
/// The steps in a cell. No mote counts for more than one.
constexpr float volume_steps = 1048576.0f;

CAIRN_INLINE Vec3 clamp_each(const Vec3& v, float limit) { return min(max(v, splat(-limit)), splat(limit)); }

struct ScatterMotes {
    Grid grid;

    using Shared = TileSums;

    CAIRN_KERNEL u32 size() const { return grid.tiles(); }

    CAIRN_KERNEL void operator()(Group group, Shared& sums) const {
        begin_tile(grid, group, sums);
        const u32 start = grid.tile_word(group.index, tile_word::start);
        const u32 count = grid.motes_in(group.index);
        const bool is_near = grid.is_near_collider(grid.bin_of_tile(group.index));
        for (u32 k = group.thread; k < count; k += group.threads)
            add(grid.all.order[start + k], is_near, sums);
        end_tile(grid, group, sums);
    }

    CAIRN_INLINE void add(u32 slot, bool is_near, Shared& sums) const {
        const Mote mote = grid.motes[slot];
        const Mechanics own = grid.mechanics(mote.substance);
        if (own.nature == Nature::Gas) return;
        const float per_cell = grid.medium().per_cell;
        const float max_speed = grid.medium().max_speed;
        const Stencil at = stencil_at(mote.position, per_cell);

        const float mass = mote.mass * (mass_steps / grid.medium().heaviest);
        const float volume = min(mote.mass * own.volume, 1.0f) * volume_steps;
        const float friction = own.friction * (mass / max_substance_friction);
        const float scale = mass / max_speed;
        // Nothing in one piece is pushed so hard, and no term can then overflow.
        const float limit = 32.0f * max_speed;
        const Symmetric<float> kick =
            (-4.0f * grid.clock().part_length() * per_cell) * stress_of(mote, own, per_cell);
        const Mat3 slope = {scale * clamp_each(mote.affine.x + Vec3{kick.xx, kick.xy, kick.xz}, limit),
                            scale * clamp_each(mote.affine.y + Vec3{kick.xy, kick.yy, kick.yz}, limit),
                            scale * clamp_each(mote.affine.z + Vec3{kick.xz, kick.yz, kick.zz}, limit)};
        const float pressure =
            own.nature == Nature::Liquid ? scale * clamp(trace(kick) * (1.0f / 3.0f), 0.0f, max_speed) : 0.0f;
        const Vec3 to_mote = at.offset + splat(1.0f);
        const Vec4 along_x = join(slope.x, 0.0f), along_y = join(slope.y, 0.0f),
                   along_z = join(slope.z, 0.0f);
        const Vec4 corner = join(scale * clamp_each(mote.velocity, limit) - slope * to_mote, mass);
        // Each node that it reaches gets some mass, and so is solved.
        const float least_weight = 1.0f / mass;

        for (u32 z = 0; z < 3u; ++z) {
            for (u32 y = 0; y < 3u; ++y) {
                const float row_weight = spline_weight(at.offset.z, z) * spline_weight(at.offset.y, y);
                const Vec4 row = corner + float(z) * along_z + float(y) * along_y;
                const u32 first = node_word::count * (at.first_node(0u) + node_in_tile(0u, {0u, y, z}));
                for (u32 x = 0; x < 3u; ++x) {
                    const float w = max(row_weight * spline_weight(at.offset.x, x), least_weight);
                    const u32 word = first + node_word::count * x;
                    add_whole_steps(sums, word + node_word::momentum, w * (row + float(x) * along_x));
                    group_add(sums.words[word + node_word::volume], u32(i32(w * volume)));
                    if (!is_near) continue;
                    add_whole_steps(sums, word + node_word::moment,
                                    w * join(mass * (to_mote - vector_of({x, y, z})), friction));
                    group_add(sums.words[word + node_word::pressure], u32(i32(w * pressure)));
                }
            }
        }
    }
};

/// The first copy of a node that has any mass leads the others.
struct SumNodes {
    Grid grid;

    static constexpr u32 cpu_grain = 4 * tile_nodes;

    CAIRN_KERNEL u32 size() const { return grid.tiles() * tile_nodes; }

    CAIRN_KERNEL void operator()(u32 node) const {
        if (grid.node_word(node, node_word::mass) == 0u) return;
        const NodeCopies copies = grid.copies_of(node);
        float mass = 0.0f, volume = 0.0f;
        Vec3 momentum = splat(0.0f);
        for (u32 k = 0; k < copies.count(); ++k) {
            const u32 copy = grid.copy_of(node, copies, k);
            if (copy == none || grid.node_word(copy, node_word::mass) == 0u) continue;
            if (mass == 0.0f) grid.node_word(node, node_word::leader) = copy;
            if (mass == 0.0f && copy != node) return;
            mass += float(grid.node_word(copy, node_word::mass));
            volume += float(grid.node_word(copy, node_word::volume));
            momentum += grid.signed_sums(copy, node_word::momentum);
        }
        const Timing timing = grid.clock().timing();
        const Vec3 velocity = (grid.medium().max_speed / mass) * momentum + timing.part * timing.gravity;
        grid.all.trials[node] = {velocity,
                                 volume * (1.0f / volume_steps),
                                 {},
                                 none,
                                 0u,
                                 {},
                                 mass * (grid.medium().heaviest / mass_steps)};
        if (grid.is_near_collider(grid.bin_of_tile(node / tile_nodes))) grid.all.touched_nodes.push(node);
    }
};

/// Colliders that are nearer to a node than so many cells are noted, since its motes may meet them.
constexpr float node_outlook = 1.75f;

/// It moves those that no collider is near, and lists the others.
struct GatherMotes {
    Grid grid;
    u32 part;

    static constexpr u32 cpu_grain = 256;

    CAIRN_KERNEL u32 size() const { return grid.slots_in(part); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        const u32 bin = grid.bin_of_mote(slot);
        if (bin == none) return;
        Mote mote = grid.motes[slot];
        const Mechanics own = grid.mechanics(mote.substance);
        const Timing timing = grid.clock().timing();
        bool may_meet = grid.is_near_collider(bin);
        if (own.nature != Nature::Gas && grid.tile_of(bin) == none) {
            mote.velocity += timing.part * timing.gravity;
            mote.affine = {};
            mote.strain = {};
        } else if (own.nature != Nature::Gas) {
            const Stencil at = grid.stencil(mote.position);
            const u32 first = at.first_node(grid.tile_of(bin));
            follow_grid(mote, own, at.offset, first, timing);
            may_meet =
                may_meet &&
                grid.all.trials[grid.node_word(first + stencil_middle, node_word::leader)].is_near != 0u;
        }
        mote.velocity = limit_length(mote.velocity, grid.medium().max_speed);
        if (may_meet) {
            grid.all.strays.push(slot);
        } else {
            mote.position += timing.part * mote.velocity;
        }
        grid.motes[slot] = mote;
    }

    CAIRN_INLINE void follow_grid(Mote& mote, const Mechanics& own, const Vec3& offset, u32 first,
                                  const Timing& timing) const {
        Vec4 mean = {}, along_x = {}, along_y = {}, along_z = {};
        for (u32 z = 0; z < 3u; ++z) {
            for (u32 y = 0; y < 3u; ++y) {
                const u32 node = first + node_in_tile(0u, {0u, y, z});
                const Vec4 a = spline_weight(offset.x, 0u) * grid.all.flows[node];
                const Vec4 b = spline_weight(offset.x, 1u) * grid.all.flows[node + 1u];
                const Vec4 c = spline_weight(offset.x, 2u) * grid.all.flows[node + 2u];
                const float w = spline_weight(offset.z, z) * spline_weight(offset.y, y);
                const Vec4 row = w * (a + b + c);
                mean = mean + row;
                along_x = along_x + w * (c - a);
                along_y = along_y + (float(y) - 1.0f) * row;
                along_z = along_z + (float(z) - 1.0f) * row;
            }
        }
        mote.velocity = first_three(mean);
        mote.affine = {first_three(4.0f * (along_x - offset.x * mean)),
                       first_three(4.0f * (along_y - offset.y * mean)),
                       first_three(4.0f * (along_z - offset.z * mean))};
        const float share = timing.part * grid.medium().per_cell;
        deform(mote, own, {share * mote.affine.x, share * mote.affine.y, share * mote.affine.z},
               {timing.part, mean.w, 0.25f * grid.medium().cell * length(timing.gravity)});
    }
};

}  // namespace cairn::core
