#include "staging.hpp"

namespace cairn::test {
namespace {

CAIRN_STAGE_SUITE(Recooking);

/// A level square of two triangles, 8 m across.
Primitive deck() {
    return {.positions = {{-4, 0, -4}, {-4, 0, 4}, {4, 0, 4}, {4, 0, -4}}, .indices = {0, 1, 2, 0, 2, 3}};
}

NodeIndex add_solid_mesh(SceneDesc& desc, NodeDesc node, Primitive primitive, Fit fit) {
    node.mesh = std::uint32_t(desc.meshes.size());
    node.colliders.push_back({.geometry = FromMesh{*node.mesh, fit}});
    desc.meshes.push_back(std::make_shared<const SceneMesh>(SceneMesh{.primitives = {std::move(primitive)}}));
    return desc.add_node(std::move(node));
}

TEST_P(Recooking, AMorphedDeckChangesOnlyWhenAsked) {
    Primitive sinking = deck();
    sinking.morph_targets = {std::vector<Vec3>(4, {0, -2, 0})};
    SceneDesc desc;
    add_solid_mesh(desc, {}, sinking, Fit::Triangles);
    const NodeIndex crate = add(desc, free_at({0, 0.5f, 0}));
    Scene scene = open(desc);
    const Body body = *scene.body(crate);
    scene.set("/nodes/0/weights/0", 0.25);
    scene.set_transform(0, {.scale = {2, 1, 2}});
    take_steps(scene, 60);
    EXPECT_NEAR(place_of(scene, crate).y, 0.5, 0.01);

    scene.recook();
    take_steps(scene, 45);
    EXPECT_NEAR(place_of(scene, crate).y, 0, 0.01);
    EXPECT_EQ(scene.revision(), 1u);
    EXPECT_EQ(scene.body(crate), body);
}

TEST_P(Recooking, ASkinnedDeckTiltsWithTheBoneThatPhysicsMoved) {
    Primitive skinned = deck();
    skinned.influences = {{0, 1}, {0, 1}, {1, 1}, {1, 1}};
    SceneDesc desc;
    const NodeIndex still = desc.add_node({});
    const NodeIndex sinking =
        desc.add_node(free_at({}, {}, {.motion = Motion::Kinematic, .linear_velocity = {0, -12, 0}}));
    desc.skins.push_back({{still, sinking}, {identity_matrix, identity_matrix}});
    add_solid_mesh(desc, {.skin = 0}, skinned, Fit::Triangles);
    Scene scene = open(desc);
    take_steps(scene, 10);
    scene.recook();

    // The deck now drops by 2 m in 8, and a ball without friction slides down at g sin θ.
    const Vec3 downhill = (1 / std::sqrt(17.0f)) * Vec3{4, -1, 0}, normal = cross(z_axis, downhill);
    const Body probe = scene.world().add_body(
        {.position = Vec3{0, -1, 0} + 0.5f * normal, .colliders = {ball(0.5f, slippery)}});
    take_steps(scene, 30);
    EXPECT_TRUE(is_near(scene.world().velocity(probe).linear, -downhill.y * g / 2 * downhill, 0.02f));
}

TEST_P(Recooking, AMorphedHullGetsItsNewMassAndKeepsMoving) {
    Primitive swelling = tessellate(Box{});
    swelling.morph_targets = {swelling.positions};
    SceneDesc desc{.settings = weightless};
    add_solid_mesh(desc, free_at({}, {}, {.linear_velocity = x_axis, .angular_velocity = y_axis}), swelling,
                   Fit::Hull);
    autoplay(desc, {.pointer = "/nodes/0/weights", .times = {0, 0.5f}, .values = {0, 1}});
    Scene scene = open(desc);
    take_steps(scene, 30);
    EXPECT_NEAR(scene.get("/nodes/0/motion/mass")[0], 1000, 0.1);
    const BodyState before = state_of(scene, 0);
    scene.recook();
    EXPECT_NEAR(scene.get("/nodes/0/motion/mass")[0], 8000, 1);
    EXPECT_TRUE(is_near(place_of(scene, 0), before.pose.position, 1e-5f));
    EXPECT_TRUE(is_near(velocity_of(scene, 0), x_axis, 1e-5f));
}

TEST_P(Recooking, AMeshThatCannotBeCookedChangesNothing) {
    Primitive sinking = deck(), bursting = deck();
    sinking.morph_targets = {std::vector<Vec3>(4, {0, -2, 0})};
    bursting.morph_targets = {std::vector<Vec3>(4, {1e30f, 0, 0})};
    SceneDesc desc;
    add_solid_mesh(desc, {}, sinking, Fit::Triangles);
    add_solid_mesh(desc, named("burst", fixed_at({20, 0, 0})), bursting, Fit::Triangles);
    const NodeIndex crate = add(desc, free_at({0, 0.5f, 0}));
    Scene scene = open(desc);
    scene.set("/nodes/0/weights", 1);
    scene.set("/nodes/1/weights", 1e30);
    EXPECT_TRUE(refuses("burst", [&] { scene.recook(); }));
    take_steps(scene, 20);
    EXPECT_NEAR(place_of(scene, crate).y, 0.5, 0.01);
    EXPECT_EQ(scene.revision(), 0u);
}

}  // namespace
}  // namespace cairn::test
