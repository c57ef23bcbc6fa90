/// Edits of a body's motion type, mass and settings.
#include "world/fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(BodyEdits);

TEST_P(BodyEdits, EveryChangeOfMotionTypeTakesEffect) {
    constexpr Motion motions[] = {Motion::Static, Motion::Kinematic, Motion::Dynamic};
    World world = make_world();
    float z = 0;
    for (const Motion from : motions) {
        for (const Motion to : motions) {
            SCOPED_TRACE(testing::Message() << "from " << int(from) << " to " << int(to));
            const Vec3 velocity = from == Motion::Static ? Vec3{} : x_axis;
            const Pose start{{0, 0, z += 5}, turn(y_axis, 1)};
            const Body body = world.add_body({.motion = from,
                                              .position = start.position,
                                              .rotation = start.rotation,
                                              .linear_velocity = velocity,
                                              .colliders = {moved(cube(1), x_axis)}});
            world.set_motion(body, to);
            EXPECT_TRUE(is_near(position(world, body), start.position, 1e-5f));
            EXPECT_FLOAT_EQ(1 / world.mass_properties(body).mass, to == Motion::Dynamic ? 0.001f : 0);
            run(world, 0.1f);
            const Vec3 expected = to == Motion::Static      ? Vec3{}
                                  : to == Motion::Kinematic ? velocity
                                                            : velocity - 0.1f * g * y_axis;
            EXPECT_TRUE(is_near(world.velocity(body).linear, expected, 1e-4f));
            EXPECT_NEAR(position(world, body).x, 0.1f * expected.x, 1e-4);
        }
    }
    EXPECT_TRUE(is_valid(world));
}

