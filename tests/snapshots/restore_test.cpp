/// Worlds that are saved, and brought back.
#include <thread>

#include "impact.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Restoring);

TEST_P(Restoring, MidImpactRepeatsTheUnbrokenRun) {
    World world = make_world();
    Impact impact(world);
    const Snapshot snapshot = world.snapshot();
    const Checkpoint checkpoint = world.checkpoint();
    EXPECT_EQ(snapshot.steps(), 90u);
    EXPECT_EQ(snapshot.hash(), world.hash());
    impact.learn(world, sized(100, 360, 360));

    for (int time = 0; time < 2; ++time) {
        world.restore(checkpoint);
        EXPECT_TRUE(impact.is_repeated_by(world));
    }
    for (int time = 0; time < 2; ++time) {
        world.restore(snapshot);
        EXPECT_TRUE(impact.is_repeated_by(world));
    }
    World fresh(reloaded(snapshot), options());
    EXPECT_TRUE(impact.is_repeated_by(fresh));
}

TEST_P(Restoring, MidImpactCarriesOnToTheCpuAtAnyThreadAndLaneCount) {
    World world = make_world();
    Impact impact(world);
    const Snapshot snapshot = reloaded(world.snapshot());
    // WebGPU's steps have bits of their own, but its snapshots are as portable.
    if (kind() == DeviceKind::WebGpu) world = World(snapshot, cpu());
    impact.learn(world, 360);

    for (const DeviceOptions& device : {cpu(1, 1), cpu(2, 4), cpu(3, 8), cpu(4, 16)}) {
        World moved(snapshot, device, {.pairs = 1, .contacts = 1});
        EXPECT_TRUE(are_equal(moved.snapshot().bytes(), snapshot.bytes()));
        EXPECT_TRUE(impact.is_repeated_by(moved)) << device.threads << " threads";
    }
}

TEST_P(Restoring, MidImpactRepeatsTheUnbrokenRunInAUsedSlotOfABatch) {
    World world = make_world(), other = make_world();
    Impact impact(world);
    const Snapshot snapshot = world.snapshot();
    impact.learn(world, sized(100, 360, 360));

    make_every_call(other);
    Batch batch({.device = {.kind = kind(), .threads = 3}});
    batch.add_template("other", other);
    const Lease former = batch.acquire("other");
    batch.acquire("other");
    EXPECT_TRUE(batch.step(dt).empty());
    batch.release(former);
    for (std::uint64_t time = 1; time <= 2; ++time) {
        const Lease lease = batch.stream_in("other", snapshot);
        EXPECT_EQ(batch.stats().reused, time);
        World leased = batch.world(lease);
        EXPECT_FALSE(leased.is_recording());
        leased.start_recording({.hash_every = 50});
        EXPECT_TRUE(impact.is_repeated_by(leased, [&] { EXPECT_TRUE(batch.step(dt).empty()); }));
        if (time == 2) {
            EXPECT_FALSE(Replay(leased.stop_recording(), options()).run());
        }
        batch.release(lease);
    }
}

TEST_P(Restoring, ARaySeesItsRestoredTargetWithoutAStep) {
    World world = make_world(weightless);
    const Body target = world.add_body({.position = {5, 0, 0}, .colliders = {ball(1)}});
    world.step(dt);
    const Snapshot snapshot = world.snapshot();
    const Checkpoint checkpoint = world.checkpoint();
    Queries queries(world);
    const Ray ray{.direction = x_axis};

    for (const bool by_checkpoint : {false, true}) {
        world.remove_body(target);
        world.add_body({.position = {2, 0, 0}, .colliders = {cube(1)}});
        world.step(dt);
        EXPECT_NEAR(queries.closest(ray).value().distance, 1.5f, 1e-4f);

        by_checkpoint ? world.restore(checkpoint) : world.restore(snapshot);
        const std::vector<Hit> hits = queries.all(ray);
        ASSERT_EQ(hits.size(), 1u);
        EXPECT_EQ(hits[0].body, target);
        EXPECT_NEAR(hits[0].distance, 4, 1e-4f);
    }
    EXPECT_NEAR(Queries(World(snapshot, options())).closest(ray).value().distance, 4, 1e-4f);
}

