/// What heat and air do to each mote, once in a step or in a few rounds.
#pragma once

#include "continuum/heat/conduction.hpp"
#include "continuum/heat/surroundings.hpp"
#include "continuum/wind/air.hpp"

namespace cairn::core {

/// A mote is bare as far as the grid around it is less full than this. At a flat surface, the shortfalls of a
/// column of motes add up to the second figure.
constexpr float buried_fill = 0.9f;
constexpr float bare_column = 0.307f;

struct Surround {
    float conducted;  ///< Σ w g (Tᵢ - T), in `conductance_steps`.
    float faces;      ///< How many of its six are bare.
    u32 present;
};

struct WeatherMotes {
    Warming all;
    Air air;
    Counters counters;

    static constexpr u32 cpu_grain = 256;

    CAIRN_KERNEL u32 size() const { return all.in_round(all.grid.slots_in(0u)); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        if (all.grid.bin_of_mote(slot) == none) return;
        const Surround around = look_around(slot);
        const float dt = all.grid.clock().timing().dt;
        if (all.is_warm()) warm(slot, around, dt / float(all.rounds()));
        if (all.round + 1u != all.rounds()) return;
        if (all.is_warm()) react(slot, around.present, dt);
        drift(slot, around, dt);
    }

    CAIRN_INLINE Surround look_around(u32 slot) const {
        const Grid& grid = all.grid;
        const u32 tile = grid.tile_of(grid.bin_of_mote(slot));
        if (tile == none) return {0.0f, 6.0f, 0u};
        const Stencil at = grid.stencil(grid.motes[slot].position);
        const float conductance = all.conductance_of(slot);
        const float excess = all.warmths[slot].temperature - all.ambient();
        float conducted = 0.0f, fill = 0.0f;
        for (u32 k = 0; k < 27u; ++k) {
            const Triple place = {k % 3u, k / 3u % 3u, k / 9u};
            const NodeReading node = reading_at(grid, at.first_node(tile) + node_in_tile(0u, place));
            const float w = weight_of(at, place);
            conducted += nearest_whole(w * conductance) * (node.excess - excess);
            fill += w * node.fill;
        }
        const bool is_gas = grid.mechanics(grid.motes[slot].substance).nature == Nature::Gas;
        return {conducted, is_gas ? 6.0f : max(buried_fill - fill, 0.0f) * (1.0f / bare_column),
                reading_at(grid, at.first_node(tile) + stencil_middle).present};
    }

    /// The bare area of a kilogram.
    CAIRN_INLINE float exposure_of(u32 slot, const Surround& around) const {
        return around.faces * 2.0f * all.grid.medium().per_cell /
               all.thermals(all.grid.motes[slot].substance).density;
    }

    CAIRN_INLINE void warm(u32 slot, const Surround& around, float time) const {
        const MediumRecord& medium = all.grid.medium();
        const float power =
            around.conducted * (4.0f / conductance_steps) * medium.best_conductivity * medium.cell;
        const float capacity = all.thermals(all.grid.motes[slot].substance).heat_capacity;
        const HeatExchange exchange = exchange_at(all.grid.table, all.grid.motes[slot].position);
        add_heat(slot, (power / all.grid.motes[slot].mass + exchange.power) * time +
                           exchange.surface_gain(all.warmths[slot].temperature, capacity,
                                                 exposure_of(slot, around) * time));
    }

    /// At the limit of its phase a mote stores what it gains, until that is the latent heat.
    CAIRN_INLINE void add_heat(u32 slot, float gain) const {
        Warmth own = all.warmths[slot];
        float heat = own.latent_heat + (own.residue + gain);
        for (u32 turn = 0; turn < 4u; ++turn) {
            const Thermals phase = all.thermals(all.grid.motes[slot].substance);
            const float wanted = own.temperature + heat / phase.heat_capacity;
            const bool rises = heat > (phase.above.temperature - own.temperature) * phase.heat_capacity;
            if (!rises && heat >= (phase.below.temperature - own.temperature) * phase.heat_capacity) {
                const float reached = clamp(rounded(wanted), 0.0f, max_temperature);
                const float rest = heat - rounded(reached - own.temperature) * phase.heat_capacity;
                all.warmths[slot] = {reached, 0.0f, reached == wanted ? rest : 0.0f, own.group};
                return;
            }
            const PhaseLimit limit = rises ? phase.above : phase.below;
            heat -= (limit.temperature - own.temperature) * phase.heat_capacity;
            own.temperature = limit.temperature;
            if (abs(heat) < limit.latent_heat) break;
            heat -= rises ? limit.latent_heat : -limit.latent_heat;
            become(slot, limit.substance);
        }
        all.warmths[slot] = {own.temperature, heat, 0.0f, own.group};
    }

    CAIRN_INLINE void become(u32 slot, u32 substance) const {
        Mote& mote = all.grid.motes[slot];
        mote.substance = substance;
        mote.affine = {};
        mote.strain = {};
        mote.swell = 0.0f;
    }

    /// By lots that follow from the slot and the step.
    CAIRN_INLINE void react(u32 slot, u32 present, float dt) const {
        const float temperature = all.warmths[slot].temperature;
        for (u32 k = 0; k < all.grid.medium().reaction_count; ++k) {
            const ReactionRecord reaction = all.grid.table.rules().reactions[k];
            if (reaction.reactant != all.grid.motes[slot].substance || !has(present, reaction.partners) ||
                temperature < reaction.min_temperature || temperature > reaction.max_temperature)
                continue;
            const float lot =
                float(scramble(scramble(scramble(slot) + counters.get(counter::steps)) + k) >> 8u) *
                (1.0f / 16777216.0f);
            // Nearly 1 - exp(-rate × dt).
            if (lot * (1.0f + 0.5f * reaction.rate * dt) >= reaction.rate * dt) continue;
            become(slot, reaction.product);
            add_heat(slot, reaction.heat);
            return;
        }
    }

    /// Buoyancy after Boussinesq, and implicit drag. A body shows a quarter of its surface to the wind, on
    /// average.
    CAIRN_INLINE void drift(u32 slot, const Surround& around, float dt) const {
        const u32 substance = all.grid.motes[slot].substance;
        const bool is_gas = all.grid.mechanics(substance).nature == Nature::Gas;
        const float swell = all.is_warm() ? all.thermals(substance).expansion *
                                                (all.warmths[slot].temperature - all.ambient())
                                          : 0.0f;
        const float weight =
            is_gas
                ? 1.0f - clamp((1.0f + swell) * air.density() / all.thermals(substance).density, 0.0f, 20.0f)
                : -clamp(swell, -0.9f, 0.9f);
        const Vec3 position = all.grid.motes[slot].position;
        Vec3 velocity = all.grid.motes[slot].velocity + (weight * dt) * all.grid.clock().timing().gravity;
        if (around.faces > 0.0f && (is_gas || air.reaches(position))) {
            const Vec3 passing = air.velocity_at(position) - velocity;
            const float share = 0.125f * air.density() * all.grid.mechanics(substance).drag *
                                exposure_of(slot, around) * length(passing) * dt;
            velocity += (share / (1.0f + share)) * passing;
        }
        all.grid.motes[slot].velocity = velocity;
    }
};

}  // namespace cairn::core
