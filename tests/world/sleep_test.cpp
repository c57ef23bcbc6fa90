#include "fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Sleep);

/// Enough for a resting stack to fall asleep.
constexpr float settling_time = 1.5f;

TEST_P(Sleep, IslandsSleepAndWakeAsOne) {
    World world = make_world();
    add_floor(world);
    const std::vector<Body> left = add_stack(world, 4, 0.5f), right = add_stack(world, 4, 0.5f, {3, 0, 0});
    const auto expect_whole = [&](float) { EXPECT_EQ(count_awake(world, left) % 4, 0); };
    run(world, settling_time, expect_whole);
    ASSERT_EQ(world.stats().awake_bodies, 0u);

    const std::vector<BodyState> asleep = world.states(right);
    world.wake(left.back());
    world.step(dt);
    EXPECT_EQ(count_awake(world, left), 4);
    run(world, settling_time, expect_whole);
    EXPECT_EQ(count_awake(world, left), 0);
    EXPECT_EQ(world.states(right), asleep);
    EXPECT_EQ(asleep.back().velocity, Velocity{});
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Sleep, AnImpactWakesTheWholeIsland) {
    World world = make_world();
    add_floor(world);
    const std::vector<Body> stack = add_stack(world, 3, 0.5f);
    run(world, settling_time);
    const Body stone = world.add_body({.position = {0, 2.5f, 0}, .colliders = {cube(0.4f)}});
    run(world, 0.25f);
    EXPECT_EQ(count_awake(world, stack), 0);
    run(world, 0.25f);
    EXPECT_EQ(count_awake(world, stack), 3);
    run(world, 2);
    EXPECT_NEAR(position(world, stone).y, 1.7, 0.005);
    EXPECT_EQ(world.stats().awake_bodies, 0u);
}

TEST_P(Sleep, ASleeperTakesAHitAsAnAwakeBodyDoes) {
    World world = make_world({.gravity = {}});
    const Body target = world.add_body({.colliders = {ball(0.5f)}, .asleep = true});
    const Body shot =
        world.add_body({.position = {-2, 0, 0}, .linear_velocity = {6, 0, 0}, .colliders = {ball(0.5f)}});
    run(world, 0.5f);
    EXPECT_NEAR(speed(world, target), 3, 0.03);
    EXPECT_NEAR(speed(world, shot), 3, 0.03);
}

TEST_P(Sleep, EveryEditWakesItsBody) {
    World world = make_world({.gravity = {}});
    const Vec3 tiny{1e-3f, 0, 0};
    const std::function<void(Body)> edits[] = {
        [&](Body body) { world.apply_impulse(body, tiny); },
        [&](Body body) { world.apply_impulse(body, tiny, y_axis); },
        [&](Body body) { world.apply_angular_impulse(body, tiny); },
        [&](Body body) { world.apply_force(body, tiny); },
        [&](Body body) { world.apply_force(body, tiny, y_axis); },
        [&](Body body) { world.apply_torque(body, tiny); },
        [&](Body body) { world.set_pose(body, {tiny}); },
        [&](Body body) { world.set_velocity(body, {tiny}); },
        [&](Body body) { world.set_enabled(body, true); },
        [&](Body body) { world.wake(body); },
    };
    const std::vector<Body> bodies = world.add_bodies(std::vector<BodyDesc>(std::size(edits)));
    run(world, 1);
    ASSERT_EQ(count_awake(world, bodies), 0);
    for (std::size_t i = 0; i < bodies.size(); ++i) edits[i](bodies[i]);
    run(world, 0.25f);
    for (std::size_t i = 0; i < bodies.size(); ++i) EXPECT_TRUE(world.state(bodies[i]).awake) << "edit " << i;
}

TEST_P(Sleep, ABodyThatMayNotSleepKeepsItsIslandAwakeUntilItLeaves) {
    World world = make_world();
    add_floor(world);
    const std::vector<Body> under = add_stack(world, 2, 0.5f), apart = add_stack(world, 2, 0.5f, {3, 0, 0});
    const Body restless = add_stack(world, 1, 0.5f, {0, 1, 0}, {.may_sleep = false}).front();
    run(world, settling_time);
    EXPECT_EQ(count_awake(world, under), 2);
    EXPECT_EQ(count_awake(world, apart), 0);

    world.set_pose(restless, {{-3, 0.25f, 0}});
    run(world, settling_time);
    EXPECT_EQ(count_awake(world, under), 0);
    EXPECT_TRUE(world.state(restless).awake);
}

