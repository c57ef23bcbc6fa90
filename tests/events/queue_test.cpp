/// Sleep and break events, and how all events are kept until they are read.
#include <algorithm>
#include <tuple>

#include "phases.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(EventQueue);

/// Each gives one event a step, for as long as it is awake.
void add_chatterers(World& world, int count) {
    add_floor(world);
    for (int i = count; i > 0; --i) {
        world.add_body(
            {.position = {float(i), 0.25f, 0}, .colliders = {reporting(cube(0.5f), {.persist = true})}});
    }
}

TEST_P(EventQueue, AWakingThatAnEditUndoesLeavesNoTraceOfARead) {
    const auto bytes = [](bool reads) {
        World world = make_world();
        const Body crate = world.add_body({.colliders = {cube(1)}, .asleep = true, .report_sleep = true});
        world.step(dt);
        world.wake(crate);
        if (reads) std::ignore = world.state(crate);
        world.set_enabled(crate, false);
        EXPECT_TRUE(world.take_events().sleeps.empty());
        return world.snapshot().bytes();
    };
    EXPECT_TRUE(bytes(true) == bytes(false));
}

TEST_P(EventQueue, SleepAndWakeAreReportedInTheirStepsForBodiesThatAsk) {
    World world = make_world();
    add_floor(world);
    const Body quiet = add_stack(world, 1, 0.5f).front();
    const Body body = add_stack(world, 1, 0.5f, {0, 0.5f, 0}, {.report_sleep = true}).front();
    std::vector<SleepEvent> seen;
    bool awake = true;
    const auto watch = [&](float) {
        if (world.state(body).awake == awake) return;
        awake = !awake;
        seen.push_back({world.stats().steps, body, awake});
    };
    run(world, 1, watch);
    world.wake(quiet);
    run(world, 1, watch);
    world.wake(body);
    run(world, 0.1f, watch);
    for (const Body each : {quiet, body}) world.put_to_sleep(each);
    run(world, 0.1f, watch);
    EXPECT_EQ(seen.size(), 5u);
    EXPECT_EQ(world.take_events().sleeps, seen);
}

TEST_P(EventQueue, AJointReportsItsBreakOnceWithTheLoadThatBrokeIt) {
    World world = make_world();
    const Body weight = world.add_body({.colliders = {ball(0.1f)}, .mass = 1});
    const Joint joint =
        world.add_joint({.type = FixedJoint{}, .b = weight, .anchor = Pose{}, .break_force = 50});
    run(world, 0.1f);
    world.apply_force(weight, -90 * y_axis);
    run(world, 0.1f);
    world.remove_joint(joint);
    const std::vector<BreakEvent> breaks = world.take_events().breaks;
    ASSERT_EQ(breaks.size(), 1u);
    EXPECT_EQ(breaks.front().joint, joint);
    EXPECT_EQ(breaks.front().step, 7u);
    EXPECT_TRUE(is_near(breaks.front().force, (90 + g) * y_axis, 10));
}

TEST_P(EventQueue, EventsAreOrderedAndReadOnce) {
    World world = make_world(sleepless);
    add_chatterers(world, 40);
    run(world, 20 * dt);
    const std::vector<ContactEvent> events = world.take_events().contacts;
    ASSERT_EQ(events.size(), 40u * 20);
    EXPECT_EQ(events.front().step, 1u);
    EXPECT_EQ(events.back().step, 20u);
    EXPECT_TRUE(std::ranges::is_sorted(events, {}, [](const ContactEvent& event) {
        return std::tie(event.step, event.body_a, event.body_b);
    }));
    EXPECT_EQ(world.take_events(), Events{});
}

TEST_P(EventQueue, PastTheCapWholeStepsAreLostAndNamed) {
    World world = make_world(sleepless, {.events = 35});
    add_chatterers(world, 10);
    run(world, 12 * dt);
    const Events full = world.take_events();
    EXPECT_EQ(phases(full.contacts), std::string(10, 'B') + std::string(20, 'P'));
    EXPECT_EQ(full.lost, (StepRange{4, 12}));

    run(world, 2 * dt);
    const Events next = world.take_events();
    EXPECT_EQ(phases(next.contacts), std::string(20, 'P'));
    EXPECT_EQ(phases(next.body_contacts), std::string(20, 'P'));
    EXPECT_FALSE(next.lost);
}

TEST_P(EventQueue, BodiesEventsStayTrueAfterALoss) {
    World world = make_world(weightless, {.events = 3});
    const Body zone = add_static(world, as_trigger(cube(9)));
    const Body visitor = world.add_body({.colliders = std::vector(4, ball(0.1f))});
    world.step(dt);
    EXPECT_EQ(world.take_events(), (Events{.lost = StepRange{1, 1}}));
    EXPECT_EQ(world.overlaps().size(), 4u);

    for (int i = 0; i < 2; ++i) world.remove_collider(world.colliders(visitor).front());
    world.step(dt);
    EXPECT_EQ(phases(world.take_events().body_triggers), "");
    world.remove_body(zone);
    world.step(dt);
    EXPECT_EQ(phases(world.take_events().body_triggers), "E");
}

TEST_P(EventQueue, TheCapChangesNoMotion) {
    const auto hash_with = [](std::uint32_t cap) {
        World world = make_world({}, {.events = cap});
        add_chatterers(world, 10);
        run(world, 0.25f);
        return world.hash();
    };
    EXPECT_EQ(hash_with(1), hash_with(1000));
    EXPECT_EQ(hash_with(15), hash_with(1000));
}

}  // namespace
}  // namespace cairn::test
