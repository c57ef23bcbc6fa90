#pragma once

#include <cairn/device.hpp>

#include "device/webgpu/handles.hpp"

namespace cairn::core::webgpu {

struct Adapter {
    Instance instance;
    AdapterHandle handle;  ///< Null unless `info.available`.
    DeviceInfo info;
};

DeviceInfo describe(WGPUAdapter adapter);
/// What the kernels need and these limits lack, or nothing.
std::string shortfall(const WGPULimits& limits);

/// The fastest kind of adapter here that can run the kernels: discrete, then integrated, then software.
Adapter find_adapter();

}  // namespace cairn::core::webgpu
