/// Runs a test on every device:
///
///     class Stacking : public cairn::test::OnEveryDevice {};
///     CAIRN_TEST_ON_EVERY_DEVICE(Stacking);
///     TEST_P(Stacking, TowerStands) { ... options() ... }
///
/// `--gtest_filter='*/cpu'` then picks one device.
#pragma once

#include <gtest/gtest.h>

#include <cairn/device.hpp>
#include <memory>
#include <ostream>

#include "device/device.hpp"

namespace cairn {

inline std::ostream& operator<<(std::ostream& out, DeviceKind kind) { return out << to_string(kind); }

}  // namespace cairn

namespace cairn::test {

/// Probes each kind once in a process.
const DeviceInfo& device_info(DeviceKind kind);

/// Whether CAIRN_TEST_LARGE asks for the tests that take too long without a GPU.
bool large_tests_wanted();

/// Skips the test, giving the reason, where its device is absent.
class OnEveryDevice : public testing::TestWithParam<DeviceKind> {
protected:
    void SetUp() override;

    static DeviceKind kind() { return GetParam(); }
    static DeviceOptions options() { return {.kind = kind()}; }
    /// Whether this is a GPU emulated on the CPU, which suits only small scenes.
    static bool software() { return device_info(kind()).software; }

    /// For tests below the public API. Opened on first use.
    core::Device& device();

private:
    std::unique_ptr<core::Device> device_;
};

}  // namespace cairn::test

#define CAIRN_TEST_ON_EVERY_DEVICE(Suite)                                                            \
    INSTANTIATE_TEST_SUITE_P(                                                                        \
        , Suite,                                                                                     \
        testing::Values(cairn::DeviceKind::Cpu, cairn::DeviceKind::Cuda, cairn::DeviceKind::WebGpu), \
        testing::PrintToStringParamName())
