/// Characters that cross a terrace by its stairs, jostle past pillars and each other, and push crates.
#include <algorithm>

#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr std::uint32_t ranks = 10, stairs = 5;
constexpr float file_width = 1.1f, walker_radius = 0.3f, walker_height = 1.8f;
constexpr float rise = 0.18f, tread = 0.3f, terrace_half_depth = 1.5f, far_wall = 24;

void add_block(Scene& scene, Vec3 half_extents, Vec3 position) {
    scene.bodies.push_back(
        {.motion = Motion::Static, .position = position, .colliders = {{.shape = Box{half_extents}}}});
}

/// The crowd walks along +Z, and the terrace lies across its way at z = 0.
void add_square(Scene& scene, std::uint32_t files) {
    const float half_width = 0.5f * file_width * static_cast<float>(files) + 1;
    add_block(scene, {half_width + 1, 0.5f, far_wall + 1}, {0, -0.5f, 0});
    for (std::uint32_t k = 0; k < stairs; ++k) {
        const float depth = terrace_half_depth + tread * static_cast<float>(stairs - 1 - k);
        add_block(scene, {half_width, 0.5f * rise, depth}, {0, rise * (static_cast<float>(k) + 0.5f), 0});
    }
    add_block(scene, {half_width, 0.7f, 0.2f}, {0, 0.7f, far_wall});
    for (const float side : {-1.0f, 1.0f})
        add_block(scene, {0.2f, 0.7f, far_wall}, {side * half_width, 0.7f, 0});
    for (std::uint32_t file = 2; file < files; file += 5) {
        const float x = file_width * (static_cast<float>(file) - 0.5f * static_cast<float>(files));
        scene.bodies.push_back({.motion = Motion::Static,
                                .position = {x, 2.15f, 0},
                                .colliders = {{.shape = Cylinder{0.3f, 2.5f}}}});
        scene.bodies.push_back({.position = {x + 2 * file_width, 0.35f, 6},
                                .colliders = {{.shape = Box{{0.35f, 0.35f, 0.35f}}}},
                                .mass = 20.0f});
    }
}

double deepest_overlap(std::vector<Vec3> walkers) {
    std::ranges::sort(walkers, {}, &Vec3::x);
    double depth = 0;
    for (auto a = walkers.begin(); a != walkers.end(); ++a) {
        for (auto b = a + 1; b != walkers.end() && b->x - a->x < 2 * walker_radius; ++b)
            depth = worse(depth, 2 * walker_radius - distance({a->x, 0, a->z}, {b->x, 0, b->z}));
    }
    return depth;
}

Quality judge_crowd(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    std::vector<Vec3> walkers;
    double across = 0, sunk = 0;
    for (std::size_t i = 0; i < start.size(); ++i) {
        if (start[i].motion != Motion::Kinematic) continue;
        const Vec3 feet = walkers.emplace_back(end[i].pose.position);
        across += feet.z > terrace_half_depth + stairs * tread ? 1 : 0;
        sunk = worse(sunk, -feet.y);
    }
    return {
        {{.name = "share_across", .value = across / static_cast<double>(walkers.size()), .at_least = 0.95},
         {.name = "deepest_foot", .value = sunk, .unit = "m", .at_most = 0},
         {.name = "deepest_overlap", .value = deepest_overlap(walkers), .unit = "m", .at_most = 0.05}}};
}

}  // namespace

Scene make_crowd(std::uint32_t count) {
    const std::uint32_t files = (count + ranks - 1) / ranks;
    Scene scene = benchmark_stage(600);
    scene.bodies.clear();
    add_square(scene, files);
    Scatter scatter;
    for (std::uint32_t i = 0; i < count; ++i) {
        const std::uint32_t rank = i / files, file = i % files;
        const Vec3 place = {
            file_width * (static_cast<float>(file) + 0.5f - 0.5f * static_cast<float>(files)) +
                scatter.within(0.15f),
            0.05f, -4 - file_width * static_cast<float>(rank)};
        scene.characters.push_back({static_cast<std::uint32_t>(scene.bodies.size()),
                                    {},
                                    {scatter.within(0.1f), 0, 2.3f + scatter.within(0.3f)}});
        scene.bodies.push_back(
            {.motion = Motion::Kinematic,
             .position = place,
             .colliders = {{.shape = Capsule{walker_radius, walker_height - 2 * walker_radius},
                            .position = {0, 0.5f * walker_height, 0}}}});
    }
    scene.check = judge_crowd;
    return scene;
}

}  // namespace cairn::scenes
