/// Writes the motes as `cairn::RenderParticle`s.
#pragma once

#include "continuum/records.hpp"
#include "publish/kernels.hpp"

namespace cairn::core {

struct DrawMotes {
    Continuum all;
    Span<Quad> out;
    Span<u32> world;  ///< Its number.
    u32 start;        ///< In quads.

    static constexpr u32 cpu_grain = 4096;

    CAIRN_KERNEL u32 size() const { return all.mote_capacity; }

    CAIRN_KERNEL void operator()(u32 slot) const {
        const u32 place = start + 2u * (world[0u] * all.mote_capacity + slot);
        if (all.motes[slot].mass == 0.0f) {
            out[place] = {};
            out[place + 1u] = {};
            return;
        }
        // Of a ball that is as large as a cube of half a cell.
        constexpr float radius = 0.31f;
        const RuleTable table = {all.table};
        const u32 substance = all.motes[slot].substance;
        out[place] = quad_of(all.motes[slot].position, bits_of(radius * table.rules().medium.cell));
        out[place + 1u] = {{all.warmths[slot].group, substance,
                            u32(table.rules().substances[substance].mechanics.nature),
                            bits_of(all.warmths[slot].temperature)}};
    }
};

}  // namespace cairn::core
