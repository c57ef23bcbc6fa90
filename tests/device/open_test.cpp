#include <cairn/error.hpp>
#include <cstdlib>
#include <string>

#include "support/devices.hpp"

namespace cairn::core {
namespace {

void expect_error(const DeviceOptions& options, ErrorCode code, const std::string& cause) {
    try {
        open_device(options);
        ADD_FAILURE() << "the device opened";
    } catch (const Error& error) {
        EXPECT_EQ(error.code(), code);
        EXPECT_NE(std::string(error.what()).find(cause), std::string::npos) << error.what();
    }
}

TEST(Opening, EachListedDeviceOpensOrSaysWhyNot) {
    std::string names;
    for (const DeviceInfo& info : devices()) {
        names += std::string(to_string(info.kind)) + " ";
        EXPECT_FALSE(info.description.empty());
        if (info.available) {
            EXPECT_EQ(open_device({.kind = info.kind})->info().kind, info.kind);
        } else {
            expect_error({.kind = info.kind}, ErrorCode::DeviceUnavailable, info.description);
        }
    }
    EXPECT_EQ(names, "cpu cuda webgpu ");
}

TEST(Opening, AutoPicksCudaThenAHardwareAdapterThenTheCpu) {
    DeviceKind expected = DeviceKind::Cpu;
    for (const DeviceKind kind : {DeviceKind::WebGpu, DeviceKind::Cuda}) {
        if (test::device_info(kind).available && !test::device_info(kind).software) expected = kind;
    }
    EXPECT_EQ(open_device({})->info().kind, expected);
    EXPECT_EQ(probe_device(DeviceKind::Auto).kind, expected);
}

TEST(Opening, AutoLeavesSmallWorldsToTheCpu) {
    EXPECT_EQ(open_device({.expected_bodies = 10})->info().kind, DeviceKind::Cpu);
    EXPECT_EQ(open_device({.expected_bodies = 100'000})->info().kind, probe_device(DeviceKind::Auto).kind);
    for (const DeviceKind gpu : {DeviceKind::Cuda, DeviceKind::WebGpu}) {
        EXPECT_TRUE(is_too_small_for(gpu, expecting({}, 10)));
        EXPECT_FALSE(is_too_small_for(gpu, {}));
        EXPECT_FALSE(is_too_small_for(gpu, expecting({.kind = gpu}, 10)));
        EXPECT_FALSE(is_too_small_for(gpu, expecting({.expected_bodies = 100'000}, 10)));
    }
}

TEST(Opening, BadOptionsAreNamed) {
    expect_error({.lanes = 3}, ErrorCode::InvalidArgument, "lanes");
    expect_error({.threads = none}, ErrorCode::InvalidArgument, "threads");
    expect_error({.kind = static_cast<DeviceKind>(9)}, ErrorCode::InvalidArgument, "kind 9");
}

/// Keeps a run from passing by skipping. CAIRN_TEST_REQUIRE names a device, or is "gpu" for any hardware GPU.
TEST(Opening, FindsTheDeviceThatThisRunRequires) {
    const char* setting = std::getenv("CAIRN_TEST_REQUIRE");
    if (setting == nullptr) GTEST_SKIP() << "CAIRN_TEST_REQUIRE is not set";

    const std::string required = setting;
    bool found = false;
    std::string survey;
    for (const DeviceInfo& info : devices()) {
        const bool is_gpu = info.kind != DeviceKind::Cpu && !info.software;
        found =
            found || (info.available && (required == to_string(info.kind) || (required == "gpu" && is_gpu)));
        survey += std::string("\n") + to_string(info.kind) + ": " + info.description;
    }
    EXPECT_TRUE(found) << "found no " << required << survey;
}

}  // namespace
}  // namespace cairn::core
