/// The wind against fluid mechanics.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Winds);

using enum WindSide;

float poiseuille(float y) { return 1 - 4 * y * y; }

TEST_P(Winds, ADrivenChannelHasPoiseuillesProfile) {
    World world = make_world();
    const float viscosity = 0.1f, top = 0.5f;
    world.set_wind(Wind{.size = {0.125f, 1, 0.0625f},
                        .cell_size = 0.0625f,
                        .max_speed = 1,
                        .viscosity = viscosity,
                        .acceleration = {8 * viscosity * top, 0, 0},
                        .sides = {Periodic, Periodic, Wall, Wall, Periodic, Periodic}});
    for (int step = 0; step < 8; ++step) world.step(1);
    for (int cell = 0; cell < 16; ++cell) {
        const float y = (float(cell) - 7.5f) / 16;
        EXPECT_TRUE(
            is_near(wind_at(world, y * y_axis), top * poiseuille(y) * x_axis, 0.02f * top * poiseuille(y)))
            << y;
    }
}

TEST_P(Winds, WhatEntersAChannelBecomesThatProfileAndLeaves) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    world.set_wind(Wind{.size = {0.05f, 1, 4},
                        .cell_size = 0.05f,
                        .velocity = {0, 0, -0.2f},
                        .max_speed = 2,
                        .viscosity = 0.02f,
                        .sides = {Periodic, Periodic, Wall, Wall, Open, Open}});
    for (int step = 0; step < 40; ++step) world.step(1);
    for (int cell = 0; cell < 20; ++cell) {
        const float y = (float(cell) - 9.5f) / 20;
        EXPECT_NEAR(wind_at(world, {0, y, -0.5f}).z, -0.3f * poiseuille(y), 0.02f * 0.3f) << y;
    }
}

TEST_P(Winds, AWindThatMeetsNothingStaysAsItIs) {
    World world = make_world();
    const Vec3 velocity = {6, 1, -4};
    world.set_wind(Wind{.center = {0, 5, 0}, .size = {2, 1.5f, 1}, .velocity = velocity});
    run(world, 0.2f);
    for (const Vec3 point : {Vec3{0, 5, 0}, Vec3{-1, 4.25f, 0.5f}, Vec3{0.9f, 5.7f, -0.4f}})
        EXPECT_TRUE(is_near(wind_at(world, point), velocity, 1e-3f));
    EXPECT_EQ(wind_at(world, {1.01f, 5, 0}), Vec3{});
}

TEST_P(Winds, AStaticColliderThatHasGrownStandsInTheWay) {
    World world = make_world();
    world.set_wind(Wind{.size = {4, 2, 2}, .velocity = {4, 0, 0}, .max_speed = 8});
    const Body post = add_static(world, cube(0.1f));
    run(world, 0.1f);
    EXPECT_NEAR(wind_at(world, {}).x, 4, 0.01f);
    world.set_shape(world.colliders(post)[0], Box{});
    run(world, 0.1f);
    EXPECT_NEAR(wind_at(world, {}).x, 0, 0.1f);
}

/// The force of the wind on a body that is too heavy to move, as a mean over this time.
Vec3 force_over(World& world, Body body, float time, float step) {
    const Vec3 before = world.velocity(body).linear;
    for (int k = 0; k < int(std::round(time / step)); ++k) world.step(step);
    return (world.mass_properties(body).mass / time) * (world.velocity(body).linear - before);
}

Body add_anvil(World& world, const ColliderDesc& desc, Vec3 at = {}, Vec3 velocity = {}) {
    return world.add_body({.position = at,
                           .linear_velocity = velocity,
                           .colliders = {desc},
                           .mass = 1e4f,
                           .linear_damping = 0});
}

TEST_P(Winds, ASphereHasTheStandardDragAtReynolds100) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_wind(Wind{.center = {0.5f, 0, 0},
                        .size = {9, 6.4f, 6.4f},
                        .cell_size = 0.1f,
                        .velocity = x_axis,
                        .max_speed = 1.8f,
                        .viscosity = 0.01f,
                        .turbulence = 0});
    const Body sphere = add_anvil(world, ball(0.5f));
    force_over(world, sphere, 10, 0.25f);
    const float coefficient = force_over(world, sphere, 4, 0.25f).x / (0.5f * 1.2f * pi * 0.25f);
    // Schiller and Naumann.
    const float standard_curve = 24 * (1 + 0.15f * std::pow(100.0f, 0.687f)) / 100;
    EXPECT_NEAR(coefficient, standard_curve, 0.1f * standard_curve);
}

TEST_P(Winds, ABodyThatMovesThroughStillAirFeelsTheSameDrag) {
    SKIP_ON_SOFTWARE();
    const auto drag = [&](float own_speed) {
        World world = make_world(weightless);
        world.set_wind(Wind{.size = {12, 4, 4},
                            .cell_size = 0.2f,
                            .velocity = (1 - own_speed) * x_axis,
                            .max_speed = 2,
                            .viscosity = 0.02f});
        const Body sphere = add_anvil(world, ball(0.6f), {own_speed * 4 - 1, 0, 0}, -own_speed * x_axis);
        force_over(world, sphere, 3, 0.04f);
        return force_over(world, sphere, 3, 0.04f).x;
    };
    const float at_rest = drag(0);
    EXPECT_NEAR(drag(1), at_rest, 0.15f * at_rest);
}

