#include "staging.hpp"

namespace cairn::test {
namespace {

CAIRN_STAGE_SUITE(Transforms);

TEST_P(Transforms, AreReadInTheParentsFrame) {
    SceneDesc desc;
    const NodeIndex group = desc.add_node({.transform = {{0, 10, 0}, turn(z_axis, pi / 2), {2, 2, 2}}});
    const NodeIndex stone = add(desc, free_at({}, group));
    Scene scene = open(desc);
    take_steps(scene, 30);
    // The parent's X axis points up.
    const Transform now = scene.transform(stone);
    EXPECT_TRUE(is_near(now.translation, {-g / 8 / 2, 0, 0}, 0.01f));
    EXPECT_EQ(now.scale, (Vec3{1, 1, 1}));
    EXPECT_EQ(scene.description().nodes[stone].transform, Transform{});
}

TEST_P(Transforms, AttachmentsTimesPosesAreTheWorldMatrices) {
    SceneDesc desc;
    const NodeIndex group = desc.add_node({.transform = {{1, 2, 3}, turn(x_axis, 1), {-2, 2, 2}}});
    const NodeIndex body = add(desc, free_at({1, 0, 0}, group, {.angular_velocity = {1, 2, 3}}));
    desc.add_node({.parent = body, .transform = {{0, 1, 0}, turn(y_axis, 1), {1, 2, 3}}});
    Scene scene = open(desc);
    for (NodeIndex node = 0; node < 3; ++node) {
        for (std::size_t i = 0; i < 4; ++i)
            EXPECT_TRUE(
                is_near(column(scene.world_matrices()[node], i), column(desc.world_matrix(node), i), 1e-5f));
    }

    take_steps(scene, 20);
    for (NodeIndex node = 0; node < 3; ++node) {
        const Attachment& attachment = scene.attachments()[node];
        EXPECT_EQ(attachment.body.has_value(), node != group);
        const Pose pose = attachment.body ? scene.world().pose(*attachment.body) : Pose{};
        for (std::size_t i = 0; i < 4; ++i) {
            const Vec3 expected =
                rotate(pose.rotation, column(attachment.matrix, i)) + float(i == 3) * pose.position;
            EXPECT_TRUE(is_near(column(scene.world_matrices()[node], i), expected, 1e-4f));
        }
    }
}

TEST_P(Transforms, MovingAGroupTeleportsItsBodiesFromWhereTheyAreNow) {
    SceneDesc desc{.settings = weightless};
    const NodeIndex group = desc.add_node({});
    const NodeIndex wall = add(desc, fixed_at({0, 0, 3}, group));
    const NodeIndex drifter = add(desc, free_at({}, group, {.linear_velocity = {2, 0, 0}}));
    Scene scene = open(desc);
    take_steps(scene, 30);
    scene.set_transform(group, {{0, 10, 0}, turn(y_axis, pi / 2)});
    EXPECT_TRUE(is_near(place_of(scene, wall), {3, 10, 0}, 1e-4f));
    EXPECT_TRUE(is_near(place_of(scene, drifter), {0, 10, -1}, 1e-4f));
    EXPECT_TRUE(is_near(scene.transform(drifter).translation, {1, 0, 0}, 1e-4f));
    EXPECT_TRUE(is_near(velocity_of(scene, drifter), {2, 0, 0}, 1e-6f));
}

TEST_P(Transforms, ABodyCanBePutBackWhereItWasDescribed) {
    SceneDesc desc;
    add(desc, free_at({0, 5, 0}));
    Scene scene = open(desc);
    take_steps(scene, 20);
    scene.set_transform(0, desc.nodes[0].transform);
    EXPECT_TRUE(is_near(place_of(scene, 0), {0, 5, 0}, 1e-6f));
}

TEST_P(Transforms, ScaleChangesShapeAndMass) {
    SceneDesc desc;
    add_ground(desc);
    const NodeIndex crate = add(desc, free_at({0, 0.5f, 0}));
    Scene scene = open(desc);
    scene.set_transform(crate, {.translation = {0, 1.1f, 0}, .scale = {3, 2, 1}});
    take_steps(scene, 40);
    EXPECT_NEAR(place_of(scene, crate).y, 1, 0.01);
    EXPECT_NEAR(force_on(scene.world(), *scene.body(crate)), 6000 * g, 60 * g);
}

TEST_P(Transforms, MovingAPartMovesTheCentreOfMass) {
    SceneDesc desc{.settings = weightless};
    const NodeIndex body = add(desc, free_at({})), part = add(desc, fixed_at({1, 0, 0}, body));
    Scene scene = open(desc);
    scene.set_transform(part, {{0, 4, 0}});
    EXPECT_TRUE(is_near(scene.world().mass_properties(*scene.body(body)).center_of_mass, {0, 2, 0}, 1e-5f));
    EXPECT_TRUE(is_near(place_of(scene, body), {}, 1e-5f));
}

TEST_P(Transforms, MovingAJointsFrameMovesWhatHangsFromIt) {
    SceneDesc desc;
    const NodeIndex hook = desc.add_node({});
    const NodeIndex lamp = add(desc, free_at({0, -1, 0}, {}, {.linear_damping = 6}), ball(0.1f));
    desc.add_joint(hook, lamp, RopeJoint{1});
    Scene scene = open(desc);
    scene.set_transform(hook, {{0, -0.5f, 0}});
    take_steps(scene, 60);
    EXPECT_TRUE(is_near(place_of(scene, lamp), {0, -1.5f, 0}, 0.01f));
}

TEST_P(Transforms, AScaleOfZeroTakesAColliderAwayUntilItGrowsAgain) {
    SceneDesc desc;
    const NodeIndex ground = add_ground(desc), crate = add(desc, free_at({0, 0.5f, 0}));
    Scene scene = open(desc);
    scene.set_transform(ground, {.scale = {}});
    take_steps(scene, 30);
    EXPECT_NEAR(velocity_of(scene, crate).y, -g / 2, 1e-3);
    scene.set_transform(ground, {{0, -3.5f, 0}});
    take_steps(scene, 45);
    EXPECT_NEAR(place_of(scene, crate).y, -2.5, 0.02);
}

TEST_P(Transforms, AnUnequalScaleOfABallIsNotedOrRefused) {
    SceneDesc desc;
    add(desc, named("egg", free_at({})), ball(1));
    Scene lenient = open(desc), exact = open(desc, {.exact = true});
    for (const float height : {2.0f, 3.0f}) lenient.set_transform(0, {.scale = {1, height, 1}});
    EXPECT_EQ(count_notices(lenient, "egg"), 1);
    EXPECT_TRUE(refuses("egg", [&] { exact.set_transform(0, {.scale = {1, 2, 1}}); }));
    EXPECT_EQ(exact.transform(0), Transform{});
}

TEST_P(Transforms, CurrentContinuesTheMotion) {
    SceneDesc desc;
    const NodeIndex skewed = desc.add_node({.transform = {.scale = {1, 2, 3}}});
    const NodeBody thrown{.linear_velocity = {1, 4, 0}, .angular_velocity = {1, 2, 3}};
    const NodeIndex tumbler = add(desc, free_at({0, 5, 0}, skewed, thrown));
    const NodeIndex mirrored = add(desc, {.transform = {{9, 0, 0}, {}, {-1, 2, 1}}, .body = thrown});
    const NodeIndex lift = add(desc, fixed_at({-9, 0, 0}));
    autoplay(desc, slide(lift, {-9, 0, 0}, {-9, 3, 0}, 0.5f), {.loop = true});
    Scene scene = open(desc);
    take_steps(scene, 20);

    Scene resumed = open(scene.current());
    EXPECT_FALSE(resumed.description().nodes[tumbler].parent);
    EXPECT_EQ(count_notices(resumed, "made a root"), 1);
    take_steps(scene, 20);
    take_steps(resumed, 20);
    for (const NodeIndex node : {tumbler, mirrored, lift}) {
        for (std::size_t i = 0; i < 4; ++i) {
            EXPECT_TRUE(is_near(column(resumed.world_matrices()[node], i),
                                column(scene.world_matrices()[node], i), 1e-3f))
                << node;
        }
    }
}

}  // namespace
}  // namespace cairn::test
