/// Shares a WebGPU device between Cairn and a renderer. See docs/rendering.md.
#pragma once

#include <cairn/device.hpp>
#include <memory>
#include <string>

namespace cairn {

/// A `WGPUDevice`, with the kernels that were compiled for it. Any thread may use it.
class WebGpu {
public:
    /// Cairn's own, which all worlds of `DeviceKind::WebGpu` share. One that was lost is replaced.
    [[nodiscard]] static std::shared_ptr<WebGpu> open();
    /// Takes a reference to the application's device, and to the adapter that it came from.
    [[nodiscard]] static std::shared_ptr<WebGpu> adopt(WGPUAdapterImpl* adapter, WGPUDeviceImpl* device);

    virtual ~WebGpu() = default;

    [[nodiscard]] virtual const DeviceInfo& info() const = 0;

    /// Borrowed. An adopted device has no instance here.
    [[nodiscard]] virtual WGPUInstanceImpl* instance() const = 0;
    [[nodiscard]] virtual WGPUAdapterImpl* adapter() const = 0;
    [[nodiscard]] virtual WGPUDeviceImpl* device() const = 0;
    [[nodiscard]] virtual WGPUQueueImpl* queue() const = 0;

    [[nodiscard]] virtual bool is_lost() const = 0;
    /// Throws `DeviceLost`, with the reason.
    virtual void throw_if_lost() const = 0;
    /// For the device-lost callback of an adopted device. Whatever needs the device then throws `DeviceLost`.
    virtual void report_loss(const std::string& reason) = 0;
};

}  // namespace cairn
