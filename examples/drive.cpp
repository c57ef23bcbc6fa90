// A sedan speeds up to 100 km/h and brakes. Then its driver walks up to it.
#include <cairn/cairn.hpp>
#include <cstdio>

int main() {
    constexpr float dt = 1.0f / 60;
    cairn::World world;
    world.add_body({.motion = cairn::Motion::Static,
                    .colliders = {{.shape = cairn::Plane{}, .material = {.friction = 1}}}});
    const cairn::VehicleKit sedan = cairn::vehicle_kit(cairn::VehiclePreset::Sedan);
    const cairn::Body chassis = world.add_body(sedan.chassis);
    const cairn::Vehicle car = world.add_vehicle(chassis, sedan.desc);

    world.drive(car, {.throttle = 1});
    while (world.state(car).speed < 100 / 3.6f) world.step(dt);
    const float start = world.pose(chassis).position.z;
    world.drive(car, {.brake = 1});
    while (world.state(car).speed > 0.01f) world.step(dt);
    const cairn::Vec3 stop = world.pose(chassis).position;
    std::printf("From 100 km/h it stops in %.0f m\n", stop.z - start);

    const cairn::Character driver = world.add_character(
        world.add_body({.motion = cairn::Motion::Kinematic,
                        .position = {stop.x + 5, 0.92f, stop.z},
                        .colliders = {{.shape = cairn::Capsule{.radius = 0.3f, .height = 1.2f}}}}));
    world.walk(driver, {-1.5f, 0, 0});
    while (world.state(driver).obstacle == cairn::Collider{}) world.step(dt);
    std::printf("The driver meets its door after %.1f m\n", stop.x + 5 - world.state(driver).pose.position.x);
}
