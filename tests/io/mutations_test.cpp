/// Spoils a file that has one of everything. A crash, a hang, or an error of another kind fails these tests.
#include <nlohmann/json.hpp>
#include <random>
#include <set>

#include "io/fixture.hpp"

namespace cairn::test {
namespace {

class GltfMutations : public GltfTest {
protected:
    GltfMutations() {
        add_node(
            "'name': 'rock', 'mesh': 0, 'skin': 0, 'weights': [0.5], 'children': [1], 'scale': [1, 2, 1]",
            "'motion': {'mass': 2, 'inertiaDiagonal': [1, 0, 1], 'linearVelocity': [1, 0, 0]}, " +
                mesh(tetrahedron, tetrahedron_faces, true));
        add_node("'rotation': [0, 0, 0, 1]", "'joint': {'connectedNode': 2, 'joint': 0}");
        add_node("'children': [3], 'matrix': [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -3, 0, 1]",
                 "'trigger': {'nodes': [3]}, " + shape("capsule", "{'height': 1, 'radiusTop': 1}",
                                                       "'physicsMaterial': 0, 'collisionFilter': 0"));
        add_node("'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'TRANSLATION': 0}}}",
                 "'trigger': {'geometry': {'node': 0}}");
        set("/scene", "0");
        set("/scenes", "[{'nodes': [0, 2]}]");
        set("/extensionsRequired", "['@physics']");
        set("/extensions/@physics",
            "{'physicsMaterials': [{'restitution': 0.5, 'frictionCombine': 'minimum'}], "
            "'collisionFilters': [{'collisionSystems': ['a'], 'collideWithSystems': ['a']}], "
            "'physicsJoints': [{'limits': [{'linearAxes': [0, 1], 'min': 0, 'max': 1, 'stiffness': 9}], "
            "'drives': [{'type': 'angular', 'axis': 1, 'damping': 1, 'velocityTarget': 1}]}]}");

        const std::string fours = add_floats("VEC4", 4, std::vector<float>(16, 0.25f));
        set("/meshes/0/primitives/0/attributes",
            "{'POSITION': 0, 'NORMAL': 0, 'JOINTS_0': " + fours + ", 'WEIGHTS_0': " + fours + "}");
        set("/meshes/0/primitives/0/targets", "[{'POSITION': 0}]");
        set("/meshes/0/primitives/0/material", "0");
        set("/accessors/0/sparse",
            "{'count': 1, 'indices': {'bufferView': 1, 'componentType': 5123}, 'values': {'bufferView': 0}}");
        set("/skins", "[{'joints': [1]}]");
        set("/materials", "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]");
        set("/textures", "[{'source': 0}]");
        set("/images", "[{'bufferView': 0}]");
        add_channel("'node': 2, 'path': 'translation'", {0, 1}, {0, 0, 0, 1, 1, 1});
        add_channel("/nodes/0/extensions/@physics/motion/mass", {0, 1}, {1, 2});
    }

    /// Empty if the contents load and resolve.
    static std::string fault_in(const std::string& contents) {
        try {
            (void)resolve(load_gltf(std::as_bytes(std::span(contents))));
        } catch (const Error& error) {
            return error.what();
        }
        return "";
    }
};

TEST_F(GltfMutations, EachValueInTurnGivesASceneOrAnErrorWithAPointer) {
    ASSERT_EQ(fault_in(text()), "");
    const nlohmann::json sound = nlohmann::json::parse(text()), leaves = sound.flatten();
    std::set<std::string> places;
    for (const auto& leaf : leaves.items()) {
        for (nlohmann::json::json_pointer place(leaf.key()); !place.empty(); place.pop_back())
            places.insert(place.to_string());
    }

    const nlohmann::json spoilers = nlohmann::json::parse(
        R"([null, -1, 0, 1, 3, 0.5, 1e9, 1e30, 1e-30, "", true, [], {}, [[0]], [0, 0]])");
    std::size_t refused = 0;
    for (const std::string& place : places) {
        for (const nlohmann::json& spoiler : spoilers) {
            nlohmann::json spoiled = sound;
            spoiled[nlohmann::json::json_pointer(place)] = spoiler;
            const std::string message = fault_in(spoiled.dump());
            EXPECT_TRUE(message.empty() || message[0] == '/') << place << " = " << spoiler << ": " << message;
            refused += message.empty() ? 0 : 1;
        }
    }
    EXPECT_GT(refused, places.size() * spoilers.size() / 3);
}

TEST_F(GltfMutations, RandomBytesGiveASceneOrAnError) {
    const std::string whole = glb();
    std::mt19937 random(2);
    int refused = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string damaged = whole;
        damaged[random() % damaged.size()] = static_cast<char>(round % 2 ? '0' + random() % 10 : random());
        refused += fault_in(damaged).empty() ? 0 : 1;
    }
    EXPECT_GT(refused, 1000);
}

TEST_F(GltfMutations, SharingCannotMultiplyASmallFileIntoAHugeScene) {
    set("/accessors/0", "{'type': 'VEC3', 'componentType': 5126, 'count': 1000000}");
    for (int i = 0; i < 1000; ++i) add("/meshes/0/primitives/0/targets", "{'POSITION': 0}");
    EXPECT_TRUE(mentions(fault(), "more data than a file of this size can hold"));
}

}  // namespace
}  // namespace cairn::test
