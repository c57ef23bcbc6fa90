/// Soft bodies against the theory of elasticity.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(SoftBodies);

constexpr std::array all_presets = {SoftPreset::Rubber, SoftPreset::Jelly,    SoftPreset::Flesh,
                                    SoftPreset::Foam,   SoftPreset::Silicone, SoftPreset::Stiff};

TEST_P(SoftBodies, AHangingBarGrowsByItsWeight) {
    constexpr float young = 2e5f, density = 1000, size = 1;
    const auto mesh = DeformableMesh::block({0.2f, size, 0.2f}, 2, 10, 2);
    World world = make_world(sleepless);
    const Deformable bar =
        world.add_deformable({.form = SoftBody{mesh, {young, 0, density}}, .linear_damping = 40});
    world.attach(bar, vertices_where(mesh, [](Vec3 v) { return v.y > 0.49f; }));
    run(world, 0.6f);
    const float growth =
        -0.5f - mean_position(world.state(bar), vertices_where(mesh, [](Vec3 v) { return v.y < -0.49f; })).y;
    EXPECT_NEAR(growth / (density * g * size * size / (2 * young)), 1, 0.02f);
}

/// Timoshenko's beam under its own weight sags by q L⁴ / 8 E I + q L² / 2 κ G A.
TEST_P(SoftBodies, ACantileverConvergesOnBeamTheory) {
    SKIP_ON_SOFTWARE();
    constexpr float young = 2e6f, density = 100, size = 1, side = 0.2f;
    const float load = density * g * side * side;
    const float theory =
        load * 12 / (8 * young * std::pow(side, 4.0f)) + load / (2 * (5.0f / 6) * (young / 2) * side * side);
    const auto error = [&](std::uint32_t cells) {
        const auto mesh = DeformableMesh::block({size, side, side}, 5 * cells, cells, cells);
        World world = make_world(sleepless);
        const Deformable beam = world.add_deformable(
            {.form = SoftBody{mesh, {young, 0, density, 0}}, .substeps = 50 * cells, .linear_damping = 50});
        world.attach(beam, vertices_where(mesh, [](Vec3 v) { return v.x < -0.499f; }));
        run(world, 0.3f);
        const float sag =
            -mean_position(world.state(beam), vertices_where(mesh, [](Vec3 v) { return v.x > 0.499f; })).y;
        return std::abs(sag / theory - 1);
    };
    const float coarse = error(2), finer = error(4), finest = error(8);
    EXPECT_LT(finer, 0.5f * coarse);
    EXPECT_LT(finest, finer);
    EXPECT_LT(finest, 0.05f);
}

/// The plate under it is the scales. The block is squeezed as E and ν say.
TEST_P(SoftBodies, ABlockCarriesARigidWeight) {
    constexpr float young = 1e5f, poisson = 0.3f, weight = 40, side = 0.4f;
    const auto mesh = DeformableMesh::block({side, side, side}, 4, 4, 4);
    World world = make_world(sleepless);
    add_floor(world, standard, {0, -0.1f, 0});
    const Body scales = world.add_body(
        {.position = {0, -0.05f, 0}, .colliders = {box({1, 0.1f, 1}, slippery)}, .mass = 20.0f});
    const Deformable block = world.add_deformable(
        {.form = SoftBody{mesh, {young, poisson, 300, 0}}, .linear_damping = 30}, {{0, 0.205f, 0}});
    const Body load = world.add_body(
        {.position = {0, 0.46f, 0}, .colliders = {box({0.6f, 0.1f, 0.6f}, slippery)}, .mass = weight});
    run_braked(world, load, 20, software() ? 0.7f : 2);

    const DeformableState state = world.state(block);
    EXPECT_NEAR((force_on(world, scales) / g - 20 - state.mass) / weight, 1, 0.02f);
    const auto span = [&](float Vec3::*axis) {
        return mean_position(state, vertices_where(mesh, [&](Vec3 v) { return v.*axis > 0.19f; })).*axis -
               mean_position(state, vertices_where(mesh, [&](Vec3 v) { return v.*axis < -0.19f; })).*axis;
    };
    const float strain = (weight + state.mass / 2) * g / (side * side * young);
    EXPECT_NEAR((1 - span(&Vec3::y) / side) / strain, 1, 0.05f);
    EXPECT_NEAR((span(&Vec3::x) / side - 1) / strain, poisson, 0.03f);
}

