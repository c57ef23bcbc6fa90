/// Heat in particles against thermodynamics.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Heating);

constexpr float freezing = 273.15f, boiling = 373.15f;
constexpr float fusion = 334e3f, evaporation = 2.257e6f;

/// Ice, water and steam, soft enough to take few substeps.
Medium three_phases(float conductivity) {
    Medium medium = {.cell_size = 0.1f,
                     .substances = {substance(Ice), substance(Water), substance(Steam)},
                     .phase_changes = {{0, 1, freezing, fusion}, {1, 2, boiling, evaporation}},
                     .max_speed = 5};
    for (Substance& each : medium.substances) each.stiffness = 1e4f;
    medium.substances[0].conductivity = medium.substances[1].conductivity = conductivity;
    return medium;
}

/// In J, from ice at its melting point.
double energy_of(const World& world) {
    double sum = 0;
    for (const ParticleGroup group : world.particle_groups()) {
        const ParticleState state = world.state(group);
        for (std::size_t i = 0; i < state.positions.size(); ++i) {
            const double t = state.temperatures[i];
            const double by_phase[] = {2100 * (t - freezing), fusion + 4186 * (t - freezing),
                                       fusion + 418600 + evaporation + 2000 * (t - boiling)};
            sum += (by_phase[state.substances[i]] + state.latent_heats[i]) * state.mass /
                   double(state.positions.size());
        }
    }
    return sum;
}

TEST_P(Heating, ABarFollowsTheHeatEquation) {
    World world = make_world(weightless);
    const float diffusivity = 0.05f;
    world.set_medium({.substances = {{.kind = SubstanceKind::Elastic,
                                      .stiffness = 100,
                                      .heat_capacity = 500,
                                      .conductivity = diffusivity * 500 * 1000}},
                      .max_speed = 1});
    world.set_heat({.transfer = 0});
    const ParticleGroup hot = add_block(world, {0.263f, 0, 0}, {0.5f, 0.1f, 0.05f}, 0, {}, 400.0f);
    const ParticleGroup cold = add_block(world, {0.763f, 0, 0}, {0.5f, 0.1f, 0.05f}, 0, {}, 300.0f);
    const float time = 0.6f;
    for (int step = 0; step < 6; ++step) world.step(time / 6, 1);
    for (const ParticleGroup half : {hot, cold}) {
        const ParticleState state = world.state(half);
        for (std::size_t i = 0; i < state.positions.size(); ++i) {
            float expected = 350;
            for (int n = 1; n < 20; n += 2) {
                const float k = float(n) * pi;
                expected += 200 / k * std::sin(k / 2) * std::cos(k * (state.positions[i].x - 0.013f)) *
                            std::exp(-diffusivity * k * k * time);
            }
            // 2 % of the difference at the start.
            ASSERT_NEAR(state.temperatures[i], expected, 2) << state.positions[i];
        }
    }
}

TEST_P(Heating, IceThatIsHeatedShowsBothPlateausAndKeepsItsEnergy) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_medium(three_phases(2));
    const float power = 2e5f;
    world.set_heat({.transfer = 0, .sources = {{.radius = 50, .transfer = 0, .power = power}}});
    const ParticleGroup ice = add_block(world, {}, {0.2f, 0.2f, 0.2f}, 0, {}, 233.15f);
    const double start = energy_of(world);
    float melting = 0, evaporating = 0;
    run(world, 16, [&](float time) {
        const ParticleState state = world.state(ice);
        const float temperature = mean_of(state.temperatures);
        melting += std::abs(temperature - freezing) < 0.01f ? dt : 0;
        evaporating += std::abs(temperature - boiling) < 0.01f ? dt : 0;
        ASSERT_NEAR(energy_of(world) - start, power * state.mass * time, 0.01f * power * state.mass * time);
    });
    EXPECT_NEAR(melting, fusion / power, 2 * dt);
    EXPECT_NEAR(evaporating, evaporation / power, 2 * dt);
    EXPECT_EQ(share_of(world.state(ice), 2), 1);
}

TEST_P(Heating, IceInHotWaterMeltsAsFarAsTheEnergyGoes) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_medium(three_phases(2e5f));
    world.set_heat({.transfer = 0});
    const ParticleGroup ice = add_block(world, {}, {0.2f, 0.2f, 0.2f}, 0, {}, 263.15f);
    const ParticleGroup water = add_block(world, {0.2f, 0, 0}, {0.2f, 0.2f, 0.2f}, 1, {}, 323.15f);
    const double start = energy_of(world);
    run(world, 8);
    EXPECT_NEAR(energy_of(world), start, 1e-3 * start);
    EXPECT_NEAR(mean_of(world.state(water).temperatures), freezing, 1);
    EXPECT_GT(share_of(world.state(ice), 1), 0.2f);
    EXPECT_GT(share_of(world.state(ice), 0), 0.2f);
}

