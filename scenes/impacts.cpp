/// Scenes in which an impact passes along balls that touch.
#include <numbers>

#include "scenes/builders.hpp"

namespace cairn::scenes {
namespace {

constexpr float pool_ball_radius = 0.028575f;
constexpr Vec3 half_table{1.27f, 0, 0.635f};

void add_pool_table(Scene& scene) {
    constexpr Material cloth{.friction = 0.2f,
                             .rolling_resistance = 0.015f,
                             .friction_combine = Combine::Maximum,
                             .restitution_combine = Combine::Minimum};
    constexpr Material rubber{
        .friction = 0.15f, .restitution = 0.8f, .restitution_combine = Combine::Minimum};
    constexpr float half_rail = 0.1f;
    const Vec3 outer = half_table + Vec3{2 * half_rail, half_rail, 2 * half_rail};
    BodyDesc table{.motion = Motion::Static,
                   .colliders = {{.shape = Box{outer}, .position = {0, -half_rail, 0}, .material = cloth}}};
    for (const float side : {-1.0f, 1.0f}) {
        table.colliders.push_back({.shape = Box{{half_rail, half_rail, outer.z}},
                                   .position = {side * (half_table.x + half_rail), half_rail, 0},
                                   .material = rubber});
        table.colliders.push_back({.shape = Box{{outer.x, half_rail, half_rail}},
                                   .position = {0, half_rail, side * (half_table.z + half_rail)},
                                   .material = rubber});
    }
    scene.bodies.push_back(table);
}

BodyDesc pool_ball(float x, float z) {
    return {.position = {x, pool_ball_radius, z},
            .colliders = {{.shape = Sphere{pool_ball_radius},
                           .material = {.friction = 0.05f, .restitution = 0.95f}}},
            .mass = 0.17f,
            .continuous = true};
}

Quality judge_break(std::span<const BodyDesc> start, std::span<const BodyState> end) {
    double lost = 0, overlap = 0, scattered = 0;
    for (std::size_t i = 1; i < end.size(); ++i) {
        const Vec3 p = end[i].pose.position;
        const bool on_table = std::abs(p.x) < half_table.x && std::abs(p.z) < half_table.z &&
                              std::abs(p.y - pool_ball_radius) < 0.001f;
        lost += on_table ? 0 : 1;
        scattered += distance(p, start[i].position) > 4 * pool_ball_radius ? 1 : 0;
        for (std::size_t j = 1; j < i; ++j)
            overlap = worse(overlap, 2 * pool_ball_radius - distance(p, end[j].pose.position));
    }
    return {{
        {.name = "balls_lost", .value = lost, .at_most = 0},
        {.name = "balls_scattered", .value = scattered, .at_least = 12},
        {.name = "deepest_overlap", .value = overlap, .unit = "m", .at_most = 0.001},
        {.name = "mean_speed", .value = mean_speed(start, end), .unit = "m/s", .at_most = 0.001},
    }};
}

}  // namespace

/// The first ball falls from 30°. The scene ends after four and a half periods, at the top of the last ball's
/// fifth swing.
Scene make_cradle() {
    constexpr std::uint32_t balls = 5;
    constexpr float radius = 0.1f, drop = 1 - std::numbers::sqrt3_v<float> / 2;
    constexpr Material steel{.friction = 0.1f, .restitution = 1};
    Scene scene{.settings = {.restitution_threshold = 0.05f}, .steps = 551};
    for (std::uint32_t i = 0; i < balls; ++i) {
        const Vec3 rest{2 * radius * static_cast<float>(i), 0, 0};
        scene.bodies.push_back(
            {.position = i == 0 ? Vec3{-0.5f, drop, 0} : rest,
             .colliders = {{.shape = Sphere{radius}, .density = 7800, .material = steel}}});
        for (const float z : {-0.75f, 0.75f}) {
            scene.joints.push_back({{}, i, {.type = RopeJoint{1.25f}, .frame_a = {rest + Vec3{0, 1, z}}}});
        }
    }
    scene.check = [gravity = -scene.settings.gravity.y](auto /*start*/, auto end) {
        const auto energy_share = [&](std::size_t ball) {
            const Vec3 v = end[ball].velocity.linear;
            return (end[ball].pose.position.y + dot(v, v) / (2.0 * gravity)) / drop;
        };
        double others = 0;
        for (std::size_t ball = 0; ball + 1 < balls; ++ball) others += std::abs(energy_share(ball));
        return Quality{{
            {.name = "energy_in_last_ball", .value = energy_share(balls - 1), .at_least = 0.9, .at_most = 1},
            {.name = "energy_in_others", .value = others, .at_most = 0.01},
        }};
    };
    return scene;
}

Scene make_pool() {
    Scene scene{.settings = {.restitution_threshold = 0.5f, .length_scale = 0.1f}, .steps = 1200};
    add_pool_table(scene);
    scene.bodies.push_back(pool_ball(-half_table.x / 2, 0.05f));
    scene.bodies.back().linear_velocity = {10, 0, -0.38f};
    for (int row = 0; row < 5; ++row) {
        for (int ball = 0; ball <= row; ++ball) {
            const float x = std::numbers::sqrt3_v<float> * pool_ball_radius * static_cast<float>(row);
            scene.bodies.push_back(
                pool_ball(half_table.x / 2 + x, pool_ball_radius * static_cast<float>(2 * ball - row)));
        }
    }
    scene.check = judge_break;
    return scene;
}

}  // namespace cairn::scenes
