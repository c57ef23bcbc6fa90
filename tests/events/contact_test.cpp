/// Contact events and impacts, against mechanics.
#include "phases.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ContactEvents);

TEST_P(ContactEvents, NothingIsReportedUnasked) {
    World world = make_world();
    add_floor(world);
    add_stack(world, 2, 0.5f, {0, 0.2f, 0});
    run(world, 1.25f);
    EXPECT_EQ(world.take_events(), Events{});
}

TEST_P(ContactEvents, ALandingBeginsOnceWhicheverColliderAsks) {
    for (const bool floor_asks : {false, true}) {
        World world = make_world();
        const Body floor = add_static(world, reporting(box({9, 1, 9}), {.touch = floor_asks}), {0, -0.5f, 0});
        const Body body = world.add_body(
            {.position = {1, 1.25f, 2}, .colliders = {reporting(cube(0.5f), {.touch = !floor_asks})}});
        run(world, 1.5f);
        const Events events = world.take_events();
        ASSERT_EQ(phases(events.contacts), "B");
        const ContactEvent& event = events.contacts.front();
        EXPECT_NEAR(double(event.step), std::sqrt(2 / g) / dt, 2);
        EXPECT_EQ(event.body_a, floor);
        EXPECT_EQ(event.body_b, body);
        EXPECT_EQ(event.collider_a, world.colliders(floor).front());
        EXPECT_EQ(event.collider_b, world.colliders(body).front());
        EXPECT_TRUE(is_near(event.normal, y_axis, 1e-4f));
        EXPECT_TRUE(is_near(event.point, {1, 0, 2}, 0.05f));
        EXPECT_NEAR(event.speed, std::sqrt(2 * g), g * dt);
        EXPECT_EQ(events.body_contacts, events.contacts);
        EXPECT_TRUE(events.impacts.empty());
    }
}

TEST_P(ContactEvents, TheNormalLeadsFromTheLowerIndexWhateverTheShapes) {
    const Shape shapes[] = {Sphere{}, Box{}, Capsule{}, Cylinder{}};
    World world = make_world(weightless);
    float z = 0;
    for (const Shape& first : shapes) {
        for (const Shape& second : shapes) {
            world.add_body({.position = {0, 0, z += 3},
                            .linear_velocity = x_axis,
                            .colliders = {reporting(collider(first))}});
            world.add_body({.position = {1.05f, 0, z}, .colliders = {collider(second)}});
        }
    }
    run(world, 0.1f);
    int begins = 0;
    for (const ContactEvent& event : world.take_events().contacts) {
        if (event.phase != Phase::Begin) continue;
        ++begins;
        EXPECT_LT(event.body_a.index, event.body_b.index);
        EXPECT_EQ(world.body_of(event.collider_a), event.body_a);
        EXPECT_TRUE(is_near(event.normal, x_axis, 0.001f));
        EXPECT_NEAR(event.speed, 1, 0.001);
    }
    EXPECT_EQ(begins, 16);
}

TEST_P(ContactEvents, ANearMissIsNoTouch) {
    World world = make_world(weightless);
    add_floor(world);
    world.add_body(
        {.position = {0, 0.51f, 0},
         .linear_velocity = x_axis,
         .colliders = {reporting(ball(0.5f), {.touch = true, .persist = true, .impact_speed = 0})}});
    run(world, 0.25f);
    EXPECT_EQ(world.take_events(), Events{});
}

TEST_P(ContactEvents, EachBounceBeginsAndEnds) {
    World world = make_world();
    add_floor(world, {.restitution = 1});
    world.add_body({.position = {0, 0.6f, 0}, .colliders = {reporting(ball(0.1f, {.restitution = 1}))}});
    run(world, 6 * std::sqrt(1 / g));
    EXPECT_EQ(phases(world.take_events().contacts), "BEBEBE");
}

TEST_P(ContactEvents, PersistCarriesTheWeightWhileTheBodyIsAwake) {
    World world = make_world();
    add_floor(world);
    const Body body = world.add_body({.position = {0, 0.25f, 0},
                                      .colliders = {reporting(cube(0.5f), {.persist = true})},
                                      .mass = 3,
                                      .report_sleep = true});
    run(world, 1);
    const Events events = world.take_events();
    ASSERT_EQ(events.sleeps.size(), 1u);
    ASSERT_EQ(phases(events.contacts), 'B' + std::string(events.sleeps.front().step - 1, 'P'));
    EXPECT_NEAR(events.contacts.back().impulse, 3 * g * dt, 0.03 * g * dt);
    EXPECT_EQ(events.body_contacts, events.contacts);

    world.wake(body);
    run(world, 2 * dt);
    EXPECT_EQ(phases(world.take_events().contacts), "PP");
}

