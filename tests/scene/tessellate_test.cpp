#include "fixture.hpp"

namespace cairn::test {
namespace {

TEST(Tessellation, EnclosesTheVolumeOfItsShape) {
    const auto volume = [](const Shape& shape) { return volume_of(tessellate(shape, 256)); };
    EXPECT_FLOAT_EQ(volume(Box{{1, 2, 3}}), 48);
    EXPECT_NEAR(volume(Sphere{1}), 4 * pi / 3, 2e-3);
    EXPECT_NEAR(volume(Capsule{1, 2}), 4 * pi / 3 + 2 * pi, 3e-3);
    EXPECT_NEAR(volume(Capsule{1, 0.2f, 0.5f}), 4 * pi / 3, 2e-3);  // One end swallows the other.
    EXPECT_NEAR(volume(Cylinder{1, 3, 0}), pi, 1e-3);
    EXPECT_NEAR(volume(Cylinder{1, 3, 2}), 7 * pi, 3e-3);
    const Hull corner(std::vector<Vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    EXPECT_FLOAT_EQ(volume(Convex{corner, {1, 2, 3}}), 1);
}

/// On a convex shape, no point lies beyond the plane that touches it at a vertex.
TEST(Tessellation, NormalsAreThoseOfTheTangentPlanes) {
    for (const Shape& shape :
         std::vector<Shape>{Sphere{}, Box{}, Capsule{0.8f, 1, 0.2f}, Capsule{0, 1, 0.5f},
                            Cylinder{0.2f, 1, 0.7f}, Convex{lopsided_hull(), {3, 1, 2}}}) {
        const Primitive surface = tessellate(shape, 12);
        ASSERT_EQ(surface.normals.size(), surface.positions.size());
        for (std::size_t i = 0; i < surface.normals.size(); ++i) {
            const Vec3 normal = surface.normals[i];
            ASSERT_NEAR(length(normal), 1, 1e-5);
            ASSERT_NEAR(reach(surface.positions, normal), dot(surface.positions[i], normal), 1e-5)
                << shape.index();
        }
    }
}

TEST(Tessellation, PlanesAndTerrainFaceUp) {
    const Primitive plane = tessellate(Plane{.half_x = 2}, 32, 7);
    EXPECT_EQ(reach(plane.positions, {1, 0, 1}), 9);
    EXPECT_EQ(plane.normals.at(0), (Vec3{0, 1, 0}));

    const HeightField field(
        {.columns = 3, .rows = 2, .heights = {0, 1, 2, 0, 1, 2}, .cells = {0, HeightFieldDesc::hole}});
    const Primitive slope = tessellate(Terrain{field, {2, 2, 1}});
    EXPECT_EQ(slope.indices.size(), 6);
    EXPECT_TRUE(near(slope.normals.at(0), std::sqrt(0.5f) * Vec3{-1, 1, 0}));
}

TEST(Tessellation, RefusesBadInput) {
    EXPECT_TRUE(refused([] { (void)tessellate(Sphere{}, 2); }, "segments"));
    EXPECT_TRUE(refused([] { (void)tessellate(Sphere{-1}); }, "radius"));
    EXPECT_TRUE(refused([] { (void)tessellate(Plane{}, 32, infinity); }, "reach"));
}

}  // namespace
}  // namespace cairn::test
