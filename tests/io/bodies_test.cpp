#include "io/fixture.hpp"

namespace cairn::test {
namespace {

using GltfBodies = GltfTest;

const std::string quarter_turn_about_y = "'rotation': [0, 0.70710678, 0, 0.70710678]";

TEST_F(GltfBodies, CollidersJoinTheNearestMotionAboveThemOrAreStatic) {
    const std::string box = shape("box");
    add_node("'name': 'leaf', 'translation': [0, 0, 1]", box);
    add_node("'children': [0, 3], 'translation': [1, 0, 0], " + quarter_turn_about_y);
    add_node("'name': 'cart', 'children': [1], 'translation': [0, 5, 0]", "'motion': {}, " + box);
    add_node("'name': 'rider', 'translation': [0, 1, 0]", "'motion': {'isKinematic': true}, " + box);
    add_node("", box);

    const Imported scene = load();
    ASSERT_EQ(scene.body_nodes, (std::vector<std::uint32_t>{2, 3, 4}));
    EXPECT_EQ(scene.desc.find("cart"), 2u);
    EXPECT_TRUE(scene.notices.empty());

    const BodyDesc& cart = scene.bodies[0];
    EXPECT_EQ(cart.motion, Motion::Dynamic);
    ASSERT_EQ(cart.colliders.size(), 2u);
    EXPECT_TRUE(near(cart.colliders[0].position, {2, 0, 0}));
    EXPECT_TRUE(near(rotate(cart.colliders[0].rotation, {0, 0, 1}), {1, 0, 0}));
    EXPECT_EQ(scene.bodies[1].motion, Motion::Kinematic);
    EXPECT_TRUE(near(scene.bodies[1].position, {1, 6, 0}));
    EXPECT_EQ(scene.bodies[2].motion, Motion::Static);
}

TEST_F(GltfBodies, VelocitiesTurnWithParentsAndTheCenterOfMassScalesToo) {
    add_node("'children': [1], 'scale': [2, 2, 2], " + quarter_turn_about_y);
    add_node(
        "",
        "'motion': {'linearVelocity': [0, 0, 3], 'angularVelocity': [1, 0, 0], 'centerOfMass': [0, 1, 0], "
        "'gravityFactor': -0.5}");
    const BodyDesc body = load().bodies.at(0);
    EXPECT_TRUE(near(body.linear_velocity, {3, 0, 0}));
    EXPECT_TRUE(near(body.angular_velocity, {0, 0, -1}));
    EXPECT_TRUE(near(body.center_of_mass.value(), {0, 2, 0}));
    EXPECT_EQ(body.gravity_scale, -0.5f);
}

TEST_F(GltfBodies, AMirroredWheelStillRollsTheWayItMoves) {
    add_node(
        "'scale': [-1, 1, 1]",
        "'motion': {'linearVelocity': [1, 0, 0], 'angularVelocity': [0, 0, -1], 'centerOfMass': [1, 2, 3]}");
    const BodyDesc body = load().bodies.at(0);
    EXPECT_EQ(body.rotation, Quat{});
    EXPECT_TRUE(near(body.linear_velocity, {-1, 0, 0}));
    EXPECT_TRUE(near(body.angular_velocity, {0, 0, 1}));
    EXPECT_TRUE(near(body.center_of_mass.value(), {-1, 2, 3}));
}

TEST_F(GltfBodies, ZeroMeansInfiniteAndAbsentMeansComputed) {
    add_node("",
             "'motion': {'mass': 0, 'inertiaDiagonal': [0, 2, 0], "
             "'inertiaOrientation': [0, 0, 0.70710678, 0.70710678]}");
    add_node("", "'motion': {}");
    const Imported scene = load();
    EXPECT_EQ(scene.bodies.at(0).mass, infinity);
    EXPECT_EQ(scene.bodies[0].inertia, (Vec3{infinity, 2, infinity}));
    EXPECT_TRUE(near(rotate(scene.bodies[0].inertia_rotation, {1, 0, 0}), {0, 1, 0}));
    EXPECT_FALSE(scene.bodies.at(1).mass || scene.bodies[1].inertia || scene.bodies[1].center_of_mass);
}

TEST_F(GltfBodies, AMatrixIsAsGoodAsItsParts) {
    add_node("'matrix': [0, 0, -2, 0,  0, 3, 0, 0,  4, 0, 0, 0,  7, 8, 9, 1]", shape("box"));
    const BodyDesc body = load().bodies.at(0);
    EXPECT_TRUE(near(body.position, {7, 8, 9}));
    EXPECT_TRUE(near(rotate(body.rotation, {0, 0, 1}), {1, 0, 0}));
    EXPECT_TRUE(near(std::get<Box>(body.colliders.at(0).shape).half_extents, {1, 1.5f, 2}));
}

TEST_F(GltfBodies, HalfTurnsSurvive) {
    for (const char* rotation : {"[1, 0, 0, 0]", "[0, 1, 0, 0]", "[0, 0, 1, 0]"}) {
        add_node(std::string("'rotation': ") + rotation, "'motion': {}");
    }
    const Imported scene = load();
    EXPECT_EQ(scene.bodies.at(0).rotation, (Quat{1, 0, 0, 0}));
    EXPECT_EQ(scene.bodies.at(1).rotation, (Quat{0, 1, 0, 0}));
    EXPECT_EQ(scene.bodies.at(2).rotation, (Quat{0, 0, 1, 0}));
}

TEST_F(GltfBodies, MaterialsKeepTheirIndicesAndStateNoPreferenceByDefault) {
    set("/extensions/@physics/physicsMaterials",
        "[{}, {'staticFriction': 0.9, 'dynamicFriction': 0.25, 'restitution': 1.5, 'frictionCombine': "
        "'multiply', "
        "'restitutionCombine': 'maximum'}]");
    add_node("", shape("box", "{}", "'physicsMaterial': 0"));
    add_node("", shape("box", "{}", "'physicsMaterial': 1"));
    const Imported scene = load();

    const Material plain = scene.bodies.at(0).colliders.at(0).material;
    EXPECT_EQ(plain.friction, 0.6f);
    EXPECT_EQ(plain.restitution, 0);
    EXPECT_EQ(plain.restitution_combine, Combine::Any);

    const Material bouncy = scene.bodies.at(1).colliders.at(0).material;
    EXPECT_EQ(bouncy.friction, 0.25f);
    EXPECT_EQ(bouncy.static_friction, 0.9f);
    EXPECT_EQ(bouncy.restitution, 1);
    EXPECT_EQ(bouncy.friction_combine, Combine::Multiply);
    EXPECT_EQ(bouncy.restitution_combine, Combine::Maximum);
    EXPECT_TRUE(warns(scene, "physicsMaterials/1: a restitution above 1"));
}

TEST_F(GltfBodies, OnlyOneSceneIsActive) {
    add_node("'name': 'spare'", "'motion': {}");
    add_node("'children': [2]");
    add_node("", "'motion': {}");
    set("/scenes", "[{'nodes': [0]}, {'nodes': [2, 1, 1]}]");
    set("/scene", "1");
    const Imported scene = load();
    EXPECT_EQ(scene.body_nodes, std::vector<std::uint32_t>{2});
    EXPECT_TRUE(warns(scene, "/nodes/0 'spare': nodes outside the default scene"));

    const std::filesystem::path path = write("scene.gltf", text());
    EXPECT_EQ(import_file(path, {.scene = 0}).body_nodes, std::vector<std::uint32_t>{0});
    EXPECT_THROW((void)load_gltf(path, {.scene = 2}), Error);
}

TEST_F(GltfBodies, WhatIsNotSimulatedIsNamed) {
    for (int i = 0; i < 5; ++i) add_node("'extensions': {'EXT_mesh_gpu_instancing': {}}", "'motion': {}");
    add_node("'name': 'gate\\u001b[2J'", "'motion': {'inertiaOrientation': [1, 0, 0, 0]}");
    add_node("", "'motion': {'drag': 1}");
    add_node("'extensions': {'OMI_physics_body': {}}", shape("torus"));
    set("/extensionsUsed", "['MSFT_rigid_bodies', 'KHR_materials_unlit', 'ACME_sparkle']");
    set("/extensionsRequired", "['ACME_wind', 'KHR_lights_punctual', '@physics']");

    const Imported scene = load();
    for (const char* expected : {"/nodes/0, /nodes/1, /nodes/2 and 2 more: instances",
                                 "'gate\\u001b[2J': inertia", "'drag' is unknown", "'torus' is unknown",
                                 "'MSFT_rigid_bodies', 'OMI_physics_body': the file", "ACME_wind"}) {
        EXPECT_TRUE(warns(scene, expected));
    }
    EXPECT_EQ(scene.notices.size(), 6u);
}

TEST_F(GltfBodies, AFileWithNoPhysicsSaysSo) {
    add_node("");
    EXPECT_TRUE(warns(load(), "no bodies; infer_bodies"));
}

TEST_F(GltfBodies, AVeryLongChainOfNodesLoads) {
    constexpr int depth = 30'000;
    for (int i = 1; i <= depth; ++i)
        add_node("'translation': [0.5, 0, 0], 'children': [" + std::to_string(i) + "]");
    add_node("", "'motion': {}");
    EXPECT_TRUE(near(load().bodies.at(0).position, {depth / 2.0f, 0, 0}));
}

}  // namespace
}  // namespace cairn::test
