/// Making and changing particles, wind and heat, and what is refused.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ContinuumEdits);

TEST_P(ContinuumEdits, EveryShapeIsFilledByItsVolume) {
    World world = make_world();
    world.set_medium({.cell_size = 0.1f, .substances = {substance(Water)}});
    const std::vector<Vec3> corners = {{0, 0, 0}, {1.01f, 0, 0}, {0, 1.01f, 0}, {0, 0, 1.01f}};
    const std::vector<std::uint32_t> faces = {0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3};
    const VoxelGrid stairs({.size = {2, 2, 1}, .voxels = {1, 1, 1, 0}});
    const std::pair<Shape, float> shapes[] = {{Sphere{0.5f}, pi / 6},
                                              {Cylinder{0.5f, 0.4f}, 0.1f * pi},
                                              {Convex{Hull(corners)}, 1.03f / 6},
                                              {Mesh{TriangleMesh(corners, faces), {2, 1, 1}}, 1.03f / 3},
                                              {Voxels{stairs, {0.5f, 0.5f, 0.2f}}, 0.15f}};
    for (const auto& [shape, volume] : shapes)
        EXPECT_NEAR(world.state(world.add_particles({.shape = shape})).mass, 1000 * volume, 50 * volume)
            << shape.index();
}

TEST_P(ContinuumEdits, APoseAndASpinCarryThePositions) {
    World world = make_world();
    world.set_medium({.substances = {substance(Sand)}});
    world.set_heat({.ambient = 280});
    const ParticleState state = world.state(world.add_particles(
        {.positions = {x_axis}, .pose = {y_axis, turn(z_axis, pi / 2)}, .velocity = {z_axis, 2 * z_axis}}));
    EXPECT_TRUE(is_near(state.positions.at(0), {0, 2, 0}, 1e-6f));
    EXPECT_TRUE(is_near(state.velocities.at(0), {-2, 0, 1}, 1e-6f));
    EXPECT_EQ(state.temperatures.at(0), 280);
}

TEST_P(ContinuumEdits, RoomIsUsedAgainAndOthersStayAsTheyAre) {
    World world = make_world(weightless);
    world.set_medium({.cell_size = 0.1f, .substances = {{.stiffness = 1e3f}}, .max_speed = 4});
    const ParticleGroup kept = add_block(world, {5, 0, 0}, {0.2f, 0.2f, 0.2f}, 0, x_axis);
    std::size_t memory = 0;
    for (int round = 0; round < 6; ++round) {
        const ParticleGroup passing = add_block(world, {}, {0.5f, 0.5f, 0.5f});
        world.step(dt);
        world.remove_particles(passing);
        EXPECT_FALSE(world.contains(passing));
        EXPECT_THROW(std::ignore = world.state(passing), Error);
        if (round == 1) memory = world.stats().memory_bytes;
    }
    EXPECT_EQ(world.stats().memory_bytes, memory);
    EXPECT_TRUE(is_near(world.state(kept).center_of_mass, {5 + 6 * dt, 0, 0}, 1e-4f));
}

TEST_P(ContinuumEdits, AllMovesWithTheOrigin) {
    World world = make_world(weightless);
    world.set_medium({.substances = {{.stiffness = 1e3f}}, .max_speed = 4});
    world.set_wind(Wind{.size = {2, 2, 2}, .cell_size = 1, .velocity = x_axis});
    world.set_heat({.sources = {{}}});
    const ParticleGroup drop = world.add_particles({.positions = {5 * y_axis}});
    const ParticleGroup tap = world.add_emitter({.count = 10});
    world.shift_origin({10, 0, 0});
    world.step(dt);
    EXPECT_TRUE(is_near(world.state(drop).center_of_mass, {-10, 5, 0}, 1e-4f));
    EXPECT_NEAR(world.state(tap).center_of_mass.x, -10, 0.05f);
    EXPECT_EQ(world.heat().sources[0].position.x, -10);
    EXPECT_TRUE(is_near(wind_at(world, {-10, 0, 0}), x_axis, 1e-4f));
}

