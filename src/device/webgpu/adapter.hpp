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

}  // namespace cairn::core::webgpu