TEST_P(Winds, AirAtAReynoldsNumberOfMillionsStaysBoundedAndShedsEddies) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_wind(Wind{.center = {2, 0, 0}, .size = {10, 5, 5}, .velocity = {20, 0, 0}});
    const Body block = add_anvil(world, cube(1.5f), {0, 0.05f, 0});
    world.set_mass(block, {.mass = 1e6f});
    force_over(world, block, 1, dt);
    const float coefficient = force_over(world, block, 2, dt).x / (0.5f * 1.2f * 400 * 2.25f);
    EXPECT_NEAR(coefficient, 1.05f, 0.45f);
    float slowest = infinity, sideways = 0;
    run(world, 1, [&](float) {
        const Vec3 wake = wind_at(world, {1.8f, 0, 0});
        slowest = std::min(slowest, wake.x);
        sideways = std::max(sideways, std::hypot(wake.y, wake.z));
        ASSERT_LT(length(wake), 30);
    });
    EXPECT_LT(slowest, 0);
    EXPECT_GT(sideways, 1);
}

TEST_P(Winds, AThinWallShelters) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    world.set_wind(Wind{.center = {1, 2, 0},
                        .size = {8, 4, 6},
                        .velocity = {5, 0, 0},
                        .max_speed = 8,
                        .sides = {.low_y = Wall}});
    add_static(world, box({0.02f, 1.5f, 3}), {0, 0.75f, 0});
    run(world, 2);
    EXPECT_LT(length(wind_at(world, {0.6f, 0.5f, 0})), 2);
    EXPECT_GT(wind_at(world, {0.3f, 2.5f, 0}).x, 5);
}

TEST_P(Winds, ASmallBallWakesAndFollowsTheLawOfDrag) {
    World world = make_world({.gravity = {}});
    world.set_wind(Wind{.size = {8, 2, 2}, .cell_size = 1, .velocity = {10, 0, 0}});
    const Body small = world.add_body({.position = {-3, 0, 0},
                                       .colliders = {ball(0.1f)},
                                       .mass = 0.05f,
                                       .linear_damping = 0,
                                       .asleep = true});
    run(world, 0.5f);
    const float k = 0.5f * 1.2f * 0.47f * pi * 0.01f / 0.05f;
    EXPECT_NEAR(world.velocity(small).linear.x, 10 - 10 / (1 + 10 * k * 0.5f), 0.05f);
}

TEST_P(Winds, ASheetOfPaperIsCarriedOffWithoutShaking) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_wind(Wind{.center = {3, 0, 0}, .size = {10, 4, 4}, .velocity = {3, 0, 0}, .max_speed = 8});
    const Body paper = world.add_body({.colliders = {box({0.002f, 1, 1})}, .mass = 0.08f});
    run(world, 1.5f, [&](float) { ASSERT_LT(speed(world, paper), 6); });
    EXPECT_NEAR(world.velocity(paper).linear.x, 3, 0.6f);
}

TEST_P(Winds, ClothAndRopeFeelItAsTheyDoTheirOwnWind) {
    SKIP_ON_SOFTWARE();
    const Vec3 velocity = {6, 0, 2};
    for (const DeformableForm& form :
         {DeformableForm{Rope{.mesh = DeformableMesh::line({}, -1 * y_axis, 10), .density = 0.1f}},
          DeformableForm{Cloth{DeformableMesh::sheet(1, 1, 4, 4)}}}) {
        const auto center = [&](bool own) {
            World world = make_world();
            if (!own) world.set_wind(Wind{.size = {4, 4, 4}, .cell_size = 1, .velocity = velocity});
            const Deformable hung = world.add_deformable({.form = form, .wind = own ? velocity : Vec3{}});
            world.attach(hung, std::array{0u});
            run(world, 0.4f);
            return world.state(hung).center_of_mass;
        };
        EXPECT_TRUE(is_near(center(false), center(true), 5e-3f));
        EXPECT_GT(center(false).x, 0.05f);
    }
}

TEST_P(Winds, AGustWakesARopeAndBlowsSmokeAndSprayAlong) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    Wind wind = {.size = {12, 12, 4}, .cell_size = 1};
    world.set_wind(wind);
    const Deformable rope = world.add_deformable(
        {.form = Rope{.mesh = DeformableMesh::line({}, -1 * y_axis, 8), .density = 0.1f}});
    world.attach(rope, std::array{0u});
    run(world, 1);
    ASSERT_FALSE(world.state(rope).awake);
    wind.velocity = {8, 0, 0};
    world.set_wind(wind);
    run(world, 2);
    EXPECT_GT(world.state(rope).center_of_mass.x, 0.1f);

    world.set_medium({.substances = {substance(Smoke), substance(Water)}});
    const ParticleGroup smoke = world.add_particles({.positions = {{-4, 0, 0}}});
    const ParticleGroup drop = world.add_particles({.substance = 1, .positions = {{-4, 2, 0}}});
    run(world, 0.5f);
    EXPECT_TRUE(
        is_near(world.state(smoke).velocity, wind_at(world, world.state(smoke).center_of_mass), 0.3f));
    EXPECT_GT(world.state(drop).velocity.x, 0.3f);
    EXPECT_LT(world.state(drop).velocity.x, 2);
}

TEST_P(Winds, TheLengthOfAStepDoesNotMatter) {
    const auto wake = [&](int steps) {
        World world = make_world();
        world.set_wind(Wind{.size = {3, 2, 2}, .velocity = {2, 0, 0}, .max_speed = 5});
        add_static(world, ball(0.4f));
        for (int step = 0; step < steps; ++step) world.step(0.105f / float(steps));
        return wind_at(world, {0.7f, 0.1f, 0});
    };
    EXPECT_EQ(wake(1), wake(21));
    EXPECT_LT(wake(1).x, 1.9f);
}

}  // namespace
}  // namespace cairn::test
