/// Sliding, sticking and rolling.
#include <algorithm>

#include "fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Friction);
CAIRN_WORLD_SUITE(Rolling);

constexpr Vec3 slab{0.4f, 0.1f, 0.4f};

/// A floor through `origin` that falls towards +X.
struct Slope {
    float angle;
    Vec3 origin{};
    Quat rotation = turn(z_axis, -angle);
    Vec3 normal = rotate(rotation, y_axis), downhill = rotate(rotation, x_axis);

    void add_to(World& world, const Material& material = standard) const {
        add_floor(world, material, origin, rotation);
    }

    [[nodiscard]] BodyDesc slab_at(float z, const Material& material = standard) const {
        return {.position = origin + 0.05f * normal + z * z_axis,
                .rotation = rotation,
                .colliders = {box(slab, material)},
                .mass = 2};
    }
};

TEST_P(Friction, SlideAnyHeading) {
    World world = make_world();
    add_floor(world);
    const float angles[] = {0, 15, 30, 45, 70};
    const auto start = [](float angle) { return Vec3{0, 0.05f, angle / 5}; };
    std::vector<Body> bodies;
    for (const float angle : angles) {
        bodies.push_back(world.add_body({.position = start(angle),
                                         .linear_velocity = 5 * heading(angle * degree),
                                         .colliders = {box(slab)},
                                         .mass = 2}));
    }
    run(world, 2);

    std::vector<float> distances;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        SCOPED_TRACE(angles[i]);
        const Pose pose = world.pose(bodies[i]);
        const Vec3 travel = pose.position - start(angles[i]);
        distances.push_back(dot(travel, heading(angles[i] * degree)));
        EXPECT_NEAR(distances.back(), 2.548, 0.02 * 2.548);
        EXPECT_NEAR(dot(travel, heading((angles[i] + 90) * degree)), 0, 0.005);
        EXPECT_LT(angle_of(pose.rotation), 0.5 * degree);
        EXPECT_LT(speed(world, bodies[i]), 0.001);
    }
    EXPECT_LT(std::ranges::max(distances) / std::ranges::min(distances), 1.005);
}

TEST_P(Friction, SlopeNoCreep) {
    World world = make_world(sleepless);
    const Slope gentle{25 * degree}, steep{30 * degree, {0, 0, 250}};
    gentle.add_to(world);
    steep.add_to(world);
    const Body held = world.add_body(gentle.slab_at(0)), sliding = world.add_body(steep.slab_at(0));
    run(world, 2);
    EXPECT_NEAR(speed(world, sliding), 1.314, 0.01314);
    run(world, software() ? 3 : 58);
    EXPECT_TRUE(is_near(position(world, held), gentle.slab_at(0).position, 0.001f));
}

TEST_P(Friction, StaticHoldsWhereSlidingWouldNot) {
    World world = make_world(sleepless);
    const Material material{.friction = 0.3f, .static_friction = 0.8f};
    const Slope slope{30 * degree};
    slope.add_to(world, material);
    const Body resting = world.add_body(slope.slab_at(0, material)),
               sliding = world.add_body(slope.slab_at(2, material));
    world.set_velocity(sliding, {.linear = slope.downhill});
    run(world, 2);
    EXPECT_TRUE(is_near(position(world, resting), slope.slab_at(0).position, 0.001f));
    const float expected = 1 + 2 * g * (std::sin(slope.angle) - 0.3f * std::cos(slope.angle));
    EXPECT_NEAR(speed(world, sliding), expected, 0.01 * expected);
}

TEST_P(Friction, APushBreaksAwayAtTheStaticLimit) {
    World world = make_world(sleepless);
    const Material material{.friction = 0.3f, .static_friction = 0.8f};
    const Slope level{0};
    level.add_to(world, material);
    const Body below = world.add_body(level.slab_at(0, material)),
               above = world.add_body(level.slab_at(2, material));
    run(world, 0.5f);
    for (int step = 0; step < 60; ++step) {
        world.apply_force(below, {0.75f * 2 * g, 0, 0});
        world.apply_force(above, {0.85f * 2 * g, 0, 0});
        world.step(dt);
    }
    EXPECT_NEAR(position(world, below).x, 0, 0.001);
    // Sliding friction may take over a few steps late.
    EXPECT_NEAR(speed(world, above), (0.85 - 0.3) * g, 3 * dt * 0.5 * g);
}

