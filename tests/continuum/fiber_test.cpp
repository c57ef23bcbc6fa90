/// Heat, fire, water and acid in rope and cloth.
#include <algorithm>

#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Fibres);

/// A cord of 6 mm that hangs from (0, 1, 0) down to the origin, in 20 segments.
Deformable hang_cord(World& world, const Fibers& fibers, float load, float strength = 200) {
    const Deformable cord = world.add_deformable({.form = Rope{.mesh = DeformableMesh::line(y_axis, {}, 20),
                                                               .radius = 0.003f,
                                                               .density = 0.03f,
                                                               .strength = strength,
                                                               .fibers = fibers}});
    world.attach(cord, std::array{0u});
    if (load > 0)
        world.attach(cord, std::array{20u},
                     world.add_body({.position = {0, -0.1f, 0}, .colliders = {ball(0.05f)}, .mass = load}));
    return cord;
}

float time_to_part(World& world, Deformable cord, float limit) {
    float time = 0;
    for (; time < limit && world.state(cord).torn.empty(); time += 0.1f) run(world, 0.1f);
    return time;
}

TEST_P(Fibres, ARodAndAStripFollowTheHeatEquation) {
    const float diffusivity = 0.02f;
    const Fibers metal = {.temperature = 300,
                          .heat_capacity = 500,
                          .conductivity = diffusivity * 500 * 1000,
                          .ignition = infinity};
    const Rope rod = {.mesh = DeformableMesh::line(-0.5f * x_axis, 0.5f * x_axis, 40),
                      .radius = 0.01f,
                      .density = 1000 * pi * 1e-4f,
                      .fibers = metal};
    const Cloth strip = {
        .mesh = DeformableMesh::sheet(1, 0.025f, 40, 1), .density = 10, .thickness = 0.01f, .fibers = metal};
    for (const DeformableForm& form : {DeformableForm{rod}, DeformableForm{strip}}) {
        World world = make_world(weightless);
        world.set_heat(
            {.transfer = 0,
             .sources = {
                 {.position = {-0.5f, 0, 0}, .radius = 0.02f, .temperature = 400, .transfer = 1e9f}}});
        const Deformable bar = world.add_deformable({.form = form, .substeps = 1u});
        for (int step = 0; step < 10; ++step) world.step(0.1f, 1);
        const DeformableState state = world.state(bar);
        for (std::size_t i = 1; i < 41; ++i) {
            const float expected =
                300 + 100 * std::erfc((state.positions[i].x + 0.5f) / (2 * std::sqrt(diffusivity)));
            ASSERT_NEAR(state.temperatures[i], expected, 2) << i << " of form " << form.index();
        }
    }
}

TEST_P(Fibres, ALoadedRopePartsOverAFlameAndLaterWhenWet) {
    SKIP_ON_SOFTWARE();
    const auto burn = [&](float water, float load) {
        World world = make_world();
        const Deformable cord = hang_cord(world, {.water = water}, load);
        run(world, 2);
        EXPECT_TRUE(world.state(cord).torn.empty());
        world.set_heat({.sources = {{.position = {0, 0.4f, 0}, .radius = 0.04f}}});
        const float time = time_to_part(world, cord, 200);
        const DeformableState state = world.state(cord);
        // The flame is at vertex 12.
        EXPECT_TRUE(state.torn.front() == 11 || state.torn.front() == 12) << state.torn.front();
        EXPECT_EQ(state.fibers_left[2], 1);
        run(world, 0.5f);
        EXPECT_LT(position(world, world.bodies()[0]).y, -0.8f);
        return time;
    };
    const float dry = burn(0, 8);
    // The outer quarter has to boil dry first, with no more than the flame gives a cold surface.
    const float drying = 0.5f * (0.03f / 4) * (80 * 4186 + 2.257e6f) / (100 * (1200 - 293) * 2 * pi * 0.003f);
    EXPECT_GT(burn(0.5f, 8), dry + drying);
    EXPECT_GT(burn(0, 2), 1.2f * dry);
}

TEST_P(Fibres, FireSpreadsOverAClothAndTakesItsMass) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    const Deformable cloth = world.add_deformable(
        {.form = Cloth{
             .mesh = DeformableMesh::sheet(0.2f, 0.2f, 8, 8), .thickness = 0.002f, .fibers = Fibers{}}});
    const float mass = world.state(cloth).mass;
    world.set_heat({.sources = {{.position = {-0.1f, 0, -0.1f}, .radius = 0.03f}}});
    run(world, 2);
    world.set_heat({});
    EXPECT_LT(world.state(cloth).fibers_left.front(), 1);
    EXPECT_EQ(world.state(cloth).fibers_left.back(), 1);
    run(world, 40);
    const DeformableState state = world.state(cloth);
    EXPECT_EQ(state.torn.size(), 128u);
    EXPECT_NEAR(state.mass, 0.1f * mass, 0.01f * mass);
}

TEST_P(Fibres, WaterSoaksARopeWhereItRunsAndAcidEatsThrough) {
    SKIP_ON_SOFTWARE();
    for (const SubstancePreset liquid : {Water, Acid}) {
        World world = make_world();
        Substance poured = substance(liquid);
        poured.stiffness = 1e4f;
        world.set_medium({.substances = {poured}, .max_speed = 6});
        const Deformable cord = hang_cord(world, {}, 5);
        world.add_emitter(
            {.position = {-0.1f, 0.52f, 0}, .velocity = {2, 0, 0}, .count = 300, .recycles = true});
        const float time = time_to_part(world, cord, 10);
        const DeformableState state = world.state(cord);
        EXPECT_GT(state.water[10] / state.fibers_left[10], 0.45f);
        EXPECT_EQ(state.water[3], 0);
        if (liquid == Water) {
            EXPECT_TRUE(state.torn.empty());
            EXPECT_GT(state.mass, 0.031f);
            continue;
        }
        // Three quarters of 0.03 kg/m are lost, less what the water takes from the rest.
        EXPECT_NEAR(time, 0.71f * 0.03f / (0.2f * 2 * pi * 0.003f), 2.5f);
        EXPECT_NEAR(float(state.torn.front()), 9.5f, 1.5f);
    }
}

TEST_P(Fibres, WaterHoldsThemAtTheBoilUntilItIsGone) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    const float power = 3e5f;
    world.set_heat({.transfer = 0, .sources = {{.radius = 9, .transfer = 0, .power = power}}});
    const Deformable cord = hang_cord(world, {.water = 0.4f, .ignition = infinity}, 0);
    EXPECT_NEAR(world.state(cord).mass, 1.4f * 0.03f, 1e-5f);
    float boiling = 0;
    run(world, 4.5f,
        [&](float) { boiling += std::abs(world.state(cord).temperatures[5] - 373.15f) < 0.01f ? dt : 0; });
    EXPECT_NEAR(boiling, 0.4f * 2.257e6f / power, 2 * dt);
    EXPECT_NEAR(world.state(cord).mass, 0.03f, 1e-5f);
}

}  // namespace
}  // namespace cairn::test
