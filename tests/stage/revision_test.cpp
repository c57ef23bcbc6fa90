#include "staging.hpp"

namespace cairn::test {
namespace {

CAIRN_STAGE_SUITE(Revisions);

/// With something of each kind of state: contacts, a joint, an animation and a behaviour.
SceneDesc playground() {
    SceneDesc desc;
    add_ground(desc);
    const NodeIndex crate = add(desc, named("crate", free_at({0, 0.6f, 0})));
    const NodeIndex frame = desc.add_node(named("swing", fixed_at({0, 4, 5})));
    desc.add_joint(frame, add(desc, named("seat", free_at({2, 0, 0}, frame)), ball(0.2f)), RopeJoint{2});
    autoplay(desc, slide(add(desc, named("ram", fixed_at({}))), {-2, 0.6f, 0}, {2, 0.6f, 0}, 1));
    desc.behaviors.push_back(std::make_shared<Pusher>(crate));
    return desc;
}

std::uint64_t hash_after(Scene& scene, int steps) {
    take_steps(scene, steps);
    return scene.world().hash();
}

TEST_P(Revisions, AResetRepeatsTheRunWhateverWasDoneSince) {
    Scene scene = open(playground());
    const World* world = &scene.world();
    const Body old = *scene.body(1);
    const std::uint64_t first = hash_after(scene, 30);
    scene.set("/nodes/1/motion/mass", 3);
    scene.set_owner(scene.find("seat"), Owner::Scene);
    scene.clone(scene.find("swing"), {}, {{0, 4, 9}});
    scene.stop(0);
    scene.world().set_settings(weightless);
    scene.update(1.5 * dt);

    scene.reset();
    EXPECT_EQ(scene.revision(), 2u);
    EXPECT_EQ(scene.time(), 0);
    EXPECT_EQ(scene.update(0).alpha, 0);
    EXPECT_EQ(&scene.world(), world);
    EXPECT_FALSE(scene.world().contains(old));
    EXPECT_EQ(hash_after(scene, 30), first);
}

TEST_P(Revisions, ACaptureResumesHereAndInAnotherScene) {
    Scene scene = open(playground());
    take_steps(scene, 20);
    const Capture capture = scene.capture();
    const std::uint64_t later = hash_after(scene, 20);
    scene.rebuild({});
    for (int again = 0; again < 2; ++again) {
        scene.restore(capture);
        EXPECT_NEAR(scene.time(), 20 * dt, 1e-6);
        EXPECT_EQ(hash_after(scene, 20), later);
    }
    EXPECT_EQ(scene.revision(), 3u);

    Scene other = open({}), fresh = open(playground());
    other.restore(capture);
    EXPECT_EQ(hash_after(other, 20), later);
    other.reset();
    EXPECT_EQ(hash_after(other, 5), hash_after(fresh, 5));
}

TEST_P(Revisions, ACaptureFromTheCpuResumesOnTheDevice) {
    Scene host(playground(), {.device = {.kind = DeviceKind::Cpu}}), scene = open({});
    take_steps(host, 10);
    scene.restore(host.capture());
    take_steps(host, 10);
    take_steps(scene, 10);
    for (NodeIndex node = 0; node < 5; ++node)
        EXPECT_TRUE(is_near(drawn_at(scene, node), drawn_at(host, node), 1e-3f));
}

TEST_P(Revisions, ACaptureWithinAStepResumesOnTime) {
    Scene scene = open(playground());
    std::optional<Capture> capture;
    scene.before_step([&](Scene& own) {
        if (!capture) capture = own.capture();
    });
    scene.step();
    scene.restore(*capture);
    take_steps(scene, 15);
    EXPECT_NEAR(place_of(scene, scene.find("ram")).x, -1, 1e-5);
}

TEST_P(Revisions, ACaptureKeepsItsTimeUnderAnotherStep) {
    Scene fine = open(playground(), {.dt = 0.01}), coarse = open({}, {.dt = 0.02});
    take_steps(fine, 10);
    coarse.restore(fine.capture());
    coarse.step();
    EXPECT_NEAR(coarse.time(), 0.12, 1e-9);
    EXPECT_NEAR(coarse.animation(0).time, 0.12, 1e-9);
}

TEST_P(Revisions, ARebuildKeepsBodiesInFlightByTheirPaths) {
    const NodeDesc stone = named("stone", free_at({0, 10, 0}, {}, {.linear_velocity = {2, 0, 0}}));
    SceneDesc before, after;
    add(before, stone);
    const NodeIndex newcomer = add(after, named("newcomer", free_at({9, 0, 0})));
    const NodeIndex kept = add(after, stone, ball(0.1f));
    Scene scene = open(before);
    take_steps(scene, 15);
    scene.rebuild(after);
    take_steps(scene, 15);
    EXPECT_NEAR(scene.time(), 0.5, 1e-9);
    EXPECT_TRUE(is_near(velocity_of(scene, kept), {2, -g / 2, 0}, 1e-3f));
    EXPECT_TRUE(is_near(place_of(scene, kept), {1, 10 - g / 8, 0}, 0.015f));
    EXPECT_NEAR(velocity_of(scene, newcomer).y, -g / 4, 1e-3);

    scene.rebuild(after, false);
    EXPECT_EQ(place_of(scene, kept), (Vec3{0, 10, 0}));
}

TEST_P(Revisions, ARebuildKeepsJointsPlayheadsAndChosenOwners) {
    SceneDesc desc = playground();
    desc.behaviors.clear();
    Scene scene = open(desc), twin = open(desc);
    for (Scene* each : {&scene, &twin}) {
        each->set_owner(each->find("crate"), Owner::Scene);
        take_steps(*each, 20);
    }
    scene.rebuild(desc);
    take_steps(scene, 20);
    take_steps(twin, 20);
    EXPECT_EQ(scene.owner(scene.find("crate")), Owner::Scene);
    for (NodeIndex node = 0; node < 5; ++node)
        EXPECT_TRUE(is_near(drawn_at(scene, node), drawn_at(twin, node), 0.01f));
}

TEST_P(Revisions, ABrokenJointStaysBrokenUntilAReset) {
    SceneDesc desc;
    const NodeIndex hook = desc.add_node({}), load = add(desc, free_at({}));
    desc.add_joint(hook, load, BallJoint{});
    desc.nodes[hook].joints[0].break_force = 2000 * g;
    Scene scene = open(desc);
    scene.world().apply_force(*scene.body(load), {0, -3000 * g, 0});
    take_steps(scene, 10);
    ASSERT_EQ(scene.take_events().breaks.size(), 1u);
    const float falling = velocity_of(scene, load).y;

    scene.set_transform(hook, {{0, 0.01f, 0}});
    EXPECT_FALSE(scene.current().nodes[hook].joints[0].enabled);
    for (int again = 0; again < 2; ++again) {
        scene.rebuild(desc);
        take_steps(scene, 15);
    }
    EXPECT_NEAR(velocity_of(scene, load).y, falling - g / 2, 1e-3);
    scene.reset();
    take_steps(scene, 10);
    EXPECT_NEAR(place_of(scene, load).y, 0, 1e-3);
}

TEST_P(Revisions, ARebuildMayChangeTheLengthScale) {
    Scene scene = open(playground());
    scene.step();
    SceneDesc tiny{.settings = {.length_scale = 0.1f}};
    add_ground(tiny);
    add(tiny, free_at({0, 0.1f, 0}), cube(0.1f));
    scene.rebuild(tiny, false);
    Scene fresh = open(tiny);
    EXPECT_EQ(hash_after(scene, 20), hash_after(fresh, 20));
}

TEST_P(Revisions, WhatDoesNotFitInMemoryChangesNothing) {
    Scene twin = open(playground());
    take_steps(twin, 10);
    Scene scene = open(playground(), {.memory = {.max_bytes = 2 * twin.world().stats().memory_bytes}});
    take_steps(scene, 10);
    SceneDesc crowd;
    for (int i = 0; i < 5000; ++i) add(crowd, free_at({2 * float(i), 0, 0}));
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "", [&] { scene.rebuild(crowd); }));
    EXPECT_EQ(scene.revision(), 0u);
    EXPECT_EQ(hash_after(scene, 10), hash_after(twin, 10));
}

