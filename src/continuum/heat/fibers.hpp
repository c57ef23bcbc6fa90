/// Heat, fire, water and acid in rope and cloth.
///
/// Each point has plies of fibres, one within another. Heat flows along each to the neighbouring points, and
/// from ply to ply. Only the outermost that is left meets the air: it burns or is eaten away, and bares the
/// next. Water holds a ply at the boil until it is gone.
#pragma once

#include "continuum/heat/conduction.hpp"
#include "continuum/heat/surroundings.hpp"
#include "continuum/wind/loads.hpp"
#include "deformable/strands.hpp"

namespace cairn::core {

constexpr float boiling_point = 373.15f;
constexpr float water_heat_capacity = 4186.0f;
constexpr float water_latent_heat = 2.257e6f;

/// W/(m² K), from its own flame, and from motes that surround it.
constexpr float flame_transfer = 60.0f;
constexpr float immersed_transfer = 500.0f;
/// How far along a flame licks, m.
constexpr float flame_reach = 0.02f;
/// However few of its fibres are left, a ply holds the heat of this share.
constexpr float least_ply = 0.25f;

/// The points that have fibres, in one of a step's rounds of heat.
struct FiberRound {
    Counters counters;
    Matter matter;
    Span<u32> gains;
    u32 round;

    CAIRN_INLINE u32 size() const {
        return counters.unless_halted(matter.all.block_capacity * block_particles);
    }
    CAIRN_INLINE u32 rounds_of(u32 id) const {
        return rounds_in(counters.step_length(), matter.build(id).fibers.heat_rate);
    }

    /// Its id is `none` unless it takes part.
    CAIRN_INLINE Whose whose(u32 particle) const {
        const Whose own = matter.whose_particle(particle);
        const bool takes_part = own.id != none && has(matter.build(own.id).flags, deformable_flag::fibrous) &&
                                matter.is_point(own) && round < rounds_of(own.id);
        return {takes_part ? own.id : none, own.local};
    }
};

struct ConductFibers {
    FiberRound all;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 particle) const {
        const Matter& matter = all.matter;
        const Whose own = all.whose(particle);
        if (own.id == none) return;
        const MeshView mesh = matter.mesh(own.id);
        const Strand here = matter.all.strands[particle];
        float gains[strand_plies] = {};
        auto flame = float(here.alight);
        const Ring ring = mesh.ring(own.local);
        for (u32 way = 2u * ring.begin; way < 2u * ring.end; ++way) {
            const u32 face = mesh.in_ring(way / 2u);
            if (matter.all.torn[matter.first_face(own.id) + face] != 0u) continue;
            const HeatPath path = heat_path(mesh, face, own.local, way % 2u, matter.build(own.id).radius);
            const Strand there = matter.all.strands[matter.first_particle(own.id) + path.to];
            for (u32 k = 0; k < strand_plies; ++k)
                gains[k] += path.width * min(here.plies[k].left, there.plies[k].left) *
                            (there.plies[k].temperature - here.plies[k].temperature);
            if (there.alight != 0u) flame = max(flame, min(flame_reach / path.length, 1.0f));
        }
        for (u32 k = 0; k < strand_plies; ++k)
            all.gains[particle * words_per_fiber_gain + k] = bits_of(gains[k]);
        all.gains[particle * words_per_fiber_gain + strand_plies] = bits_of(flame);
    }
};

/// What the motes around a point do to it.
struct Bath {
    float depth;  ///< From 0 to 1.
    float temperature, wetting, corrosion;
};

/// A point in one round. Heats and masses are per kilogram of a whole dry ply.
struct FiberPoint {
    FiberBuild fibers;
    float time;
    float exposure;   ///< The area of its surface.
    float thickness;  ///< Of a ply.

    CAIRN_INLINE float capacity_of(const Ply& ply) const {
        return max(ply.left, least_ply) * (fibers.heat_capacity + ply.water * water_heat_capacity);
    }

    CAIRN_INLINE Ply heated(const Ply& ply, float heat) const {
        const float capacity = capacity_of(ply);
        const float temperature = clamp(ply.temperature + heat / capacity, 0.0f, max_temperature);
        if (ply.water == 0.0f || temperature <= boiling_point) return {temperature, ply.left, ply.water};
        const float share = max(ply.left, least_ply);
        const float boiled = (temperature - boiling_point) * capacity / (share * water_latent_heat);
        const float spare = max(boiled - ply.water, 0.0f) * water_latent_heat / fibers.heat_capacity;
        return {boiling_point + spare, ply.left, max(ply.water - boiled, 0.0f)};
    }

    /// Of a ply's link to the next, in series with a capacity behind that.
    CAIRN_INLINE float coupling_to(float capacity) const {
        const float reach = fibers.conductivity * exposure * time / thickness;
        return reach * capacity / (reach + capacity);
    }
};

