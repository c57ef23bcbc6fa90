#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Drives);

float rate(const World& world, const Rig& rig) { return world.velocity(rig.body).angular.x; }

TEST_P(Drives, AMotorSpeedsADiscUpAtItsCap) {
    World world = make_world(weightless);
    for (const int hertz : {30, 60, 240}) {
        if (software() && hertz > 30) break;
        const Rig rig = add_rig(world, disc(),
                                HingeJoint{.drive = {.damping = infinity, .velocity = 10, .max_force = 2}});
        for (int step = 0; step < 2 * hertz; ++step) world.step(1 / float(hertz));
        EXPECT_NEAR(rate(world, rig), 4, 0.04f) << hertz;
        EXPECT_NEAR(world.state(rig.joint).main.drive_force, 2, 0.02f) << hertz;
        for (int step = 0; step < 4 * hertz; ++step) world.step(1 / float(hertz));
        EXPECT_NEAR(rate(world, rig), 10, 0.01f) << hertz;
        world.remove_body(rig.body);
    }
}

/// The weaker motor gives way until its work equals gravity's: 9.81 sin θ = 9 θ.
TEST_P(Drives, AMotorHoldsARodUpToItsCap) {
    World world = make_world();
    for (const int hertz : {30, 60, 240}) {
        if (software() && hertz > 30) break;
        const auto add_rod = [&](float x, float cap) {
            return add_rig(world,
                           {.position = {x, 0, 0.5f}, .colliders = {box({0.02f, 0.02f, 1})}, .mass = 2.0f},
                           HingeJoint{.drive = {.damping = infinity, .max_force = cap}}, {x * x_axis})
                .body;
        };
        const std::array rods{add_rod(0, 10.5f), add_rod(1, 9)};
        for (int step = 0; step < 5 * hertz; ++step) world.step(1 / float(hertz));
        EXPECT_LT(angle_of(world.pose(rods[0]).rotation), 0.5f * degree) << hertz;
        EXPECT_NEAR(angle_of(world.pose(rods[1]).rotation), 40.8f * degree, 2 * degree) << hertz;
        world.remove_bodies(rods);
    }
}

TEST_P(Drives, StiffnessPullsEachCoordinateToItsPosition) {
    constexpr Freedom driven{.drive = {.stiffness = 200, .damping = 40, .position = -0.7f}};
    World world = make_world(weightless);
    std::vector<Rig> rigs;
    for (int i = 0; i < 18; ++i) {
        SixAxisJoint joint = only(i % 6, driven);
        joint.twist = Coordinate(3 + i / 6);
        rigs.push_back(add_rig(world, lump(2, 2, askew.position), joint, askew));
    }
    run(world, 1.5f);
    for (int i = 0; i < 18; ++i) {
        const bool linear = i % 6 < 3;
        const Vec3 axis = rotate(askew.rotation, axes[i % 3]);
        const Pose pose = world.pose(rigs[i].body);
        EXPECT_TRUE(is_near(pose.position, askew.position + (linear ? -0.7f : 0) * axis, 0.001f)) << i;
        EXPECT_LT(angle_of(compose(turn(axis, linear ? 0 : 0.7f), pose.rotation)), 0.002f) << i;
    }
}

TEST_P(Drives, DistanceAndConeAreDrivenToo) {
    constexpr Drive drive{.stiffness = 200, .damping = 40, .position = 0.8f};
    World world = make_world(weightless);
    const Body pushed = world.add_body(lump(2, 2, {0.3f, 0.4f, 0}));
    world.add_joint({.type = DistanceJoint{{}, drive}, .b = pushed});
    BodyDesc desc = lump(2, 2);
    desc.rotation = turn({0, 1, 1}, 0.2f);
    const Body tilted = world.add_body(desc);
    world.add_joint({.type = SixAxisJoint{.linear = all_locked, .cone = {.drive = drive}}, .b = tilted});
    run(world, 1.5f);
    EXPECT_TRUE(is_near(position(world, pushed), {0.48f, 0.64f, 0}, 0.001f));
    EXPECT_LT(angle_of(compose(turn({0, 1, 1}, -0.8f), world.pose(tilted).rotation)), 0.002f);
}

TEST_P(Drives, ATorsionSpringHasItsPeriodOverSeveralTurns) {
    World world = make_world(weightless);
    const Rig rig = add_rig(world, disc(), HingeJoint{.drive = {.stiffness = 16, .position = 10}});
    EXPECT_NEAR(period(world, 4, [&] { return coordinate(world, rig.joint) - 10; }), pi / 2, 0.005f * pi / 2);
}

TEST_P(Drives, DampingApproachesTheVelocity) {
    World world = make_world(weightless);
    const Rig rig = add_rig(world, lump(4, 1), SliderJoint{.drive = {.damping = 6, .velocity = -2}});
    run(world, 1);
    EXPECT_NEAR(world.velocity(rig.body).linear.x, -2 * (1 - std::exp(-1.5f)), 0.01f);
    EXPECT_NEAR(world.state(rig.joint).main.drive_force, -12 * std::exp(-1.5f), 0.05f);
}

