#include "io/fixture.hpp"

namespace cairn::test {
namespace {

class GltfDialects : public GltfTest {
protected:
    GltfDialects() { mesh(tetrahedron, tetrahedron_faces, false); }

    /// A ball of 2 kg on a rope from a hull, beside a triangle mesh.
    void expect_the_same_scene(const std::string& dialect) {
        const Imported scene = load();
        EXPECT_TRUE(mentions(gltf_info(scene.desc).value().dialect, dialect));
        EXPECT_TRUE(scene.notices.empty()) << to_string(scene.notices[0]);
        ASSERT_EQ(scene.bodies.size(), 3u);
        EXPECT_EQ(scene.bodies[0].motion, Motion::Dynamic);
        EXPECT_EQ(scene.bodies[0].mass, 2);
        EXPECT_EQ(std::get<Sphere>(scene.bodies[0].colliders.at(0).shape).radius, 3);
        EXPECT_TRUE(std::holds_alternative<Convex>(scene.bodies[1].colliders.at(0).shape));
        EXPECT_TRUE(std::holds_alternative<Mesh>(scene.bodies[2].colliders.at(0).shape));
        for (const std::size_t body : {1, 2})
            EXPECT_TRUE(same_points(world_vertices(scene.bodies[body]), tetrahedron));
        ASSERT_EQ(scene.joints.size(), 1u);
        EXPECT_EQ(scene.joints[0].b, 1u);
        EXPECT_EQ(std::get<SixAxisJoint>(scene.joints[0].desc.type).distance.limit.high, 4);
    }

    /// The members that the drafts and OMI have: `shape` is the name under which a collider names its shape.
    void add_nodes(const std::string& extension, const std::string& shape, const std::string& ball_members) {
        const auto add_shape = [&](int index, const std::string& more) {
            add_node("'extensions': {'" + extension + "': {'collider': {'" + shape +
                     "': " + std::to_string(index) + "}" + more + "}}");
        };
        add_shape(0, ", " + ball_members);
        add_shape(1, "");
        add_shape(2, "");
    }

    const std::string ball = "{'type': 'sphere', 'sphere': {'radius': 3}}";
    const std::string three_shapes =
        "[" + ball +
        ", {'type': 'convex', 'convex': {'mesh': 0}}, {'type': 'trimesh', 'trimesh': {'mesh': 0}}]";
    const std::string rope = "[{'limits': [{'linearAxes': [0, 1, 2], 'max': 4}]}]";
    const std::string on_a_rope = "'motion': {'mass': 2}, 'joint': {'connectedNode': 1, 'joint': 0}";
};

TEST_F(GltfDialects, Microsofts) {
    set("/extensions/MSFT_collision_primitives/colliders", three_shapes);
    set("/extensions/MSFT_rigid_bodies/physicsJointLimits", rope);
    add_nodes("MSFT_rigid_bodies", "collider",
              "'motion': {'mass': 2}, 'joint': {'connectedNode': 1, 'jointLimits': 0}");
    expect_the_same_scene("MSFT_rigid_bodies");
}

TEST_F(GltfDialects, KhronosFirst) {
    set("/extensions/KHR_collision_shapes/shapes", three_shapes);
    set("/extensions/KHR_rigid_bodies/physicsJoints", rope);
    add_nodes("KHR_rigid_bodies", "shape", on_a_rope);
    expect_the_same_scene("KHR_rigid_bodies");
}

TEST_F(GltfDialects, MeshesAsShapes) {
    const std::string surface = "{'type': 'mesh', 'mesh': {'mesh': 0}}";
    set("/extensions/KHR_collision_shapes/shapes", "[" + ball + ", " + surface + ", " + surface + "]");
    set("/extensions/KHR_collision_shapes/shapes/1/extensions/@physics/convexHull", "true");
    set("/extensions/@physics/physicsJoints", rope);
    add_nodes("@physics", "shape", on_a_rope);
    expect_the_same_scene("2024");
}

TEST_F(GltfDialects, GeometryFromANodeOutsideTheScene) {
    set("/extensions/@physics/physicsJoints", rope);
    add_node("", on_a_rope + ", " + shape("sphere", "{'radius': 3}"));
    add_node("", "'collider': {'geometry': {'node': 3, 'convexHull': true}}");
    add_node("", "'collider': {'geometry': {'node': 3}}");
    add_node("'children': [4]");
    add_node("'mesh': 0");
    set("/scenes", "[{'nodes': [0, 1, 2]}]");
    expect_the_same_scene("names nodes");
}

TEST_F(GltfDialects, Omi) {
    set("/extensions/OMI_physics_shape/shapes", three_shapes);
    set("/extensions/OMI_physics_joint/physicsJoints", rope);
    add_nodes("OMI_physics_body", "shape", "'motion': {'type': 'dynamic', 'mass': 2}");
    set("/nodes/0/extensions/OMI_physics_joint", "{'connectedNode': 1, 'joint': 0}");
    expect_the_same_scene("OMI_physics_body");
}

class GltfOmi : public GltfTest {
protected:
    GltfOmi() { add("/extensions/OMI_physics_shape/shapes", "{'type': 'box'}"); }

