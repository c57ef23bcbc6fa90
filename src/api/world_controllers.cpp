/// The public `World`'s vehicles and characters.
#include <cairn/world.hpp>

#include "api/calls.hpp"
#include "world/controller_editor.hpp"
#include "world/controller_reads.hpp"

namespace cairn {
namespace {

using core::ControllerEditor;

template <class Handle>
std::vector<core::u32> controller_ids(const core::Simulation& world, std::span<const Handle> handles) {
    std::vector<core::u32> ids;
    ids.reserve(handles.size());
    for (const Handle handle : handles) ids.push_back(world.id_of(handle));
    return ids;
}

const core::VehicleModel& model_in(const core::Simulation& world, Vehicle vehicle) {
    return world.controllers().vehicles()[world.id_of(vehicle)];
}

const core::CharacterModel& model_in(const core::Simulation& world, Character character) {
    return world.controllers().characters()[world.id_of(character)];
}

}  // namespace

Vehicle World::add_vehicle(Body chassis, const VehicleDesc& desc, std::span<const Body> wheels) {
    const auto simulation = core::change<&World::add_vehicle>(simulation_, chassis, desc, wheels);
    const core::u32 id = ControllerEditor(*simulation).add_vehicle(chassis, desc, wheels);
    return simulation->controllers().vehicles().handle_of(id, simulation->registry());
}

void World::remove_vehicle(Vehicle vehicle) {
    const auto simulation = core::change<&World::remove_vehicle>(simulation_, vehicle);
    ControllerEditor(*simulation).remove_vehicle(simulation->id_of(vehicle));
}

bool World::contains(Vehicle vehicle) const {
    return simulation_->controllers().vehicles().contains(vehicle, simulation_->registry());
}

std::vector<Vehicle> World::vehicles() const {
    return simulation_->controllers().vehicles().handles(simulation_->registry());
}

Body World::body_of(Vehicle vehicle) const {
    return simulation_->registry().handle_of(model_in(*simulation_, vehicle).body);
}

std::vector<Body> World::wheel_bodies(Vehicle vehicle) const {
    std::vector<Body> bodies;
    for (const core::u32 body : model_in(*simulation_, vehicle).wheel_bodies)
        bodies.push_back(body == core::none ? Body{} : simulation_->registry().handle_of(body));
    return bodies;
}

VehicleDesc World::description(Vehicle vehicle) const { return model_in(*simulation_, vehicle).desc; }

void World::set_description(Vehicle vehicle, const VehicleDesc& desc) {
    const auto simulation = core::change<core::call::describe_vehicle>(simulation_, vehicle, desc);
    ControllerEditor(*simulation).describe_vehicle(simulation->id_of(vehicle), desc);
}

void World::drive(Vehicle vehicle, const VehicleControls& controls) {
    const auto simulation = core::change<&World::drive>(simulation_, vehicle, controls);
    ControllerEditor(*simulation).drive(simulation->id_of(vehicle), controls);
}

VehicleState World::state(Vehicle vehicle) const { return states({&vehicle, 1}).front(); }

std::vector<VehicleState> World::states(std::span<const Vehicle> vehicles) const {
    return core::read_vehicles(*simulation_, controller_ids(*simulation_, vehicles));
}

Character World::add_character(Body body, const CharacterDesc& desc) {
    const auto simulation = core::change<&World::add_character>(simulation_, body, desc);
    const core::u32 id = ControllerEditor(*simulation).add_character(body, desc);
    return simulation->controllers().characters().handle_of(id, simulation->registry());
}

void World::remove_character(Character character) {
    const auto simulation = core::change<&World::remove_character>(simulation_, character);
    ControllerEditor(*simulation).remove_character(simulation->id_of(character));
}

bool World::contains(Character character) const {
    return simulation_->controllers().characters().contains(character, simulation_->registry());
}

std::vector<Character> World::characters() const {
    return simulation_->controllers().characters().handles(simulation_->registry());
}

Body World::body_of(Character character) const {
    return simulation_->registry().handle_of(model_in(*simulation_, character).body);
}

CharacterDesc World::description(Character character) const { return model_in(*simulation_, character).desc; }

void World::set_description(Character character, const CharacterDesc& desc) {
    const auto simulation = core::change<core::call::describe_character>(simulation_, character, desc);
    ControllerEditor(*simulation).describe_character(simulation->id_of(character), desc);
}

void World::walk(Character character, Vec3 velocity) { walk({&character, 1}, {&velocity, 1}); }

void World::walk(std::span<const Character> characters, std::span<const Vec3> velocities) {
    ControllerEditor(*core::change<core::call::walk>(simulation_, characters, velocities))
        .walk(characters, velocities);
}

CharacterState World::move(Character character, Vec3 displacement, float dt) {
    const auto simulation = core::change<&World::move>(simulation_, character, displacement, dt);
    ControllerEditor(*simulation).move(simulation->id_of(character), displacement, dt);
    return state(character);
}

CharacterState World::state(Character character) const { return states({&character, 1}).front(); }

std::vector<CharacterState> World::states(std::span<const Character> characters) const {
    return core::read_characters(*simulation_, controller_ids(*simulation_, characters));
}

}  // namespace cairn
