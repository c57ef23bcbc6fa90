#include "geometry/packing.hpp"

#include <gtest/gtest.h>

#include <cairn/error.hpp>
#include <cmath>

#include "geometry/hull_layout.hpp"
#include "samples.hpp"

namespace cairn::test {
namespace {

using core::make_shape;
using core::ShapeKind;

TEST(Packing, RejectsBadSizesByName) {
    const float nan = std::nanf("");
    const std::pair<Shape, const char*> cases[] = {
        {Sphere{-1}, "sphere radius must be above zero, got -1"},
        {Sphere{nan}, "sphere radius must be above zero, got NaN"},
        {Sphere{1e-20f}, "sphere radius must be at least 1e-9, got 1e-20"},
        {Box{{1, 0, 1}}, "box half extent y must be above zero, got 0"},
        {Box{{1, 1, infinity}}, "box half extent z must be at most 1e9, got inf"},
        {Capsule{0, 1}, "capsule radius must be above zero, got 0"},
        {Capsule{1, -1}, "capsule height must be zero or more, got -1"},
        {Capsule{1, 1, nan}, "capsule top radius must be zero or more, got NaN"},
        {Cylinder{0, 1, 0.0f}, "cylinder radius must be above zero, got 0"},
        {Cylinder{-1, 1, 1.0f}, "cylinder radius must be zero or more, got -1"},
        {Cylinder{1, 0}, "cylinder height must be above zero, got 0"},
        {Plane{1, -infinity}, "plane half_z must be above zero, got -inf"},
        {Plane{2e9f, 1}, "plane half_x must be at most 1e9, got 2e+09"},
        {Convex{}, "convex shape has an empty hull"},
        {Convex{cube_hull(1), {1, -2, 1}}, "convex scale y must be above zero, got -2"},
        {Convex{cube_hull(1e3f), {1e7f, 1, 1}}, "convex shape's scaled size must be at most 1e9, got 1e+10"},
    };
    for (const auto& [shape, message] : cases) {
        try {
            make_shape(shape, 0);
            ADD_FAILURE() << "accepted: " << message;
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::InvalidArgument);
            EXPECT_STREQ(error.what(), message);
        }
    }
    EXPECT_THROW(core::pack_geometry(Convex{}), Error);
}

TEST(Packing, MeasuresEachShape) {
    struct Case {
        Shape shape;
        ShapeKind kind;
        float core_reach, reach, inner_radius;
    };
    const Case cases[] = {
        {Sphere{2}, ShapeKind::Sphere, 0, 2, 2},
        {Capsule{1, 0, 2.0f}, ShapeKind::Sphere, 0, 2, 2},
        {Capsule{1, 4, 1.0f}, ShapeKind::Capsule, 2, 3, 1},
        {Capsule{1, 4, 2.0f}, ShapeKind::TaperedCapsule, 2, 4, 2},
        {Box{{2, 3, 6}}, ShapeKind::Box, 7, 7, 2},
        {Cylinder{3, 8}, ShapeKind::Cylinder, 5, 5, 3},
        {Cylinder{4, 6, 0.0f}, ShapeKind::Cylinder, 5, 5, 3},
        {Convex{cube_hull(0.5f), {12, 4, 6}}, ShapeKind::Hull, 7, 7, 2},
        {Plane{3, 4}, ShapeKind::Plane, 5, 5, core::huge},
        {Plane{}, ShapeKind::Plane, core::huge, core::huge, core::huge},
    };
    for (const Case& expected : cases) {
        const core::Shape shape = make_shape(expected.shape, 9);
        EXPECT_EQ(shape.kind, expected.kind);
        EXPECT_EQ(shape.data, shape.kind == ShapeKind::Hull ? 9u : 0u);
        EXPECT_FLOAT_EQ(shape.core_reach, expected.core_reach);
        EXPECT_FLOAT_EQ(shape.reach, expected.reach);
        EXPECT_FLOAT_EQ(shape.inner_radius, expected.inner_radius);
    }
}

TEST(Packing, KeepsEveryCornerOfALargeHullWhereverItLies) {
    const Hull hull = prism_hull(127, 1, 1);
    Packer packer;
    const core::u32 first = packer.pack(Convex{hull}).data;
    const core::Geometry geometry = {packer.cells.data()};
    const core::HullLayout layout = hull_layout(first, geometry);
    ASSERT_EQ(layout.vertex_count, 254u);
    ASSERT_EQ(layout.face_count, hull.faces().size());
    for (core::u32 face = 0; face < layout.face_count; ++face) {
        const core::GeometryCell list = geometry[layout.face_cell(face) + 1];
        std::vector<core::u32> corners;
        for (core::u32 i = 0; i < list.y; ++i) corners.push_back(hull_corner(first + list.x, i, geometry));
        EXPECT_EQ(corners, hull.faces()[face].corners);
    }
}

}  // namespace
}  // namespace cairn::test
