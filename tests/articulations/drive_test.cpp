/// Drives, limits, and what joints do by themselves.
#include "trees.hpp"

namespace cairn::test {
namespace {

class ArticulatedDrives : public WorldTest {
protected:
    /// A disc of unit inertia on its axle.
    struct Wheel {
        World world = make_world(weightless);
        Rig rig;
        Articulation articulation;

        explicit Wheel(const HingeJoint& hinge, const Passive& passive = {})
            : rig(add_rig(world, disc(), hinge)) {
            world.set_passive(rig.joint, passive);
            articulation = world.add_articulation({.root = rig.body});
        }
        [[nodiscard]] CoordinateState state() const { return world.state(articulation)[0]; }
    };
};
CAIRN_TEST_ON_EVERY_DEVICE(ArticulatedDrives);

TEST_P(ArticulatedDrives, ArmatureAddsToTheInertia) {
    Wheel wheel({}, {.armature = 3});
    wheel.world.set_dof_targets(wheel.articulation, Control::Effort, std::array{8.0f});
    run(wheel.world, 1);
    EXPECT_NEAR(wheel.state().velocity, 2, 1e-3f);
    EXPECT_NEAR(wheel.state().drive_force, 8, 1e-4f);
}

TEST_P(ArticulatedDrives, DampingAndFrictionSlowAWheel) {
    Wheel damped({}, {.damping = 2}), rubbing({}, {.friction = 4});
    for (Wheel* wheel : {&damped, &rubbing}) {
        wheel->world.set_dof_velocities(wheel->articulation, std::array{6.0f});
        run(wheel->world, 1);
    }
    EXPECT_NEAR(damped.state().velocity, 6 * std::exp(-2.0f), 0.01f);
    EXPECT_NEAR(rubbing.state().velocity, 2, 1e-3f);
    rubbing.world.set_dof_targets(rubbing.articulation, Control::Effort, std::array{-3.9f});
    run(rubbing.world, 1);
    EXPECT_NEAR(rubbing.state().velocity, 0, 1e-5f);
}

TEST_P(ArticulatedDrives, ASpringSwingsAboutItsRest) {
    Wheel wheel({}, {.stiffness = 40, .rest = 0.5f});
    EXPECT_NEAR(period(wheel.world, 3, [&] { return wheel.state().position - 0.5f; }),
                2 * pi / std::sqrt(40.0f), 0.005f);
}

TEST_P(ArticulatedDrives, AMotorKeepsToItsCap) {
    Wheel wheel({.drive = {.damping = infinity, .velocity = 3, .max_force = 4}});
    run(wheel.world, 0.5f);
    EXPECT_NEAR(wheel.state().velocity, 2, 1e-3f);
    run(wheel.world, 0.5f);
    EXPECT_NEAR(wheel.state().velocity, 3, 1e-4f);
    // Nor does it stop more of a blow than its cap allows.
    wheel.world.apply_angular_impulse(wheel.rig.body, 10 * x_axis);
    run(wheel.world, 0.5f);
    EXPECT_NEAR(wheel.state().velocity, 11, 0.02f);
}

TEST_P(ArticulatedDrives, RatedSpeedAndPerMassActAsOnOrdinaryJoints) {
    Wheel weakening({.drive = {.effort = 50, .max_force = 50, .rated_speed = 5}});
    run(weakening.world, 1);
    EXPECT_NEAR(weakening.state().velocity, 5, 1e-3f);
    Wheel heavy({.drive = {.stiffness = 40, .position = 1, .per_mass = true}}, {.armature = 9});
    EXPECT_NEAR(period(heavy.world, 3, [&] { return heavy.state().position - 1; }), 2 * pi / std::sqrt(40.0f),
                0.005f);
}

TEST_P(ArticulatedDrives, StiffServosHoldALongArmAtOnce) {
    for (const float cap : {infinity, 1000.0f}) {
        World world = make_world(sleepless);
        const float stiffness = 1e6f;
        const Tree arm = add_chain(
            world,
            {.links = 8,
             .type = HingeJoint{.drive = {.stiffness = stiffness, .damping = 1e4f, .max_force = cap}}});
        run(world, 0.25f);
        const std::vector<CoordinateState> dofs = world.state(arm.articulation);
        for (std::size_t i = 0; i < dofs.size(); ++i) {
            const auto beyond = float(dofs.size() - i);
            const float torque = g * beyond * 0.25f * beyond;
            EXPECT_NEAR(dofs[i].drive_force, torque, 0.01f * torque + 0.01f) << i;
            EXPECT_NEAR(dofs[i].position, -torque / stiffness, 3e-6f) << i;
            EXPECT_TRUE(is_near(world.state(arm.joints[i]).torque, torque * z_axis, 0.01f * torque + 0.01f))
                << i;
        }
    }
}

TEST_P(ArticulatedDrives, AServoThatIsTooWeakGivesWay) {
    World world = make_world(sleepless);
    const Tree arm = add_chain(
        world, {.links = 1,
                .length = 1,
                .type = HingeJoint{.drive = {.stiffness = 1e6f, .damping = 1e4f, .max_force = 0.25f * g}},
                .passive = {.damping = 2}});
    run(world, 4);
    EXPECT_NEAR(coordinate(world, arm.joints[0]), -60 * degree, 0.01f);
}

TEST_P(ArticulatedDrives, LimitsHoldAndCanBeChanged) {
    World world = make_world(sleepless);
    const Tree arm = add_chain(world, {.links = 3, .type = HingeJoint{.limit = {-0.2f, 0.1f}}});
    run(world, 2);
    for (const float angle : positions_of(world, arm.articulation)) EXPECT_NEAR(angle, -0.2f, 0.004f);
    world.set_limit(arm.joints[2], {0.3f, 0.3f});
    world.set_limit(arm.joints[1], {.low = 0, .stiffness = 100, .damping = 10});
    run(world, 2);
    const std::vector<float> angles = positions_of(world, arm.articulation);
    EXPECT_NEAR(angles[2], 0.3f, 0.002f);
    const float torque =
        g * (0.75f * std::cos(angles[0] + angles[1]) + 0.25f * std::cos(angles[0] + angles[1] + angles[2]));
    EXPECT_NEAR(angles[1], -torque / 100, 0.002f);
}

TEST_P(ArticulatedDrives, AChainThatStartsBeyondItsLimitsIsNotFlung) {
    World world = make_world(weightless);
    const Tree arm = add_chain(world, {.links = 7, .type = HingeJoint{.limit = {-0.2f, 0.1f}}});
    world.set_dof_positions(arm.articulation, std::vector(7, 0.6f));
    run(world, 3, [&](float) {
        for (const float speed : speeds_of(world, arm.articulation)) EXPECT_LT(std::abs(speed), 0.1f);
    });
    // Limits that fight each other take seconds, so this asks only for half of the way.
    for (const float angle : positions_of(world, arm.articulation)) EXPECT_LT(angle, 0.35f);
}

TEST_P(ArticulatedDrives, ABallJointKeepsToItsConeAndFollowsItsDrives) {
    for (const bool reversed : {false, true}) {
        World world = make_world(sleepless);
        const Body body = world.add_body(lump(1, 0.1f, x_axis));
        const Joint joint = world.add_joint({.type = BallJoint{.cone = 0.4f, .twist = {-0.1f, 0.1f}},
                                             .a = reversed ? body : Body{},
                                             .b = reversed ? Body{} : body,
                                             .anchor = Pose{}});
        world.add_articulation({.root = body});
        world.set_drive(joint, {.effort = 1});
        run(world, 1.5f);
        EXPECT_NEAR(world.state(joint)[Coordinate::Cone].position, 0.4f, 0.002f);
        EXPECT_NEAR(coordinate(world, joint), 0.1f, 0.002f);
        EXPECT_NEAR(position(world, body).y, -std::sin(0.4f), 0.02f);

        world.set_drive(joint, {.stiffness = 1e4f, .damping = 300, .position = 0.2f}, Coordinate::AroundY);
        world.set_drive(joint, {.stiffness = 1e4f, .damping = 300, .position = 0.1f}, Coordinate::AroundZ);
        run(world, 0.5f);
        EXPECT_NEAR(world.state(joint)[Coordinate::AroundY].position, 0.2f, 0.002f);
        EXPECT_NEAR(world.state(joint)[Coordinate::AroundZ].position, 0.1f, 0.002f);
    }
}

TEST_P(ArticulatedDrives, ASliderRestsOnItsLimitOrItsSpring) {
    World world = make_world(sleepless);
    const Rig stopped = add_rig(world, lump(2, 1), SliderJoint{.limit = {-0.5f, 0}}, {{}, x_up});
    const Rig sprung = add_rig(world, lump(2, 1), only(1));
    world.set_passive(sprung.joint, {.damping = 40, .stiffness = 200});
    const Articulation both = world.add_articulation({});
    run(world, 1.5f);
    EXPECT_NEAR(position(world, stopped.body).y, -0.5f, 1e-3f);
    EXPECT_NEAR(world.state(both)[1].position, -2 * g / 200, 1e-4f);
    EXPECT_EQ(world.layout(both).dofs[1].coordinate, Coordinate::Y);
}

}  // namespace
}  // namespace cairn::test
