/// Colliders that are added, removed and changed while their body lives.
#include "world/shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ColliderEdits);

TEST_P(ColliderEdits, HandlesKeepTheirOrderAndAreNeverReused) {
    World world = make_world();
    const Body body = world.add_body({.colliders = {ball(1), ball(2), ball(3)}});
    const std::vector<Collider> first = world.colliders(body);
    world.remove_collider(first[1]);
    world.step(dt);
    const Collider added = world.add_collider(body, ball(4));
    EXPECT_EQ(world.colliders(body), (std::vector{first[0], first[2], added}));
    EXPECT_FALSE(world.contains(first[1]));
    EXPECT_EQ(world.body_of(added), body);
    EXPECT_EQ(std::get<Sphere>(world.description(first[2]).shape).radius, 3);
    EXPECT_EQ(world.stats().colliders, 3u);

    world.remove_body(body);
    world.step(dt);
    world.add_body({.colliders = {ball(1), ball(2), ball(3)}});
    for (const Collider stale : {first[0], first[2], added}) EXPECT_FALSE(world.contains(stale));
}

TEST_P(ColliderEdits, ADescriptionShowsEveryEdit) {
    World world = make_world();
    const Collider part = world.colliders(world.add_body({.colliders = {{.density = 7}}})).front();
    world.set_shape(part, Capsule{0.1f, 2});
    world.set_local_pose(part, {x_axis, {0, 1, 0, 0}});
    world.set_material(part, {.restitution = 0.25f});
    world.set_filter(part, {4, 8});
    world.set_surface_velocity(part, z_axis);
    world.set_reports(part, {.impact_speed = 3});
    const ColliderDesc desc = world.description(part);
    EXPECT_EQ(std::get<Capsule>(desc.shape).height, 2);
    EXPECT_EQ((Pose{desc.position, desc.rotation}), (Pose{x_axis, {0, 1, 0, 0}}));
    EXPECT_EQ(desc.density, 7);
    EXPECT_EQ(desc.material.restitution, 0.25f);
    EXPECT_EQ(desc.filter.mask, 8u);
    EXPECT_EQ(desc.surface_velocity, z_axis);
    EXPECT_EQ(desc.reports.impact_speed, 3);
}

TEST_P(ColliderEdits, MassFollowsTheCollidersUnlessItWasGiven) {
    World world = make_world(weightless);
    for (const std::optional<float> given : {std::optional<float>{}, std::optional<float>{5}}) {
        const Body body = world.add_body({.colliders = {cube(1)}, .mass = given});
        const auto expect_mass = [&](float mass, Vec3 center) {
            EXPECT_NEAR(world.mass_properties(body).mass, given.value_or(mass), 0.01);
            EXPECT_TRUE(is_near(world.mass_properties(body).center_of_mass, center, 1e-5f));
            EXPECT_TRUE(is_near(position(world, body), {}, 1e-5f));
        };
        const Collider part = world.add_collider(body, moved(cube(1), 2 * x_axis));
        expect_mass(2000, x_axis);
        world.set_local_pose(part, {4 * y_axis});
        expect_mass(2000, 2 * y_axis);
        world.set_shape(part, Box{{0.5f, 1.5f, 0.5f}});
        expect_mass(4000, 3 * y_axis);
        world.set_density(part, 3000);
        expect_mass(10'000, 3.6f * y_axis);
        world.add_collider(body, {.shape = Sphere{9}, .trigger = true});
        world.remove_collider(part);
        expect_mass(1000, {});
        world.remove_collider(world.colliders(body).front());
        expect_mass(1, {});
    }
}

TEST_P(ColliderEdits, ABodyRestsOnWhateverShapeItIsGiven) {
    World world = make_world();
    add_floor(world);
    std::vector<Body> bodies;
    for (std::size_t i = 0; i < solid_shapes().size(); ++i)
        bodies.push_back(
            add_stack(world, 1, 1.2f, {3 * float(i), 0, 0}, {.lock_rotation = {true, true, true}}).front());
    run(world, 0.25f);
    for (std::size_t i = 0; i < bodies.size(); ++i)
        world.set_shape(world.colliders(bodies[i]).front(), solid_shapes()[i].shape);
    run(world, 0.75f);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        EXPECT_NEAR(position(world, bodies[i]).y, extent(solid_shapes()[i].shape, -1 * y_axis), 0.002)
            << solid_shapes()[i].name;
    }
    EXPECT_TRUE(is_valid(world));
}

