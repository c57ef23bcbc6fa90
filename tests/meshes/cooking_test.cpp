#include <algorithm>
#include <limits>

#include "samples.hpp"
#include "world/fixture.hpp"

namespace cairn::test {
namespace {

MassProperties mass_of(const Shape& shape) {
    World world({.device = {.kind = DeviceKind::Cpu}});
    return world.mass_properties(world.add_body({.colliders = {collider(shape)}}));
}

TEST(MeshCooking, AClosedMeshWeighsAsItsSolidHoweverItIsWoundOrShared) {
    Soup soup = box_soup({1, 1, 3}, 3);
    for (Vec3& vertex : soup.vertices) vertex.y += 5;
    Soup inside_out = soup;
    std::ranges::reverse(inside_out.indices);
    for (const Soup& variant : {soup, inside_out, unshared(soup)}) {
        const Mesh mesh = variant.shape({1, 2, 1});
        EXPECT_TRUE(mesh.mesh.is_closed());
        const MassProperties mass = mass_of(mesh);
        EXPECT_NEAR(mass.mass, 6000, 0.01);
        EXPECT_TRUE(is_near(mass.center_of_mass, {0, 10, 0}, 1e-5f));
        EXPECT_TRUE(is_near(mass.inertia, 500 * Vec3{4 + 9, 1 + 9, 1 + 4}, 0.05f));
    }
}

TEST(MeshCooking, ARingWeighsAsATorus) {
    const MassProperties mass = mass_of(ring_soup(2, 0.5f, 128, 128).shape());
    EXPECT_NEAR(mass.mass / (1000 * 2 * pi * pi * 2 * 0.25f), 1, 2e-3);
    EXPECT_NEAR(std::max({mass.inertia.x, mass.inertia.y, mass.inertia.z}) / mass.mass, 4 + 0.75f * 0.25f,
                0.01);
}

TEST(MeshCooking, AnOpenMeshWeighsAsASheet) {
    const Mesh mesh = grid_soup(4, 0.25f).shape({3, 1, 4});
    EXPECT_FALSE(mesh.mesh.is_closed());
    const MassProperties mass = mass_of(mesh);
    EXPECT_NEAR(mass.mass, 1000 * 12 * 0.05, 0.01);
    EXPECT_TRUE(is_near(mass.inertia, 50 * Vec3{16, 25, 9}, 0.01f));
}

TEST(MeshCooking, BadMeshesAreRefused) {
    const auto refused = [](std::string_view cause, const Soup& soup, const MeshOptions& options = {}) {
        return fails(ErrorCode::InvalidArgument, cause,
                     [&] { TriangleMesh(soup.vertices, soup.indices, options); });
    };
    const std::vector<Vec3> corners = {{}, x_axis, z_axis};
    const Soup good = {corners, {0, 1, 2}};
    EXPECT_TRUE(refused("triangles, got 0", {corners, {}}));
    EXPECT_TRUE(refused("three indices", {corners, {0, 1, 2, 0}}));
    EXPECT_TRUE(refused("triangle 1 has vertex 3", {corners, {0, 1, 2, 0, 1, 3}}));
    EXPECT_TRUE(refused("vertex 1 must be finite",
                        {{{}, {0, std::numeric_limits<float>::quiet_NaN(), 0}, z_axis}, {0, 1, 2}}));
    EXPECT_TRUE(refused("has an area", {{{}, x_axis, 2 * x_axis}, {0, 1, 2, 1, 1, 1}}));
    EXPECT_TRUE(refused("1 triangle_materials", good, {.materials = {{}}}));
    EXPECT_TRUE(refused("triangle 0 has material 1", good, {{{}}, {1}}));
    EXPECT_TRUE(refused("material 0: friction", good, {{{.friction = -1}}, {0}}));
    EXPECT_TRUE(refused("255 materials", good, {std::vector<Material>(256), {0}}));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "an empty mesh", [] { mass_of(Mesh{}); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "mesh scale y", [&] { mass_of(good.shape({1, -1, 1})); }));
}

TEST(MeshCooking, BadFieldsAreRefused) {
    const auto refused = [](std::string_view cause, const HeightFieldDesc& desc) {
        return fails(ErrorCode::InvalidArgument, cause, [&] { HeightField{desc}; });
    };
    const std::vector<float> four(4);
    EXPECT_TRUE(refused("from 2 to 4097", {1, 4, four}));
    EXPECT_TRUE(refused("from 2 to 4097", {4098, 2, std::vector<float>(8196)}));
    EXPECT_TRUE(refused("2 x 3 heights", {2, 3, four}));
    EXPECT_TRUE(refused("height 2 must be finite", {2, 2, {0, 0, infinity, 0}}));
    EXPECT_TRUE(refused("1 x 1 cells", {2, 2, four, {}, {0, 0}}));
    EXPECT_TRUE(refused("1 x 1 cells", {2, 2, four, {{}, {}}}));
    EXPECT_TRUE(refused("cell 0 has material 1", {2, 2, four, {{}}, {1}}));
    EXPECT_TRUE(refused("is a hole", {2, 2, four, {}, {HeightFieldDesc::hole}}));
    EXPECT_TRUE(refused("thickness", {2, 2, four, {}, {}, -1}));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "an empty mesh", [] { mass_of(Terrain{}); }));
    EXPECT_TRUE(
        fails(ErrorCode::InvalidArgument, "terrain scale x", [] { mass_of(terrain(field_desc(1, 1), 0)); }));
}

}  // namespace
}  // namespace cairn::test
