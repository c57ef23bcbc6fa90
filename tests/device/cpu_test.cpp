#include <gtest/gtest.h>

#include <cairn/error.hpp>
#include <cfenv>
#include <chrono>
#include <cstdint>
#include <ctime>
#include <thread>

#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "checks.hpp"
#include "device/cpu/team.hpp"
#include "support/buffer.hpp"

namespace cairn::core {
namespace {

using namespace std::chrono_literals;

class TestJobs final : public JobSystem {
public:
    enum class Way { InParallel, InTurn, Never };

    explicit TestJobs(Way way, u32 concurrency = 3) : way_(way), concurrency_(concurrency) {}

    [[nodiscard]] u32 concurrency() const override { return concurrency_; }
    void run(u32 count, const std::function<void()>& job) override {
        ++runs;
        std::vector<std::jthread> threads;
        for (u32 i = 0; i < count; ++i) {
            if (way_ == Way::InParallel) threads.emplace_back(job);
            if (way_ == Way::InTurn) job();
        }
    }

    u32 runs = 0;

private:
    Way way_;
    u32 concurrency_;
};

std::unique_ptr<Device> open_cpu(u32 threads, std::shared_ptr<JobSystem> jobs = {}) {
    return open_device({.kind = DeviceKind::Cpu, .threads = threads, .jobs = std::move(jobs)});
}

void expect_works(Device& device) {
    for (const u32 count : {300, 1'000, 30'011}) expect_dispatches_in_order(device, count, true);
    expect_sorts(device, random_words(50'000, 1));
}

TEST(Cpu, AnyNumberOfThreadsGivesTheSameResult) {
    for (const u32 threads : {1, 2, 3, 16}) expect_works(*open_cpu(threads));
}

TEST(Cpu, AnyNumberOfLanesGivesTheSameResult) {
    for (const u32 lanes : {1, 4, 8, 16}) {
        const auto device = open_device({.kind = DeviceKind::Cpu, .lanes = lanes});
        EXPECT_EQ(device->lanes(), lanes);
        expect_pushes_particles(*device, 5'003);
    }
}

TEST(Cpu, UsesAJobSystemHoweverItRunsItsJobs) {
    for (const TestJobs::Way way : {TestJobs::Way::InParallel, TestJobs::Way::InTurn}) {
        const auto jobs = std::make_shared<TestJobs>(way);
        expect_works(*open_cpu(0, jobs));
        EXPECT_GT(jobs->runs, 0);
    }
}

TEST(Cpu, CallsAJobSystemOncePerPassAndNeverForASmallOne) {
    const auto jobs = std::make_shared<TestJobs>(TestJobs::Way::InTurn);
    const auto device = open_cpu(0, jobs);
    const test::Buffer<u32> words(*device, 10'000);
    for (const u32 count : {10, 10'000}) {
        Pass pass;
        for (int i = 0; i < 5; ++i) pass.for_each(count, Stir{words.span(), count, 1});
        device->run(pass);
        EXPECT_EQ(jobs->runs, count == 10 ? 0 : 1);
    }
}

TEST(Cpu, ReportsABrokenJobSystem) {
    EXPECT_THROW(open_cpu(0, std::make_shared<TestJobs>(TestJobs::Way::InTurn, 0)), Error);
    const auto device = open_cpu(0, std::make_shared<TestJobs>(TestJobs::Way::Never));
    EXPECT_THROW(calculate_on(*device, make_calculations(10'000)), Error);
}

TEST(Cpu, IgnoresTheCallersFloatModeAndRestoresIt) {
    const std::vector<Calculation> inputs = make_calculations(50'000);
    const std::vector<u32> expected = bits_of(calculate_on_host(inputs));

    // On a thread of its own, whose mode the threads that it starts inherit.
    std::thread([&] {
        std::fesetround(FE_UPWARD);
#ifdef __SSE2__
        _MM_SET_FLUSH_ZERO_MODE(_MM_FLUSH_ZERO_ON);
#endif
        const std::vector<u32> in_odd_mode = bits_of(calculate_on_host(inputs));
        ASSERT_NE(in_odd_mode, expected);
        EXPECT_EQ(bits_of(calculate_on(*open_cpu(1), inputs)), expected);
        EXPECT_EQ(bits_of(calculate_on(*open_cpu(3), inputs)), expected);
        EXPECT_EQ(bits_of(calculate_on(*open_cpu(0, std::make_shared<TestJobs>(TestJobs::Way::InParallel)),
                                       inputs)),
                  expected);
        EXPECT_EQ(bits_of(calculate_on_host(inputs)), in_odd_mode);
    }).join();
}

TEST(Cpu, AlignsBuffersForTheWidestVectors) {
    const auto device = open_cpu(1);
    for (const std::size_t size : {0, 4, 100, 100'000, 100'000, 5'000'000}) {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(device->allocate(size, Elements::Records)) % 64, 0)
            << size;
    }
}

/// Runs loops whose two items each wait for the other, until one succeeds: only two threads at once can.
bool two_threads_meet(Team& team) {
    std::atomic<bool> met{false};
    for (int attempt = 0; attempt < 100 && !met; ++attempt) {
        std::atomic<int> present{0};
        team.for_each(2, [&](u32 /*item*/) {
            if (++present == 2) met = true;
            for (int i = 0; i < 100 && !met; ++i) std::this_thread::sleep_for(1ms);
            --present;
        });
    }
    return met;
}

TEST(Team, SleepsWhenIdleAndWakesForWork) {
    Team team(4, nullptr);
    team.assemble([&] { EXPECT_TRUE(two_threads_meet(team)); });
    std::this_thread::sleep_for(20ms);

    const std::clock_t before = std::clock();
    std::this_thread::sleep_for(100ms);
    EXPECT_LT(std::clock() - before, CLOCKS_PER_SEC / 100);

    team.assemble([&] { EXPECT_TRUE(two_threads_meet(team)); });
}

TEST(Team, WorksInParallelOnBorrowedThreads) {
    Team team(2, std::make_shared<TestJobs>(TestJobs::Way::InParallel));
    team.assemble([&] { EXPECT_TRUE(two_threads_meet(team)); });
}

TEST(Team, LosesNoItemInManyShortLoops) {
    Team team(3, nullptr);
    std::vector<u32> visits(40);
    std::vector<u32> expected(40);
    team.assemble([&] {
        for (const u32 word : random_words(100'000, 1)) {
            const u32 count = word % 41;
            team.for_each(count, [&](u32 item) { ++visits[item]; });
            for (u32 item = 0; item < count; ++item) ++expected[item];
        }
    });
    EXPECT_EQ(visits, expected);
}

}  // namespace
}  // namespace cairn::core