TEST_P(Revisions, ACloneSwingsAsItsOriginalDidAndDisturbsNothing) {
    Scene scene = open(playground()), twin = open(playground());
    const NodeIndex seat = scene.find("seat");
    const Body handle = *scene.body(seat);
    take_steps(scene, 20);
    const Vec3 swung = place_of(scene, seat) - Vec3{0, 4, 5};

    const Transform there{{9, 4, -9}, turn(y_axis, 1)};
    const NodeIndex copy = scene.clone(scene.find("swing"), {}, there);
    take_steps(scene, 20);
    take_steps(twin, 40);
    EXPECT_TRUE(is_near(place_of(scene, copy + 1), there.translation + rotate(there.rotation, swung), 1e-3f));
    EXPECT_EQ(scene.node(scene.joints(copy).at(0)), copy);
    EXPECT_EQ(scene.body(seat), handle);
    EXPECT_TRUE(is_near(place_of(scene, seat), place_of(twin, seat), 1e-5f));
    EXPECT_EQ(scene.revision(), 1u);
}

TEST_P(Revisions, ACloneOfAnAnimatedNodeMovesWithItsAnimation) {
    Scene scene = open(playground());
    take_steps(scene, 15);
    const NodeIndex copy = scene.clone(scene.find("ram"), {}, {{0, 9, 0}});
    take_steps(scene, 15);
    EXPECT_TRUE(is_near(place_of(scene, copy), {1, 9, 0}, 1e-4f));
}

TEST_P(Revisions, ACloneBelowAMovedBodyJoinsItOrStartsFromIt) {
    SceneDesc desc{.settings = weightless};
    const NodeIndex ship = add(desc, free_at({}, {}, {.linear_velocity = {6, 0, 0}}));
    const NodeIndex plate = add(desc, fixed_at({0, 9, 0})), shell = add(desc, free_at({0, -9, 0}));
    Scene scene = open(desc);
    take_steps(scene, 10);
    EXPECT_TRUE(is_near(place_of(scene, scene.clone(shell, ship, {{0, 0, 3}})), {1, 0, 3}, 1e-4f));
    const NodeIndex welded = scene.clone(plate, ship, {{0, 1, 0}});
    EXPECT_EQ(scene.body(welded), scene.body(ship));
    EXPECT_NEAR(scene.world().mass_properties(*scene.body(ship)).mass, 2000, 0.1);
}

TEST_P(Revisions, PublishedPosesDoNotBlendAcrossAReset) {
    Scene scene = open(playground());
    (void)scene.world().publish({.on_host = true});
    take_steps(scene, 20);
    scene.reset();
    const RenderPoses poses = scene.world().publish({.on_host = true});
    const std::uint32_t row = scene.body(scene.find("seat"))->index;
    for (const RenderBuffer& buffer : {poses.previous, poses.current})
        EXPECT_EQ(static_cast<const RenderPose*>(buffer.data)[row].position, (Vec3{2, 4, 5}));
}

}  // namespace
}  // namespace cairn::test