TEST_P(ContactEvents, ASleepingContactEndsOnceHoweverItIsLost) {
    World world = make_world();
    const std::function<void(Body)> losses[] = {
        [&](Body body) { world.remove_body(body); },
        [&](Body body) { world.set_enabled(body, false); },
        [&](Body body) {
            world.set_pose(body, {{50, 50, 0}});
        },
        [&](Body body) { world.remove_collider(world.colliders(body).front()); },
        [&](Body body) { world.set_filter(world.colliders(body).front(), {.mask = 0}); },
        [&](Body body) { world.set_shape(world.colliders(body).front(), Sphere{0.01f}); },
        [&](Body body) {
            // The newcomer may take the slots of the body that it replaces.
            world.remove_body(body);
            world.add_body({.position = {0, -50, 0}, .colliders = {ball(0.1f)}});
        },
    };
    for (const auto& lose : losses) {
        for (const bool loses_support : {false, true}) {
            SCOPED_TRACE(testing::Message() << "loss " << &lose - losses << ", support " << loses_support);
            const Body support = add_static(world, cube(1));
            const Body load = world.add_body({.position = y_axis, .colliders = {reporting(cube(1))}});
            run(world, 2 * dt);
            world.put_to_sleep(load);
            world.step(dt);
            const std::vector<ContactEvent> before = world.take_events().contacts;
            ASSERT_EQ(phases(before), "B");

            lose(loses_support ? support : load);
            run(world, 3 * dt);
            const Events events = world.take_events();
            const ContactEvent& begin = before.front();
            const ContactEvent end{begin.step + 3, Phase::End,       begin.body_a,
                                   begin.body_b,   begin.collider_a, begin.collider_b};
            EXPECT_EQ(events.contacts, std::vector{end});
            EXPECT_EQ(events.body_contacts, std::vector{end});
            for (const Body body : {support, load}) {
                if (world.contains(body)) world.remove_body(body);
            }
        }
    }
}

TEST_P(ContactEvents, AContactEndsThoughItsBodyIsPutToSleepAsItLeaves) {
    World world = make_world();
    add_floor(world);
    const Body body = world.add_body({.position = {0, 0.5f, 0}, .colliders = {reporting(ball(0.5f))}});
    run(world, 0.1f);
    world.set_pose(body, {{0, 0.53f, 0}});
    world.put_to_sleep(body);
    run(world, 0.1f);
    EXPECT_FALSE(world.state(body).awake);
    EXPECT_EQ(phases(world.take_events().contacts), "BE");
}

TEST_P(ContactEvents, AnEditThatKeepsTheTouchReportsNothing) {
    World world = make_world();
    const Body floor = add_floor(world);
    const Body body = world.add_body({.position = {0, 0.5f, 0}, .colliders = {reporting(cube(1))}});
    const Collider part = world.colliders(body).front();
    run(world, 0.1f);
    ASSERT_EQ(phases(world.take_events().contacts), "B");
    const std::function<void()> edits[] = {
        [&] { world.set_material(part, slippery); },   [&] { world.set_filter(part, {.membership = 3}); },
        [&] { world.set_mass(body, {.mass = 500}); },  [&] { world.set_shape(part, Cylinder{}); },
        [&] { world.set_pose(body, {{3, 0.5f, 0}}); }, [&] { world.set_motion(floor, Motion::Kinematic); },
    };
    for (const auto& edit : edits) {
        edit();
        run(world, 0.1f);
        EXPECT_EQ(phases(world.take_events().contacts), "") << "edit " << &edit - edits;
    }
}

TEST_P(ContactEvents, AskingLateBeginsWhatAlreadyTouches) {
    World world = make_world();
    add_floor(world);
    const Collider part = world.colliders(add_stack(world, 1, 1).front()).front();
    run(world, 1);
    world.set_reports(part, {.touch = true});
    run(world, 0.1f);
    EXPECT_EQ(phases(world.take_events().contacts), "B");
}

TEST_P(ContactEvents, BodiesTouchFromTheirFirstColliderToTheirLast) {
    World world = make_world();
    std::vector<ColliderDesc> tiles;
    for (const float x : {0.0f, 1.0f, 2.0f}) tiles.push_back(moved(cube(1, slippery), {x, -0.5f, 0}));
    world.add_body({.motion = Motion::Static, .colliders = tiles});
    world.add_body({.position = {0, 0.1f, 0},
                    .linear_velocity = {3, 0, 0},
                    .colliders = {reporting(box({0.4f, 0.2f, 0.4f}))}});
    run(world, 1.25f);
    const Events events = world.take_events();
    ASSERT_EQ(phases(events.contacts), "BBEBEE");
    EXPECT_EQ(events.body_contacts, (std::vector{events.contacts.front(), events.contacts.back()}));
}

