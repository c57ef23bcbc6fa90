/// A world's vehicles and characters.
#include "bindings.hpp"

namespace cairn::python {

namespace {

using ControlledWorld = Guarded<World>;

void bind_vehicles(WorldClass& world) {
    world
        .def("add_vehicle", guarded(&World::add_vehicle), "chassis"_a, "desc"_a, "wheels"_a = nb::tuple(),
             "Puts wheels under a dynamic body. Each step moves the kinematic bodies `wheels` to where those "
             "are.")
        .def("remove_vehicle", guarded(&World::remove_vehicle), "vehicle"_a, "Its bodies stay.")
        .def("__contains__", overload<Vehicle>(&World::contains), "handle"_a)
        .def("vehicles", guarded(&World::vehicles), "In order of index.")
        .def("body_of", overload<Vehicle>(&World::body_of), "vehicle"_a)
        .def("wheel_bodies", guarded(&World::wheel_bodies), "vehicle"_a,
             "With None for each wheel that has none.")
        .def("description", overload<Vehicle>(&World::description), "vehicle"_a)
        .def("set_description", overload<Vehicle, const VehicleDesc&>(&World::set_description), "vehicle"_a,
             "desc"_a, "A vehicle keeps its motion, its controls and its number of wheels.")
        .def("drive", guarded(&World::drive), "vehicle"_a, "controls"_a,
             "Takes `VehicleControls`, or its fields as keywords. They hold until they are set again.")
        .def(
            "drive",
            [](ControlledWorld& self, Vehicle vehicle, const nb::kwargs& fields) {
                guarded (&World::drive)(self, vehicle, from_keywords<VehicleControls>(fields));
            },
            "vehicle"_a, "fields"_a,
            nb::sig("def drive(self, vehicle: cairn.Vehicle, **fields: typing.Any) -> None"))
        .def("state", overload<Vehicle>(&World::state), "vehicle"_a)
        .def("states", overload<std::span<const Vehicle>>(&World::states), "vehicles"_a);
}

void bind_characters(WorldClass& world) {
    world
        .def("add_character", guarded(&World::add_character), "body"_a, "desc"_a,
             "For a kinematic body with a capsule or a box. Takes a `CharacterDesc`, or its fields as "
             "keywords.")
        .def(
            "add_character",
            [](ControlledWorld& self, Body body, const nb::kwargs& fields) {
                return guarded(&World::add_character)(self, body, from_keywords<CharacterDesc>(fields));
            },
            "body"_a, "fields"_a,
            nb::sig("def add_character(self, body: cairn.Body, **fields: typing.Any) -> cairn.Character"))
        .def("remove_character", guarded(&World::remove_character), "character"_a, "Its body stays.")
        .def("__contains__", overload<Character>(&World::contains), "handle"_a)
        .def("characters", guarded(&World::characters), "In order of index.")
        .def("body_of", overload<Character>(&World::body_of), "character"_a)
        .def("description", overload<Character>(&World::description), "character"_a)
        .def("set_description", overload<Character, const CharacterDesc&>(&World::set_description),
             "character"_a, "desc"_a)
        .def("walk", overload<Character, Vec3>(&World::walk), "character"_a, "velocity"_a,
             "Each later step moves it at this velocity. With gravity, the upward part is a jump whenever it "
             "stands.")
        .def("walk", overload<std::span<const Character>, std::span<const Vec3>>(&World::walk),
             "characters"_a, "velocities"_a)
        .def("move", guarded(&World::move), "character"_a, "displacement"_a, "dt"_a,
             "Moves it now, as far as it can go. `dt` is the time that the move stands for.")
        .def("state", overload<Character>(&World::state), "character"_a)
        .def("states", overload<std::span<const Character>>(&World::states), "characters"_a);
}

}  // namespace

void bind_controllers(nb::module_& module, WorldClass& world) {
    bind_vehicles(world);
    bind_characters(world);
    module.def("vehicle_kit", &vehicle_kit, "preset"_a, "A sedan, sports car, truck or off-roader.");
}

}  // namespace cairn::python
