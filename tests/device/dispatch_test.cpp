#include <algorithm>
#include <numeric>
#include <thread>

#include "checks.hpp"
#include "support/buffer.hpp"
#include "support/devices.hpp"

namespace cairn::core {
namespace {

using test::Buffer;

class Dispatching : public test::OnEveryDevice {
protected:
    /// On a GPU, more items than it can have threads at once.
    static u32 many() { return kind() == DeviceKind::Cpu || software() ? 20'011 : 600'011; }

    template <class Kernel>
    void run(u32 expected_size, const Kernel& kernel) {
        Pass pass;
        pass.for_each(expected_size, kernel);
        device().run(pass);
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Dispatching);

TEST_P(Dispatching, VisitsEachItemOnceWhateverSizeWasExpected) {
    for (const u32 count : {0u, 1u, 255u, 256u, 257u, many()}) {
        for (const u32 expected_size : {0u, 1u, count, 1u << 20u}) {
            const Buffer<u32> words(device(), count + 1);
            run(expected_size, Stir{words.span(), count, 7});

            std::vector<u32> expected(count + 1);
            std::iota(expected.begin(), expected.end() - 1, 7);
            ASSERT_EQ(words.read(), expected) << count << " items, " << expected_size << " expected";
        }
    }
}

TEST_P(Dispatching, EachDispatchOfAPassSeesTheWritesOfTheLast) {
    for (const u32 count : {3u, 4'099u, many()}) expect_dispatches_in_order(device(), count, false);
}

TEST_P(Dispatching, EachDispatchOfAProgramSeesTheWritesOfTheLast) {
    for (const u32 count : {3u, 4'099u, many()}) expect_dispatches_in_order(device(), count, true);
}

TEST_P(Dispatching, AProgramFindsItsSizesAnewOnEachRun) {
    constexpr u32 count = 5'000;
    const Buffer<u32> words(device(), count);
    const Buffer<u32> kept(device(), count);
    Buffer<Atomic> kept_count(device(), 1);
    Pass pass;
    pass.for_each(100, NegateKept{kept.span(), kept_count.span(), words.span()});
    const std::unique_ptr<Program> negate = device().compile(pass);

    std::vector<u32> expected(count);
    for (const u32 divisor : {7u, 1u, 1'000u}) {
        kept_count.write({{0}});
        run(count, KeepMultiples{kept.span(), kept_count.span(), count, divisor});
        negate->run();
        for (u32 i = 0; i < count; i += divisor) expected[i] = ~expected[i];
    }
    EXPECT_EQ(words.read(), expected);
}

TEST_P(Dispatching, AProgramOutlivesItsPassAndItsRunsOutliveIt) {
    const Buffer<u32> words(device(), 2);
    std::unique_ptr<Program> program;
    {
        Pass pass;
        pass.for_each(2, Stir{words.span(), 2, 1});
        program = device().compile(pass);
    }
    program->run();
    program->run();
    program.reset();
    EXPECT_EQ(words.read(), (std::vector<u32>{4, 8}));
}

TEST_P(Dispatching, AnEmptyPassChangesNothing) {
    const Buffer<u32> words(device(), std::vector<u32>{1, 2});
    device().run(Pass());
    device().compile(Pass())->run();
    EXPECT_EQ(words.read(), (std::vector<u32>{1, 2}));
}

TEST_P(Dispatching, AtomicsLoseNoUpdate) {
    const Buffer<Atomic> totals(device(), std::vector<Atomic>{{0}, {none}, {0}, {0}, {none}});
    run(many(), Tally{totals.span(), many()});

    std::vector<u32> expected = {0, none, 0, (1u << 29u) - 1, ~((1u << 23u) - 1)};
    for (u32 i = 1; i <= many(); ++i) {
        expected[0] += scramble(i);
        expected[1] = std::min(expected[1], scramble(i));
        expected[2] = std::max(expected[2], scramble(i));
    }
    EXPECT_EQ(totals.read<u32>(), expected);
}

TEST_P(Dispatching, GroupsShareMemoryWithinAnItemOnly) {
    constexpr u32 runs = 100;
    constexpr u32 run_length = 700;
    const std::vector<u32> values = random_words(runs * run_length, 1);
    const Buffer<u32> words(device(), values);
    std::vector<u32> expected(runs);
    for (u32 i = 0; i < values.size(); ++i) expected[i / run_length] += values[i];

    for (const u32 expected_size : {1u, 7u, runs, 3 * runs}) {
        const Buffer<u32> sums(device(), runs);
        run(expected_size, SumRuns{words.span(), sums.span(), runs, run_length});
        EXPECT_EQ(sums.read(), expected) << expected_size << " expected";
    }
}

TEST_P(Dispatching, ALoneGroupMayChangeItsOwnSize) {
    constexpr u32 count = 1'000;
    constexpr u32 round_count = 5;
    std::vector<u32> expected = random_words(count, 2);
    const Buffer<u32> rounds(device(), std::vector<u32>{round_count});
    const Buffer<u32> words(device(), expected);
    const Buffer<u32> spare(device(), count);

    // The second finds nothing to do.
    for (int i = 0; i < 2; ++i) run(1, CountDown{rounds.span(), words.span(), spare.span(), count});

    for (u32 round = 0; round < round_count; ++round) {
        for (u32 i = 0; i < count; ++i) expected[i] = 3 * (expected[i] + count - 1 - i);
    }
    EXPECT_EQ(words.read(), expected);
}

TEST_P(Dispatching, WideKernelsMatchTheirOneLaneForm) {
    for (const u32 count : {1u, 17u, 5'003u}) expect_pushes_particles(device(), count);
}

TEST_P(Dispatching, ArithmeticMatchesTheHost) {
    const std::vector<Calculation> inputs = make_calculations(many());
    const std::vector<Calculation> expected = calculate_on_host(inputs);
    const std::vector<Calculation> results = calculate_on(device(), inputs);

    if (kind() != DeviceKind::WebGpu) {
        EXPECT_EQ(bits_of(results), bits_of(expected));
        return;
    }
    for (u32 i = 0; i < many(); ++i) {
        for (const auto field : {&Calculation::quotient, &Calculation::root, &Calculation::product_sum,
                                 &Calculation::sine, &Calculation::cosine}) {
            ASSERT_NEAR(results[i].*field, expected[i].*field, 1e-5f) << i;
        }
    }
}

TEST_P(Dispatching, DevicesOnSeveralThreadsShareNothing) {
    std::vector<std::jthread> threads;
    threads.reserve(3);
    for (u32 i = 0; i < 3; ++i) {
        threads.emplace_back([i, options = options()] {
            const std::unique_ptr<Device> own = open_device(options);
            expect_dispatches_in_order(*own, 2'000 + i, true);
            expect_sorts(*own, random_words(3'000, i));
        });
    }
}

TEST_P(Dispatching, ADeviceMayPassBetweenThreads) {
    expect_dispatches_in_order(device(), 2'000, true);
    std::thread([this] { expect_dispatches_in_order(device(), 2'001, true); }).join();
}

}  // namespace
}  // namespace cairn::core