TEST_P(ContactEvents, ABodysImpulseIsThatOfAllItsColliders) {
    World world = make_world(sleepless);
    add_floor(world);
    std::vector<ColliderDesc> feet;
    for (const Vec3 place : {x_axis, z_axis, -1 * x_axis, -1 * z_axis})
        feet.push_back(reporting(moved(ball(0.1f), place), {.persist = true}));
    world.add_body({.position = {0, 0.1f, 0}, .colliders = feet, .mass = 8});
    run(world, 0.5f);
    (void)world.take_events();
    world.step(dt);
    const Events events = world.take_events();
    ASSERT_EQ(phases(events.contacts), "PPPP");
    ASSERT_EQ(phases(events.body_contacts), "P");
    for (const ContactEvent& foot : events.contacts) EXPECT_NEAR(foot.impulse, 2 * g * dt, 0.1 * g * dt);
    EXPECT_NEAR(events.body_contacts.front().impulse, 8 * g * dt, 0.08 * g * dt);
}

TEST_P(ContactEvents, AnImpactReportsTheMomentumThatItPassesOn) {
    World world = make_world(weightless);
    float z = 0;
    for (const float restitution : {0.0f, 0.5f, 1.0f}) {
        for (const float speed : {1.5f, 2.5f, 7.0f, 90.0f}) {
            for (const float gap : {0.2f, 0.211f, 0.223f, 0.237f}) {
                SCOPED_TRACE(testing::Message()
                             << "e = " << restitution << ", " << speed << " m/s, gap " << gap);
                const ColliderDesc sphere =
                    reporting(ball(0.5f, {.restitution = restitution}), {.impact_speed = 2});
                const std::vector<BodyDesc> pair = {
                    {.position = {-gap - 0.5f, 0, z += 2},
                     .linear_velocity = speed * x_axis,
                     .colliders = {sphere},
                     .mass = 3,
                     .continuous = speed > 50},
                    {.position = {0.5f, 0, z}, .colliders = {sphere}, .mass = 6}};
                const std::vector<Body> bodies = world.add_bodies(pair);
                const std::uint64_t first_step = world.stats().steps + 1;
                std::vector<Vec3> near_sides = {{0, 0, z}};  // Of the target, as each step begins.
                run(world, 0.25f / speed + 3 * dt,
                    [&](float) { near_sides.push_back(position(world, bodies.back()) - 0.5f * x_axis); });
                const Events events = world.take_events();
                world.remove_bodies(bodies);
                EXPECT_TRUE(events.contacts.empty());
                EXPECT_EQ(phases(events.impacts), speed > 2 ? "B" : "");
                for (const ContactEvent& impact : events.impacts) {
                    constexpr float reduced_mass = 2;
                    const float impulse = (1 + restitution) * reduced_mass * speed;
                    EXPECT_NEAR(impact.impulse, impulse, 0.02 * impulse);
                    EXPECT_NEAR(impact.speed, speed, 0.001 * speed);
                    EXPECT_TRUE(is_near(impact.point, near_sides.at(impact.step - first_step), 0.02f));
                }
                if (software()) break;
            }
        }
    }
}

TEST_P(ContactEvents, ABlowOnWhatAlreadyTouchesIsAnImpact) {
    World world = make_world();
    add_floor(world);
    const Body body = world.add_body(
        {.position = {0, 0.5f, 0}, .colliders = {reporting(cube(1), {.impact_speed = 1})}, .mass = 2});
    run(world, 0.1f);
    world.apply_impulse(body, -10 * y_axis);
    run(world, 0.1f);
    const std::vector<ContactEvent> impacts = world.take_events().impacts;
    ASSERT_EQ(phases(impacts), "P");
    EXPECT_NEAR(impacts.front().impulse, 10 + 2 * g * dt, 0.2);
}

TEST_P(ContactEvents, CurrentContactsGiveTheForcesThatHoldABodyOnASlope) {
    World world = make_world();
    const Quat tilt = turn(z_axis, 20 * degree);
    const Body ramp = add_floor(world, standard, {}, tilt);
    std::vector<Body> bodies;
    for (const float z : {0.0f, 2.0f}) {
        bodies.push_back(world.add_body({.position = rotate(tilt, {0, 0.05f, z}),
                                         .rotation = tilt,
                                         .colliders = {box({0.4f, 0.1f, 0.4f})},
                                         .mass = 2}));
    }
    for (int half = 0; half < 2; ++half) {  // Awake, then asleep.
        run(world, 0.45f);
        EXPECT_EQ(world.contacts(ramp).size(), 2u);
        const std::vector<Contact> contacts = world.contacts(bodies.back());
        ASSERT_EQ(contacts.size(), 1u);
        const Contact& contact = contacts.front();
        const float sign = contact.body_b == bodies.back() ? 1 : -1;
        EXPECT_TRUE(is_near(sign * (contact.normal_force * contact.normal + contact.friction_force),
                            2 * g * y_axis, 0.02f * g));
    }
}

}  // namespace
}  // namespace cairn::test