struct WeatherFibers {
    FiberRound all;
    Grid grid;
    Span<Atomic> surveys;
    bool among_motes;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 particle) const {
        const Matter& matter = all.matter;
        const Whose own = all.whose(particle);
        if (own.id == none) return;
        const DeformableBuild& build = matter.build(own.id);
        const float girth = build.form == Form::Rope ? 2.0f * pi * build.radius : 2.0f;
        const FiberPoint point = {build.fibers, all.counters.step_length() / float(all.rounds_of(own.id)),
                                  float(strand_plies) * girth / build.density,
                                  build.radius / float(strand_plies)};
        const float conduction =
            point.fibers.conductivity * point.time / (build.density * matter.mesh(own.id).measure(own.local));

        const Strand old = matter.all.strands[particle];
        Strand strand = old;
        for (u32 k = 0; k < strand_plies; ++k)
            strand.plies[k] = point.heated(strand.plies[k], conduction * gain_of(particle, k));
        const Bath bath = bath_at(matter.position(particle));
        HeatExchange exchange = exchange_at(grid.table, matter.position(particle));
        exchange.add(flame_transfer * gain_of(particle, strand_plies), point.fibers.flame_temperature);
        exchange.add(immersed_transfer * bath.depth, bath.temperature);
        warm(strand, point, exchange);
        wear(strand, point, bath);
        reckon_shares(strand, point.fibers);
        matter.all.strands[particle] = strand;

        if (notch(strand.mass_share) != notch(old.mass_share) ||
            notch(strand.strength_share) != notch(old.strength_share))
            rouse(matter, surveys, own.id);
    }

    CAIRN_INLINE float gain_of(u32 particle, u32 k) const {
        return float_of(all.gains[particle * words_per_fiber_gain + k]);
    }

    /// A change by one of these wakes the deformable.
    CAIRN_INLINE u32 notch(float share) const { return u32(clamp(128.0f * share + 0.999f, 0.0f, 1e6f)); }

    CAIRN_INLINE Bath bath_at(const Vec3& position) const {
        if (!among_motes || grid.tiles() == 0u) return {};
        const NodeReading node = reading_near(grid, position);
        Bath bath = {min(2.0f * node.fill, 1.0f), grid.table.rules().heat.ambient + node.excess, 0.0f, 0.0f};
        for (u32 rest = node.present; rest != 0u; rest &= rest - 1u) {
            const Thermals& substance = grid.table.rules().substances[lowest_bit(rest)].thermals;
            bath.wetting = max(bath.wetting, substance.wetting);
            bath.corrosion = max(bath.corrosion, substance.corrosion);
        }
        return bath;
    }

    /// Implicit across the plies, as those of a cloth are very thin: from the core outwards, each ply and all
    /// within it are lumped into one capacity at one temperature (Thomas's algorithm).
    CAIRN_INLINE void warm(Strand& strand, const FiberPoint& point, const HeatExchange& exchange) const {
        float capacities[strand_plies + 1u] = {};
        float temperatures[strand_plies + 1u] = {};
        float couplings[strand_plies] = {};
        for (u32 depth = 0; depth < strand_plies; ++depth) {
            const u32 k = strand_plies - 1u - depth;
            const Ply ply = strand.plies[k];
            couplings[k] = depth == 0u ? 0.0f : point.coupling_to(capacities[k + 1u]);
            capacities[k] = point.capacity_of(ply) + couplings[k];
            temperatures[k] =
                ply.temperature + couplings[k] * (temperatures[k + 1u] - ply.temperature) / capacities[k];
        }
        const u32 outer = outer_ply(strand);
        float inflow =
            exchange.surface_gain(temperatures[outer], capacities[outer], point.exposure * point.time);
        for (u32 k = outer; k < strand_plies; ++k) {
            const float outflow =
                couplings[k] * (temperatures[k] - temperatures[k + 1u] + inflow / capacities[k]);
            strand.plies[k] = point.heated(strand.plies[k], inflow - outflow + exchange.power * point.time);
            inflow = outflow;
        }
    }

    /// Water reaches the inner plies more slowly.
    CAIRN_INLINE void wear(Strand& strand, const FiberPoint& point, const Bath& bath) const {
        const u32 outer = outer_ply(strand);
        for (u32 k = outer; k < strand_plies; ++k) {
            const float soaking = bath.wetting * bath.depth * point.time / float(k + 1u - outer);
            strand.plies[k].water +=
                max(point.fibers.absorption - strand.plies[k].water, 0.0f) * soaking / (1.0f + soaking);
        }
        const Ply bare = strand.plies[outer];
        const bool burns = bare.left > 0.0f && bare.water == 0.0f && bare.temperature > point.fibers.ignition;
        const float loss = (burns ? point.fibers.burn_rate : 0.0f) +
                           bath.corrosion * bath.depth * point.fibers.corrodibility;
        strand.plies[outer].left = max(bare.left - loss * point.exposure * point.time, 0.0f);
        strand.alight = u32(burns);
    }
};

/// A face is as strong as its weakest corner, and gives way by itself once that has no fibres left.
struct RateFaces {
    Counters counters;
    Matter matter;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const { return counters.unless_halted(matter.all.block_capacity * block_faces); }

    CAIRN_KERNEL void operator()(u32 face) const {
        const Whose own = matter.whose_face(face);
        if (own.id == none || !has(matter.build(own.id).flags, deformable_flag::fibrous)) return;
        const Corners corners = corners_of(matter, own);
        float least = 1.0f;
        for (u32 k = 0; k < 3u; ++k) least = min(least, matter.all.strands[corners.at(k)].strength_share);
        matter.all.soundness[face] = bits_of(max(least, 1e-6f));
        if (least <= 0.0f) matter.all.torn[face] = 1u;
    }
};

}  // namespace cairn::core