TEST_P(Sleep, TheThresholdIsTheSpeedOfTheFastestPoint) {
    const std::pair<BodyDesc, bool> sleeps[] = {
        {{.linear_velocity = {0.04f, 0, 0}}, true},
        {{.linear_velocity = {0.06f, 0, 0}}, false},
        {{.linear_velocity = {0.9f, 0, 0}, .sleep_threshold = 1}, true},
        {{.linear_velocity = {0.02f, 0, 0}, .sleep_threshold = 0.01f}, false},
        {{.angular_velocity = {0, 0.04f, 0}, .colliders = {box({0.2f, 0.1f, 0.1f})}}, true},
        {{.position = {0, 5, 0}, .angular_velocity = {0, 0.04f, 0}, .colliders = {box({4, 0.1f, 0.1f})}},
         false},
    };
    World world = make_world({.gravity = {}});
    std::vector<Body> bodies;
    for (const auto& [desc, expected] : sleeps) bodies.push_back(world.add_body(desc));
    run(world, 1);
    for (std::size_t i = 0; i < bodies.size(); ++i)
        EXPECT_EQ(!world.state(bodies[i]).awake, sleeps[i].second) << "body " << i;
}

TEST_P(Sleep, AStackThatStartsAsleepWakesAsOne) {
    World world = make_world();
    const std::vector<Body> stack = add_stack(world, 4, 0.5f, {0, 10, 0}, {.asleep = true});
    const Body bystander = add_stack(world, 1, 0.5f, {3, 10, 0}, {.asleep = true}).front();
    const Body restless = world.add_body({.may_sleep = false, .asleep = true});
    const std::vector<BodyState> start = world.states(stack);
    run(world, 0.5f);
    EXPECT_EQ(world.states(stack), start);
    EXPECT_TRUE(world.state(restless).awake);

    world.wake(stack.front());
    run(world, 0.5f);
    for (const Body body : stack) EXPECT_NEAR(speed(world, body), g / 2, 0.01);
    EXPECT_FALSE(world.state(bystander).awake);
}

TEST_P(Sleep, AStackCanWakeBeforeItsFirstStep) {
    World world = make_world();
    const std::vector<Body> stack = add_stack(world, 4, 0.5f, {0, 10, 0}, {.asleep = true});
    world.wake(stack.front());
    run(world, 0.5f);
    for (const Body body : stack) EXPECT_NEAR(speed(world, body), g / 2, 0.17);
}

TEST_P(Sleep, NothingSleepsWhileTheWorldForbidsIt) {
    World world = make_world(sleepless);
    add_floor(world);
    const std::vector<Body> stack = add_stack(world, 2, 0.5f, {}, {.asleep = true});
    run(world, settling_time);
    EXPECT_EQ(count_awake(world, stack), 2);
    world.set_settings({});
    run(world, settling_time);
    EXPECT_EQ(count_awake(world, stack), 0);
    world.set_settings(sleepless);
    world.step(dt);
    EXPECT_EQ(count_awake(world, stack), 2);
}

TEST_P(Sleep, SupportRemoved) {
    World world = make_world();
    const std::function<void(Body)> removals[] = {
        [&](Body shelf) { world.remove_body(shelf); },
        [&](Body shelf) { world.set_enabled(shelf, false); },
        [&](Body shelf) {
            world.set_pose(shelf, {{0, 50, 50}});
        },
        [&](Body shelf) { world.set_shape(world.colliders(shelf).front(), Sphere{0.01f}); },
        [&](Body shelf) { world.set_filter(world.colliders(shelf).front(), {.mask = 0}); },
        [&](Body shelf) {
            world.set_local_pose(world.colliders(shelf).front(), {{0, 50, 50}});
        },
        [&](Body shelf) { world.remove_collider(world.colliders(shelf).front()); },
        [&](Body shelf) { world.set_motion(shelf, Motion::Dynamic); },
    };
    add_floor(world);
    for (std::size_t i = 0; i < std::size(removals); ++i) {
        SCOPED_TRACE("removal " + std::to_string(i));
        // The stack stands off the shelf's middle, so that it misses what is left of a shrunken one.
        const Body shelf = add_static(world, box({2, 0.2f, 2}), {0, 2.9f, 0});
        const std::vector<Body> stack = add_stack(world, 3, 0.5f, {0.5f, 3, 0});
        run(world, settling_time);
        ASSERT_EQ(count_awake(world, stack), 0);
        removals[i](shelf);
        run(world, 0.5f);
        for (const Body body : stack) EXPECT_NEAR(world.velocity(body).linear.y, -4.905, 0.17);
        EXPECT_TRUE(is_valid(world));
        world.remove_bodies(stack);
        if (world.contains(shelf)) world.remove_body(shelf);
    }
}

