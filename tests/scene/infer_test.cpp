#include "fixture.hpp"

namespace cairn::test {
namespace {

NodeIndex add_block(SceneDesc& desc, Vec3 center, Vec3 size, std::optional<NodeIndex> parent = {}) {
    return add_model(desc, Box{0.5f * size}, {.parent = parent, .transform = {center}});
}

/// Of each body, in the order of their nodes.
std::string inferred_motions(SceneDesc& desc) {
    desc.infer_bodies();
    std::string letters;
    for (const BodyDesc& body : resolve(desc).bodies) letters += "SKD"[std::size_t(body.motion)];
    return letters;
}

TEST(Inference, ThingsLandOnTheTableAndTheFloor) {
    SceneDesc desc;
    const NodeIndex floor = add_block(desc, {0, -0.5f, 0}, {20, 1, 20});
    add_block(desc, {0, 1, 0}, {3, 1, 3}, floor);
    const NodeIndex cup = add_model(desc, Cylinder{0.1f, 0.2f}, {.transform = {{0, 2, 0}}});
    const NodeIndex ball = add_model(desc, Sphere{}, {.transform = {{5, 3, 0}}});
    ASSERT_EQ(inferred_motions(desc), "SDDD");
    EXPECT_TRUE(mentions(desc.notices, "3 dynamic, 0 kinematic and 1 static"));
    Trial trial(desc);
    trial.run(2);
    EXPECT_TRUE(near(trial.world.pose(trial.body(cup)).position, {0, 1.1f, 0}, 0.01f));
    EXPECT_TRUE(near(trial.world.pose(trial.body(ball)).position, {5, 0.5f, 0}, 0.01f));
}

TEST(Inference, WithNoFloorAGroundIsAdded) {
    SceneDesc desc;
    add_block(desc, {0, 7, 0}, {1, 1, 1});
    add_block(desc, {0, 9, 0}, {1, 1, 1});
    ASSERT_EQ(inferred_motions(desc), "DDS");
    EXPECT_TRUE(mentions(desc.notices, "ground plane"));
    Trial trial(desc);
    trial.run(2);
    EXPECT_TRUE(near(trial.world.pose(trial.body(1)).position, {0, 8, 0}, 0.02f));
}

TEST(Inference, GravitySaysWhichWayIsUp) {
    SceneDesc desc{.settings = {.gravity = {0, 0, -9.81f}}};
    add_block(desc, {0, 0, 7}, {1, 1, 1});
    add_block(desc, {0, 0, 9}, {1, 1, 1});
    ASSERT_EQ(inferred_motions(desc), "DDS");
    Trial trial(desc);
    trial.run(2);
    EXPECT_TRUE(near(trial.world.pose(trial.body(1)).position, {0, 0, 8}, 0.02f));
}

TEST(Inference, SheetsAndContainersAreStatic) {
    SceneDesc desc;
    add_model(desc, Plane{10, 10});
    add_model(desc, Plane{1, 1}, {.transform = {{6, 2, 0}, around({0, 0, 1}, 0.5f)}});
    Primitive crate = tessellate(Box{{2, 1, 2}});
    std::ranges::reverse(crate.indices);
    desc.add_node({.transform = {{0, 2, 0}}, .mesh = add_mesh(desc, crate)});
    const NodeIndex marble = add_model(desc, Sphere{0.2f}, {.transform = {{0, 2.5f, 0}}});
    ASSERT_EQ(inferred_motions(desc), "SSSD");
    Trial trial(desc);
    trial.run(1.5f);
    EXPECT_NEAR(trial.world.pose(trial.body(marble)).position.y, 1.2, 0.01);
}

TEST(Inference, ChildrenJoinTheBodyOfTheirParentsMesh) {
    SceneDesc desc;
    add_model(desc, Plane{10, 10});
    const NodeIndex car = add_block(desc, {0, 1, 0}, {4, 1, 2});
    add_block(desc, {1, -0.4f, 0.9f}, {0.5f, 0.5f, 0.5f}, car);
    add_block(desc, {0, 0.6f, 0}, {0.2f, 0.2f, 0.2f}, car);
    ASSERT_EQ(inferred_motions(desc), "SD");
    EXPECT_EQ(resolve(desc).bodies[1].colliders.size(), 3);
}

TEST(Inference, WhatIsAnimatedIsKinematic) {
    SceneDesc desc{.nodes = {{}}};
    add_block(desc, {}, {1, 1, 1}, 0);
    desc.animations = {{.tracks = {{.pointer = "/nodes/0/translation", .times = {0}, .values = {0, 0, 0}}}}};
    EXPECT_EQ(inferred_motions(desc), "K");
}

TEST(Inference, WhatHasPhysicsOrIsHiddenIsLeftAlone) {
    SceneDesc desc;
    add_block(desc, {}, {1, 1, 1}, add_solid(desc, {}, {.body = NodeBody{}}));
    add_solid(desc, {}, {.parent = add_block(desc, {5, 0, 0}, {1, 1, 1})});
    add_model(desc, Box{}, {.visible = false});
    EXPECT_EQ(inferred_motions(desc), "DS");
    EXPECT_TRUE(mentions(desc.notices, "no body is inferred"));
    add_block(desc, {9, 0, 0}, {1, 1, 1});
    EXPECT_EQ(inferred_motions(desc), "DSD");
    EXPECT_EQ(inferred_motions(desc), "DSD");
}

}  // namespace
}  // namespace cairn::test
