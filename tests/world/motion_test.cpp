/// Single bodies: free flight and spin, loads, locks, and kinematic motion.
#include <algorithm>

#include "fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(FreeBodies);
CAIRN_WORLD_SUITE(KinematicBodies);

float spin_energy(const World& world, Body body) {
    return dot(spin_momentum(world, body), world.velocity(body).angular) / 2;
}

TEST_P(FreeBodies, FallOnAParabolaScaledByTheirGravity) {
    World world = make_world();
    const float scales[] = {1, 0.5f, 0, -2};
    std::vector<Body> bodies;
    for (const float scale : scales)
        bodies.push_back(world.add_body({.linear_velocity = {1, 2, 3}, .gravity_scale = scale}));
    run(world, 1);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        const float fall = scales[i] * g;
        EXPECT_TRUE(is_near(world.velocity(bodies[i]).linear, {1, 2 - fall, 3}, 1e-3f));
        // Euler's method is off by half a substep's travel.
        EXPECT_TRUE(
            is_near(position(world, bodies[i]), {1, 2 - fall / 2, 3}, std::abs(fall) * dt / 8 + 1e-3f));
    }
}

TEST_P(FreeBodies, ABoxSpunAboutItsMiddleAxisKeepsFlipping) {
    World world = make_world({.gravity = {}});
    const Body body = world.add_body(
        {.angular_velocity = {0.1f, 10, 0.1f}, .colliders = {box({0.1f, 0.4f, 1})}, .mass = 1});
    const Vec3 start = spin_momentum(world, body);
    std::vector<float> flips;
    run(world, 10, [&](float time) {
        if (HasFailure()) return;
        const Vec3 momentum = spin_momentum(world, body);
        EXPECT_NEAR(length(momentum), 0.8417, 0.008417) << "at " << time;
        EXPECT_LT(angle_between(momentum, start), 2 * degree) << "at " << time;
        EXPECT_NEAR(spin_energy(world, body) / 4.209, 0.99, 0.02) << "at " << time;
        const BodyState state = world.state(body);
        const bool is_flipped = rotate(inverse(state.pose.rotation), state.velocity.angular).y < 0;
        if (is_flipped != (flips.size() % 2 == 1)) flips.push_back(time);
    });
    // Exactly, it flips six times, every 1.676 s.
    ASSERT_GE(flips.size(), 5u);
    EXPECT_NEAR(flips.front(), 0.65, 0.05);
}

TEST_P(FreeBodies, AThinRodSpinsWithoutGainingEnergy) {
    World world = make_world({.gravity = {}});
    const Body body =
        world.add_body({.angular_velocity = {5, 0, 40}, .colliders = {box({0.02f, 0.02f, 2})}, .mass = 1});
    const float energy = spin_energy(world, body), momentum = length(spin_momentum(world, body));
    run(world, software() ? 3 : 10, [&](float time) {
        if (HasFailure()) return;
        EXPECT_LE(spin_energy(world, body), 1.01 * energy) << "at " << time;
        EXPECT_NEAR(length(spin_momentum(world, body)), momentum, 0.02 * momentum) << "at " << time;
    });
}

TEST_P(FreeBodies, TurnAboutTheirCenterOfMass) {
    World world = make_world(weightless);
    const Body body =
        world.add_body({.angular_velocity = {0, 0, pi / 2}, .colliders = {moved(cube(1), {2, 0, 0})}});
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, body), {2, -2, 0}, 1e-3f));
    EXPECT_TRUE(is_near(rotate(world.pose(body).rotation, x_axis), y_axis, 1e-3f));
    EXPECT_EQ(speed(world, body), 0);
}

TEST_P(FreeBodies, DampingIsARatePerSecond) {
    World world = make_world(weightless);
    const Body body = world.add_body({.linear_velocity = {3, 0, 0},
                                      .angular_velocity = {0, 4, 0},
                                      .linear_damping = 0.5f,
                                      .angular_damping = 1.5f});
    const Body stuck = world.add_body({.linear_velocity = {3, 0, 0}, .linear_damping = 1e6f});
    run(world, 1);
    EXPECT_NEAR(speed(world, body) / (3 * std::exp(-0.5)), 1, 0.01);
    EXPECT_NEAR(world.velocity(body).angular.y / (4 * std::exp(-1.5)), 1, 0.01);
    EXPECT_LT(speed(world, stuck), 1e-6);
}

