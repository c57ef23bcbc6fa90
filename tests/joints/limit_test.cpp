#include <algorithm>

#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Limits);

BodyDesc moving(Velocity velocity, Vec3 position = {}) {
    BodyDesc desc = lump(2, 0.5f, position);
    desc.linear_velocity = velocity.linear;
    desc.angular_velocity = velocity.angular;
    return desc;
}

TEST_P(Limits, AHingeStopsPastHalfATurn) {
    struct Case {
        float low, high, start;  ///< Degrees.
    };
    World world = make_world(weightless);
    for (const Case& range : {Case{-10, 270, 0}, Case{-10, 180, 0}, Case{170, 190, 180}}) {
        SCOPED_TRACE(range.high);
        BodyDesc desc = disc();
        desc.rotation = turn(x_axis, range.start * degree);
        desc.angular_velocity = 3 * x_axis;
        const Body body = world.add_body(desc);
        const Joint hinge =
            world.add_joint({.type = HingeJoint{{range.low * degree, range.high * degree}}, .b = body});
        run(world, 3, [&](float time) {
            const float expected = std::min(range.start * degree + 3 * time, range.high * degree);
            ASSERT_NEAR(coordinate(world, hinge), expected, 0.5f * degree) << time;
            ASSERT_LE(length(world.velocity(body).angular), 3.03f) << time;
        });
        const Quat stop = turn(x_axis, range.high * degree);
        EXPECT_LT(angle_of(compose(inverse(stop), world.pose(body).rotation)), 0.5f * degree);
        world.remove_body(body);
    }
}

TEST_P(Limits, EachCoordinateStopsAtBothEnds) {
    constexpr Limit range{-0.4f, 0.9f};
    World world = make_world(weightless);
    std::vector<std::tuple<Rig, int, float>> trials;
    for (int c = 0; c < 6; ++c) {
        for (const float end : {range.low, range.high}) {
            for (int twist = 3; twist < 6; ++twist) {
                const Vec3 push = 4 * end * rotate(askew.rotation, axes[c % 3]);
                SixAxisJoint joint = only(c, {range});
                joint.twist = Coordinate(twist);
                const Velocity velocity = c < 3 ? Velocity{.linear = push} : Velocity{.angular = push};
                trials.emplace_back(add_rig(world, moving(velocity, askew.position), joint, askew), c, end);
            }
        }
    }
    run(world, 0.5f);
    for (const auto& [rig, c, end] : trials) {
        SCOPED_TRACE("coordinate " + std::to_string(c) + ", joint " + std::to_string(rig.joint.index));
        const Vec3 axis = rotate(askew.rotation, axes[c % 3]);
        const Pose pose = world.pose(rig.body);
        EXPECT_TRUE(is_near(pose.position, askew.position + (c < 3 ? end : 0) * axis, 0.005f));
        EXPECT_LT(angle_of(compose(turn(axis, c < 3 ? 0 : -end), pose.rotation)), 0.5f * degree);
        EXPECT_NEAR(world.state(rig.joint)[Coordinate(c)].position, end, 0.01f);
    }
}

TEST_P(Limits, EqualEndsLockAwayFromZero) {
    World world = make_world(weightless);
    std::vector<Rig> rigs;
    rigs.reserve(6);
    for (int c = 0; c < 6; ++c) rigs.push_back(add_rig(world, lump(2, 0.5f), only(c, {{0.6f, 0.6f}})));
    run(world, 1.5f);
    for (int c = 0; c < 6; ++c) {
        const Pose pose = world.pose(rigs[c].body);
        EXPECT_TRUE(is_near(pose.position, (c < 3 ? 0.6f : 0) * axes[c % 3], 0.002f)) << c;
        EXPECT_LT(angle_of(compose(turn(axes[c % 3], c < 3 ? 0 : -0.6f), pose.rotation)), 0.002f) << c;
    }
}

