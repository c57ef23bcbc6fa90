/// Reuse, budgets and eviction.
#include "batch/fixture.hpp"

namespace cairn::test {
namespace {

class Budgets : public BatchTest {
protected:
    std::uint64_t bytes_of_a_yard() {
        Batch batch = make_batch();
        batch.acquire("yard");
        return batch.stats().resident_bytes;
    }

    /// The template "storm", whose first step needs far more memory than it begins with.
    static void add_storm(Batch& batch) {
        World world = make_world();
        add_floor(world);
        world.add_bodies(rain(12, 0));
        batch.add_template("storm", world, {.pairs = 1, .contacts = 1});
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Budgets);

TEST_P(Budgets, ASlotIsReusedWithoutGrowing) {
    Batch batch = make_batch();
    add_storm(batch);
    const auto play = [&] {
        const Lease lease = batch.acquire("storm");
        advance(batch, 2);
        batch.reset(lease);
        advance(batch, 2);
        batch.release(lease);
        return batch.stats();
    };
    BatchStats expected = play();
    EXPECT_GT(expected.growths, 0u);
    for (int round = 0; round < 3; ++round) {
        ++expected.reused;
        EXPECT_EQ(play(), expected);
    }
}

TEST_P(Budgets, StatisticsCountTheRealBytes) {
    Batch batch = make_batch();
    const Lease small = batch.acquire("yard"), large = batch.acquire("yard");
    const std::uint64_t checkpoint_bytes = batch.world(small).checkpoint().memory_bytes();
    batch.world(large).add_bodies(rain(10, 1));
    const std::uint64_t small_bytes = batch.world(small).stats().memory_bytes,
                        large_bytes = batch.world(large).stats().memory_bytes;
    EXPECT_GT(large_bytes, small_bytes);
    EXPECT_EQ(batch.stats().world_bytes, small_bytes + large_bytes);

    batch.release(large);
    batch.set_active(small, false);
    const BatchStats stats = batch.stats();
    EXPECT_EQ(std::tuple(stats.leases, stats.active_leases, stats.spare_slots), std::tuple(1u, 0u, 1u));
    EXPECT_EQ(stats.world_bytes, small_bytes);
    EXPECT_EQ(stats.checkpoint_bytes, checkpoint_bytes);
    EXPECT_EQ(stats.spare_bytes, large_bytes + checkpoint_bytes);
    EXPECT_EQ(stats.resident_bytes, stats.world_bytes + stats.checkpoint_bytes + stats.spare_bytes);

    batch.trim();
    EXPECT_EQ(batch.stats().resident_bytes, small_bytes + checkpoint_bytes);
    EXPECT_EQ(batch.stats().evicted, 1u);
}

TEST_P(Budgets, TheLongestUnusedSpareGoesFirstAndLeasesNever) {
    const std::uint64_t yard = bytes_of_a_yard();
    for (const Budget budget : {Budget{.worlds = 3}, Budget{.bytes = 3 * yard + yard / 2}}) {
        Batch batch = make_batch(budget);
        for (const char* name : {"older", "newer", "another"}) batch.add_template(name, make_yard());
        const Lease kept = batch.acquire("yard");
        batch.release(batch.acquire("older"));
        batch.release(batch.acquire("newer"));
        batch.acquire("another");
        EXPECT_EQ(batch.stats().evicted, 1u);
        batch.acquire("newer");
        EXPECT_EQ(batch.stats().reused, 1u);

        const BatchStats full = batch.stats();
        EXPECT_TRUE(fails(ErrorCode::OutOfMemory, budget.worlds ? "4 worlds, over" : "bytes, over",
                          [&] { batch.acquire("older"); }));
        EXPECT_EQ(batch.stats(), full);
        EXPECT_EQ(batch.world(kept).stats().bodies, 4u);
    }
}

TEST_P(Budgets, ATemplateThatCannotFitLeavesNothing) {
    const std::uint64_t yard = bytes_of_a_yard();
    for (const std::uint64_t bytes : {std::uint64_t{1}, yard / 4}) {
        Batch batch = make_batch({.bytes = bytes});
        const BatchStats empty = batch.stats();
        EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "budget", [&] { batch.acquire("yard"); }));
        EXPECT_EQ(batch.stats(), empty);
    }
}

TEST_P(Budgets, GrowthEvictsSparesAndThenFails) {
    Batch batch = make_batch();
    const Lease lease = batch.acquire("yard");
    std::vector<Lease> others;
    while (others.size() < 8) others.push_back(batch.acquire("yard"));
    for (const Lease other : others) batch.release(other);
    const std::uint64_t limit = batch.stats().resident_bytes;
    batch.set_budget({.bytes = limit});

    World world = batch.world(lease);
    world.add_bodies(rain(3, 1));
    EXPECT_GT(batch.stats().evicted, 0u);
    EXPECT_LE(batch.stats().resident_bytes, limit);

    const BatchStats before = batch.stats();
    const std::uint64_t hash = world.hash();
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "batch's budget", [&] { world.add_bodies(rain(100, 2)); }));
    EXPECT_EQ(batch.stats(), before);
    EXPECT_EQ(world.hash(), hash);
}

TEST_P(Budgets, AStepOverTheBudgetFailsUntilThereIsRoom) {
    Batch batch = make_batch();
    add_storm(batch);
    const Lease storm = batch.acquire("storm");
    const std::uint64_t limit = batch.stats().resident_bytes;
    batch.set_budget({.bytes = limit});
    const std::vector<LeaseFailure> failures = batch.step(dt, 3);
    ASSERT_EQ(failures.size(), 1u);
    EXPECT_NE(failures[0].message.find("budget of " + std::to_string(limit)), std::string::npos)
        << failures[0].message;
    EXPECT_EQ(batch.stats().resident_bytes, limit);

    batch.set_budget({});
    batch.set_active(storm, true);
    const Lease untroubled = batch.acquire("storm");
    advance(batch, 3);
    EXPECT_EQ(batch.world(storm).hash(), batch.world(untroubled).hash());
}

TEST_P(Budgets, LoweringOneEvictsOrIsRefused) {
    Batch batch = make_batch();
    batch.acquire("yard");
    batch.acquire("yard");
    batch.release(batch.acquire("yard"));
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "2 worlds", [&] { batch.set_budget({.worlds = 1}); }));
    EXPECT_EQ(batch.budget().worlds, 0u);
    EXPECT_EQ(batch.stats().spare_slots, 1u);
    batch.set_budget({.worlds = 2});
    EXPECT_EQ(batch.stats().spare_slots, 0u);
}

TEST_P(Budgets, ASnapshotThatDoesNotFitTakesNoLease) {
    World crowded = make_yard();
    crowded.add_bodies(rain(30, 1));
    Batch batch = make_batch({.bytes = 2 * bytes_of_a_yard()});
    EXPECT_TRUE(
        fails(ErrorCode::OutOfMemory, "budget", [&] { batch.stream_in("yard", crowded.snapshot()); }));
    EXPECT_TRUE(batch.leases().empty());
    EXPECT_EQ(batch.world(batch.acquire("yard")).hash(), make_yard().hash());
}

}  // namespace
}  // namespace cairn::test
