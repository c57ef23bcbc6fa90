/// The cooking of deformable meshes.
#include <algorithm>

#include "deformable/cooking/cooked.hpp"
#include "geometry/inside.hpp"
#include "rigs.hpp"

namespace cairn::test {
namespace {

testing::AssertionResult is_refused(std::string_view cause, const std::function<void()>& call) {
    return fails(ErrorCode::InvalidArgument, cause, call);
}

TEST(DeformableMeshes, FaultsNameTheirElement) {
    const std::vector<Vec3> points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0.5f, 0.5f, 0}};
    EXPECT_TRUE(is_refused("tetrahedron 1 is flat", [&] {
        DeformableMesh::solid(points, Vertices{0, 1, 2, 3, 0, 1, 2, 4});
    }));
    EXPECT_TRUE(is_refused("triangle 2 is degenerate", [&] {
        DeformableMesh::cloth(points, Vertices{0, 1, 4, 0, 1, 3, 1, 4, 2});
    }));
    EXPECT_TRUE(is_refused("triangle 0 is degenerate", [&] {
        DeformableMesh::cloth(points, Vertices{0, 1, 1});
    }));
    EXPECT_TRUE(is_refused("segment 1 has no length", [&] {
        DeformableMesh::rope(std::array{points[0], points[1], points[1]});
    }));
    EXPECT_TRUE(is_refused("vertex 4 is in no tetrahedron", [&] {
        DeformableMesh::solid(points, Vertices{0, 1, 2, 3});
    }));
    EXPECT_TRUE(is_refused("triangle 1 names vertex 5", [&] {
        DeformableMesh::cloth(points, Vertices{0, 1, 2, 3, 4, 5});
    }));
    EXPECT_TRUE(is_refused("takes 4 indices", [&] { DeformableMesh::solid(points, Vertices{0, 1, 2}); }));
    EXPECT_TRUE(is_refused("vertex 1 is not finite", [&] {
        DeformableMesh::rope(std::array{Vec3{}, Vec3{std::nanf("")}});
    }));
    EXPECT_TRUE(is_refused("at least 2 points", [&] { DeformableMesh::rope({}); }));
    EXPECT_TRUE(is_refused("warp", [&] { DeformableMesh::cloth(points, Vertices{0, 1, 2}, {}); }));
    EXPECT_TRUE(is_refused("one cell", [&] { DeformableMesh::sheet(1, 1, 0, 4); }));
    EXPECT_TRUE(is_refused("closed mesh", [&] { DeformableMesh::filled(points, Vertices{0, 1, 2}); }));
}

/// Returns how many elements there are.
std::size_t check_patches(const DeformableMesh& mesh) {
    const std::vector<core::GeometryCell>& cells = core::cooked_of(mesh)->cells;
    const core::MeshTables& tables = core::cooked_of(mesh)->tables;
    EXPECT_LE(tables.patches, core::cooked_of(mesh)->blocks());
    std::size_t count = 0, clashes = 0;
    const auto under = [&](const core::GeometryCell& cell) {
        return std::span(cells).subspan(cell.x, cell.y);
    };
    for (const core::GeometryCell& phase : under({tables.phases_at, tables.phases, 0, 0})) {
        std::vector<const void*> patch_of(tables.particles), batch_of(tables.particles);
        for (const core::GeometryCell& patch : under(phase)) {
            for (const core::GeometryCell& batch : under(patch)) {
                for (const auto [a, b, c, d] : under({batch.y, batch.z, 0, 0})) {
                    const std::array all = {a, b, c, d};
                    for (const std::uint32_t particle :
                         std::span(all).first(std::array{4u, 3u, 4u, 3u, 2u}[batch.x])) {
                        clashes += batch_of[particle] == &batch ||
                                           (patch_of[particle] != nullptr && patch_of[particle] != &patch)
                                       ? 1
                                       : 0;
                        batch_of[particle] = &batch;
                        patch_of[particle] = &patch;
                    }
                }
                count += batch.z;
            }
        }
    }
    EXPECT_EQ(clashes, 0u);
    return count;
}

