#include "fixture.hpp"

namespace cairn::test {
namespace {

/// A ball on a joint to the world, at the origin of a root of that scale.
SceneDesc jointed(const JointRules& rules, Vec3 scale = {1, 1, 1}) {
    SceneDesc desc{.settings = {.gravity = {}, .sleep = false}, .joint_rules = {rules}};
    desc.add_node({.transform = {.scale = scale}, .joints = {{.connected = 1}}});
    add_solid(desc, {}, {.parent = 0, .body = NodeBody{}});
    return desc;
}

TEST(JointFrames, StayWhereTheirNodesAreAtAnyScale) {
    Dice dice;
    for (int round = 0; round < 50; ++round) {
        SceneDesc desc;
        desc.add_node({.transform = dice.transform()});
        for (const NodeIndex body : {1u, 3u}) {
            desc.add_node({.parent = 0, .transform = dice.transform(), .body = NodeBody{}});
            desc.add_node({.parent = body, .transform = dice.transform()});
        }
        desc.add_joint(2, 4, BallJoint{});
        const ResolvedScene scene = resolve(desc);
        const IndexedJoint& joint = scene.joints.at(0);
        const auto anchor = [&](std::optional<std::uint32_t> index, const Pose& frame) {
            const BodyDesc& body = scene.bodies.at(index.value());
            return Pose{body.position, body.rotation} * frame.position;
        };
        ASSERT_TRUE(near(anchor(joint.a, joint.desc.frame_a), to_world(desc, 2, {}), 1e-4f));
        ASSERT_TRUE(near(anchor(joint.b, joint.desc.frame_b), to_world(desc, 4, {}), 1e-4f));
    }
}

TEST(JointFrames, AScaledPendulumHasThePeriodOfItsLengthInTheWorld) {
    constexpr float angle = 0.05f, rod = 3;
    SceneDesc desc{.settings = {.sleep = false}};
    const Quat across = around({0, 1, 0}, pi / 2);
    desc.add_node({.transform = {{0, 5, 0}, around({0, 0, 1}, angle), {rod, rod, rod}}});
    const NodeIndex pivot = desc.add_node({.parent = 0, .transform = {.rotation = across}});
    const NodeIndex bob = add_solid(desc, {.shape = Sphere{0.02f}},
                                    {.parent = 0, .transform = {{0, -1, 0}}, .body = NodeBody{}});
    desc.add_joint(pivot, desc.add_node({.parent = bob, .transform = {{0, 1, 0}, across}}), HingeJoint{});

    Trial trial(desc);
    EXPECT_FALSE(trial.scene.joints.at(0).a);
    for (const float seconds : {1.0f, 2.0f, 3.0f}) {
        trial.run(1);
        const float expected = rod * angle * std::cos(std::sqrt(9.81f / rod) * seconds);
        EXPECT_NEAR(trial.world.pose(trial.body(bob)).position.x, expected, 0.002);
    }
}

TEST(JointRules, AMirrorReversesDrivesAsItDoesMotion) {
    const Drive motor{.damping = infinity, .velocity = 1};
    const auto drive = [&](const JointType& type, Vec3 mirror) {
        Trial trial(jointed(type, mirror));
        trial.run(0.5f);
        const Pose pose = trial.world.pose(trial.body(1));
        return pose * (mirror * Vec3{1, 1, 1});
    };
    const Freedom driven{.limit = {-0.1f, 0.3f}, .drive = {.damping = 1e4f, .velocity = 1}};
    const SixAxisJoint six{.linear = {Freedom{locked}, driven, Freedom{locked}},
                           .angular = {Freedom{locked}, Freedom{locked}, driven}};
    for (const JointType& type :
         std::vector<JointType>{HingeJoint{.drive = motor}, SliderJoint{.drive = motor}, six}) {
        const Vec3 plain = drive(type, {1, 1, 1});
        ASSERT_GT(length(plain - Vec3{1, 1, 1}), 0.2f);
        for (const Vec3 mirror : {Vec3{-1, 1, 1}, Vec3{1, -1, 1}, Vec3{1, 1, -1}, Vec3{-1, -1, -1}})
            EXPECT_TRUE(near(drive(type, mirror), mirror * plain, 1e-3f));
    }
}

TEST(JointRules, ALimitOnTwoAxesIsACylinder) {
    SceneDesc desc = jointed(ComposedJoint{.limits = {{.axes = {true, false, true}, .limit = {0, 1}}}});
    desc.nodes[1].body->linear_velocity = {3, 2, 4};
    Trial trial(desc);
    trial.run(1);
    EXPECT_TRUE(near(trial.world.pose(trial.body(1)).position, {0.6f, 2, 0.8f}, 0.01f));
}

TEST(JointRules, TwoLimitsOnOneAxisBothHold) {
    const Axes x{.x = true};
    for (const float speed : {5.0f, -5.0f}) {
        SceneDesc desc = jointed(ComposedJoint{.limits = {{x, false, {-1, 3}}, {x, false, {-3, 2}}}});
        desc.nodes[1].body->linear_velocity = {speed, 0, 0};
        Trial trial(desc);
        EXPECT_EQ(trial.scene.joint_nodes, (std::vector<NodeIndex>{0, 0}));
        trial.run(1);
        EXPECT_NEAR(trial.world.pose(trial.body(1)).position.x, speed > 0 ? 2 : -1, 0.01);
    }
}

TEST(JointRules, TheFreeAxisTurnsWithoutEnd) {
    Trial trial(jointed(
        ComposedJoint{.limits = {{{true, true, true}, false, locked}, {{true, true, false}, true, locked}},
                      .drives = {{Coordinate::AroundZ, {.damping = infinity, .velocity = 10}}}}));
    trial.run(1);
    EXPECT_NEAR(trial.world.state(trial.joints.at(0))[Coordinate::AroundZ].position, 10, 0.05);
}

TEST(JointRules, AJointThatCannotActIsLeftOutWithANotice) {
    const auto left_out = [](const std::function<void(SceneDesc&)>& change, std::string_view words) {
        SceneDesc desc = jointed(JointType{});
        change(desc);
        const ResolvedScene scene = resolve(desc);
        EXPECT_TRUE(scene.joints.empty());
        EXPECT_TRUE(mentions(scene.notices, words));
    };
    left_out([](SceneDesc& desc) { desc.nodes[1].body->motion = Motion::Kinematic; }, "one of them dynamic");
    left_out([](SceneDesc& desc) { std::swap(desc.nodes[0].body, desc.nodes[1].body); }, "needs two bodies");
    left_out([](SceneDesc& desc) { desc.nodes[1].active = false; }, "inactive");
}

}  // namespace
}  // namespace cairn::test
