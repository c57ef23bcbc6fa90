/// Snapshots of ensembles, and into their worlds.
#include "impact.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(EnsembleSnapshots);

/// Whether a world was active is a fact about the last step, not a state.
std::vector<WorldStatus> lasting_statuses(const Ensemble& ensemble) {
    std::vector<WorldStatus> statuses = ensemble.statuses();
    for (WorldStatus& status : statuses) status.active = false;
    return statuses;
}

void go_on(Ensemble& ensemble) {
    for (int step = 0; step < 3; ++step) ensemble.step(dt);
    ensemble.resume(1);
    ensemble.reset(std::array{2u, 3u, 5u});
    for (int step = 0; step < 9; ++step) ensemble.step(dt);
}

TEST_P(EnsembleSnapshots, MidImpactRepeatsTheUnbrokenRunInAWorldAmongOthers) {
    World lone = make_world(), other = make_world();
    Impact impact(lone);
    const Snapshot snapshot = lone.snapshot();
    impact.learn(lone, sized(100, 360, 360));

    add_floor(other);
    add_stack(other, 3, 1);
    Ensemble ensemble(other, 3, {.device = options(), .events = 2000});
    ensemble.step(dt);
    other.step(dt);
    World member = ensemble.world(1);
    member.restore(snapshot);
    EXPECT_TRUE(are_equal(member.snapshot().bytes(), snapshot.bytes()));
    EXPECT_TRUE(impact.is_repeated_by(member, [&] {
        ensemble.step(dt);
        other.step(dt);
    }));
    EXPECT_TRUE(are_equal(ensemble.world(2).snapshot().bytes(), other.snapshot().bytes()));
}

TEST_P(EnsembleSnapshots, KeepEveryWorldWithItsStartStatusAndForces) {
    Ensemble ensemble = make_motley_ensemble(options());
    const Snapshot snapshot = reloaded(ensemble.snapshot());
    EXPECT_TRUE(snapshot.is_ensemble());
    EXPECT_EQ(snapshot.world_count(), 6u);
    EXPECT_EQ(snapshot.steps(), ensemble.stats().steps);
    EXPECT_EQ(snapshot.hash(), combined_hash(ensemble.hashes()));
    EXPECT_TRUE(are_equal(snapshot.world(2).bytes(), ensemble.world(2).snapshot().bytes()));

    const std::vector<WorldStatus> statuses = lasting_statuses(ensemble);
    go_on(ensemble);
    std::vector<DeviceOptions> devices = {options()};
    if (kind() != DeviceKind::WebGpu) devices.insert(devices.end(), {cpu(1, 1), cpu(3, 8)});
    for (const DeviceOptions& device : devices) {
        Ensemble resumed(snapshot, {.device = device, .pairs = 1, .contacts = 1});
        EXPECT_TRUE(lasting_statuses(resumed) == statuses);
        EXPECT_TRUE(are_equal(resumed.snapshot().bytes(), snapshot.bytes()));
        go_on(resumed);
        EXPECT_EQ(resumed.hashes(), ensemble.hashes());
        EXPECT_TRUE(are_equal(resumed.snapshot().bytes(), ensemble.snapshot().bytes()));
        for (std::uint32_t i = 0; i < resumed.size(); ++i) EXPECT_TRUE(is_valid(resumed.world(i)));
    }
}

TEST_P(EnsembleSnapshots, KeepAMaskAndForcesThatHaveYetToAct) {
    const EnsembleOptions reserved{.device = options(), .bodies = 2};
    Ensemble ensemble(make_world(weightless), 2, reserved);
    const std::vector<float> forces(2 * 2 * 6, 3);
    const std::uint32_t mask[] = {0, 5};
    ensemble.write(Field::BodyForces, std::as_bytes(std::span(forces)));
    ensemble.write(Field::ResetMask, std::as_bytes(std::span(mask)));

    Ensemble resumed(reloaded(ensemble.snapshot()), reserved);
    resumed.reset_masked();
    const Body body = resumed.world(0).add_body({.mass = 2});
    resumed.step(dt);
    EXPECT_EQ(std::pair(resumed.status(0).resets, resumed.status(1).resets), std::pair(0u, 1u));
    EXPECT_TRUE(is_near(resumed.world(0).velocity(body).linear, 1.5f * dt * Vec3{1, 1, 1}, 1e-6f));
}