TEST_P(Sleep, PlatformWakesAndCarries) {
    enum class Drive { Velocity, Targets, Belt };
    for (const Drive drive : {Drive::Velocity, Drive::Targets, Drive::Belt}) {
        SCOPED_TRACE("drive " + std::to_string(int(drive)));
        World world = make_world();
        const Body platform =
            world.add_body({.motion = Motion::Kinematic, .colliders = {box({10, 0.2f, 10})}});
        const Body cargo = add_stack(world, 1, 0.5f, {0, 0.1f, 0}).front();
        const Body bob = world.add_body({.position = -1 * y_axis, .colliders = {ball(0.1f)}});
        world.add_joint({.type = BallJoint{}, .a = platform, .b = bob, .anchor = Pose{}});
        run(world, settling_time);
        ASSERT_EQ(count_awake(world, std::vector{cargo, bob}), 0);

        if (drive == Drive::Velocity) world.set_velocity(platform, {2 * x_axis});
        if (drive == Drive::Targets) world.move_to(platform, {2 * dt * x_axis});
        if (drive == Drive::Belt) world.set_surface_velocity(world.colliders(platform).front(), 2 * x_axis);
        std::vector<float> slips;
        run(world, 2, [&](float time) {
            slips.push_back(2 * time - position(world, cargo).x);
            if (drive == Drive::Belt) return;
            const BodyState hanging = world.state(bob);
            EXPECT_TRUE(hanging.awake);
            EXPECT_TRUE(is_near(hanging.pose.position + rotate(hanging.pose.rotation, y_axis),
                                2 * time * x_axis, 0.01f));
            if (drive == Drive::Targets) world.move_to(platform, {2 * (time + dt) * x_axis});
        });
        EXPECT_NEAR(world.velocity(cargo).linear.x, 2, 0.02);
        EXPECT_NEAR(slips.back(), 0.408, 0.04);
        EXPECT_NEAR(slips.back(), slips[35], 0.001);
        EXPECT_NEAR(position(world, platform).x, drive == Drive::Belt ? 0 : 4, 0.001);
    }
}

TEST_P(Sleep, RemovingASleeperWakesThoseItHeld) {
    World world = make_world();
    add_floor(world);
    const std::vector<Body> stack = add_stack(world, 3, 0.5f);
    run(world, settling_time);
    ASSERT_EQ(count_awake(world, stack), 0);
    world.remove_body(stack.front());
    // This takes the place of the removed body, but must not join its island.
    const Body newcomer = world.add_body({.position = {5, 5, 0}, .colliders = {cube(1)}, .asleep = true});
    run(world, 2);
    EXPECT_NEAR(position(world, stack.back()).y, 0.75, 0.005);
    EXPECT_EQ(position(world, newcomer), (Vec3{5, 5, 0}));
}

TEST_P(Sleep, AStaticBodyMovedIntoASleeperPushesItOut) {
    World world = make_world({.gravity = {}});
    const Body sleeper = world.add_body({.colliders = {ball(0.5f)}, .asleep = true});
    const Body wall = add_static(world, cube(1), {5, 0, 0});
    run(world, 0.1f);
    world.set_pose(wall, {{0.8f, 0, 0}});
    run(world, 1);
    EXPECT_LT(position(world, sleeper).x, -0.19);
}

TEST_P(Sleep, ADisabledBodyNeitherMovesNorCollides) {
    World world = make_world();
    add_floor(world);
    const Body ghost = world.add_body({.position = {0, 3, 0}, .colliders = {cube(1)}, .enabled = false});
    const Body faller = world.add_body({.position = {0, 4.2f, 0}, .colliders = {cube(1)}});
    run(world, 2);
    EXPECT_EQ(world.state(ghost).pose, (Pose{{0, 3, 0}}));
    EXPECT_FALSE(world.state(ghost).awake);
    EXPECT_NEAR(position(world, faller).y, 0.5, 0.002);

    world.set_enabled(ghost, true);
    run(world, 2);
    EXPECT_NEAR(position(world, ghost).y, 1.5, 0.005);

    world.set_enabled(faller, false);
    run(world, 2);
    EXPECT_NEAR(position(world, ghost).y, 0.5, 0.002);
    EXPECT_TRUE(is_valid(world));
}

}  // namespace
}  // namespace cairn::test