TEST_P(SoftBodies, ACollisionWithABodyKeepsMomentum) {
    const auto mesh = DeformableMesh::block({0.4f, 0.4f, 0.4f}, 4, 4, 4);
    for (const float mass : {40.0f, 0.2f, 4000.0f}) {
        World world = make_world(weightless);
        const Deformable block = world.add_deformable(in_vacuum({.form = SoftBody{mesh}}), {}, {{2, 0, 0}});
        const Body stone = world.add_body({.position = {0.5f, 0.1f, 0.05f},
                                           .linear_velocity = {-0.001f, 0, 0},
                                           .colliders = {ball(0.15f)},
                                           .mass = mass,
                                           .angular_damping = 0});
        const auto totals = [&] {
            const DeformableState state = world.state(block);
            const Vec3 own = mass * world.velocity(stone).linear;
            return std::pair(state.mass * state.velocity + own, angular_momentum(mesh, state) +
                                                                    cross(position(world, stone), own) +
                                                                    spin_momentum(world, stone));
        };
        const auto [linear, angular] = totals();
        run(world, 0.5f);
        EXPECT_GT(speed(world, stone), 0.5f * length(linear) / (64 + mass)) << mass;
        EXPECT_TRUE(is_near(totals().first, linear, 1e-3f * length(linear))) << mass;
        EXPECT_TRUE(is_near(totals().second, angular, 0.01f * 0.4f * length(linear))) << mass;
        if (software()) break;
    }
}

TEST_P(SoftBodies, ItSpinsOnWithoutStraining) {
    SKIP_ON_SOFTWARE();
    const auto mesh = DeformableMesh::block({0.4f, 0.4f, 0.4f}, 3, 3, 3);
    World world = make_world(weightless);
    const Deformable block = world.add_deformable(
        in_vacuum({.form = SoftBody{mesh, soft_material(SoftPreset::Rubber)}}), {}, {{}, {1, 3, 0}});
    const Vec3 before = angular_momentum(mesh, world.state(block));
    run(world, 2);
    const DeformableState state = world.state(block);
    EXPECT_TRUE(is_near(angular_momentum(mesh, state), before, 0.03f * length(before)));
    EXPECT_NEAR(volume_of(mesh, state.positions), 0.064f, 1e-4f);
}

TEST_P(SoftBodies, ItRecoversFromInversion) {
    SKIP_ON_SOFTWARE();
    const auto mesh = DeformableMesh::block({0.4f, 0.4f, 0.4f}, 3, 3, 3);
    const std::vector<std::function<Vec3(Vec3)>> ordeals = {
        [](Vec3 v) {
            return Vec3{v.x, 0, v.z};
        },
        [](Vec3 v) {
            return Vec3{v.x, -v.y, v.z};
        },
        [](Vec3 v) {
            return 0.2f * Vec3{std::sin(90 * v.y + 7 * v.x), std::sin(70 * v.z + 31 * v.y),
                               std::sin(50 * v.x + 13 * v.z)};
        },
    };
    for (const auto& ordeal : ordeals) {
        World world = make_world(weightless);
        const Deformable block =
            world.add_deformable({.form = SoftBody{mesh, {1e5f, 0.3f}}, .linear_damping = 10});
        std::vector<Vec3> positions;
        for (const Vec3 vertex : mesh.vertices()) positions.push_back(ordeal(vertex));
        world.set_vertex_positions(block, positions);
        run(world, 3);
        positions = world.state(block).positions;
        EXPECT_NEAR(volume_of(mesh, positions), 0.064f, 1e-3f);
        EXPECT_NEAR(distance(positions.front(), positions.back()), 0.4f * std::sqrt(3.0f), 5e-3f);
    }
}

TEST_P(SoftBodies, EveryPresetAndSteelLandAndSleep) {
    SKIP_ON_SOFTWARE();
    const auto mesh = DeformableMesh::block({0.3f, 0.3f, 0.3f}, 4, 4, 4);
    std::vector<SoftMaterial> materials = {{2e11f, 0.3f, 7800}, {1e6f, 0.4999f}};
    for (const SoftPreset preset : all_presets) materials.push_back(soft_material(preset));
    for (const SoftMaterial& material : materials) {
        World world = make_world();
        add_floor(world);
        const Deformable block =
            world.add_deformable({.form = SoftBody{mesh, material}}, {{0, 1, 0}, turn({1, 0, 2}, 0.5f)});
        float highest = 0;
        run(world, 8, [&](float) { highest = std::max(highest, world.state(block).center_of_mass.y); });
        const DeformableState state = world.state(block);
        EXPECT_LE(highest, 1) << material.young_modulus;
        EXPECT_FALSE(state.awake) << material.young_modulus << " " << top_speed(state);
        EXPECT_NEAR(lowest(state), 0.005f, 1e-3f) << material.young_modulus;
        EXPECT_NEAR(volume_of(mesh, state.positions) / 0.027f, 1, 0.03f) << material.young_modulus;
    }
}

}  // namespace
}  // namespace cairn::test
