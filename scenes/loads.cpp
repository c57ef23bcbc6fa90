/// Heavy loads on light bodies, which need bracing.
#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr std::uint32_t bays = 10;
constexpr std::uint32_t chain_links = 10;
constexpr float chain_link_length = 0.2f;
constexpr float weight_radius = 0.25f;
constexpr float chain_reach = chain_links * chain_link_length + weight_radius;
/// A bearer, its load, the links and their weight.
constexpr std::uint32_t bodies_per_bay = 2 + chain_links + 1;

constexpr Vec3 hook_of(std::uint32_t bay) { return {3, 3, 2.0f * static_cast<float>(bay)}; }

void add_bay(Scene& scene, std::uint32_t bay) {
    const Vec3 hook = hook_of(bay);
    const float mass = 100.0f * static_cast<float>(bay + 1);
    const ColliderDesc cube{.shape = Box{{0.5f, 0.5f, 0.5f}}};
    scene.bodies.push_back({.position = {-2, 0.5f, hook.z}, .colliders = {cube}, .mass = 1});
    scene.bodies.push_back({.position = {-2, 1.5f, hook.z}, .colliders = {cube}, .mass = mass});

    IndexedJoint joint{.desc = {.type = BallJoint{}, .frame_a = {hook}}};
    for (std::uint32_t i = 0; i <= chain_links; ++i) {
        const bool is_link = i < chain_links;
        const float half = is_link ? chain_link_length / 2 : weight_radius;
        joint.b = static_cast<std::uint32_t>(scene.bodies.size());
        joint.desc.frame_b = {{-half, 0, 0}};
        scene.joints.push_back(joint);
        scene.bodies.push_back(
            {.position = hook + Vec3{chain_link_length * static_cast<float>(i) + half, 0, 0},
             .colliders = {{.shape = is_link ? Shape{Box{{half, 0.025f, 0.025f}}} : Shape{Sphere{half}}}},
             .mass = is_link ? 1 : mass / 10});
        joint.a = joint.b;
        joint.desc.frame_a = {{half, 0, 0}};
    }
}

Quality judge_loads(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    double sunk = 0, stretch = 0;
    for (std::uint32_t bay = 0; bay < bays; ++bay) {
        const std::size_t load = 2 + bay * bodies_per_bay, weight = load + chain_links + 1;
        sunk = worse(sunk, distance(end[load].pose.position, start[load].position));
        stretch = worse(stretch, distance(end[weight].pose.position, hook_of(bay)) - chain_reach);
    }
    return {{
        {.name = "load_moved", .value = sunk, .unit = "m", .at_most = 0.05},
        {.name = "chain_stretch", .value = stretch, .unit = "m", .at_most = 0.1},
    }};
}

}  // namespace

Scene make_loads() {
    Scene scene = benchmark_stage(300);
    for (std::uint32_t bay = 0; bay < bays; ++bay) add_bay(scene, bay);
    scene.check = judge_loads;
    return scene;
}

}  // namespace cairn::scenes
