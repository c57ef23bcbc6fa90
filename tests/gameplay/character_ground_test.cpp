/// Characters with platforms, dynamic bodies, triggers and each other.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(CharacterGround);

TEST_P(CharacterGround, ATurntableTurnsItAndKeepsItsRadius) {
    World world = make_world();
    const Body table = world.add_body(
        {.motion = Motion::Kinematic, .position = {0, -0.5f, 0}, .colliders = {collider(Cylinder{4, 1})}});
    const Character walker = add_walker(world, {2, 0, 0}),
                    crate = add_walker(world, {-2, 0, 0}, {}, /*is_box=*/true);
    world.step(dt);
    world.set_velocity(table, {.angular = y_axis});
    const float time = software() ? 1 : 10;
    run(world, time);
    for (const auto& [character, start] : {std::pair(walker, 2 * x_axis), {crate, -2 * x_axis}}) {
        const CharacterState state = world.state(character);
        EXPECT_TRUE(is_near(feet_of(world, character), rotate(turn(y_axis, time), start), 0.005f));
        EXPECT_TRUE(is_near(rotate(state.pose.rotation, x_axis), rotate(turn(y_axis, time), x_axis), 0.002f));
        EXPECT_NEAR(length(state.velocity), 2, 0.01f);
    }
}

TEST_P(CharacterGround, PlatformsCarryItEveryWayAndItJumpsWithThem) {
    World world = make_world();
    const std::array<Vec3, 3> velocities = {{{0, 6, 0}, {0, -6, 0}, {0, 0, 8}}};
    std::vector<Body> platforms;
    std::vector<Character> walkers;
    for (const float x : {0.0f, 10.0f, 20.0f}) {
        platforms.push_back(world.add_body(
            {.motion = Motion::Kinematic, .position = {x, -0.1f, 0}, .colliders = {box({2, 0.2f, 2})}}));
        walkers.push_back(add_walker(world, {x, 0, 0}));
    }
    world.step(dt);
    for (std::size_t i = 0; i < 3; ++i) world.set_velocity(platforms[i], {.linear = velocities[i]});
    const auto expect_aboard = [&](float /*time*/) {
        for (std::size_t i = 0; i < 3; ++i)
            EXPECT_TRUE(
                is_near(feet_of(world, walkers[i]), position(world, platforms[i]) + Vec3{0, 0.1f, 0}, 0.005f))
                << i;
    };
    run(world, 0.5f, expect_aboard);
    world.walk(walkers[2], {0, 3, 0});
    world.step(dt);
    world.walk(walkers[2], {});
    run(world, 0.8f);
    EXPECT_NEAR(feet_of(world, walkers[2]).z, position(world, platforms[2]).z, 0.15f);
    EXPECT_EQ(world.state(walkers[2]).footing, Footing::Grounded);
}

TEST_P(CharacterGround, ABeltCarriesItAndAMovingWallShovesIt) {
    World world = make_world();
    add_floor(world);
    ColliderDesc belt = box({2, 0.2f, 20});
    belt.surface_velocity = 2 * z_axis;
    add_static(world, belt, {10, 0.1f, 0});
    world.add_body({.motion = Motion::Kinematic,
                    .position = {0, 1, -1},
                    .linear_velocity = 2 * z_axis,
                    .colliders = {box({4, 2, 0.4f})}});
    const Character conveyed = add_walker(world, {10, 0.2f, 0}), shoved = add_walker(world, {});
    run(world, 1);
    EXPECT_NEAR(feet_of(world, conveyed).z, 2 - 2 * dt, 0.01f);
    EXPECT_TRUE(is_near(feet_of(world, shoved), {0, 0, 1.2f + 0.32f}, 0.005f));
}

