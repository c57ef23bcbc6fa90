#include "staging.hpp"

namespace cairn::test {
namespace {

CAIRN_STAGE_SUITE(Animations);

/// A wall that goes from x = 0 to 6 in a second.
SceneDesc sliding_wall(const Playback& playback = {}) {
    SceneDesc desc;
    autoplay(desc, slide(add(desc, fixed_at({})), {}, {6, 0, 0}, 1), playback);
    return desc;
}

TEST_P(Animations, BodiesAreOnTimeAndStopAtTheEnd) {
    Scene scene = open(sliding_wall());
    take_steps(scene, 20);
    EXPECT_NEAR(place_of(scene, 0).x, 2, 1e-5);
    EXPECT_NEAR(velocity_of(scene, 0).x, 6, 1e-3);
    take_steps(scene, 39);
    EXPECT_EQ(scene.animation(0).state, PlayState::Playing);
    scene.step();
    EXPECT_EQ(scene.animation(0).state, PlayState::Finished);
    take_steps(scene, 3);
    EXPECT_NEAR(place_of(scene, 0).x, 6, 1e-5);
    EXPECT_EQ(velocity_of(scene, 0), Vec3{});
}

TEST_P(Animations, RotationKeepsItsRateAlongTheShorterArc) {
    SceneDesc desc;
    const NodeIndex hub = desc.add_node({}), blade = add(desc, fixed_at({2, 0, 0}, hub));
    autoplay(desc, swivel(hub, {}, turn(y_axis, 2.4f - 2 * pi), 1));
    Scene scene = open(desc);
    for (int quarter = 1; quarter < 4; ++quarter) {
        take_steps(scene, 15);
        EXPECT_TRUE(is_near(place_of(scene, blade), 2 * heading(-0.6f * float(quarter)), 1e-4f));
        EXPECT_NEAR(state_of(scene, blade).velocity.angular.y, 2.4, 2e-3);
    }
}

TEST_P(Animations, ASplineReproducesACubic) {
    // x = t³ from t = 0 to 2, whose slopes there are 0 and 12.
    SceneDesc desc;
    autoplay(desc, {.pointer = pointer_to(add(desc, fixed_at({})), "translation"),
                    .interpolation = Interpolation::CubicSpline,
                    .times = {0, 2},
                    .values = {9, 9, 9, 0, 0, 0, 0, 0, 0, 12, 0, 0, 8, 0, 0, 9, 9, 9}});
    Scene scene = open(desc);
    for (const float t : {0.3f, 1.0f, 1.7f}) {
        scene.seek(0, t);
        EXPECT_TRUE(is_near(place_of(scene, 0), {t * t * t, 0, 0}, 1e-5f));
    }
}

TEST_P(Animations, StepsAndOpenLoopsTeleportAndSoThrowNothing) {
    for (const Interpolation interpolation : {Interpolation::Step, Interpolation::Linear}) {
        SceneDesc desc = sliding_wall({.speed = 7, .loop = true});
        desc.animations[0].tracks[0].interpolation = interpolation;
        desc.animations[0].tracks.push_back(slide(desc.add_node({}), {}, {}, 1.5f));
        Scene scene = open(desc);
        float farthest = 0;
        for (int i = 0; i < 15; ++i) {
            scene.step();
            farthest = std::max(farthest, place_of(scene, 0).x);
            EXPECT_GE(velocity_of(scene, 0).x, 0);
            EXPECT_LE(velocity_of(scene, 0).x, interpolation == Interpolation::Step ? 0 : 42.01);
        }
        EXPECT_NEAR(farthest, 6, 1e-5);
        EXPECT_NEAR(place_of(scene, 0).x, interpolation == Interpolation::Step ? 0 : 1.5, 1e-4);
    }
}

TEST_P(Animations, AClosedLoopKeepsItsVelocityAcrossTheSeam) {
    SceneDesc desc;
    Track spin{.pointer = pointer_to(add(desc, fixed_at({})), "rotation")};
    for (int key = 0; key <= 4; ++key) {
        const Quat q = turn(y_axis, float(key) * pi / 2);
        spin.times.push_back(0.11f * float(key));
        spin.values.insert(spin.values.end(), {q.x, q.y, q.z, q.w});
    }
    autoplay(desc, spin, {.loop = true});
    Scene scene = open(desc);
    for (int i = 0; i < 30; ++i) {
        scene.step();
        EXPECT_NEAR(state_of(scene, 0).velocity.angular.y, pi / 2 / 0.11, 0.1) << i;
    }
}

TEST_P(Animations, PlayPauseAndSeek) {
    Scene scene = open(sliding_wall({.start = 0.75, .end = 0.25, .speed = -0.5}));
    EXPECT_NEAR(place_of(scene, 0).x, 4.5, 1e-5);
    take_steps(scene, 10);
    scene.pause(0);
    take_steps(scene, 10);
    EXPECT_NEAR(place_of(scene, 0).x, 4, 1e-5);

    scene.seek(0, 0.3);
    EXPECT_EQ(scene.animation(0).state, PlayState::Paused);
    EXPECT_NEAR(place_of(scene, 0).x, 1.8, 1e-5);
    scene.pause(0, false);
    take_steps(scene, 10);
    EXPECT_EQ(scene.animation(0).state, PlayState::Finished);
    EXPECT_NEAR(place_of(scene, 0).x, 1.5, 1e-5);
}

TEST_P(Animations, ASeekWithinAStepOverridesItsTarget) {
    Scene scene = open(sliding_wall());
    scene.before_step([](Scene& own) { own.seek(0, 0.5); });
    scene.step();
    EXPECT_NEAR(place_of(scene, 0).x, 3, 1e-5);
    EXPECT_EQ(velocity_of(scene, 0), Vec3{});
}

TEST_P(Animations, KeysRepeatBeyondTheirEnds) {
    Scene scene = open(sliding_wall({.start = -0.25, .end = infinity, .speed = 3}));
    EXPECT_NEAR(place_of(scene, 0).x, 4.5, 1e-5);
    take_steps(scene, 35);
    EXPECT_NEAR(scene.animation(0).time, 1.5, 1e-9);
    EXPECT_NEAR(place_of(scene, 0).x, 3, 1e-5);
}

TEST_P(Animations, TheOneStartedLastWins) {
    SceneDesc desc = sliding_wall();
    autoplay(desc, slide(0, {}, {-6, 0, 0}, 0.5f));
    Scene scene = open(desc);
    take_steps(scene, 10);
    EXPECT_NEAR(place_of(scene, 0).x, -2, 1e-5);
    scene.pause(1);
    take_steps(scene, 10);
    EXPECT_NEAR(place_of(scene, 0).x, 2, 1e-5);
    scene.pause(1, false);
    scene.play(0);
    take_steps(scene, 10);
    EXPECT_NEAR(place_of(scene, 0).x, 1, 1e-5);
}

TEST_P(Animations, NodesWithAndWithoutBodiesAreInterpolatedAlike) {
    SceneDesc desc = sliding_wall();
    const NodeIndex ghost = desc.add_node({}), rider = desc.add_node(fixed_at(y_axis, 0));
    autoplay(desc, slide(ghost, {}, {6, 0, 0}, 1));
    Scene scene = open(desc);
    take_steps(scene, 10);
    for (const NodeIndex node : {0u, ghost, rider}) EXPECT_NEAR(drawn_at(scene, node, 0.25f).x, 0.925, 1e-4);
}

TEST_P(Animations, AGrowingPlatformLiftsItsLoad) {
    SceneDesc desc;
    const NodeIndex platform = add(desc, fixed_at({}), box({4, 1, 4})), crate = add(desc, free_at(y_axis));
    autoplay(desc, slide(platform, {1, 1, 1}, {1, 2, 1}, 1, "scale"));
    Scene scene = open(desc);
    take_steps(scene, 90);
    EXPECT_TRUE(is_near(place_of(scene, crate), {0, 1.5f, 0}, 0.01f));
}

TEST_P(Animations, ATrackSteersAJointsDrive) {
    SceneDesc desc{.settings = weightless};
    const NodeIndex rail = desc.add_node({}), slider = add(desc, free_at({}, {}, {.mass = {.mass = 1}}));
    desc.joint_rules.emplace_back(
        ComposedJoint{.drives = {{Coordinate::X, {.stiffness = 400, .damping = 40}}}});
    desc.nodes[rail].joints.push_back({.connected = slider});
    autoplay(desc, {.pointer = "/extensions/KHR_physics_rigid_bodies/physicsJoints/0/drives/0/positionTarget",
                    .times = {0, 2},
                    .values = {0, 4}});
    Scene scene = open(desc);
    const Joint joint = scene.joints(rail).at(0);
    take_steps(scene, 60);
    // A damped spring trails a target of speed v by c v / k.
    EXPECT_NEAR(place_of(scene, slider).x, 2 - 0.2, 0.025);
    EXPECT_EQ(scene.joints(rail).at(0), joint);
}

TEST_P(Animations, ATrackThatLeavesItsRangeHoldsAndOthersGoOn) {
    SceneDesc desc = sliding_wall();
    autoplay(desc, {.pointer = "/physicsMaterials/0/restitution", .times = {0, 1}, .values = {0.01f, 6.01f}});
    Scene scene = open(desc), exact = open(desc, {.exact = true});
    take_steps(scene, 20);
    EXPECT_NEAR(place_of(scene, 0).x, 2, 1e-5);
    EXPECT_NEAR(scene.get("/physicsMaterials/0/restitution")[0], 0.91, 1e-5);
    EXPECT_EQ(count_notices(scene, "last good value"), 1);

    EXPECT_TRUE(refuses("restitution", [&] { take_steps(exact, 20); }));
    EXPECT_NEAR(exact.time(), 9 * dt, 1e-6);
    EXPECT_NEAR(exact.animation(0).time, 9 * dt, 1e-6);
}

TEST_P(Animations, BadTracksAndPlaybacksAreNamed) {
    SceneDesc desc = sliding_wall();
    desc.animations[0].tracks.push_back(
        {.pointer = "/cameras/0/perspective/yfov", .times = {0}, .values = {1}});
    Scene scene = open(desc);
    EXPECT_EQ(count_notices(scene, "yfov"), 1);
    EXPECT_TRUE(refuses("animation 1", [&] { scene.play(1); }));
    EXPECT_TRUE(refuses("speed", [&] { scene.play(0, {.start = 1, .end = 0}); }));
    EXPECT_TRUE(refuses("start", [&] { scene.play(0, {.start = NAN}); }));
    EXPECT_TRUE(refuses("time", [&] { scene.seek(0, 2); }));

    desc.animations[0].tracks[1].pointer = "/nodes/0/scale";
    EXPECT_TRUE(refuses("/nodes/0/scale", [&] { open(desc); }));
}

}  // namespace
}  // namespace cairn::test
