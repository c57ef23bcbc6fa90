#include "fixture.hpp"

namespace cairn::test {
namespace {

template <class Kind>
bool fits_as(const Shape& model, Motion motion, Fit fit = Fit::Auto, Vec3 scale = {1, 1, 1}) {
    SceneDesc desc;
    add_model(
        desc, model,
        {.transform = {.scale = scale}, .body = NodeBody{motion}, .colliders = {{FromNode{.fit = fit}}}});
    return std::holds_alternative<Kind>(resolve(desc).bodies.at(0).colliders.at(0).shape);
}

float reach_of(const SceneDesc& desc, Vec3 direction, std::size_t body = 0) {
    return reach(surface_of(resolve(desc).bodies.at(body)), direction);
}

TEST(Fits, AutoRecognizesBoxesAndSpheres) {
    EXPECT_TRUE(fits_as<Box>(Box{{1, 2, 3}}, Motion::Dynamic));
    EXPECT_TRUE(fits_as<Sphere>(Sphere{}, Motion::Static));
    EXPECT_TRUE(fits_as<Convex>(Sphere{}, Motion::Dynamic, Fit::Auto, {1, 2, 1}));
    EXPECT_TRUE(fits_as<Convex>(Cylinder{}, Motion::Dynamic));
    EXPECT_TRUE(fits_as<Mesh>(Cylinder{}, Motion::Kinematic));
    EXPECT_TRUE(fits_as<Mesh>(Box{}, Motion::Dynamic, Fit::Triangles));
    EXPECT_TRUE(fits_as<Sphere>(Box{}, Motion::Dynamic, Fit::Sphere));
}

TEST(Fits, ARoomIsNotASolidBox) {
    SceneDesc desc;
    Primitive room = tessellate(Box{{5, 5, 5}});
    std::ranges::reverse(room.indices);
    desc.add_node({.mesh = add_mesh(desc, room), .colliders = {{}}});
    add_solid(desc, {}, {.body = NodeBody{}});
    Trial trial(desc);
    trial.run(2);
    EXPECT_TRUE(near(trial.world.pose(trial.body(1)).position, {0, -4.5f, 0}, 0.01f));
}

TEST(Fits, ABoxBoundsAnOffCentreMesh) {
    SceneDesc desc;
    add_model(desc, Convex{lopsided_hull()},
              {.transform = {.scale = {-2, 1, 1}}, .colliders = {{FromNode{.fit = Fit::Box}}}});
    EXPECT_NEAR(reach_of(desc, {1, 1, 1}), 0 + 2 + 0.7, 1e-5);
    EXPECT_NEAR(reach_of(desc, {-1, -1, -1}), 2 + 0 + 0.4, 1e-5);
}

TEST(FromNodes, TakesTheMeshesBelowButNotThoseOfOtherBodies) {
    SceneDesc desc;
    desc.add_node({.body = NodeBody{}, .colliders = {{}}});
    add_model(desc, Box{}, {.parent = 0, .transform = {{-2, 0, 0}}});
    add_model(desc, Box{}, {.parent = 1, .transform = {{5, 0, 0}}, .visible = false});
    add_model(desc, Box{}, {.parent = 0, .transform = {{9, 0, 0}}, .body = NodeBody{}});
    add_model(desc, Box{}, {.parent = 0, .transform = {{9, 0, 0}}, .active = false});
    for (const bool merge : {false, true}) {
        desc.nodes[0].colliders[0].geometry = FromNode{.merge = merge};
        const Trial trial(desc);
        EXPECT_EQ(trial.scene.bodies[0].colliders.size(), merge ? 1 : 2);
        EXPECT_NEAR(trial.world.mass_properties(trial.body(0)).mass, merge ? 6000 : 2000, 0.1);
        EXPECT_TRUE(near(trial.world.mass_properties(trial.body(0)).center_of_mass, {0.5f, 0, 0}));
    }
}

TEST(FromNodes, AnotherNodeIsTakenAsIfItStoodHere) {
    SceneDesc desc;
    add_model(desc, Box{}, {.transform = {{100, 0, 0}}, .active = false});
    add_model(desc, Box{}, {.parent = 0, .transform = {{1, 0, 0}}});
    desc.add_node(
        {.transform = {.translation = {10, 0, 0}, .scale = {2, 2, 2}}, .colliders = {{FromNode{.node = 0}}}});
    EXPECT_FLOAT_EQ(reach_of(desc, {1, 0, 0}), 13);
    EXPECT_FLOAT_EQ(reach_of(desc, {-1, 0, 0}), -9);
}

TEST(FromNodes, NodesShareOneCookedMesh) {
    SceneDesc desc;
    add_model(desc, Cylinder{}, {.colliders = {{}}});
    desc.clone(0, {}, {{5, 0, 0}, around({1, 2, 3}, 1), {1, 2, 3}});
    const ResolvedScene scene = resolve(desc);
    const auto cooked = [&](std::size_t body) {
        return std::get<Mesh>(scene.bodies.at(body).colliders.at(0).shape).mesh.vertices().data();
    };
    EXPECT_EQ(cooked(0), cooked(1));
}

TEST(Deformation, MorphWeightsComeFromTheNodeOrElseTheMesh) {
    Primitive cube = tessellate(Box{});
    cube.morph_targets = {cube.positions, std::vector<Vec3>(cube.positions.size(), {10, 0, 0})};
    SceneDesc desc;
    desc.meshes = {std::make_shared<SceneMesh>(SceneMesh{.primitives = {cube}, .weights = {1, 0}})};
    desc.add_node({.mesh = 0, .colliders = {{}}});
    desc.add_node({.mesh = 0, .weights = {3, 0.5f}, .colliders = {{FromMesh{}}}});
    EXPECT_FLOAT_EQ(reach_of(desc, {1, 0, 0}, 0), 0.5f + 0.5f);
    EXPECT_FLOAT_EQ(reach_of(desc, {1, 0, 0}, 1), 0.5f + 1.5f + 5);
}

TEST(Deformation, ASkinPlacesVerticesWhereverTheirNodeIs) {
    Dice dice;
    Primitive limb = tessellate(Convex{lopsided_hull()});
    for (const Vec3 point : limb.positions)
        limb.influences.insert(limb.influences.end(), {{0, 1 - point.y / 2}, {1, point.y / 2}});
    Mat4 lowered = identity_matrix;
    lowered[13] = -1;

    SceneDesc desc{.skins = {{.joints = {0, 1}, .inverse_binds = {identity_matrix, lowered}}}};
    desc.add_node({.transform = dice.transform()});
    desc.add_node({.parent = 0, .transform = {{0, 1, 0}, around({0, 0, 1}, 0.7f)}});
    desc.add_node(
        {.transform = dice.transform(), .mesh = add_mesh(desc, limb), .skin = 0, .colliders = {{}}});

    std::vector<Vec3> meant = limb.positions;
    for (Vec3& p : meant)
        p = (1 - p.y / 2) * to_world(desc, 0, p) + p.y / 2 * to_world(desc, 1, p - Vec3{0, 1, 0});
    for (int i = 0; i < 20; ++i) {
        const Vec3 direction = dice.direction();
        EXPECT_NEAR(reach_of(desc, direction), reach(meant, direction), 1e-4);
    }
}

}  // namespace
}  // namespace cairn::test