TEST_P(CharacterGround, ItPushesWhatItsStrengthCanMove) {
    World world = make_world();
    add_floor(world);
    const Body light = world.add_body(
        {.position = {0, 0.4f, 1.5f}, .colliders = {box({1, 0.8f, 2})}, .mass = 40.0f, .asleep = true});
    const Body heavy =
        world.add_body({.position = {10, 0.4f, 1.5f}, .colliders = {box({1, 0.8f, 2})}, .mass = 120.0f});
    const Body afloat = world.add_body(
        {.position = {20, 0.9f, 1}, .colliders = {ball(0.5f)}, .mass = 1000.0f, .gravity_scale = 0});
    world.walk(
        std::array{add_walker(world, {}), add_walker(world, {10, 0, 0}), add_walker(world, {20, 0, 0.17f})},
        std::vector(3, 1.5f * z_axis));
    run(world, 2);
    EXPECT_NEAR(world.velocity(light).linear.z, 1.5f, 0.2f);
    EXPECT_NEAR(position(world, heavy).z, 1.5f, 0.01f) << "its friction is 589 N";
    EXPECT_NEAR(world.velocity(afloat).linear.z, 500 * 2 / 1000.0f, 0.03f);
}

TEST_P(CharacterGround, ItWeighsOnAScaleAndRidesADynamicLift) {
    World world = make_world(sleepless);
    const Body deck =
        world.add_body({.position = {0, -0.1f, 0}, .colliders = {box({2, 0.2f, 2})}, .mass = 100.0f});
    const Joint lift = world.add_joint({.type = SliderJoint{.drive = {.stiffness = 2e4f, .damping = 2e3f}},
                                        .b = deck,
                                        .anchor = Pose{{}, turn(z_axis, 90 * degree)}});
    const Character walker = add_walker(world, {});
    run(world, 1.5f);
    EXPECT_NEAR(world.state(lift).main.position, -180 * g / 2e4f, 1e-3f);
    world.set_drive(lift, {.damping = 1e6f, .velocity = 5, .max_force = 3000});
    run(world, 1);
    EXPECT_NEAR(world.velocity(deck).linear.y, 5, 0.01f);
    EXPECT_NEAR(feet_of(world, walker).y, position(world, deck).y + 0.1f, 0.005f);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(CharacterGround, WhatItStandsOnMaySleepAndWhatLeansOnItFalls) {
    World world = make_world();
    add_floor(world);
    const Body stool =
        world.add_body({.position = {0, 0.25f, 0}, .colliders = {box({1, 0.5f, 1})}, .mass = 2.0f});
    const Character walker = add_walker(world, {0, 0.5f, 0}, {}, /*is_box=*/true);
    const Body hat = world.add_body({.position = {0, 2.43f, 0}, .colliders = {cube(0.2f)}});
    run(world, 2);
    EXPECT_EQ(world.stats().awake_bodies, 0u);
    EXPECT_NEAR(position(world, stool).y, 0.25f, 0.002f);
    EXPECT_NEAR(feet_of(world, walker).y, 0.5f, 0.005f);
    world.walk(walker, 3 * x_axis);
    run(world, 1.5f);
    EXPECT_NEAR(position(world, hat).y, 0.6f, 0.02f);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(CharacterGround, TriggersSenseItAndDoNotStopIt) {
    World world = make_world();
    add_floor(world);
    ColliderDesc gate = box({4, 4, 1});
    gate.trigger = true;
    add_static(world, gate, {0, 2.1f, 2});
    const Character stepped = add_walker(world, {-1, 0, 0}), moved_by_hand = add_walker(world, {1, 0, 0});
    world.walk(stepped, 3 * z_axis);
    run(world, 1.2f, [&](float) { world.move(moved_by_hand, 3 * dt * z_axis, dt); });
    const Events events = world.take_events();
    ASSERT_EQ(events.triggers.size(), 4u);
    for (const TriggerEvent& event : events.triggers)
        EXPECT_NEAR(float(event.step) * 3 * dt, event.phase == Phase::Begin ? 1.2f : 2.8f, 0.12f);
}

TEST_P(CharacterGround, TwoWhoMeetSlidePastEachOther) {
    World world = make_world();
    add_floor(world);
    const Character a = add_walker(world, {0, 0, -1}), b = add_walker(world, {0.15f, 0, 1});
    world.walk(a, 2 * z_axis);
    world.walk(b, -2 * z_axis);
    run(world, 1.5f,
        [&](float) { EXPECT_GT(distance(feet_of(world, a), feet_of(world, b)), 2 * walker_radius - 0.04f); });
    EXPECT_GT(feet_of(world, a).z, 1);
    EXPECT_NEAR(feet_of(world, a).y, 0, 0.005f);
}

}  // namespace
}  // namespace cairn::test
