#pragma once

#include <atomic>
#include <cairn/webgpu.hpp>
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

/// A connection to an adapter: the process's own, or an application's. Worlds share it, because compiling
/// the kernels takes far longer than anything else in making one. Faults throw `cairn::Error`.
class Gpu final : public WebGpu {
public:
    static DeviceInfo probe();
    /// Throws `DeviceUnavailable` with the reason. Replaces a connection that was lost.
    static std::shared_ptr<Gpu> open(bool allow_software);

    explicit Gpu(const Adapter& adapter);
    Gpu(WGPUAdapter adapter, WGPUDevice adopted);

    [[nodiscard]] const DeviceInfo& info() const override { return info_; }
    [[nodiscard]] WGPUInstance instance() const override { return instance_; }
    [[nodiscard]] WGPUAdapter adapter() const override { return adapter_.get(); }
    [[nodiscard]] WGPUDevice device() const override { return device_.get(); }
    [[nodiscard]] WGPUQueue queue() const override { return queue_.get(); }

    [[nodiscard]] bool is_lost() const override { return lost_; }
    void throw_if_lost() const override;
    void report_loss(const std::string& reason) override;
    /// Throws what direct calls on Cairn's own device have reported. `action` completes "could not ...".
    void check(std::string_view action);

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
    /// Lets a browser compile the new pipelines side by side, and off the thread that draws its pages.
    void await_pipelines();

    void write(WGPUBuffer buffer, std::size_t offset, std::span<const std::byte> bytes);
    void submit(const std::function<void(WGPUCommandEncoder)>& record);
    void encode(WGPUCommandEncoder encoder, const std::function<void(WGPUCommandEncoder)>& record);
    /// Maps a buffer's first bytes for reading, once the work submitted so far is done.
    void map(WGPUBuffer buffer, std::size_t size, const WGPUBufferMapCallbackInfo& callback);
    void unmap(WGPUBuffer buffer);

    /// Runs the callbacks of finished work, without waiting.
    void poll();
    /// Throws `WouldBlock` now if `wait_until` would.
    static void check_can_block();
    /// Polls until a callback has made the condition true.
    void wait_until(const std::function<bool()>& done);
    /// Waits for all work submitted so far.
    void finish();

private:
    struct Fault {
        WGPUErrorType type = WGPUErrorType_NoError;
        std::string message;
    };

    class Calls;

    void note_fault(WGPUErrorType type, WGPUStringView message);
    void open_queue();
    Pipeline compile(const WgslKernel& kernel, Form form, Calls& calls);

    DeviceInfo info_;
    WGPULimits limits_{};
    double milliseconds_per_tick_ = 0;

    /// Held over every call, so that a fault reaches the thread that caused it. Never held while waiting.
    std::mutex mutex_;
    Fault fault_;
    /// Has a lock of its own, since the loss may be reported from within any call.
    mutable std::mutex loss_mutex_;
    std::string loss_;
    std::atomic<bool> lost_ = false;

    WGPUInstance instance_ = nullptr;  ///< Null if the device was adopted.
    AdapterHandle adapter_;
    DeviceHandle device_;
    Queue queue_;
    std::map<std::pair<const WgslKernel*, Form>, Pipeline> pipelines_;
};

}  // namespace cairn::core::webgpu
