/// Asks what lies below a drone, whether a crate fits beside it, and what its lidar sees.
#include <cairn/cairn.hpp>
#include <cmath>
#include <cstdio>
#include <numbers>

int main() {
    using namespace cairn;
    World world;
    world.add_body({.motion = Motion::Static, .colliders = {{.shape = Plane{}}}});
    world.add_body(
        {.motion = Motion::Static, .position = {4, 2, 0}, .colliders = {{.shape = Cylinder{1, 4}}}});
    const Body drone = world.add_body({.position = {0, 3, 0}, .colliders = {{.shape = Sphere{0.3f}}}});

    Queries queries(world);
    const Pose pose = world.pose(drone);
    if (const auto hit =
            queries.closest(Ray{.origin = pose.position, .direction = {0, -1, 0}, .ignore = drone}))
        std::printf("the ground is %.2f m below\n", hit->distance);
    if (const auto hit = queries.closest(
            ShapeCast{.shape = Box{}, .start = pose, .direction = {1, 0, 0}, .ignore = drone}))
        std::printf("a crate could slide %.2f m along x\n", hit->distance);

    std::vector<Ray> fan;
    for (int degree = 0; degree < 360; ++degree) {
        const float angle = float(degree) * std::numbers::pi_v<float> / 180;
        fan.push_back(
            {.direction = {std::cos(angle), 0, std::sin(angle)}, .max_distance = 10, .ignore = drone});
    }
    RayBatch lidar(queries, fan);
    for (int step = 0; step < 30; ++step) {
        world.step(1.0f / 60);
        lidar.cast(world.pose(drone));
    }
    int echoes = 0;
    for (const auto& hit : lidar.hits()) echoes += hit ? 1 : 0;
    std::printf("the pillar fills %d degrees of the lidar's view\n", echoes);
}
