#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

// What the handles of webgpu.h point to.
struct WGPUAdapterImpl;
struct WGPUBufferImpl;
struct WGPUCommandEncoderImpl;
struct WGPUDeviceImpl;
struct WGPUInstanceImpl;
struct WGPUQueueImpl;

namespace cairn {

class WebGpu;  // cairn/webgpu.hpp

enum class DeviceKind {
    Auto,  ///< CUDA, else WebGPU on a hardware adapter, else the CPU, which also takes small worlds.
    Cpu,
    Cuda,
    WebGpu,  ///< A hardware adapter if there is one, else a software adapter.
};

/// "auto", "cpu", "cuda" or "webgpu".
const char* to_string(DeviceKind kind);

/// Lends an application's threads to the CPU device, which then starts none of its own.
class JobSystem {
public:
    virtual ~JobSystem() = default;

    /// How many jobs can run at once, the caller's thread included.
    [[nodiscard]] virtual std::uint32_t concurrency() const = 0;

    /// Calls `job` `count` times and returns when all calls have. They may run in parallel or in turn.
    virtual void run(std::uint32_t count, const std::function<void()>& job) = 0;
};

/// On the CPU and CUDA, none of these options changes a result.
struct DeviceOptions {
    DeviceKind kind = DeviceKind::Auto;
    std::uint32_t threads = 0;  ///< CPU threads; 0 takes one per core.
    std::uint32_t lanes = 0;    ///< CPU SIMD width: 1, 4, 8 or 16; 0 takes the widest that pays.
    std::shared_ptr<JobSystem> jobs{};
    std::shared_ptr<WebGpu> webgpu{};  ///< Simulates on this device. `kind` is then `Auto` or `WebGpu`.
    /// Tells `Auto` how many bodies will move, so that it picks the faster device. With 0, a snapshot, a
    /// scene or an ensemble counts its own, and an empty world is taken to be large.
    std::uint32_t expected_bodies = 0;
};

struct DeviceInfo {
    DeviceKind kind = DeviceKind::Cpu;
    bool available = false;
    bool software = false;      ///< A GPU emulated on the CPU, which `Auto` never picks.
    std::string description{};  ///< The hardware, or why the device is not available.
};

/// What has crossed between the host and GPUs.
struct Transfers {
    std::uint64_t uploads = 0, uploaded_bytes = 0;
    std::uint64_t readbacks = 0, read_back_bytes = 0;
    friend bool operator==(const Transfers&, const Transfers&) = default;
};

/// Probes the CPU, CUDA and WebGPU, in that order.
std::vector<DeviceInfo> devices();

}  // namespace cairn
