/// What only the WebGPU device has: an arena, rules of binding, and shaders that compile at run time.
#include <cairn/error.hpp>
#include <functional>
#include <string>
#include <vector>

#include "device/webgpu/wgsl_kernel.hpp"
#include "device_kernels.hpp"
#include "support/buffer.hpp"
#include "support/devices.hpp"

namespace cairn::core {

struct Broken {};

template <>
const KernelCode& code_of<Broken>() {
    static const WgslKernel wgsl = {"Broken", "fn main( {", 1, {}, {}, {}};
    static const KernelCode code = {"Broken", nullptr, nullptr, &wgsl, {}};
    return code;
}

namespace {

using test::Buffer;

constexpr std::size_t mebibyte = std::size_t{1} << 20u;

class WebGpu : public test::OnEveryDevice {
protected:
    template <class Kernel>
    void run(const Kernel& kernel) {
        Pass pass;
        pass.for_each(1, kernel);
        device().run(pass);
    }

    /// The device must go on working afterwards.
    void expect_failure(const std::string& cause, const std::function<void()>& action) {
        try {
            action();
            ADD_FAILURE() << "no error about " << cause;
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::DeviceFailure);
            EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
        }
        const Buffer<u32> word(device(), 1);
        run(CountUp{word.span()});
        EXPECT_EQ(word.read()[0], 1u);
    }
};
INSTANTIATE_TEST_SUITE_P(, WebGpu, testing::Values(DeviceKind::WebGpu), testing::PrintToStringParamName());

TEST_P(WebGpu, AProgramFollowsTheArenaAsItGrows) {
    const Buffer<u32> before(device(), std::vector<u32>{7, 8});
    const Buffer<u32> word(device(), 1);
    Pass pass;
    pass.for_each(1, CountUp{word.span()});
    const std::unique_ptr<Program> program = device().compile(pass);
    for (const std::size_t words : {mebibyte / 4, mebibyte, 4 * mebibyte}) {
        program->run();
        const Buffer<u32> large(device(), words);
        program->run();
    }
    EXPECT_EQ(word.read()[0], 6u);
    EXPECT_EQ(before.read(), (std::vector<u32>{7, 8}));
}

TEST_P(WebGpu, AFullArenaJoinsTheRangesThatAreReleased) {
    if (!software()) GTEST_SKIP() << "needs an adapter whose bindings are small enough to fill";
    std::vector<void*> ranges;
    while (void* range = device().allocate(16 * mebibyte, Elements::Words)) {
        ranges.push_back(range);
        ASSERT_LE(ranges.size(), 256u);
    }
    ASSERT_GE(ranges.size(), 8u);
    device().release(ranges[1]);
    device().release(ranges[3]);
    EXPECT_EQ(device().allocate(32 * mebibyte, Elements::Words), nullptr);
    device().release(ranges[2]);
    EXPECT_NE(device().allocate(48 * mebibyte, Elements::Words), nullptr);
}

TEST_P(WebGpu, ABufferMayBeBoundTwiceOnlyToBeRead) {
    const Buffer<float> sums(device(), 1);
    const Buffer<float> terms(device(), std::vector{2.0f});
    run(AddFloats{sums.span(), terms.span(), terms.span(), 1});
    expect_failure("b and sums are one buffer", [&] {
        run(AddFloats{sums.span(), terms.span(), sums.span(), 1});
    });
    EXPECT_EQ(sums.read()[0], 4.0f);
}

TEST_P(WebGpu, SpansThatAreNeverIndexedMayBeNullOrEmpty) {
    const Buffer<float> empty(device(), 0);
    const Buffer<u32> word(device(), 1);
    Pass pass;
    pass.for_each(1, AddFloats{empty.span(), empty.span(), {}, 0});
    pass.for_each(1, CountUp{word.span()});
    device().run(pass);
    EXPECT_EQ(word.read()[0], 1u);
}

TEST_P(WebGpu, AShaderThatDoesNotCompileIsNamed) {
    expect_failure("compile Broken", [&] { run(Broken{}); });
}

TEST_P(WebGpu, AMisusedBufferIsAnErrorAndNotAnAbort) {
    const Buffer<u32> words(device(), 4);
    const Buffer<float> floats(device(), 4);
    expect_failure("outside a buffer of 16", [&] { device().read(words.handle(), 8, 12); });
    expect_failure("record commands", [&] { device().read(floats.handle(), 1, 4); });
    expect_failure("not allocated as words", [&] { run(CountUp{{static_cast<u32*>(floats.handle())}}); });

    void* gone = device().allocate(4, Elements::Words);
    device().release(gone);
    expect_failure("was released", [&] { run(CountUp{{static_cast<u32*>(gone)}}); });
}

}  // namespace
}  // namespace cairn::core
