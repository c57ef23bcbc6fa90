/// What each kind of joint holds, and what it leaves free.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Freedoms);

struct Kind {
    std::string name;
    JointType type;
    Velocity kept;  ///< 1 for each free axis of the joint's frame, and 0 for the others.
};

std::vector<Kind> kinds() {
    constexpr Vec3 all{1, 1, 1};
    std::vector<Kind> result{
        {"fixed", FixedJoint{}, {}},
        {"hinge", HingeJoint{}, {.angular = x_axis}},
        {"slider", SliderJoint{}, {.linear = x_axis}},
        {"ball", BallJoint{}, {.angular = all}},
        {"free", SixAxisJoint{}, {all, all}},
        {"planar",
         SixAxisJoint{.linear = {{{}, {locked}, {}}}, .angular = {{{locked}, {}, {locked}}}},
         {{1, 0, 1}, y_axis}},
        {"unturning", SixAxisJoint{.angular = all_locked}, {.linear = all}},
    };
    for (int free = 0; free < 6; ++free) {
        const Velocity kept = free < 3 ? Velocity{.linear = axes[free]} : Velocity{.angular = axes[free - 3]};
        SixAxisJoint joint = only(free);
        result.push_back({"coordinate " + std::to_string(free), joint, kept});
        for (int twist = 3; twist < 6; ++twist) {
            joint.twist = Coordinate(twist);
            result.push_back(
                {"coordinate " + std::to_string(free) + ", twist " + std::to_string(twist), joint, kept});
        }
    }
    return result;
}

/// A body with its centre on the joint and even inertia loses just the parts of its velocity that are locked.
TEST_P(Freedoms, EachKindKeepsOnlyItsFreeMotion) {
    constexpr Velocity thrown{{0.8f, -0.6f, 0.4f}, {-1, 1.4f, 1.8f}};
    const auto in_world = [](Vec3 v) { return rotate(askew.rotation, v); };
    BodyDesc desc = lump(3, 0.5f, askew.position);
    desc.linear_velocity = in_world(thrown.linear);
    desc.angular_velocity = in_world(thrown.angular);

    World world = make_world(weightless);
    std::vector<Rig> rigs;
    for (const Kind& kind : kinds()) rigs.push_back(add_rig(world, desc, kind.type, askew));
    run(world, 1);

    auto rig = rigs.begin();
    for (const Kind& kind : kinds()) {
        SCOPED_TRACE(kind.name);
        const Vec3 linear = in_world(times(kind.kept.linear, thrown.linear));
        const Vec3 angular = in_world(times(kind.kept.angular, thrown.angular));
        const BodyState state = world.state(rig++->body);
        EXPECT_TRUE(is_near(state.velocity.linear, linear, 0.005f));
        EXPECT_TRUE(is_near(state.velocity.angular, angular, 0.01f));
        EXPECT_TRUE(is_near(state.pose.position, askew.position + linear, 0.005f));
        const Quat turned = length(angular) > 0 ? turn(angular, length(angular)) : Quat{};
        EXPECT_LT(angle_of(compose(inverse(turned), state.pose.rotation)), 0.01f);
    }
}

TEST_P(Freedoms, FramesAreInTheBodiesFramesAndPullThemTogether) {
    World world = make_world(weightless);
    const Body post = add_static(world, cube(0.2f), askew.position, askew.rotation);
    const Pose on_post{{0, 1, 0}, turn(y_axis, 0.4f)}, on_body{{0.3f, 0, 0}, turn(x_axis, -0.3f)};
    BodyDesc desc = lump(2, 0.2f, world_point(askew, {0, 1.2f, 0}));
    desc.rotation = askew.rotation;
    desc.center_of_mass = Vec3{0.1f, -0.1f, 0.05f};
    const Body body = world.add_body(desc);
    world.add_joint({.type = FixedJoint{}, .a = body, .b = post, .frame_a = on_body, .frame_b = on_post});
    run(world, 2);
    const Pose pose = world.pose(body);
    EXPECT_TRUE(is_near(world_point(pose, on_body.position), world_point(askew, on_post.position), 0.001f));
    EXPECT_LT(angle_of(compose(inverse(compose(pose.rotation, on_body.rotation)),
                               compose(askew.rotation, on_post.rotation))),
              0.001f);
}

TEST_P(Freedoms, PendulumsKeepTheirPeriods) {
    constexpr float mass = 2, inertia = 0.3f, arm = 0.8f, amplitude = 10 * degree;
    // A distance joint and a rope hold the centre, so the bob does not turn.
    const std::tuple<const char*, JointType, bool> pendulums[] = {
        {"hinge", HingeJoint{}, true},
        {"ball", BallJoint{}, true},
        {"distance", DistanceJoint{{arm, arm}}, false},
        {"rope", RopeJoint{arm}, false}};
    World world = make_world(sleepless);
    for (const auto& [name, type, turns] : pendulums) {
        const Vec3 start = rotate(turn(x_axis, amplitude), -arm * y_axis);
        const Body bob = world.add_body(lump(mass, inertia, start));
        world.add_joint({.type = type, .b = bob, .frame_b = {turns ? -1 * start : Vec3{}}});
        const float swung = mass * arm * arm + (turns ? inertia : 0);
        const float expected =
            2 * pi * std::sqrt(swung / (mass * g * arm)) * (1 + amplitude * amplitude / 16);
        const float drop = mass * g * arm * (1 - std::cos(amplitude)), before = energy(world, {&bob, 1});
        EXPECT_NEAR(period(world, 5, [&] { return position(world, bob).z; }), expected, 0.005f * expected)
            << name;
        EXPECT_NEAR(energy(world, {&bob, 1}), before, 0.05f * drop) << name;
        world.remove_body(bob);
    }
}

