/// Shifting the origin, which is how a large world keeps its precision.
#include "events/phases.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Origin);

TEST_P(Origin, ShiftsAddUpInDoubles) {
    World world = make_world();
    const Body body = add_static(world, cube(1), {1, 2, 3});
    world.set_origin({1e12, 0, -1e12});
    EXPECT_EQ(position(world, body), (Vec3{1, 2, 3}));

    for (int i = 0; i < 4; ++i) world.shift_origin({0.25f, -1, 0.125f});
    EXPECT_EQ(world.origin(), (Vec3d{1e12 + 1, -4, -1e12 + 0.5}));
    const Vec3d camera{1e12 + 0.0625, 0, -1e12};
    EXPECT_EQ(position(world, body) + world.translation_from(camera), (Vec3{0.9375f, 2, 3}));

    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "origin", [&] { world.set_origin({0, NAN, 0}); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "camera", [&] {
        std::ignore = world.translation_from({1e300, 0, 0});
    }));
    EXPECT_EQ(world.origin().y, -4);
}

TEST_P(Origin, ContactsAndJointsKeepTheirForces) {
    struct Scene {
        World world = make_world(sleepless);
        Body floor = add_floor(world, standard);
        std::vector<Body> stack = add_stack(world, 3, 1);
        Body bob = world.add_body({.position = {6, 5, 0}, .colliders = {ball(0.1f)}});
        Joint hinge = world.add_joint({.type = BallJoint{}, .b = bob, .anchor = Pose{{5, 5, 0}}});
    } shifted, unshifted;
    const Vec3 shift{512, -64, 256};
    for (Scene* scene : {&shifted, &unshifted}) {
        scene->world.set_reports(scene->world.colliders(scene->stack[1]).front(), {.touch = true});
        run(scene->world, 0.5f);
        EXPECT_EQ(phases(scene->world.take_events().contacts), "BB");
    }
    shifted.world.shift_origin(shift);

    // A contact or joint that began again would carry too little in its first step.
    for (int step = 0; step < 10; ++step) {
        for (Scene* scene : {&shifted, &unshifted}) scene->world.step(dt);
        EXPECT_NEAR(force_on(shifted.world, shifted.floor), 3000 * g, 0.001 * 3000 * g);
        const Vec3 pull = unshifted.world.state(unshifted.hinge).force;
        EXPECT_TRUE(is_near(shifted.world.state(shifted.hinge).force, pull, 0.01f * length(pull)));
        EXPECT_TRUE(is_near(position(shifted.world, shifted.bob) + shift,
                            position(unshifted.world, unshifted.bob), 0.001f));
    }
    EXPECT_EQ(phases(shifted.world.take_events().contacts), "");
}

TEST_P(Origin, CheckpointsAndSnapshotsRestoreTheirOwn) {
    World world = make_world();
    add_floor(world);
    const Body body = add_stack(world, 1, 1, {0, 1, 0}).front();
    world.set_origin({1e9 + 0.1, 0, 0});
    world.shift_origin({64, 0, 0});
    run(world, 0.1f);
    const Vec3d origin = world.origin();
    const Vec3 place = position(world, body);
    const Checkpoint checkpoint = world.checkpoint();
    const Snapshot snapshot = world.snapshot();

    const auto wander = [&] {
        world.shift_origin({1000, 2000, 3000});
        run(world, 0.1f);
    };
    wander();
    world.restore(checkpoint);
    EXPECT_EQ(world.origin(), origin);
    EXPECT_EQ(position(world, body), place);
    wander();
    world.restore(snapshot);
    EXPECT_EQ(world.origin(), origin);
    EXPECT_EQ(position(world, body), place);
    EXPECT_EQ(World(Snapshot::from_bytes(snapshot.bytes()), options()).origin(), origin);
}

TEST_P(Origin, AShiftDisturbsNothing) {
    World world = make_world();
    add_floor(world);
    add_static(world, as_trigger(cube(1)), y_axis);
    const Body sleeper =
        world.add_body({.position = 0.5f * y_axis, .colliders = {reporting(cube(1))}, .report_sleep = true});
    const Body bob = world.add_body({.position = {5, 4, 0}, .colliders = {ball(0.1f)}});
    world.add_joint({.type = BallJoint{}, .b = bob, .anchor = Pose{{5, 5, 0}}});
    const Body lift = world.add_body({.motion = Motion::Kinematic});
    const Body ghost = world.add_body({.enabled = false});
    run(world, 1);

    const Vec3 origin{300.25f, -7, 0.1f};
    world.move_to(lift, {0.1f * x_axis});
    world.shift_origin(origin);
    run(world, 0.1f);
    EXPECT_EQ(count_awake(world, std::vector{sleeper, bob}), 0);
    EXPECT_TRUE(is_near(position(world, lift) + origin, 0.1f * x_axis, 1e-4f));
    EXPECT_EQ(position(world, ghost), -1 * origin);
    EXPECT_TRUE(is_valid(world));
    const Events events = world.take_events();
    EXPECT_EQ(events.sleeps.size(), 1u);
    EXPECT_EQ(phases(events.triggers), "B");
    ASSERT_EQ(phases(events.contacts), "B");
    EXPECT_TRUE(is_near(events.contacts.front().point, -1 * origin, 0.001f));

    for (const Body body : {sleeper, bob}) world.wake(body);
    run(world, 0.25f);
    EXPECT_TRUE(is_near(position(world, sleeper) + origin, 0.5f * y_axis, 0.001f));
    EXPECT_TRUE(is_near(position(world, bob) + origin, {5, 4, 0}, 0.001f));
}

}  // namespace
}  // namespace cairn::test