/// 2 kg at (5, 0, 0), turned so that its moments about the world's axes are 4, 3 and 5.
BodyDesc turned_body() {
    return {
        .position = {5, 0, 0}, .rotation = turn(z_axis, 90 * degree), .mass = 2, .inertia = Vec3{3, 4, 5}};
}

void expect_velocity(const World& world, Body body, Vec3 linear, Vec3 angular, float tolerance = 1e-4f) {
    EXPECT_TRUE(is_near(world.velocity(body).linear, linear, tolerance));
    EXPECT_TRUE(is_near(world.velocity(body).angular, angular, tolerance));
}

TEST_P(FreeBodies, ImpulsesChangeMomentumAtOnce) {
    World world = make_world(weightless);
    const Body body = world.add_body(turned_body());
    world.apply_impulse(body, {2, 4, 6});
    expect_velocity(world, body, {1, 2, 3}, {});
    world.apply_angular_impulse(body, {4, 6, 15});
    expect_velocity(world, body, {1, 2, 3}, {1, 2, 3});
    world.apply_impulse(body, {0, 0, 6}, {6, 2, 0});
    expect_velocity(world, body, {1, 2, 6}, {4, 0, 3});

    const Body lopsided =
        world.add_body({.mass = 1, .center_of_mass = Vec3{1, 0, 0}, .inertia = Vec3{2, 2, 2}});
    world.apply_impulse(lopsided, {0, 1, 0}, {});
    expect_velocity(world, lopsided, {0, 1, 0}, {0, 0, -0.5f});
}

TEST_P(FreeBodies, ForcesAddUpAndActForOneStep) {
    World world = make_world(weightless);
    const Body pushed = world.add_body(turned_body()), twisted = world.add_body(turned_body()),
               levered = world.add_body(turned_body());
    world.apply_force(pushed, {120, 0, 0});
    world.apply_force(pushed, {120, 120, 0});
    world.apply_torque(twisted, {0, 180, 0});
    world.apply_force(levered, {0, 120, 0}, {10, 0, 0});
    expect_velocity(world, pushed, {}, {});
    for (int step = 0; step < 2; ++step) {
        world.step(dt);
        expect_velocity(world, pushed, {2, 1, 0}, {});
        expect_velocity(world, twisted, {}, {0, 1, 0});
        expect_velocity(world, levered, {0, 1, 0}, {0, 0, 2});
    }
}

TEST_P(FreeBodies, InfiniteMassOrInertiaResistsOnlyItsOwnMotion) {
    World world = make_world(weightless);
    BodyDesc desc = turned_body();
    desc.mass = infinity;
    const Body pinned = world.add_body(desc);
    desc.mass = 2;
    desc.inertia = Vec3{infinity, 4, infinity};
    const Body wheel = world.add_body(desc);
    for (const Body body : {pinned, wheel}) {
        world.apply_impulse(body, {2, 4, 6});
        world.apply_angular_impulse(body, {4, 6, 15});
    }
    expect_velocity(world, pinned, {}, {1, 2, 3});
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, pinned), desc.position, 1e-6f));
    expect_velocity(world, wheel, {1, 2, 3}, {1, 0, 0}, 1e-3f);
}

TEST_P(FreeBodies, ABallTurnsAPinnedPaddle) {
    World world = make_world(weightless);
    const Body paddle = world.add_body({.colliders = {box({4, 0.2f, 1}, slippery)},
                                        .mass = infinity,
                                        .inertia = Vec3{infinity, infinity, 3}});
    const Body shot = world.add_body(
        {.position = {1, -0.5f, 0}, .linear_velocity = {0, 2, 0}, .colliders = {ball(0.2f)}, .mass = 1});
    run(world, 0.15f);
    // They go on together, with the ball's angular momentum: 2 = (3 + 1) ω.
    expect_velocity(world, paddle, {}, {0, 0, 0.5f}, 0.02f);
    EXPECT_NEAR(world.velocity(shot).linear.y, 0.5, 0.02);
}