TEST_P(Heating, WaterFreezesAndSteamCondensesInTheCold) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_medium(three_phases(1e5f));
    world.set_heat({.ambient = 250, .transfer = 5e5f});
    const ParticleGroup water = add_block(world, {}, {0.2f, 0.2f, 0.2f}, 1, {}, 280.0f);
    const ParticleGroup steam = add_block(world, {2, 0, 0}, {0.1f, 0.1f, 0.1f}, 2, {}, 400.0f);
    run(world, 6);
    for (const ParticleGroup group : {water, steam}) {
        EXPECT_EQ(share_of(world.state(group), 0), 1);
        EXPECT_NEAR(mean_of(world.state(group).temperatures), 250, 1);
    }
}

TEST_P(Heating, ABlockCoolsByNewtonsLaw) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    world.set_medium(
        {.substances =
             {{.kind = SubstanceKind::Elastic, .stiffness = 100, .heat_capacity = 1, .conductivity = 50}},
         .max_speed = 1});
    world.set_heat({.ambient = 300, .transfer = 20});
    const ParticleGroup block = add_block(world, {}, {0.6f, 0.6f, 0.6f}, 0, {}, 400.0f);
    run(world, 1);
    const float rate = 20 * 6 / (1000 * 0.6f);
    EXPECT_NEAR(-std::log((mean_of(world.state(block).temperatures) - 300) / 100), rate, 0.1f * rate);
}

TEST_P(Heating, WhatIsWarmRises) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    world.add_body({.motion = Motion::Static, .colliders = tank({0.4f, 1, 0.2f}, 0.2f)});
    world.set_medium(
        {.substances = {{.stiffness = 5e4f, .expansion = 5e-3f}, substance(Smoke)}, .max_speed = 4});
    const ParticleGroup warm = add_block(world, {-0.1f, 0.1f, 0}, {0.2f, 0.2f, 0.2f}, 0, {}, 350.0f);
    const ParticleGroup cool = add_block(world, {0.1f, 0.1f, 0}, {0.2f, 0.2f, 0.2f});
    const ParticleGroup fumes =
        world.add_particles({.substance = 1, .positions = {{3, 0, 0}}, .temperature = 600.0f});
    const ParticleGroup haze = world.add_particles({.substance = 1, .positions = {{4, 0, 0}}});
    run(world, 2);
    EXPECT_GT(world.state(warm).center_of_mass.y, world.state(cool).center_of_mass.y + 0.05f);
    EXPECT_GT(world.state(fumes).center_of_mass.y, 0.05f);
    EXPECT_NEAR(world.state(haze).center_of_mass.y, 0, 1e-3f);
}

TEST_P(Heating, AReactionRunsAtItsRateAndGivesOffItsHeat) {
    World world = make_world(weightless);
    const Substance powder = {
        .kind = SubstanceKind::Sand, .stiffness = 100, .heat_capacity = 1000, .conductivity = 0};
    world.set_medium({.substances = {powder, powder},
                      .reactions = {{.product = 1, .min_temperature = 300, .rate = 3, .heat = 5e4f}},
                      .max_speed = 1});
    world.set_heat({.transfer = 0});
    const ParticleGroup lit = add_block(world, {}, {0.4f, 0.3f, 0.25f}, 0, {}, 310.0f);
    const ParticleGroup unlit = add_block(world, x_axis, {0.1f, 0.1f, 0.1f}, 0, {}, 290.0f);
    run(world, 0.2f);
    const float spent = share_of(world.state(lit), 1);
    EXPECT_NEAR(spent, 1 - std::exp(-0.6f), 0.03f);
    EXPECT_NEAR(mean_of(world.state(lit).temperatures), 310 + 50 * spent, 0.01f);
    EXPECT_EQ(share_of(world.state(unlit), 1), 0);
}

TEST_P(Heating, AReactionWithAPartnerHappensOnlyWhereTheyMeet) {
    World world = make_world(weightless);
    const Substance soft = {.stiffness = 100};
    world.set_medium({.substances = {soft, soft, soft},
                      .reactions = {{.reactant = 0, .product = 2, .partner = 1u}},
                      .max_speed = 1});
    const ParticleGroup first = add_block(world, {-0.15f, 0, 0}, {0.3f, 0.1f, 0.1f});
    const ParticleGroup second = add_block(world, {0.05f, 0, 0}, {0.1f, 0.1f, 0.1f}, 1);
    run(world, 2 * dt);
    const ParticleState state = world.state(first);
    for (std::size_t i = 0; i < state.positions.size(); ++i) {
        if (std::abs(state.positions[i].x + 0.06f) < 0.04f) continue;
        EXPECT_EQ(state.substances[i], state.positions[i].x > -0.06f ? 2u : 0u) << state.positions[i];
    }
    EXPECT_EQ(share_of(world.state(second), 1), 1);
}

}  // namespace
}  // namespace cairn::test
