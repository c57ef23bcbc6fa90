/// Templates, leases, resets and streaming.
#include "batch/fixture.hpp"

namespace cairn::test {
namespace {

class Leases : public BatchTest {};
CAIRN_TEST_ON_EVERY_DEVICE(Leases);

testing::AssertionResult is_stale(const std::function<void()>& call) {
    return fails(ErrorCode::StaleHandle, "released", call);
}

TEST_P(Leases, EachHasItsOwnSettingsAndOrigin) {
    Batch batch = make_batch();
    const Lease earth = batch.acquire("yard"), moon = batch.acquire("yard", Vec3d{3.844e8, 0, 0.25});
    batch.world(moon).set_settings({.gravity = {0, -1.62f, 0}, .substeps = 2});
    advance(batch, 6);

    EXPECT_NEAR(batch.world(earth).velocity(crate).linear.y, -0.1 * g, 1e-4);
    EXPECT_NEAR(batch.world(moon).velocity(crate).linear.y, -0.162, 1e-4);
    EXPECT_EQ(batch.world(earth).origin(), Vec3d{});
    EXPECT_EQ(batch.world(moon).translation_from({3.844e8 + 0.5, 0, 0}), (Vec3{-0.5f, 0, 0.25f}));
}

TEST_P(Leases, AReleasedOneIsRefused) {
    Batch batch = make_batch(), other = make_batch();
    const Lease old = batch.acquire("yard");
    batch.release(old);
    const Lease next = batch.acquire("yard");
    ASSERT_EQ(next.index, old.index);

    EXPECT_FALSE(batch.contains(old));
    EXPECT_TRUE(is_stale([&] { batch.release(old); }));
    EXPECT_TRUE(is_stale([&] { batch.reset(old); }));
    EXPECT_TRUE(is_stale([&] { batch.set_active(old, false); }));
    EXPECT_TRUE(is_stale([&] { std::ignore = batch.world(old); }));
    EXPECT_TRUE(is_stale([&] { std::ignore = batch.stream_out(old); }));
    EXPECT_TRUE(is_stale([&] { batch.submit(std::vector{next, old}, dt); }));
    EXPECT_TRUE(fails(ErrorCode::StaleHandle, "null", [&] { batch.release({}); }));
    EXPECT_TRUE(
        fails(ErrorCode::StaleHandle, "another batch", [&] { batch.release(other.acquire("yard")); }));

    EXPECT_EQ(batch.leases(), std::vector{next});
    EXPECT_TRUE(batch.is_active(next));
    EXPECT_EQ(batch.world(next).stats().steps, 0u);
}

TEST_P(Leases, NothingBorrowedReachesTheNextTenant) {
    Batch batch = make_batch();
    const Lease old = batch.acquire("yard");
    World world = batch.world(old);
    Queries queries(world);
    const Ray down{.origin = {0, 9, 0}, .direction = {0, -1, 0}};
    RayBatch rays(queries, std::vector{down});
    rays.cast();
    world.apply_impulse(crate, {1000, 0, 0});
    Checkpoint checkpoint = world.checkpoint();
    batch.release(old);

    World next = batch.world(batch.acquire("yard"));
    ASSERT_EQ(batch.stats().reused, 1u);
    const std::uint64_t hash = next.hash();
    const auto expect_all_stale = [&] {
        EXPECT_TRUE(is_stale([&] { world.apply_impulse(crate, {1000, 0, 0}); }));
        EXPECT_TRUE(is_stale([&] { world.step(dt); }));
        EXPECT_TRUE(is_stale([&] { world.restore(checkpoint); }));
        EXPECT_TRUE(is_stale([&] { std::ignore = world.pose(crate); }));
        EXPECT_TRUE(is_stale([&] { std::ignore = queries.closest(down); }));
        EXPECT_TRUE(is_stale([&] { rays.cast(); }));
        EXPECT_TRUE(is_stale([&] { std::ignore = rays.hits(); }));
    };
    expect_all_stale();
    EXPECT_TRUE(is_stale([&] { next.restore(checkpoint); }));
    EXPECT_EQ(next.hash(), hash);

    batch = make_batch();
    expect_all_stale();
    EXPECT_TRUE(is_stale([&] { next.step(dt); }));
}

TEST_P(Leases, ATenantLeavesNothingBehind) {
    Batch batch = make_batch();
    const Lease messy = batch.acquire("yard", Vec3d{5, 6, 7});
    World world = batch.world(messy);
    world.set_settings({.gravity = {1, -20, 0}, .substeps = 2, .sleep = false});
    world.set_reports(world.colliders(crate).front(), {.persist = true});
    world.add_joint({.type = RopeJoint{4}, .b = crate, .break_force = 1e9f});
    const Body added = world.add_bodies(rain(6, 0)).back();
    world.set_profiling(true);
    world.start_recording();
    run(world, 0.25f);
    world.shift_origin({8, 0, 0});
    world.apply_force(crate, {1e5f, 0, 0});
    batch.set_active(messy, false);
    batch.release(messy);

    const Lease lease = batch.acquire("yard");
    ASSERT_EQ(batch.stats().reused, 1u);
    world = batch.world(lease);
    EXPECT_FALSE(world.contains(added));
    EXPECT_FALSE(world.is_recording());
    EXPECT_TRUE(world.contacts().empty());
    EXPECT_EQ(world.origin(), Vec3d{});
    advance(batch, 30);
    EXPECT_EQ(world.take_events(), Events{});
    EXPECT_EQ(world.stats().steps, 30u);
    EXPECT_TRUE(world.stats().stages.empty());
    EXPECT_EQ(world.hash(), hash_after(make_yard(), 30));
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Leases, AResetGoesBackToTheTemplateAtTheLeasesOrigin) {
    Batch batch = make_batch();
    const Vec3d origin{1e12, 0, 0};
    const Lease lease = batch.acquire("yard", origin), neighbor = batch.acquire("yard");
    World world = batch.world(lease);
    advance(batch, 20);
    const std::uint64_t hash = world.hash();
    world.shift_origin({100, 0, 0});
    world.remove_body(crate);

    batch.reset(lease);
    EXPECT_EQ(world.origin(), origin);
    EXPECT_EQ(position(world, crate), (Vec3{0.3f, 2.7f, 0}));
    advance(batch, 20);
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(batch.world(neighbor).stats().steps, 40u);
}

TEST_P(Leases, StreamingOutAndInContinuesBitForBit) {
    const std::uint64_t unbroken = hash_after(make_yard(), 40), fresh = make_yard().hash();
    Batch batch = make_batch({.worlds = 1});
    const Vec3d origin{-4e9, 1, 2};
    const Lease first = batch.acquire("yard", origin);
    advance(batch, 15);
    const Snapshot away = batch.stream_out(first);
    EXPECT_FALSE(batch.contains(first));

    const Lease meanwhile = batch.acquire("yard");
    advance(batch, 3);
    batch.release(meanwhile);

    const Lease back = batch.stream_in("yard", Snapshot::from_bytes(away.bytes()));
    EXPECT_EQ(batch.world(back).origin(), origin);
    advance(batch, 25);
    EXPECT_EQ(batch.world(back).hash(), unbroken);
    EXPECT_EQ(batch.stats().created, 1u);

    batch.reset(back);
    EXPECT_EQ(batch.world(back).hash(), fresh);
    EXPECT_EQ(batch.world(back).origin(), origin);
    EXPECT_TRUE(batch.world(back).contains(crate));
}

TEST_P(Leases, TemplatesAreKeptByName) {
    Batch batch = make_batch();
    World source = make_world();
    const Body only = source.add_body({});
    batch.add_template("alone", source.snapshot());
    source.remove_body(only);
    EXPECT_EQ(batch.templates(), (std::vector<std::string>{"alone", "yard"}));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "already", [&] { batch.add_template("yard", source); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "\"barn\"", [&] { batch.acquire("barn"); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "origin", [&] {
        batch.acquire("yard", Vec3d{NAN, 0, 0});
    }));
    EXPECT_EQ(batch.stats().created, 0u);

    batch.release(batch.acquire("yard"));
    const Lease lease = batch.acquire("alone");
    EXPECT_EQ(batch.world(lease).bodies(), std::vector{only});
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "has leases", [&] { batch.remove_template("alone"); }));
    batch.release(lease);
    const BatchStats before = batch.stats();
    batch.remove_template("alone");
    EXPECT_EQ(batch.templates(), std::vector<std::string>{"yard"});
    EXPECT_EQ(batch.stats().spare_slots, 1u);
    EXPECT_LT(batch.stats().template_bytes, before.template_bytes);
}

}  // namespace
}  // namespace cairn::test
