#include <cmath>

#include "io/fixture.hpp"

namespace cairn::test {
namespace {

class GltfMeshes : public GltfTest {
protected:
    std::vector<Vec3> loaded_vertices() { return world_vertices(load().bodies.at(0)); }
};

Mesh surface(const Imported& scene, std::size_t body) {
    return std::get<Mesh>(scene.bodies.at(body).colliders.at(0).shape);
}

/// Below zero if it is inside out.
float volume(const Mesh& shape) {
    const auto corner = [&](std::size_t i) { return shape.mesh.vertices()[shape.mesh.indices()[i]]; };
    float sum = 0;
    for (std::size_t i = 0; i < shape.mesh.indices().size(); i += 3) {
        const Vec3 a = corner(i), b = corner(i + 1), c = corner(i + 2);
        sum += a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) + a.z * (b.x * c.y - b.y * c.x);
    }
    return shape.mesh.is_closed() ? sum * shape.scale.x * shape.scale.y * shape.scale.z / 6 : 0;
}

TEST_F(GltfMeshes, AHullEnclosesEveryPrimitiveEvenPoints) {
    add_node("'mesh': 0", mesh(tetrahedron, {0, 1, 2}, true));
    add("/meshes/0/primitives",
        "{'mode': 0, 'attributes': {'POSITION': " + add_positions({{2, 2, 2}}) + "}}");
    std::vector<Vec3> expected = tetrahedron;
    expected.push_back({2, 2, 2});
    EXPECT_TRUE(same_points(loaded_vertices(), expected));
    EXPECT_TRUE(load().notices.empty());
}

TEST_F(GltfMeshes, ASurfaceHasOnlyTheVerticesOfItsTriangles) {
    std::vector<Vec3> vertices = tetrahedron;
    vertices.push_back({9, 9, 9});
    add_node("", mesh(vertices, tetrahedron_faces, false));
    add("/meshes/0/primitives", "{'mode': 1, 'attributes': {'POSITION': 0}}");
    EXPECT_TRUE(same_points(loaded_vertices(), tetrahedron));
    EXPECT_TRUE(surface(load(), 0).mesh.is_closed());
    EXPECT_TRUE(load().notices.empty());
}

TEST_F(GltfMeshes, StripsAndFansAreWoundAsTheFormatSays) {
    add_node("", mesh(tetrahedron, {0, 2, 1, 3, 0, 2}, false));
    set("/meshes/0/primitives/0/mode", "5");
    add_node("", mesh(tetrahedron, {0, 2, 1, 3, 2}, false));
    set("/meshes/1/primitives/0/mode", "6");
    add("/meshes/1/primitives",
        "{'attributes': {'POSITION': " + add_positions({tetrahedron.begin() + 1, tetrahedron.end()}) + "}}");
    for (const std::size_t body : {0, 1}) EXPECT_NEAR(volume(surface(load(), body)), 1, 1e-6);
}

TEST_F(GltfMeshes, InstancesShareASurfaceAndMirrorsKeepItRightSideOut) {
    const std::string collider = mesh(tetrahedron, tetrahedron_faces, false);
    add_node("", collider);
    add_node("'scale': [1, 2, 3], 'rotation': [0.1, 0.2, 0.3, 0.9]", "'motion': {}, " + collider);
    add_node("'scale': [-2, 1, 1]", collider);
    const Imported scene = load();
    EXPECT_EQ(surface(scene, 0).mesh.vertices().data(), surface(scene, 1).mesh.vertices().data());
    EXPECT_NEAR(volume(surface(scene, 1)), 6, 1e-4);
    EXPECT_NEAR(volume(surface(scene, 2)), 2, 1e-4);
    EXPECT_TRUE(same_points(world_vertices(scene.bodies[2]), {{0, 0, 0}, {-2, 0, 0}, {0, 2, 0}, {0, 0, 3}}));
}

TEST_F(GltfMeshes, ASurfaceNeedsSomeArea) {
    add_node("", mesh(tetrahedron, {0, 1, 1}, false));
    EXPECT_TRUE(mentions(fault(), "collider has no usable shape"));
}

TEST_F(GltfMeshes, AFlatHullBecomesASlab) {
    add_node("'scale': [500, 1, 500]", mesh({{-1, 0, -1}, {-1, 0, 1}, {1, 0, 1}, {1, 0, -1}}, {}, true));
    std::vector<Vec3> corners;
    for (const float y : {-0.005f, 0.005f})
        corners.insert(corners.end(), {{-500, y, -500}, {-500, y, 500}, {500, y, 500}, {500, y, -500}});
    EXPECT_TRUE(same_points(loaded_vertices(), corners, 1e-3f));
    EXPECT_TRUE(warns(load(), "flat"));
}

TEST_F(GltfMeshes, InstancesShareAHullAndMirrorsReflectIt) {
    const std::string collider = mesh(tetrahedron, {}, true);
    add_node("", collider);
    add_node("'scale': [1, 2, 3], 'rotation': [0.1, 0.2, 0.3, 0.9]", collider);
    add_node("'scale': [-2, 1, 1]", collider);
    const Imported scene = load();
    const auto convex = [&](std::size_t body) {
        return std::get<Convex>(scene.bodies.at(body).colliders.at(0).shape);
    };
    EXPECT_EQ(convex(0).hull.vertices().data(), convex(1).hull.vertices().data());
    EXPECT_TRUE(near(convex(1).scale, {1, 2, 3}));
    EXPECT_TRUE(same_points(world_vertices(scene.bodies[2]), {{0, 0, 0}, {-2, 0, 0}, {0, 2, 0}, {0, 0, 3}}));
}

TEST_F(GltfMeshes, ScaleAndMirrorsCarryDownATreeIntoACompound) {
    add_node("'children': [1], 'translation': [10, 0, 0], 'scale': [-1, 2, 1]", "'motion': {}");
    add_node("'translation': [1, 1, 0], 'rotation': [0, 0, 0.70710678, 0.70710678]",
             mesh(tetrahedron, {}, true));
    EXPECT_TRUE(same_points(loaded_vertices(), {{9, 2, 0}, {9, 4, 0}, {11, 2, 0}, {9, 2, 3}}));
}

TEST_F(GltfMeshes, StridedNormalizedIntegers) {
    add_node("", mesh(tetrahedron, {}, true));
    const std::string view = add_view(bytes_of<std::int16_t>(
        {9, -32768, 0, 0, 9, 9, 9, 32767, 0, 0, 9, 9, 9, 0, 32767, 0, 9, 9, 9, 0, 0, 16384}));
    set("/bufferViews/" + view + "/byteStride", "12");
    set("/accessors/0",
        "{'type': 'VEC3', 'componentType': 5122, 'normalized': true, 'count': 4, 'byteOffset': 2, "
        "'bufferView': " +
            view + "}");
    EXPECT_TRUE(same_points(loaded_vertices(), {{-1, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 0.5f}}));
}

TEST_F(GltfMeshes, SparseMorphTargetsFollowTheWeights) {
    add_node("", mesh(tetrahedron, {}, true));
    const std::string places = add_view(bytes_of<std::uint8_t>({3})),
                      values = add_view(bytes_of<Vec3>({{0, 0, 4}}));
    const std::string target =
        add("/accessors",
            "{'type': 'VEC3', 'componentType': 5126, 'count': 4, 'sparse': {'count': 1, "
            "'indices': {'componentType': 5121, 'bufferView': " +
                places + "}, 'values': {'bufferView': " + values + "}}}");
    set("/meshes/0/primitives/0/targets", "[{'POSITION': 0}, {'POSITION': " + target + "}]");
    set("/meshes/0/weights", "[0, 0.5]");
    EXPECT_TRUE(same_points(loaded_vertices(), {{0, 0, 0}, {1, 0, 0}, {0, 2, 0}, {0, 0, 5}}));

    set("/accessors/" + target + "/count", "3");
    EXPECT_TRUE(mentions(fault(), "/accessors/1/sparse/indices names element 3"));
}

TEST_F(GltfMeshes, AHullOverItsBudgetSaysSo) {
    std::vector<Vec3> ball;
    for (int i = 0; i < 2000; ++i) {
        const float y = static_cast<float>(i) / 1000 - 1, angle = 2.399963f * static_cast<float>(i);
        ball.push_back({std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle)});
    }
    add_node("", mesh(ball, {}, true));
    EXPECT_TRUE(warns(load(), "cut down to 255 vertices"));
}

}  // namespace
}  // namespace cairn::test
