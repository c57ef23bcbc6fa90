/// Shifting the origin, which is how a large world keeps its precision.
#include "events/phases.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Origin);

TEST_P(Origin, AThousandKilometersAwayIsAsGoodAsHome) {
    World world = make_world(sleepless);
    const Vec3 far{1e6f, 0, 1e6f};
    add_floor(world);
    add_floor(world, standard, far);
    const Body home_top = add_stack(world, 5, 1, {0.123f, 0, 0}).back();
    world.step(dt);

    world.shift_origin(far);
    const Body top = add_stack(world, 5, 1, {0.123f, 0, 0}).back();
    const Body drifter =
        world.add_body({.position = 20 * y_axis, .linear_velocity = {0.01f, 0, 0}, .gravity_scale = 0});
    const Vec3 start{5, 0.05f, 0};
    const Body slider = world.add_body({.position = start,
                                        .linear_velocity = 5 * heading(30 * degree),
                                        .colliders = {box({0.4f, 0.1f, 0.4f})},
                                        .mass = 2});
    const float seconds = software() ? 1.5f : 10;
    run(world, seconds);
    EXPECT_NEAR(distance(position(world, slider), start), 2.548, 0.02 * 2.548);
    EXPECT_NEAR(position(world, drifter).x, 0.01 * seconds, 0.002);
    const Vec3 far_top = position(world, top);
    EXPECT_TRUE(is_valid(world));

    // What was left behind has kept its place to far better than the 6 cm between floats out there.
    world.shift_origin(-1 * far);
    EXPECT_TRUE(is_near(position(world, home_top), far_top, 0.005f));
}

TEST_P(Origin, AShiftDisturbsNothing) {
    World world = make_world();
    add_floor(world);
    add_static(world, as_trigger(cube(1)), y_axis);
    const Body sleeper =
        world.add_body({.position = 0.5f * y_axis, .colliders = {reporting(cube(1))}, .report_sleep = true});
    const Body bob = world.add_body({.position = {5, 4, 0}, .colliders = {ball(0.1f)}});
    world.add_joint({.type = BallJoint{}, .b = bob, .anchor = Pose{{5, 5, 0}}});
    const Body lift = world.add_body({.motion = Motion::Kinematic});
    const Body ghost = world.add_body({.enabled = false});
    run(world, 1);

    const Vec3 origin{300.25f, -7, 0.1f};
    world.move_to(lift, {0.1f * x_axis});
    world.shift_origin(origin);
    run(world, 0.1f);
    EXPECT_EQ(count_awake(world, std::vector{sleeper, bob}), 0);
    EXPECT_TRUE(is_near(position(world, lift) + origin, 0.1f * x_axis, 1e-4f));
    EXPECT_EQ(position(world, ghost), -1 * origin);
    EXPECT_TRUE(is_valid(world));
    const Events events = world.take_events();
    EXPECT_EQ(events.sleeps.size(), 1u);
    EXPECT_EQ(phases(events.triggers), "B");
    ASSERT_EQ(phases(events.contacts), "B");
    EXPECT_TRUE(is_near(events.contacts.front().point, -1 * origin, 0.001f));

    for (const Body body : {sleeper, bob}) world.wake(body);
    run(world, 0.25f);
    EXPECT_TRUE(is_near(position(world, sleeper) + origin, 0.5f * y_axis, 0.001f));
    EXPECT_TRUE(is_near(position(world, bob) + origin, {5, 4, 0}, 0.001f));
}

}  // namespace
}  // namespace cairn::test
