#include "rigs.hpp"

namespace cairn::test {

VehicleDesc plain_car() {
    VehicleDesc desc = {.axles = {{0, 1}, {2, 3}}};
    for (const float ahead : {0.5f * wheelbase, -0.5f * wheelbase}) {
        for (const float left : {0.5f * track, -0.5f * track}) {
            desc.wheels.push_back({.position = {left, tire_radius, ahead},
                                   .suspension = {.stiffness = car_mass * g / 4 / 0.1f},
                                   .tire = {.rolling_resistance = 0},
                                   .steering = ahead > 0 ? 0.5f : 0});
        }
    }
    return desc;
}

VehicleDesc powered_car(float front, float rear) {
    VehicleDesc desc = plain_car();
    for (WheelDesc& wheel : desc.wheels) wheel.drive = wheel.position.z > 0 ? front : rear;
    desc.engine = {.curve = {{0, 300}, {600, 300}}, .braking = 0};
    desc.gearbox = {.final_drive = 4, .efficiency = 1};
    return desc;
}

Car add_car(World& world, const VehicleDesc& desc, const CarPlace& place) {
    const Body chassis = world.add_body({.position = place.position,
                                         .rotation = place.rotation,
                                         .linear_velocity = rotate(place.rotation, place.speed * z_axis),
                                         .colliders = {moved(box({1.7f, 0.6f, 4}), {0, 0.65f, 0})},
                                         .mass = place.mass,
                                         .center_of_mass = Vec3{0, center_height, place.center_ahead}});
    return {chassis, world.add_vehicle(chassis, desc)};
}

Car add_preset(World& world, VehiclePreset kind, Vec3 position) {
    VehicleKit preset = vehicle_kit(kind);
    preset.chassis.position = position;
    const Body chassis = world.add_body(preset.chassis);
    return {chassis, world.add_vehicle(chassis, preset.desc, world.add_bodies(preset.wheels))};
}

Body add_road(World& world, const Material& material) {
    return add_static(world, collider(Plane{}, material));
}

Character add_walker(World& world, Vec3 feet, const CharacterDesc& desc, bool is_box) {
    const ColliderDesc shape = is_box ? box({2 * walker_radius, walker_height, 2 * walker_radius})
                                      : collider(Capsule{walker_radius, walker_height - 2 * walker_radius});
    return world.add_character(world.add_body({.motion = Motion::Kinematic,
                                               .position = feet + Vec3{0, desc.skin + 0.002f, 0},
                                               .colliders = {moved(shape, {0, 0.5f * walker_height, 0})}}),
                               desc);
}

Vec3 feet_of(const World& world, Character character) {
    return world.state(character).pose.position - Vec3{0, world.description(character).skin, 0};
}

void add_stairs(World& world, float rise, float tread) {
    for (int k = 0; k < 10; ++k) {
        const float depth = 20 - tread * float(k);
        add_static(world, box({60, rise, depth}), {0, rise * (float(k) + 0.5f), 20 - 0.5f * depth});
    }
}

Mesh tiled_mesh(int cells) {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;
    for (int row = -cells; row < cells; ++row) {
        for (int column = -cells; column < cells; ++column) {
            const auto first = std::uint32_t(vertices.size());
            for (const Vec3 corner : {Vec3{}, z_axis, x_axis + z_axis, x_axis})
                vertices.push_back(Vec3{float(column), 0, float(row)} + corner);
            indices.insert(indices.end(), {first, first + 1, first + 2, first, first + 2, first + 3});
        }
    }
    return {TriangleMesh(vertices, indices)};
}

}  // namespace cairn::test
