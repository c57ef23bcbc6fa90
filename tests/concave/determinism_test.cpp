/// Distance fields, voxels and fracture in snapshots, recordings and ensembles, and on every device.
#include "solids.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(ConcaveBits);

/// Rings and breakable crates fall on each other, and on voxels.
void add_scrapyard(World& world, int count) {
    add_static(world, collider(voxel_ground({20, 8, 20}, 4, 0.4f)), {-4, -1.6f, -4});
    const ColliderDesc ring = collider(Mesh{scenes::ring_mesh(ring_radius, ring_tube, 24)});
    for (int i = 0; i < count; ++i) {
        const float level = float(i);
        world.add_body({.position = {0.1f * level, 0.1f + 0.3f * level, 0},
                        .rotation = turn({1, 0, level}, 0.1f * level),
                        .colliders = {ring}});
        const Body crate = world.add_body({.position = {2, 0.5f + 0.9f * level, 0.1f * level},
                                           .rotation = turn({level, 1, 1}, level),
                                           .linear_velocity = {0, -6, 0},
                                           .colliders = {cube(0.5f)}});
        world.make_breakable(crate, {.pieces = 4,
                                     .seed = std::uint32_t(i),
                                     .bond_strength = i % 2 == 0 ? 0 : 1e5f,
                                     .impulse = 200.0f});
    }
}

void dig_and_run(World& world, int steps) {
    const Collider ground = world.colliders(world.bodies().front()).front();
    for (int step = 0; step < steps; ++step) {
        if (step % 10 == 5)
            world.set_voxels(ground,
                             std::array{VoxelEdit{{std::uint32_t(8 + step / 10 % 10), 3, 9}, {1, 1, 2}, 0}});
        world.step(dt);
    }
}

TEST_P(ConcaveBits, TheyAreTheSameForAnyBuffersAndOnTheCpu) {
    const auto outcome = [&](const DeviceOptions& device, const MemoryOptions& memory) {
        World world({.device = device, .memory = memory});
        add_scrapyard(world, sized(2, 6, 12));
        dig_and_run(world, sized(12, 120, 400));
        EXPECT_TRUE(is_valid(world));
        std::vector<std::tuple<std::uint64_t, std::uint32_t, Vec3, float>> fractures;
        for (const auto& [step, body, point, impulse] : world.take_events().fractures)
            fractures.emplace_back(step, body.index, point, impulse);
        return std::pair(fractures, world.hash());
    };
    const auto grown = outcome(options(), {.pairs = 1, .contacts = 1});
    EXPECT_GE(grown.first.size(), 1u);
    const DeviceOptions plainest = {.kind = DeviceKind::Cpu, .threads = 1, .lanes = 1};
    EXPECT_EQ(grown, outcome(kind() == DeviceKind::WebGpu ? options() : plainest, {}));
}

TEST_P(ConcaveBits, SnapshotsCheckpointsAndRecordingsGoOnAlike) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    world.start_recording();
    add_scrapyard(world, 6);
    dig_and_run(world, 8);
    world.fracture(world.add_body({.position = {-2, 1, 0}, .colliders = {ball(0.4f)}}), {-2, 1.3f, 0},
                   {.pieces = 5});
    Replay replay(Recording::from_bytes(world.stop_recording().bytes()), options());
    EXPECT_FALSE(replay.run());
    EXPECT_EQ(replay.world().hash(), world.hash());

    // Every step of a while, so that one falls just after a fracture.
    for (int step = 0; step < 20; ++step) {
        World resumed(Snapshot::from_bytes(world.snapshot().bytes()), options());
        for (World* each : {&world, &resumed}) each->step(dt);
        ASSERT_EQ(resumed.snapshot().bytes(), world.snapshot().bytes()) << step;
    }
    const Checkpoint checkpoint = world.checkpoint();
    dig_and_run(world, 60);
    const std::uint64_t hash = world.hash();
    world.restore(checkpoint);
    dig_and_run(world, 60);
    EXPECT_EQ(world.hash(), hash);
}

TEST_P(ConcaveBits, EachWorldOfAnEnsembleIsEditedAndBreaksAsIfItWereAlone) {
    SKIP_ON_SOFTWARE();
    World lone = make_world();
    add_scrapyard(lone, 3);
    World untouched(lone.snapshot(), options());
    Ensemble ensemble(lone, 40, {.device = options(), .pairs = 400, .contacts = 400});
    const std::array pit = {VoxelEdit{{8, 2, 8}, {4, 2, 4}, 0}};
    World member = ensemble.world(7);
    for (World* each : {&lone, &member})
        each->set_voxels(each->colliders(each->bodies().front()).front(), pit);
    for (int step = 0; step < 40; ++step) {
        ensemble.step(dt);
        for (World* each : {&lone, &untouched}) each->step(dt);
    }
    EXPECT_LT(position(member, member.bodies().at(1)).y, -0.3f);
    EXPECT_GE(member.take_events().fractures.size(), 1u);
    if (kind() == DeviceKind::WebGpu) return;
    EXPECT_EQ(ensemble.hashes()[7], lone.hash());
    EXPECT_EQ(ensemble.hashes()[39], untouched.hash());
    ensemble.reset(7);
    for (int step = 0; step < 40; ++step) ensemble.step(dt);
    EXPECT_EQ(ensemble.hashes()[7], untouched.hash());
}

}  // namespace
}  // namespace cairn::test
