/// Vehicles and characters.
#include "bindings/web/native/calls.hpp"

namespace cairn::web {
namespace {

template <class Binder>
void bind_vehicles(Binder& calls) {
    calls.add("Cairn.vehicleKit(preset)", &vehicle_kit);
    calls.add("World.addVehicle(chassis, desc, wheels?)",
              [](World& world, Body chassis, const VehicleDesc& desc,
                 const std::optional<std::vector<Body>>& wheels) {
                  return world.add_vehicle(chassis, desc, wheels.value_or(std::vector<Body>{}));
              });
    calls.add("World.removeVehicle(vehicle)", &World::remove_vehicle);
    calls.add("World.hasVehicle(vehicle)", overload<Vehicle>(&World::contains));
    calls.add("World.vehicles()", &World::vehicles);
    calls.add("World.chassisOf(vehicle)", overload<Vehicle>(&World::body_of));
    calls.add("World.wheelBodies(vehicle)", &World::wheel_bodies);
    calls.add("World.vehicleDescription(vehicle)", overload<Vehicle>(&World::description));
    calls.add("World.setVehicleDescription(vehicle, desc)",
              overload<Vehicle, const VehicleDesc&>(&World::set_description),
              "It keeps its motion, its controls and its number of wheels.");
    calls.add("World.drive(vehicle, controls)", &World::drive,
              "The controls that are left out take their defaults.");
    calls.add("World.vehicleState(vehicle)", overload<Vehicle>(&World::state), always);
    calls.add("World.vehicleStates(vehicles)", overload<std::span<const Vehicle>>(&World::states), always);
}

template <class Binder>
void bind_characters(Binder& calls) {
    calls.add("World.addCharacter(body, desc?)", &World::add_character);
    calls.add("World.removeCharacter(character)", &World::remove_character);
    calls.add("World.hasCharacter(character)", overload<Character>(&World::contains));
    calls.add("World.characters()", &World::characters);
    calls.add("World.bodyOfCharacter(character)", overload<Character>(&World::body_of));
    calls.add("World.characterDescription(character)", overload<Character>(&World::description));
    calls.add("World.setCharacterDescription(character, desc)",
              overload<Character, const CharacterDesc&>(&World::set_description));
    calls.add("World.walk(character, velocity)", overload<Character, Vec3>(&World::walk));
    calls.add("World.walkAll(characters, velocities)",
              overload<std::span<const Character>, std::span<const Vec3>>(&World::walk));
    calls.add("World.move(character, displacement, dt, into?)", &World::move, always);
    calls.add("World.characterState(character, into?)", overload<Character>(&World::state), always);
    calls.add("World.characterStates(characters)", overload<std::span<const Character>>(&World::states),
              always);
}

}  // namespace

template <class Binder>
void bind_gameplay(Binder& calls) {
    bind_vehicles(calls);
    bind_characters(calls);
    bind_concave(calls);
    bind_deformables(calls);
    bind_continuum(calls);
}

CAIRN_FOR_BOTH_BINDERS(bind_gameplay);

}  // namespace cairn::web