TEST_P(Friction, StopsASpinOnTheSpot) {
    World world = make_world(sleepless);
    add_floor(world);
    const Body body =
        world.add_body({.position = {0, 0.05f, 0}, .angular_velocity = {0, 20, 0}, .colliders = {box(slab)}});
    run(world, 0.25f);
    // The arm of the friction lies between that of an even pressure and that of the four corners.
    const float slowing_per_arm = 0.5f * g / (0.32f / 12), lost = 20 - world.velocity(body).angular.y;
    EXPECT_GT(lost, 0.98 * 0.25 * slowing_per_arm * 0.153);
    EXPECT_LT(lost, 1.02 * 0.25 * slowing_per_arm * 0.283);
    run(world, 0.75f);
    EXPECT_LT(length(world.velocity(body).angular), 0.001);
    EXPECT_TRUE(is_near(position(world, body), {0, 0.05f, 0}, 0.005f));
}

TEST_P(Rolling, ACylinderRestsUprightNearACorner) {
    World world = make_world(sleepless);
    add_static(world, box({40, 1, 40}), {0, -0.5f, 0});
    const BodyDesc desc{
        .position = {19.5f, 0.25f, 19.5f}, .colliders = {collider(Cylinder{0.25f, 0.5f})}, .mass = 10};
    const Body sleepless_one = world.add_body(desc);
    run(world, software() ? 3 : 10);
    EXPECT_TRUE(is_near(position(world, sleepless_one), desc.position, 0.001f));
    EXPECT_LT(angle_between(rotate(world.pose(sleepless_one).rotation, y_axis), y_axis), 0.1 * degree);

    world.remove_body(sleepless_one);
    world.set_settings({});
    const Body sleeper = world.add_body(desc);
    run(world, 3);
    EXPECT_FALSE(world.state(sleeper).awake);
}

TEST_P(Rolling, ACylinderRollsDownASlope) {
    World world = make_world();
    const Slope slope{15 * degree};
    slope.add_to(world);
    const Body body = world.add_body({.position = 0.25f * slope.normal,
                                      .rotation = turn(x_axis, 90 * degree),
                                      .colliders = {collider(Cylinder{0.25f, 0.5f})},
                                      .mass = 10});
    float height_error = 0;
    run(world, 3, [&](float) {
        height_error = std::max(height_error, std::abs(dot(position(world, body), slope.normal) - 0.25f));
    });
    EXPECT_NEAR(speed(world, body), 5.078, 0.05078);
    EXPECT_LE(height_error, 0.002);
    EXPECT_NEAR(position(world, body).z, 0, 0.01);
}

/// Rolls a round shape, whose own Y axis is the axle, at several sizes and speeds for 2 s.
void expect_to_roll_true(World& world, const std::function<Shape(float radius)>& shape_of,
                         float max_spin = infinity) {
    struct Roller {
        float radius, speed;
        float height_error = 0, vertical_speed = 0;
    };
    const Vec3 forward = heading(17 * degree), axle = cross(y_axis, forward);
    std::vector<Roller> rollers;
    std::vector<Body> bodies;
    for (const float radius : {0.02f, 0.1f, 0.5f}) {
        for (const float wanted : {0.1f, 1.0f, 10.0f, 50.0f}) {
            const float speed = std::min(wanted, max_spin * radius);
            bodies.push_back(
                world.add_body({.position = Vec3{-50, radius, 0} + 3 * float(rollers.size()) * axle,
                                .rotation = turn(forward, -90 * degree),
                                .linear_velocity = speed * forward,
                                .angular_velocity = (speed / radius) * axle,
                                .colliders = {collider(shape_of(radius))}}));
            rollers.push_back({radius, speed});
        }
    }
    std::vector<BodyState> states;
    run(world, 2, [&](float) {
        states = world.states(bodies);
        for (std::size_t i = 0; i < states.size(); ++i) {
            Roller& roller = rollers[i];
            roller.height_error =
                std::max(roller.height_error, std::abs(states[i].pose.position.y - roller.radius));
            roller.vertical_speed = std::max(roller.vertical_speed, std::abs(states[i].velocity.linear.y));
        }
    });
    for (std::size_t i = 0; i < states.size(); ++i) {
        const Roller& roller = rollers[i];
        SCOPED_TRACE(testing::Message() << "radius " << roller.radius << ", speed " << roller.speed);
        EXPECT_LT(roller.height_error, 0.001);
        EXPECT_LT(roller.vertical_speed, 0.02);
        const auto [linear, angular] = states[i].velocity;
        EXPECT_TRUE(is_near(linear, roller.speed * forward, 0.005f * roller.speed));
        EXPECT_NEAR(dot(angular, axle) * roller.radius, roller.speed, 0.005 * roller.speed);
    }
}

