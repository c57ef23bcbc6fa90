/// Deformables in snapshots, recordings and ensembles, and on every device.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(DeformableBits);

/// All kinds, on each other and on bodies, with a cloth that tears and one that takes several phases.
void add_playroom(World& world, bool small) {
    add_floor(world);
    const DeformableDesc block = {.form = SoftBody{DeformableMesh::block({0.4f, 0.3f, 0.4f}, 2, 2, 2)},
                                  .substeps = 8u};
    const Deformable gone = world.add_deformable(block, {{9, 1, 0}});
    world.add_deformable(block, {{0, 0.16f, 0}});
    world.add_body({.position = {0.05f, 0.45f, 0}, .colliders = {cube(0.2f)}});
    world.add_deformable(
        {.form = Cloth{DeformableMesh::sheet(0.8f, 0.8f, 5, 5)}, .penetration_free = true, .substeps = 8u},
        {{0, 0.6f, 0}});

    const Deformable rope =
        world.add_deformable({.form = Rope{DeformableMesh::line({-0.6f, 0.7f, 0}, {0.6f, 0.7f, 0.1f}, 12)},
                              .substeps = small ? 8u : 24u});
    world.attach(rope, Vertices{0});
    world.attach(rope, Vertices{11, 12},
                 world.add_body({.position = {0.7f, 0.7f, 0.1f}, .colliders = {ball(0.06f)}}));

    const std::uint32_t cells = small ? 4 : 44;
    const auto sail = DeformableMesh::sheet(1, 1, cells, cells);
    const Deformable torn = world.add_deformable(
        {.form = Cloth{.mesh = sail, .strength = 5}, .substeps = 8u, .wind = {0, 15, 5}}, {{3, 1, 0}});
    world.attach(torn, vertices_where(sail, [](Vec3 v) { return v.x < -0.49f; }));
    world.remove_deformable(gone);
}

void play(World& world, int steps) {
    for (int step = 0; step < steps; ++step) world.step(dt);
}

TEST_P(DeformableBits, TheyAreTheSameForAnyBuffersLanesAndThreads) {
    expect_one_hash([](const DeviceOptions& device, const MemoryOptions& memory) {
        World world({.device = device, .memory = memory});
        add_playroom(world, software());
        play(world, sized(12, 40, 300));
        EXPECT_FALSE(world.state(world.deformables().back()).torn.empty());
        EXPECT_TRUE(is_valid(world));
        return world.hash();
    });
}

TEST_P(DeformableBits, SnapshotsCheckpointsAndRecordingsGoOnAlike) {
    World world = make_world();
    world.start_recording();
    add_playroom(world, software());
    play(world, sized(8, 25, 25));
    const std::vector<Deformable> all = world.deformables();
    DeformableDesc desc = world.description(all[1]);
    desc.wind = {1, 0, 0};
    world.set_description(all[1], desc);
    world.detach(all[2], Vertices{0});
    world.set_vertex_positions(all[2], std::array{Vec3{-0.6f, 0.75f, 0}}, Vertices{0});
    world.set_vertex_velocities(all[0], std::array{y_axis}, Vertices{3});
    world.wake(all[3]);
    Replay replay(Recording::from_bytes(world.stop_recording().bytes()), options());
    EXPECT_FALSE(replay.run());
    EXPECT_EQ(replay.world().hash(), world.hash());

    World resumed(Snapshot::from_bytes(world.snapshot().bytes()), options());
    EXPECT_EQ(resumed.hash(), world.hash());
    const Checkpoint checkpoint = world.checkpoint();
    const auto go_on = [&](World& each) {
        each.add_deformable({.form = Cloth{DeformableMesh::sheet(0.2f, 0.2f, 2, 2)}, .substeps = 4u},
                            {{0, 0.9f, 0}});
        play(each, sized(4, 20, 20));
        return each.hash();
    };
    const std::uint64_t hash = go_on(world);
    EXPECT_EQ(go_on(resumed), hash);
    EXPECT_EQ(resumed.snapshot().bytes(), world.snapshot().bytes());
    world.remove_deformable(all[0]);
    EXPECT_NE(world.hash(), hash);
    world.restore(checkpoint);
    EXPECT_EQ(go_on(world), hash);
}

TEST_P(DeformableBits, SleepersSleepOnInASnapshot) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    const Body floor = add_floor(world);
    world.add_deformable({.form = Cloth{DeformableMesh::sheet(1, 1, 3, 3)}}, {{0, 0.01f, 0}});
    run(world, 1);
    World resumed(Snapshot::from_bytes(world.snapshot().bytes()), options());
    play(resumed, 2);
    EXPECT_FALSE(resumed.state(resumed.deformables()[0]).awake);

    world.remove_body(floor);
    World bottomless(Snapshot::from_bytes(world.snapshot().bytes()), options());
    for (World* each : {&world, &bottomless}) play(*each, 5);
    EXPECT_EQ(bottomless.hash(), world.hash());
    EXPECT_LT(world.state(world.deformables()[0]).center_of_mass.y, -0.01f);
}

TEST_P(DeformableBits, AnEnsembleStepsEachWorldAsIfItWereAlone) {
    SKIP_ON_SOFTWARE();
    World lone = make_world();
    add_playroom(lone, true);
    const std::uint64_t start = lone.hash();
    Ensemble ensemble(lone, 70, {.device = options()});
    ensemble.world(2).add_deformable({.form = Rope{DeformableMesh::line({}, y_axis, 40)}, .substeps = 20u},
                                     {{5, 1, 0}});
    for (const Deformable deformable : lone.deformables()) ensemble.world(3).remove_deformable(deformable);
    for (int step = 0; step < 20; ++step) {
        ensemble.step(dt);
        lone.step(dt);
    }
    const std::vector<std::uint64_t> hashes = ensemble.hashes();
    EXPECT_EQ(hashes[1], hashes[69]);
    EXPECT_NE(hashes[1], hashes[2]);
    const Deformable block = lone.deformables()[0];
    EXPECT_TRUE(
        is_near(ensemble.world(69).state(block).center_of_mass, lone.state(block).center_of_mass, 1e-3f));
    if (kind() != DeviceKind::WebGpu) {
        EXPECT_EQ(hashes[1], lone.hash());
    }

    const RenderPoses poses = ensemble.publish({.on_host = true});
    const auto* vertices = static_cast<const RenderVertex*>(poses.vertices.data);
    EXPECT_EQ(vertices[69 * poses.vertices_per_world + lone.surface_range(block).first_vertex].position,
              ensemble.world(69).surface(block).positions[0]);

    Ensemble resumed(Snapshot::from_bytes(ensemble.snapshot().bytes()), {.device = options()});
    for (Ensemble* each : {&ensemble, &resumed}) each->step(dt);
    EXPECT_EQ(resumed.hashes(), ensemble.hashes());
    ensemble.reset(2);
    EXPECT_EQ(ensemble.hashes()[2], start);
}

}  // namespace
}  // namespace cairn::test
