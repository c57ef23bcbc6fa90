#pragma once

#include "device/device.hpp"

namespace cairn::core {

u32 pick_threads(const DeviceOptions& options);

DeviceInfo probe_cpu();

/// Takes options that `open_device` has checked.
std::unique_ptr<Device> open_cpu_device(const DeviceOptions& options);

}  // namespace cairn::core
