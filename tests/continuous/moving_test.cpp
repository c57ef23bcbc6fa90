/// Continuous bodies against other moving ones.
#include <algorithm>

#include "events/phases.hpp"
#include "world/shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(FastAgainstMoving);
CAIRN_WORLD_SUITE(Bullet);

Body add_bullet(World& world, float x = 0, float velocity = 300) {
    return world.add_body({.position = {x, 0, 0},
                           .linear_velocity = {velocity, 0, 0},
                           .colliders = {reporting(ball(0.01f))},
                           .mass = 0.01f,
                           .continuous = true});
}

void expect_one_hit(World& world, Body bullet, Body target) {
    run(world, 0.25f, [&](float) { EXPECT_LT(position(world, bullet).x, position(world, target).x); });
    EXPECT_EQ(std::ranges::count(phases(world.take_events().contacts), 'B'), 1);
}

TEST_P(Bullet, StopsAtAThinWall) {
    World world = make_world(weightless);
    const Body bullet = add_bullet(world);
    expect_one_hit(world, bullet, add_static(world, box({0.01f, 2, 2}), {7, 0, 0}));
    EXPECT_NEAR(position(world, bullet).x, 7 - 0.015, 0.01);
}

TEST_P(Bullet, StopsAtASingleSheetOfTriangles) {
    World world = make_world(weightless);
    const Body bullet = add_bullet(world);
    expect_one_hit(world, bullet,
                   add_static(world, collider(sheet_mesh(2, 4)), {7, 0, 0}, turn(z_axis, pi / 2)));
    EXPECT_NEAR(position(world, bullet).x, 7 - 0.01, 0.01);
}

TEST_P(Bullet, SharesItsMomentumWithAFreeSheetOfTriangles) {
    World world = make_world(weightless);
    const Body bullet = add_bullet(world);
    const Body sheet = world.add_body({.position = {7, 0, 0},
                                       .rotation = turn(z_axis, pi / 2),
                                       .colliders = {collider(sheet_mesh(1, 3))},
                                       .mass = 0.99f});
    expect_one_hit(world, bullet, sheet);
    for (const Body body : {bullet, sheet}) EXPECT_NEAR(world.velocity(body).linear.x, 3, 0.03);
}

TEST_P(Bullet, SharesItsMomentumWithAThinPlate) {
    for (const bool asleep : {false, true}) {
        World world = make_world({.gravity = {}});
        const Body bullet = add_bullet(world);
        const Body plate = world.add_body(
            {.position = {7, 0, 0}, .colliders = {box({0.01f, 1, 1})}, .mass = 0.99f, .asleep = asleep});
        expect_one_hit(world, bullet, plate);
        for (const Body body : {bullet, plate}) EXPECT_NEAR(world.velocity(body).linear.x, 3, 0.03);
    }
}

TEST_P(Bullet, StopsItsTwinHeadOn) {
    World world = make_world(weightless);
    const Body bullet = add_bullet(world), twin = add_bullet(world, 7, -300);
    expect_one_hit(world, bullet, twin);
    for (const Body body : {bullet, twin}) {
        EXPECT_LT(speed(world, body), 0.5);
        EXPECT_NEAR(position(world, body).x, 3.5, 0.15);
    }
}

TEST_P(Bullet, HitsOnlyTheFirstOfTwoPlatesInItsStep) {
    World world = make_world(weightless);
    const Body bullet = add_bullet(world);
    const BodyDesc plate{.colliders = {box({0.01f, 1, 1})}, .mass = 0.99f};
    const Body second = world.add_body(plate), first = world.add_body(plate);
    world.set_pose(first, {{7, 0, 0}});
    world.set_pose(second, {{9, 0, 0}});
    expect_one_hit(world, bullet, first);
    EXPECT_EQ(speed(world, second), 0);
}

TEST_P(Bullet, CanBeMadeContinuousAndFiredLater) {
    World world = make_world({.gravity = {}});
    const Body bullet = world.add_body({.colliders = {reporting(ball(0.01f))}, .mass = 0.01f});
    const Body plate =
        world.add_body({.position = {2, 0, 0}, .colliders = {box({0.01f, 1, 1})}, .mass = 0.99f});
    run(world, 0.75f);
    world.set_continuous(bullet, true);
    world.apply_impulse(bullet, 3 * x_axis);
    expect_one_hit(world, bullet, plate);
    EXPECT_NEAR(speed(world, plate), 3, 0.03);
}

TEST_P(FastAgainstMoving, SpinningBat) {
    World world = make_world(weightless);
    const Material elastic{.friction = 0, .restitution = 1};
    const Body bat = world.add_body({.angular_velocity = {0, 40, 0},
                                     .colliders = {box({2, 0.05f, 0.05f}, elastic)},
                                     .mass = 3,
                                     .continuous = true});
    world.add_joint({.type = HingeJoint{}, .b = bat, .anchor = Pose{{}, turn(z_axis, 90 * degree)}});
    const Body target = world.add_body(
        {.position = {0, 0, -0.8f}, .colliders = {ball(0.03f, elastic)}, .mass = 0.1f, .continuous = true});
    run(world, 0.2f, [&](float time) {
        EXPECT_LT(kinetic_energy(world, bat) + kinetic_energy(world, target), 800.5 * 1.01);
        if (time > 3.5f * dt) {
            EXPECT_NEAR(speed(world, target), 60, 6) << time;
        }
    });
    EXPECT_NEAR(world.velocity(bat).angular.y, 35.2, 1);
}

