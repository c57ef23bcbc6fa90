/// A tick at the sides of the box.
#pragma once

#include "continuum/wind/flow.hpp"

namespace cairn::core {

/// The way from a cell to a neighbour, which wraps round the box, and the side that it crosses.
struct LatticeLink {
    u32 step;
    Rim rim;
};

CAIRN_INLINE LatticeLink operator+(const LatticeLink& a, const LatticeLink& b) {
    return {a.step + b.step, Rim(max(u32(a.rim), u32(b.rim)))};
}

struct AxisLinks {
    LatticeLink back, on;
};

/// What may arrive at a cell by a link that leaves the box.
struct RimSources {
    u32 own_word;
    Populations<float> own, far, leaving;
};

/// The cells at the sides of the box. A link that crosses a wall is bounced back, and one that crosses an
/// inlet gains the wind's momentum too. Beyond an outlet the air is at the ambient pressure and leaves as it
/// likes. Beyond the other open sides it is the undisturbed wind, which swallows sound.
struct FlowAtRims {
    Flowing all;

    static constexpr u32 cpu_grain = 256;

    CAIRN_KERNEL u32 size() const {
        const WindRecord& wind = all.lattice.wind();
        return all.in_tick(2u *
                           (wind.columns * wind.rows + wind.columns * wind.layers + wind.rows * wind.layers));
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const CellPlace at = place_on_rim(i);
        if (at.column == none) return;
        const WindRecord& wind = all.lattice.wind();
        const u32 cell = all.lattice.cell_at(at);
        const AxisLinks x = links_along(0u, at.column, wind.columns, 1u);
        const AxisLinks y = links_along(1u, at.row, wind.rows, wind.columns);
        const AxisLinks z = links_along(2u, at.layer, wind.layers, wind.columns * wind.rows);

        RimSources from = {
            all.source() + cell, all.lattice.load(all.source() + cell), equilibrium_at(wind.velocity), {}};
        if (is_at_outlet(x) || is_at_outlet(y) || is_at_outlet(z))
            from.leaving = equilibrium_at(outflow(moments_of(from.own).velocity));
        Populations<float> f = from.own;
        pull_plane(f, from, 1u, x, y);
        pull_plane(f, from, 7u, y, z);
        pull_plane(f, from, 13u, z, x);
        Collision<float> outcome = all.collide(f);
        if (all.scratch.covers[cell] != 0u) all.follow_body(outcome, 0u, cell);
        all.store(cell, outcome);
    }

    CAIRN_INLINE AxisLinks links_along(u32 axis, u32 place, u32 count, u32 pitch) const {
        const u32 rims = all.lattice.wind().rims >> (6u * axis);
        AxisLinks links = {{0u - pitch, Rim::Periodic}, {pitch, Rim::Periodic}};
        if (place == 0u) links.back = {(count - 1u) * pitch, Rim(rims & 7u)};
        if (place + 1u == count) links.on = {0u - place * pitch, Rim(rims >> 3u & 7u)};
        return links;
    }

    CAIRN_INLINE bool is_at_outlet(const AxisLinks& links) const {
        return links.back.rim == Rim::Outlet || links.on.rim == Rim::Outlet;
    }

    CAIRN_INLINE void pull_plane(Populations<float>& f, const RimSources& from, u32 first, const AxisLinks& a,
                                 const AxisLinks& b) const {
        f.of[first] = arrival(from, first, a.back);
        f.of[first + 1u] = arrival(from, first + 1u, a.on);
        f.of[first + 2u] = arrival(from, first + 2u, a.back + b.back);
        f.of[first + 3u] = arrival(from, first + 3u, a.on + b.on);
        f.of[first + 4u] = arrival(from, first + 4u, a.back + b.on);
        f.of[first + 5u] = arrival(from, first + 5u, a.on + b.back);
    }

    CAIRN_INLINE float arrival(const RimSources& from, u32 direction, const LatticeLink& link) const {
        if (link.rim == Rim::Periodic)
            return float_of(
                all.lattice.words[from.own_word + direction * all.lattice.wind().stride + link.step]);
        if (link.rim == Rim::Far) return from.far.of[direction];
        if (link.rim == Rim::Outlet) return from.leaving.of[direction];
        const u32 opposite = ((direction - 1u) ^ 1u) + 1u;
        return from.own.of[opposite] +
               (link.rim == Rim::Inlet ? from.far.of[direction] - from.far.of[opposite] : 0.0f);
    }

    /// An eddy that turns back at the outlet would feed itself.
    CAIRN_INLINE Vec3 outflow(const Vec3& own) const {
        return dot(own, all.lattice.wind().velocity) > 0.0f ? own : splat(0.0f);
    }

    /// The items are the cells of each side in turn. Where sides meet, all but one get a column of `none`.
    CAIRN_INLINE CellPlace place_on_rim(u32 item) const {
        const WindRecord& wind = all.lattice.wind();
        const u32 end_of_z = 2u * wind.columns * wind.rows;
        const u32 end_of_y = end_of_z + 2u * wind.columns * wind.layers;
        if (item < end_of_z) {
            const u32 side = item / wind.columns / wind.rows;
            return {side < wind.layers ? item % wind.columns : none, item / wind.columns % wind.rows,
                    side * (wind.layers - 1u)};
        }
        if (item < end_of_y) {
            const u32 line = (item - end_of_z) / wind.columns;
            const u32 side = line / wind.layers;
            const bool is_new = side < wind.rows && is_inner(line % wind.layers, wind.layers);
            return {is_new ? item % wind.columns : none, side * (wind.rows - 1u), line % wind.layers};
        }
        const u32 side = (item - end_of_y) % 2u;
        const u32 row = (item - end_of_y) / 2u % wind.rows;
        const u32 layer = (item - end_of_y) / 2u / wind.rows;
        const bool is_new = side < wind.columns && is_inner(row, wind.rows) && is_inner(layer, wind.layers);
        return {is_new ? side * (wind.columns - 1u) : none, row, layer};
    }
};

}  // namespace cairn::core
