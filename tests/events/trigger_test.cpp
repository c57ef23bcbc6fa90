/// What triggers sense, and when they say so.
#include <algorithm>

#include "phases.hpp"
#include "world/shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Triggers);

TEST_P(Triggers, ExitOnce) {
    using Exit = std::function<void(World&, Body visitor, Body zone)>;
    const Exit exits[] = {
        [](World& world, Body visitor, Body) { world.remove_body(visitor); },
        [](World& world, Body visitor, Body) { world.set_enabled(visitor, false); },
        [](World& world, Body visitor, Body) {
            world.set_pose(visitor, {{9, 0.25f, 0}});
        },
        [](World& world, Body visitor, Body) {
            world.set_filter(world.colliders(visitor).front(), {.mask = 0});
        },
        [](World& world, Body visitor, Body) { world.remove_collider(world.colliders(visitor).front()); },
        [](World& world, Body, Body zone) { world.remove_body(zone); },
        [](World& world, Body, Body zone) { world.set_enabled(zone, false); },
        [](World& world, Body, Body zone) {
            world.set_pose(zone, {{0, 9, 0}});
        },
        [](World& world, Body, Body zone) { world.set_shape(world.colliders(zone).front(), Sphere{0.1f}); },
    };
    World world = make_world();
    const Body floor = add_floor(world);
    world.set_filter(world.colliders(floor).front(), {.membership = 2});
    ColliderDesc sensor = as_trigger(cube(2));
    sensor.filter.mask = 1;
    for (const Exit& exit : exits) {
        SCOPED_TRACE(testing::Message() << "exit " << &exit - exits);
        const Body zone = add_static(world, sensor, y_axis);
        const Body visitor = world.add_body({.position = {0, 2.5f, 0}, .colliders = {reporting(cube(0.5f))}});
        const Overlap overlap{zone, 0, visitor, world.colliders(zone).front(),
                              world.colliders(visitor).front()};
        run(world, 1.5f);
        ASSERT_FALSE(world.state(visitor).awake);
        world.wake(visitor);
        run(world, 0.75f);
        ASSERT_FALSE(world.state(visitor).awake);
        const Events stay = world.take_events();
        ASSERT_EQ(phases(stay.triggers), "B");
        EXPECT_EQ(stay.triggers.front().overlap, overlap);
        EXPECT_EQ(phases(stay.contacts), "B");
        EXPECT_EQ(world.overlaps(), std::vector{overlap});

        exit(world, visitor, zone);
        const TriggerEvent expected{world.stats().steps + 1, Phase::End, overlap};
        run(world, 0.1f);
        const Events leave = world.take_events();
        EXPECT_EQ(leave.triggers, std::vector{expected});
        EXPECT_EQ(leave.body_triggers, std::vector{expected});
        EXPECT_TRUE(world.overlaps().empty());
        EXPECT_TRUE(is_valid(world));

        for (const Body body : {visitor, zone}) {
            if (world.contains(body)) world.remove_body(body);
        }
        world.step(dt);
        EXPECT_EQ(phases(world.take_events().triggers), "");
    }
}

TEST_P(Triggers, ASweptCrossingEntersAndThenExits) {
    World world = make_world(weightless);
    add_static(world, as_trigger(box({0.1f, 2, 2})), {7, 0, 0});
    const BodyDesc shot{.linear_velocity = {300, 0, 0}, .colliders = {ball(0.01f)}, .continuous = true};
    const Body hit = world.add_body(shot), miss = world.add_body(shot);
    world.set_pose(miss, {{0, 1.015f, 0}});
    run(world, 0.1f);
    const Events events = world.take_events();
    ASSERT_EQ(phases(events.triggers), "BE");
    EXPECT_EQ(events.triggers.front().overlap.body, hit);
    EXPECT_EQ(events.body_triggers, events.triggers);
    EXPECT_EQ(world.state(hit).velocity, (Velocity{{300, 0, 0}}));
    EXPECT_NEAR(position(world, hit).x, 30, 1e-3);
}

TEST_P(Triggers, NeitherATeleportNorAShotThatAWallStopsCrosses) {
    World world = make_world(weightless);
    add_static(world, as_trigger(box({0.1f, 2, 2})), {7, 0, 0});
    add_static(world, box({0.01f, 2, 2}), {6, 0, 0});
    world.add_body({.linear_velocity = {300, 0, 0}, .colliders = {ball(0.01f)}, .continuous = true});
    const Body jumper =
        world.add_body({.position = {6.5f, 0.5f, 0}, .colliders = {ball(0.01f)}, .continuous = true});
    world.step(dt);
    world.set_pose(jumper, {{7.5f, 0.5f, 0}});
    run(world, 0.1f);
    EXPECT_EQ(phases(world.take_events().triggers), "");
}

