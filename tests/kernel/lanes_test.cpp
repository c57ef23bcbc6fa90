#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

#include "device/cpu/cpu_kernel.hpp"
#include "device/cpu/simd.hpp"
#include "device/kernel_code.hpp"
#include "lane_kernels.hpp"

namespace cairn::core {
namespace {

/// Calls each build of a kernel directly, since a device would pick only the best for each width.
class EveryBuild : public testing::TestWithParam<Simd> {
protected:
    void SetUp() override {
        if (!is_supported(GetParam().build)) GTEST_SKIP() << "this processor has no " << GetParam().name;
    }

    template <class Kernel>
    static void run(const Kernel& kernel) {
        const CpuEntry& entry = code_of<Kernel>().cpu->entry(GetParam().build);
        ASSERT_EQ(entry.size(&kernel), kernel.count / GetParam().lanes);
        entry.run(&kernel, 0, entry.size(&kernel));
    }
};

INSTANTIATE_TEST_SUITE_P(, EveryBuild, testing::ValuesIn(simd_builds), [](const auto& test) {
    return "lanes" + std::to_string(test.param.lanes) + "_build" + std::to_string(test.index);
});

/// Half are ordinary; the rest are the values at which vector instructions tend to differ from scalar ones.
std::vector<Operands<float>> make_operands(u32 count) {
    using Limits = std::numeric_limits<float>;
    const float odd_reals[] = {0.0f,
                               -0.0f,
                               1.0f,
                               -1.0f,
                               1e-41f,
                               Limits::min(),
                               Limits::max(),
                               Limits::infinity(),
                               Limits::quiet_NaN()};
    const u32 odd_words[] = {0, 1, 0x7fffffff, 0x80000000, none};
    std::mt19937 random(1);
    std::vector<Operands<float>> operands(count);
    for (u32 i = 0; i < count; ++i) {
        const auto real = [&] {
            return i % 2 == 0 ? std::uniform_real_distribution(-3.0f, 3.0f)(random)
                              : odd_reals[random() % std::size(odd_reals)];
        };
        const auto word = [&] {
            return i % 2 == 0 ? u32(random()) : odd_words[random() % std::size(odd_words)];
        };
        operands[i] = {{real(), real(), real()}, {real(), real(), real()}, word(), word()};
    }
    return operands;
}

/// Which NaN an operation gives is the processor's choice.
u32 bits_with_one_nan(float x) { return std::isnan(x) ? none : bits_of(x); }

TEST_P(EveryBuild, GivesEachLaneTheBitsThatFloatGives) {
    constexpr u32 count = 4096;
    std::vector<Operands<float>> operands = make_operands(count);
    std::vector<Results<float>> expected(count);
    std::vector<Results<float>> results(count);
    const ApplyOperations<float> scalar = {{operands.data()}, {expected.data()}, count};
    for (u32 i = 0; i < count; ++i) scalar(i);

    run(ApplyOperations<float>{{operands.data()}, {results.data()}, count});

    for (u32 i = 0; i < count; ++i) {
        for (u32 k = 0; k < real_result_count; ++k) {
            ASSERT_EQ(bits_with_one_nan(results[i].reals[k]), bits_with_one_nan(expected[i].reals[k]))
                << "real " << k << " of item " << i;
        }
        for (u32 k = 0; k < word_result_count; ++k) {
            ASSERT_EQ(results[i].words[k], expected[i].words[k]) << "word " << k << " of item " << i;
        }
    }
}

TEST_P(EveryBuild, GathersAndScattersWholeRecordsAndNoOthers) {
    using Bits = std::array<u32, sizeof(Parcel<float>) / 4>;
    constexpr u32 count = 1024;
    std::mt19937 random(2);
    const auto shuffled = [&] {
        std::vector<u32> order(count);
        std::iota(order.begin(), order.end(), 0);
        std::ranges::shuffle(order, random);
        return order;
    };
    const auto any_parcel = [&] {
        Bits bits;
        std::ranges::generate(bits, std::ref(random));
        return std::bit_cast<Parcel<float>>(bits);
    };

    std::vector<u32> chosen = shuffled();
    const std::vector<u32> destinations = shuffled();
    std::vector<Parcel<float>> from(count);
    std::vector<Parcel<float>> to(count);
    std::ranges::generate(from, any_parcel);
    std::ranges::generate(to, any_parcel);
    std::vector<u32> tags(count);

    std::vector<Parcel<float>> expected = to;
    std::vector<u32> expected_tags(count);
    for (u32 i = 0; i < count; ++i) {
        from[i].destination = random() % 4 == 0 ? none : destinations[i];
        if (from[i].destination == none) continue;
        expected[from[i].destination] = from[i];
        expected_tags[from[i].destination] = from[i].tag;
    }

    run(MoveRecords<float>{{chosen.data()}, {from.data()}, {to.data()}, {tags.data()}, count});

    for (u32 i = 0; i < count; ++i)
        ASSERT_EQ(std::bit_cast<Bits>(to[i]), std::bit_cast<Bits>(expected[i])) << i;
    EXPECT_EQ(tags, expected_tags);
}

}  // namespace
}  // namespace cairn::core
