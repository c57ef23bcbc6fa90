/// Sand, snow, liquids and whatever else flows, splits and merges. See docs/particles.md.
#pragma once

#include <cairn/body.hpp>
#include <cairn/math.hpp>
#include <cstdint>
#include <optional>
#include <vector>

namespace cairn {

enum class SubstanceKind {
    Elastic,
    Snow,
    Sand,
    Liquid,
    Gas,  ///< Parcels that drift with the air, and push nothing.
};

struct Substance {
    SubstanceKind kind = SubstanceKind::Liquid;
    float density = 1000;  ///< kg/m³
    /// Young's modulus or, of a liquid, the bulk modulus, in Pa. Substeps grow with its root.
    float stiffness = 2e5f;
    float poisson_ratio = 0.3f;  ///< From 0 to 0.49.
    float viscosity = 0;         ///< Pa s
    float friction = 0;          ///< Against colliders. The lesser of this and theirs acts.
    float drag = 1;              ///< The coefficient of its particles in the air.

    /// What is elastic flows beyond this strain, and snow is packed. At most 1.
    float yield_strain = 1;
    float tearing_strain = 0.0075f;  ///< Snow comes apart beyond this.
    float hardening = 10;            ///< Snow stiffens by exp(this × its loss of volume), up to 4 times.
    float friction_angle = 0.55f;    ///< Of sand, in radians.
    float cohesion = 0;              ///< Of sand: the shear that it bears without pressure, in Pa.

    float heat_capacity = 4186;  ///< J/(kg K)
    float conductivity = 0.6f;   ///< W/(m K)
    float expansion = 0;         ///< Its gain of volume per kelvin, which makes it buoyant.
    float wetting = 0;           ///< How fast it soaks rope and cloth, 1/s.
    float corrosion = 0;         ///< How fast it eats into them, kg/(m² s).
};

enum class SubstancePreset { Water, Ice, Steam, Snow, Sand, Jelly, Clay, Honey, Lava, Stone, Acid, Smoke };

/// Real densities and thermal properties, and a stiffness that is low enough for real time.
Substance substance(SubstancePreset preset);

/// Melting or boiling, and the reverse. Of two that lead to one substance, the first is its way back.
struct PhaseChange {
    std::uint32_t cold = 0;  ///< This and the next are places in `Medium::substances`.
    std::uint32_t hot = 0;
    float temperature = 273.15f;  ///< K
    float latent_heat = 334e3f;   ///< J/kg
};

/// Turns particles of one substance into another. They keep their mass.
struct Reaction {
    std::uint32_t reactant = 0;  ///< This and the next two are places in `Medium::substances`.
    std::uint32_t product = 0;
    std::optional<std::uint32_t> partner{};  ///< It must be near. Only a reaction of its own uses it up.
    float min_temperature = 0;               ///< K
    float max_temperature = infinity;
    float rate = infinity;  ///< The share that reacts in a second.
    float heat = 0;         ///< Given off, J/kg.
};

/// What all of a world's particles have in common.
struct Medium {
    float cell_size = 0.05f;                   ///< Of their grid. A particle stands for a cube half as wide.
    std::vector<Substance> substances{};       ///< At most 32.
    std::vector<PhaseChange> phase_changes{};  ///< A substance has at most one to a hotter phase.
    std::vector<Reaction> reactions{};         ///< At most 64. A particle takes the first that it can.
    float max_speed = 20;                      ///< No particle goes faster, m/s.
    Filter filter{};
};

struct ParticlesDesc {
    std::uint32_t substance = 0;  ///< Its place in `Medium::substances`.
    /// It is filled with particles. It must be convex, a closed mesh or voxels.
    std::optional<Shape> shape{};
    std::vector<Vec3> positions{};       ///< More particles, which should be half a cell apart.
    Pose pose{};                         ///< Of the shape and the positions.
    Velocity velocity{};                 ///< At the pose's origin.
    std::optional<float> temperature{};  ///< K. By default the ambient one.
};

/// A round nozzle. What leaves it in a second fills π radius² × the speed.
struct EmitterDesc {
    std::uint32_t substance = 0;
    Vec3 position{};
    Vec3 velocity{0, -1, 0};  ///< Zero shuts it off.
    float radius = 0.05f;
    std::uint32_t count = 10000;  ///< It stops after so many particles.
    bool recycles = false;        ///< It then goes on, with its oldest.
    std::optional<float> temperature{};
};

/// Names the particles of one call, or of one emitter, until they are removed.
struct ParticleGroup {
    std::uint32_t index = 0;
    std::uint32_t generation = 0;
    std::uint64_t world = 0;
    friend auto operator<=>(const ParticleGroup&, const ParticleGroup&) = default;
};

/// Particles keep their order. An emitter has only those that have left it.
struct ParticleState {
    std::vector<Vec3> positions{};
    std::vector<Vec3> velocities{};
    std::vector<std::uint32_t> substances{};
    std::vector<float> temperatures{};
    /// Taken in on the way to the next phase, J/kg. Below zero on the way to a colder one.
    std::vector<float> latent_heats{};
    float mass = 0;
    Vec3 center_of_mass{};
    Vec3 velocity{};
};

}  // namespace cairn
