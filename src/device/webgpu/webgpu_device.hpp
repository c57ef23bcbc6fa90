#pragma once

#include <memory>

#include "device/device.hpp"

namespace cairn::core {

/// Throws `ErrorCode::DeviceUnavailable` with the reason.
std::unique_ptr<Device> open_webgpu_device(bool allow_software);

DeviceInfo probe_webgpu();

}  // namespace cairn::core
