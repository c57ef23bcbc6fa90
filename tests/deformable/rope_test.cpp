/// Rope and rods against mechanics.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Ropes);

TEST_P(Ropes, ItHangsInACatenary) {
    constexpr std::uint32_t segments = 40;
    // With y = a cosh(x / a), it is 2 m long between pins 1.5 m apart.
    constexpr float half_span = 0.75f;
    float a = 0.5f;
    for (int i = 0; i < 100; ++i) a = half_span / std::asinh(1 / a);
    const float sag = a * (std::cosh(half_span / a) - 1);

    const std::array corners = {Vec3{-half_span, 0, 0}, Vec3{0, -std::sqrt(1 - half_span * half_span), 0},
                                Vec3{half_span, 0, 0}};
    std::vector<Vec3> points;
    for (std::uint32_t i = 0; i <= segments; ++i) {
        const float along = std::abs(float(i) / (segments / 2.0f) - 1);
        points.push_back(corners[1] + along * (corners[i < segments / 2 ? 0 : 2] - corners[1]));
    }
    World world = make_world(sleepless);
    const Deformable rope = world.add_deformable({.form = Rope{DeformableMesh::rope(points)},
                                                  .substeps = software() ? 32u : 64u,
                                                  .linear_damping = 8});
    world.attach(rope, Vertices{0, segments});
    run(world, 1.5f);
    for (const Vec3 point : world.state(rope).positions)
        EXPECT_NEAR(point.y, a * (std::cosh(point.x / a) - 1) - sag, 0.02f * sag) << point.x;
}

TEST_P(Ropes, ALoadStretchesItAndBreaksIt) {
    SKIP_ON_SOFTWARE();
    for (const float strength : {135.0f, 95.0f}) {
        World world = make_world(sleepless);
        const Deformable rope = world.add_deformable(
            {.form = Rope{
                 .mesh = DeformableMesh::line({}, {0, -1, 0}, 20), .stretch = 5000, .strength = strength}});
        const Body load =
            world.add_body({.position = {0, -1.1f, 0}, .colliders = {ball(0.1f)}, .mass = 10.0f});
        world.attach(rope, Vertices{0});
        world.attach(rope, Vertices{20}, load);
        run_braked(world, load, 30, 1.5f);
        if (strength > 100) {
            EXPECT_EQ(world.state(rope).torn, Vertices{});
            EXPECT_NEAR((-1.1f - position(world, load).y) / (10.3f * g / 5000), 1, 0.05f);
        } else {
            EXPECT_EQ(world.state(rope).torn.size(), 1u);
            EXPECT_LT(position(world, load).y, -1.25f);
        }
    }
}

/// All of it is overloaded at once. A piece may break again as it whips back.
TEST_P(Ropes, AJerkDoesNotShatterIt) {
    World world = make_world(weightless);
    const Deformable rope =
        world.add_deformable({.form = Rope{.mesh = DeformableMesh::line({}, x_axis, 20), .strength = 200}});
    const Body load = world.add_body({.position = x_axis, .linear_velocity = {8, 0, 0}, .mass = 10.0f});
    world.attach(rope, Vertices{0});
    world.attach(rope, Vertices{20}, load);
    run(world, 0.1f);
    EXPECT_GE(world.state(rope).torn.size(), 1u);
    EXPECT_LE(world.state(rope).torn.size(), 2u);
    EXPECT_GT(world.velocity(load).linear.x, 7);
}

TEST_P(Ropes, ALightBodyHangsStillHoweverShortTheSteps) {
    SKIP_ON_SOFTWARE();
    for (const float mass : {0.001f, 0.03f, 1.0f}) {
        World world = make_world({.sleep = false});
        const Deformable rope =
            world.add_deformable({.form = Rope{DeformableMesh::line({0, 3, 0}, {0, 2, 0}, 10)}});
        const Body bob =
            world.add_body({.position = {0.01f, 1.9f, 0}, .colliders = {ball(0.05f)}, .mass = mass});
        world.attach(rope, Vertices{0});
        world.attach(rope, Vertices{10}, bob);
        for (int step = 0; step < 180; ++step) {
            world.step(step < 120 || step % 2 == 0 ? dt : 1e-5f);
            if (step > 60) {
                ASSERT_LT(std::max(speed(world, bob), top_speed(world.state(rope))), 0.5f)
                    << mass << " kg at step " << step;
            }
        }
    }
}

/// It is clamped at the middle of its first segment, and sags by q L⁴ / 8 E I.
TEST_P(Ropes, ARodBendsAsABeam) {
    SKIP_ON_SOFTWARE();
    constexpr float bending = 10, density = 0.6f;
    World world = make_world(sleepless);
    const Deformable rod =
        world.add_deformable({.form = Rope{.mesh = DeformableMesh::line({-0.05f, 0, 0}, {1, 0, 0}, 21),
                                           .density = density,
                                           .bending = bending},
                              .substeps = 1024u,
                              .linear_damping = 25});
    world.attach(rod, Vertices{0, 1});
    run(world, 1);
    EXPECT_NEAR(-world.state(rod).positions.back().y / (density * g * std::pow(1.025f, 4.0f) / (8 * bending)),
                1, 0.03f);
}

