#include "geometry/bounds.hpp"

#include <gtest/gtest.h>

#include "reference.hpp"
#include "samples.hpp"

namespace cairn::test {
namespace {

using core::huge;

core::Aabb bounds_of(const Shape& shape, const Pose& pose) {
    Packer packer;
    const core::Shape packed = packer.pack(shape);
    return shape_bounds(packed, to_transform(pose), {packer.cells.data()});
}

TEST(Bounds, TouchTheShapeOnAllSixSides) {
    Random random(1);
    for (const Family family : families) {
        for (int i = 0; i < 100; ++i) {
            const Shape shape = family == Family::Plane ? Plane{2, 0.5f} : random_shape(family, 1, random);
            const Pose pose = {random.within(3), random.rotation()};
            const core::Aabb box = bounds_of(shape, pose);
            const Solid solid(shape, pose);
            for (const Point& axis : {Point{1, 0, 0}, Point{0, 1, 0}, Point{0, 0, 1}}) {
                ASSERT_NEAR(dot(point_of(box.high), axis), solid.extent(axis), 3e-6) << name_of(family);
                ASSERT_NEAR(dot(point_of(box.low), axis), -solid.extent(-1 * axis), 3e-6) << name_of(family);
            }
        }
    }
}

void expect_box(const core::Aabb& box, const Point& low, const Point& high) {
    EXPECT_LT(norm(point_of(box.low) - low), 1e-6);
    EXPECT_LT(norm(point_of(box.high) - high), 1e-6);
}

TEST(Bounds, OfAnEndlessPlaneAreTightOnlyAlongAnAlignedNormal) {
    const Vec3 position = {1, 2, 3};
    const Point bottom = {-huge, -huge, -huge};
    expect_box(bounds_of(Plane{}, {position}), bottom, {huge, 2, huge});
    expect_box(bounds_of(Plane{}, {position, turn({0, 1, 0}, 1)}), bottom, {huge, 2, huge});
    expect_box(bounds_of(Plane{}, {position, turn({0, 0, 1}, core::pi / 2)}), {1, -huge, -huge},
               {huge, huge, huge});
    expect_box(bounds_of(Plane{}, {position, turn({0, 0, 1}, 1e-3f)}), bottom, {huge, huge, huge});
    expect_box(bounds_of(Plane{.two_sided = true}, {position}), {-huge, 2, -huge}, {huge, 2, huge});
    expect_box(bounds_of(Plane{.half_x = 4}, {position}), {-3, 2, -huge}, {5, 2, huge});
}

}  // namespace
}  // namespace cairn::test
