/// Cooked distance fields, against the distances of shapes that have a formula.
#include <random>

#include "geometry/cooked.hpp"
#include "geometry/inside.hpp"
#include "geometry/mesh_layout.hpp"
#include "solids.hpp"

namespace cairn::test {
namespace {

struct Field {
    TriangleMesh mesh;
    Vec3 scale{1, 1, 1};

    [[nodiscard]] std::pair<float, Vec3> at(Vec3 p) const {
        const core::Geometry cells = {const_cast<core::GeometryCell*>(core::cooked_of(mesh)->cells.data())};
        const core::Shape shape = {{scale.x, scale.y, scale.z}, core::ShapeKind::Mesh, 0, 1, 1, 1};
        const auto [distance, n] =
            core::mesh_layout(shape, cells).sdf(cells).clearance({p.x, p.y, p.z}, cells);
        return {distance, {n.x, n.y, n.z}};
    }
};

void for_points_within(float reach, const std::function<void(Vec3)>& visit) {
    std::mt19937 engine(7);
    std::uniform_real_distribution<float> within(-reach, reach);
    for (int i = 0; i < 20000; ++i) visit({within(engine), within(engine), within(engine)});
}

TEST(SdfCooking, ARingHasTheDistancesAndNormalsOfATorus) {
    const Field field = {scenes::ring_mesh(ring_radius, ring_tube, 64)};
    const float cell = 2 * (ring_radius + ring_tube) / 64;
    for_points_within(0.45f, [&](Vec3 p) {
        const Vec3 away = p - (ring_radius / length({p.x, 0, p.z})) * Vec3{p.x, 0, p.z};
        const float exact = length(away) - ring_tube;
        const auto [distance, normal] = field.at(p);
        ASSERT_NEAR(distance, exact, 0.5f * cell + 0.15f * std::abs(exact)) << p;
        // A facet of the tube leans by up to 11°.
        if (std::abs(exact) < 2 * cell) {
            ASSERT_LT(angle_between(normal, away), 15 * degree) << p;
        }
    });
}

TEST(SdfCooking, FlatFacesAreExactUnderAnyScaleAndWinding) {
    BoxSoup inside_out = BoxSoup().add({-0.5f, -0.5f, -0.5f}, {0.5f, 0.5f, 0.5f});
    std::ranges::reverse(inside_out.indices);
    const Field field = {inside_out.cook(20), {3, 0.5f, 1}};
    for_points_within(0.3f, [&](Vec3 p) {
        const auto [distance, normal] = field.at({3 * p.x, 0.25f + 0.05f * p.y, p.z});
        ASSERT_NEAR(distance, 0.05f * p.y, 2e-5f) << p;
        ASSERT_TRUE(is_near(normal, y_axis, 1e-3f)) << p;
    });
}

TEST(SdfCooking, PartsThatCutThroughEachOtherBecomeTheirUnion) {
    const Field field = {BoxSoup()
                             .add({-1, -0.3f, -0.3f}, {0.2f, 0.3f, 0.3f})
                             .add({-0.2f, -0.3f, -0.3f}, {1, 0.3f, 0.3f})
                             .cook(50)};
    for (float x = -0.6f; x < 0.6f; x += 0.013f) {
        const auto [distance, normal] = field.at({x, 0.15f, 0});
        ASSERT_NEAR(distance, -0.15f, 0.01f) << x;
        ASSERT_LT(angle_between(normal, y_axis), 10 * degree) << x;
    }
}

TEST(SdfCooking, WhatCannotHaveAFieldIsRefusedWithTheCause) {
    const auto refused = [](const char* cause, const BoxSoup& soup, const MeshOptions& options) {
        return fails(ErrorCode::InvalidArgument, cause,
                     [&] { TriangleMesh(soup.vertices, soup.indices, options); });
    };
    const BoxSoup whole = BoxSoup().add({0, 0, 0}, {1, 1, 1});
    BoxSoup open = whole, miswound = whole;
    open.indices.resize(open.indices.size() - 3);
    std::swap(miswound.indices[0], miswound.indices[1]);
    EXPECT_TRUE(refused("closed mesh", open, {.sdf_resolution = 16}));
    EXPECT_TRUE(refused("wound the wrong way", miswound, {.sdf_resolution = 16}));
    EXPECT_TRUE(refused("from 8 to 512", whole, {.sdf_resolution = 7}));
    EXPECT_TRUE(refused("from 8 to 512", whole, {.sdf_resolution = 513}));
    EXPECT_TRUE(refused("materials", whole, {{Material{}}, std::vector<std::uint8_t>(12), 16}));
    EXPECT_TRUE(refused("two cells thick", BoxSoup().add({0, 0, 0}, {1, 0.01f, 1}), {.sdf_resolution = 16}));
    EXPECT_TRUE(refused("too far", BoxSoup().add({1e5f, 0, 0}, {1e5f + 1, 1, 1}), {.sdf_resolution = 16}));
}

}  // namespace
}  // namespace cairn::test