TEST_P(Drives, TheTermsAddUpAndTheCapActsOnTheirSum) {
    const std::pair<Drive, float> accelerations[] = {
        {{.effort = 3}, 3},
        {{.effort = -3, .max_force = 2}, -2},
        {{.effort = 3, .max_force = 0}, 0},
        {{.stiffness = 1e4f, .position = 50, .max_force = 2}, 2},
        {{.damping = 1e3f, .velocity = -50, .effort = 5, .max_force = 2}, -2},
        {{.damping = 1e-3f, .velocity = -4e3f, .effort = 5, .max_force = 2}, 1},
    };
    World world = make_world(weightless);
    std::vector<Rig> rigs;
    for (const auto& [drive, ignored] : accelerations)
        rigs.push_back(add_rig(world, lump(1, 1), HingeJoint{.drive = drive}));
    run(world, 1);
    for (std::size_t i = 0; i < rigs.size(); ++i)
        EXPECT_NEAR(rate(world, rigs[i]), accelerations[i].second, 0.01f) << i;
}

TEST_P(Drives, EffortShiftsASpringsRest) {
    World world = make_world(sleepless);
    const Drive drive{.stiffness = 200, .damping = 40, .position = 0.5f, .effort = 50};
    const Rig rig = add_rig(world, lump(2, 1), SliderJoint{.drive = drive}, {.rotation = x_up});
    run(world, 2);
    EXPECT_NEAR(position(world, rig.body).y, 0.5f + (50 - 2 * g) / 200, 0.001f);
    EXPECT_NEAR(world.state(rig.joint).main.drive_force, 2 * g, 0.01f * 2 * g);
}

TEST_P(Drives, FullForceSettlesAtTheRatedSpeed) {
    World world = make_world(weightless);
    const auto add = [&](const Drive& drive) {
        return add_rig(world, lump(1, 1), HingeJoint{.drive = drive});
    };
    const Rig full = add({.effort = 10, .max_force = 10, .rated_speed = 5});
    const Rig half = add({.effort = -5, .max_force = 10, .rated_speed = 5});
    const Rig motor = add({.damping = infinity, .velocity = 100, .max_force = 10, .rated_speed = 5});
    run(world, 3, [&](float time) {
        const float expected = 5 * (1 - std::exp(-2 * time));
        ASSERT_NEAR(rate(world, full), expected, 0.05f) << time;
        ASSERT_NEAR(rate(world, half), -expected / 2, 0.05f) << time;
        ASSERT_NEAR(rate(world, motor), expected, 0.05f) << time;
    });
}

TEST_P(Drives, PerMassGainsMoveAnyMassAlike) {
    constexpr Drive drive{.stiffness = 25, .damping = 10, .position = 1, .per_mass = true};
    World world = make_world(weightless);
    std::vector<Joint> joints;
    for (const float mass : {0.01f, 500.0f}) {
        joints.push_back(add_rig(world, lump(mass, mass), SliderJoint{.drive = drive}).joint);
        joints.push_back(add_rig(world, lump(mass, mass / 7), HingeJoint{.drive = drive}).joint);
        const Body a = world.add_body(lump(3, 1)), b = world.add_body(lump(mass, mass));
        joints.push_back(world.add_joint({.type = SliderJoint{.drive = drive}, .a = a, .b = b}));
    }
    run(world, 0.4f);
    for (const Joint joint : joints)
        EXPECT_NEAR(coordinate(world, joint), 1 - 3 * std::exp(-2.0f), 0.01f) << joint.index;
}

/// The hinge moves the inertia about its own axis, here five times that about the centre.
TEST_P(Drives, PerMassGainsCountTheArmOfAHinge) {
    World world = make_world(weightless);
    const Rig rig = add_rig(world, lump(2, 0.5f, y_axis),
                            HingeJoint{.drive = {.damping = 2, .velocity = 1, .per_mass = true}});
    run(world, 0.5f);
    EXPECT_NEAR(rate(world, rig), 1 - std::exp(-1.0f), 0.01f);
}

TEST_P(Drives, AMotorTurnsBothBodiesAndStallsAtALimit) {
    World world = make_world(weightless);
    const Body a = world.add_body(lump(1, 3)), b = world.add_body(lump(1, 1));
    const HingeJoint hinge{{-1, 2}, {.damping = infinity, .velocity = 4, .max_force = 100}};
    const Joint joint = world.add_joint({.type = hinge, .a = a, .b = b});
    run(world, 0.25f);
    EXPECT_TRUE(is_near(world.velocity(a).angular, -1 * x_axis, 0.01f));
    EXPECT_TRUE(is_near(world.velocity(b).angular, 3 * x_axis, 0.01f));
    run(world, 1);
    EXPECT_NEAR(coordinate(world, joint), 2, 0.5f * degree);
    EXPECT_NEAR(world.state(joint).main.drive_force, 100, 1);
}

TEST_P(Drives, DrivesChangeWhileRunning) {
    World world = make_world(weightless);
    const Rig hinge = add_rig(world, lump(1, 1), HingeJoint{.drive = {.effort = 2}});
    const Rig free = add_rig(world, lump(1, 1), SixAxisJoint{});
    run(world, 0.5f);
    world.set_drive(hinge.joint, {});
    world.set_drive(free.joint, {.damping = infinity, .velocity = 3}, Coordinate::Z);
    run(world, 0.5f);
    EXPECT_NEAR(rate(world, hinge), 1, 0.005f);
    EXPECT_TRUE(is_near(position(world, free.body), 1.5f * z_axis, 0.005f));
}

}  // namespace
}  // namespace cairn::test