TEST_P(Triggers, EveryKindOfBodySensesEveryKindAndDisturbsNone) {
    const BodyDesc kinds[] = {
        {.motion = Motion::Static}, {.motion = Motion::Kinematic}, {}, {.asleep = true}};
    World world = make_world({.gravity = {}});
    std::vector<Body> bodies;
    float x = 0;
    for (BodyDesc zone : kinds) {
        for (BodyDesc visitor : kinds) {
            zone.position = visitor.position = {x += 3, 0, 0};
            zone.colliders = {as_trigger(cube(1))};
            visitor.colliders = {moved(ball(0.5f), 0.7f * y_axis)};
            bodies.insert(bodies.end(), {world.add_body(zone), world.add_body(visitor)});
        }
    }
    const std::vector<BodyState> before = world.states(bodies);
    run(world, 0.1f);
    const Events events = world.take_events();
    ASSERT_EQ(phases(events.triggers), std::string(16, 'B'));
    for (std::size_t i = 0; i < 16; ++i) {
        EXPECT_EQ(events.triggers[i].step, 1u);
        EXPECT_EQ(events.triggers[i].overlap.trigger_body, bodies[2 * i]);
        EXPECT_EQ(events.triggers[i].overlap.body, bodies[2 * i + 1]);
    }
    EXPECT_EQ(world.overlaps().size(), 16u);
    EXPECT_EQ(world.states(bodies), before);
    EXPECT_TRUE(world.contacts().empty());
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Triggers, ShapesOverlapWhereTheirSurfacesDo) {
    World world = make_world(weightless);
    std::vector<Body> inside;
    float x = 0;
    for (const NamedShape& zone : solid_shapes()) {
        for (const NamedShape& visitor : solid_shapes()) {
            const float touching = extent(zone.shape, y_axis) + extent(visitor.shape, -1 * y_axis);
            for (const float height : {touching + 0.003f, touching - 0.003f, 0.0f}) {
                add_static(world, as_trigger(collider(zone.shape)), {x += 2, 0, 0});
                const Body body =
                    world.add_body({.position = {x, height, 0}, .colliders = {collider(visitor.shape)}});
                if (height < touching) inside.push_back(body);
            }
        }
    }
    world.step(dt);
    std::vector<Body> sensed;
    for (const Overlap& overlap : world.overlaps()) sensed.push_back(overlap.body);
    EXPECT_EQ(sensed, inside);
}

TEST_P(Triggers, ATriggerOnABodySensesWhatItPassesButNotItsBodyOrOtherTriggers) {
    World world = make_world({.gravity = {}});
    const Body post = add_static(world, ball(0.1f), {2, 0.7f, 0});
    const Body sleeper =
        world.add_body({.position = {4, 0.7f, 0}, .colliders = {ball(0.1f)}, .asleep = true});
    add_static(world, as_trigger(cube(1)), {3, 1.2f, 0});
    const Body scout =
        world.add_body({.linear_velocity = {6, 0, 0}, .colliders = {ball(0.1f), as_trigger(ball(1))}});
    run(world, 1);
    const std::vector<TriggerEvent> events = world.take_events().triggers;
    ASSERT_EQ(phases(events), "BEBE");
    EXPECT_EQ(events[0].overlap.body, post);
    EXPECT_EQ(events[2].overlap.body, sleeper);
    const float entry = (2 - std::sqrt(1.1f * 1.1f - 0.7f * 0.7f)) / 6;
    EXPECT_EQ(events[0].step, std::uint64_t(std::ceil(entry / dt)) + 1);
    EXPECT_FALSE(world.state(sleeper).awake);
    EXPECT_EQ(speed(world, scout), 6);
}

TEST_P(Triggers, ACompoundIsEnteredOnceByEachBody) {
    World world = make_world(weightless);
    world.add_body(
        {.motion = Motion::Static,
         .colliders = {as_trigger(moved(cube(1), 2 * x_axis), 5), as_trigger(moved(cube(1), 3 * x_axis), 5),
                       as_trigger(moved(cube(1), 4 * x_axis), 9)}});
    world.add_body(
        {.linear_velocity = {6, 0, 0}, .colliders = {ball(0.12f), moved(ball(0.12f), -0.4f * x_axis)}});
    run(world, 1);
    const Events events = world.take_events();
    EXPECT_EQ(events.triggers.size(), 3u * 2 * 2);
    ASSERT_EQ(phases(events.body_triggers), "BBEE");
    std::vector<std::uint32_t> groups;
    for (const TriggerEvent& event : events.body_triggers) groups.push_back(event.overlap.trigger_group);
    EXPECT_EQ(groups, (std::vector<std::uint32_t>{5, 9, 5, 9}));
    EXPECT_EQ(events.body_triggers.front(), events.triggers.front());
    EXPECT_EQ(events.body_triggers.back(), events.triggers.back());
}

TEST_P(Triggers, StayIsReportedEachStepIfAsked) {
    World world = make_world(weightless);
    add_static(world, reporting(as_trigger(cube(1)), {.persist = true}));
    world.add_body({.position = {-0.75f, 0, 0}, .linear_velocity = {18, 0, 0}, .colliders = {ball(0.05f)}});
    run(world, 8 * dt);
    const Events events = world.take_events();
    EXPECT_EQ(phases(events.triggers), "BPPPE");
    EXPECT_EQ(events.body_triggers, events.triggers);
    EXPECT_TRUE(events.contacts.empty());
}

}  // namespace
}  // namespace cairn::test
