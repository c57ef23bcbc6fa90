/// Bad input gives an error that names the cause, and changes nothing.
#include <limits>

#include "rigs.hpp"

namespace cairn::test {
namespace {

constexpr float nan = std::numeric_limits<float>::quiet_NaN();

/// Two equal worlds. Bad calls go to one, which must then keep in step with the other.
class JointErrors : public WorldTest {
protected:
    struct Stage {
        World world = make_world();
        Body post = add_static(world, cube(0.1f), 5 * x_axis);
        Body crane = world.add_body({.motion = Motion::Kinematic});
        Rig gone = hang(world, 1), swing;

        Stage() {
            run(world, 0.1f);
            world.remove_body(gone.body);
            swing = add_rig(world, lump(1, 0.1f, z_axis), HingeJoint{});
        }
    };

    static void expect_no_trace(const std::function<void(Stage&)>& bad_calls) {
        Stage stage, untouched;
        bad_calls(stage);
        EXPECT_EQ(stage.world.stats().joints, 1u);
        for (Stage* each : {&stage, &untouched}) {
            hang(each->world, 2);
            run(each->world, 0.25f);
        }
        EXPECT_EQ(stage.world.hash(), untouched.world.hash());
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(JointErrors);

testing::AssertionResult is_refused(std::string_view cause, const std::function<void()>& call) {
    return fails(ErrorCode::InvalidArgument, cause, call);
}

const std::pair<const char*, Limit> bad_limits[] = {
    {"low", {1, -1}},
    {"low", {.low = nan}},
    {"high", {.high = nan}},
    {"low", {infinity, infinity}},
    {"stiffness", {0, 1, -1}},
    {"stiffness", {0, 1, nan}},
    {"damping", {0, 1, 10, -1}},
};

const std::pair<const char*, Drive> bad_drives[] = {
    {"stiffness", {.stiffness = -1}},
    {"damping", {.damping = nan}},
    {"position", {.position = infinity}},
    {"velocity", {.velocity = nan}},
    {"effort", {.effort = infinity}},
    {"max force", {.max_force = -1}},
    {"rated speed", {.max_force = 1, .rated_speed = 0}},
};

TEST_P(JointErrors, BadLimitsAndDrives) {
    expect_no_trace([](Stage& s) {
        const auto add = [&](const JointType& type) { s.world.add_joint({.type = type, .b = s.swing.body}); };
        for (const auto& bad : bad_limits) {
            EXPECT_TRUE(is_refused(bad.first, [&] { add(HingeJoint{bad.second}); }));
            EXPECT_TRUE(is_refused(bad.first, [&] { add(only(1, {bad.second})); }));
            EXPECT_TRUE(is_refused(bad.first, [&] { s.world.set_limit(s.swing.joint, bad.second); }));
        }
        for (const auto& bad : bad_drives) {
            EXPECT_TRUE(is_refused(bad.first, [&] { add(SliderJoint{.drive = bad.second}); }));
            EXPECT_TRUE(is_refused(bad.first, [&] { s.world.set_drive(s.swing.joint, bad.second); }));
        }
        EXPECT_TRUE(is_refused("coordinate", [&] { s.world.set_drive(s.swing.joint, {}, Coordinate(8)); }));
    });
}

TEST_P(JointErrors, BadDescriptionsAloneOrInABatch) {
    expect_no_trace([](Stage& s) {
        const Body b = s.swing.body;
        const std::pair<const char*, JointDesc> bad_joints[] = {
            {"dynamic", {}},
            {"dynamic", {.a = s.post}},
            {"dynamic", {.a = s.post, .b = s.crane}},
            {"bod", {.a = b, .b = b}},
            {"frame a", {.b = b, .frame_a = {{nan, 0, 0}}}},
            {"frame b", {.b = b, .frame_b = {.rotation = {0, 0, 0, 0}}}},
            {"anchor", {.b = b, .anchor = Pose{{0, infinity, 0}}}},
            {"break force", {.b = b, .break_force = -1}},
            {"break torque", {.b = b, .break_torque = nan}},
            {"length", {.type = RopeJoint{-1}, .b = b}},
            {"length", {.type = SpringJoint{.length = nan}, .b = b}},
            {"stiffness", {.type = SpringJoint{.stiffness = -1}, .b = b}},
            {"cone", {.type = BallJoint{.cone = -1}, .b = b}},
            {"twist", {.type = SixAxisJoint{.twist = Coordinate::Y}, .b = b}},
        };
        for (const auto& bad : bad_joints) {
            const std::array batch{JointDesc{.b = b}, bad.second};
            EXPECT_TRUE(is_refused(bad.first, [&] { s.world.add_joint(bad.second); }));
            EXPECT_TRUE(is_refused(bad.first, [&] { s.world.add_joints(batch); }));
        }
        const IndexedJoint beyond{.b = 1};
        EXPECT_TRUE(is_refused("body 1 of 1", [&] { s.world.add_joints({&beyond, 1}, {&b, 1}); }));
        EXPECT_TRUE(is_refused("pose", [&] { s.world.set_assembly_pose(b, {{nan, 0, 0}}); }));
    });
}

TEST_P(JointErrors, StaleHandles) {
    Stage foreign;
    expect_no_trace([&](Stage& s) {
        World& world = s.world;
        for (const Joint joint : {Joint{}, s.gone.joint, foreign.swing.joint}) {
            EXPECT_FALSE(world.contains(joint));
            const std::function<void()> calls[] = {[&] { world.remove_joint(joint); },
                                                   [&] { world.set_drive(joint, {}); },
                                                   [&] { world.set_limit(joint, {}, Coordinate::X); },
                                                   [&] { world.set_collide_connected(joint, true); },
                                                   [&] { world.set_enabled(joint, false); },
                                                   [&] { (void)world.state(joint); },
                                                   [&] {
                                                       (void)world.states(std::array{s.swing.joint, joint});
                                                   }};
            for (const auto& call : calls) EXPECT_TRUE(fails(ErrorCode::StaleHandle, "joint", call));
        }
        for (const Body body : {s.gone.body, foreign.swing.body}) {
            EXPECT_TRUE(fails(ErrorCode::StaleHandle, "body",
                              [&] { world.add_joint({.a = body, .b = s.swing.body}); }));
            EXPECT_TRUE(fails(ErrorCode::StaleHandle, "body", [&] { world.set_assembly_pose(body, {}); }));
        }
    });
}

}  // namespace
}  // namespace cairn::test
