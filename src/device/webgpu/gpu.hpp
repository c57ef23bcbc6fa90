#pragma once

#include <atomic>
#include <cairn/device.hpp>
#include <compare>
#include <cstddef>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <span>
#include <string>
#include <utility>

#include "device/webgpu/adapter.hpp"
#include "device/webgpu/wgsl_kernel.hpp"
#include "kernel/group.hpp"

namespace cairn::core::webgpu {

/// Which of a kernel's pipelines.
struct Form {
    bool in_worlds = false;
    u32 group_threads = gpu_group_threads;

    friend auto operator<=>(const Form&, const Form&) = default;
};

struct Pipeline {
    BindGroupLayout layout;
    ComputePipeline handle;
};

/// The process's connection to its adapter. All worlds share it, because compiling the kernels takes far
/// longer than anything else in making one. Any thread may call it. Faults throw `cairn::Error`.
class Gpu {
public:
    static DeviceInfo probe();
    /// Throws `DeviceUnavailable` with the reason. Replaces a connection that was lost.
    static std::shared_ptr<Gpu> open(bool allow_software);

    explicit Gpu(const Adapter& adapter);

    [[nodiscard]] const DeviceInfo& info() const { return info_; }
    [[nodiscard]] const WGPULimits& limits() const { return limits_; }
    /// Zero if the adapter has no timestamps.
    [[nodiscard]] double milliseconds_per_tick() const { return milliseconds_per_tick_; }

    /// Zeroed. Null if the adapter has not so much memory.
    Buffer try_buffer(std::size_t size, WGPUBufferUsage usage);
    Buffer buffer(std::size_t size, WGPUBufferUsage usage);
    BindGroup bind_group(const Pipeline& pipeline, std::span<const WGPUBindGroupEntry> entries);
    QuerySet timestamps(u32 count);
    /// Compiled on first use.
    const Pipeline& pipeline(const WgslKernel& kernel, Form form);

    void write(WGPUBuffer buffer, std::size_t offset, std::span<const std::byte> bytes);
    void submit(const std::function<void(WGPUCommandEncoder)>& record);
    /// Maps a buffer's first bytes for reading, once the work submitted so far is done.
    void map(WGPUBuffer buffer, std::size_t size, const WGPUBufferMapCallbackInfo& callback);
    void unmap(WGPUBuffer buffer);

    /// Runs the callbacks of finished work, without waiting.
    void poll();
    /// Polls until a callback has made the condition true.
    void wait_until(const std::function<bool()>& done);
    /// Waits for all work submitted so far.
    void finish();

private:
    struct Fault {
        WGPUErrorType type = WGPUErrorType_NoError;
        std::string message;
    };

    /// Throws what the calls since the last check have reported.
    void check(std::string_view action);
    Pipeline compile(const WgslKernel& kernel, Form form);

    DeviceInfo info_;
    WGPULimits limits_{};
    double milliseconds_per_tick_ = 0;

    /// Held over every call, so that a fault reaches the thread that caused it. Never held while waiting.
    std::mutex mutex_;
    Fault fault_;
    std::string loss_;
    std::atomic<bool> lost_ = false;

    DeviceHandle device_;
    Queue queue_;
    std::map<std::pair<const WgslKernel*, Form>, Pipeline> pipelines_;
};

}  // namespace cairn::core::webgpu
