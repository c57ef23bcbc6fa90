#include "checks.hpp"
#include "support/devices.hpp"

namespace cairn::core {
namespace {

class Sorting : public test::OnEveryDevice {};
CAIRN_TEST_ON_EVERY_DEVICE(Sorting);

TEST_P(Sorting, OrdersAnyNumberOfKeys) {
    for (const u32 count : {0, 1, 2, 257, 40'000, 4'097}) expect_sorts(device(), random_words(count, count));
}

TEST_P(Sorting, IsStableWhicheverBitsDiffer) {
    for (const u32 mask : {0u, 0x3u, 0xc0000000u, 0x00f0f000u, 0x81008100u, 0x00810181u}) {
        std::vector<u32> keys = random_words(20'000, mask);
        for (u32& key : keys) key |= ~mask;
        expect_sorts(device(), keys);
    }
}

TEST_P(Sorting, OrdersMillionsOfKeys) {
    if (!test::large_tests_wanted() || software())
        GTEST_SKIP() << "needs CAIRN_TEST_LARGE=1 and real hardware";
    expect_sorts(device(), random_words(3'000'001, 1));
}

}  // namespace
}  // namespace cairn::core
