/// What an export keeps of the file that its scene came from.
#include "export/sources.hpp"

namespace cairn::test {
namespace {

using Pointers = std::set<std::string>;

TEST_F(FromSource, OnlyWhatMovedChanges) {
    EXPECT_EQ(changes(source, json_in(save(load(), "same.gltf"))), Pointers{});
    EXPECT_TRUE(notices.empty());

    Scene scene(load(), on_cpu);
    scene.stop(0);
    run(scene, 30);
    const json after = json_in(save(scene.current(), "later.gltf"));
    EXPECT_EQ(changes(source, after),
              (Pointers{"/animations/0/extras",
                        "/nodes/1/extensions/KHR_physics_rigid_bodies/motion/linearVelocity",
                        "/nodes/1/matrix", "/nodes/1/translation"}));
    // In the parent, which doubles all.
    EXPECT_NEAR(after["nodes"][1]["translation"][1].get<float>(), 4 - 9.81 / 8 / 2, 0.01);
}

TEST_F(FromSource, EditsReachTheFileAndKeepTheirNeighbours) {
    SceneDesc desc = load();
    desc.appearances[0].color = {1, 0, 0, 1};
    desc.materials[0].restitution = 0.25f;
    desc.nodes[1].body->linear_damping = 1;
    desc.animations[0].tracks[0].values[3] = 5;
    desc.add_collider(2, {.shape = Box{}});

    const SceneDesc again = through_file(desc, "edited.gltf");
    EXPECT_EQ(again.animations.at(0).tracks.at(0).values, desc.animations[0].tracks[0].values);
    const json after = json_in(saved.back());
    EXPECT_EQ(changes(source["materials"], after["materials"]),
              Pointers{"/0/pbrMetallicRoughness/baseColorFactor"});
    EXPECT_EQ(after["animations"][0]["channels"][0], source["animations"][0]["channels"][1]);
    EXPECT_EQ(after["nodes"][1]["extensions"][physics]["motion"]["extras"],
              R"({"tuned": true, "cairn": {"linearDamping": 1}})"_json);
    const json& lists = after["extensions"][physics];
    EXPECT_EQ(lists["physicsMaterials"][0],
              R"({"name": "rubber", "restitution": 0.25, "staticFriction": 0.6})"_json);
    EXPECT_EQ(lists["collisionFilters"][0],
              R"({"collisionSystems": ["toys"], "collideWithSystems": ["layer 0", "toys"]})"_json);
}

TEST_F(FromSource, AFileElsewhereCarriesItsImages) {
    const SceneDesc desc = load();
    for (const char* name : {"other/far.gltf", "packed.GLB"}) {
        const SceneDesc again = through_file(desc, name);
        const std::vector<std::byte>& image = *again.appearances.at(0).texture.value().bytes;
        EXPECT_EQ(std::string(reinterpret_cast<const char*>(image.data()), image.size()), png);
        EXPECT_EQ(again.animations.at(0).tracks.at(0).values, desc.animations[0].tracks[0].values);
        EXPECT_EQ(changes(source, json_in(saved.back())),
                  (Pointers{"/images/0/bufferView", "/images/0/mimeType", "/images/0/uri"}));
    }
    EXPECT_EQ(load_gltf(to_glb(desc).bytes).nodes.size(), desc.nodes.size());
}

TEST_F(FromSource, TheChosenSceneBecomesTheDefault) {
    load();
    const json after = json_in(save(load_gltf(folder / "in.gltf", {.scene = 1}), "spare.gltf"));
    EXPECT_EQ(changes(source, after), Pointers{"/scene"});
}

TEST_F(FromSource, InstancesStayInstancesUntilOneIsTouched) {
    source["extensionsUsed"].push_back("EXT_mesh_gpu_instancing");
    source["nodes"][1]["extensions"]["EXT_mesh_gpu_instancing"] = {{"attributes", {{"TRANSLATION", 3}}}};
    SceneDesc desc = load();
    ASSERT_EQ(desc.nodes.size(), 7u);
    desc.add_joint(desc.add_node({.name = "hook"}), 1, BallJoint{});
    desc.add_joint(1, 7, RopeJoint{20});

    json after = json_in(save(desc, "folded.gltf"));
    ASSERT_EQ(after["nodes"].size(), 6u);
    EXPECT_EQ(after["nodes"][1]["mesh"], 0);
    EXPECT_EQ(after["nodes"][1]["extensions"][physics]["joint"]["connectedNode"], 5);

    desc.nodes[6].transform.translation.y = 1;
    after = json_in(save(desc, "expanded.gltf"));
    EXPECT_EQ(after.dump().find("EXT_mesh_gpu_instancing"), std::string::npos);
    EXPECT_EQ(after["nodes"][6], R"({"mesh": 0, "translation": [2, 1, 0]})"_json);
    EXPECT_FALSE(after["nodes"][1].contains("mesh"));
}

TEST_F(FromSource, RemovingNodesGivesUpTheSourceAndSaysSo) {
    SceneDesc desc = load();
    desc.nodes.pop_back();
    const SceneDesc again = through_file(desc);
    EXPECT_TRUE(noticed("were removed"));
    EXPECT_FALSE(json_in(saved.back()).contains("cameras"));
    EXPECT_TRUE(again.appearances.at(0).texture);
    EXPECT_EQ(divergence(desc, again, 10), 0);
}

TEST_F(Export, OmiBecomesKhrWithTheSameMotion) {
    const SceneDesc desc = load_gltf(write("omi.gltf", R"({
        "asset": {"version": "2.0"},
        "extensionsUsed": ["OMI_physics_body", "OMI_physics_shape", "OMI_physics_joint"],
        "extensions": {
            "OMI_physics_shape": {"shapes": [{"type": "capsule", "capsule": {"radius": 0.5, "height": 2.5}}]},
            "OMI_physics_joint": {"physicsJoints": [{"limits": [
                {"linearAxes": [0, 1, 2], "angularAxes": [0, 1], "min": 0, "max": 0}]}]}},
        "nodes": [
            {"translation": [1, 0, 0], "children": [1], "extensions": {"OMI_physics_body": {
                "motion": {"type": "dynamic", "inertiaDiagonal": [0, 0, 0]},
                "collider": {"shape": 0, "physicsMaterial": -1}}}},
            {"translation": [-1, 0, 0], "extensions": {"OMI_physics_joint": {"joint": 0, "connectedNode": 2}}},
            {}]})"));
    EXPECT_EQ(divergence(desc, through_file(desc, "khr.gltf"), 30), 0);
    const json after = json_in(saved.back());
    EXPECT_EQ(after.dump().find("OMI"), std::string::npos);
    EXPECT_EQ(after["extensions"]["KHR_implicit_shapes"]["shapes"][0]["capsule"],
              R"({"height": 1.5, "radiusBottom": 0.5, "radiusTop": 0.5})"_json);
    EXPECT_EQ(
        after["nodes"][0]["extensions"][physics],
        R"({"motion": {"mass": 1, "centerOfMass": [0, 0, 0]}, "collider": {"geometry": {"shape": 0}}})"_json);
}

}  // namespace
}  // namespace cairn::test
