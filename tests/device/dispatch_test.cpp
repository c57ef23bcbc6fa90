#include "kernels.hpp"
#include "support/buffer.hpp"
#include "support/devices.hpp"

namespace cairn::core {
namespace {

using test::Buffer;

class Dispatching : public test::OnEveryDevice {};
CAIRN_TEST_ON_EVERY_DEVICE(Dispatching);

TEST_P(Dispatching, VisitsEachItemOnceWhateverSizeWasExpected) {
    for (const u32 count : {0u, 1u, 255u, 256u, 257u, 100'003u}) {
        for (const u32 expected_size : {0u, 1u, count, 1u << 20u}) {
            const Buffer<u32> words(device(), count + 1);
            Pass pass;
            pass.for_each(expected_size, Stir{words.span(), count, 7});
            device().run(pass);

            std::vector<u32> expected(count + 1);
            for (u32 i = 0; i < count; ++i) expected[i] = i + 7;
            ASSERT_EQ(words.read(), expected) << count << " items, " << expected_size << " expected";
        }
    }
}

}  // namespace
}  // namespace cairn::core
