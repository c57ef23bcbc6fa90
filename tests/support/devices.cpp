#include "support/devices.hpp"

#include <cstdlib>
#include <map>
#include <string_view>

namespace cairn::test {

const DeviceInfo& device_info(DeviceKind kind) {
    static std::map<DeviceKind, DeviceInfo> probed;
    if (!probed.contains(kind)) probed[kind] = core::probe_device(kind);
    return probed[kind];
}

bool large_tests_wanted() {
    const char* value = std::getenv("CAIRN_TEST_LARGE");
    return value != nullptr && *value != '\0' && std::string_view(value) != "0";
}

void OnEveryDevice::SetUp() {
    const DeviceInfo& info = device_info(kind());
    if (!info.available) GTEST_SKIP() << kind() << " is not available: " << info.description;
}

core::Device& OnEveryDevice::device() {
    if (!device_) device_ = core::open_device(options());
    return *device_;
}

}  // namespace cairn::test