TEST(DeformableMeshes, NothingThatRunsAtOnceSharesAParticle) {
    EXPECT_EQ(check_patches(DeformableMesh::block({1, 1, 1}, 20, 17, 19)), 5u * 20 * 17 * 19);
    EXPECT_EQ(check_patches(DeformableMesh::sheet(1, 1, 90, 90)), 2u * 90 * 90 + 3 * 90 * 90 - 2 * 90);
    EXPECT_EQ(check_patches(DeformableMesh::line({}, x_axis, 3000)), 5999u);

    std::vector<Vec3> fan = {{}};
    Vertices indices;
    for (std::uint32_t i = 0; i < 200; ++i) {
        fan.push_back(heading(float(i) * pi / 100));
        indices.insert(indices.end(), {0, 1 + i, 1 + (i + 1) % 200});
    }
    EXPECT_EQ(check_patches(DeformableMesh::cloth(fan, indices)), 400u);
}

DeformableSurface torus(float major, float minor) {
    constexpr std::uint32_t around = 48, across = 24;
    DeformableSurface ring;
    for (std::uint32_t i = 0; i < around * across; ++i) {
        const std::uint32_t u = i / across, v = i % across, next = (u + 1) % around * across;
        const Vec3 tube = minor * heading(2 * pi * float(v) / across);
        ring.positions.push_back((major + tube.x) * heading(2 * pi * float(u) / around) + tube.z * y_axis);
        const std::uint32_t a = u * across + (v + 1) % across, b = next + (v + 1) % across;
        ring.indices.insert(ring.indices.end(), {i, a, b, i, b, next + v});
    }
    return ring;
}

TEST(DeformableMeshes, FillingKeepsTheVolumeAndThinParts) {
    const DeformableSurface fat = torus(1, 0.4f), thin = torus(1, 0.04f);
    const auto mesh = DeformableMesh::filled(fat.positions, fat.indices, 16);
    EXPECT_NEAR(volume_of(mesh, mesh.vertices()) / (2 * pi * pi * 0.16f), 1, 0.06f);

    const auto hoop = DeformableMesh::filled(thin.positions, thin.indices, 10);
    for (const Vec3 point : thin.positions)
        EXPECT_LT(distance(point,
                           std::ranges::min(hoop.vertices(), {}, [&](Vec3 v) { return distance(v, point); })),
                  0.21f);

    World world({.device = {.kind = DeviceKind::Cpu}});
    const DeformableSurface box =
        world.surface(world.add_deformable({.form = SoftBody{DeformableMesh::block({2, 1, 0.5f}, 1, 1, 1)}}));
    const auto refilled = DeformableMesh::filled(box.positions, box.indices, 8);
    EXPECT_EQ(refilled.indices().size(), 4u * 5 * 8 * 4 * 2);
    EXPECT_NEAR(volume_of(refilled, refilled.vertices()), 1, 1e-3f);
}

TEST(DeformableMeshes, TheSkinFollowsAnyAffineMap) {
    const DeformableSurface ring = torus(1, 0.4f);
    const auto mesh = DeformableMesh::filled(ring.positions, ring.indices);
    const auto map = [](Vec3 v) { return Vec3{2 * v.x + v.y, v.y + 1, 0.5f * v.z - v.x}; };
    std::vector<Vec3> moved;
    for (const Vec3 vertex : mesh.vertices()) moved.push_back(map(vertex));
    World world({.device = {.kind = DeviceKind::Cpu}});
    const Deformable body = world.add_deformable({.form = SoftBody{mesh}});
    world.set_vertex_positions(body, moved);
    const DeformableSurface skin = world.surface(body);
    EXPECT_EQ(skin.indices, ring.indices);
    for (std::size_t i = 0; i < ring.positions.size(); ++i)
        EXPECT_TRUE(is_near(skin.positions[i], map(ring.positions[i]), 1e-4f));
}

}  // namespace
}  // namespace cairn::test