TEST_P(Limits, TheWidestAngleIsTheTwistAndMayPassATurn) {
    World world = make_world(weightless);
    for (int axis = 0; axis < 3; ++axis) {
        const Rig rig = add_rig(world, moving({.angular = 10 * axes[axis]}), only(3 + axis, {{-1, 8}}));
        run(world, 1);
        EXPECT_NEAR(coordinate(world, rig.joint), 8, 0.5f * degree) << axis;
        EXPECT_LT(angle_of(compose(turn(axes[axis], -8), world.pose(rig.body).rotation)), 0.5f * degree);
    }
}

TEST_P(Limits, ABodyLeavesALimitFreely) {
    World world = make_world(sleepless);
    const Rig rig = add_rig(world, lump(2, 1), SliderJoint{{.low = -0.2f}}, {.rotation = x_up});
    run(world, 1);
    EXPECT_NEAR(position(world, rig.body).y, -0.2f, 0.002f);
    world.set_velocity(rig.body, {.linear = 5 * y_axis});
    run(world, 0.25f);
    EXPECT_NEAR(world.velocity(rig.body).linear.y, 5 - g / 4, 0.03f);
}

TEST_P(Limits, ASoftLimitGivesWayByLoadOverStiffness) {
    World world = make_world(sleepless);
    const Limit soft{.low = -0.1f, .high = 0.3f, .stiffness = 200, .damping = 40};
    const Rig slider = add_rig(world, lump(2, 1), SliderJoint{soft}, {.rotation = x_up});
    const Rig spring = add_rig(world, lump(2, 1), SliderJoint{{0, 0, 200, 40}}, {.rotation = x_up});
    const Rig hinge = add_rig(world, lump(2, 1), HingeJoint{soft, {.effort = 30}});
    run(world, 3);
    EXPECT_NEAR(position(world, slider.body).y, -0.1f - 2 * g / 200, 0.001f);
    EXPECT_NEAR(position(world, spring.body).y, -2 * g / 200, 0.001f);
    EXPECT_NEAR(angle_of(world.pose(hinge.body).rotation), 0.3f + 30.0f / 200, 0.002f);
}

/// It is inside the limit for half a period, and goes in by v / ω.
TEST_P(Limits, AnUndampedSoftLimitThrowsABodyBack) {
    World world = make_world(weightless);
    const Rig rig = add_rig(world, moving({.linear = x_axis}), SliderJoint{{.high = 0.25f, .stiffness = 32}});
    run(world, 0.2f);
    EXPECT_NEAR(speed(world, rig.body), 1, 1e-4f);
    float farthest = 0;
    run(world, 1.3f, [&](float) { farthest = std::max(farthest, position(world, rig.body).x); });
    EXPECT_NEAR(farthest, 0.25f + 0.25f, 0.01f);
    EXPECT_NEAR(world.velocity(rig.body).linear.x, -1, 0.04f);
    EXPECT_NEAR(position(world, rig.body).x, 0.25f - (1.25f - pi / 4), 0.03f);
}

TEST_P(Limits, LinearAxesMakeABoxACylinderOrASphere) {
    constexpr Freedom half{{-0.5f, 0.5f}}, within{{.high = 0.5f}};
    World world = make_world(weightless);
    const BodyDesc thrown = moving({.linear = {2, 3, 6}});
    const Rig box = add_rig(world, thrown, SixAxisJoint{.linear = {half, half, half}});
    const Rig sphere = add_rig(world, thrown, SixAxisJoint{.distance = within});
    const Rig cylinder =
        add_rig(world, thrown, SixAxisJoint{.distance = within, .distance_axes = {.x = true, .z = true}});
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, box.body), {0.5f, 0.5f, 0.5f}, 0.005f));
    EXPECT_TRUE(is_near(position(world, sphere.body), 0.5f / 7 * Vec3{2, 3, 6}, 0.005f));
    const Vec3 across = 0.5f / std::sqrt(40.0f) * Vec3{2, 0, 6};
    EXPECT_TRUE(is_near(position(world, cylinder.body), across + 3 * y_axis, 0.005f));
}

