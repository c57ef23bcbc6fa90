/// Recordings, and their replay.
#include <algorithm>

#include "support.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Recordings);

Bytes last_state(Replay& replay) {
    EXPECT_FALSE(replay.run());
    return replay.world().snapshot().bytes();
}

/// A ball falls for 20 steps, and is pushed after the 11th. With `other_push`, the file tells of another.
Recording pushed_ball(const DeviceOptions& device, const RecordingOptions& options, float other_push) {
    constexpr float push = 123.25f;
    World world({.device = device});
    const Body body = world.add_body({.colliders = {ball(1)}});
    run(world, 3 * dt);
    world.start_recording(options);
    run(world, 11 * dt);
    world.apply_impulse(body, push * x_axis);
    run(world, 9 * dt);

    Bytes bytes = world.stop_recording().bytes();
    const auto from = std::as_bytes(std::span(&push, 1)), to = std::as_bytes(std::span(&other_push, 1));
    const auto found = std::search(bytes.begin(), bytes.end(), from.begin(), from.end());
    if (found != bytes.end()) std::copy(to.begin(), to.end(), found);
    return Recording::from_bytes(resealed(bytes));
}

TEST_P(Recordings, HoldEveryKindOfCall) {
    World world = make_world(), unrecorded = make_world();
    world.start_recording();
    for (World* each : {&world, &unrecorded}) make_every_call(*each);
    const Recording recording = Recording::from_bytes(world.stop_recording().bytes());
    EXPECT_FALSE(world.is_recording());
    EXPECT_EQ(recording.steps(), 12u);
    EXPECT_EQ(recording.device(), kind());
    EXPECT_TRUE(are_equal(recording.start().bytes(), make_world().snapshot().bytes()));

    Replay replay(recording, options());
    EXPECT_TRUE(are_equal(last_state(replay), world.snapshot().bytes()));
    EXPECT_EQ(replay.steps_replayed(), 12u);
    EXPECT_EQ(replay.hashes_checked(), 13u);
    EXPECT_EQ(world.hash(), unrecorded.hash());

    Replay on_cpu(recording, cpu(3, 4));
    EXPECT_EQ(on_cpu.is_comparable(), kind() != DeviceKind::WebGpu);
    if (on_cpu.is_comparable()) {
        EXPECT_TRUE(are_equal(last_state(on_cpu), world.snapshot().bytes()));
    }
    EXPECT_TRUE(Replay(recording).is_comparable());
}

TEST_P(Recordings, AReplayNamesTheFirstStepWhoseHashDiffers) {
    EXPECT_FALSE(Replay(pushed_ball(options(), {}, 123.25f), options()).run());

    Replay replay(pushed_ball(options(), {}, 124), options());
    const Divergence divergence = replay.run().value();
    EXPECT_EQ(divergence.step, 15u);
    EXPECT_EQ(divergence.last_agreed, 14u);
    EXPECT_EQ(divergence.replayed_hash, replay.world().hash());
    EXPECT_NE(divergence.recorded_hash, divergence.replayed_hash);
    while (replay.step()) EXPECT_EQ(replay.divergence(), divergence);
    EXPECT_EQ(replay.steps_replayed(), 20u);
}

TEST_P(Recordings, SparseHashesBracketTheDivergenceAndCoverTheEnd) {
    const Divergence middle = Replay(pushed_ball(options(), {.hash_every = 5}, 1), options()).run().value();
    EXPECT_EQ(std::pair(middle.last_agreed, middle.step), (std::pair<std::uint64_t, std::uint64_t>(13, 18)));
    const Divergence end = Replay(pushed_ball(options(), {.hash_every = 99}, 1), options()).run().value();
    EXPECT_EQ(std::pair(end.last_agreed, end.step), (std::pair<std::uint64_t, std::uint64_t>(3, 23)));
}

TEST_P(Recordings, LeaveOutReadsAndFailedCalls) {
    const auto record = [](bool with_noise) {
        World world = make_world();
        world.start_recording();
        const Body body = world.add_body({.colliders = {ball(1)}});
        if (with_noise) {
            EXPECT_THROW(world.add_body({.colliders = {{.shape = Convex{}}}}), Error);
            EXPECT_THROW(world.wake(Body{}), Error);
            EXPECT_THROW(world.step(-1), Error);
            EXPECT_THROW(world.start_recording(), Error);
            (void)world.pose(body);
            (void)world.snapshot();
            (void)Queries(world).closest(Ray{.direction = x_axis});
        }
        world.step(dt);
        return world.stop_recording().bytes();
    };
    EXPECT_TRUE(are_equal(record(true), record(false)));
}

TEST_P(Recordings, FollowRestoresAndStoreARepeatedOneOnce) {
    World other = make_world();
    make_every_call(other);
    const Snapshot snapshot = other.snapshot();

    World world = make_world();
    const Body first = add_stack(world, 2, 1)[0];
    const Checkpoint checkpoint = world.checkpoint();
    world.start_recording();
    for (int time = 0; time < 10; ++time) {
        world.restore(snapshot);
        world.remove_body(other.bodies().back());
        world.step(dt);
    }
    world.restore(checkpoint);
    world.apply_impulse(first, x_axis);
    world.step(dt);

    const Recording recording = world.stop_recording();
    EXPECT_LT(recording.bytes().size(), 2 * snapshot.bytes().size());
    Replay replay(recording, options());
    EXPECT_TRUE(are_equal(last_state(replay), world.snapshot().bytes()));
}

TEST_P(Recordings, OutlastAStepThatRunsOutOfRoom) {
    World world = make_world({}, {.pairs = 4, .contacts = 4, .grow = false});
    world.start_recording({.hash_every = 4});
    const Body paddle = world.add_body({.motion = Motion::Kinematic});
    const std::vector<Body> stack = add_stack(world, 10, 1);
    world.move_to(paddle, {x_axis});
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "growth is switched off", [&] {
        world.step(dt);
        world.wait();
    }));
    world.remove_bodies(std::span(stack).subspan(2));
    run(world, 5 * dt);

    Replay replay(world.stop_recording(), options());
    EXPECT_TRUE(are_equal(last_state(replay), world.snapshot().bytes()));
}

TEST_P(Recordings, AReplayKeepsToItsCapOnMemory) {
    World world = make_world();
    world.start_recording();
    const std::uint64_t cap = 2 * world.stats().memory_bytes;
    world.add_bodies(std::vector<BodyDesc>(20'000, {.enabled = false}));
    world.step(dt);
    ASSERT_GT(world.stats().memory_bytes, 2 * cap);

    Replay replay(world.stop_recording(), options(), {.max_bytes = cap});
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "bytes", [&] { replay.run(); }));
    EXPECT_LE(replay.world().stats().memory_bytes, cap);
}

TEST_P(Recordings, MisuseIsRefused) {
    World world = make_world();
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "not recording", [&] { (void)world.stop_recording(); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "hash_every", [&] { world.start_recording({0}); }));
    EXPECT_FALSE(world.is_recording());
    world.start_recording();
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "already", [&] { world.start_recording(); }));
}

}  // namespace
}  // namespace cairn::test
