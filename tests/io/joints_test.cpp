#include "io/fixture.hpp"

namespace cairn::test {
namespace {

class GltfJoints : public GltfTest {
protected:
    /// Node 0 holds a joint to the body of node 1.
    GltfJoints() {
        add_node("", "'joint': {'connectedNode': 1, 'joint': 0}");
        add_node("", "'motion': {}");
        describe("");
    }

    void describe(const std::string& members) {
        set("/extensions/@physics/physicsJoints", "[{" + members + "}]");
    }

    std::vector<SixAxisJoint> joints_of(const std::string& members) {
        describe(members);
        std::vector<SixAxisJoint> joints;
        for (const IndexedJoint& joint : load().joints)
            joints.push_back(std::get<SixAxisJoint>(joint.desc.type));
        return joints;
    }
};

std::pair<float, float> range(const Freedom& freedom) { return {freedom.limit.low, freedom.limit.high}; }

constexpr std::pair held{0.0f, 0.0f}, unbounded{-infinity, infinity};

TEST_F(GltfJoints, FramesAreInTheNearestBodiesAtFullScale) {
    set("/nodes/0/translation", "[1, 0, 0]");
    set("/nodes/0/extensions/@physics/joint", "{'connectedNode': 2, 'joint': 0, 'enableCollision': true}");
    set("/nodes/1/children", "[2]");
    set("/nodes/1/scale", "[2, 3, 2]");
    add_node("'translation': [0, 1, 0], 'rotation': [0, 0.70710678, 0, 0.70710678]");
    const IndexedJoint to_world = load().joints.at(0);
    EXPECT_EQ(to_world.a, std::nullopt);
    EXPECT_EQ(to_world.b, 0u);
    EXPECT_TRUE(to_world.desc.collide_connected);
    EXPECT_TRUE(near(to_world.desc.frame_a.position, {1, 0, 0}));
    EXPECT_TRUE(near(to_world.desc.frame_b.position, {0, 3, 0}));
    EXPECT_TRUE(near(rotate(to_world.desc.frame_b.rotation, {1, 0, 0}), {0, 0, -1}));

    add_node("'children': [0], 'translation': [5, 5, 5]", shape("box"));
    const Imported scene = load();
    EXPECT_EQ(scene.joints.at(0).a, 1u);
    EXPECT_TRUE(near(scene.joints[0].desc.frame_a.position, {1, 0, 0}));
    EXPECT_EQ(scene.joint_nodes, std::vector<std::uint32_t>{0});
    EXPECT_TRUE(scene.notices.empty());
}

TEST_F(GltfJoints, BothSpellingsOfAHingeTwistAboutItsAxis) {
    for (const char* limits :
         {"{'linearAxes': [0, 1, 2], 'max': 0}, {'angularAxes': [2, 0], 'min': 0, 'max': 0}",
          "{'linearAxes': [0], 'min': 0, 'max': 0}, {'linearAxes': [1], 'min': 0, 'max': 0}, "
          "{'linearAxes': [2], 'min': 0, 'max': 0}, {'angularAxes': [0], 'min': 0, 'max': 0}, "
          "{'angularAxes': [2], 'min': 0, 'max': 0}"}) {
        const std::vector<SixAxisJoint> joints = joints_of(std::string("'limits': [") + limits + "]");
        ASSERT_EQ(joints.size(), 1u);
        const SixAxisJoint& hinge = joints[0];
        for (const Freedom& freedom :
             {hinge.linear[0], hinge.linear[1], hinge.linear[2], hinge.angular[0], hinge.angular[2]})
            EXPECT_EQ(range(freedom), held);
        EXPECT_EQ(range(hinge.angular[1]), unbounded);
        EXPECT_EQ(hinge.twist, Coordinate::AroundY);
    }
}

TEST_F(GltfJoints, SeveralAxesShareOneLimit) {
    const SixAxisJoint joint = joints_of(
                                   "'limits': [{'linearAxes': [0, 2], 'min': 1, 'max': 2, 'stiffness': 30, "
                                   "'damping': 4}, {'angularAxes': [1, 0], 'max': 0.5}]")
                                   .at(0);
    EXPECT_EQ(range(joint.distance), std::pair(1.0f, 2.0f));
    EXPECT_EQ(joint.distance.limit.stiffness, 30);
    EXPECT_EQ(joint.distance.limit.damping, 4);
    EXPECT_TRUE(joint.distance_axes.x && !joint.distance_axes.y && joint.distance_axes.z);
    EXPECT_EQ(range(joint.linear[0]), unbounded);
    EXPECT_EQ(range(joint.cone), std::pair(-infinity, 0.5f));
    EXPECT_EQ(joint.cone.limit.stiffness, infinity);
    EXPECT_EQ(joint.twist, Coordinate::AroundZ);
    EXPECT_FALSE(joint.cone_includes_twist);
    EXPECT_TRUE(joints_of("'limits': [{'angularAxes': [0, 1, 2], 'max': 1}]").at(0).cone_includes_twist);
}

TEST_F(GltfJoints, ASecondLimitOnACoordinateGetsASecondJoint) {
    const std::vector<SixAxisJoint> joints = joints_of(
        "'limits': [{'linearAxes': [1], 'max': 1, 'stiffness': 5}, {'linearAxes': [1], 'max': 2}, "
        "{'linearAxes': [2], 'min': -3.4e38, 'max': 3}]");
    ASSERT_EQ(joints.size(), 2u);
    EXPECT_EQ(joints[0].linear[1].limit.high, 1);
    EXPECT_EQ(joints[1].linear[1].limit.high, 2);
    EXPECT_EQ(range(joints[0].linear[2]), std::pair(-infinity, 3.0f));
}

TEST_F(GltfJoints, Drives) {
    const SixAxisJoint joint =
        joints_of(
            "'drives': [{'type': 'angular', 'mode': 'acceleration', 'axis': 2, 'velocityTarget': 3, "
            "'damping': 4}, {'type': 'linear', 'mode': 'force', 'axis': 1, 'positionTarget': 5, "
            "'stiffness': 6, 'maxForce': 7}]")
            .at(0);
    const auto values = [](const Drive& d) {
        return std::tuple(d.position, d.stiffness, d.velocity, d.damping, d.max_force, d.per_mass);
    };
    EXPECT_EQ(values(joint.angular[2].drive), values({.damping = 4, .velocity = 3, .per_mass = true}));
    EXPECT_EQ(values(joint.linear[1].drive), values({.stiffness = 6, .position = 5, .max_force = 7}));
    EXPECT_EQ(joint.twist, Coordinate::AroundZ);
}

TEST_F(GltfJoints, AMirrorReversesTravelAcrossItAndTurnsWithinIt) {
    add_node("'children': [0, 1], 'scale': [-1, 1, 1]");
    const SixAxisJoint joint = joints_of(
                                   "'limits': [{'linearAxes': [0], 'max': 1}, {'linearAxes': [1], 'max': 1}, "
                                   "{'angularAxes': [0], 'max': 1}, {'angularAxes': [1], 'max': 1}]")
                                   .at(0);
    for (const Freedom& kept : {joint.linear[1], joint.angular[0]})
        EXPECT_EQ(range(kept), std::pair(-infinity, 1.0f));
    for (const Freedom& reversed : {joint.linear[0], joint.angular[1]})
        EXPECT_EQ(range(reversed), std::pair(-1.0f, infinity));
}

TEST_F(GltfJoints, OneThatMovesNothingIsLeftOut) {
    set("/nodes/1/extensions/@physics/motion/isKinematic", "true");
    EXPECT_TRUE(load().joints.empty());
    EXPECT_TRUE(warns(load(), "/nodes/0: a joint needs two bodies"));
}

TEST_F(GltfJoints, FaultsAreLocated) {
    for (const auto& [members, place] :
         {std::pair{"'limits': [{'min': 0}]", "limits/0 must have"},
          {"'limits': [{'linearAxes': [3]}]", "limits/0/linearAxes/0"},
          {"'limits': [{'linearAxes': [0], 'min': 1, 'max': 0}]", "limits/0 allows no"},
          {"'limits': [{'linearAxes': [0, 1], 'max': -1}]", "limits/0/max"},
          {"'limits': [{'linearAxes': [0], 'stiffness': -1}]", "limits/0/stiffness"},
          {"'drives': [{'type': 'screw', 'axis': 0}]", "drives/0/type"},
          {"'drives': [{'type': 'linear', 'mode': 'fast', 'axis': 0}]", "drives/0/mode"},
          {"'drives': [{'type': 'linear'}]", "drives/0/axis"}}) {
        describe(members);
        EXPECT_TRUE(mentions(fault(), place));
    }
    describe("");
    set("/nodes/0/extensions/@physics/joint/joint", "1");
    EXPECT_TRUE(mentions(fault(), "joint/joint is 1"));
}

}  // namespace
}  // namespace cairn::test