TEST_P(ContinuumEdits, ALongStepIsCutUpAndOneTooLongIsRefusedWithTheLongest) {
    World world = make_world();
    add_floor(world, rough);
    world.set_medium({.cell_size = 0.1f, .substances = {substance(Jelly)}, .max_speed = 5});
    const ParticleGroup jelly = add_block(world, {0, 0.1f, 0}, {0.2f, 0.2f, 0.2f});
    world.step(0.5f, 1);
    EXPECT_NEAR(world.state(jelly).center_of_mass.y, 0.1f, 0.01f);
    const std::uint64_t hash = world.hash();
    EXPECT_TRUE(
        fails(ErrorCode::InvalidArgument, "the medium is stable in steps of", [&] { world.step(100); }));
    EXPECT_EQ(world.hash(), hash);
}

TEST_P(ContinuumEdits, BadInputIsNamedAndChangesNothing) {
    World world = make_world();
    world.set_medium({.substances = {substance(Water), substance(Ice)}});
    const ParticleGroup drops = world.add_particles({.positions = {x_axis, y_axis}});
    const ParticleGroup tap = world.add_emitter({.count = 10});
    const std::vector<std::byte> before = world.snapshot().bytes();
    const auto medium_with = [&](const std::function<void(Medium&)>& change) {
        return [&world, change] {
            Medium medium = world.medium();
            change(medium);
            world.set_medium(medium);
        };
    };
    const std::pair<const char*, std::function<void()>> cases[] = {
        {"substance 1: poisson_ratio", medium_with([](Medium& m) { m.substances[1].poisson_ratio = 0.5f; })},
        {"cell_size cannot change", medium_with([](Medium& m) { m.cell_size = 1; })},
        {"substance 1 must keep", medium_with([](Medium& m) { m.substances.pop_back(); })},
        {"32 substances", medium_with([](Medium& m) { m.substances.resize(33); })},
        {"as light as", medium_with([](Medium& m) { m.substances.push_back({.density = 0.1f}); })},
        {"phase change 1", medium_with([](Medium& m) {
             m.phase_changes = {{1, 0}, {0, 1}};
         })},
        {"reaction 0: there is no substance 7",
         medium_with([](Medium& m) { m.reactions = {{.partner = 7u}}; })},
        {"max_speed", medium_with([](Medium& m) { m.max_speed = 0.5f; })},
        {"no substance 2", [&] { world.add_particles({.substance = 2, .positions = {x_axis}}); }},
        {"a shape or positions", [&] { world.add_particles({}); }},
        {"plane", [&] { world.add_particles({.shape = Plane{}}); }},
        {"too large", [&] { world.add_particles({.shape = Sphere{500}}); }},
        {"position 1",
         [&] {
             world.add_particles({.positions = {{}, {infinity, 0, 0}}});
         }},
        {"count", [&] { world.add_emitter({.count = 0}); }},
        {"count cannot change", [&] { world.set_emitter(tap, {.count = 11}); }},
        {"no emitter", [&] { world.set_emitter(drops, {.count = 2}); }},
        {"3 values for 2", [&] { world.set_particle_velocities(drops, std::vector<Vec3>(3)); }},
        {"temperature",
         [&] {
             world.set_particle_temperatures(drops, std::array{300.0f, -1.0f});
         }},
        {"cells at most", [&] { world.set_wind(Wind{.cell_size = 0.001f}); }},
        {"would not be stable", [&] { world.set_wind(Wind{.turbulence = 0}); }},
        {"stable up to",
         [&] {
             world.set_wind(Wind{.acceleration = {1e5f, 0, 0}});
         }},
        {"along y must be periodic", [&] { world.set_wind(Wind{.sides = {.low_y = WindSide::Periodic}}); }},
        {"source 0: radius", [&] { world.set_heat({.sources = {{.radius = -1}}}); }},
        {"heat_capacity",
         [&] {
             world.add_deformable({.form = Rope{.mesh = DeformableMesh::line({}, x_axis, 2),
                                                .fibers = Fibers{.heat_capacity = 0}}});
         }},
    };
    for (const auto& [cause, call] : cases) EXPECT_TRUE(fails(ErrorCode::InvalidArgument, cause, call));
    EXPECT_EQ(world.snapshot().bytes(), before);
}

}  // namespace
}  // namespace cairn::test
