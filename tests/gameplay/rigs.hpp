/// What the tests of vehicles and characters share.
#pragma once

#include <algorithm>
#include <array>
#include <utility>

#include "../world/fixture.hpp"

namespace cairn::test {

constexpr Material road{.friction = 1};
constexpr float car_mass = 1200, wheelbase = 2.6f, track = 1.6f, tire_radius = 0.33f, center_height = 0.5f;

/// Front left, front right, rear left, rear right. It has no engine, and nothing slows it.
VehicleDesc plain_car();
/// The same with 300 N m at any speed up to 600 rad/s, through one gear of 4, and these shares for its axles.
VehicleDesc powered_car(float front, float rear);

struct Car {
    Body chassis;
    Vehicle vehicle;
};

struct CarPlace {
    Vec3 position{};  ///< Of the ground under its middle.
    Quat rotation{};
    float speed = 0;
    float center_ahead = 0;
    float mass = car_mass;
};

Car add_car(World& world, const VehicleDesc& desc, const CarPlace& place = {});
Car add_preset(World& world, VehiclePreset kind, Vec3 position = {});
Body add_road(World& world, const Material& material = road);

constexpr float walker_radius = 0.3f, walker_height = 1.8f;

/// Its body's origin is at its feet, and it starts just above them.
Character add_walker(World& world, Vec3 feet, const CharacterDesc& desc = {}, bool is_box = false);
Vec3 feet_of(const World& world, Character character);
/// Ten of them, which begin at z = 0 and rise along +Z to a long landing.
void add_stairs(World& world, float rise, float tread);
/// As a mesh of triangles, so many cells of 1 m each way from the origin.
Mesh tiled_mesh(int cells);

}  // namespace cairn::test
