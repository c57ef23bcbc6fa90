#include "io/fixture.hpp"

namespace cairn::test {
namespace {

class GltfVisuals : public GltfTest {
protected:
    GltfVisuals() {
        mesh(tetrahedron, tetrahedron_faces, false);
        add_node("'mesh': 0", shape("box"));
    }

    void set_attribute(const std::string& name, const std::string& accessor) {
        set("/meshes/0/primitives/0/attributes/" + name, accessor);
    }

    void use_image(const std::string& image) {
        set("/images", "[" + image + "]");
        set("/textures", "[{'source': 0}]");
        set("/materials/0/pbrMetallicRoughness/baseColorTexture/index", "0");
        set("/meshes/0/primitives/0/material", "0");
    }

    Primitive primitive() { return load().desc.meshes.at(0)->primitives.at(0); }
};

TEST_F(GltfVisuals, MaterialsKeepTheirColoursAndGltfsDefaults) {
    set("/materials",
        "[{}, {'name': 'glass', 'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': [0.25, "
        "0.5, 1, 0.5], "
        "'metallicFactor': 0, 'roughnessFactor': 0.125}}, "
        "{'extensions': {'KHR_materials_pbrSpecularGlossiness': {'diffuseFactor': [1, 0, 0, 1]}}}]");
    set("/meshes/0/primitives/0/material", "1");
    const std::vector<Appearance> looks = load().desc.appearances;
    EXPECT_EQ(looks.at(0).metallic, 1);
    EXPECT_EQ(looks.at(1).color, (Color{0.25f, 0.5f, 1, 0.5f}));
    EXPECT_EQ(looks[1].roughness, 0.125f);
    EXPECT_EQ(looks[1].transparency, Transparency::Blend);
    EXPECT_EQ(looks.at(2).color, (Color{1, 0, 0, 1}));
    EXPECT_EQ(primitive().appearance, 1u);
}

TEST_F(GltfVisuals, ImagesComeFromFilesViewsAndDataUris) {
    write("wood grain.png", "pixels");
    for (const std::string& image :
         {std::string("{'uri': 'wood%20grain.png'}"), "{'bufferView': " + add_view("pixels") + "}",
          "{'uri': 'data:image/png;base64," + base64("pixels") + "'}"}) {
        use_image(image);
        set("/samplers", "[{'wrapS': 33071, 'magFilter': 9728}]");
        set("/textures/0/sampler", "0");
        const Texture texture = load().desc.appearances.at(0).texture.value();
        EXPECT_EQ(bytes_of(*texture.bytes), "pixels") << image;
        EXPECT_TRUE(texture.nearest && texture.wrap_u == Wrap::Clamp && texture.wrap_v == Wrap::Repeat);
    }
}

TEST_F(GltfVisuals, TextureCoordinatesAreChosenAndTransformed) {
    use_image("{'bufferView': " + add_view("pixels") + "}");
    set_attribute("TEXCOORD_1", add_floats("VEC2", 4, {0, 0, 1, 0, 0, 1, 1, 1}));
    set("/materials/0/pbrMetallicRoughness/baseColorTexture/extensions/KHR_texture_transform",
        "{'texCoord': 1, 'offset': [0, 1], 'rotation': 1.57079633, 'scale': [0.5, 0.25]}");
    const auto coordinates = primitive().texcoords;
    EXPECT_TRUE(near({coordinates.at(1)[0], coordinates[1][1], 0}, {0, 0.5f, 0}));
    EXPECT_TRUE(near({coordinates.at(2)[0], coordinates[2][1], 0}, {0.25f, 1, 0}));
}

TEST_F(GltfVisuals, AttributesFollowTheVerticesThatAPrimitiveUses) {
    mesh(tetrahedron, {3, 1, 2}, false);
    set("/meshes/0/primitives/0/indices", "3");
    set_attribute("NORMAL", "0");
    set_attribute("COLOR_0", "0");
    const Primitive part = primitive();
    ASSERT_EQ(part.positions.size(), 3u);
    EXPECT_EQ(part.positions.at(part.indices.at(0)), tetrahedron[3]);
    EXPECT_EQ(part.normals, part.positions);
    EXPECT_EQ(part.colors.at(part.indices[1]), (Color{1, 0, 0, 1}));
}

TEST_F(GltfVisuals, FaultsInTheLookDoNotStopThePhysics) {
    use_image("{'uri': 'gone.png'}");
    set_attribute("NORMAL", "9");
    set("/meshes/1/primitives/0/attributes/POSITION", "9");
    const Imported scene = load();
    EXPECT_EQ(scene.bodies.size(), 1u);
    EXPECT_EQ(scene.desc.meshes.at(0)->primitives.at(0).positions, tetrahedron);
    for (const char* place :
         {"/images/0/uri", "/meshes/0/primitives/0/attributes/NORMAL", "the mesh is not shown"})
        EXPECT_TRUE(warns(scene, place));
}

TEST_F(GltfVisuals, ASkinMovesACollisionMeshWithItsJoints) {
    set_attribute("JOINTS_0", add_floats("VEC4", 4, std::vector<float>(16)));
    set_attribute("WEIGHTS_0", add_floats("VEC4", 4, {1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}));
    const std::string binds = add_floats("MAT4", 1, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1});
    set("/skins", "[{'joints': [1], 'inverseBindMatrices': " + binds + "}]");
    add_node("'translation': [0, 6, 0]");
    set("/nodes/0/skin", "0");
    set("/nodes/0/extensions/@physics/collider/geometry", "{'mesh': 0}");
    EXPECT_TRUE(
        same_points(world_vertices(load().bodies.at(0)), {{0, 5, 0}, {1, 5, 0}, {0, 7, 0}, {0, 5, 3}}));
}

TEST_F(GltfVisuals, InstancesBecomeChildren) {
    set("/nodes/0/extensions/EXT_mesh_gpu_instancing/attributes/TRANSLATION", "0");
    set("/nodes/0/extensions/KHR_node_visibility/visible", "false");
    const std::vector<NodeDesc> nodes = load().desc.nodes;
    ASSERT_EQ(nodes.size(), 5u);
    EXPECT_FALSE(nodes[0].mesh || nodes[0].visible);
    EXPECT_TRUE(nodes[4].parent == 0u && nodes[4].mesh == 0u);
    EXPECT_EQ(nodes[4].transform.translation, tetrahedron[3]);
}

TEST_F(GltfVisuals, TheInfoListsWhatTheFileHoldsDeclaredOrNot) {
    set("/asset/generator", "'by hand'");
    set("/scenes", "[{}, {'name': 'yard', 'nodes': [0]}]");
    set("/scene", "1");
    set("/cameras", "[{}]");
    set("/materials/0/extensions/KHR_materials_sheen", "{}");
    set("/extensionsRequired", "['ACME_wind']");
    const GltfInfo info = gltf_info(load().desc).value();
    EXPECT_EQ(info.generator, "by hand");
    EXPECT_EQ(info.scenes.at(info.scene.value()), "yard");
    EXPECT_EQ(info.not_shown, std::vector<std::string>{"cameras"});

    using Row = std::tuple<std::string, bool, GltfSupport>;
    std::vector<Row> rows;
    for (const GltfExtension& each : info.extensions)
        rows.emplace_back(each.name, each.required, each.support);
    EXPECT_EQ(rows, (std::vector<Row>{{"ACME_wind", true, GltfSupport::Unsupported},
                                      {"KHR_implicit_shapes", false, GltfSupport::Read},
                                      {"KHR_materials_sheen", false, GltfSupport::Cosmetic},
                                      {"KHR_physics_rigid_bodies", false, GltfSupport::Read}}));
    EXPECT_FALSE(gltf_info(SceneDesc{}));
}

}  // namespace
}  // namespace cairn::test
