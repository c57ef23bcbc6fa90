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

struct Scene {
    Settings settings{};
    std::vector<BodyDesc> bodies{};
    std::vector<IndexedJoint> joints{};
    std::vector<IndexedArticulation> articulations{};
    std::vector<PlacedVehicle> vehicles{};
    std::vector<PlacedCharacter> characters{};
    std::vector<PlacedBreakable> breakables{};
    std::vector<PlacedDeformable> deformables{};
    std::uint32_t worlds = 0;  ///< If not 0, an ensemble of so many copies.
    double dt = 1.0 / 60;
    std::uint32_t steps = 0;  ///< The quality check's limits are meant for the end of these.
    QualityCheck check{};
    DeformableCheck check_deformables{};  ///< If it has any.
};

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
    return bodies;
}

inline std::vector<DeformableState> deformable_states(const World& world) {
    std::vector<DeformableState> states;
    for (const Deformable deformable : world.deformables()) states.push_back(world.state(deformable));
    return states;
}

/// Takes the states of its bodies and then their fragments, and of its deformables.
inline Quality quality_of(const Scene& scene, std::span<const BodyState> bodies,
                          std::span<const DeformableState> deformables) {
    Quality quality = scene.check(scene.bodies, bodies);
    if (scene.check_deformables) {
        for (const Measure& measure : scene.check_deformables(scene.deformables, deformables).measures)
            quality.measures.push_back(measure);
    }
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