TEST_P(Restoring, KeepsSettingsOriginHandlesAndWhatIsPending) {
    World world = make_world();
    make_every_call(world);
    World copy = make_world({.length_scale = 10});
    const Body stranger = add_floor(copy);
    copy.restore(world.snapshot());

    EXPECT_FALSE(copy.contains(stranger));
    EXPECT_EQ(copy.bodies(), world.bodies());
    EXPECT_EQ(copy.joints(), world.joints());
    EXPECT_EQ(copy.overlaps(), world.overlaps());
    EXPECT_EQ(copy.settings().substeps, 3u);
    EXPECT_EQ(copy.settings().length_scale, 1);
    EXPECT_EQ(copy.origin(), (Vec3d{1e9 + 0.5, 0, 0.25}));
    EXPECT_EQ(copy.stats().steps, 12u);

    for (World* each : {&world, &copy}) each->step(dt);
    EXPECT_NEAR(position(copy, copy.bodies().back()).x, -0.4f, 1e-5f) << "the kinematic target was lost";
    EXPECT_EQ(copy.add_body({}), world.add_body({})) << "the free ids differ";
    EXPECT_TRUE(copy.take_events() == world.take_events());
    EXPECT_TRUE(are_equal(copy.snapshot().bytes(), world.snapshot().bytes()));
}

TEST_P(Restoring, AFileHasHandlesOfItsOwn) {
    World world = make_world();
    const Body body = world.add_body({.position = {1, 2, 3}});
    world.restore(reloaded(world.snapshot()));
    EXPECT_TRUE(fails(ErrorCode::StaleHandle, "another world", [&] { world.wake(body); }));
    ASSERT_EQ(world.bodies().size(), 1u);
    EXPECT_EQ(position(world, world.bodies()[0]), (Vec3{1, 2, 3}));
}

TEST_P(Restoring, AnEmptyWorldComesBackEmpty) {
    World world = make_world();
    const Snapshot empty = reloaded(world.snapshot());
    make_every_call(world);
    world.restore(empty);
    world.step(dt);
    const Stats stats = world.stats();
    EXPECT_EQ(stats.bodies + stats.joints + stats.pairs + stats.contacts, 0u);
    EXPECT_TRUE(world.take_events() == Events{});
}

TEST_P(Restoring, UsesTheRoomThatIsThere) {
    World world = make_world();
    make_every_call(world);
    const Snapshot snapshot = world.snapshot();
    const std::uint64_t bytes = world.stats().memory_bytes;
    for (int time = 0; time < 20; ++time) world.restore(snapshot);
    EXPECT_EQ(world.stats().memory_bytes, bytes);
}

TEST_P(Restoring, ThatFailsChangesNothing) {
    World source = make_world();
    make_every_call(source);
    add_stack(source, 200, 0.5f, {20, 0, 0});
    const Snapshot snapshot = source.snapshot();

    const std::uint64_t cap = 2 * make_world().stats().memory_bytes;
    const std::pair<MemoryOptions, const char*> cases[] = {
        {{.pairs = 4, .contacts = 4, .grow = false}, "pairs"},
        {{.max_bytes = cap}, "over the cap"},
        {{.events = 2}, "unread events"}};
    for (const auto& [memory, cause] : cases) {
        World world = make_world({}, memory), twin = make_world();
        for (World* each : {&world, &twin}) {
            add_floor(*each);
            each->apply_impulse(add_stack(*each, 1, 1)[0], x_axis);
        }
        EXPECT_TRUE(fails(ErrorCode::OutOfMemory, cause, [&] { world.restore(snapshot); }));
        for (World* each : {&world, &twin}) run(*each, 0.1f);
        EXPECT_TRUE(are_equal(world.snapshot().bytes(), twin.snapshot().bytes())) << cause;
    }
}

TEST(Snapshots, OutliveTheirWorldAndServeManyThreads) {
    const auto finish = [](const Snapshot& snapshot) {
        World world(snapshot, cpu());
        world.remove_body(world.bodies().back());
        run(world, 0.2f);
        return world.snapshot().bytes();
    };
    std::optional<World> world(WorldOptions{.device = cpu()});
    make_every_call(*world);
    const Snapshot snapshot = world->snapshot();
    world.reset();

    std::vector<Bytes> results(4);
    std::vector<std::thread> threads;
    threads.reserve(results.size());
    for (Bytes& result : results) threads.emplace_back([&] { result = finish(snapshot); });
    for (std::thread& thread : threads) thread.join();
    for (const Bytes& result : results) EXPECT_TRUE(are_equal(result, finish(snapshot)));
}

}  // namespace
}  // namespace cairn::test