TEST_P(EnsembleSnapshots, StoreEqualWorldsOnceAndMoveManyAtATime) {
    World prototype = make_world();
    add_static(prototype, collider(sheet_mesh(10, 20)));
    const Body body = add_stack(prototype, 2, 1)[1];
    // So much room that the worlds cross in several runs.
    const EnsembleOptions roomy{.device = options(), .pairs = 2000, .contacts = 1000};
    const auto count = std::uint32_t(sized(5, 300, 3000));
    Ensemble ensemble(prototype, count, roomy);
    for (const std::uint32_t i : {1u, count / 2, count - 1}) {
        ensemble.world(i).apply_impulse(body, float(i) * x_axis);
        ensemble.mark_start(i);
    }
    ensemble.step(dt);

    const Snapshot snapshot = ensemble.snapshot();
    EXPECT_LT(snapshot.bytes().size(), prototype.snapshot().bytes().size() + 10'000 + 30 * count);
    Ensemble resumed(reloaded(snapshot), roomy);
    EXPECT_EQ(resumed.hashes(), ensemble.hashes());
    for (Ensemble* each : {&ensemble, &resumed}) {
        each->reset(std::array{0u, count / 2, count - 2, count - 1});
        each->step(dt);
    }
    EXPECT_EQ(resumed.hashes(), ensemble.hashes());
}

TEST_P(EnsembleSnapshots, KeepAWorldThatDivergedButNeverStepIt) {
    if (kind() == DeviceKind::WebGpu) GTEST_SKIP() << "WGSL need not give overflows a value";
    Ensemble ensemble(make_world(), 2, {.device = options()});
    World doomed = ensemble.world(1);
    doomed.apply_force(doomed.add_body({.colliders = {ball(1)}, .mass = 1e-29f}), 1e15f * x_axis);
    ensemble.step(dt);
    ASSERT_EQ(ensemble.status(1).failure, Failure::NotFinite);

    const Snapshot snapshot = reloaded(ensemble.snapshot());
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "diverged", [&] { World(snapshot.world(1), options()); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidFile, "diverged", [&] { (void)snapshot.world(1).bytes(); }));
    Ensemble resumed(snapshot, {.device = options()});
    resumed.step(dt);
    EXPECT_EQ(resumed.status(0).steps, 2u);
    EXPECT_EQ(resumed.status(1).steps, 1u);
    resumed.reset(1);
    EXPECT_EQ(resumed.status(1).failure, Failure::None);
}

TEST_P(EnsembleSnapshots, MisuseIsRefused) {
    World lone = make_world({.substeps = 2});
    const Ensemble ensemble(make_world(), 1, {.device = options()});
    const Snapshot many = ensemble.snapshot();
    constexpr ErrorCode code = ErrorCode::InvalidArgument;
    EXPECT_TRUE(fails(code, "is of an ensemble", [&] { lone.restore(many); }));
    EXPECT_TRUE(fails(code, "is of an ensemble", [&] { Ensemble(many, 2, {.device = options()}); }));
    EXPECT_TRUE(fails(code, "needs a count", [&] { (void)Ensemble(lone.snapshot()); }));
    EXPECT_TRUE(fails(code, "no world 1", [&] { (void)many.world(1); }));
    EXPECT_TRUE(fails(code, "same substeps", [&] { ensemble.world(0).restore(lone.snapshot()); }));
    EXPECT_TRUE(fails(code, "cannot be recorded", [&] { ensemble.world(0).start_recording(); }));
}

}  // namespace
}  // namespace cairn::test
