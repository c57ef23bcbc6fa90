#include "support/buffer.hpp"

#include <bit>
#include <chrono>
#include <cstdint>
#include <thread>

#include "checks.hpp"
#include "support/devices.hpp"

namespace cairn::core {
namespace {

using test::Buffer;
using test::values_of;
using Words = std::vector<u32>;

class Buffers : public test::OnEveryDevice {};
CAIRN_TEST_ON_EVERY_DEVICE(Buffers);

TEST_P(Buffers, StartZeroedEvenWhereOthersLay) {
    for (const std::size_t count : {1, 1'000, 1'000'000}) {
        { const Buffer<u32> used(device(), Words(count, none)); }
        EXPECT_EQ(Buffer<u32>(device(), count).read(), Words(count, 0)) << count;
    }
}

TEST_P(Buffers, MayBeEmpty) {
    Buffer<u32> empty(device(), 0);
    empty.write({});
    EXPECT_EQ(empty.read(), Words());
}

TEST_P(Buffers, TooLargeAreRefusedAndTheDeviceGoesOn) {
    EXPECT_EQ(device().allocate(std::size_t{1} << 50, Elements::Records), nullptr);
    EXPECT_EQ(device().allocate(std::size_t{1} << 50, Elements::Words), nullptr);
    expect_sorts(device(), {3, 1, 2});
}

TEST_P(Buffers, AreWrittenAndReadInPart) {
    Buffer<u32> words(device(), Words{1, 2, 3, 4, 5});
    words.write({8, 9}, 1);
    EXPECT_EQ(words.read(), (Words{1, 8, 9, 4, 5}));
    EXPECT_EQ(values_of<u32>(*device().read(words.handle(), 8, 8)), (Words{9, 4}));
}

TEST_P(Buffers, CarryLongWritesWhole) {
    const Words values = random_words(2'500'001, 1);
    EXPECT_EQ(Buffer<u32>(device(), values).read(), values);
}

TEST_P(Buffers, AreCopiedUpToTheSizeGiven) {
    const Buffer<u32> from(device(), Words{1, 2, 3});
    const Buffer<u32> to(device(), Words{7, 7, 7, 7});
    device().copy(to.handle(), from.handle(), 8);
    EXPECT_EQ(to.read(), (Words{1, 2, 7, 7}));

    const std::vector<Calculation> records = make_calculations(3);
    const Buffer<Calculation> records_from(device(), records);
    const Buffer<Calculation> records_to(device(), records.size());
    device().copy(records_to.handle(), records_from.handle(), records.size() * sizeof(Calculation));
    EXPECT_EQ(records_to.read<u32>(), bits_of(records));
}

TEST_P(Buffers, WritesRunsAndReadsKeepTheirOrderWithoutWaiting) {
    Buffer<u32> words(device(), 2);
    Pass pass;
    pass.for_each(2, Stir{words.span(), 2, 0});
    const std::unique_ptr<Program> program = device().compile(pass);

    std::vector<std::unique_ptr<Readback>> readbacks;
    Words source;
    for (u32 i = 0; i < 200; ++i) {
        source = {i, 2 * i};  // The last write must have taken its own copy.
        words.write(source);
        program->run();
        readbacks.push_back(device().read(words.handle(), 0, 8));
        device().read(words.handle(), 0, 4);  // Abandoned on its way.
    }
    for (u32 i = 0; i < 200; ++i) ASSERT_EQ(values_of<u32>(*readbacks[i]), (Words{3 * i, 6 * i + 1})) << i;
}

TEST_P(Buffers, ArriveWhenOnlyPolled) {
    const Buffer<u32> words(device(), Words{4, 2});
    const std::unique_ptr<Readback> readback = device().read(words.handle(), 0, 8);
    for (int i = 0; i < 10'000 && !readback->ready(); ++i)
        std::this_thread::sleep_for(std::chrono::milliseconds(1));
    ASSERT_TRUE(readback->ready());
    EXPECT_EQ(values_of<u32>(*readback), (Words{4, 2}));
}

TEST_P(Buffers, AReadOfNothingWaitsForEarlierWork) {
    constexpr u32 count = 100'000;
    const Buffer<u32> words(device(), count);
    Pass pass;
    for (u32 round = 0; round < 100; ++round) pass.for_each(count, Stir{words.span(), count, round});
    device().run(pass);
    const std::unique_ptr<Readback> earlier = device().read(words.handle(), 0, 4);

    EXPECT_TRUE(device().read(nullptr, 0, 0)->bytes().empty());
    EXPECT_TRUE(earlier->ready());
}

TEST_P(Buffers, PassFromOneQueueToAnotherThroughACallersStream) {
    EXPECT_EQ(device().gpu() >= 0, kind() == DeviceKind::Cuda);
    if (kind() != DeviceKind::Cuda) GTEST_SKIP() << "only CUDA has streams";
    constexpr u32 count = 1u << 22u;
    const std::unique_ptr<Device> other = open_device(options());
    const Buffer<u32> words(device(), count);
    Pass pass;
    for (u32 round = 0; round < 500; ++round) pass.for_each(count, Stir{words.span(), count, round});
    const std::unique_ptr<Program> slow = device().compile(pass);

    // The default stream, and CUDA's names for the legacy and the per-thread one.
    for (const std::uintptr_t number : {0u, 1u, 2u}) {
        void* stream = std::bit_cast<void*>(number);
        slow->run();
        device().lead(stream);
        other->follow(stream);
        const Words seen = values_of<u32>(*other->read(words.handle(), 0, 8));
        EXPECT_EQ(seen, values_of<u32>(*device().read(words.handle(), 0, 8))) << number;
    }
}

TEST_P(Buffers, ServeQueuedWorkAfterTheirRelease) {
    constexpr u32 count = 50'000;
    Words values = random_words(count, 2);
    const Buffer<u32> to(device(), count);
    std::unique_ptr<Readback> readback;
    {
        const Buffer<u32> from(device(), values);
        Pass pass;
        pass.for_each(count, Mirror{from.span(), to.span(), count});
        device().run(pass);
        readback = device().read(from.handle(), 0, count * sizeof(u32));
    }
    const Buffer<u32> successor(device(), Words(count, none));

    Words expected(count);
    for (u32 i = 0; i < count; ++i) Mirror{{values.data()}, {expected.data()}, count}(i);
    EXPECT_EQ(to.read(), expected);
    EXPECT_EQ(values_of<u32>(*readback), values);
}

}  // namespace
}  // namespace cairn::core
