#include "render/grip.hpp"

#include <gtest/gtest.h>

#include <cairn/ensemble.hpp>

namespace cairn::render {
namespace {

Sight sight_at(float x, float y) { return {{x, y, 10}, {0, 0, -2}}; }

TEST(Grip, CarriesBodiesOfAnyMassAndLeavesNoTrace) {
    for (const float mass : {0.01f, 5000.0f}) {
        World world({{.kind = DeviceKind::Cpu, .threads = 1}});
        world.add_body({.motion = Motion::Static, .colliders = {{.shape = Plane{}}}});
        world.add_body(
            {.motion = Motion::Static, .position = {0, 0, 5}, .colliders = {{.shape = Box{{9, 9, 1}}}}});
        const Body box = world.add_body({.position = {0, 0.5f, 0},
                                         .colliders = {{.shape = Box{}}},
                                         .mass = mass,
                                         .angular_damping = 0.1f,
                                         .asleep = true});
        EXPECT_EQ(Grip::take({&world, 1}, {}, sight_at(3, 0.5f)), nullptr);

        const std::unique_ptr<Grip> grip = Grip::take({&world, 1}, {}, sight_at(0.25f, 0.75f));
        ASSERT_NE(grip, nullptr);
        grip->pull(sight_at(2, 3));
        for (int step = 0; step < 120; ++step) world.step(1.0f / 60);
        const vec3 held = transform(to_glm(world.pose(box)), vec3(0.25f, 0.25f, 0.5f));
        EXPECT_LT(glm::distance(held, vec3(2, 3, 0.5f)), 0.1f) << mass;

        grip->release();
        for (int step = 0; step < 120; ++step) world.step(1.0f / 60);
        EXPECT_LT(world.pose(box).position.y, 0.9f);
        EXPECT_TRUE(world.joints().empty());
        EXPECT_EQ(world.description(box).angular_damping, 0.1f);
    }
}

TEST(Grip, ReachesIntoAWorldThatIsTurnedUpright) {
    World world({{.kind = DeviceKind::Cpu, .threads = 1}, {.gravity = {0, 0, -9.81f}}});
    const Body ball = world.add_body({.position = {0, 0, 2}, .colliders = {{.shape = Sphere{}}}});
    const Tiling tiling(1, {}, mat3({1, 0, 0}, {0, 0, -1}, {0, 1, 0}));

    const std::unique_ptr<Grip> grip = Grip::take({&world, 1}, tiling, sight_at(0, 2));
    ASSERT_NE(grip, nullptr);
    grip->pull(sight_at(1, 5));
    for (int step = 0; step < 120; ++step) world.step(1.0f / 60);
    EXPECT_LT(glm::distance(transform(to_glm(world.pose(ball)), vec3(0, -0.5f, 0)), vec3(1, -0.5f, 5)), 0.1f);
}

TEST(Grip, TakesTheBodyOfTheWorldInSight) {
    World prototype({{.kind = DeviceKind::Cpu, .threads = 1}, {.gravity = {}}});
    const Body ball = prototype.add_body({.colliders = {{.shape = Sphere{}}}});
    Ensemble ensemble(prototype, 2, {{.kind = DeviceKind::Cpu, .threads = 1}});
    std::array worlds{ensemble.world(0), ensemble.world(1)};
    const Tiling tiling(2, {vec3(-0.5f), vec3(0.5f)});

    const std::unique_ptr<Grip> grip = Grip::take(worlds, tiling, sight_at(tiling.offset(1).x, 0));
    ASSERT_NE(grip, nullptr);
    grip->pull(sight_at(tiling.offset(1).x, 4));
    for (int step = 0; step < 60; ++step) ensemble.step(1.0f / 60);
    EXPECT_EQ(worlds[0].pose(ball).position, Vec3{});
    EXPECT_NEAR(worlds[1].pose(ball).position.y, 4, 1);
    EXPECT_NEAR(worlds[1].pose(ball).position.x, 0, 1e-3f);
}

}  // namespace
}  // namespace cairn::render
