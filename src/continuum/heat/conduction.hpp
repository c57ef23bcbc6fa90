/// Heat between motes, through the grid.
///
/// Each mote has the conductance g = 4 k V / Δx², and each node the mean temperature Tᵢ = Σ w g T / Σ w g. A
/// mote gains Σ w g (Tᵢ - T). The way there and back spreads heat with a variance of Δx² / 2 wherever the
/// mote lies, so that is the heat equation. Both ways use the same whole numbers for w g, so energy is kept.
#pragma once

#include "continuum/particles/transfers.hpp"

namespace cairn::core {

/// For heat, a node's words hold a tile's sums and then what they come to.
namespace heat_word {
constexpr u32 conductance = 0;
constexpr u32 coarse = 1;  ///< With the next, that times the temperature above the ambient one.
constexpr u32 fine = 2;
constexpr u32 volume = 3;
constexpr u32 present = 4;  ///< A bit for each substance.
constexpr u32 reading = 5;  ///< A `NodeReading`.
}  // namespace heat_word

struct NodeReading {
    float excess;  ///< Over the ambient temperature.
    float fill;    ///< Without gases.
    u32 present;
};

/// The steps in the conductance of a cell of the best conductor.
constexpr float conductance_steps = 8388608.0f;
constexpr float fine_heat_steps = 4096.0f;
/// A substance is present at the nodes where one of its motes weighs more.
constexpr float present_weight = 1.0f / 64.0f;

CAIRN_INLINE NodeReading reading_at(const Grid& grid, u32 node) {
    return {float_of(grid.node_word(node, heat_word::reading)),
            float_of(grid.node_word(node, heat_word::reading + 1u)),
            grid.node_word(node, heat_word::reading + 2u)};
}

/// For what is no mote, and so may lie in a block that has no tile.
CAIRN_INLINE NodeReading reading_near(const Grid& grid, const Vec3& point) {
    const Stencil at = grid.stencil(point);
    for (u32 k = 0; at.in_reach && k < 8u; ++k) {
        const Triple block = {(at.nearest.x - 1u + 2u * (k & 1u)) / 4u, (at.nearest.y - 1u + (k & 2u)) / 4u,
                              (at.nearest.z - 1u + (k & 4u) / 2u) / 4u};
        const u32 tile = grid.find_tile(key_of(block));
        if (tile != none)
            return reading_at(
                grid, node_in_tile(tile, {at.nearest.x + 1u - 4u * block.x, at.nearest.y + 1u - 4u * block.y,
                                          at.nearest.z + 1u - 4u * block.z}));
    }
    return {};
}

CAIRN_INLINE float weight_of(const Stencil& at, const Triple& k) {
    return spline_weight(at.offset.z, k.z) * spline_weight(at.offset.y, k.y) *
           spline_weight(at.offset.x, k.x);
}

/// The motes, in one of a step's rounds of heat.
struct Warming {
    Grid grid;
    Span<Warmth> warmths;
    u32 round;

    CAIRN_INLINE bool is_warm() const { return grid.table.rules().census.warm != 0u; }
    CAIRN_INLINE float ambient() const { return grid.table.rules().heat.ambient; }
    CAIRN_INLINE const Thermals& thermals(u32 substance) const {
        return grid.table.rules().substances[substance].thermals;
    }

    CAIRN_INLINE u32 rounds() const {
        return is_warm() ? rounds_in(grid.clock().timing().dt, grid.medium().heat_rate) : 1u;
    }
    /// A world of an ensemble may need fewer rounds than are dispatched.
    CAIRN_INLINE u32 in_round(u32 size) const { return round < rounds() ? size : 0u; }

    CAIRN_INLINE float cells_of(u32 slot) const {
        return min(grid.motes[slot].mass * grid.mechanics(grid.motes[slot].substance).volume, 1.0f);
    }
    CAIRN_INLINE float conductance_of(u32 slot) const {
        return conductance_steps * cells_of(slot) * thermals(grid.motes[slot].substance).conductivity;
    }
};

struct ScatterHeat {
    Warming all;

    using Shared = TileSums;

    CAIRN_KERNEL u32 size() const { return all.in_round(all.grid.tiles()); }

    CAIRN_KERNEL void operator()(Group group, Shared& sums) const {
        begin_tile(all.grid, group, sums);
        const u32 start = all.grid.tile_word(group.index, tile_word::start);
        const u32 count = all.grid.motes_in(group.index);
        for (u32 k = group.thread; k < count; k += group.threads) add(all.grid.all.order[start + k], sums);
        end_tile(all.grid, group, sums);
    }

    CAIRN_INLINE void add(u32 slot, Shared& sums) const {
        const u32 substance = all.grid.motes[slot].substance;
        const Stencil at = all.grid.stencil(all.grid.motes[slot].position);
        const float conductance = all.conductance_of(slot);
        const float excess = all.warmths[slot].temperature - all.ambient();
        const float volume =
            all.grid.mechanics(substance).nature == Nature::Gas ? 0.0f : volume_steps * all.cells_of(slot);
        for (u32 k = 0; k < 27u; ++k) {
            const Triple place = {k % 3u, k / 3u % 3u, k / 9u};
            const float w = weight_of(at, place);
            const float share = nearest_whole(w * conductance);
            const float heat = share * excess * (1.0f / fine_heat_steps);
            const u32 word = node_word::count * (at.first_node(0u) + node_in_tile(0u, place));
            group_add(sums.words[word + heat_word::conductance], u32(share));
            group_add(sums.words[word + heat_word::coarse], u32(i32(heat)));
            group_add(sums.words[word + heat_word::fine],
                      whole_steps((heat - float(i32(heat))) * fine_heat_steps));
            group_add(sums.words[word + heat_word::volume], whole_steps(w * volume));
            if (w > present_weight) group_or(sums.words[word + heat_word::present], 1u << substance);
        }
    }
};

struct SumHeat {
    Warming all;

    static constexpr u32 cpu_grain = 4 * tile_nodes;

    CAIRN_KERNEL u32 size() const { return all.in_round(all.grid.tiles() * tile_nodes); }

    CAIRN_KERNEL void operator()(u32 node) const {
        const Grid& grid = all.grid;
        const NodeCopies copies = grid.copies_of(node);
        float conductance = 0.0f, heat = 0.0f, volume = 0.0f;
        u32 present = 0;
        for (u32 k = 0; k < copies.count(); ++k) {
            const u32 copy = grid.copy_of(node, copies, k);
            if (copy == none) continue;
            conductance += float(grid.node_word(copy, heat_word::conductance));
            heat += float(i32(grid.node_word(copy, heat_word::coarse))) * fine_heat_steps +
                    float(i32(grid.node_word(copy, heat_word::fine)));
            volume += float(grid.node_word(copy, heat_word::volume));
            present |= grid.node_word(copy, heat_word::present);
        }
        grid.node_word(node, heat_word::reading) = bits_of(heat * inverse_or_zero(conductance));
        grid.node_word(node, heat_word::reading + 1u) = bits_of(volume * (1.0f / volume_steps));
        grid.node_word(node, heat_word::reading + 2u) = present;
    }
};

}  // namespace cairn::core
