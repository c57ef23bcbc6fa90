/// Each kind of substance against mechanics.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Substances);

TEST_P(Substances, AllFallFreely) {
    World world = make_world();
    world.set_medium({.cell_size = 0.1f,
                      .substances = {substance(Water), substance(Sand), substance(Snow), substance(Jelly)}});
    for (std::uint32_t k = 0; k < 4; ++k)
        add_block(world, {float(k), 0, 0}, {0.2f, 0.2f, 0.2f}, k, {0, 0, 1});
    const float time = float(sized(6, 30, 30)) * dt;
    run(world, time);
    for (const ParticleGroup group : world.particle_groups()) {
        const ParticleState state = world.state(group);
        EXPECT_TRUE(is_near(state.velocity, {0, -g * time, 1}, 1e-3f));
        EXPECT_TRUE(is_near(state.center_of_mass, {float(group.index), -g * time * time / 2, time}, 0.01f));
    }
}

TEST_P(Substances, ACollisionKeepsMassExactlyAndMomentum) {
    World world = make_world(weightless);
    world.set_medium({.cell_size = 0.1f,
                      .substances = {substance(Water), substance(Sand), substance(Snow), substance(Jelly)}});
    const Vec3 size = software() ? Vec3{0.2f, 0.2f, 0.2f} : Vec3{0.4f, 0.4f, 0.4f};
    const Vec3 ways[] = {{1, 0.2f, 0}, {-1, 0, 0.2f}, {0.1f, 1, 0}, {0, -1, -0.3f}};
    for (std::uint32_t k = 0; k < 4; ++k)
        add_block(world, -1.3f * size.x * ways[k], size, k, 3 * ways[k] + z_axis);
    struct Totals {
        std::vector<float> masses;
        Vec3 momentum, spin;
    };
    const auto totals = [&] {
        Totals sum;
        for (const ParticleGroup group : world.particle_groups()) {
            const ParticleState state = world.state(group);
            sum.masses.push_back(state.mass);
            sum.momentum = sum.momentum + state.mass * state.velocity;
        }
        return sum;
    };
    const Totals before = totals();
    EXPECT_FLOAT_EQ(before.masses[0], 1000 * size.x * size.y * size.z);
    run(world, software() ? 0.15f : 1);
    const Totals after = totals();
    EXPECT_EQ(after.masses, before.masses);
    EXPECT_TRUE(is_near(after.momentum, before.momentum, 1e-3f * length(before.momentum)));
    EXPECT_LT(world.state(world.particle_groups()[0]).velocity.x, 2);
}

/// From a line through the highest particles of each ring, between a fifth and four fifths of the height.
float slope_of(const ParticleState& pile, float ring) {
    std::vector<float> tops(64);
    for (const Vec3 p : pile.positions) {
        float& top = tops[std::min<std::size_t>(63, std::size_t(std::hypot(p.x, p.z) / ring))];
        top = std::max(top, p.y);
    }
    float count = 0, x = 0, y = 0, xx = 0, xy = 0;
    for (std::size_t k = 0; k < tops.size(); ++k) {
        if (tops[k] < 0.2f * tops[0] || tops[k] > 0.8f * tops[0]) continue;
        const float r = float(k) * ring;
        count += 1, x += r, y += tops[k], xx += r * r, xy += r * tops[k];
    }
    return std::atan((x * y - count * xy) / (count * xx - x * x));
}

TEST_P(Substances, SandRestsAtItsAngleOfFriction) {
    SKIP_ON_SOFTWARE();
    for (const float angle : {25 * degree, 35 * degree}) {
        World world = make_world();
        add_floor(world, rough);
        Substance sand = substance(Sand);
        sand.friction_angle = angle;
        sand.stiffness = 1.5e5f;
        world.set_medium({.cell_size = 0.04f, .substances = {sand}, .max_speed = 5});
        const ParticleGroup pile = world.add_emitter(
            {.position = {0, 0.3f, 0}, .velocity = {0, -0.8f, 0}, .radius = 0.06f, .count = 3000});
        run(world, 5);
        const ParticleState state = world.state(pile);
        EXPECT_NEAR(slope_of(state, 0.02f) / degree, angle / degree, 3);
        EXPECT_LT(mean_speed(state), 2e-3f);
    }
}

TEST_P(Substances, AnElasticBarRingsAtItsSpeedOfSound) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_medium(
        {.substances = {{.kind = SubstanceKind::Elastic, .stiffness = 2.5e4f, .poisson_ratio = 0}},
         .max_speed = 5});
    const ParticleGroup bar = add_block(world, {}, {1, 0.1f, 0.1f});
    std::vector<Vec3> velocities;
    for (const Vec3 p : world.state(bar).positions) velocities.push_back(0.05f * std::sin(pi * p.x) * x_axis);
    world.set_particle_velocities(bar, velocities);

    // The end first turns back after a quarter of the period 2 L / c, and then after each half.
    std::vector<float> turns;
    float last = 1;
    run(world, 0.8f, [&](float time) {
        const float now = world.state(bar).velocities.back().x;
        if (now * last < 0) turns.push_back(time - dt * now / (now - last));
        last = now;
    });
    ASSERT_EQ(turns.size(), 4u);
    EXPECT_NEAR(turns[2] - turns[0], 2 / 5.0f, 0.02f * 2 / 5);
}

