#include "io/fixture.hpp"

namespace cairn::test {
namespace {

class GltfFiles : public GltfTest {
protected:
    GltfFiles() {
        add_node("'name': 'rock'", "'motion': {}, " + mesh(tetrahedron, tetrahedron_faces, false));
    }

    static testing::AssertionResult reads(const std::filesystem::path& path,
                                          const GltfOptions& options = {}) {
        return same_points(world_vertices(import_file(path, options).bodies.at(0)), tetrahedron);
    }

    std::filesystem::path with_uri(const std::string& uri) {
        set("/buffers/0/uri", "'" + uri + "'");
        return write("model/scene.gltf", text());
    }
};

TEST_F(GltfFiles, TheContentsDecideTheFormatNotTheExtension) {
    EXPECT_TRUE(reads(write("A.GLTF", text())));
    EXPECT_TRUE(reads(write("b.glb", glb())));
    EXPECT_TRUE(reads(write("misnamed.gltf", glb())));
}

TEST_F(GltfFiles, ByteOrderMarksLineEndingsAndIndicesWithFractionsAreFine) {
    set("/nodes/0/extensions/@physics/collider/geometry/mesh", "0.0");
    set("/accessors/0/count", "4e0");
    std::string windows = "\xEF\xBB\xBF";
    for (const char letter : text()) windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    EXPECT_TRUE(reads(write("windows.gltf", windows)));
}

TEST_F(GltfFiles, BufferNamesMayBeEscapedOrNot) {
    write("model/données/a b.bin", buffer);
    write("model/50%20.bin", buffer);
    for (const char* uri : {"donn%C3%A9es/a%20b.bin", "données/a b.bin", ".\\\\données\\\\a b.bin",
                            "../model/données/a b.bin", "50%20.bin", "50%2520.bin"}) {
        EXPECT_TRUE(reads(with_uri(uri))) << uri;
    }
}

TEST_F(GltfFiles, ABufferOutsideTheFolderNeedsPermission) {
    const std::filesystem::path outside = write("model-other/data.bin", buffer);
    std::filesystem::create_directories(folder / "model");
    std::filesystem::create_symlink(outside, folder / "model/link.bin");
    for (const std::string& uri :
         {std::string("../model-other/data.bin"), std::string("%2e%2e%2fmodel-other/data.bin"),
          std::string("link.bin"), std::string("missing/../link.bin"), outside.string()}) {
        EXPECT_TRUE(mentions(fault_of(with_uri(uri)), "leaves the file's folder")) << uri;
        EXPECT_TRUE(reads(with_uri(uri), {.allow_outside_folder = true})) << uri;
    }
}

TEST_F(GltfFiles, ImagesAreConfinedToo) {
    write("secret.png", "secret");
    set("/images", "[{'uri': '../secret.png'}]");
    set("/textures", "[{'source': 0}]");
    set("/materials", "[{'pbrMetallicRoughness': {'baseColorTexture': {'index': 0}}}]");
    const std::filesystem::path path = write("model/scene.gltf", text());
    const Imported confined = import_file(path);
    EXPECT_FALSE(confined.desc.appearances.at(0).texture);
    EXPECT_TRUE(warns(confined, "/images/0/uri: it is '../secret.png', which leaves"));
    EXPECT_TRUE(load_gltf(path, {.allow_outside_folder = true}).appearances.at(0).texture);
}

TEST_F(GltfFiles, BytesOpenOtherFilesOnlyInAFolderThatIsGiven) {
    const std::string whole = glb();
    EXPECT_EQ(load_gltf(std::as_bytes(std::span(whole))).meshes.at(0)->primitives.at(0).positions,
              tetrahedron);

    write("data.bin", buffer);
    set("/buffers/0/uri", "'data.bin'");
    const std::string json = text();
    EXPECT_THROW((void)load_gltf(std::as_bytes(std::span(json))), Error);
    EXPECT_EQ(load_gltf(std::as_bytes(std::span(json)), {}, folder).meshes.at(0)->primitives.at(0).positions,
              tetrahedron);
}

TEST_F(GltfFiles, NamesMayRepeatOrBeMissing) {
    add_node("'name': 'rock'", "'motion': {}");
    add_node("", "'motion': {}");
    add_node("'name': 'crème/brûlée 100%'", "'motion': {}");
    const Imported scene = load();
    ASSERT_EQ(scene.bodies.size(), 4u);
    for (const NodeIndex node : scene.body_nodes) EXPECT_EQ(scene.desc.find(scene.desc.path_of(node)), node);
}

TEST_F(GltfFiles, AUriWithASchemeIsNeverFollowed) {
    const std::string inside = write("model/data.bin", buffer).string();
    for (const std::string& uri : {"file://" + inside, "/" + inside, "made-up:" + inside}) {
        EXPECT_TRUE(mentions(fault_of(with_uri(uri), {.allow_outside_folder = true}), "never fetched"))
            << uri;
    }
}

TEST_F(GltfFiles, MissingAndShortBuffersAreNamed) {
    EXPECT_TRUE(mentions(fault_of(with_uri("gone.bin")), "/buffers/0/uri names 'gone.bin'"));
    EXPECT_TRUE(mentions(fault_of(with_uri(".")), "not a regular file"));
    EXPECT_TRUE(mentions(fault_of(with_uri("a%00b")), "not a path"));
    EXPECT_TRUE(mentions(fault_of(with_uri("data:;base64,AA*A")), "not a base64 digit"));
    write("model/short.bin", buffer.substr(0, 10));
    EXPECT_TRUE(mentions(fault_of(with_uri("short.bin")), "/buffers/0/byteLength is 72"));
}

TEST_F(GltfFiles, WhatIsNotGltfIsRefused) {
    EXPECT_TRUE(mentions(fault_of(write("photo.glb", "\x89PNG")), "not glTF"));
    EXPECT_TRUE(mentions(fault_of(write("wide.gltf", "\xFF\xFE{")), "UTF-16"));
    EXPECT_TRUE(mentions(fault_of(write("other.json", "{}")), "/asset/version is missing"));
    EXPECT_TRUE(mentions(fault_of(folder / "absent.glb"), "absent.glb: the file cannot be read"));
    EXPECT_TRUE(mentions(fault_of(folder), "not a regular file"));
}

TEST_F(GltfFiles, EveryTruncationIsRefused) {
    for (const std::string& whole : {text(), glb()}) {
        for (std::size_t size = 0; size < whole.size(); ++size) {
            ASSERT_NE(fault_of(write("cut", whole.substr(0, size))), "") << size;
        }
    }
}

TEST_F(GltfFiles, AbsurdNestingIsRefusedAndAHugeObjectIsQuick) {
    const std::string head = R"({"asset": {"version": "2.0"}, "extras": )";
    EXPECT_TRUE(mentions(fault_of(write("deep.gltf", head + std::string(1'000'000, '['))), "/extras/0/0"));

    // Quadratic time would pass the test's limit.
    std::string members;
    for (int i = 0; i < 500'000; ++i) members += '"' + std::to_string(i) + "\": 0, ";
    EXPECT_EQ(fault_of(write("wide.gltf", head + "{" + members + "\"0\": 1}}")), "");
    const std::string node =
        "0, \"nodes\": [{" + members.substr(0, members.find("\"2000\"")) + "\"mesh\": 0}]}";
    EXPECT_TRUE(mentions(fault_of(write("wide.gltf", head + node)), "/nodes/0 has 2001 members"));
}

}  // namespace
}  // namespace cairn::test
