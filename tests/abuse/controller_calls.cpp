/// Vehicles and characters.
#include "monkey.hpp"

namespace cairn::test {
namespace {

/// Small and soft enough for any of the bodies.
VehicleDesc any_vehicle(Monkey& m) {
    VehicleDesc desc{.axles = {{0, 1 + m.below(3), m.number(0, 100), m.number(0, 100)}},
                     .engine = {.curve = {{m.number(50, 100), 20}, {600, m.number(10, 30)}}},
                     .cast = m.up_to(WheelCast::Cylinder)};
    for (const Vec3 hub : {Vec3{1, -1, 1}, Vec3{-1, -1, 1}, Vec3{1, -1, -1}, Vec3{-1, -1, -1}}) {
        desc.wheels.push_back({.position = 0.3f * hub,
                               .radius = m.number(0.15f, 0.25f),
                               .suspension = {m.number(2e3f, 5e3f), 300},
                               .steering = hub.z > 0 ? 0.5f : 0,
                               .drive = 1});
    }
    return desc;
}

VehicleControls any_controls(Monkey& m) {
    return {m.number(-1, 1), m.flag() ? 0 : m.number(0, 1), 0, m.number(-1, 1), int(m.below(2))};
}

CharacterDesc any_character(Monkey& m) {
    return {.skin = m.number(0.01f, 0.05f), .step_height = m.number(0, 0.3f), .mass = m.number(20, 100)};
}

BodyDesc walker(Monkey& m) {
    return {
        .motion = Motion::Kinematic, .position = m.place(), .colliders = {{.shape = Capsule{0.2f, 0.4f}}}};
}

}  // namespace

Calls controller_calls() {
    return {
        {"add_vehicle", 4, [](Monkey& m) { m.world.add_vehicle(m.body(), any_vehicle(m)); }},
        {"remove_vehicle", 1, [](Monkey& m) { m.world.remove_vehicle(m.vehicle()); }},
        {"set_description of a vehicle", 1,
         [](Monkey& m) { m.world.set_description(m.vehicle(), any_vehicle(m)); }},
        {"drive", 3, [](Monkey& m) { m.world.drive(m.vehicle(), any_controls(m)); }},
        {"add_body of a character", 3, [](Monkey& m) { m.world.add_body(walker(m)); }},
        {"add_character", 5,
         [](Monkey& m) { m.world.add_character(m.body(Motion::Kinematic), any_character(m)); }},
        {"remove_character", 1, [](Monkey& m) { m.world.remove_character(m.character()); }},
        {"set_description of a character", 1,
         [](Monkey& m) { m.world.set_description(m.character(), any_character(m)); }},
        {"walk", 3, [](Monkey& m) { m.world.walk(m.character(), m.vector(3)); }},
        {"move", 2, [](Monkey& m) { m.world.move(m.character(), m.vector(0.5f), m.number(0.01f, 0.1f)); }},
    };
}

}  // namespace cairn::test
