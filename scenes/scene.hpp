/// The built-in scenes, as plain descriptions that any engine can build.
#pragma once

#include <cairn/world.hpp>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "scenes/quality.hpp"

namespace cairn::scenes {

/// Judges the last step's states against the descriptions that they started from, in the same order. An
/// ensemble has those of one world after another.
using QualityCheck = std::function<Quality(std::span<const BodyDesc>, std::span<const BodyState>)>;

/// These four name bodies by their places in the scene's.
struct PlacedVehicle {
    std::uint32_t chassis = 0;
    std::vector<std::uint32_t> wheels{};
    VehicleDesc desc{};
    VehicleControls controls{};
};

struct PlacedCharacter {
    std::uint32_t body = 0;
    CharacterDesc desc{};
    Vec3 velocity{};
};

struct PlacedBreakable {
    std::uint32_t body = 0;
    BreakableDesc desc{};
};

struct PlacedHold {
    std::vector<std::uint32_t> vertices{};
    std::optional<std::uint32_t> body{};  ///< With none, they are pinned.
};

struct PlacedDeformable {
    DeformableDesc desc{};
    Pose pose{};
    Velocity velocity{};
    std::vector<PlacedHold> holds{};
};

inline const DeformableMesh& mesh_of(const PlacedDeformable& placed) {
    return std::visit([](const auto& form) -> const DeformableMesh& { return form.mesh; }, placed.desc.form);
}

using DeformableCheck =
    std::function<Quality(std::span<const PlacedDeformable>, std::span<const DeformableState>)>;

/// Particles, wind and heat.
struct PlacedContinuum {
    std::optional<Medium> medium{};
    std::vector<ParticlesDesc> particles{};
    std::vector<EmitterDesc> emitters{};
    std::optional<Wind> wind{};
    std::optional<Heat> heat{};
    std::vector<Vec3> probes{};  ///< Where the check wants the wind.
};

struct ContinuumState {
    std::vector<ParticleState> groups{};  ///< Those of `particles`, and then the emitters'.
    std::vector<Vec3> winds{};            ///< At the probes.
};

using ContinuumCheck = std::function<Quality(const ContinuumState&)>;

struct Scene {
    Settings settings{};
    std::vector<BodyDesc> bodies{};
    std::vector<IndexedJoint> joints{};
    std::vector<IndexedArticulation> articulations{};
    std::vector<PlacedVehicle> vehicles{};
    std::vector<PlacedCharacter> characters{};
    std::vector<PlacedBreakable> breakables{};
    std::vector<PlacedDeformable> deformables{};
    PlacedContinuum continuum{};
    std::uint32_t worlds = 0;  ///< If not 0, an ensemble of so many copies.
    double dt = 1.0 / 60;
    std::uint32_t steps = 0;  ///< The quality check's limits are meant for the end of these.
    QualityCheck check{};
    DeformableCheck check_deformables{};  ///< If it has any.
    ContinuumCheck check_continuum{};     ///< If it has particles or wind.
};

inline void add_continuum(World& world, const PlacedContinuum& continuum) {
    if (continuum.medium) world.set_medium(*continuum.medium);
    if (continuum.wind) world.set_wind(continuum.wind);
    if (continuum.heat) world.set_heat(*continuum.heat);
    for (const ParticlesDesc& particles : continuum.particles) world.add_particles(particles);
    for (const EmitterDesc& emitter : continuum.emitters) world.add_emitter(emitter);
}

/// Adds all that it has, and returns the bodies and then their fragments. Inline, as peers link no engine.
inline std::vector<Body> add_scene(World& world, const Scene& scene) {
    std::vector<Body> bodies = world.add_bodies(scene.bodies);
    world.add_joints(scene.joints, bodies);
    if (!scene.articulations.empty()) world.add_articulations(scene.articulations, bodies);
    for (const PlacedVehicle& vehicle : scene.vehicles) {
        std::vector<Body> wheels;
        wheels.reserve(vehicle.wheels.size());
        for (const std::uint32_t wheel : vehicle.wheels) wheels.push_back(bodies[wheel]);
        world.drive(world.add_vehicle(bodies[vehicle.chassis], vehicle.desc, wheels), vehicle.controls);
    }
    for (const PlacedCharacter& character : scene.characters)
        world.walk(world.add_character(bodies[character.body], character.desc), character.velocity);
    for (const PlacedBreakable& breakable : scene.breakables) {
        for (const Fragment& fragment : world.make_breakable(bodies[breakable.body], breakable.desc))
            bodies.push_back(fragment.body);
    }
    for (const PlacedDeformable& each : scene.deformables) {
        const Deformable deformable = world.add_deformable(each.desc, each.pose, each.velocity);
        for (const auto& [vertices, body] : each.holds)
            world.attach(deformable, vertices, body ? bodies[*body] : Body{});
    }
    add_continuum(world, scene.continuum);
    return bodies;
}

inline std::vector<DeformableState> deformable_states(const World& world) {
    std::vector<DeformableState> states;
    for (const Deformable deformable : world.deformables()) states.push_back(world.state(deformable));
    return states;
}

inline ContinuumState continuum_state(const World& world, const Scene& scene) {
    ContinuumState state;
    for (const ParticleGroup group : world.particle_groups()) state.groups.push_back(world.state(group));
    if (!scene.continuum.probes.empty()) state.winds = world.sample_wind(scene.continuum.probes);
    return state;
}

/// Takes the states of its bodies and then their fragments, and of all else.
inline Quality quality_of(const Scene& scene, std::span<const BodyState> bodies,
                          std::span<const DeformableState> deformables, const ContinuumState& continuum) {
    Quality quality = scene.check(scene.bodies, bodies);
    const auto append = [&](const Quality& more) {
        quality.measures.insert(quality.measures.end(), more.measures.begin(), more.measures.end());
    };
    if (scene.check_deformables) append(scene.check_deformables(scene.deformables, deformables));
    if (scene.check_continuum) append(scene.check_continuum(continuum));
    return quality;
}

struct SceneInfo {
    std::string_view name;  ///< Ends in ":N" if it takes a count.
    std::string_view summary;
};

std::vector<SceneInfo> catalog();

/// Whether the name, up to any colon, is in the catalogue.
bool is_built_in(std::string_view name);

/// Throws unless `make_scene` would take the name.
void check_name(std::string_view name);

/// Takes "pyramid", "pile:500", "pile:10k", "spheres:1m" and so on.
Scene make_scene(std::string_view name);

/// So many pyramids of 10 rows, on a grid in one world. It stands in for `ensemble:N` in other engines.
Scene make_pyramid_grid(std::uint32_t count);

}  // namespace cairn::scenes
