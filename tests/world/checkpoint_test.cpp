#include "shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Checkpoints);

std::vector<std::uint64_t> hashes_of_steps(World& world, int steps) {
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < steps; ++step) {
        world.step(dt);
        hashes.push_back(world.hash());
    }
    return hashes;
}

Shape pebble(float size) {
    const std::vector<Vec3> points = {{size, 0, 0}, {-size, 0, size}, {-size, 0, -size}, {0, size, 0}};
    return Convex{Hull(points)};
}

TEST_P(Checkpoints, OutlastGrowthAndEditsOfEveryKind) {
    World world = make_world({}, {.pairs = 1, .contacts = 1});
    const Body floor = add_floor(world);
    const std::vector<Body> stack = add_stack(world, 3, 0.5f, {0, 0.1f, 0});
    const Body stone = world.add_body({.position = {2, 1, 0}, .colliders = {collider(pebble(0.3f))}});
    run(world, 0.2f);
    const Checkpoint checkpoint = world.checkpoint();
    const std::vector<std::uint64_t> expected = hashes_of_steps(world, 50);

    world.remove_body(stone);
    world.set_motion(floor, Motion::Dynamic);
    world.set_settings({.gravity = {1, 0, 0}});
    world.shift_origin({8, 0, 0});
    run(world, 0.1f);
    world.add_body({.colliders = {collider(pebble(2))}, .continuous = true, .report_sleep = true});
    const Body late = add_stack(world, 40, 0.2f, {-5, 0, 0}).back();
    const Joint joint = world.add_joint({.a = stack[0], .b = stack[1]});
    run(world, 0.1f);
    world.apply_impulse(stack[2], {100, 0, 0});

    for (int round = 0; round < 2; ++round) {
        world.restore(checkpoint);
        EXPECT_TRUE(world.contains(stone));
        EXPECT_FALSE(world.contains(late));
        EXPECT_FALSE(world.contains(joint));
        EXPECT_EQ(world.origin(), Vec3d{});
        EXPECT_EQ(world.stats().steps, 12u);
        EXPECT_EQ(hashes_of_steps(world, 50), expected);
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(Checkpoints, AreReusedInPlaceAndDoNotCopyGeometry) {
    World world = make_world();
    const Body body = world.add_body({.colliders = {ball(1)}});
    Checkpoint checkpoint = world.checkpoint();
    const std::uint64_t bytes = checkpoint.memory_bytes();
    const std::uint64_t memory = world.stats().memory_bytes;

    std::vector<Vec3> points;
    points.reserve(60);
    for (int i = 0; i < 60; ++i) points.push_back(heading(float(i)) + Vec3{0, std::sin(1.7f * float(i)), 0});
    world.set_shape(world.colliders(body)[0], Convex{Hull(points)});
    run(world, 1);
    world.checkpoint_into(checkpoint);
    EXPECT_GT(world.stats().memory_bytes, memory);
    EXPECT_EQ(checkpoint.memory_bytes(), bytes);
    EXPECT_EQ(checkpoint.steps(), 60u);

    run(world, 1);
    world.restore(checkpoint);
    EXPECT_NEAR(world.velocity(body).linear.y, -g, 1e-3f);
}

TEST_P(Checkpoints, KeepTheUnreadEventsButNotTheirLog) {
    World world = make_world();
    add_floor(world);
    add_stack(world, 2, 0.5f, {}, {.report_sleep = true});
    run(world, 1);
    const Checkpoint checkpoint = world.checkpoint();
    EXPECT_LT(checkpoint.memory_bytes(), world.stats().memory_bytes / 100);
    const Events unread = world.take_events();
    EXPECT_EQ(unread.sleeps.size(), 2u);

    world.wake(world.bodies().back());
    run(world, 1);
    world.restore(checkpoint);
    EXPECT_EQ(world.take_events(), unread);
}

TEST_P(Checkpoints, ThatBelongElsewhereAreRefused) {
    World world = make_world();
    World other = make_world();
    const Body body = world.add_body({});
    Checkpoint foreign = other.checkpoint();
    EXPECT_TRUE(fails(ErrorCode::StaleHandle, "another world", [&] { world.restore(foreign); }));
    EXPECT_TRUE(fails(ErrorCode::StaleHandle, "another world", [&] { world.checkpoint_into(foreign); }));
    EXPECT_TRUE(world.contains(body));
}

}  // namespace
}  // namespace cairn::test
