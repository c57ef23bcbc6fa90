/// What follows from a world's `Medium`, `Wind` and `Heat`, as kernels read it.
#pragma once

#include "state/colliders.hpp"
#include "state/continuum.hpp"

namespace cairn::core {

constexpr u32 max_substances = 32;
constexpr u32 max_reactions = 64;
constexpr u32 max_heat_sources = 64;
constexpr float max_temperature = 16000.0f;
constexpr float max_substance_friction = 4.0f;

/// As `cairn::SubstanceKind`.
enum class Nature : u32 { Elastic, Snow, Sand, Liquid, Gas };

/// Moduli, viscosity and cohesion are divided by the density.
struct Mechanics {
    Nature nature;
    float shear;  ///< 2μ
    float lambda;
    float viscosity;  ///< Twice it.
    float yield_strain, tearing_strain, hardening;
    float friction_slope, cohesion;
    float friction;
    float volume;  ///< Of a kilogram, in cells.
    float drag;
};

struct PhaseLimit {
    float temperature;  ///< `huge` or less than zero if there is none.
    float latent_heat;
    u32 substance;
};

struct Thermals {
    float heat_capacity;
    float conductivity;  ///< Over the medium's best.
    float expansion, wetting, corrosion;
    float density;
    PhaseLimit above, below;
};

struct SubstanceRecord {
    Mechanics mechanics;
    Thermals thermals;
};

struct ReactionRecord {
    u32 reactant, product;
    u32 partners;  ///< A bit, or none.
    float min_temperature, max_temperature, rate, heat;
    u32 padding;
};

struct MediumRecord {
    float cell, per_cell;
    float max_speed;
    float heaviest;  ///< A particle's mass.
    float best_conductivity;
    float rate, heat_rate;  ///< So many parts, and rounds of conduction, in a second are stable.
    u32 reaction_count;
    CollisionFilter filter;
    u32 has_gas;
    u32 padding[3];
};

/// What changes as particles come and go.
struct Census {
    u32 motes;  ///< Slots, up to the last that is in use.
    u32 warm;   ///< Whether temperatures may differ.
    u32 padding[6];
};

struct SourceRecord {
    Vec3 position;
    float radius, temperature, transfer, power;
    u32 padding;
};

struct HeatRecord {
    float ambient, transfer;
    u32 source_count;
    u32 padding[5];
};

/// In the order in which they claim a link that crosses two.
enum class Rim : u32 { Periodic, Far, Outlet, Inlet, Wall };

/// A *tick* is a step of the lattice. Its length is fixed, and it and the cell are the lattice's units.
struct WindRecord {
    Vec3 low;
    float cell;
    u32 columns, rows, layers;
    u32 cells;  ///< Zero if there is no wind.
    Vec3 velocity;
    float rate;  ///< Ticks in a second.
    Vec3 acceleration;
    float relaxation_time;
    float eddies;  ///< 18 √2 C², for Smagorinsky's C.
    float density;
    u32 rims;    ///< Three bits for each side: low x, high x, and so on.
    u32 stride;  ///< Its `lattice_stride`.
    CollisionFilter filter;
};

/// Only the device changes it.
struct WindClock {
    float owed;  ///< The part of a tick by which the air is behind.
    u32 buffer;  ///< Which of the two sets of populations is the present one.
    u32 ticks;   ///< Scratch: those of this step.
    u32 padding[5];
};

/// Each member is a whole number of the cells in which the host writes.
struct Rules {
    MediumRecord medium;
    Census census;
    HeatRecord heat;
    WindRecord wind;
    WindClock wind_clock;
    SubstanceRecord substances[max_substances];
    ReactionRecord reactions[max_reactions];
    SourceRecord sources[max_heat_sources];
};

struct RuleTable {
    Span<u32> words;

    CAIRN_INLINE Rules& rules() const { return record_at<Rules>(words, 0u); }
};

/// How many rounds a time takes at so many in a second. The host and the device must agree on it.
CAIRN_INLINE u32 rounds_in(float time, float rate) { return u32(min(time * rate, 1e9f)) + 1u; }

}  // namespace cairn::core
