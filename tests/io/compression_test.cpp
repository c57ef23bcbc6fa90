/// The fixtures come from the encoders of the libraries that decode them.
#if CAIRN_HAS_DRACO
#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#endif

#include <random>

#include "io/fixture.hpp"
#include "io/gltf/meshopt.hpp"

namespace cairn::test {
namespace {

class GltfCompression : public GltfTest {
protected:
    GltfCompression() { add_node("", mesh(tetrahedron, tetrahedron_faces, false)); }

    void expect_the_tetrahedron(float tolerance) {
        const Imported scene = load();
        EXPECT_TRUE(same_points(world_vertices(scene.bodies.at(0)), tetrahedron, tolerance));
        EXPECT_TRUE(std::get<Mesh>(scene.bodies[0].colliders.at(0).shape).mesh.is_closed());
        EXPECT_TRUE(scene.notices.empty());
    }

    /// Changes one byte at a time of the buffer's end.
    void expect_damage_is_survived(std::size_t start) {
        const std::string sound = buffer;
        std::mt19937 random(3);
        int refused = 0;
        for (int round = 0; round < 300; ++round) {
            buffer = sound;
            buffer[start + random() % (sound.size() - start)] = static_cast<char>(random());
            refused += fault().empty() ? 0 : 1;
        }
        EXPECT_GT(refused, 0);
    }
};

class GltfMeshopt : public GltfCompression {
protected:
    void SetUp() override {
        if (!gltf::meshopt_function("meshopt_encodeVertexBuffer"))
            GTEST_SKIP() << "meshoptimizer is not installed";
        add("/buffers", "{'byteLength': 72, 'extensions': {'" + extension + "': {'fallback': true}}}");
    }

    template <class Result, class... Arguments>
    static Result call(const char* name, Arguments... arguments) {
        return reinterpret_cast<Result (*)(Arguments...)>(gltf::meshopt_function(name))(arguments...);
    }

    template <class... Arguments>
    void compress(const std::string& view, const std::string& members, const char* encoder,
                  Arguments... arguments) {
        std::string packed(4096, '\0');
        packed.resize(call<std::size_t>(encoder, packed.data(), packed.size(), arguments...));
        set("/bufferViews/" + view + "/buffer", "1");
        set("/bufferViews/" + view + "/extensions/" + extension,
            "{'buffer': 0, 'byteOffset': " + std::to_string(buffer.size()) +
                ", 'byteLength': " + std::to_string(packed.size()) + ", " + members + "}");
        add_view(packed);
    }

    void compress_vertices(const void* vertices, const std::string& filter = "NONE") {
        compress("0", "'mode': 'ATTRIBUTES', 'count': 4, 'byteStride': 12, 'filter': '" + filter + "'",
                 "meshopt_encodeVertexBuffer", vertices, std::size_t{4}, sizeof(Vec3));
    }

    void compress_indices(const std::string& mode, const char* encoder) {
        const std::vector<unsigned> indices(tetrahedron_faces.begin(), tetrahedron_faces.end());
        compress("1", "'mode': '" + mode + "', 'count': 12, 'byteStride': 2", encoder, indices.data(),
                 indices.size());
    }

    std::string extension = "EXT_meshopt_compression";
};

TEST_F(GltfMeshopt, VerticesAndTriangles) {
    const std::size_t start = buffer.size();
    compress_vertices(tetrahedron.data());
    compress_indices("TRIANGLES", "meshopt_encodeIndexBuffer");
    expect_the_tetrahedron(0);
    expect_damage_is_survived(start);
}

TEST_F(GltfMeshopt, FiltersAndIndexSequences) {
    // A signed mantissa of 24 bits, below an exponent of 8: here halves.
    std::vector<std::uint32_t> halves;
    for (const Vec3 v : tetrahedron) {
        for (const float x : {v.x, v.y, v.z})
            halves.push_back(0xFF000000u | static_cast<std::uint32_t>(2 * x));
    }
    extension = "KHR_meshopt_compression";
    compress_vertices(halves.data(), "EXPONENTIAL");
    compress_indices("INDICES", "meshopt_encodeIndexSequence");
    expect_the_tetrahedron(0);
}

TEST_F(GltfMeshopt, LayoutsThatTheLibraryWouldAbortOnAreRefused) {
    for (const auto& [member, value] : {std::pair<std::string, std::string>{"byteStride", "6"},
                                        {"filter", "'QUATERNION'"},
                                        {"mode", "'POINTS'"},
                                        {"count", "4e12"}}) {
        compress_vertices(tetrahedron.data());
        const std::string place = "/bufferViews/0/extensions/" + extension + "/" + member;
        set(place, value);
        EXPECT_TRUE(mentions(fault(), place));
    }
}

TEST_F(GltfCompression, Draco) {
    const std::size_t start = buffer.size();
    std::string packed = "DRACO";
#if CAIRN_HAS_DRACO
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(4);
    const int positions = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    for (std::uint32_t face = 0; face < 4; ++face) {
        const auto corner = [&](std::uint32_t i) { return &tetrahedron[tetrahedron_faces[3 * face + i]]; };
        builder.SetAttributeValuesForFace(positions, draco::FaceIndex(face), corner(0), corner(1), corner(2));
    }
    draco::Encoder encoder;
    encoder.SetAttributeQuantization(draco::GeometryAttribute::POSITION, 14);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(encoder.EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    packed.assign(encoded.data(), encoded.size());
#endif
    const std::string extension = "/meshes/0/primitives/0/extensions/KHR_draco_mesh_compression";
    set(extension, "{'attributes': {'POSITION': 0}, 'bufferView': " + add_view(packed) + "}");
    erase("/accessors/0/bufferView");
    erase("/accessors/1/bufferView");
    if (!CAIRN_HAS_DRACO) {
        EXPECT_TRUE(mentions(fault(), "needs Draco"));
        GTEST_SKIP() << "this build has no Draco";
    }
    expect_the_tetrahedron(3.0f / (1 << 14));

    set(extension + "/attributes/POSITION", "1");
    EXPECT_TRUE(mentions(fault(), extension + "/attributes/POSITION is 1"));
    set(extension + "/attributes/POSITION", "0");
    expect_damage_is_survived(start);
}

}  // namespace
}  // namespace cairn::test
