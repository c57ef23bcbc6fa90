#include "fixture.hpp"

namespace cairn::test {
namespace {

SceneDesc scaled(const Shape& shape, Vec3 scale) {
    SceneDesc desc;
    add_solid(desc, {.shape = shape}, {.name = "thing", .transform = {.scale = scale}});
    return desc;
}

template <class Kind>
Kind exactly(const Kind& shape, Vec3 scale) {
    const ResolvedScene scene = resolve(scaled(shape, scale), {.exact = true});
    EXPECT_TRUE(scene.notices.empty());
    return std::get<Kind>(scene.bodies.at(0).colliders.at(0).shape);
}

/// Three nested nodes of any scale, the middle one a body, so that the shape is mirrored and sheared.
SceneDesc tangled(const Shape& shape, Dice& dice) {
    SceneDesc desc;
    desc.add_node({.transform = dice.transform()});
    desc.add_node(
        {.parent = 0, .transform = dice.transform(), .body = NodeBody{.motion = Motion::Kinematic}});
    const Transform offset = dice.transform();
    add_solid(desc, {.shape = shape, .position = offset.translation, .rotation = offset.rotation},
              {.parent = 1, .transform = dice.transform()});
    return desc;
}

std::vector<Vec3> true_surface(const SceneDesc& desc) {
    std::vector<Vec3> points = tessellate(desc.shapes[0], 64).positions;
    for (Vec3& point : points) point = to_world(desc, 2, desc.nodes[2].colliders[0].pose * point);
    return points;
}

TEST(Scale, ShapesKeepTheirKindWhereThatIsExact) {
    EXPECT_EQ(exactly(Box{{1, 2, 3}}, {2, -3, 0.5f}).half_extents, (Vec3{2, 6, 1.5f}));
    EXPECT_EQ(exactly(Sphere{2}, {-3, 3, 3}).radius, 6);
    const Capsule capsule = exactly(Capsule{1, 2, 0.5f}, {2, 2, 2});
    EXPECT_EQ((Vec3{capsule.radius, capsule.height, capsule.top_radius.value()}), (Vec3{2, 4, 1}));
    const Cylinder cone = exactly(Cylinder{1, 2, 0}, {2, 5, 2});
    EXPECT_EQ((Vec3{cone.radius, cone.height, cone.top_radius.value()}), (Vec3{2, 10, 0}));
    const Plane strip = exactly(Plane{.half_x = 2}, {3, 1, 7});
    EXPECT_EQ(strip.half_x, 6);
    EXPECT_EQ(strip.half_z, infinity);
    EXPECT_EQ(exactly(Convex{lopsided_hull(), {1, 2, 3}}, {2, 2, 1}).scale, (Vec3{2, 4, 3}));
}

TEST(Scale, AnExportersNoiseIsNotUnevenScale) {
    EXPECT_NEAR(exactly(Sphere{1}, {0.9999999f, 1.000001f, 1}).radius, 1, 1e-5);
}

TEST(Scale, PolyhedraAreExactUnderMirrorsAndShears) {
    const Primitive faces = tessellate(Convex{lopsided_hull()});
    const std::vector<Shape> shapes{Box{{0.3f, 0.5f, 1}}, Convex{lopsided_hull(), {1, 0.5f, 2}},
                                    Mesh{TriangleMesh(faces.positions, faces.indices), {2, 1, 0.5f}}};
    Dice dice;
    for (std::size_t round = 0; round < 90; ++round) {
        const SceneDesc desc = tangled(shapes[round % 3], dice);
        const ResolvedScene scene = resolve(desc, {.exact = true});
        ASSERT_TRUE(scene.notices.empty());
        const std::vector<Vec3> made = surface_of(scene.bodies.at(0)), meant = true_surface(desc);
        for (int i = 0; i < 20; ++i) {
            const Vec3 direction = dice.direction();
            ASSERT_NEAR(reach(made, direction), reach(meant, direction), 1e-4) << "round " << round;
        }
        ASSERT_GT(volume_of(tessellate(scene.bodies[0].colliders[0].shape)), 0) << "it is inside out";
    }
}

TEST(Scale, RoundShapesBecomeHullsJustInsideTheirTrueSurface) {
    const std::vector<Shape> shapes{Sphere{0.7f}, Capsule{0.4f, 1}, Cylinder{0.5f, 2}};
    Dice dice;
    for (std::size_t round = 0; round < 18; ++round) {
        const SceneDesc desc = tangled(shapes[round % 3], dice);
        const ResolvedScene scene = resolve(desc);
        ASSERT_TRUE(mentions(scene.notices, "is scaled unevenly, so a convex hull approximates it"));
        ASSERT_EQ(scene.notices[0].kind, NoticeKind::Approximated);
        const std::vector<Vec3> made = surface_of(scene.bodies.at(0)), meant = true_surface(desc);
        for (int i = 0; i < 20; ++i) {
            const Vec3 direction = dice.direction();
            const float width = reach(meant, direction) + reach(meant, -1 * direction);
            const float shortfall = (reach(meant, direction) - reach(made, direction)) / width;
            // Corners 22.5° apart both ways fall short by at most (1 - cos² 11.25°) / 2 of the width.
            ASSERT_LT(shortfall, 0.0191) << "round " << round;
            ASSERT_GT(shortfall, -0.002) << "round " << round;
        }
    }
}

TEST(Scale, ExactRefusesWhatItWouldApproximate) {
    const HeightField field({.columns = 2, .rows = 2, .heights = {0, 1, 2, 4}});
    for (const Shape& shape : std::vector<Shape>{Sphere{}, Capsule{}, Cylinder{}, Terrain{field}}) {
        const SceneDesc desc = scaled(shape, {-2, 1, 1});
        EXPECT_TRUE(refused([&] { (void)resolve(desc, {.exact = true}); }, "/nodes/0 \"thing\""));
        EXPECT_EQ(resolve(desc).notices.size(), 1);
    }
}

TEST(Scale, AMirroredHeightFieldKeepsItsSlope) {
    const HeightField field({.columns = 2, .rows = 2, .heights = {0, 1, 0, 1}});
    const std::vector<Vec3> points = surface_of(resolve(scaled(Terrain{field}, {-2, 1, 1})).bodies.at(0));
    ASSERT_FALSE(points.empty());
    for (const Vec3 point : points) EXPECT_FLOAT_EQ(point.y, 0.5f - point.x / 2);
}

TEST(Scale, ZeroLeavesAColliderOutAndOneZeroMakesASlab) {
    const ResolvedScene gone = resolve(scaled(Box{}, {0, 0, 0}));
    EXPECT_TRUE(gone.bodies.at(0).colliders.empty());
    EXPECT_TRUE(mentions(gone.notices, "the scale is zero"));

    const ResolvedScene flat = resolve(scaled(Box{}, {4, 0, 2}));
    EXPECT_TRUE(mentions(flat.notices, "slab"));
    const std::vector<Vec3> points = surface_of(flat.bodies.at(0));
    EXPECT_TRUE(
        near({reach(points, {1, 0, 0}), reach(points, {0, 1, 0}), reach(points, {0, 0, 1})}, {2, 0.005f, 1}));
}

TEST(Scale, MassFollowsTheScaledVolumeUnlessItIsGiven) {
    SceneDesc desc;
    const Transform big{.scale = {2, 3, -4}};
    add_solid(desc, {.shape = Box{}, .density = 10}, {.transform = big, .body = NodeBody{}});
    const MassDesc given{.mass = 5, .center_of_mass = Vec3{1, 1, 1}};
    add_solid(desc, {.shape = Box{}}, {.transform = big, .body = NodeBody{.mass = given}});
    const Trial trial(desc);
    EXPECT_FLOAT_EQ(trial.world.mass_properties(trial.body(0)).mass, 240);
    const MassProperties second = trial.world.mass_properties(trial.body(1));
    EXPECT_FLOAT_EQ(second.mass, 5);
    EXPECT_TRUE(near(trial.world.pose(trial.body(1)) * second.center_of_mass, {2, 3, -4}));
}

TEST(Scale, OneNoticeServesManyNodes) {
    SceneDesc desc = scaled(Sphere{}, {1, 2, 3});
    for (int i = 0; i < 9; ++i) desc.nodes.push_back(desc.nodes[0]);
    const ResolvedScene scene = resolve(desc);
    ASSERT_EQ(scene.notices.size(), 1);
    EXPECT_TRUE(mentions(scene.notices, "/nodes/2 \"thing\" and 7 more: the sphere"));
}

}  // namespace
}  // namespace cairn::test