/// The joint feels ten million times more mass along the arm than across it.
TEST_P(Freedoms, ATinyBobHangsOnALongArm) {
    World world = make_world(sleepless);
    const Vec3 arm = rotate(turn({1, 0, 1}, 0.1f), -2 * y_axis);
    const Rig rig = add_rig(world, lump(1, 4e-7f, arm), BallJoint{});
    const float expected = 2 * pi * std::sqrt(2 / g);
    EXPECT_NEAR(period(world, 6, [&] { return position(world, rig.body).z; }), expected, 0.005f * expected);
    EXPECT_NEAR(length(position(world, rig.body)), 2, 0.001f);
}

TEST_P(Freedoms, APinHoldsABodyWhoseOwnAxesAreLocked) {
    World world = make_world(sleepless);
    BodyDesc desc = lump(1, 0.1f, x_axis);
    desc.lock_translation = {.z = true};
    desc.lock_rotation = {.x = true, .y = true};
    const Rig rig = add_rig(world, desc, BallJoint{});
    float lowest = 0;
    run(world, 1, [&](float time) {
        ASSERT_NEAR(length(position(world, rig.body)), 1, 0.002f) << time;
        lowest = std::min(lowest, position(world, rig.body).y);
    });
    EXPECT_LT(lowest, -0.99f);
}

TEST_P(Freedoms, ASpringSwingsTwoBodiesByTheirReducedMass) {
    World world = make_world(weightless);
    const Body a = world.add_body(lump(2, 1)), b = world.add_body(lump(6, 1, 1.7f * z_axis));
    world.add_joint({.type = SpringJoint{.length = 1.5f, .stiffness = 60}, .a = a, .b = b});
    const float expected = 2 * pi * std::sqrt(1.5f / 60);
    EXPECT_NEAR(period(world, 4, [&] { return distance(position(world, a), position(world, b)) - 1.5f; }),
                expected, 0.005f * expected);
    EXPECT_TRUE(is_near(momentum(world, std::array{a, b}), {}, 1e-3f));
}

TEST_P(Freedoms, ACriticallyDampedSpringSagsByTheWeight) {
    World world = make_world(sleepless);
    const Body body = world.add_body(lump(2, 1, -1 * y_axis));
    world.add_joint({.type = SpringJoint{.length = 1, .stiffness = 50, .damping = 20}, .b = body});
    constexpr float sag = 2 * g / 50, omega = 5;
    run(world, 2, [&](float time) {
        const float expected = sag * (1 - (1 + omega * time) * std::exp(-omega * time));
        ASSERT_NEAR(position(world, body).y, -1 - expected, 0.02f * sag) << time;
    });
}

TEST_P(Freedoms, ARopeOnlyPullsButARodAlsoPushes) {
    World world = make_world(sleepless);
    const Body roped = world.add_body(lump(1, 1, y_axis)), propped = world.add_body(lump(1, 1, y_axis));
    world.add_joint({.type = RopeJoint{1}, .b = roped});
    world.add_joint({.type = DistanceJoint{}, .b = propped});
    run(world, 0.5f);
    EXPECT_NEAR(world.velocity(roped).linear.y, -g * 0.5f, 0.01f);
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, roped), -1 * y_axis, 0.002f));
    EXPECT_TRUE(is_near(position(world, propped), y_axis, 0.002f));
}

TEST_P(Freedoms, ABeadOnASlopingRailFeelsItsShareOfGravity) {
    World world = make_world(sleepless);
    const Quat slope = turn(z_axis, -30 * degree);
    const Rig bead = add_rig(world, lump(2, 0.5f, 0.4f * z_axis), SliderJoint{}, {.rotation = slope});
    run(world, 1);
    EXPECT_TRUE(is_near(world.velocity(bead.body).linear, rotate(slope, g / 2 * x_axis), 0.005f * g));
    EXPECT_LT(angle_of(world.pose(bead.body).rotation), 0.2f * degree);
}

/// Its radius grows as cosh(ωt).
TEST_P(Freedoms, ABeadOnATurningRailIsFlungOut) {
    World world = make_world(weightless);
    const Body rail = world.add_body({.motion = Motion::Kinematic, .angular_velocity = 2 * y_axis});
    BodyDesc desc = lump(1, 0.1f, 0.5f * x_axis);
    desc.linear_velocity = -1 * z_axis;
    desc.angular_velocity = 2 * y_axis;
    const Body bead = world.add_body(desc);
    world.add_joint({.type = SliderJoint{}, .a = rail, .b = bead});
    run(world, 1);
    const float radius = 0.5f * std::cosh(2.0f);
    EXPECT_TRUE(is_near(position(world, bead), radius * heading(-2), 0.02f * radius));
}

}  // namespace
}  // namespace cairn::test
