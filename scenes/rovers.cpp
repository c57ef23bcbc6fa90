/// Articulations: sprung rovers that drive over sleepers, and push crates on their way.
#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr std::uint32_t rover_count = 32, bodies_per_rover = 10;
constexpr float wheel_radius = 0.3f, wheel_spin = 6;

/// Along +Z. Each wheel has a strut that slides up and down, and turns on that.
void add_rover(Scene& scene, Vec3 place) {
    const auto next = [&] { return static_cast<std::uint32_t>(scene.bodies.size()); };
    const Quat x_to_y = rotation_between({1, 0, 0}, {0, 1, 0});
    const std::uint32_t chassis = next();
    scene.bodies.push_back(
        {.position = place, .colliders = {{.shape = Box{{0.5f, 0.12f, 0.9f}}}}, .mass = 120.0f});
    for (const Vec3 corner :
         {Vec3{-0.65f, -0.2f, -0.7f}, {0.65f, -0.2f, -0.7f}, {-0.65f, -0.2f, 0.7f}, {0.65f, -0.2f, 0.7f}}) {
        const std::uint32_t strut = next(), wheel = strut + 1;
        scene.bodies.push_back(
            {.position = place + corner, .mass = 1.0f, .inertia = Vec3{0.01f, 0.01f, 0.01f}});
        scene.bodies.push_back({.position = place + corner,
                                .colliders = {{.shape = Cylinder{wheel_radius, 0.2f},
                                               .rotation = x_to_y,
                                               .material = {.friction = 1}}},
                                .mass = 6.0f});
        scene.joints.push_back({chassis,
                                strut,
                                {.type = SliderJoint{.limit = {-0.1f, 0.2f}},
                                 .frame_a = {corner, x_to_y},
                                 .frame_b = {{}, x_to_y},
                                 .passive = {.damping = 400, .stiffness = 6000}}});
        scene.joints.push_back(
            {strut,
             wheel,
             {.type = HingeJoint{.drive = {.damping = infinity, .velocity = wheel_spin, .max_force = 120}},
              .passive = {.armature = 0.1f}}});
    }
    scene.articulations.push_back({.roots = {chassis}, .self_collision = false});
    scene.bodies.push_back({.position = {place.x, 0.3f, 8.5f},
                            .colliders = {{.shape = Box{{0.9f, 0.3f, 0.3f}}}},
                            .mass = 15.0f});
}

}  // namespace

Scene make_rovers() {
    Scene scene = benchmark_stage(360);
    for (std::uint32_t i = 0; i < rover_count; ++i) add_rover(scene, {3 * static_cast<float>(i), 0.55f, 0});
    Scatter scatter;
    for (std::uint32_t i = 0; i < 4 * rover_count; ++i) {
        const std::uint32_t lane = i / 4;
        scene.bodies.push_back({.motion = Motion::Static,
                                .position = {3 * static_cast<float>(lane) + (i % 2 == 0 ? 0.65f : -0.65f), 0,
                                             2 + static_cast<float>(i % 4) + scatter.within(0.3f)},
                                .colliders = {{.shape = Box{{0.5f, 0.08f + scatter.within(0.04f), 0.12f}}}}});
    }
    scene.check = [](auto start, auto end) {
        double shortfall = 0, tilt = 0;
        for (std::size_t i = 0; i < rover_count; ++i) {
            const std::size_t chassis = 1 + i * bodies_per_rover;
            shortfall = worse(shortfall, 1 - (end[chassis].pose.position.z - start[chassis].position.z) /
                                                 (6 * wheel_spin * wheel_radius));
            tilt = worse(tilt, distance(rotate(end[chassis].pose.rotation, {0, 1, 0}), {0, 1, 0}));
        }
        return Quality{{{.name = "worst_slip", .value = shortfall, .at_most = 0.15},
                        {.name = "worst_tilt", .value = tilt, .unit = "rad", .at_most = 0.05}}};
    };
    return scene;
}

}  // namespace cairn::scenes
