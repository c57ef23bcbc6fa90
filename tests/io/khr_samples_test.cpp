/// The Blender samples of KHR_physics_rigid_bodies and of its drafts, by Eoin Mcloughlin and contributors.
#include <set>
#include <utility>

#include "io/samples.hpp"

namespace cairn::test {
namespace {

class KhrSamples : public SampleFiles {};
CAIRN_TEST_ON_EVERY_DEVICE(KhrSamples);

TEST_P(KhrSamples, FilteringSample) {
    open("khr/samples/Filtering.glb");
    EXPECT_EQ(counts(), (Counts{4, 10, 0, 0}));
    run(5);
    EXPECT_NEAR(position("DynamicGreen").y, 3.204, rest_tolerance);
    EXPECT_NEAR(position("DynamicBlue").y, 0.652, rest_tolerance);
    EXPECT_NEAR(position("DynamicGreen.001").y, 0.652, rest_tolerance);
    EXPECT_NEAR(position("DynamicCompound").y, 1.943, rest_tolerance);
}

TEST_P(KhrSamples, RestitutionSample) {
    open("khr/samples/Materials_Restitution.glb");
    EXPECT_EQ(counts(), (Counts{2, 3, 0, 0}));
    EXPECT_NEAR(first_apex("Basketball"), 1.37, 0.07);
    run(2);
    EXPECT_NEAR(position("Bowlingball").y, 0.138, rest_tolerance);
}

TEST_P(KhrSamples, JointTypesSample) {
    open("khr/samples/JointTypes.glb");
    EXPECT_EQ(counts(), (Counts{14, 20, 0, 11}));
    EXPECT_EQ(resolved().joints.size(), 11u);
    run(6, [&] { expect_joints_hold(rest_tolerance, 0.05f); });
    expect_near(position("Cube.011"), {0.25f, 2.3f, 0});
    for (const char* name : {"Cube.006", "Cube.012", "Cube.017"})
        expect_near(state(name).velocity.angular, {0, 0, -1.57f}, 0.03f * 1.57f);
}

TEST_P(KhrSamples, MotionPropertiesSample) {
    open("khr/samples/MotionProperties.glb");
    EXPECT_EQ(counts(), (Counts{7, 10, 0, 0}));
    const std::string wheel = "Wheel_InfiniteMassFiniteInertia";
    const Pose hub = state(wheel).pose;
    const Quat upright = state("InfInertiaBox").pose.rotation;
    float fastest = 0;
    run(2, [&] {
        const BodyState now = state(wheel);
        expect_near(now.pose.position, hub.position, 1e-5f);
        expect_near(rotate(now.pose.rotation, y_axis), rotate(hub.rotation, y_axis), 1e-3f);
        fastest = std::max(fastest, length(now.velocity.angular));
    });
    EXPECT_GT(fastest, 0.01f);
    for (const std::string suffix : {"", ".001", ".002", ".003"})
        EXPECT_NEAR(position("Balloon_GravityFactor" + suffix).y, 5.3f, 1) << suffix;
    EXPECT_EQ(state("InfInertiaBox").pose.rotation, upright);
    // Nothing damps the toy's rocking, but it rocks about the vertical.
    run(2);
    Vec3 up;
    run(4, [&] { up = up + rotate(state("WobbyToy_ModifiedCOM").pose.rotation, y_axis); });
    EXPECT_LT(angle_between(up, y_axis), 10 * degree);
}

/// Whether a step from p to q passes through a triangle of a static body's mesh.
bool crosses(const BodyDesc& body, Vec3 p, Vec3 q) {
    const Mesh& shape = std::get<Mesh>(body.colliders.at(0).shape);
    const auto corner = [&](std::size_t i) {
        const Vec3 vertex = shape.mesh.vertices()[shape.mesh.indices()[i]];
        return body.position + rotate(body.rotation, times(shape.scale, vertex));
    };
    const auto is_right_handed = [](Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
        return dot(cross(b - a, c - a), d - a) > 0;
    };
    for (std::size_t i = 0; i < shape.mesh.indices().size(); i += 3) {
        const Vec3 a = corner(i), b = corner(i + 1), c = corner(i + 2);
        if (is_right_handed(a, b, c, p) == is_right_handed(a, b, c, q)) continue;
        const bool side = is_right_handed(p, q, a, b);
        if (is_right_handed(p, q, b, c) == side && is_right_handed(p, q, c, a) == side) return true;
    }
    return false;
}

TEST_P(KhrSamples, ShapeTypesSample) {
    open("khr/samples/ShapeTypes.glb");
    EXPECT_EQ(counts(), (Counts{9, 14, 2, 0}));
    const std::vector<NodeIndex>& nodes = resolved().body_nodes;
    const BodyDesc& ground = resolved().bodies.at(
        std::find(nodes.begin(), nodes.end(), scene().find("StaticMesh")) - nodes.begin());
    std::map<std::string, Vec3> centers;
    std::set<Body> landed;
    // Later, the sphere rolls off the far end.
    run(2.5f, [&] {
        for (const NodeIndex node : nodes) {
            const std::string& name = scene().description().nodes[node].name;
            if (!name.starts_with("Dynamic")) continue;
            const Pose pose = state(name).pose;
            const Vec3 center =
                pose.position + rotate(pose.rotation, world().mass_properties(body(name)).center_of_mass);
            Vec3& before = centers.try_emplace(name, center).first->second;
            EXPECT_FALSE(crosses(ground, std::exchange(before, center), center)) << name;
        }
        for (const Contact& contact : world().contacts(body("StaticMesh"))) {
            if (contact.normal_force > 0) landed.insert({contact.body_a, contact.body_b});
        }
    });
    EXPECT_EQ(centers.size(), 9u);
    for (const auto& [name, center] : centers) {
        EXPECT_TRUE(landed.contains(body(name))) << name;
        EXPECT_TRUE(crosses(ground, center, center - 10 * y_axis)) << name;
    }
}

TEST_P(KhrSamples, TriggersSample) {
    open("khr/samples/Triggers.glb");
    expect_the_cube_to_pass_three_triggers({"ChildA", "ChildB", "Standalone"});
}

TEST_P(KhrSamples, RobotSample) {
    open("khr/samples/Robot_skinned.gltf");
    EXPECT_EQ(counts(), (Counts{17, 16, 0, 19}));
    EXPECT_EQ(resolved().joints.size(), 19u);
    run(software() ? 1 : 10, [&] { expect_joints_hold(0.003f, 0.03f); });
}

/// Inertia stands for the shapes' sizes.
TEST_P(KhrSamples, OlderDraftsGiveTheSameBodies) {
    const auto kinds_by_name = [&] {
        std::map<std::string, std::multiset<std::size_t>> kinds;
        for (std::size_t i = 0; i < resolved().bodies.size(); ++i) {
            for (const ColliderDesc& collider : resolved().bodies[i].colliders)
                kinds[scene().description().nodes[resolved().body_nodes[i]].name].insert(
                    collider.shape.index());
        }
        return kinds;
    };
    open("khr/samples/ShapeTypes.glb");
    const auto kinds = kinds_by_name();
    std::map<std::string, std::pair<Vec3, MassProperties>> current;
    for (const auto& [name, shapes] : kinds) {
        if (name.starts_with("Dynamic"))
            current[name] = {position(name), world().mass_properties(body(name))};
    }

    for (const std::string draft : {"2023-08-MSFT_rigid_bodies", "2023-08-KHR_rigid_bodies",
                                    "2024-07-KHR_collision_shapes", "2025-10-geometry-node"}) {
        SCOPED_TRACE(draft);
        open("khr-drafts/" + draft + "/ShapeTypes.glb");
        EXPECT_EQ(counts(), (Counts{9, 14, 2, 0}));
        EXPECT_EQ(kinds_by_name(), kinds);
        for (const auto& [name, expected] : current) {
            SCOPED_TRACE(name);
            const MassProperties mass = world().mass_properties(body(name));
            expect_near(position(name), expected.first, 1e-4f);
            EXPECT_NEAR(mass.mass, expected.second.mass, 1e-3 * mass.mass);
            expect_near(mass.inertia, expected.second.inertia, 1e-3f * length(mass.inertia));
        }
    }
}

TEST_P(KhrSamples, TheOldestDraftsJointsHold) {
    open("khr-drafts/2023-08-MSFT_rigid_bodies/JointTypes.glb");
    EXPECT_EQ(counts(), (Counts{12, 16, 0, 9}));
    EXPECT_EQ(resolved().joints.size(), 9u);
    run(4, [&] { expect_joints_hold(rest_tolerance, 0.05f); });
}

}  // namespace
}  // namespace cairn::test
