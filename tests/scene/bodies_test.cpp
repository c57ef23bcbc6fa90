#include "fixture.hpp"

namespace cairn::test {
namespace {

using Nodes = std::vector<NodeIndex>;

TEST(Owners, AColliderBelongsToTheNearestBodyOrIsStatic) {
    SceneDesc desc;
    add_solid(desc, {}, {.parent = 3});  // A child may come before its parent.
    desc.add_node({.body = NodeBody{}});
    add_solid(desc, {}, {.parent = 1});
    add_solid(desc, {}, {.parent = 2, .body = NodeBody{}});
    add_solid(desc, {});
    add_solid(desc, {}, {.parent = 4});
    const ResolvedScene scene = resolve(desc);
    EXPECT_EQ(scene.body_nodes, (Nodes{1, 3, 4, 5}));
    EXPECT_EQ(scene.collider_nodes, (std::vector<Nodes>{{2}, {0, 3}, {4}, {5}}));
    EXPECT_EQ(scene.bodies[1].motion, Motion::Dynamic);
    EXPECT_EQ(scene.bodies[3].motion, Motion::Static);
}

TEST(Owners, HiddenBranchesAreSimulatedAndInactiveOnesAreNot) {
    SceneDesc desc;
    desc.add_node({.active = false});
    add_solid(desc, {}, {.parent = 0, .body = NodeBody{}});
    desc.add_node({.visible = false});
    add_solid(desc, {}, {.parent = 2, .body = NodeBody{}});
    EXPECT_EQ(resolve(desc).body_nodes, Nodes{3});
}

TEST(Owners, ACompoundTriggerIsOneGroupWithOneFilter) {
    SceneDesc desc;
    desc.shapes = {Box{}};
    desc.filters = {{.membership = 8}};
    desc.add_node({});
    desc.add_node({.compound_trigger = CompoundTrigger{.parts = {2, 3}, .filter = 0}});
    for (const float x : {-2.0f, 2.0f, 9.0f})
        desc.add_node({.parent = 1,
                       .transform = {{x, 0, 0}},
                       .colliders = {{.geometry = SharedShape{}, .trigger = true}}});
    const ResolvedScene scene = resolve(desc);
    ASSERT_EQ(scene.collider_nodes, (std::vector<Nodes>{{2, 3}, {4}}));
    for (const ColliderDesc& part : scene.bodies[0].colliders) {
        EXPECT_EQ(part.trigger_group, 1);
        EXPECT_EQ(part.filter.membership, 8);
    }
    EXPECT_EQ(scene.bodies[1].colliders[0].trigger_group, 4);
    EXPECT_EQ(scene.bodies[1].colliders[0].filter.membership, 1);
}

TEST(Bodies, AWorldMatrixIsTheProductOfTheTransforms) {
    Dice dice;
    SceneDesc desc;
    desc.add_node({.transform = dice.transform()});
    for (NodeIndex node = 0; node < 5; ++node) desc.add_node({.parent = node, .transform = dice.transform()});
    const Mat4 m = desc.world_matrix(5);
    const auto column = [&](std::size_t i) { return Vec3{m[4 * i], m[4 * i + 1], m[4 * i + 2]}; };
    EXPECT_TRUE(
        near(column(0) + 2 * column(1) + 3 * column(2) + column(3), to_world(desc, 5, {1, 2, 3}), 1e-4f));
}

TEST(Bodies, VelocityTurnsWithTheNodeButDoesNotScale) {
    SceneDesc desc;
    desc.add_node({.transform = {.rotation = around({0, 0, 1}, pi / 2), .scale = {5, 5, 5}},
                   .body = NodeBody{.linear_velocity = {2, 0, 0}, .angular_velocity = {0, 3, 0}}});
    const BodyDesc body = resolve(desc).bodies.at(0);
    EXPECT_TRUE(near(body.linear_velocity, {0, 2, 0}));
    EXPECT_TRUE(near(body.angular_velocity, {-3, 0, 0}));
}

/// Mechanics has no handedness, so a mirrored scene must move as the mirror image of the plain one.
TEST(Bodies, AMirroredBodyTumblesAsTheMirrorImage) {
    const NodeBody top{.linear_velocity = {1, 2, 3},
                       .angular_velocity = {3, 1, -2},
                       .mass = {2, Vec3{0.1f, 0.2f, 0.3f}, Vec3{1, 2, 2.5f}, around({1, 2, 3}, 0.8f)}};
    const auto tumble = [&](Vec3 mirror) {
        SceneDesc desc;
        desc.add_node({.transform = {.scale = mirror}});
        add_solid(desc, {.shape = Convex{lopsided_hull()}},
                  {.parent = 0, .transform = {{1, 2, 3}, around({3, -1, 2}, 1)}, .body = top});
        Trial trial(desc);
        trial.run(1);
        return surface_of(trial.world.description(trial.body(1)));
    };
    const std::vector<Vec3> plain = tumble({1, 1, 1});
    Dice dice;
    for (const Vec3 mirror : {Vec3{-1, 1, 1}, Vec3{1, 1, -1}, Vec3{-1, 1, -1}}) {
        const std::vector<Vec3> image = tumble(mirror);
        for (int i = 0; i < 20; ++i) {
            const Vec3 direction = dice.direction();
            EXPECT_NEAR(reach(image, mirror * direction), reach(plain, direction), 1e-3);
        }
    }
}

TEST(Bodies, AMirroredBeltCarriesTheOtherWay) {
    for (const float sign : {1.0f, -1.0f}) {
        SceneDesc desc;
        add_solid(desc, {.shape = Box{}, .surface_velocity = {1, 0, 0}},
                  {.transform = {.scale = {20 * sign, 1, 4}}});
        add_solid(desc, {.shape = Box{}}, {.transform = {{0, 1, 0}}, .body = NodeBody{}});
        Trial trial(desc);
        trial.run(1);
        EXPECT_TRUE(near(trial.world.velocity(trial.body(1)).linear, {sign, 0, 0}, 1e-2f));
    }
}

TEST(Bodies, AVeryDeepTreeResolves) {
    SceneDesc desc;
    desc.add_node({.body = NodeBody{}});
    constexpr NodeIndex depth = 100'000;
    for (NodeIndex node = 0; node < depth; ++node)
        desc.add_node({.parent = node, .transform = {{0.001f, 0, 0}}});
    desc.add_collider(depth, {});
    EXPECT_TRUE(near(resolve(desc).bodies.at(0).colliders.at(0).position, {100, 0, 0}, 1e-4f));
}

}  // namespace
}  // namespace cairn::test
