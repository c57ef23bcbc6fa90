/// Very small, very large and very distant bodies.
#include "fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Scale);

TEST_P(Scale, FarFromOrigin) {
    World world = make_world(sleepless);
    const Vec3 far{10'000, 0, 10'000};
    add_floor(world);
    add_floor(world, standard, far);
    const Body near_top = add_stack(world, 5, 1).back(), far_top = add_stack(world, 5, 1, far).back();
    const Body drifter = world.add_body({.position = far + 20 * y_axis,
                                         .linear_velocity = {0.01f, 0, 0},
                                         .colliders = {cube(1)},
                                         .gravity_scale = 0});
    std::vector<std::pair<Body, Vec3>> sliders;
    for (const float angle : {0.0f, 15.0f, 30.0f, 45.0f, 70.0f}) {
        const Vec3 start = far + Vec3{5, 0.05f, angle / 5};
        const Body body = world.add_body({.position = start,
                                          .linear_velocity = 5 * heading(angle * degree),
                                          .colliders = {box({0.4f, 0.1f, 0.4f})},
                                          .mass = 2});
        sliders.emplace_back(body, start);
    }
    run(world, 10);
    for (const auto& [body, start] : sliders)
        EXPECT_NEAR(distance(position(world, body), start), 2.548, 0.02 * 2.548);
    EXPECT_TRUE(is_near(position(world, far_top) - far, position(world, near_top), 0.005f));
    EXPECT_NEAR(position(world, drifter).x - far.x, 0.1, 0.002);
}

TEST_P(Scale, TinyCubesStackAndLand) {
    World world = make_world({.substeps = 16, .length_scale = 0.01f});
    add_static(world, box({2, 0.1f, 2}), {0, -0.05f, 0});
    const Body top = add_stack(world, 5, 0.01f, {}, {.mass = 0.001f}).back();
    const Body dropped =
        world.add_body({.position = {0.05f, 0.105f, 0}, .colliders = {cube(0.01f)}, .mass = 0.001f});
    run(world, 10);
    EXPECT_NEAR(position(world, top).y, 0.045, 0.0005);
    EXPECT_NEAR(position(world, dropped).y, 0.005, 0.00025);
    EXPECT_EQ(world.stats().awake_bodies, 0u);
}

TEST_P(Scale, HugeCubesStack) {
    World world = make_world({.length_scale = 100});
    add_static(world, box({2000, 100, 2000}), {0, -50, 0});
    const Body top = add_stack(world, 5, 100, {}, {.mass = 1e9f}).back();
    run(world, 10);
    EXPECT_NEAR(position(world, top).y, 450, 0.5);
    EXPECT_EQ(world.stats().awake_bodies, 0u);
}

TEST_P(Scale, ACentimeterToAKilometerInOneWorld) {
    World world = make_world();
    add_static(world, box({4000, 100, 4000}), {0, -50, 0});
    const float sizes[] = {1000, 100, 10, 1, 0.1f, 0.01f};
    std::vector<Body> tower, row;
    float height = 0;
    for (const float size : sizes) {
        tower.push_back(add_stack(world, 1, size, {0, height, 0}).front());
        row.push_back(add_stack(world, 1, size, {500 + size, 0.01f, 0}).front());
        height += size;
    }
    run(world, 3, [&](float time) { EXPECT_TRUE(time > 0.1f || is_valid(world)); });
    for (std::size_t i = 0; i < tower.size(); ++i) {
        SCOPED_TRACE(sizes[i]);
        const float base = i == 0 ? 0 : position(world, tower[i - 1]).y + sizes[i - 1] / 2;
        EXPECT_NEAR(position(world, tower[i]).y - base, sizes[i] / 2, 0.001);
        EXPECT_NEAR(position(world, row[i]).y, sizes[i] / 2, 0.001);
    }
    EXPECT_EQ(world.stats().awake_bodies, 0u);
    EXPECT_TRUE(is_valid(world));
}

}  // namespace
}  // namespace cairn::test
