#include "staging.hpp"

namespace cairn::test {
namespace {

CAIRN_STAGE_SUITE(Ownership);

TEST_P(Ownership, FollowsMotionAndTracks) {
    SceneDesc desc;
    const NodeIndex wall = add(desc, fixed_at({})), stone = add(desc, free_at({3, 0, 0}));
    const NodeIndex group = desc.add_node({});
    const NodeIndex door = add(desc, fixed_at({6, 0, 0}, group)), prop = add(desc, free_at({9, 0, 0}, group));
    const NodeIndex cart = add(desc, free_at({12, 0, 0}, {}, {.motion = Motion::Kinematic}));
    const NodeIndex cargo = add(desc, free_at({0, 2, 0}, cart));
    desc.animations.push_back(
        {.tracks = {slide(group, {}, y_axis, 1), slide(cart, {12, 0, 0}, {13, 0, 0}, 1)}});
    Scene scene = open(desc);
    const auto owners = [&] {
        std::string letters;
        for (const NodeIndex node : {wall, stone, door, prop, cart, cargo})
            letters += "SAP"[int(scene.owner(node))];
        return letters;
    };
    EXPECT_EQ(owners(), "SPSPPP");
    scene.play(0);
    EXPECT_EQ(owners(), "SPAAAP");
    scene.pause(0);
    EXPECT_EQ(owners(), "SPAAAP");
    scene.stop(0);
    EXPECT_EQ(owners(), "SPSPPP");
    EXPECT_TRUE(refuses("no body", [&] { scene.set_owner(group, Owner::Physics); }));
}

TEST_P(Ownership, AStoppedAnimationThrowsItsBody) {
    SceneDesc desc;
    autoplay(desc, slide(add(desc, free_at({})), {}, {3, 4, 0}, 1));
    Scene scene = open(desc);
    take_steps(scene, 30);
    scene.stop(0);
    take_steps(scene, 30);
    EXPECT_TRUE(is_near(velocity_of(scene, 0), {3, 4 - g / 2, 0}, 1e-3f));
    EXPECT_TRUE(is_near(place_of(scene, 0), {3, 4 - g / 8, 0}, 0.015f));
}

TEST_P(Ownership, ItAlsoThrowsWhenStoppedWithinAStep) {
    SceneDesc desc;
    autoplay(desc, slide(add(desc, free_at({})), {}, {3, 0, 0}, 1));
    Scene scene = open(desc);
    take_steps(scene, 30);
    scene.before_step([](Scene& own) { own.stop(0); });
    take_steps(scene, 30);
    EXPECT_TRUE(is_near(velocity_of(scene, 0), {3, -g / 2, 0}, 1e-3f));
}

TEST_P(Ownership, StaticAndKinematicBodiesStayWhereTheirAnimationLeftThem) {
    SceneDesc desc;
    const NodeIndex group = desc.add_node({});
    add(desc, fixed_at({}, group));
    add(desc, free_at({0, 3, 0}, group, {.motion = Motion::Kinematic}));
    autoplay(desc, slide(group, {}, {6, 0, 0}, 1));
    Scene scene = open(desc);
    take_steps(scene, 10);
    scene.stop(0);
    take_steps(scene, 10);
    EXPECT_TRUE(is_near(place_of(scene, 1), {1, 0, 0}, 1e-4f));
    EXPECT_TRUE(is_near(place_of(scene, 2), {1, 3, 0}, 1e-4f));
}

TEST_P(Ownership, ABodyIsCaughtCarriedAndThrown) {
    SceneDesc desc;
    add(desc, free_at({0, 10, 0}));
    Scene scene = open(desc);
    take_steps(scene, 20);
    const Vec3 caught = place_of(scene, 0);
    scene.set_owner(0, Owner::Animation);
    take_steps(scene, 10);
    EXPECT_TRUE(is_near(place_of(scene, 0), caught, 1e-5f));

    for (int i = 1; i <= 10; ++i) {
        scene.set_transform(0, {caught + float(i) * dt * Vec3{5, 0, 0}});
        scene.step();
    }
    scene.set_owner(0, std::nullopt);
    take_steps(scene, 12);
    EXPECT_TRUE(is_near(velocity_of(scene, 0), {5, -g / 5, 0}, 1e-3f));
}

TEST_P(Ownership, ABodyFreezesAndAWallFalls) {
    SceneDesc desc;
    const NodeIndex stone = add(desc, free_at({0, 10, 0})), wall = add(desc, fixed_at({5, 0, 0}));
    Scene scene = open(desc);
    take_steps(scene, 20);
    const Vec3 frozen = place_of(scene, stone);
    scene.set_owner(stone, Owner::Scene);
    scene.set_owner(wall, Owner::Physics);
    take_steps(scene, 30);
    EXPECT_TRUE(is_near(place_of(scene, stone), frozen, 1e-5f));
    EXPECT_TRUE(is_near(scene.description().nodes[stone].transform.translation, frozen, 1e-5f));
    EXPECT_NEAR(velocity_of(scene, wall).y, -g / 2, 1e-3);
    EXPECT_NEAR(scene.world().mass_properties(*scene.body(wall)).mass, 1000, 0.01);
}

TEST_P(Ownership, PhysicsCanBeChosenOverATrackThatGoesOn) {
    SceneDesc desc{.settings = weightless};
    autoplay(desc, slide(add(desc, free_at({})), {}, {2, 0, 0}, 1));
    Scene scene = open(desc);
    take_steps(scene, 15);
    scene.set_owner(0, Owner::Physics);
    scene.world().set_velocity(*scene.body(0), {.linear = {0, 4, 0}});
    take_steps(scene, 15);
    EXPECT_TRUE(is_near(drawn_at(scene, 0), {0.5f, 1, 0}, 1e-4f));
    scene.set_owner(0, std::nullopt);
    scene.step();
    EXPECT_TRUE(is_near(place_of(scene, 0), {62 * dt, 0, 0}, 1e-4f));
}

TEST_P(Ownership, APlatformCarriesItsLoadByFriction) {
    SceneDesc desc;
    const NodeIndex platform = add(desc, fixed_at({0, -0.5f, 0}), box({8, 1, 8}));
    const NodeIndex crate = add(desc, free_at({0, 0.25f, 0}), box({1, 0.5f, 1}));
    autoplay(desc, slide(platform, {0, -0.5f, 0}, {4, -0.5f, 0}, 2));
    Scene scene = open(desc);
    take_steps(scene, 60);
    // It slips by v² / (2 μ g) before it keeps up.
    EXPECT_NEAR(velocity_of(scene, crate).x, 2, 0.01);
    EXPECT_NEAR(place_of(scene, platform).x - place_of(scene, crate).x, 4 / g, 0.03);
}

TEST_P(Ownership, AnAnimatedPartDoesNotTakeItsBody) {
    SceneDesc desc;
    const NodeIndex body = add(desc, free_at({})), part = add(desc, fixed_at(x_axis, body));
    autoplay(desc, slide(part, x_axis, {3, 0, 0}, 1));
    Scene scene = open(desc);
    take_steps(scene, 30);
    EXPECT_EQ(scene.owner(part), Owner::Physics);
    EXPECT_NEAR(velocity_of(scene, body).y, -g / 2, 1e-3);
    EXPECT_TRUE(is_near(scene.world().description(scene.colliders(part).at(0)).position, {2, 0, 0}, 1e-5f));
    EXPECT_TRUE(is_near(drawn_at(scene, part) - drawn_at(scene, body), {2, 0, 0}, 1e-4f));
}

TEST_P(Ownership, AnAnimatedBodyRidesOnAMovingOne) {
    SceneDesc desc{.settings = weightless};
    const NodeIndex ship =
        add(desc, free_at({}, {}, {.linear_velocity = {4, 0, 0}, .angular_velocity = {0, pi, 0}}));
    const NodeIndex mast = add(desc, free_at({2, 0, 0}, ship, {.motion = Motion::Kinematic}));
    autoplay(desc, slide(mast, {2, 0, 0}, {2, 2, 0}, 1));
    Scene scene = open(desc);
    take_steps(scene, 30);
    EXPECT_TRUE(is_near(place_of(scene, mast), {2, 1, -2}, 2e-3f));
}

TEST_P(Ownership, AJointWaitsUntilOneOfItsBodiesIsDynamic) {
    SceneDesc desc;
    const NodeIndex hook = desc.add_node({}), bob = add(desc, free_at({1, 0, 0}), ball(0.02f));
    desc.add_joint(hook, bob, DistanceJoint{});
    autoplay(desc, slide(bob, x_axis, x_axis, 1));
    Scene scene = open(desc);
    take_steps(scene, 5);
    EXPECT_TRUE(scene.joints(hook).empty());

    scene.stop(0);
    float fastest = 0;
    for (int i = 0; i < 45; ++i) {
        scene.step();
        fastest = std::max(fastest, length(velocity_of(scene, bob)));
    }
    EXPECT_NEAR(fastest, std::sqrt(2 * g), 0.05);
    scene.play(0);
    take_steps(scene, 5);
    EXPECT_TRUE(is_near(place_of(scene, bob), x_axis, 1e-5f));
    EXPECT_TRUE(is_valid(scene.world()));
}

}  // namespace
}  // namespace cairn::test
