/// A shooting range without gravity. Each bullet moves 5 m in a step, at a target 1 cm thick or less.
#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr float muzzle_speed = 300, bullet_mass = 0.01f, plate_mass = 0.99f;

BodyDesc bullet(Vec3 position, float direction) {
    return {.position = position,
            .linear_velocity = {direction * muzzle_speed, 0, 0},
            .colliders = {{.shape = Sphere{0.01f}}},
            .mass = bullet_mass,
            .continuous = true};
}

/// Each bullet is followed by its target. The impacts are inelastic, so both end at the same speed.
Quality judge_shots(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    double through = 0, error = 0;
    for (std::size_t i = 0; i < start.size(); i += 2) {
        const BodyDesc& target = start[i + 1];
        through += end[i].pose.position.x < end[i + 1].pose.position.x ? 0 : 1;
        const float mass = target.mass.value_or(infinity);
        const float common = target.linear_velocity.x +
                             (muzzle_speed - target.linear_velocity.x) * bullet_mass / (bullet_mass + mass);
        for (const std::size_t body : {i, i + 1})
            error = worse(error, distance(end[body].velocity.linear, {common, 0, 0}));
    }
    return {{
        {.name = "bullets_through", .value = through, .at_most = 0},
        {.name = "worst_velocity_error", .value = error, .unit = "m/s", .at_most = 0.5},
    }};
}

}  // namespace

Scene make_bullets() {
    constexpr int side = 16;
    constexpr Box plate{{0.005f, 0.5f, 0.5f}};
    const Vec3 corners[] = {{0, -0.5f, -0.5f}, {0, 0.5f, -0.5f}, {0, 0.5f, 0.5f}, {0, -0.5f, 0.5f}};
    const std::uint32_t triangles[] = {0, 1, 2, 0, 2, 3};
    const BodyDesc targets[] = {
        {.motion = Motion::Static, .colliders = {{.shape = plate}}},
        {.motion = Motion::Static, .colliders = {{.shape = Mesh{TriangleMesh(corners, triangles)}}}},
        {.colliders = {{.shape = plate}}, .mass = plate_mass},
        bullet({}, -1)};

    Scene scene{.settings = {.gravity = {}}, .steps = 60};
    Scatter scatter;
    for (int i = 0; i < side * side; ++i) {
        const int row = i / side, column = i % side;
        const Vec3 lane{0, 2 * static_cast<float>(row), 2 * static_cast<float>(column)};
        scene.bodies.push_back(bullet(lane, 1));
        scene.bodies.push_back(targets[i % 4]);
        scene.bodies.back().position = lane + Vec3{30 + scatter.within(25), 0, 0};
    }
    scene.check = judge_shots;
    return scene;
}

}  // namespace cairn::scenes
