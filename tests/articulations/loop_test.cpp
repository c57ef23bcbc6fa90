/// Ordinary joints on links: loops, loads and anchors.
#include "trees.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ArticulatedLoops);

TEST_P(ArticulatedLoops, AParallelogramSwingsAsOnePendulum) {
    World world = make_world(sleepless);
    const Body left = world.add_body(lump(1, 0.1f, {0, -0.5f, 0})),
               right = world.add_body(lump(1, 0.1f, {1, -0.5f, 0}));
    const Body bar = world.add_body(lump(5, 1, {0.5f, -1, 0}));
    const auto hinge = [&](Body a, Body b, Vec3 at) {
        return world.add_joint({.type = HingeJoint{}, .a = a, .b = b, .anchor = Pose{at, about_z}});
    };
    const std::array joints{hinge({}, left, {}), hinge(left, bar, {0, -1, 0}), hinge(bar, right, {1, -1, 0}),
                            hinge({}, right, x_axis)};
    const Articulation articulation = world.add_articulation({.root = left});
    EXPECT_EQ(world.layout(articulation).joints.size(), 3u);
    world.set_dof_positions(articulation, std::array{0.1f, -0.1f, 0.1f});

    const float inertia = 2 * (0.1f + 0.25f) + 5, torque = g * (2 * 0.5f + 5);
    EXPECT_NEAR(period(world, 5, [&] { return coordinate(world, joints[0]); }),
                2 * pi * std::sqrt(inertia / torque), 0.01f);
    EXPECT_LT(widest_gap(world, joints), 5e-4f);
    EXPECT_NEAR(world.state(joints[0]).force.y + world.state(joints[3]).force.y, 7 * g, 1);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(ArticulatedLoops, AJointBetweenWeldedLinksChangesNothing) {
    World world = make_world(weightless);
    const Body a = world.add_body(lump(3, 0.2f, {0.3f, 1, -0.2f})),
               b = world.add_body(lump(5, 0.3f, {1, 0.4f, 0.7f}));
    world.add_joint({.type = FixedJoint{}, .a = a, .b = b, .anchor = Pose{{0.5f, 2, 0}}});
    world.add_articulation({.root = a});
    world.set_velocity(a, {.angular = {1, 2, 3}});
    const auto energy = [&] { return kinetic_energy(world, a) + kinetic_energy(world, b); };
    world.step(dt);
    const float before = energy();
    // One that is met, and one that no motion could close.
    world.add_joint({.type = FixedJoint{}, .a = b, .b = a, .anchor = Pose{{-1, 0.3f, 0.1f}}});
    world.add_joint({.type = HingeJoint{}, .a = a, .b = b});
    run(world, 0.5f);
    EXPECT_NEAR(energy(), before, 0.01f * before);
    EXPECT_FALSE(world.stats().diverged);
}

TEST_P(ArticulatedLoops, ARingStaysClosedAsItFallsOnTheFloor) {
    World world = make_world();
    add_floor(world);
    constexpr int count = 6;
    const auto corner = [](int i) {
        return Vec3{0, 1, 0} + rotate(turn({1, 0, 0}, 1), 0.5f * heading(2 * pi * float(i) / count));
    };
    Tree ring;
    for (int i = 0; i < count; ++i)
        ring.bodies.push_back(
            world.add_body({.position = 0.5f * (corner(i) + corner(i + 1)), .colliders = {cube(0.2f)}}));
    for (int i = 0; i < count; ++i)
        ring.joints.push_back(world.add_joint({.type = BallJoint{},
                                               .a = ring.bodies[i],
                                               .b = ring.bodies[(i + 1) % count],
                                               .anchor = Pose{corner(i + 1)}}));
    world.add_articulation({.root = ring.bodies[0]});
    run(world, 4, [&](float time) { ASSERT_LT(widest_gap(world, ring.joints), 0.01f) << time; });
    EXPECT_LT(widest_gap(world, ring.joints), 5e-4f);
    EXPECT_EQ(count_awake(world, ring.bodies), 0);
}

TEST_P(ArticulatedLoops, ARopeBearsALoadUntilItBreaks) {
    World world = make_world(sleepless);
    const Tree crane = add_chain(world, {.type = HingeJoint{.drive = {.stiffness = 1e6f, .damping = 1e4f}}});
    const Body load = world.add_body(lump(20, 1, {0.75f, -1, 0}));
    const Joint rope =
        world.add_joint({.type = RopeJoint{1}, .a = crane.bodies[1], .b = load, .break_force = 500});
    run(world, 1);
    EXPECT_TRUE(is_near(world.state(rope).force, 20 * g * y_axis, 1));
    EXPECT_NEAR(world.state(crane.articulation)[0].drive_force, g * (0.25f + 21 * 0.75f), 1);
    world.apply_impulse(load, -100 * y_axis);
    run(world, 0.25f);
    EXPECT_TRUE(world.state(rope).broken);
    EXPECT_TRUE(world.contains(crane.articulation));
}

TEST_P(ArticulatedLoops, AKinematicBodyCarriesIt) {
    World world = make_world(sleepless);
    const Body cart = world.add_body({.motion = Motion::Kinematic, .linear_velocity = z_axis});
    const Tree arm =
        add_chain(world, {.type = HingeJoint{.drive = {.stiffness = 1e5f, .damping = 1e3f}}, .hung = false});
    world.add_joint({.a = cart, .b = arm.bodies[0], .anchor = Pose{}});
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, arm.bodies[1]), {0.75f, 0, 1}, 0.002f));
}

}  // namespace
}  // namespace cairn::test
