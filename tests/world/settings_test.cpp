/// Each field of `Settings` has its effect.
#include <algorithm>

#include "fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(WorldSettings);

TEST_P(WorldSettings, GravityCanChange) {
    World world = make_world({.gravity = {1, 2, -3}});
    const Body body = world.add_body({});
    run(world, 0.5f);
    world.set_settings({.gravity = {5, 0, 0}});
    run(world, 0.5f);
    EXPECT_EQ(world.settings().gravity, (Vec3{5, 0, 0}));
    EXPECT_TRUE(is_near(world.velocity(body).linear, {3, 1, -1.5f}, 1e-3f));

    const Body sleeper = world.add_body({.asleep = true});
    world.set_settings({});
    run(world, 0.5f);
    EXPECT_NEAR(speed(world, sleeper), g / 2, 1e-3);
}

TEST_P(WorldSettings, SubstepsDivideAStepOfAnyLength) {
    World world = make_world({.substeps = 2});
    const auto fall_in = [&](const std::function<void()>& step) {
        const Body body = world.add_body({});
        step();
        return -position(world, body).y;
    };
    // n substeps of semi-implicit Euler fall g t² (1 + 1 / n) / 2.
    EXPECT_NEAR(fall_in([&] { world.step(0.1f); }), g * 0.005 * 1.5, 1e-5);
    EXPECT_NEAR(fall_in([&] { world.step(0.1f, 1); }), g * 0.005 * 2, 1e-5);
    EXPECT_NEAR(fall_in([&] { world.step(0.2f, 256); }), g * 0.02 * (1 + 1.0 / 256), 1e-5);
    EXPECT_NEAR(fall_in([&] { world.step(0.2f); }), g * 0.02 * 1.5, 1e-5);
}

TEST_P(WorldSettings, ARestingStackIgnoresChangesOfStepLength) {
    // A stiffness that every one of these step lengths allows, so that the stack's sag stays the same.
    World world = make_world({.sleep = false, .contact_hertz = 30});
    const Body floor = add_floor(world), top = add_stack(world, 3, 1).back();
    run(world, 1);
    float fastest = 0;
    for (int i = 0; i < 30; ++i) {
        world.step(i % 2 == 0 ? dt : dt / 2, i % 3 == 0 ? 4 : 6);
        fastest = std::max(fastest, speed(world, top));
    }
    EXPECT_LT(fastest, 0.02);
    EXPECT_NEAR(force_on(world, floor), 3000 * g, 150 * g);
}

/// How far a weightless ball, sunk into the floor, comes out in 0.1 s.
float recovery(World& world, Settings settings, float depth) {
    settings.gravity = {};
    world.set_settings(settings);
    const Body body = world.add_body({.position = {0, 2 - depth, 0}, .colliders = {ball(2)}});
    run(world, 0.1f);
    const float rise = position(world, body).y - (2 - depth);
    world.remove_body(body);
    return rise;
}

TEST_P(WorldSettings, ContactsAreSpringsOfTheGivenStiffnessAndDamping) {
    World world = make_world();
    add_floor(world);
    const float stiff = recovery(world, {.contact_hertz = 4}, 0.02f);
    EXPECT_LT(recovery(world, {.contact_hertz = 1}, 0.02f), 0.5 * stiff);
    EXPECT_GT(recovery(world, {.contact_hertz = 4, .contact_damping_ratio = 2}, 0.02f), 1.3 * stiff);
    // An eighth of the substep rate is 30 Hz.
    EXPECT_NEAR(recovery(world, {.contact_hertz = 1000}, 0.02f),
                recovery(world, {.contact_hertz = 30}, 0.02f), 1e-5);
}

TEST_P(WorldSettings, PushOutSpeedLimitsHowFastOverlapIsUndone) {
    World world = make_world();
    add_floor(world);
    for (const float limit : {0.2f, 1.0f, 3.0f}) {
        const float rise = recovery(world, {.push_out_speed = limit}, 0.9f);
        EXPECT_LE(rise, 0.1 * limit * 1.01);
        EXPECT_GT(rise, 0.1 * limit * 0.8);
    }
}

TEST_P(WorldSettings, MaxSpeedCapsSpeedButKeepsDirection) {
    World world = make_world({.gravity = {}, .max_speed = 10});
    const Body fast = world.add_body({.linear_velocity = {30, 0, 40}}),
               slow = world.add_body({.linear_velocity = {3, 0, 4}});
    run(world, 0.5f);
    EXPECT_TRUE(is_near(world.velocity(fast).linear, {6, 0, 8}, 1e-3f));
    EXPECT_TRUE(is_near(position(world, fast), {3, 0, 4}, 1e-3f));
    EXPECT_EQ(world.velocity(slow).linear, (Vec3{3, 0, 4}));
}

Body throw_at_floor(World& world, float x, float speed) {
    return world.add_body(
        {.position = {x, 0.7f, 0},
         .linear_velocity = {0, -speed, 0},
         .colliders = {ball(0.5f, {.restitution = 1, .restitution_combine = Combine::Maximum})}});
}

TEST_P(WorldSettings, ImpactsBelowTheRestitutionThresholdDoNotBounce) {
    World world = make_world({.gravity = {}, .restitution_threshold = 3});
    add_floor(world);
    const Body slow = throw_at_floor(world, 0, 2.8f), fast = throw_at_floor(world, 2, 3.2f);
    run(world, 0.5f);
    EXPECT_NEAR(world.velocity(slow).linear.y, 0, 0.03);
    EXPECT_NEAR(world.velocity(fast).linear.y, 3.2, 0.03);
}

TEST_P(WorldSettings, LengthScaleMultipliesSpeedsAndIsThenFixed) {
    World world = make_world();
    world.set_settings({.gravity = {}, .max_speed = 2, .length_scale = 10});
    add_floor(world);
    const Body capped = world.add_body({.linear_velocity = {50, 0, 0}});
    const Body creeping = world.add_body({.linear_velocity = {0.4f, 0, 0}});
    const Body dull = throw_at_floor(world, 0, 9), lively = throw_at_floor(world, 5, 11);
    run(world, 1);
    EXPECT_NEAR(speed(world, capped), 20, 1e-3);
    EXPECT_FALSE(world.state(creeping).awake);
    EXPECT_NEAR(speed(world, dull), 0, 0.1);
    EXPECT_NEAR(speed(world, lively), 11, 0.1);
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "length_scale", [&] { world.set_settings({}); }));
    EXPECT_EQ(world.settings().length_scale, 10);
}

}  // namespace
}  // namespace cairn::test