TEST_P(FastAgainstMoving, AFastPaddleDoesNotPassAContinuousBall) {
    for (const Motion motion : {Motion::Kinematic, Motion::Dynamic}) {
        for (const bool ball_asks : {false, true}) {
            SCOPED_TRACE(testing::Message()
                         << "motion " << int(motion) << ", ball is continuous " << ball_asks);
            World world = make_world({.gravity = {}});
            const Body paddle = world.add_body({.motion = motion,
                                                .linear_velocity = {100, 0, 0},
                                                .colliders = {box({0.01f, 1, 1})},
                                                .mass = 1000,
                                                .continuous = !ball_asks});
            const Body target = world.add_body(
                {.position = {4, 0, 0}, .colliders = {ball(0.02f)}, .asleep = true, .continuous = ball_asks});
            run(world, 0.1f, [&](float) { EXPECT_GT(position(world, target).x, position(world, paddle).x); });
            EXPECT_NEAR(speed(world, target), 100, 1);
        }
    }
}

TEST_P(FastAgainstMoving, EveryShapeHitsAFreePlateAndKeepsMomentum) {
    World world = make_world(weightless);
    Dice dice(17);
    std::vector<Body> shots, plates;
    std::vector<Vec3> momenta;
    for (int i = 0; i < sized(16, 64, 512); ++i) {
        const int row = i / 8;
        const Vec3 lane{0, 20 * float(i % 8), 20 * float(row)};
        const float speed = dice.between(30, 350);
        const Material material{.restitution = dice.between(0, 1)};
        momenta.push_back(0.1f * speed * x_axis);
        shots.push_back(world.add_body(
            {.position = lane + dice.vector(0.2f) - (0.5f + dice.between(0, 2) * speed * dt) * x_axis,
             .rotation = dice.rotation(),
             .linear_velocity = speed * x_axis,
             .angular_velocity = dice.vector(30),
             .colliders = {collider(scaled(dice.shape(), dice.between(0.03f, 0.2f)), material)},
             .mass = 0.1f,
             .continuous = true}));
        plates.push_back(world.add_body({.position = lane, .colliders = {box({0.01f, 15, 15})}, .mass = 20}));
    }
    run(world, 6 * dt);
    const std::vector<BodyState> shot = world.states(shots), plate = world.states(plates);
    for (std::size_t i = 0; i < shot.size(); ++i) {
        SCOPED_TRACE(testing::Message() << "shot " << i);
        EXPECT_LT(shot[i].pose.position.x, plate[i].pose.position.x);
        EXPECT_TRUE(is_near(0.1f * shot[i].velocity.linear + 20 * plate[i].velocity.linear, momenta[i],
                            0.001f * momenta[i].x));
    }
}

TEST_P(FastAgainstMoving, NeitherANearMissNorACrossingAtAnotherTimeDeflects) {
    World world = make_world(weightless);
    const BodyDesc others[] = {
        {.position = {7, 0.025f, 0}, .linear_velocity = {-300, 0, 0}},
        {.position = {12, -0.025f, 0}},
        {.position = {16, 0, -19}, .linear_velocity = {0, 0, 300}},
    };
    std::vector<Body> bodies{add_bullet(world)};
    for (BodyDesc desc : others) {
        desc.colliders = {ball(0.01f)};
        desc.continuous = true;
        bodies.push_back(world.add_body(desc));
    }
    const std::vector<BodyState> before = world.states(bodies);
    run(world, 0.1f);
    const std::vector<BodyState> after = world.states(bodies);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        EXPECT_EQ(after[i].velocity, before[i].velocity);
        EXPECT_TRUE(is_near(after[i].pose.position,
                            before[i].pose.position + 0.1f * before[i].velocity.linear, 1e-3f));
    }
    EXPECT_EQ(world.take_events(), Events{});
}

TEST_P(FastAgainstMoving, WhatABulletKnocksAwayDoesNotPassAWall) {
    World world = make_world(weightless);
    add_bullet(world);
    const Material elastic{.restitution = 1, .restitution_combine = Combine::Maximum};
    const Body struck =
        world.add_body({.position = {6, 0, 0}, .colliders = {ball(0.01f, elastic)}, .mass = 0.01f});
    add_static(world, box({0.01f, 2, 2}), {7, 0, 0});
    run(world, 0.1f, [&](float) { EXPECT_LT(position(world, struck).x, 7); });
}

TEST_P(FastAgainstMoving, JointedBodiesHitAWallAndStayJoined) {
    World world = make_world(weightless);
    add_static(world, box({0.01f, 4, 4}), {7, 0, 0});
    std::vector<Body> links;
    for (int i = 0; i < 4; ++i) {
        const Vec3 place = 0.3f * float(i) * heading(60 * degree);
        links.push_back(world.add_body({.position = place,
                                        .linear_velocity = {100, 0, 0},
                                        .colliders = {ball(0.05f)},
                                        .continuous = true}));
        if (i > 0)
            world.add_joint({.type = RopeJoint{0.3f}, .a = links[links.size() - 2], .b = links.back()});
    }
    run(world, 0.5f, [&](float) {
        for (const Body link : links) EXPECT_LT(position(world, link).x, 7);
    });
    for (std::size_t i = 1; i < links.size(); ++i)
        EXPECT_LT(distance(position(world, links[i - 1]), position(world, links[i])), 0.31);
}

}  // namespace
}  // namespace cairn::test
