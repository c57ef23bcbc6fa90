#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Readings);

TEST_P(Readings, CoordinatesAreThoseOfFrameBInFrameAEvenBeforeAStep) {
    World world = make_world(weightless);
    constexpr Vec3 offset{0.2f, -0.3f, 0.6f}, drift{1, 2, -1};
    BodyDesc desc = lump(1, 1, world_point(askew, offset));
    desc.rotation = compose(askew.rotation, compose(turn(z_axis, 0.5f), turn(x_axis, -1.2f)));
    desc.linear_velocity = rotate(askew.rotation, drift);
    const Joint joint =
        world.add_joint({.type = SixAxisJoint{}, .b = world.add_body(desc), .frame_a = askew});

    const JointState state = world.state(joint);
    const float positions[] = {offset.x, offset.y, offset.z, -1.2f, 0, 0.5f, 0.7f, 0.5f};
    const float velocities[] = {drift.x, drift.y, drift.z, 0, 0, 0, dot(offset, drift) / 0.7f, 0};
    for (std::size_t c = 0; c < coordinate_count; ++c) {
        EXPECT_NEAR(state.coordinates[c].position, positions[c], 1e-4f) << c;
        EXPECT_NEAR(state.coordinates[c].velocity, velocities[c], 1e-4f) << c;
    }
    EXPECT_EQ(state.main.position, state[Coordinate::AroundX].position);
}

TEST_P(Readings, EachKindHasItsMainCoordinate) {
    World world = make_world(weightless);
    BodyDesc desc = lump(1, 1, {0.3f, 0.4f, 0});
    desc.rotation = turn(x_axis, 0.9f);
    const Body body = world.add_body(desc);
    const std::pair<JointType, float> expected[] = {
        {FixedJoint{}, 0},       {HingeJoint{}, 0.9f}, {SliderJoint{}, 0.3f}, {BallJoint{}, 0.9f},
        {DistanceJoint{}, 0.5f}, {RopeJoint{}, 0.5f},  {SpringJoint{}, 0.5f}, {SixAxisJoint{}, 0.9f}};
    std::vector<Joint> joints;
    for (const auto& [type, value] : expected) joints.push_back(world.add_joint({.type = type, .b = body}));
    const std::vector<JointState> states = world.states(joints);
    for (std::size_t i = 0; i < joints.size(); ++i)
        EXPECT_NEAR(states.at(i).main.position, expected[i].second, 1e-4f) << i;
}

/// The fastest turns more than half way round in each step.
TEST_P(Readings, TurnsAreCountedEitherWayWithoutBeingWatched) {
    World world = make_world(weightless);
    std::vector<std::pair<Joint, float>> spinners;
    for (const float spin : {5.0f, -40.0f, 250.0f}) {
        for (int axis = 0; axis < 3; ++axis) {
            BodyDesc desc = lump(1, 1);
            desc.angular_velocity = spin * axes[axis];
            spinners.emplace_back(add_rig(world, desc, only(3 + axis)).joint, spin);
        }
    }
    run(world, 2);
    for (const auto& [joint, spin] : spinners) {
        const CoordinateState main = world.state(joint).main;
        EXPECT_NEAR(main.position, 2 * spin, 0.01f * std::abs(spin)) << joint.index;
        EXPECT_NEAR(main.velocity, spin, 0.005f * std::abs(spin)) << joint.index;
    }
}

TEST_P(Readings, VelocitiesAreRelativeToATurningFrame) {
    World world = make_world(weightless);
    const Body table = world.add_body({.motion = Motion::Kinematic, .angular_velocity = 2 * x_axis});
    const Body still = world.add_body(lump(1, 1, y_axis));
    const Joint joint = world.add_joint({.type = SixAxisJoint{}, .a = table, .b = still});
    run(world, 0.5f);
    const JointState state = world.state(joint);
    EXPECT_NEAR(state.main.position, -1, 1e-3f);
    EXPECT_NEAR(state.main.velocity, -2, 1e-3f);
    EXPECT_NEAR(state[Coordinate::Y].velocity, -2 * std::sin(1.0f), 2e-3f);
    EXPECT_NEAR(state[Coordinate::Z].velocity, -2 * std::cos(1.0f), 2e-3f);
}

TEST_P(Readings, ABracketBearsTheWeightAndItsMomentAtAnySubsteps) {
    constexpr Vec3 arm{0.5f, 0.1f, -0.3f}, support{0, 5 * g, 0};
    for (const std::uint32_t substeps : {2u, 4u, 9u}) {
        SCOPED_TRACE(substeps);
        World world = make_world({.substeps = substeps});
        const Rig held = add_rig(world, lump(5, 1, askew.position + arm), FixedJoint{}, askew);
        const Body holder = world.add_body(lump(5, 1, askew.position + arm));
        const Joint reversed = world.add_joint({.type = FixedJoint{}, .a = holder, .anchor = askew});
        run(world, 1.5f);
        ASSERT_FALSE(world.state(held.body).awake);
        for (const auto& [joint, sign] : {std::pair{held.joint, 1.0f}, {reversed, -1.0f}}) {
            const JointState state = world.state(joint);
            EXPECT_TRUE(is_near(state.force, sign * support, 0.5f));
            EXPECT_TRUE(is_near(state.torque, sign * cross(arm, support), 0.3f));
        }
    }
}

TEST_P(Readings, ARopeGivesTheCentripetalForce) {
    World world = make_world(weightless);
    BodyDesc desc = lump(3, 1, 2 * x_axis);
    desc.linear_velocity = 4 * z_axis;
    const Body body = world.add_body(desc);
    const Joint rope = world.add_joint({.type = RopeJoint{2}, .b = body});
    run(world, 0.5f);
    EXPECT_TRUE(is_near(world.state(rope).force, -24 * heading(1), 0.03f * 24));
    EXPECT_TRUE(is_near(world.state(rope).torque, {}, 1e-3f));
}

TEST_P(Readings, ForcesIncludeLimitsAndDrives) {
    World world = make_world(sleepless);
    const Rig stopped = add_rig(world, lump(2, 1), SliderJoint{{.low = 0}}, {.rotation = x_up});
    const Rig braked = add_rig(world, lump(2, 1, 0.5f * z_axis), HingeJoint{.drive = {.damping = infinity}});
    const Rig falling = add_rig(world, lump(2, 1), SliderJoint{}, {.rotation = x_up});
    run(world, 1);
    EXPECT_TRUE(is_near(world.state(stopped.joint).force, 2 * g * y_axis, 0.2f));
    EXPECT_EQ(world.state(stopped.joint).main.drive_force, 0);
    EXPECT_TRUE(is_near(world.state(braked.joint).torque, -g * x_axis, 0.1f));
    EXPECT_NEAR(world.state(braked.joint).main.drive_force, -g, 0.1f);
    EXPECT_TRUE(is_near(world.state(falling.joint).force, {}, 0.01f));
}

}  // namespace
}  // namespace cairn::test
