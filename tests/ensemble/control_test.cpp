#include "rigs.hpp"

namespace cairn::test {
namespace {

class Control : public EnsembleTest {};
CAIRN_TEST_ON_EVERY_DEVICE(Control);

TEST_P(Control, EachWorldFallsByItsOwnGravityAndClock) {
    World prototype = make_world();
    const Body body = prototype.add_body({.colliders = {ball(1)}});
    Ensemble ensemble = copies(prototype, 3);
    ensemble.world(1).set_settings({.gravity = {0, -1.62f, 0}});
    run(ensemble, 30);
    ensemble.pause(2);
    run(ensemble, 30);

    EXPECT_NEAR(ensemble.world(0).velocity(body).linear.y, -g, 1e-3f);
    EXPECT_NEAR(ensemble.world(1).velocity(body).linear.y, -1.62f, 1e-3f);
    EXPECT_NEAR(ensemble.world(2).velocity(body).linear.y, -g / 2, 1e-3f);
    EXPECT_EQ(ensemble.status(0), (WorldStatus{.steps = 60, .active = true}));
    EXPECT_EQ(ensemble.status(2), (WorldStatus{.steps = 30, .paused = true}));
    const EnsembleStats stats = ensemble.stats();
    EXPECT_EQ(std::tuple(stats.steps, stats.active_worlds, stats.paused_worlds, stats.bodies),
              std::tuple(60, 2, 1, 3));

    ensemble.reset(std::vector<std::uint32_t>{1, 2, 1});
    ensemble.step(dt);
    EXPECT_NEAR(ensemble.world(1).velocity(body).linear.y, -g * dt, 1e-5f);
    EXPECT_EQ(ensemble.status(2), (WorldStatus{.resets = 1, .paused = true}));
}

TEST_P(Control, SleepingWorldsTakeNoPartUntilTheyAreWoken) {
    World alone = make_world();
    add_floor(alone);
    const Body body = add_stack(alone, 2, 0.5f, {}, {.report_sleep = true}).back();
    Ensemble ensemble = copies(alone, 4);
    run(ensemble, 61);
    run_steps(alone, 61);
    EXPECT_EQ(ensemble.stats().active_worlds, 0u);
    EXPECT_TRUE(ensemble.status(2).has_events);
    EXPECT_EQ(ensemble.world(2).take_events(), alone.take_events());
    EXPECT_FALSE(ensemble.status(2).has_events);

    ensemble.wake(2);
    alone.wake(body);
    ensemble.step(dt);
    EXPECT_EQ(ensemble.stats().active_worlds, 1u);
    EXPECT_TRUE(ensemble.world(2).state(body).awake);
    run(ensemble, 50);
    run_steps(alone, 51);
    const Events events = alone.take_events();
    EXPECT_EQ(events.sleeps.size(), 4u);
    EXPECT_EQ(ensemble.world(2).take_events(), events);
}

TEST_P(Control, ACopyCarriesOnAsItsSourceDoes) {
    World prototype = make_world();
    const Yard yard(prototype);
    Ensemble ensemble = copies(prototype, 4);
    World source = ensemble.world(2);
    const Body guest =
        source.add_body({.position = {1, 2, 0}, .colliders = {collider(solid_shapes().back().shape)}});
    run(ensemble, 27);
    source.apply_impulse(guest, {0, 0, 50});
    ensemble.world(0).remove_body(yard.bob);

    ensemble.copy(2, std::vector<std::uint32_t>{0, 2, 3});
    EXPECT_TRUE(ensemble.world(0).contains(guest));
    EXPECT_FALSE(ensemble.world(1).contains(guest));
    run(ensemble, 30);
    const std::vector<std::uint64_t> hashes = ensemble.hashes();
    EXPECT_EQ(hashes, (std::vector{hashes[2], hashes[1], hashes[2], hashes[2]}));
    EXPECT_NE(hashes[1], hashes[2]);

    ensemble.world(3).remove_body(guest);
    EXPECT_TRUE(source.contains(guest));
}

TEST_P(Control, AMaskedResetTakesBackTheContentsToo) {
    World prototype = make_world();
    const Yard yard(prototype);
    const Body lift =
        prototype.add_body({.motion = Motion::Kinematic, .position = {9, 1, 0}, .colliders = {cube(1)}});
    Ensemble ensemble = copies(prototype, 3);
    run(ensemble, 20);
    World world = ensemble.world(1);
    world.set_mass(yard.bob, {.mass = 7.0f});
    world.move_to(lift, {{9, 2, 0}});
    ensemble.mark_start(1);
    const auto play = [&] {
        run(ensemble, 5);
        const Body extra = world.add_body({.position = {0, 3, 0}, .colliders = {cube(1)}});
        world.remove_body(yard.cubes[0]);
        run(ensemble, 15);
        return std::pair(extra, world.hash());
    };
    const auto first = play();

    world.set_mass(yard.bob, {.mass = 1.0f});
    reset_by_mask(ensemble, {0, 1});
    EXPECT_EQ(play(), first);
    EXPECT_EQ(world.mass_properties(yard.bob).mass, 7);
    EXPECT_NEAR(position(world, lift).y, 2, 1e-5f);

    reset_by_mask(ensemble, {1});
    EXPECT_FALSE(world.contains(first.first));
    EXPECT_TRUE(world.contains(yard.cubes[0]));
    const std::vector<WorldStatus> statuses = ensemble.statuses();
    EXPECT_EQ(std::tuple(statuses[0].steps, statuses[1].steps, statuses[2].steps), std::tuple(20, 20, 60));
    EXPECT_EQ(std::tuple(statuses[0].resets, statuses[1].resets, statuses[2].resets), std::tuple(1, 2, 0));
}

TEST_P(Control, MarkingSomeStartsLeavesTheOthers) {
    World prototype = make_world();
    const Body body = prototype.add_body({});
    Ensemble ensemble = copies(prototype, 6);
    for (const std::uint32_t w : {2u, 3u, 4u, 5u}) ensemble.world(w).set_pose(body, {float(w) * x_axis});
    ensemble.mark_start(std::vector<std::uint32_t>{});
    ensemble.mark_start(5);
    ensemble.mark_start(std::vector<std::uint32_t>{4, 2});
    run(ensemble, 2);
    reset_by_mask(ensemble, {0, 1, 2, 3, 4, 5});
    for (std::uint32_t w = 0; const float x : {0.0f, 0.0f, 2.0f, 0.0f, 4.0f, 5.0f})
        EXPECT_EQ(position(ensemble.world(w++), body), x * x_axis);
}

TEST_P(Control, ACheckpointHoldsStatusesAndForces) {
    World prototype = make_world();
    const Yard yard(prototype);
    Ensemble ensemble = copies(prototype, 3);
    Table<float> forces(ensemble, Field::BodyForces);
    forces.at(0, yard.cubes[9], 0) = 900;
    forces.write();
    run(ensemble, 20);
    reset_by_mask(ensemble, {1});
    ensemble.pause(2);
    const Checkpoint checkpoint = ensemble.checkpoint();
    run(ensemble, 20);
    const auto expected = std::pair(ensemble.hashes(), ensemble.statuses());

    ensemble.resume(2);
    reset_by_mask(ensemble, {0, 1});
    ensemble.world(2).remove_body(yard.bob);
    ensemble.restore(checkpoint);
    run(ensemble, 20);
    EXPECT_EQ(std::pair(ensemble.hashes(), ensemble.statuses()), expected);
    EXPECT_EQ(ensemble.stats().steps, 40u);

    ensemble.world(2).restore(ensemble.world(1).checkpoint());
    EXPECT_EQ(ensemble.world(2).hash(), expected.first[1]);
    EXPECT_TRUE(
        fails(ErrorCode::InvalidArgument, "whole ensemble", [&] { ensemble.world(0).restore(checkpoint); }));
}

TEST_P(Control, WorldsShareTheirGeometry) {
    const auto bytes_per_world = [](std::uint32_t cells) {
        World prototype = make_world();
        add_static(prototype, collider(sheet_mesh(10, cells)));
        return (copies(prototype, 9).stats().memory_bytes - copies(prototype, 8).stats().memory_bytes);
    };
    EXPECT_EQ(bytes_per_world(60), bytes_per_world(2));
}

TEST_P(Control, ThereMayBeMoreThan65535Worlds) {
    if (software()) GTEST_SKIP() << "too large for a software adapter";
    World prototype = make_world();
    const Body body = prototype.add_body({.colliders = {ball(1)}});
    Ensemble ensemble = copies(prototype, 70'000);
    for (const std::uint32_t w : {3u, 65'536u, 69'999u})
        ensemble.world(w).set_velocity(body, {{float(w % 100), 0, 0}});
    ensemble.step(0.1f);
    Table<float> states(ensemble, Field::BodyStates);
    int wrong = 0;
    for (std::uint32_t w = 0; w < ensemble.size(); ++w) {
        const float speed = w == 3 || w == 65'536 || w == 69'999 ? float(w % 100) : 0;
        wrong += int(states.at(w, body, 7) != speed || std::abs(states.at(w, body, 8) + 0.1f * g) > 1e-5f);
    }
    EXPECT_EQ(wrong, 0);
}

TEST_P(Control, BadCallsAreRefusedAndChangeNothing) {
    World prototype = make_world();
    const Yard yard(prototype);
    const auto refused = [](const char* cause, const std::function<void()>& call) {
        return fails(ErrorCode::InvalidArgument, cause, call);
    };
    EXPECT_TRUE(refused("from 1 to", [&] { copies(prototype, 0); }));
    EXPECT_TRUE(
        fails(ErrorCode::OutOfMemory, "cap", [&] { copies(prototype, 60, {.max_bytes = 1u << 20u}); }));

    Ensemble ensemble = copies(prototype, 2);
    run(ensemble, 3);
    const auto before = std::pair(ensemble.hashes(), ensemble.statuses());
    const std::vector<std::uint32_t> worlds = {0, 2};
    EXPECT_TRUE(refused("no world 2", [&] { std::ignore = ensemble.world(2); }));
    EXPECT_TRUE(refused("no world 2", [&] { ensemble.reset(worlds); }));
    EXPECT_TRUE(refused("no world 2", [&] { ensemble.pause(worlds); }));
    EXPECT_TRUE(refused("no world 5", [&] { ensemble.copy(5, 0); }));
    EXPECT_TRUE(refused("dt", [&] { ensemble.step(-1); }));
    EXPECT_TRUE(refused("by itself", [&] { ensemble.world(0).step(dt); }));
    EXPECT_TRUE(refused("substeps", [&] { ensemble.world(0).set_settings({.substeps = 8}); }));
    EXPECT_TRUE(refused("length scale",
                        [&] { ensemble.world(0).restore(make_world({.length_scale = 2}).snapshot()); }));
    EXPECT_TRUE(refused("not a Field", [&] { std::ignore = ensemble.array(Field(99)); }));
    std::vector<std::byte> bytes(8);
    EXPECT_TRUE(refused("bytes", [&] { ensemble.write(Field::BodyStates, bytes); }));
    EXPECT_TRUE(refused("only be read", [&] { ensemble.write(Field::Steps, bytes); }));
    EXPECT_EQ(std::pair(ensemble.hashes(), ensemble.statuses()), before);
}

}  // namespace
}  // namespace cairn::test
