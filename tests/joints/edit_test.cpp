/// Joints that break, are switched off and on, or are removed.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(JointEdits);

/// Runs for a quarter of a second, in which the body has to gain the speed of a free fall.
testing::AssertionResult falls_freely(World& world, Body body) {
    const Vec3 before = world.velocity(body).linear;
    run(world, 0.25f);
    return is_near(world.velocity(body).linear, before + 0.25f * world.settings().gravity, 0.01f);
}

TEST_P(JointEdits, AJointBreaksOnlyAboveItsForceOrTorque) {
    // The load is 98.1 N and 49 N·m.
    const std::tuple<float, float, bool> cases[] = {
        {90, infinity, true}, {infinity, 45, true}, {130, 65, false}, {infinity, infinity, false}};
    World world = make_world();
    for (const auto& [force, torque, breaks] : cases) {
        SCOPED_TRACE(testing::Message() << force << " N, " << torque << " N m");
        const Body body = world.add_body(lump(10, 2, 0.5f * x_axis));
        const Joint joint = world.add_joint({.type = FixedJoint{},
                                             .b = body,
                                             .anchor = Pose{},
                                             .break_force = force,
                                             .break_torque = torque});
        run(world, 0.5f);
        EXPECT_TRUE(world.contains(joint));
        EXPECT_EQ(world.state(joint).broken, breaks);
        EXPECT_EQ(bool(falls_freely(world, body)), breaks);
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(JointEdits, AJointBrokenByABlowIsMendedByEnablingIt) {
    World world = make_world();
    const Body body = world.add_body(lump(1, 1, -1 * y_axis));
    const Joint rope = world.add_joint({.type = RopeJoint{1}, .b = body, .break_force = 50});
    for (int round = 0; round < 2; ++round) {
        run(world, 1);
        EXPECT_FALSE(world.state(rope).broken);
        EXPECT_TRUE(is_near(position(world, body), -1 * y_axis, 0.002f));
        world.apply_impulse(body, -20 * y_axis);
        run(world, 0.1f);
        EXPECT_TRUE(world.state(rope).broken);
        EXPECT_TRUE(falls_freely(world, body));

        world.set_pose(body, {-1 * y_axis});
        world.set_velocity(body, {});
        world.set_enabled(rope, true);
        EXPECT_FALSE(world.state(rope).broken);
    }
}

TEST_P(JointEdits, ADisabledJointHoldsNothing) {
    World world = make_world();
    const Body body = world.add_body(lump(1, 1));
    const Joint joint = world.add_joint({.type = FixedJoint{}, .b = body, .enabled = false});
    EXPECT_TRUE(falls_freely(world, body));
    world.set_enabled(joint, true);
    run(world, 2);
    EXPECT_TRUE(is_near(position(world, body), {}, 0.002f));
    world.set_enabled(joint, false);
    EXPECT_TRUE(falls_freely(world, body));
    EXPECT_FALSE(world.state(joint).broken);
}

/// A cube on a vertical rail, which runs through the block that it stands on.
struct Piston {
    Body block, cube;
    Joint rail;

    Piston(World& world, Motion motion, bool collide)
        : block(world.add_body({.motion = motion, .colliders = {test::cube(1)}})),
          cube(world.add_body({.position = y_axis, .colliders = {test::cube(1)}})),
          rail(world.add_joint({.type = SliderJoint{{.low = -0.5f}},
                                .a = block,
                                .b = cube,
                                .anchor = Pose{.rotation = x_up},
                                .collide_connected = collide})) {
        if (motion == Motion::Dynamic) world.add_joint({.type = FixedJoint{}, .b = block});
    }
};

TEST_P(JointEdits, JoinedBodiesCollideOnlyIfAsked) {
    for (const Motion motion : {Motion::Static, Motion::Kinematic, Motion::Dynamic}) {
        SCOPED_TRACE(int(motion));
        World world = make_world();
        const Piston piston(world, motion, true);
        for (const bool collide : {true, false, true}) {
            world.set_collide_connected(piston.rail, collide);
            run(world, 2);
            EXPECT_NEAR(position(world, piston.cube).y, collide ? 1 : 0.5f, 0.005f);
            EXPECT_EQ(world.contacts().size(), collide ? 1u : 0u);
            EXPECT_TRUE(is_valid(world));
        }
    }
}

TEST_P(JointEdits, CollisionsReturnWhenTheLastJointAgainstThemGoes) {
    World world = make_world();
    const Piston piston(world, Motion::Static, true);
    run(world, 1);
    const JointDesc loose{.type = SixAxisJoint{}, .a = piston.cube, .b = piston.block};
    for (const Joint joint : world.add_joints(std::array{loose, loose})) {
        run(world, 1);
        EXPECT_NEAR(position(world, piston.cube).y, 0.5f, 0.005f);
        world.remove_joint(joint);
    }
    run(world, 2);
    EXPECT_NEAR(position(world, piston.cube).y, 1, 0.005f);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(JointEdits, ARemovedJointLetsGoAndItsSuccessorStartsAfresh) {
    World world = make_world();
    const Rig rig = hang(world, 1000), other = hang(world, 1);
    run(world, 1);
    EXPECT_EQ(world.stats().joints, 2u);
    world.remove_joint(rig.joint);
    EXPECT_FALSE(world.contains(rig.joint));
    EXPECT_EQ(world.stats().joints, 1u);
    const Rig successor = hang(world, 1);
    EXPECT_NE(successor.joint, rig.joint);
    EXPECT_TRUE(falls_freely(world, rig.body));
    for (const Rig& held : {other, successor})
        EXPECT_TRUE(is_near(position(world, held.body), -1 * y_axis, 0.002f));
}

TEST_P(JointEdits, RemovingABodyRemovesItsJoints) {
    for (const Motion motion : {Motion::Static, Motion::Dynamic}) {
        World world = make_world();
        BodyDesc desc = lump(1, 1);
        desc.motion = motion;
        const Body hook = world.add_body(desc), load = world.add_body(lump(1, 1, -1 * y_axis));
        std::vector<Joint> joints{world.add_joint({.type = RopeJoint{1}, .a = hook, .b = load})};
        if (motion == Motion::Dynamic) joints.push_back(world.add_joint({.type = FixedJoint{}, .b = hook}));
        run(world, 1.5f);
        ASSERT_FALSE(world.state(load).awake);
        world.remove_body(hook);
        const Body successor = world.add_body(lump(1, 1));
        for (const Joint joint : joints) EXPECT_FALSE(world.contains(joint));
        EXPECT_EQ(world.stats().joints, 0u);
        EXPECT_TRUE(falls_freely(world, load));
        EXPECT_TRUE(falls_freely(world, successor));
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(JointEdits, ADisabledBodyTakesNoPartInItsJoints) {
    World world = make_world();
    const Rig upper = hang(world, 2);
    const Body lower = world.add_body(lump(3, 1, -2 * y_axis));
    world.add_joint({.type = RopeJoint{1}, .a = upper.body, .b = lower});
    for (const bool enabled : {true, false, true}) {
        world.set_enabled(lower, enabled);
        run(world, 1.5f);
        EXPECT_NEAR(world.state(upper.joint).force.y, (enabled ? 5 : 2) * g, 0.02f * g);
        EXPECT_TRUE(is_near(position(world, lower), -2 * y_axis, 0.003f));
        EXPECT_TRUE(is_valid(world));
    }
    world.set_enabled(upper.body, false);
    EXPECT_TRUE(falls_freely(world, lower));
}

}  // namespace
}  // namespace cairn::test
