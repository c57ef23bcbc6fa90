#pragma once

#include "device/device.hpp"

namespace cairn::core {

/// Both take the calling thread's current GPU: the first of CUDA_VISIBLE_DEVICES, unless it has set another.
DeviceInfo probe_cuda();
std::unique_ptr<Device> open_cuda_device();

}  // namespace cairn::core