TEST_P(FreeBodies, LockedAxesHoldAgainstGravityImpulsesAndContacts) {
    World world = make_world(sleepless);
    add_floor(world, slippery, {}, turn({1, 0, -1}, 20 * degree));
    const Body hovering = world.add_body({.position = {0, 9, 0}, .mass = 1, .lock_translation = {.y = true}});
    const Body upright = world.add_body({.rotation = turn({1, 2, 3}, 1),
                                         .mass = 1,
                                         .inertia = Vec3{1, 2, 2.5f},
                                         .lock_rotation = {.x = true, .z = true}});
    const Body planar = world.add_body({.position = {0, 1, 0},
                                        .colliders = {cube(1)},
                                        .lock_translation = {.z = true},
                                        .lock_rotation = {.x = true, .y = true}});
    world.apply_impulse(hovering, {1, 1, 1});
    world.apply_angular_impulse(upright, {1, 1, 1});
    const Vec3 up = rotate(inverse(world.pose(upright).rotation), y_axis);
    run(world, 2);

    EXPECT_TRUE(is_near(position(world, hovering), {2, 9, 2}, 1e-3f));
    EXPECT_TRUE(
        is_near(world.velocity(upright).angular, {0, 1 / dot(up, times({1, 2, 2.5f}, up)), 0}, 2e-3f));
    EXPECT_TRUE(is_near(rotate(world.pose(upright).rotation, up), y_axis, 1e-4f));
    EXPECT_GT(position(world, planar).x, 2);
    EXPECT_EQ(position(world, planar).z, 0);
    EXPECT_TRUE(is_near(rotate(world.pose(planar).rotation, z_axis), z_axis, 1e-5f));
}

TEST_P(KinematicBodies, KeepTheirVelocityWhateverTheyMeet) {
    World world = make_world();
    add_floor(world);
    add_static(world, cube(0.5f), {0.9f, 1, 0});
    const Body pusher = world.add_body({.motion = Motion::Kinematic,
                                        .position = {0, 1, 0},
                                        .linear_velocity = {1, 0, 0},
                                        .colliders = {cube(2)}});
    const Body crate = world.add_body({.position = {2, 0.5f, 0}, .colliders = {cube(1)}, .asleep = true});
    run(world, 3);
    EXPECT_TRUE(is_near(position(world, pusher), {3, 1, 0}, 1e-4f));
    EXPECT_EQ(world.velocity(pusher), (Velocity{.linear = {1, 0, 0}}));
    EXPECT_TRUE(is_near(position(world, crate), {4.5f, 0.5f, 0}, 0.01f));
    EXPECT_NEAR(speed(world, crate), 1, 0.01);
}

TEST_P(KinematicBodies, APlatformWakesAndCarriesACube) {
    World world = make_world();
    const Body platform = world.add_body(
        {.motion = Motion::Kinematic, .position = {0, -0.1f, 0}, .colliders = {box({10, 0.2f, 10})}});
    const Body rider = add_stack(world, 1, 0.5f).front();
    run(world, 1.5f);
    ASSERT_FALSE(world.state(rider).awake);

    const auto slip = [&] { return position(world, platform).x - position(world, rider).x; };
    world.set_velocity(platform, {.linear = {2, 0, 0}});
    run(world, 0.6f);
    const float early_slip = slip();
    run(world, 1.4f);
    EXPECT_NEAR(speed(world, rider), 2, 0.02);
    EXPECT_NEAR(slip(), 0.408, 0.04);
    EXPECT_NEAR(slip(), early_slip, 0.001);
}

TEST_P(KinematicBodies, ASlowLiftKeepsItsLoadAwake) {
    World world = make_world();
    world.add_body({.motion = Motion::Kinematic,
                    .position = {0, -1, 0},
                    .linear_velocity = {0, -0.02f, 0},
                    .colliders = {cube(2)}});
    const Body rider = add_stack(world, 1, 0.5f).front();
    run(world, 3);
    EXPECT_NEAR(position(world, rider).y, 0.25 - 0.06, 0.002);
}

TEST_P(KinematicBodies, ATurntableCarriesACubeRound) {
    World world = make_world();
    world.add_body({.motion = Motion::Kinematic,
                    .position = {0, -0.1f, 0},
                    .angular_velocity = {0, 1, 0},
                    .colliders = {collider(Cylinder{3, 0.2f})}});
    const Body rider =
        add_stack(world, 1, 0.5f, {2, 0, 0}, {.linear_velocity = {0, 0, -2}, .angular_velocity = {0, 1, 0}})
            .front();
    run(world, 3);
    EXPECT_TRUE(is_near(position(world, rider), rotate(turn(y_axis, 3), {2, 0.25f, 0}), 0.02f));
}

}  // namespace
}  // namespace cairn::test