TEST_P(BodyEdits, ABodyMadeDynamicRestsOnWhatItAlreadyTouched) {
    World world = make_world();
    add_floor(world);
    const Body lower = add_static(world, cube(1), {0, 0.5f, 0});
    const Body upper =
        world.add_body({.motion = Motion::Kinematic, .position = {0, 1.5f, 0}, .colliders = {cube(1)}});
    run(world, 0.1f);
    for (const Body body : {lower, upper}) world.set_motion(body, Motion::Dynamic);
    run(world, 1.5f);
    EXPECT_NEAR(position(world, upper).y, 1.5, 0.002);
    EXPECT_NEAR(force_on(world, upper), 1000 * g, 100);
    EXPECT_EQ(world.stats().awake_bodies, 0u);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(BodyEdits, AFrozenBodyBearsItsLoadAndSplitsItsIsland) {
    World world = make_world();
    const Body floor = add_floor(world);
    const std::vector<Body> stack = add_stack(world, 3, 0.5f);
    run(world, 0.25f);
    world.set_motion(stack[1], Motion::Static);
    run(world, 1.25f);
    ASSERT_EQ(count_awake(world, stack), 0);
    world.remove_body(floor);
    run(world, 0.5f);
    EXPECT_NEAR(speed(world, stack[0]), g / 2, 0.17);
    EXPECT_FALSE(world.state(stack[2]).awake);
    EXPECT_NEAR(position(world, stack[2]).y, 1.25, 0.002);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(BodyEdits, AJointHoldsThroughChangesOfMotionType) {
    World world = make_world();
    const Body hook = add_static(world, ball(0.1f));
    const Body bob = world.add_body({.position = -1 * y_axis, .colliders = {ball(0.1f)}});
    world.add_joint({.type = FixedJoint{}, .a = hook, .b = bob, .anchor = Pose{}});
    run(world, 0.1f);
    for (const Motion motion : {Motion::Kinematic, Motion::Dynamic, Motion::Static, Motion::Dynamic}) {
        world.set_motion(bob, motion);
        run(world, 0.1f);
        EXPECT_TRUE(is_near(position(world, bob), -1 * y_axis, 0.001f));
        EXPECT_TRUE(is_valid(world));
    }
    world.set_motion(hook, Motion::Dynamic);
    run(world, 0.5f);
    for (const Body body : {hook, bob}) EXPECT_NEAR(speed(world, body), g / 2, 0.01);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(BodyEdits, ANewMassAnswersImpulsesAndKeepsTheVelocity) {
    World world = make_world(weightless);
    const Body body = world.add_body({.colliders = {cube(1)}});
    world.apply_impulse(body, 1000 * x_axis);
    world.set_mass(body, {.mass = 2, .inertia = Vec3{1, 4, 4}});
    world.apply_impulse(body, 2 * y_axis);
    world.apply_angular_impulse(body, 2 * z_axis);
    EXPECT_TRUE(is_near(world.velocity(body).linear, {1, 1, 0}, 1e-5f));
    EXPECT_TRUE(is_near(world.velocity(body).angular, {0, 0, 0.5f}, 1e-5f));

    world.set_mass(body, {});
    EXPECT_NEAR(world.mass_properties(body).mass, 1000, 0.01);
    EXPECT_NEAR(world.mass_properties(body).inertia.x, 1000.0 / 6, 0.01);
}

TEST_P(BodyEdits, ANewCenterOfMassLeavesEveryPointMovingAsItDid) {
    World world = make_world(weightless);
    const Pose pose{{1, 2, 3}, turn(z_axis, 90 * degree)};
    const Body body = world.add_body({.position = pose.position,
                                      .rotation = pose.rotation,
                                      .angular_velocity = 2 * z_axis,
                                      .colliders = {cube(1)}});
    world.set_mass(body, {.center_of_mass = 0.5f * x_axis});
    EXPECT_TRUE(is_near(position(world, body), pose.position, 1e-5f));
    EXPECT_TRUE(is_near(world.velocity(body).linear, -1 * x_axis, 1e-5f));
}

TEST_P(BodyEdits, ANewCenterOfMassMovesNeitherCollidersNorJoints) {
    World world = make_world(sleepless);
    add_floor(world);
    const Body resting = add_stack(world, 1, 1).front();
    const Body held = world.add_body({.position = {5, 5, 0}, .colliders = {cube(1)}});
    world.add_joint({.type = FixedJoint{}, .b = held, .anchor = Pose{{5, 5.5f, 0}}});
    run(world, 0.1f);
    for (const Body body : {resting, held}) world.set_mass(body, {.center_of_mass = Vec3{0.2f, -0.3f, 0}});
    run(world, 0.5f);
    EXPECT_TRUE(is_near(position(world, resting), {0, 0.5f, 0}, 0.002f));
    EXPECT_TRUE(is_near(position(world, held), {5, 5, 0}, 0.002f));
    EXPECT_TRUE(is_valid(world));
}

TEST_P(BodyEdits, ABodyMadeLightIsNotThrownByItsOldLoad) {
    World world = make_world(sleepless);
    add_floor(world);
    const Body body = add_stack(world, 1, 1).front();
    run(world, 0.25f);
    world.set_mass(body, {.mass = 1});
    run(world, 0.25f, [&](float) { EXPECT_LT(speed(world, body), 0.02); });
    EXPECT_NEAR(force_on(world, body), g, 0.1);
}

TEST_P(BodyEdits, DampingGravityAndLocksActAtOnce) {
    World world = make_world();
    const BodyDesc moving{.linear_velocity = {1, 0, 1}, .angular_velocity = {1, 0, 1}};
    const std::vector<Body> bodies = world.add_bodies(std::vector(3, moving));
    world.set_damping(bodies[0], 1, 2);
    world.set_gravity_scale(bodies[1], -0.5f);
    world.set_locks(bodies[2], {.x = true, .y = true}, {.z = true});
    run(world, 0.5f);
    EXPECT_NEAR(world.velocity(bodies[0]).linear.x, std::exp(-0.5), 0.002);
    EXPECT_NEAR(world.velocity(bodies[0]).angular.x, std::exp(-1.0), 0.003);
    EXPECT_NEAR(world.velocity(bodies[1]).linear.y, g / 4, 0.001);
    EXPECT_TRUE(is_near(position(world, bodies[2]), {0, 0, 0.5f}, 1e-4f));
    EXPECT_TRUE(is_near(world.velocity(bodies[2]).angular, x_axis, 1e-4f));

    world.set_locks(bodies[2], {}, {});
    run(world, 0.5f);
    EXPECT_NEAR(world.velocity(bodies[2]).linear.y, -g / 2, 0.001);
}

TEST_P(BodyEdits, AnEditKeepsWhatItDoesNotName) {
    World world = make_world();
    const Body body =
        world.add_body({.colliders = {cube(1)}, .mass = 2, .gravity_scale = 0.5f, .enabled = false});
    world.set_damping(body, 0, 1);
    world.set_motion(body, Motion::Static);
    world.set_motion(body, Motion::Dynamic);
    world.set_continuous(body, true);
    run(world, 0.1f);
    EXPECT_EQ(position(world, body), Vec3{});

    world.set_enabled(body, true);
    world.apply_force(body, 120 * x_axis);
    world.set_damping(body, 0, 0);
    run(world, 0.1f);
    EXPECT_TRUE(is_near(world.velocity(body).linear, {1, -0.05f * g, 0}, 1e-4f));
}

TEST_P(BodyEdits, ADescriptionMakesACopyOfTheBodyAsItIsNow) {
    World world = make_world();
    const Body body = world.add_body({.angular_velocity = {1, 2, 3}, .colliders = {aloof(box({1, 2, 3}))}});
    world.add_collider(body, aloof(moved(ball(1), x_axis)));
    world.set_damping(body, 0.5f, 1);
    run(world, 0.25f);
    const Body copy = world.add_body(world.description(body));
    run(world, 0.25f);
    EXPECT_TRUE(is_near(position(world, copy), position(world, body), 1e-4f));
    EXPECT_TRUE(is_near(world.velocity(copy).angular, world.velocity(body).angular, 1e-4f));

    world.put_to_sleep(body);
    world.step(dt);
    EXPECT_TRUE(world.description(body).asleep);
    world.set_enabled(body, false);
    world.set_motion(body, Motion::Static);
    EXPECT_FALSE(world.description(body).enabled);
    EXPECT_EQ(world.description(body).motion, Motion::Static);
}

TEST_P(BodyEdits, TheSettingsOfSleepCanChange) {
    World world = make_world({.gravity = {}});
    const Body still = world.add_body({}), drifter = world.add_body({.linear_velocity = x_axis});
    world.set_sleep(still, false);
    world.set_sleep(drifter, true, 2);
    world.set_report_sleep(drifter, true);
    run(world, 0.75f);
    EXPECT_TRUE(world.state(still).awake);
    EXPECT_FALSE(world.state(drifter).awake);
    EXPECT_EQ(world.take_events().sleeps.size(), 1u);
}

TEST_P(BodyEdits, AKinematicBodyReachesItsTargetInOneStepOfAnyLengthAndStops) {
    World world = make_world();
    const Body body = world.add_body({.motion = Motion::Kinematic, .colliders = {moved(cube(1), x_axis)}});
    const std::pair<Pose, float> moves[] = {{{{0.1f, 0.2f, 0}, turn({1, 2, 3}, 0.3f)}, dt},
                                            {{{-1, 0, 2}, turn(y_axis, 2)}, 0.1f},
                                            {{{-1, 0, 2}, turn(y_axis, -2)}, dt / 4}};
    for (const auto& [target, duration] : moves) {
        world.move_to(body, {{9, 9, 9}});
        world.move_to(body, target);
        for (int step = 0; step < 2; ++step) {
            world.step(duration);
            const Pose pose = world.pose(body);
            EXPECT_TRUE(is_near(pose.position, target.position, 1e-4f));
            for (const Vec3 axis : {x_axis, y_axis})
                EXPECT_TRUE(is_near(rotate(pose.rotation, axis), rotate(target.rotation, axis), 1e-3f));
        }
        EXPECT_EQ(world.velocity(body), Velocity{});
    }
}

TEST_P(BodyEdits, AVelocityOverridesATarget) {
    World world = make_world();
    const Body body = world.add_body({.motion = Motion::Kinematic});
    world.move_to(body, {y_axis});
    world.set_velocity(body, {x_axis});
    run(world, 0.1f);
    EXPECT_TRUE(is_near(position(world, body), 0.1f * x_axis, 1e-5f));

    world.move_to(body, {y_axis});
    world.step(dt);
    world.set_velocity(body, {x_axis});
    run(world, 0.1f);
    EXPECT_TRUE(is_near(position(world, body), {0.1f, 1, 0}, 1e-4f));
}

TEST_P(BodyEdits, ABodyPutToSleepHangsUntilItIsWoken) {
    World world = make_world();
    const Body body = world.add_body({.angular_velocity = x_axis, .colliders = {cube(1)}});
    run(world, 0.1f);
    const Pose pose = world.pose(body);
    world.put_to_sleep(body);
    world.step(dt);
    const BodyState asleep = world.state(body);
    EXPECT_FALSE(asleep.awake);
    EXPECT_EQ(asleep.velocity, Velocity{});
    EXPECT_TRUE(is_near(asleep.pose.position, pose.position, 1e-6f));
    run(world, 0.25f);
    EXPECT_EQ(world.state(body), asleep);

    world.wake(body);
    world.put_to_sleep(body);
    world.wake(body);
    run(world, 0.5f);
    EXPECT_NEAR(speed(world, body), g / 2, 0.001);
}

TEST_P(BodyEdits, AnIslandSleepsOnRequestOnlyAsAWhole) {
    World world = make_world();
    add_floor(world);
    const std::vector<Body> stack = add_stack(world, 3, 0.5f);
    run(world, 0.1f);
    world.put_to_sleep(stack.front());
    world.step(dt);
    EXPECT_EQ(count_awake(world, stack), 3);
    for (const Body body : stack) world.put_to_sleep(body);
    world.step(dt);
    EXPECT_EQ(count_awake(world, stack), 0);
    world.wake(stack.front());
    world.step(dt);
    EXPECT_EQ(count_awake(world, stack), 3);
    EXPECT_TRUE(is_valid(world));
}

}  // namespace
}  // namespace cairn::test