    void add_omi(const std::string& physics, const std::string& members = "'name': ''") {
        add_node(members + ", 'extensions': {'OMI_physics_body': {" + physics + "}}");
    }

    /// Joins a new body to the world.
    SixAxisJoint joint_of(const std::string& rules) {
        set("/nodes", "[{'extensions': {'OMI_physics_joint': {'connectedNode': 1, 'joint': 0}}}]");
        add_omi("'motion': {'type': 'dynamic'}");
        set("/extensions/OMI_physics_joint/physicsJoints", "[{" + rules + "}]");
        return std::get<SixAxisJoint>(load().joints.at(0).desc.type);
    }
};

TEST_F(GltfOmi, AMotionHasATypeAndZeroInertiaIsComputed) {
    for (const std::string type : {"static", "kinematic", "dynamic"})
        add_omi("'motion': {'type': '" + type + "', 'inertiaDiagonal': [0, 0, 0]}, 'collider': {'shape': 0}");
    add_omi("'motion': {}");
    const Imported scene = load();
    EXPECT_EQ(scene.bodies.at(0).motion, Motion::Static);
    EXPECT_EQ(scene.bodies.at(1).motion, Motion::Kinematic);
    EXPECT_EQ(scene.bodies.at(2).mass, 1);
    EXPECT_EQ(scene.bodies[2].center_of_mass, Vec3{});
    EXPECT_FALSE(scene.bodies[2].inertia);
    EXPECT_EQ(scene.bodies.at(3).motion, Motion::Dynamic);
    EXPECT_TRUE(warns(scene, "/nodes/3: the motion has no type"));
}

TEST_F(GltfOmi, ACapsuleWithOneRadiusCountsItsCaps) {
    add_omi("'collider': {'shape': 0}");
    for (const char* size : {"{}", "{'radius': 0.5}", "{'radius': 0.5, 'height': 2}",
                             "{'radiusTop': 0.5, 'radiusBottom': 0.5, 'height': 1}"}) {
        set("/extensions/OMI_physics_shape/shapes/0",
            std::string("{'type': 'capsule', 'capsule': ") + size + "}");
        const auto capsule = std::get<Capsule>(load().bodies.at(0).colliders.at(0).shape);
        EXPECT_EQ(std::pair(capsule.radius, capsule.height), std::pair(0.5f, 1.0f)) << size;
    }
}

TEST_F(GltfOmi, ShapelessParentsGroupWhatIsBelowThem) {
    set("/extensions/OMI_physics_body/physicsMaterials", "[{'restitution': 0.5}]");
    add_omi("'collider': {'shape': -1, 'physicsMaterial': 0}", "'children': [1, 2]");
    add_omi("'collider': {'shape': 0, 'physicsMaterial': -1}");
    add_omi("'collider': {'shape': 0}");
    add_omi("'trigger': {}", "'children': [4, 5]");
    add_omi("'trigger': {'shape': 0}");
    add_omi("'trigger': {'shape': 0}");
    const Imported scene = load();
    ASSERT_EQ(scene.body_nodes, (std::vector<NodeIndex>{0, 3}));
    for (const std::size_t part : {0, 1}) {
        EXPECT_EQ(scene.bodies[0].colliders.at(part).material.restitution, 0.5f);
        EXPECT_EQ(scene.bodies[0].colliders[part].material.restitution_combine, Combine::Average);
        EXPECT_EQ(scene.bodies[1].colliders.at(part).trigger_group, 3u);
    }
}

TEST_F(GltfOmi, OneLimitMayHoldBothKindsOfAxes) {
    const SixAxisJoint joint = joint_of("'limits': [{'linearAxes': [0], 'angularAxes': [2], 'max': 1}]");
    EXPECT_EQ(joint.linear[0].limit.high, 1);
    EXPECT_EQ(joint.angular[2].limit.high, 1);

    add_channel("/extensions/OMI_physics_joint/physicsJoints/0/limits/0/max", {0, 1}, {1, 2});
    const std::vector<Track> tracks = load().desc.animations.at(0).tracks;
    ASSERT_EQ(tracks.size(), 2u);
    EXPECT_TRUE(mentions(tracks[0].pointer, "/extensions/@physics/physicsJoints/0/limits/0/max"));
    EXPECT_TRUE(mentions(tracks[1].pointer, "/extensions/@physics/physicsJoints/0/limits/1/max"));
}

TEST_F(GltfOmi, OnlyGodotsSmallStiffnessesAreSolverSettings) {
    const auto stiffness = [&](const std::string& written) {
        return joint_of("'limits': [{'linearAxes': [0], 'max': 0, 'stiffness': " + written + "}]")
            .linear[0]
            .limit.stiffness;
    };
    EXPECT_EQ(stiffness("0.3"), 0.3f);
    set("/asset/generator", "'Godot Engine v4.4'");
    EXPECT_EQ(stiffness("500"), 500);
    EXPECT_EQ(stiffness("0.3"), infinity);
    EXPECT_TRUE(warns(load(), "solver setting"));
}

}  // namespace
}  // namespace cairn::test
