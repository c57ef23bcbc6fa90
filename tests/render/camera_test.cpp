#include "render/camera.hpp"

#include <gtest/gtest.h>

#include <random>

#include "render/framing.hpp"

namespace cairn::render {
namespace {

constexpr vec2 wide_screen{1600, 900};

Bounds cube_at(vec3 center, float half = 0.5f) { return {center - half, center + half}; }

vec3 projected(const Camera& camera, vec3 point) {
    const vec4 clip = camera.clip_from_world(wide_screen) * vec4(point, 1);
    return vec3(clip) / clip.w;
}

TEST(Camera, AFitShowsAllAndWastesLittle) {
    std::mt19937 random(5);
    const auto any = [&](float most) { return std::uniform_real_distribution(-most, most)(random); };
    for (int trial = 0; trial < 100; ++trial) {
        const float scale = std::exp(any(5));
        std::vector<Bounds> boxes(5);
        for (Bounds& box : boxes) box = cube_at(scale * vec3{any(9), any(3), any(9)}, scale);
        Camera camera{.yaw = any(3), .pitch = any(1.5f)};
        camera.fit(boxes, wide_screen);

        Bounds seen;
        for (int corner = 0; corner < 40; ++corner)
            seen.add(projected(camera, boxes[corner / 8].corner(corner % 8)));
        EXPECT_TRUE(glm::all(glm::greaterThan(seen.low, vec3(-1, -1, 0)))) << trial;
        EXPECT_TRUE(glm::all(glm::lessThan(seen.high, vec3(1)))) << trial;
        EXPECT_GT(std::max(seen.half().x, seen.half().y), 0.8f) << trial;
    }
}

TEST(Camera, WhatIsInSightOfAPixelIsDrawnThereAndPansWithIt) {
    Camera camera;
    camera.stand({3, 4, -5}, {1, 0, 2});
    EXPECT_LT(glm::distance(camera.eye(), vec3(3, 4, -5)), 1e-5f);
    const Sight sight = camera.sight({400, 225}, wide_screen);
    const vec3 point = sight.origin + camera.distance * sight.direction;
    EXPECT_LT(glm::distance(vec2(projected(camera, point)), vec2(-0.5f, 0.5f)), 1e-5f);
    camera.pan({400, 225}, wide_screen);
    EXPECT_LT(glm::length(vec2(projected(camera, point))), 1e-5f);
}

TEST(Framing, LeavesOutVastGroundsAndStrays) {
    Extents extents{.fixed = {{{-500, -1, -500}, {500, 0, 500}}, cube_at({12, 1, 0}, 1)}};
    for (int i = 0; i <= 20; ++i) extents.moving.push_back(cube_at({0.5f * float(i), 3, 0}));
    extents.moving.push_back(cube_at({300, 3, 0}));
    const Bounds action = around(action_in(extents));
    EXPECT_EQ(action.low, vec3(-0.5f, 0, -1));
    EXPECT_EQ(action.high, vec3(13, 3.5f, 1));
}

TEST(Framing, LeavesOutWhatFellOffTheWorld) {
    const Extents extents{{cube_at({0, 1, 0}), cube_at({0, -200, 0})}, {cube_at({0, 0, 0})}};
    EXPECT_EQ(around(action_in(extents)).low.y, -0.5f);
    EXPECT_TRUE(action_in({}).empty());
}

}  // namespace
}  // namespace cairn::render
