/// The sparse grid: how kernels find the nodes around a mote, and the copies of a node.
#pragma once

#include "continuum/records.hpp"
#include "continuum/scratch.hpp"
#include "deformable/clock.hpp"
#include "geometry/axes.hpp"

namespace cairn::core {

/// Nodes are numbered from 0 to 4095 along each axis, with this one at the origin.
constexpr float origin_node = 2048.0f;
constexpr float grid_reach = 2040.0f;
/// The one bin of all motes that are beyond the grid.
constexpr u32 far_key = 1;

/// The numbers of a node, a block or a place in a tile.
struct Triple {
    u32 x, y, z;
};

CAIRN_INLINE u32 key_of(const Triple& block) { return block.x | block.y << 10u | block.z << 20u; }
CAIRN_INLINE Vec3 vector_of(const Triple& t) { return {float(t.x), float(t.y), float(t.z)}; }
CAIRN_INLINE u32 node_in_tile(u32 tile, const Triple& at) {
    return tile * tile_nodes + at.x + tile_width * (at.y + tile_width * at.z);
}
CAIRN_INLINE Triple place_in_tile(u32 node) {
    return {node % tile_width, node / tile_width % tile_width, node / (tile_width * tile_width) % tile_width};
}

/// The 3³ nodes around a point, and their weights: quadratic B-splines.
struct Stencil {
    Triple nearest;
    Vec3 offset;  ///< From that node, in cells.
    bool in_reach;

    CAIRN_INLINE u32 key() const {
        return in_reach ? key_of({nearest.x / 4u, nearest.y / 4u, nearest.z / 4u}) : far_key;
    }
    CAIRN_INLINE u32 first_node(u32 tile) const {
        return node_in_tile(tile, {nearest.x % 4u, nearest.y % 4u, nearest.z % 4u});
    }
};

/// From a stencil's first node to its nearest.
constexpr u32 stencil_middle = 1u + tile_width + tile_width * tile_width;

CAIRN_INLINE Stencil stencil_at(const Vec3& position, float per_cell) {
    const Vec3 scaled = per_cell * position;
    if (!(abs(scaled.x) < grid_reach && abs(scaled.y) < grid_reach && abs(scaled.z) < grid_reach)) return {};
    const Vec3 whole = {nearest_whole(scaled.x), nearest_whole(scaled.y), nearest_whole(scaled.z)};
    return {{u32(whole.x + origin_node), u32(whole.y + origin_node), u32(whole.z + origin_node)},
            scaled - whole,
            true};
}

CAIRN_INLINE float spline_weight(float offset, u32 k) {
    if (k == 1u) return 0.75f - offset * offset;
    const float rise = k == 0u ? 0.5f - offset : 0.5f + offset;
    return 0.5f * rise * rise;
}

/// The copies of a node along one axis: `count` of them, in the neighbours from `first` on.
struct Copies {
    u32 first, count;
    u32 place;  ///< In the first. Each next tile starts four nodes on.
};

/// For a place in the middle tile.
CAIRN_INLINE Copies copies_along(u32 place) {
    if (place < 2u) return {0u, 2u, place + 4u};
    return {1u, place < 4u ? 1u : 2u, place};
}

struct NodeCopies {
    Copies x, y, z;

    CAIRN_INLINE u32 count() const { return x.count * y.count * z.count; }
};

struct Grid {
    RuleTable table;
    Span<Mote> motes;
    GridScratch all;

    CAIRN_INLINE const MediumRecord& medium() const { return table.rules().medium; }
    CAIRN_INLINE PartClock clock() const { return {all.tallies}; }
    CAIRN_INLINE u32 slots_in(u32 part) const { return clock().in_part(part, table.rules().census.motes); }
    CAIRN_INLINE const Mechanics& mechanics(u32 substance) const {
        return table.rules().substances[substance].mechanics;
    }
    CAIRN_INLINE Stencil stencil(const Vec3& position) const {
        return stencil_at(position, medium().per_cell);
    }

    CAIRN_INLINE Atomic& bin_word(u32 bin, u32 k) const { return all.bin_words[bin * bin_word::count + k]; }
    CAIRN_INLINE u32 first_probe(u32 key) const { return scramble(key) & all.bin_mask; }
    CAIRN_INLINE u32 tile_of(u32 bin) const { return settled(bin_word(bin, bin_word::tile)) - 1u; }
    CAIRN_INLINE bool is_near_collider(u32 bin) const { return settled(bin_word(bin, bin_word::near)) != 0u; }
    CAIRN_INLINE u32 bin_of_mote(u32 slot) const { return all.berths[2u * slot]; }