TEST_P(Ropes, ATorqueTwistsIt) {
    SKIP_ON_SOFTWARE();
    constexpr float twist = 0.05f, torque = 0.4f;
    World world = make_world(weightless);
    const Deformable rod = world.add_deformable(
        {.form = Rope{.mesh = DeformableMesh::line({}, {1, 0, 0}, 20), .bending = 0.2f, .twist = twist},
         .substeps = 128u});
    const Body knob = world.add_body({.position = {1, 0, 0}, .colliders = {ball(0.06f)}});
    world.attach(rod, Vertices{0, 1});
    world.attach(rod, Vertices{19, 20}, knob);
    float angle = 0;
    for (int step = 0; step < 240; ++step) {
        world.apply_torque(knob, torque * x_axis - 12 * spin_momentum(world, knob));
        world.step(dt);
        angle += dt * world.velocity(knob).angular.x;
    }
    EXPECT_NEAR(angle / (torque * 0.95f / twist), 1, 0.03f);
    const Quat middle = world.state(rod).rotations[10];
    EXPECT_TRUE(is_near(rotate(middle, y_axis), rotate(turn(x_axis, angle * 10 / 19), y_axis), 0.1f));
}

TEST_P(Ropes, ASpringKeepsItsShapeAndARopeDoesNot) {
    SKIP_ON_SOFTWARE();
    std::vector<Vec3> arc;
    for (int i = 0; i <= 12; ++i)
        arc.push_back(0.2f * heading(float(i) * pi / 12) + 0.005f * float(i) * y_axis);
    for (const bool keeps_shape : {true, false}) {
        World world = make_world(weightless);
        const Deformable rod = world.add_deformable({.form = Rope{.mesh = DeformableMesh::rope(arc),
                                                                  .bending = 0.1f,
                                                                  .twist = 0.1f,
                                                                  .keeps_shape = keeps_shape},
                                                     .linear_damping = 20});
        run(world, 2);
        const std::vector<Vec3> points = world.state(rod).positions;
        EXPECT_NEAR(distance(points.front(), points.back()),
                    keeps_shape ? distance(arc.front(), arc.back()) : 12 * distance(arc[0], arc[1]), 2e-3f);
    }
}

/// Half a turn round a post holds a load up to exp(μ π) times the pull on the other end.
TEST_P(Ropes, ItHoldsOnACapstan) {
    SKIP_ON_SOFTWARE();
    constexpr float friction = 0.4f, radius = 0.215f;
    std::vector<Vec3> points;
    for (int i = -10; i <= 26; ++i) {
        const float angle = float(std::clamp(i, 0, 16)) * pi / 16;
        points.push_back({-radius * std::cos(angle),
                          radius * std::sin(angle) - 0.04f * float(std::max({-i, i - 16, 0})), 0});
    }
    for (const float share : {0.85f, 1.15f}) {
        World world = make_world(sleepless);
        add_static(world, collider(Cylinder{0.2f, 1}, {.friction = friction}), {}, turn(x_axis, pi / 2));
        const Deformable rope =
            world.add_deformable({.form = Rope{.mesh = DeformableMesh::rope(points), .density = 0.2f},
                                  .friction = friction,
                                  .substeps = 128u});
        const auto hang = [&](std::uint32_t end, float mass) {
            const Body load = world.add_body(
                {.position = points[end], .colliders = {ball(0.05f)}, .mass = mass, .linear_damping = 20});
            world.attach(rope, Vertices{end}, load);
            return load;
        };
        const Body light = hang(0, 3);
        hang(36, 3 * share * std::exp(friction * pi));
        run(world, 0.5f);
        const float before = position(world, light).y;
        run(world, 1);
        const float rise = position(world, light).y - before;
        EXPECT_TRUE(share < 1 ? std::abs(rise) < 1e-3f : rise > 0.015f) << share << ": " << rise;
    }
}

TEST_P(Ropes, AWinchWindsItUp) {
    SKIP_ON_SOFTWARE();
    World world = make_world(sleepless);
    const Body drum = world.add_body({.motion = Motion::Kinematic,
                                      .rotation = turn(x_axis, pi / 2),
                                      .angular_velocity = {0, 0, 6},
                                      .colliders = {collider(Cylinder{0.1f, 1})}});
    const Deformable rope = world.add_deformable(
        {.form = Rope{DeformableMesh::line({0.115f, 0, 0}, {0.115f, -2, 0}, 60)}, .linear_damping = 1});
    world.attach(rope, Vertices{0}, drum);
    run(world, 2);
    const DeformableState state = world.state(rope);
    EXPECT_NEAR(state.positions.back().y, -2 + 12 * 0.115f, 0.04f);
    for (std::size_t i = 0; i < 38; ++i)
        EXPECT_NEAR(std::hypot(state.positions[i].x, state.positions[i].y), 0.115f, 3e-3f) << i;
}

}  // namespace
}  // namespace cairn::test
