/// Unasked, no body passes through static geometry, and none is hit by what it misses.
#include <algorithm>

#include "world/shapes.hpp"

namespace cairn::test {
namespace {

/// How far a shape's lowest point is above the plane through the origin with this normal.
float clearance(const Shape& shape, const Pose& pose, Vec3 normal) {
    return dot(pose.position, normal) - extent(shape, rotate(inverse(pose.rotation), -1 * normal));
}

class FastAgainstStatic : public WorldTest {
protected:
    /// Shoots every shape, from 2 cm to 1 m in size, at a tilted wall whose front is the plane y = 0.
    static void expect_nothing_passes(const ColliderDesc& wall) {
        World world = make_world(weightless);
        const Quat tilt = turn({1, 0.2f, -2}, 1);
        const Vec3 normal = rotate(tilt, y_axis);
        add_static(world, wall, {}, tilt);

        Dice dice(7);
        std::vector<BodyDesc> shots;
        for (int i = 0; i < sized(48, 400, 4000); ++i) {
            const float slant = dice.between(0, 80 * degree),
                        speed = 10 * std::pow(39.0f, dice.between(0, 1));
            const Vec3 way = std::sin(slant) * heading(dice.between(0, 2 * pi)) - std::cos(slant) * y_axis;
            const float size = 0.02f * std::pow(50.0f, dice.between(0, 1));
            const Vec3 start = size * y_axis - (dice.between(0, 2) * speed * dt) * way;
            const Material material{.friction = dice.between(0, 1), .restitution = dice.between(0, 1)};
            shots.push_back({.position = rotate(tilt, start),
                             .rotation = dice.rotation(),
                             .linear_velocity = speed * rotate(tilt, way),
                             .angular_velocity = dice.vector(i % 2 == 0 ? 0 : 60),
                             .colliders = {aloof(collider(scaled(dice.shape(), size), material))}});
        }
        const std::vector<Body> bodies = world.add_bodies(shots);
        std::vector<float> least(bodies.size(), infinity);
        std::vector<BodyState> states;
        run(world, software() ? 0.2f : 0.25f, [&](float) {
            states = world.states(bodies);
            for (std::size_t i = 0; i < states.size(); ++i)
                least[i] = std::min(least[i], dot(states[i].pose.position, normal));
        });
        for (std::size_t i = 0; i < states.size() && !HasFailure(); ++i) {
            const Shape& shape = shots[i].colliders[0].shape;
            SCOPED_TRACE(testing::Message() << "shot " << i << ", shape " << shape.index() << " of height "
                                            << extent(shape, y_axis) << " at " << shots[i].linear_velocity);
            EXPECT_GT(least[i], 0);
            EXPECT_GT(clearance(shape, states[i].pose, normal), -0.01);
        }
        EXPECT_TRUE(is_valid(world));
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(FastAgainstStatic);

TEST_P(FastAgainstStatic, NothingPassesAThinBox) {
    expect_nothing_passes(moved(box({300, 0.01f, 300}), {0, -0.005f, 0}));
}

TEST_P(FastAgainstStatic, NothingPassesAThinHull) {
    const Convex sheet{Hull(cube_corners(1)), {300, 0.01f, 300}};
    expect_nothing_passes(moved(collider(sheet), {0, -0.005f, 0}));
}

TEST_P(FastAgainstStatic, NothingPassesAPlane) {
    expect_nothing_passes(collider(Plane{}));
    expect_nothing_passes(collider(Plane{150, 150}));
    expect_nothing_passes(collider(Plane{150, 150, true}));
}

TEST_P(FastAgainstStatic, NothingPassesAMeshFromEitherSide) {
    expect_nothing_passes(collider(sheet_mesh(300, 1)));
    expect_nothing_passes(moved(collider(sheet_mesh(300, 200)), {}, turn(x_axis, pi)));
}

TEST_P(FastAgainstStatic, NothingPassesAHeightField) {
    const HeightField field(
        {.columns = 151, .rows = 151, .heights = std::vector<float>(std::size_t{151} * 151)});
    expect_nothing_passes(collider(Terrain{field, {2, 1, 2}}));
}

TEST_P(FastAgainstStatic, BouncyShotsStayInAThinWalledRoom) {
    World world = make_world();
    for (const Vec3 axis : {x_axis, y_axis, z_axis}) {
        const Vec3 size = Vec3{2.02f, 2.02f, 2.02f} - 2.01f * axis;
        for (const float side : {-1.005f, 1.005f}) add_static(world, box(size), side * axis);
    }
    Dice dice(3);
    const Material rubber{.friction = 0.2f, .restitution = 0.95f, .restitution_combine = Combine::Maximum};
    std::vector<Body> bodies(std::size_t(sized(24, 100, 1000)));
    for (Body& body : bodies) {
        body = world.add_body(
            {.position = dice.vector(0.7f),
             .rotation = dice.rotation(),
             .linear_velocity = dice.vector(200),
             .colliders = {aloof(collider(scaled(dice.shape(), dice.between(0.03f, 0.3f)), rubber))}});
    }
    run(world, software() ? 0.25f : 1);
    for (const BodyState& state : world.states(bodies)) {
        const auto [x, y, z] = state.pose.position;
        EXPECT_LT(std::max({std::abs(x), std::abs(y), std::abs(z)}), 1);
    }
}

TEST_P(FastAgainstStatic, ASpinningRodDoesNotCutThroughAPost) {
    World world = make_world(weightless);
    add_static(world, box({0.02f, 1, 0.02f}), {0, 0, -0.8f});
    const Body rod = world.add_body({.angular_velocity = {0, 50, 0},
                                     .colliders = {box({2, 0.04f, 0.04f})},
                                     .lock_translation = {true, true, true}});
    const float energy = kinetic_energy(world, rod);
    run(world, 0.2f, [&](float) { EXPECT_GT(rotate(world.pose(rod).rotation, x_axis).x, 0); });
    EXPECT_LT(kinetic_energy(world, rod), 0.01f * energy);
}

TEST_P(FastAgainstStatic, EachColliderOfACompoundIsStopped) {
    World world = make_world(weightless);
    add_static(world, box({0.01f, 0.5f, 0.5f}), {7, 0, 1});
    const Body dumbbell =
        world.add_body({.linear_velocity = {200, 0, 0},
                        .colliders = {moved(ball(0.05f), -1 * z_axis), moved(ball(0.05f), z_axis)},
                        .lock_rotation = {true, true, true}});
    run(world, 0.2f);
    EXPECT_NEAR(position(world, dumbbell).x, 7 - 0.055, 0.01);
}

TEST_P(FastAgainstStatic, WhatCannotCollideIsPassed) {
    World world = make_world(weightless);
    add_static(world, aloof(box({0.01f, 2, 2})), {7, 0, 0});
    world.add_body({.motion = Motion::Static,
                    .position = {12, 0, 0},
                    .colliders = {box({0.01f, 2, 2})},
                    .enabled = false});
    add_static(world, collider(Plane{1, 1}), {17, 0, 0}, turn(z_axis, -90 * degree));  // From behind.
    const Body shot = world.add_body({.linear_velocity = {300, 0, 0}, .colliders = {aloof(ball(0.01f))}});
    run(world, 0.1f);
    EXPECT_TRUE(is_near(position(world, shot), {30, 0, 0}, 1e-3f));
    EXPECT_EQ(world.velocity(shot), (Velocity{{300, 0, 0}}));
}

TEST_P(FastAgainstStatic, NearMissesAreNotDeflected) {
    // Each obstacle's top is 5 mm below the shots.
    for (const Shape& obstacle : {Shape{Box{{0.005f, 0.5f, 1}}}, Shape{Box{{3, 0.5f, 1}}}, Shape{Sphere{}}}) {
        World world = make_world(weightless);
        add_static(world, collider(obstacle, {.restitution = 1}), {0, -0.505f, 0});
        Dice dice(5);
        std::vector<BodyDesc> shots;
        for (int i = 0; i < sized(32, 200, 2000); ++i) {
            const Shape shape = scaled(dice.shape(), dice.between(0.02f, 0.5f));
            const Quat rotation = turn(dice.vector(1), dice.between(0, pi));
            const float speed = 2 * std::pow(150.0f, dice.between(0, 1));
            shots.push_back({.position = {-speed * dt * dice.between(2, 10),
                                          -clearance(shape, {{}, rotation}, y_axis), 0},
                             .rotation = rotation,
                             .linear_velocity = speed * x_axis,
                             .colliders = {aloof(collider(shape))}});
        }
        const std::vector<Body> bodies = world.add_bodies(shots);
        run(world, 20 * dt);
        const std::vector<BodyState> states = world.states(bodies);
        int deflected = 0;
        for (std::size_t i = 0; i < states.size(); ++i) {
            const Vec3 velocity = shots[i].linear_velocity;
            const bool true_to_course =
                distance(states[i].velocity.linear, velocity) < 1e-4f * velocity.x &&
                distance(states[i].pose.position, shots[i].position + 20 * dt * velocity) < 1e-3f;
            if (!true_to_course && ++deflected == 1) {
                ADD_FAILURE() << "shot " << i << " of shape " << shots[i].colliders[0].shape.index()
                              << " went from " << velocity << " to " << states[i].velocity.linear;
            }
        }
        EXPECT_EQ(deflected, 0) << "past an obstacle " << 2 * extent(obstacle, x_axis) << " m long";
    }
}

TEST_P(FastAgainstStatic, AFastBallBouncesByItsRestitution) {
    World world = make_world(weightless);
    add_static(world, box({200, 0.01f, 200}, slippery), {0, -0.005f, 0});
    Dice dice(11);
    std::vector<BodyDesc> shots;
    for (int i = 0; i < 48; ++i) {
        const float speed = dice.between(10, 250), radius = dice.between(0.01f, 0.2f);
        const Material material{.restitution = float(i % 3) / 2, .restitution_combine = Combine::Maximum};
        shots.push_back({.position = {0, radius + dice.between(0, 3) * speed * dt, 0},
                         .linear_velocity = {dice.between(0, speed), -speed, 0},
                         .colliders = {aloof(ball(radius, material))}});
    }
    const std::vector<Body> bodies = world.add_bodies(shots);
    run(world, 0.15f);
    const std::vector<BodyState> states = world.states(bodies);
    for (std::size_t i = 0; i < states.size() && !HasFailure(); ++i) {
        const Vec3 before = shots[i].linear_velocity;
        const Vec3 after{before.x, -shots[i].colliders[0].material.restitution * before.y, 0};
        EXPECT_TRUE(is_near(states[i].velocity.linear, after, 0.01f * length(before))) << "shot " << i;
    }
}

/// Sends tumbling shapes to and fro between two thin walls.
void expect_no_gain(World world, int count, const Material& material, float speed) {
    for (const float side : {-1.0f, 1.0f}) add_static(world, box({400, 0.01f, 400}, material), side * y_axis);
    Dice dice(13);
    std::vector<Body> bodies;
    std::vector<float> energies;
    for (int i = 0; i < count; ++i) {
        bodies.push_back(world.add_body(
            {.rotation = dice.rotation(),
             .linear_velocity = speed * Vec3{dice.between(0, 0.15f), dice.between(0.3f, 1), 0},
             .angular_velocity = dice.vector(0.15f * speed),
             .colliders = {aloof(collider(scaled(dice.shape(), dice.between(0.05f, 0.5f)), material))}}));
        energies.push_back(kinetic_energy(world, bodies.back()));
    }
    run(world, 0.5f);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        EXPECT_LT(kinetic_energy(world, bodies[i]), 1.02f * energies[i]) << "body " << i;
        EXPECT_LT(std::abs(position(world, bodies[i]).y), 1) << "body " << i;
    }
}

TEST_P(FastAgainstStatic, BouncesGainNoEnergy) {
    expect_no_gain(make_world(weightless), sized(8, 64, 64), {.friction = 0.5f, .restitution = 1}, 200);
    expect_no_gain(make_world(weightless), sized(8, 64, 64), {.friction = 0, .restitution = 0.9f}, 200);
}

// With no loss at all to hide it, a faster tumble does gain: see docs/continuous-collision.md.
TEST_P(FastAgainstStatic, LosslessBouncesGainNoEnergyAtASpinThatTheSubstepsResolve) {
    expect_no_gain(make_world(weightless), sized(8, 64, 64), {.friction = 0, .restitution = 1}, 5);
}

}  // namespace
}  // namespace cairn::test