TEST_P(Substances, JellySpringsBackWhereClayAndSnowStaySquashed) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_floor(world);
    world.set_medium({.substances = {substance(Jelly), substance(Clay), substance(Snow)}, .max_speed = 8});
    for (std::uint32_t k = 0; k < 3; ++k)
        add_block(world, {float(k), 0.12f, 0}, {0.2f, 0.2f, 0.2f}, k, {0, -3, 0});
    run(world, 2);
    const auto height = [&](std::size_t k) {
        const ParticleState state = world.state(world.particle_groups()[k]);
        return extreme(state, [](Vec3 p) { return p.y; }) + extreme(state, [](Vec3 p) { return -p.y; }) +
               0.025f;
    };
    EXPECT_GT(height(0), 0.18f);
    EXPECT_LT(height(1), 0.175f);
    EXPECT_LT(height(2), 0.175f);
    EXPECT_GT(height(2), 0.08f);
}

TEST_P(Substances, ClayIsPulledApartAndPressedTogether) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_medium({.substances = {substance(Clay)}, .max_speed = 10});
    const Vec3 size = {0.2f, 0.1f, 0.1f};
    const ParticleGroup left = add_block(world, {-0.3f, 0, 0}, size, 0, 1.5f * x_axis);
    const ParticleGroup right = add_block(world, {0.3f, 0, 0}, size, 0, -1.5f * x_axis);
    const auto pull = [&](float speed) {
        world.set_particle_velocities(left, std::array{-speed * x_axis});
        world.set_particle_velocities(right, std::array{speed * x_axis});
        run(world, 0.4f);
        return world.state(right).center_of_mass.x - world.state(left).center_of_mass.x;
    };
    run(world, 0.4f);
    EXPECT_LT(pull(0.3f), 0.25f);
    EXPECT_GT(pull(6), 1);
}

TEST_P(Substances, WaterSloshesAboutItsLevelAndKeepsItsVolume) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    world.add_body(
        {.motion = Motion::Static, .position = {0.013f, 0.02f, 0}, .colliders = tank({0.8f, 3, 0.3f}, 0.2f)});
    world.set_medium({.substances = {substance(Water)}, .max_speed = 8});
    const ParticleGroup water = add_block(world, {-0.187f, 0.32f, 0}, {0.4f, 0.6f, 0.3f});
    run(world, 3.5f);
    // The longest standing wave has ω² = g k tanh(k h), with k = π / the tank's length.
    const float k = pi / 0.8f, period = 2 * pi / std::sqrt(g * k * std::tanh(k * 0.3f));
    std::vector<float> sways, levels, rises;
    run(world, 2 * period, [&](float time) {
        const Vec3 center = world.state(water).center_of_mass - Vec3{0.013f, 0.02f, 0};
        if (!sways.empty() && sways.back() < 0 && center.x >= 0) rises.push_back(time);
        sways.push_back(center.x);
        levels.push_back(2 * center.y);
    });
    EXPECT_NEAR(mean_of(sways), 0, 0.02f);
    EXPECT_NEAR(mean_of(levels), 0.3f, 0.015f);
    ASSERT_EQ(rises.size(), 2u);
    EXPECT_NEAR(rises[1] - rises[0], period, 0.08f * period);
    const auto half = std::ptrdiff_t(sways.size() / 2);
    EXPECT_LT(*std::max_element(sways.begin() + half, sways.end()),
              *std::max_element(sways.begin(), sways.begin() + half));
}

TEST_P(Substances, ShearDiesAwayAtTheViscousRate) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_medium({.substances = {{.stiffness = 2e4f, .viscosity = 100}}, .max_speed = 5});
    const ParticleGroup slab = add_block(world, {}, {1.2f, 0.6f, 0.1f});
    const std::vector<Vec3> start = world.state(slab).positions;
    const float k = 2 * pi / 0.6f;
    std::vector<Vec3> velocities;
    velocities.reserve(start.size());
    for (const Vec3 p : start) velocities.push_back(0.01f * std::cos(k * p.y) * x_axis);
    world.set_particle_velocities(slab, velocities);
    const auto amplitude = [&] {
        const ParticleState state = world.state(slab);
        float sum = 0;
        for (std::size_t i = 0; i < start.size(); ++i)
            sum += std::abs(start[i].x) < 0.1f ? state.velocities[i].x * std::cos(k * start[i].y) : 0;
        return sum;
    };
    run(world, dt);
    const float before = amplitude();
    run(world, 4 * dt);
    EXPECT_NEAR(std::log(before / amplitude()) / (4 * dt), 0.1f * k * k, 0.1f * 0.1f * k * k);
}

TEST_P(Substances, SprayBeyondTheGridStillFallsAndLands) {
    World world = make_world();
    add_floor(world);
    world.set_medium({.cell_size = 0.04f, .substances = {substance(Water)}, .max_speed = 4});
    ParticlesDesc drops = {.positions = {{95, 0.05f, 0}}};
    for (std::size_t i = 0; i < std::size_t(sized(300, 900, 900)); ++i)
        drops.positions.push_back({float(i % 30), 0.05f, row_of(i, 30)});
    const ParticleGroup spray = world.add_particles(drops);
    run(world, 0.15f);
    for (const Vec3 p : world.state(spray).positions) ASSERT_NEAR(p.y, 0.008f, 2e-3f) << p;
}

}  // namespace
}  // namespace cairn::test
