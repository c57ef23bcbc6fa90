#include "fixture.hpp"

namespace cairn::test {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

/// Spoils a sound scene, and expects an error with these words.
void expect_fault(std::string_view words, const std::function<void(SceneDesc&, NodeDesc&)>& spoil) {
    SceneDesc desc;
    add_model(desc, Box{});
    add_solid(desc, {}, {.name = "ball", .parent = 0, .body = NodeBody{}});
    desc.add_joint(1, 0, HingeJoint{});
    ASSERT_EQ(resolve(desc).joints.size(), 1);
    spoil(desc, desc.nodes[1]);
    EXPECT_TRUE(refused([&] { (void)resolve(desc); }, words)) << words;
}

void expect_node_fault(const std::string& words, void (*spoil)(NodeDesc&)) {
    expect_fault("/nodes/1 \"ball\": " + words, [=](SceneDesc&, NodeDesc& node) { spoil(node); });
}

void expect_scene_fault(std::string_view words, void (*spoil)(SceneDesc&)) {
    expect_fault(words, [=](SceneDesc& desc, NodeDesc&) { spoil(desc); });
}

void expect_mesh_fault(const std::string& words, void (*spoil)(Primitive&)) {
    expect_fault("/meshes/1: primitives/0: " + words, [=](SceneDesc& desc, NodeDesc&) {
        Primitive primitive = tessellate(Box{});
        spoil(primitive);
        add_mesh(desc, primitive);
    });
}

TEST(Faults, InANodeNameIt) {
    expect_node_fault("parent is 7", [](NodeDesc& node) { node.parent = 7; });
    expect_node_fault("it is its own ancestor", [](NodeDesc& node) { node.parent = 1; });
    expect_node_fault("mesh is 1", [](NodeDesc& node) { node.mesh = 1; });
    expect_node_fault("skin is 0", [](NodeDesc& node) { node.skin = 0; });
    expect_node_fault("scale", [](NodeDesc& node) { node.transform.scale.y = not_a_number; });
    expect_node_fault("rotation", [](NodeDesc& node) { node.transform.rotation = {0, 0, 0, 0}; });
    expect_node_fault("mass", [](NodeDesc& node) { node.body->mass.mass = -1; });
    expect_node_fault("colliders/0: shape is 4",
                      [](NodeDesc& node) { node.colliders[0].geometry = SharedShape{4}; });
    expect_node_fault("colliders/0: node is 4",
                      [](NodeDesc& node) { node.colliders[0].geometry = FromNode{4}; });
    expect_node_fault("colliders/0: material is 4", [](NodeDesc& node) { node.colliders[0].material = 4; });
    expect_node_fault("colliders/0: density", [](NodeDesc& node) { node.colliders[0].density = -1; });
    expect_node_fault("joints/0: connected is 2", [](NodeDesc& node) { node.joints[0].connected = 2; });
    expect_node_fault("joints/0: rules is 1", [](NodeDesc& node) { node.joints[0].rules = 1; });
    expect_node_fault("compound_trigger: parts/0",
                      [](NodeDesc& node) { node.compound_trigger = CompoundTrigger{{0}}; });
}

TEST(Faults, InSharedListsGiveTheirPlace) {
    expect_scene_fault("/settings: substeps", [](SceneDesc& desc) { desc.settings.substeps = 0; });
    expect_scene_fault("/shapes/0: ", [](SceneDesc& desc) { desc.shapes[0] = Sphere{-1}; });
    expect_scene_fault("/materials/0: ", [](SceneDesc& desc) { desc.materials[0].friction = -1; });
    expect_scene_fault("/meshes/0: it is null", [](SceneDesc& desc) { desc.meshes[0] = nullptr; });
    expect_scene_fault("/skins/0: a joint's node is 2",
                       [](SceneDesc& desc) { desc.skins = {{.joints = {2}}}; });
    expect_scene_fault("/joint_rules/0: limit 0: it has no axes",
                       [](SceneDesc& desc) { desc.joint_rules[0] = ComposedJoint{.limits = {{}}}; });
    expect_scene_fault("/animations/0: tracks/0: times must not decrease", [](SceneDesc& desc) {
        desc.animations = {{.tracks = {{.times = {1, 0}, .values = {0, 0}}}}};
    });
}

TEST(Faults, InAMeshAreFoundBeforeItIsRead) {
    expect_mesh_fault("a vertex's index is 24", [](Primitive& mesh) { mesh.indices[5] = 24; });
    expect_mesh_fault("the number of indices", [](Primitive& mesh) { mesh.indices.pop_back(); });
    expect_mesh_fault("positions[3] is not finite", [](Primitive& mesh) { mesh.positions[3].x = infinity; });
    expect_mesh_fault("normals has 23 items", [](Primitive& mesh) { mesh.normals.pop_back(); });
    expect_mesh_fault("morph_targets/0",
                      [](Primitive& mesh) { mesh.morph_targets = {std::vector<Vec3>(25)}; });
    expect_mesh_fault("influences", [](Primitive& mesh) { mesh.influences.resize(25); });
    expect_scene_fault("its mesh needs 3 joints, but its skin has 1", [](SceneDesc& desc) {
        desc.skins = {{.joints = {0}}};
        desc.nodes[0].skin = 0;
        desc.nodes[0].mesh = add_mesh(desc, {.positions = {{}}, .influences = {{2, 1}}});
    });
}

TEST(Faults, ThatOnlyScaleMakesNameTheNode) {
    expect_scene_fault("/nodes/1 \"ball\"", [](SceneDesc& desc) {
        desc.nodes[0].transform.scale = {1e-20f, 1e-20f, 1e-20f};
    });
    expect_scene_fault("its world transform is too large", [](SceneDesc& desc) {
        desc.nodes.insert(desc.nodes.end(), 8, {.transform = {.scale = {1e8f, 1, 1}}});
        for (NodeIndex node = 3; node < 10; ++node) desc.nodes[node].parent = node - 1;
    });
}

TEST(Faults, ACycleNeverHangsALookUp) {
    SceneDesc desc{.nodes = {{"a", 1}, {"b", 0}}};
    EXPECT_TRUE(refused([&] { (void)desc.find("a"); }, "cycle"));
    EXPECT_TRUE(refused([&] { (void)desc.world_matrix(0); }, "cycle"));
    EXPECT_TRUE(refused([&] { desc.infer_bodies(); }, "cycle"));
}

TEST(Faults, ANameStaysOnOneLineOfAMessage) {
    const SceneDesc desc{.nodes = {{.name = "a\"\n" + std::string(500, 'x'), .mesh = 0}}};
    EXPECT_TRUE(
        refused([&] { (void)resolve(desc); }, "/nodes/0 \"a\\\"?" + std::string(117, 'x') + "...\": mesh"));
}

}  // namespace
}  // namespace cairn::test