TEST_P(ColliderEdits, WhatGrowsOrMovesIntoASleeperPushesItAway) {
    World world = make_world({.gravity = {}});
    const std::function<void(Body)> edits[] = {
        [&](Body wall) {
            world.set_shape(world.colliders(wall).front(), Box{{2.7f, 0.5f, 0.5f}});
        },
        [&](Body wall) { world.set_local_pose(world.colliders(wall).front(), {2.2f * x_axis}); },
        [&](Body wall) { world.add_collider(wall, moved(cube(1), 2.2f * x_axis)); },
    };
    float z = 0;
    for (const auto& edit : edits) {
        const Body wall = add_static(world, cube(1), {0, 0, z += 5});
        const Body sleeper =
            world.add_body({.position = {3, 0, z}, .colliders = {ball(0.5f)}, .asleep = true});
        run(world, 0.1f);
        edit(wall);
        run(world, 0.5f);
        EXPECT_GT(position(world, sleeper).x, 3.19) << "edit " << &edit - edits;
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(ColliderEdits, AFilterThatAllowsANearbyPairMakesItCollide) {
    World world = make_world();
    add_static(world, aloof(cube(1)), {0, -0.5f, 0});
    const Body body =
        world.add_body({.position = {0, 0.5f, 0}, .colliders = {aloof(cube(1))}, .gravity_scale = 0});
    run(world, 0.1f);
    world.set_filter(world.colliders(body).front(), {});
    world.set_gravity_scale(body, 1);
    run(world, 0.5f);
    EXPECT_NEAR(position(world, body).y, 0.5, 0.002);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(ColliderEdits, ANewMaterialActsOnContactsThatAlreadyExist) {
    World world = make_world();
    constexpr float slope = 20 * degree;
    const Quat tilt = turn(z_axis, slope);
    const Body ramp = add_floor(world, standard, {}, tilt);
    const Body body = world.add_body(
        {.position = rotate(tilt, 0.05f * y_axis), .rotation = tilt, .colliders = {box({0.4f, 0.1f, 0.4f})}});
    run(world, 1);
    ASSERT_FALSE(world.state(body).awake);
    world.set_material(world.colliders(ramp).front(), slippery);
    run(world, 0.5f);
    EXPECT_NEAR(speed(world, body), g * std::sin(slope) / 2, 0.017);
}

TEST_P(ColliderEdits, ABeltRunsInItsOwnAxesAndNeverLiftsItsLoad) {
    World world = make_world();
    ColliderDesc belt = moved(box({20, 1, 20}), {0, -0.5f, 0}, turn(y_axis, 45 * degree));
    belt.surface_velocity = {1, 3, 0};
    const Body conveyor = add_static(world, belt, {}, turn(y_axis, 45 * degree));
    const Body cargo = add_stack(world, 1, 0.5f).front();
    run(world, 1.5f);
    EXPECT_TRUE(is_near(world.velocity(cargo).linear, -1 * z_axis, 0.005f));
    EXPECT_NEAR(position(world, cargo).y, 0.25, 0.002);

    world.set_surface_velocity(world.colliders(conveyor).front(), {});
    run(world, 1.25f);
    EXPECT_FALSE(world.state(cargo).awake);
}

TEST_P(ColliderEdits, ASlowBeltDoesNotLeaveItsLoadAsleep) {
    World world = make_world();
    ColliderDesc belt = box({20, 1, 20});
    belt.surface_velocity = 0.02f * x_axis;
    add_static(world, belt, {0, -0.5f, 0});
    const Body cargo = add_stack(world, 1, 0.5f).front();
    run(world, 2);
    EXPECT_NEAR(position(world, cargo).x, 0.04, 0.002);
}

TEST_P(ColliderEdits, ATrackDrivesItsOwnBody) {
    World world = make_world();
    ColliderDesc track = box({1, 0.2f, 1});
    track.surface_velocity = -1 * x_axis;
    const Body before_floor = world.add_body({.position = {0, 0.1f, 0}, .colliders = {track}});
    add_floor(world);
    const Body after_floor = world.add_body({.position = {0, 0.1f, 3}, .colliders = {track}});
    run(world, 0.5f);
    for (const Body body : {before_floor, after_floor})
        EXPECT_TRUE(is_near(world.velocity(body).linear, x_axis, 0.005f));
}

TEST_P(ColliderEdits, ChurnReusesMemory) {
    World world = make_world();
    add_floor(world);
    const Body body = add_stack(world, 1, 1).front();
    const auto churn = [&] {
        for (int round = 0; round < sized(20, 300, 300); ++round) {
            const Collider part = world.add_collider(body, collider(Convex{Hull(cube_corners(1))}));
            world.set_shape(part, Convex{Hull(cube_corners(0.9f))});
            world.step(dt);
            world.remove_collider(part);
            world.wait();
        }
        return world.stats().memory_bytes;
    };
    const std::uint64_t settled = churn();
    EXPECT_EQ(churn(), settled);
    EXPECT_TRUE(is_valid(world));
}

}  // namespace
}  // namespace cairn::test
