/// Impacts that pass along bodies which touch.
#include "fixture.hpp"
#include "shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Rows);

constexpr Material elastic{.friction = 0, .restitution = 1};

/// Bodies 1 m wide along X, `gap` apart. The first `moving` of them come from afar at 3 m/s.
std::vector<Body> add_row(World& world, const ColliderDesc& desc, int count, int moving, float gap) {
    std::vector<Body> row;
    row.reserve(count);
    for (int i = 0; i < count; ++i) {
        row.push_back(world.add_body({.position = (float(i) * (1 + gap) - (i < moving ? 0.76f : 0)) * x_axis,
                                      .linear_velocity = (i < moving ? 3.0f : 0) * x_axis,
                                      .colliders = {desc},
                                      .mass = 2.0f}));
    }
    return row;
}

TEST_P(Rows, AsManyLeaveAsArrive) {
    World world = make_world(weightless);
    for (const auto& [desc, count, moving, gap] : {std::tuple{ball(0.5f, elastic), 5, 1, 0.0f},
                                                   {ball(0.5f, elastic), 5, 2, 0.002f},
                                                   {ball(0.5f, elastic), 5, 3, 0.0f},
                                                   {ball(0.5f, elastic), 17, 1, 0.0f},
                                                   {cube(1, elastic), 4, 1, 0.0f}}) {
        SCOPED_TRACE(testing::Message() << moving << " of " << count);
        const std::vector<Body> row = add_row(world, desc, count, moving, gap);
        run(world, 0.5f);
        for (int i = 0; i < count; ++i) {
            const Velocity velocity = world.velocity(row[i]);
            EXPECT_TRUE(is_near(velocity.linear, (i >= count - moving ? 3.0f : 0) * x_axis, 0.01f)) << i;
            EXPECT_TRUE(is_near(velocity.angular, {}, 0.01f)) << i;
        }
        EXPECT_NEAR(position(world, row[0]).x, gap * float(moving), 0.005f);
        world.remove_bodies(row);
    }
}

TEST_P(Rows, EveryContactReportsTheImpulseThatPassedThrough) {
    World world = make_world(weightless);
    ColliderDesc desc = ball(0.5f, elastic);
    desc.reports.impact_speed = 1;
    add_row(world, desc, 4, 1, 0);
    run(world, 0.5f);
    const std::vector<ContactEvent> impacts = world.take_events().impacts;
    EXPECT_EQ(impacts.size(), 3u);
    for (const ContactEvent& impact : impacts) {
        EXPECT_NEAR(impact.impulse, 6, 0.01f);
        EXPECT_NEAR(impact.speed, 3, 0.01f);
    }
}

/// A block of balls and cubes with random masses, all set moving.
std::vector<Body> add_cluster(World& world, std::uint32_t seed) {
    Dice dice(seed);
    std::vector<Body> bodies;
    for (int i = 0; i < 64; ++i) {
        const int x = i % 4, y = i / 4 % 4, z = i / 16;
        const Material material{.friction = dice.between(0, 1), .restitution = 1};
        bodies.push_back(
            world.add_body({.position = {float(x), float(y), float(z)},
                            .linear_velocity = dice.vector(3),
                            .colliders = {dice.one_in(4) ? cube(1, material) : ball(0.5f, material)},
                            .mass = dice.between(0.2f, 5)}));
    }
    return bodies;
}

TEST_P(Rows, AClusterKeepsItsMomentumAndGainsNoEnergy) {
    World world = make_world(weightless);
    for (std::uint32_t seed = 0; seed < std::uint32_t(sized(1, 8, 50)); ++seed) {
        const std::vector<Body> bodies = add_cluster(world, seed);
        const auto totals = [&] {
            std::pair<Vec3, float> sums;
            for (const Body body : bodies) {
                const float mass = world.mass_properties(body).mass;
                const auto [linear, angular] = world.velocity(body);
                sums.first = sums.first + mass * linear;
                sums.second += (mass * dot(linear, linear) + dot(spin_momentum(world, body), angular)) / 2;
            }
            return sums;
        };
        const auto [momentum, energy] = totals();
        world.step(dt);
        EXPECT_TRUE(is_near(totals().first, momentum, 1e-3f)) << seed;
        EXPECT_LT(totals().second, energy) << seed;
        world.remove_bodies(bodies);
    }
}

}  // namespace
}  // namespace cairn::test
