/// Groups, failures and threads.
#include <atomic>
#include <filesystem>
#include <thread>

#include "batch/fixture.hpp"

namespace cairn::test {
namespace {

class Stepping : public BatchTest {
protected:
    /// Two worlds that are worth sharing between threads, among small ones.
    std::vector<std::uint64_t> play_mixed_sizes(
        const DeviceOptions& device, const std::function<void()>& at_the_end = [] {}) {
        Batch batch = make_batch({}, device);
        for (int i = 0; i < 24; ++i) {
            const int side = i == 3 ? 60 : i == 9 ? 25 : i % 8;
            batch.world(batch.acquire("yard")).add_bodies(rain(side, 0.01f));
        }
        advance(batch, 8);
        batch.world(batch.leases()[9]).step(dt);
        at_the_end();
        std::vector<std::uint64_t> hashes;
        for (const Lease lease : batch.leases()) hashes.push_back(batch.world(lease).hash());
        return hashes;
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Stepping);

TEST_P(Stepping, EachWorldIsAsItWouldBeAlone) {
    Batch batch = make_batch();
    const auto shove = [&](World world, std::size_t number) {
        world.set_velocity(crate, {.linear = {float(number), -3, 0}});
        return world;
    };
    for (std::size_t i = 0; i < 5; ++i) shove(batch.world(batch.acquire("yard")), i);
    for (const LeaseGroup& group : batch.plan({.worlds = 2})) batch.submit(group.leases, dt, 20);
    EXPECT_TRUE(batch.wait().empty());
    for (std::size_t i = 0; i < 5; ++i)
        EXPECT_EQ(batch.world(batch.leases()[i]).hash(), hash_after(shove(make_yard(), i), 20));
}

TEST_P(Stepping, AnInactiveWorldWaits) {
    Batch batch = make_batch();
    const Lease paused = batch.acquire("yard"), running = batch.acquire("yard");
    advance(batch, 10);
    batch.set_active(paused, false);
    advance(batch, 10);
    EXPECT_EQ(batch.world(paused).stats().steps, 10u);
    batch.set_active(paused, true);
    batch.submit(std::vector{paused}, dt, 10);
    EXPECT_EQ(batch.world(paused).hash(), batch.world(running).hash());
}

TEST_P(Stepping, APlanKeepsItsLimitsAndFlagsWhatCannot) {
    Batch batch = make_batch();
    std::vector<Lease> leases;
    for (const int side : {0, 0, 0, 0, 5, 0, 2, 3}) {
        leases.push_back(batch.acquire("yard"));
        batch.world(leases.back()).add_bodies(rain(side, 1));
    }
    batch.set_active(leases[1], false);

    using Summary = std::tuple<std::vector<Lease>, std::uint64_t, bool>;
    std::vector<Summary> groups;
    for (const LeaseGroup& group : batch.plan({.worlds = 2, .bodies = 13}))
        groups.emplace_back(group.leases, group.bodies, group.oversized);
    EXPECT_EQ(groups, (std::vector<Summary>{{{leases[0], leases[2]}, 8, false},
                                            {{leases[3]}, 4, false},
                                            {{leases[4]}, 29, true},
                                            {{leases[5], leases[6]}, 12, false},
                                            {{leases[7]}, 13, false}}));
    ASSERT_EQ(batch.plan().size(), 1u);
    EXPECT_EQ(batch.plan()[0].leases.size(), 7u);
}

TEST_P(Stepping, ABadSubmissionStepsNothing) {
    Batch batch = make_batch();
    const Lease a = batch.acquire("yard"), b = batch.acquire("yard");
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "twice", [&] { batch.submit(std::vector{a, b, a}, dt); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidArgument, "dt", [&] { std::ignore = batch.step(NAN); }));
    EXPECT_TRUE(batch.wait().empty());
    EXPECT_TRUE(batch.is_active(a));
    EXPECT_EQ(batch.world(b).stats().steps, 0u);
}

TEST_P(Stepping, OneWorldsFailureIsReportedAndSpoilsNoOther) {
    Batch batch = make_batch();
    batch.add_template("cramped", make_yard(), {.pairs = 64, .contacts = 4, .grow = false});
    const Lease before = batch.acquire("yard"), cramped = batch.acquire("cramped"),
                after = batch.acquire("yard");
    batch.world(cramped).add_bodies(rain(4, 0.2f));

    const std::vector<LeaseFailure> failures = batch.step(dt, 30);
    ASSERT_EQ(failures.size(), 1u);
    EXPECT_EQ(failures[0].lease, cramped);
    EXPECT_EQ(failures[0].code, ErrorCode::OutOfMemory);
    EXPECT_NE(failures[0].message.find("contacts buffer"), std::string::npos) << failures[0].message;
    EXPECT_FALSE(batch.is_active(cramped));
    EXPECT_GT(batch.world(cramped).stats().steps, 0u);
    EXPECT_LT(batch.world(cramped).stats().steps, 30u);
    advance(batch, 1);
    const std::uint64_t expected = hash_after(make_yard(), 31);
    for (const Lease lease : {before, after}) EXPECT_EQ(batch.world(lease).hash(), expected);

    // A failure that nobody has waited for stays with its lease, and does not reach the next tenant.
    batch.set_active(cramped, true);
    batch.submit(std::vector{cramped}, dt);
    batch.release(cramped);
    const Lease next = batch.acquire("cramped");
    const std::vector<LeaseFailure> late = batch.step(dt, 31);
    ASSERT_EQ(late.size(), 1u);
    EXPECT_EQ(late[0].lease, cramped);
    EXPECT_EQ(batch.world(next).hash(), expected);
}

TEST_P(Stepping, WorldsShareOneSetOfThreads) {
    if (kind() != DeviceKind::Cpu) GTEST_SKIP() << "only the CPU has threads";
    if (!std::filesystem::exists("/proc/self/task")) GTEST_SKIP() << "this system does not list its threads";
    const auto count_threads = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {});
    };
    const std::vector<std::uint64_t> expected = play_mixed_sizes({.kind = kind(), .threads = 1});
    // A sanitizer starts a thread of its own with the first of ours.
    std::thread([] {}).join();
    const auto before = count_threads();
    const auto check = [&] { EXPECT_EQ(count_threads(), before + 3); };
    EXPECT_EQ(play_mixed_sizes({.kind = kind(), .threads = 4}, check), expected);
}

TEST_P(Stepping, AJobSystemIsUsedAndNeverFromItsOwnJobs) {
    if (kind() != DeviceKind::Cpu) GTEST_SKIP() << "only the CPU has threads";
    struct Jobs final : JobSystem {
        [[nodiscard]] std::uint32_t concurrency() const override { return 3; }
        void run(std::uint32_t count, const std::function<void()>& job) override {
            EXPECT_FALSE(running.exchange(true));
            ++runs;
            for (std::vector<std::jthread> threads; threads.size() < count;) threads.emplace_back(job);
            running = false;
        }
        std::atomic<bool> running{false};
        std::atomic<int> runs{0};
    };
    const auto jobs = std::make_shared<Jobs>();
    EXPECT_EQ(play_mixed_sizes({.kind = kind(), .jobs = jobs}),
              play_mixed_sizes({.kind = kind(), .threads = 1}));
    // Once for the small worlds together, and at least once for each step of the largest.
    EXPECT_GT(jobs->runs, 8);
}

}  // namespace
}  // namespace cairn::test
