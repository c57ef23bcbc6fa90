/// Particles, wind and heat in snapshots, recordings and ensembles, and on every device.
#include <algorithm>

#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ContinuumBits);

/// Every kind of substance, on each other and on bodies, in wind and heat, with a cloth that burns.
void add_yard(World& world, bool small) {
    add_floor(world);
    Medium medium = {
        .cell_size = small ? 0.2f : 0.1f,
        .substances = {substance(Ice), substance(Water), substance(Steam), substance(Sand), substance(Snow)},
        .phase_changes = {{0, 1}, {1, 2, 373.15f, 2e5f}},
        .reactions = {{.reactant = 4, .product = 1, .partner = 1u, .rate = 5, .heat = 1e4f}},
        .max_speed = 6};
    for (Substance& each : medium.substances) each.stiffness = 2e4f;
    world.set_medium(medium);
    world.set_wind(Wind{.center = {0, 1, 0},
                        .size = {3, 2, 2},
                        .cell_size = small ? 0.5f : 0.25f,
                        .velocity = {4, 0, 1},
                        .max_speed = 6});
    world.set_heat({.sources = {{.position = {0, 0.2f, 0}, .radius = 0.15f, .power = 8e6f},
                                {.position = {1, 1, 0}, .radius = 0.2f, .transfer = 1e5f}}});

    const Vec3 size = {0.3f, 0.3f, 0.3f};
    const ParticleGroup gone = add_block(world, {9, 1, 0}, size);
    add_block(world, {0, 0.15f, 0}, size, 0, {}, 260.0f);
    add_block(world, {0.3f, 0.15f, 0}, size, 3);
    add_block(world, {-0.3f, 0.2f, 0}, size, 4, x_axis);
    world.add_emitter({.substance = 1,
                       .position = {-0.3f, 0.5f, 0},
                       .velocity = {0, -2, 0},
                       .radius = 0.1f,
                       .count = 60,
                       .recycles = true});
    world.add_body({.position = {0.3f, 0.45f, 0}, .colliders = {cube(0.2f)}});
    world.add_body({.position = {-1, 1, 0}, .colliders = {ball(0.5f)}, .mass = 1.0f});
    const Deformable flag = world.add_deformable(
        {.form = Cloth{.mesh = DeformableMesh::sheet(0.6f, 0.6f, 4, 4), .fibers = Fibers{.burn_rate = 2}},
         .substeps = 8u},
        {{1, 1, 0}});
    world.attach(flag, std::array{0u, 4u});
    world.remove_particles(gone);
}

void play(World& world, int steps) {
    for (int step = 0; step < steps; ++step) world.step(dt);
}

TEST_P(ContinuumBits, TheyAreTheSameForAnyBuffersLanesAndThreads) {
    expect_one_hash([](const DeviceOptions& device, const MemoryOptions& memory) {
        World world({.device = device, .memory = memory});
        add_yard(world, software());
        play(world, sized(10, 40, 200));
        EXPECT_GT(share_of(world.state(world.particle_groups()[0]), 2), 0);
        EXPECT_FALSE(world.state(world.deformables()[0]).torn.empty());
        EXPECT_TRUE(is_valid(world));
        return world.hash();
    });
}

TEST_P(ContinuumBits, SnapshotsCheckpointsAndRecordingsGoOnAlike) {
    World world = make_world();
    world.start_recording();
    add_yard(world, software());
    play(world, sized(3, 15, 15));
    const std::vector<ParticleGroup> all = world.particle_groups();
    EmitterDesc tap = *world.emitter(all[3]);
    tap.velocity.x = 1;
    world.set_emitter(all[3], tap);
    world.set_particle_velocities(all[1], std::array{y_axis});
    world.set_particle_temperatures(all[2], std::array{250.0f});
    Replay replay(Recording::from_bytes(world.stop_recording().bytes()), options());
    EXPECT_FALSE(replay.run());
    EXPECT_EQ(replay.world().hash(), world.hash());

    World resumed(Snapshot::from_bytes(world.snapshot().bytes()), options());
    EXPECT_EQ(resumed.hash(), world.hash());
    EXPECT_EQ(wind_at(resumed, {0.3f, 1, 0}), wind_at(world, {0.3f, 1, 0}));
    const Checkpoint checkpoint = world.checkpoint();
    const auto go_on = [&](World& each) {
        add_block(each, {0, 0.8f, 0}, {0.2f, 0.2f, 0.2f}, 3);
        play(each, sized(2, 10, 10));
        return each.hash();
    };
    const std::uint64_t hash = go_on(world);
    EXPECT_EQ(go_on(resumed), hash);
    EXPECT_EQ(resumed.snapshot().bytes(), world.snapshot().bytes());
    world.remove_particles(all[0]);
    EXPECT_NE(world.hash(), hash);
    world.set_wind({});
    world.restore(checkpoint);
    EXPECT_EQ(go_on(world), hash);
}

TEST_P(ContinuumBits, AnEnsembleStepsEachWorldAsIfItWereAlone) {
    SKIP_ON_SOFTWARE();
    World lone = make_world();
    add_yard(lone, true);
    const std::uint64_t start = lone.hash();
    Ensemble ensemble(lone, 40, {.device = options()});
    Medium stiffer = lone.medium();
    stiffer.substances[3].stiffness = 3e6f;
    ensemble.world(2).set_medium(stiffer);
    World second = ensemble.world(2);
    add_block(second, {5, 1, 0}, {0.8f, 0.8f, 0.8f}, 3);
    for (const ParticleGroup group : lone.particle_groups()) ensemble.world(3).remove_particles(group);
    ensemble.world(3).set_wind({});
    for (int step = 0; step < 12; ++step) {
        ensemble.step(dt);
        lone.step(dt);
    }
    const std::vector<std::uint64_t> hashes = ensemble.hashes();
    EXPECT_EQ(hashes[1], hashes[39]);
    EXPECT_NE(hashes[1], hashes[2]);
    const ParticleGroup ice = lone.particle_groups()[0];
    EXPECT_TRUE(is_near(ensemble.world(39).state(ice).center_of_mass, lone.state(ice).center_of_mass, 1e-3f));
    EXPECT_TRUE(is_near(wind_at(ensemble.world(39), y_axis), wind_at(lone, y_axis), 1e-3f));
    if (kind() != DeviceKind::WebGpu) {
        EXPECT_EQ(hashes[1], lone.hash());
    }

    const RenderPoses poses = ensemble.publish({.on_host = true});
    const std::span drawn(static_cast<const RenderParticle*>(poses.particles.data) +
                              std::size_t{39} * poses.particles_per_world,
                          poses.particles_per_world);
    EXPECT_EQ(std::ranges::find(drawn, ice.index, &RenderParticle::group)->position,
              ensemble.world(39).state(ice).positions[0]);

    Ensemble resumed(Snapshot::from_bytes(ensemble.snapshot().bytes()), {.device = options()});
    for (Ensemble* each : {&ensemble, &resumed}) each->step(dt);
    EXPECT_EQ(resumed.hashes(), ensemble.hashes());
    ensemble.reset(2);
    EXPECT_EQ(ensemble.hashes()[2], start);
}

}  // namespace
}  // namespace cairn::test
