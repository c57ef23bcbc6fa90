#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(JointSleep);

/// Three bodies that hang in a line from the origin, without touching.
struct Chain {
    std::vector<Body> bodies;
    std::vector<Joint> joints;

    explicit Chain(World& world, bool asleep = false) {
        for (int i = 0; i < 3; ++i) {
            BodyDesc desc = lump(1, 0.1f, -float(i + 1) * y_axis);
            desc.asleep = asleep;
            const Body above = i > 0 ? bodies.back() : Body{};
            bodies.push_back(world.add_body(desc));
            joints.push_back(world.add_joint({.type = DistanceJoint{}, .a = above, .b = bodies.back()}));
        }
    }
};

TEST_P(JointSleep, AChainSleepsAndWakesAsOneAndLeavesOthersAlone) {
    World world = make_world();
    const Chain chain(world), other(world);
    run(world, 1.5f);
    ASSERT_EQ(world.stats().awake_bodies, 0u);
    world.apply_impulse(chain.bodies.back(), x_axis);
    world.step(dt);
    EXPECT_EQ(count_awake(world, chain.bodies), 3);
    EXPECT_EQ(count_awake(world, other.bodies), 0);
    run(world, 1, [&](float time) { ASSERT_EQ(count_awake(world, chain.bodies), 3) << time; });
    EXPECT_NEAR(coordinate(world, chain.joints.back()), 1, 0.002f);
}

TEST_P(JointSleep, BodiesAddedAsleepStaySo) {
    World world = make_world();
    const Chain chain(world, true);
    run(world, 0.25f);
    EXPECT_EQ(count_awake(world, chain.bodies), 0);
    world.wake(chain.bodies.front());
    world.step(dt);
    EXPECT_EQ(count_awake(world, chain.bodies), 3);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(JointSleep, EveryEditOfAJointWakesItsBodies) {
    World world = make_world();
    const Chain chain(world);
    const Joint joint = chain.joints[1];
    Joint extra;
    const std::function<void()> edits[] = {
        [&] { world.set_drive(joint, {.damping = 1}); },
        [&] {
            world.set_limit(joint, {0.5f, 1});
        },
        [&] { world.set_collide_connected(joint, true); },
        [&] { extra = world.add_joint({.type = RopeJoint{10}, .b = chain.bodies[2]}); },
        [&] { world.set_enabled(extra, false); },
        [&] { world.set_enabled(extra, true); },
        [&] { world.remove_joint(extra); }};
    for (const auto& edit : edits) {
        run(world, 1);
        ASSERT_EQ(count_awake(world, chain.bodies), 0) << &edit - edits;
        edit();
        world.step(dt);
        EXPECT_EQ(count_awake(world, chain.bodies), 3) << &edit - edits;
    }
}

TEST_P(JointSleep, ABlowOnOneLinkWakesTheChain) {
    World world = make_world();
    const Chain chain(world);
    const Body target = world.add_body({.position = -4 * y_axis, .colliders = {ball(0.25f)}, .mass = 1.0f});
    world.add_joint({.type = DistanceJoint{}, .a = chain.bodies.back(), .b = target});
    run(world, 1.5f);
    ASSERT_EQ(world.stats().awake_bodies, 0u);
    world.add_body({.position = {-1, -4, 0},
                    .linear_velocity = 5 * x_axis,
                    .colliders = {ball(0.25f)},
                    .mass = 1.0f,
                    .gravity_scale = 0});
    run(world, 0.5f);
    EXPECT_EQ(count_awake(world, chain.bodies), 3);
    EXPECT_GT(position(world, chain.bodies.back()).x, 0.05f);
}

TEST_P(JointSleep, MovingAStaticHookWakesWhatHangsFromIt) {
    World world = make_world();
    const Body hook = add_static(world, cube(0.1f)), load = world.add_body(lump(1, 1, -1 * y_axis));
    world.add_joint({.type = RopeJoint{1}, .a = hook, .b = load});
    run(world, 1.5f);
    ASSERT_FALSE(world.state(load).awake);
    world.set_pose(hook, {-0.5f * y_axis});
    run(world, 1);
    EXPECT_NEAR(position(world, load).y, -1.5f, 0.002f);
}

TEST_P(JointSleep, APlatformWakesTheBallThatHangsFromIt) {
    World world = make_world();
    const Body platform = world.add_body({.motion = Motion::Kinematic, .colliders = {box({10, 0.2f, 10})}});
    const Body bob = world.add_body({.position = -1 * y_axis, .colliders = {ball(0.1f)}});
    world.add_joint({.type = BallJoint{}, .a = platform, .b = bob, .anchor = Pose{}});
    run(world, 1.5f);
    ASSERT_FALSE(world.state(bob).awake);
    world.set_velocity(platform, {.linear = 2 * x_axis});
    run(world, 2, [&](float time) {
        ASSERT_TRUE(world.state(bob).awake) << time;
        ASSERT_TRUE(is_near(world_point(world.pose(bob), y_axis), position(world, platform), 0.01f)) << time;
    });
    EXPECT_NEAR(position(world, platform).x, 4, 0.001f);
}

TEST_P(JointSleep, ABodyCarriedSlowlyIsNotLeftBehind) {
    World world = make_world();
    const Body crane = world.add_body({.motion = Motion::Kinematic, .linear_velocity = 0.02f * x_axis});
    const Body load = world.add_body(lump(1, 1));
    world.add_joint({.type = FixedJoint{}, .a = crane, .b = load});
    run(world, 2);
    EXPECT_NEAR(position(world, load).x, 0.04f, 0.001f);
}

TEST_P(JointSleep, ASlowMotorKeepsTurning) {
    World world = make_world();
    const Rig rig = add_rig(world, disc(), HingeJoint{.drive = {.damping = infinity, .velocity = 0.02f}});
    run(world, 2);
    EXPECT_NEAR(coordinate(world, rig.joint), 0.04f, 0.001f);
}

}  // namespace
}  // namespace cairn::test
