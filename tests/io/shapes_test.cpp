#include <cmath>

#include "io/fixture.hpp"

namespace cairn::test {
namespace {

class GltfShapes : public GltfTest {
protected:
    /// Adds a node with one shape, and returns the shape as it is loaded.
    template <class Kind>
    Kind loaded(const std::string& type, const std::string& parameters,
                const std::string& scale = "[1, 1, 1]") {
        add_node("'scale': " + scale, shape(type, parameters));
        scene = load();
        return std::get<Kind>(scene.bodies.back().colliders.at(0).shape);
    }

    Imported scene;
};

TEST_F(GltfShapes, Defaults) {
    EXPECT_EQ(loaded<Box>("box", "{}").half_extents, (Vec3{0.5f, 0.5f, 0.5f}));
    EXPECT_EQ(loaded<Sphere>("sphere", "{}").radius, 0.5f);

    const auto capsule = loaded<Capsule>("capsule", "{}");
    EXPECT_EQ(capsule.height, 0.5f);
    EXPECT_EQ(capsule.radius, 0.25f);
    EXPECT_FALSE(capsule.top_radius);

    const auto plane = loaded<Plane>("plane", "{}", "[3, 1, 2]");
    EXPECT_EQ(plane.half_x, infinity);
    EXPECT_EQ(plane.half_z, infinity);
    EXPECT_FALSE(plane.two_sided);
}

TEST_F(GltfShapes, ScaleIsExactWhereTheKindAllowsAndItsSignIsIgnored) {
    EXPECT_EQ(loaded<Box>("box", "{'size': [1, 2, 4]}", "[1, -2, 3]").half_extents, (Vec3{0.5f, 2, 6}));
    EXPECT_EQ(loaded<Sphere>("sphere", "{'radius': 2}", "[-3, 3, 3.00001]").radius, 6);

    const auto capsule = loaded<Capsule>("capsule", "{'height': 2, 'radiusBottom': 1}", "[2, 2, 2]");
    EXPECT_EQ(capsule.height, 4);
    EXPECT_EQ(capsule.radius, 2);
    EXPECT_EQ(capsule.top_radius, 0.5f);

    const auto cone =
        loaded<Cylinder>("cylinder", "{'height': 1, 'radiusBottom': 1, 'radiusTop': 0}", "[2, -5, 2]");
    EXPECT_EQ(cone.height, 5);
    EXPECT_EQ(cone.radius, 2);
    EXPECT_EQ(cone.top_radius, 0);
    EXPECT_EQ(scene.bodies.back().rotation, Quat{});

    const auto plane = loaded<Plane>("plane", "{'sizeX': 2, 'sizeZ': 4, 'doubleSided': true}", "[3, 0, 5]");
    EXPECT_EQ(plane.half_x, 3);
    EXPECT_EQ(plane.half_z, 10);
    EXPECT_TRUE(plane.two_sided);
    EXPECT_TRUE(scene.notices.empty());
}

TEST_F(GltfShapes, AnUnevenlyScaledSphereBecomesAHullOnItsEllipsoid) {
    loaded<Convex>("sphere", "{'radius': 1}", "[1, 2, 3]");
    const std::vector<Vec3> points = world_vertices(scene.bodies.at(0));
    EXPECT_GT(points.size(), 100u);
    for (const Vec3 p : points) EXPECT_NEAR(std::hypot(p.x, p.y / 2, p.z / 3), 1, 1e-5);
    EXPECT_TRUE(warns(scene, "sphere is scaled unevenly"));
}

TEST_F(GltfShapes, UnevenlyScaledCapsulesAndCylindersBecomeHullsOnTheirSurfaces) {
    loaded<Convex>("capsule", "{'height': 2, 'radiusBottom': 1, 'radiusTop': 1}", "[1, 3, 1]");
    for (const Vec3 p : world_vertices(scene.bodies.back())) {
        EXPECT_NEAR(std::hypot(p.x, std::abs(p.y / 3) - 1, p.z), 1, 1e-5);
    }
    loaded<Convex>("cylinder", "{'height': 2, 'radiusBottom': 1, 'radiusTop': 0.5}", "[4, 1, 1]");
    for (const Vec3 p : world_vertices(scene.bodies.back())) {
        EXPECT_NEAR(std::hypot(p.x / 4, p.z), 0.75 - 0.25 * p.y, 1e-5);
    }
    EXPECT_EQ(scene.notices.size(), 2u);
}

TEST_F(GltfShapes, AShearedBoxIsExactlyItsHull) {
    add_node("'children': [1], 'scale': [2, 1, 1]");
    add_node("'rotation': [0, 0, 0.38268343, 0.92387953]", shape("box", "{'size': [2, 2, 2]}"));
    scene = load();
    const float r = std::sqrt(2.0f);
    std::vector<Vec3> corners;
    for (const float z : {-1.0f, 1.0f})
        corners.insert(corners.end(), {{2 * r, 0, z}, {-2 * r, 0, z}, {0, r, z}, {0, -r, z}});
    EXPECT_TRUE(same_points(world_vertices(scene.bodies.at(0)), corners));
    EXPECT_TRUE(scene.notices.empty());
}

TEST_F(GltfShapes, AShearedPlaneKeepsItsPoints) {
    add_node("'children': [1], 'scale': [2, 1, 1]");
    add_node("'rotation': [0, 0, 0.38268343, 0.92387953]", shape("plane"));
    const float r = std::sqrt(5.0f);
    EXPECT_TRUE(near(rotate(load().bodies.at(0).rotation, {0, 1, 0}), {-1 / r, 2 / r, 0}));
}

TEST_F(GltfShapes, ZeroScaleDisablesAShape) {
    add_node("'scale': [0, 0, 0]", "'motion': {}, " + shape("box"));
    scene = load();
    EXPECT_TRUE(scene.bodies.at(0).colliders.empty());
    EXPECT_TRUE(warns(scene, "scale is zero"));
}

TEST_F(GltfShapes, ZeroScaleOnSomeAxesLeavesAThinShape) {
    loaded<Convex>("box", "{}", "[4, 0, 2]");
    const std::vector<Vec3> points = world_vertices(scene.bodies.at(0));
    EXPECT_EQ(points.size(), 8u);
    for (const Vec3 p : points)
        EXPECT_TRUE(near({std::abs(p.x), std::abs(p.y), std::abs(p.z)}, {2, 0.005f, 1}));
    EXPECT_TRUE(warns(scene, "flat"));
    EXPECT_TRUE(near(loaded<Box>("box", "{}", "[0, 2, 0]").half_extents, {1, 0.005f, 0.005f}));
}

}  // namespace
}  // namespace cairn::test