    /// Or `none`.
    CAIRN_INLINE u32 find_tile(u32 key) const {
        u32 bin = first_probe(key);
        while (true) {
            const u32 found = settled(bin_word(bin, bin_word::key));
            if (found == key) return tile_of(bin);
            if (found == 0u) return none;
            bin = (bin + 1u) & all.bin_mask;
        }
    }

    CAIRN_INLINE u32 tiles() const { return all.tallies.get(tally::tiles); }
    CAIRN_INLINE u32& tile_word(u32 tile, u32 k) const { return all.tile_words[tile * tile_word::count + k]; }
    CAIRN_INLINE u32 bin_of_tile(u32 tile) const { return tile_word(tile, tile_word::bin); }
    CAIRN_INLINE u32 motes_in(u32 tile) const {
        return settled(bin_word(bin_of_tile(tile), bin_word::motes));
    }
    CAIRN_INLINE u32& node_word(u32 node, u32 k) const { return all.node_words[node * node_word::count + k]; }

    CAIRN_INLINE Vec3 signed_sums(u32 node, u32 first) const {
        return {float(i32(node_word(node, first))), float(i32(node_word(node, first + 1u))),
                float(i32(node_word(node, first + 2u)))};
    }

    /// Of a place in the bin's tile.
    CAIRN_INLINE Vec3 position_in(u32 bin, const Vec3& place) const {
        const u32 key = settled(bin_word(bin, bin_word::key));
        const Vec3 block = vector_of({key & 1023u, key >> 10u & 1023u, key >> 20u});
        return medium().cell * (4.0f * block - splat(origin_node + 1.0f) + place);
    }
    CAIRN_INLINE Vec3 position_of(u32 node) const {
        return position_in(bin_of_tile(node / tile_nodes), vector_of(place_in_tile(node)));
    }

    CAIRN_INLINE void link_neighbors(Group group) const {
        const u32 corner = settled(bin_word(bin_of_tile(group.index), bin_word::key)) - key_of({1u, 1u, 1u});
        for (u32 k = group.thread; k < 27u; k += group.threads)
            tile_word(group.index, tile_word::neighbors + k) =
                find_tile(corner + key_of({k % 3u, k / 3u % 3u, k / 9u}));
    }

    CAIRN_INLINE NodeCopies copies_of(u32 node) const {
        const Triple at = place_in_tile(node);
        return {copies_along(at.x), copies_along(at.y), copies_along(at.z)};
    }

    /// Or `none`. Every tile that has the node finds its copies in the same order.
    CAIRN_INLINE u32 copy_of(u32 node, const NodeCopies& copies, u32 k) const {
        const u32 x = k & (copies.x.count - 1u);
        const u32 y = k >> (copies.x.count - 1u) & (copies.y.count - 1u);
        const u32 z = k >> (copies.x.count + copies.y.count - 2u);
        const u32 tile =
            tile_word(node / tile_nodes, tile_word::neighbors + copies.x.first + x +
                                             3u * (copies.y.first + y) + 9u * (copies.z.first + z));
        if (tile == none) return none;
        return node_in_tile(tile,
                            {copies.x.place - 4u * x, copies.y.place - 4u * y, copies.z.place - 4u * z});
    }
};

/// A group's sums for its tile.
struct TileSums {
    GroupCounter words[node_word::count * tile_nodes];
};

CAIRN_INLINE void begin_tile(const Grid& grid, Group group, TileSums& sums) {
    for (u32 k = group.thread; k < node_word::count * tile_nodes; k += group.threads)
        group_store(sums.words[k], 0u);
    grid.link_neighbors(group);
    group_barrier();
}

CAIRN_INLINE void end_tile(const Grid& grid, Group group, const TileSums& sums) {
    group_barrier();
    for (u32 k = group.thread; k < node_word::count * tile_nodes; k += group.threads)
        grid.all.node_words[group.index * tile_nodes * node_word::count + k] = group_load(sums.words[k]);
}

}  // namespace cairn::core