TEST_P(Limits, ALeastDistanceKeepsABodyAway) {
    World world = make_world(weightless);
    const Body body = world.add_body(moving({.linear = -3 * z_axis}, 2 * z_axis));
    world.add_joint({.type = DistanceJoint{{0.5f, 3}}, .b = body});
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, body), 0.5f * z_axis, 0.005f));
}

TEST_P(Limits, AConeIsRoundAboutAnyTwistAxis) {
    World world = make_world(weightless);
    std::vector<std::pair<Body, Vec3>> trials;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float bearing : {0.0f, 0.8f, 2.0f, 4.5f}) {
            const SixAxisJoint six{
                .linear = all_locked, .cone = {{.high = 0.7f}}, .twist = Coordinate(3 + axis)};
            const BodyDesc desc =
                moving({.angular = rotate(turn(axes[axis], bearing), 3 * axes[(axis + 1) % 3])});
            trials.emplace_back(add_rig(world, desc, six).body, axes[axis]);
            if (axis == 0) trials.emplace_back(add_rig(world, desc, BallJoint{.cone = 0.7f}).body, x_axis);
        }
    }
    run(world, 0.5f);
    for (const auto& [body, axis] : trials) {
        EXPECT_NEAR(angle_between(rotate(world.pose(body).rotation, axis), axis), 0.7f, 0.5f * degree)
            << body.index;
    }
}

TEST_P(Limits, AConeCountsTheTwistOnlyIfAsked) {
    World world = make_world(weightless);
    SixAxisJoint joint{.linear = all_locked, .cone = {{.high = 0.7f}}};
    const Rig free = add_rig(world, moving({.angular = 3 * x_axis}), joint);
    const Rig ball = add_rig(world, moving({.angular = 3 * x_axis}), BallJoint{0.7f, {-0.2f, 0.4f}});
    joint.cone_includes_twist = true;
    const Rig twisted = add_rig(world, moving({.angular = 3 * x_axis}), joint);
    const Rig mixed = add_rig(world, moving({.angular = {2, -2, 1}}), joint);
    run(world, 0.5f);
    for (const auto& [rig, angle] : {std::pair{free, 1.5f}, {ball, 0.4f}, {twisted, 0.7f}, {mixed, 0.7f}})
        EXPECT_NEAR(angle_of(world.pose(rig.body).rotation), angle, 0.5f * degree) << rig.joint.index;
}

TEST_P(Limits, ATumblingBodyStaysInItsConeAndGainsNoEnergy) {
    World world = make_world(weightless);
    BodyDesc desc{.position = 0.5f * x_axis,
                  .linear_velocity = {0, 2, 1.5f},
                  .angular_velocity = {6, -3, 4},
                  .colliders = {box({1, 0.2f, 0.3f})}};
    const Rig rig = add_rig(world, desc, BallJoint{1, {-0.5f, 0.5f}});
    const float start = energy(world, {&rig.body, 1});
    run(world, 3, [&](float time) {
        ASSERT_LT(angle_between(rotate(world.pose(rig.body).rotation, x_axis), x_axis), 1 + degree) << time;
        ASSERT_LT(std::abs(coordinate(world, rig.joint)), 0.5f + degree) << time;
        ASSERT_LT(energy(world, {&rig.body, 1}), 1.01f * start) << time;
    });
}

TEST_P(Limits, LimitsChangeWhileRunning) {
    World world = make_world();
    const Rig rig = add_rig(world, lump(2, 1), SliderJoint{locked}, {.rotation = x_up});
    run(world, 1);
    world.set_limit(rig.joint, {-0.5f, 0});
    run(world, 1.5f);
    EXPECT_NEAR(position(world, rig.body).y, -0.5f, 0.002f);
    world.set_limit(rig.joint, {0.2f, 0.2f}, Coordinate::Z);
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, rig.body), {0, -0.5f, 0.2f}, 0.003f));
}

}  // namespace
}  // namespace cairn::test
