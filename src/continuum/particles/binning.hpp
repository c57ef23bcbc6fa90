/// Sorts the motes into bins, and gives those their tiles.
///
/// A world has `tiles_for` its motes. If they are scattered so thinly that those do not go round, the bins
/// with fewer than some power of two get none, and their motes are *spray*: they fly by themselves.
#pragma once

#include "continuum/particles/grid.hpp"

namespace cairn::core {

struct BinMotes {
    Grid grid;
    u32 part;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const { return grid.slots_in(part); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        if (grid.motes[slot].mass == 0.0f) {
            grid.all.berths[2u * slot] = none;
            return;
        }
        const u32 bin = claim_bin(grid.stencil(grid.motes[slot].position).key());
        const u32 rank = atomic_add(grid.bin_word(bin, bin_word::motes), 1u);
        grid.all.berths[2u * slot] = bin;
        grid.all.berths[2u * slot + 1u] = rank;
        if (rank == 0u) grid.all.bins.push(bin);
        if (rank < 64u && (rank & (rank + 1u)) == 0u)
            grid.all.tallies.add(tally::crowded_bins + lowest_bit(rank + 1u), 1u);
    }

    /// The table has more places than there are motes.
    CAIRN_INLINE u32 claim_bin(u32 key) const {
        u32 bin = grid.first_probe(key);
        while (true) {
            const u32 found = atomic_load(grid.bin_word(bin, bin_word::key));
            if (found == key) return bin;
            if (found == 0u) {
                atomic_claim(grid.bin_word(bin, bin_word::key), key);
            } else {
                bin = (bin + 1u) & grid.all.bin_mask;
            }
        }
    }
};

struct DealTiles {
    Grid grid;

    CAIRN_KERNEL u32 size() const { return grid.all.bins.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Counters& tallies = grid.all.tallies;
        const u32 bin = grid.all.bins.at(i);
        const u32 motes = settled(grid.bin_word(bin, bin_word::motes));
        u32 power = 0;
        while (power < 6u &&
               tallies.get(tally::crowded_bins + power) > tiles_for(grid.table.rules().census.motes))
            ++power;
        if (motes < 1u << power || settled(grid.bin_word(bin, bin_word::key)) == far_key) return;

        const u32 tile = tallies.add(tally::tiles, 1u);
        atomic_store(grid.bin_word(bin, bin_word::tile), tile + 1u);
        grid.tile_word(tile, tile_word::bin) = bin;
        grid.tile_word(tile, tile_word::start) = tallies.add(tally::ordered, motes);
    }
};

struct OrderMotes {
    Grid grid;
    u32 part;

    static constexpr u32 cpu_grain = 4096;

    CAIRN_KERNEL u32 size() const { return grid.slots_in(part); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        const u32 bin = grid.bin_of_mote(slot);
        if (bin == none || grid.tile_of(bin) == none) return;
        grid.all
            .order[grid.tile_word(grid.tile_of(bin), tile_word::start) + grid.all.berths[2u * slot + 1u]] =
            slot;
    }
};

struct EmptyBins {
    Grid grid;

    static constexpr u32 cpu_grain = 4096;

    CAIRN_KERNEL u32 size() const { return grid.all.bins.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        for (u32 k = 0; k < bin_word::count; ++k) atomic_store(grid.bin_word(grid.all.bins.at(i), k), 0u);
    }
};

}  // namespace cairn::core