TEST_P(Rolling, BallsRollTrueOnAPlaneAtAnySpeed) {
    World world = make_world(sleepless);
    add_static(world, collider(Plane{}));
    expect_to_roll_true(world, [](float radius) { return Sphere{radius}; });
}

TEST_P(Rolling, BallsRollTrueOnABoxAtAnySpeed) {
    World world = make_world(sleepless);
    add_floor(world);
    expect_to_roll_true(world, [](float radius) { return Sphere{radius}; });
}

/// The documented limit for shapes that are not balls: a third of a turn in a step.
constexpr float fastest_wheel = 120 * degree / dt;

TEST_P(Rolling, CapsulesRollTrue) {
    World world = make_world(sleepless);
    add_floor(world);
    expect_to_roll_true(
        world,
        [](float radius) {
            return Capsule{radius, 2 * radius};
        },
        fastest_wheel);
}

TEST_P(Rolling, CylindersRollTrue) {
    World world = make_world(sleepless);
    add_floor(world);
    expect_to_roll_true(
        world,
        [](float radius) {
            return Cylinder{radius, 2 * radius};
        },
        fastest_wheel);
}

TEST_P(Rolling, ASlidingBallEndsUpRollingAtFiveSevenths) {
    World world = make_world();
    add_floor(world);
    const Body body =
        world.add_body({.position = {0, 0.1f, 0}, .linear_velocity = {7, 0, 0}, .colliders = {ball(0.1f)}});
    run(world, 0.2f);
    EXPECT_NEAR(speed(world, body), 7 - 0.5 * g * 0.2, 0.03);
    run(world, 1);
    EXPECT_TRUE(is_near(world.velocity(body).linear, {5, 0, 0}, 0.025f));
    EXPECT_TRUE(is_near(world.velocity(body).angular, {0, 0, -50}, 0.25f));
}

TEST_P(Rolling, TheLargerResistanceSlowsABall) {
    World world = make_world();
    add_floor(world, {.rolling_resistance = 0.05f});
    const auto roll = [&](float z, float radius, float resistance) {
        return world.add_body({.position = {0, radius, z},
                               .linear_velocity = {2, 0, 0},
                               .angular_velocity = {0, 0, -2 / radius},
                               .colliders = {ball(radius, {.rolling_resistance = resistance})}});
    };
    const Body small = roll(0, 0.1f, 0), large = roll(2, 0.5f, 0.02f), rough = roll(4, 0.25f, 0.1f);
    run(world, 2);
    // A torque of c m g r on an inertia of 7/5 m r² about the contact.
    const double loss_per_resistance = 2 * g * 5 / 7;
    EXPECT_NEAR(speed(world, small), 2 - 0.05 * loss_per_resistance, 0.02);
    EXPECT_NEAR(speed(world, large), 2 - 0.05 * loss_per_resistance, 0.02);
    EXPECT_NEAR(speed(world, rough), 2 - 0.1 * loss_per_resistance, 0.02);
    run(world, 2);
    EXPECT_FALSE(world.state(rough).awake);
}

TEST_P(Rolling, ResistanceHoldsABallOnAGentleSlope) {
    World world = make_world(sleepless);
    const Slope slope{std::atan(0.08f)};
    slope.add_to(world);
    const Vec3 start = 0.25f * slope.normal;
    const Body held =
        world.add_body({.position = start, .colliders = {ball(0.25f, {.rolling_resistance = 0.1f})}});
    const Body free = world.add_body(
        {.position = start + z_axis, .colliders = {ball(0.25f, {.rolling_resistance = 0.05f})}});
    run(world, 3);
    EXPECT_TRUE(is_near(position(world, held), start, 0.002f));
    EXPECT_NEAR(speed(world, free), 3 * g * (0.08 - 0.05) * std::cos(slope.angle) * 5 / 7, 0.02);
}

}  // namespace
}  // namespace cairn::test
