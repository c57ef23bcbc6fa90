/// Cloth against mechanics.
#include <algorithm>

#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Cloths);

/// A sheet of 1 m each way that hangs from a bar, with another under it.
struct Curtain {
    Deformable cloth;
    Body bar;
};

Curtain hang_curtain(World& world, Cloth cloth, BodyDesc bar) {
    cloth.mesh = DeformableMesh::sheet(1, 1, 10, 10);
    const Deformable added = world.add_deformable({.form = cloth, .substeps = 48u, .linear_damping = 20},
                                                  {{0, -0.5f, 0}, turn(x_axis, pi / 2)});
    bar.position = {0, -1.03f, 0};
    bar.colliders = {box({1, 0.04f, 0.04f})};
    const Curtain curtain = {added, world.add_body(bar)};
    world.attach(added, vertices_where(cloth.mesh, [](Vec3 v) { return v.z < -0.49f; }));
    world.attach(added, vertices_where(cloth.mesh, [](Vec3 v) { return v.z > 0.49f; }), curtain.bar);
    return curtain;
}

TEST_P(Cloths, AWeightStretchesIt) {
    World world = make_world(sleepless);
    const Curtain curtain = hang_curtain(world, {.stretch = 2000}, {.mass = 3.0f});
    run_braked(world, curtain.bar, 25, 0.6f);
    EXPECT_NEAR((-1.03f - position(world, curtain.bar).y) / (3.1f * g / 2000), 1, 0.05f);
}

TEST_P(Cloths, ItShearsByItsOwnModulus) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    const auto mesh = DeformableMesh::sheet(1, 1, 10, 10);
    const Deformable cloth = world.add_deformable(
        {.form = Cloth{.mesh = mesh, .shear = 20}, .substeps = 48u, .linear_damping = 20});
    const Body bar =
        world.add_body({.position = {0, 0, 0.5f}, .mass = 0.1f, .lock_rotation = {true, true, true}});
    world.attach(cloth, vertices_where(mesh, [](Vec3 v) { return v.z < -0.49f; }));
    world.attach(cloth, vertices_where(mesh, [](Vec3 v) { return v.z > 0.49f; }), bar);
    run_braked(world, bar, 10, 2, {0.2f, 0, 0});
    EXPECT_NEAR(position(world, bar).x / (0.2f / 20), 1, 0.05f);
}

/// Peirce's test: a strip that overhangs sags by w L⁴ / 8 B. Hinges also let a mesh of squares bend between
/// its lines, so it can only be softer.
TEST_P(Cloths, AStripBendsAsABeam) {
    SKIP_ON_SOFTWARE();
    constexpr float bending = 0.02f;
    const auto mesh = DeformableMesh::sheet(0.21f, 0.04f, 21, 4);
    World world = make_world(sleepless);
    const Deformable strip = world.add_deformable(
        {.form = Cloth{.mesh = mesh, .bending = bending}, .substeps = 2048u, .linear_damping = 50});
    world.attach(strip, vertices_where(mesh, [](Vec3 v) { return v.x < -0.09f; }));
    run(world, 0.5f);
    const float sag =
        -mean_position(world.state(strip), vertices_where(mesh, [](Vec3 v) { return v.x > 0.1f; })).y;
    const float theory = 0.2f * g * std::pow(0.205f, 4.0f) / (8 * bending);
    EXPECT_GT(sag, theory);
    EXPECT_LT(sag, 1.2f * theory);
}

TEST_P(Cloths, ItTearsAboveItsStrengthAndKeepsItsMass) {
    SKIP_ON_SOFTWARE();
    for (const float strength : {140.0f, 85.0f}) {
        World world = make_world(sleepless);
        const Curtain curtain = hang_curtain(world, {.stretch = 2000, .strength = strength}, {.mass = 10.0f});
        run_braked(world, curtain.bar, 25, 2);
        const DeformableState state = world.state(curtain.cloth);
        EXPECT_EQ(state.torn.empty(), strength > 100);
        EXPECT_EQ(position(world, curtain.bar).y < -1.3f, strength < 100);
        EXPECT_NEAR(state.mass, 0.2f, 1e-5f);
        const Vertices indices = world.surface(curtain.cloth).indices;
        for (std::uint32_t face = 0; face < 200; ++face)
            EXPECT_EQ(indices[3 * std::size_t{face}] == indices[3 * std::size_t{face} + 1],
                      std::ranges::binary_search(state.torn, face));
    }
}

TEST_P(Cloths, ItFallsAtItsTerminalSpeed) {
    SKIP_ON_SOFTWARE();
    World world = make_world(sleepless);
    const Deformable cloth = world.add_deformable(
        {.form = Cloth{.mesh = DeformableMesh::sheet(1, 1, 4, 4), .drag = 1.3f}, .linear_damping = 0});
    const Deformable rope = world.add_deformable(
        {.form = Rope{.mesh = DeformableMesh::line({5, 0, 0}, {6, 0, 0}, 4), .density = 0.02f},
         .linear_damping = 0});
    run(world, 1.2f);
    EXPECT_NEAR(-world.state(cloth).velocity.y / std::sqrt(2 * 0.2f * g / (1.2f * 1.3f)), 1, 0.02f);
    EXPECT_NEAR(-world.state(rope).velocity.y / std::sqrt(2 * 0.02f * g / (1.2f * 1.2f * 0.03f)), 1, 0.02f);
}

TEST_P(Cloths, WindDragsAndLiftsIt) {
    constexpr float attack = 30 * degree, wind = 10, density = 200;
    World world = make_world(weightless);
    const Deformable cloth = world.add_deformable(
        {.form = Cloth{.mesh = DeformableMesh::sheet(1, 1, 4, 4), .density = density, .drag = 1, .lift = 2},
         .linear_damping = 0,
         .wind = {wind, 0, 0}},
        {{}, turn(z_axis, -attack)});
    run(world, 0.1f);
    const float gain = 0.1f * 0.5f * 1.2f * wind * wind * std::sin(attack) / density;
    EXPECT_TRUE(is_near(world.state(cloth).velocity, gain * Vec3{1, 2 * std::cos(attack), 0}, 0.02f * gain));
}

}  // namespace
}  // namespace cairn::test
