#pragma once

#include <memory>

#include "device/device.hpp"

namespace cairn::core {

/// Throws `ErrorCode::DeviceUnavailable` with the reason.
std::unique_ptr<Device> open_webgpu_device(bool allow_software);
std::unique_ptr<Device> open_webgpu_device(const std::shared_ptr<WebGpu>& gpu);

DeviceInfo probe_webgpu();

}  // namespace cairn::core
