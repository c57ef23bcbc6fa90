/// WebGPU in a browser: the functions of webgpu.h that take structs, in terms of calls that take numbers.
/// Those, and the functions that take only numbers already, are in bindings/web/src/gpu/imports.ts.
/// A handle is an index into a table there.
#include <cairn/error.hpp>
#include <map>
#include <string>
#include <vector>

#include "device/device.hpp"
#include "device/webgpu/gpu.hpp"

using cairn::core::u32;

extern "C" {
double host_limit(WGPUDevice device, const char* name);
bool host_has_timestamps(WGPUDevice device);
/// Returns whether it is a software adapter.
bool host_describe(WGPUAdapter adapter, char* name, std::size_t room);
WGPUBuffer host_buffer(WGPUDevice device, double size, u32 usage);
WGPUQuerySet host_timestamps(WGPUDevice device, u32 count);
/// Each binding has three numbers: its index, whether it is uniform (0), written (1) or read (2), and its
/// size.
WGPUBindGroupLayout host_group_layout(WGPUDevice device, const double* bindings, std::size_t count);
/// Each entry has four: its index, its buffer, its offset, and its size or else -1.
WGPUBindGroup host_group(WGPUDevice device, WGPUBindGroupLayout layout, const double* entries,
                         std::size_t count);
WGPUShaderModule host_shader(WGPUDevice device, const char* kernel_name);
WGPUPipelineLayout host_pipeline_layout(WGPUDevice device, WGPUBindGroupLayout group);
WGPUComputePipeline host_pipeline(WGPUDevice device, WGPUPipelineLayout layout, WGPUShaderModule shader,
                                  const char* entry_point, double group_threads);
/// Starts on the pipelines that have not been compiled, and returns whether any is unfinished.
bool host_compiles_in_background(WGPUDevice device);
WGPUComputePassEncoder host_begin_pass(WGPUCommandEncoder encoder, WGPUQuerySet times, u32 start, u32 end);
bool host_copy_mapped(WGPUBuffer buffer, void* to, std::size_t size);
void host_unmap(WGPUBuffer buffer);
void host_release_buffer(WGPUBuffer buffer);

/// These two return a ticket, whose outcome is 0 until it is known, and then 1 or, for a failure, 2.
u32 host_map(WGPUBuffer buffer, std::size_t size);
u32 host_work_done(WGPUQueue queue);
u32 host_outcome(u32 ticket);
/// Whether this call into the module can be suspended, which `host_wait` does until a ticket has news.
bool host_can_wait();
void host_wait(WGPUDevice device);
}

namespace {

using cairn::core::webgpu::text_of;
using cairn::core::webgpu::view_of;

/// What each ticket calls with its success. Browsers may not call in unasked, so polls do.
std::map<u32, std::function<void(bool)>> awaited;
/// The module cannot address a mapped range, so it gets a copy.
std::map<WGPUBuffer, std::vector<std::byte>> mapped_copies;

}  // namespace

namespace cairn::core::webgpu {

DeviceInfo Gpu::probe() {
    return {.kind = DeviceKind::WebGpu, .description = "only the variant 'webgpu' simulates on it"};
}

std::shared_ptr<Gpu> Gpu::open(bool /*allow_software*/) {
    throw Error(ErrorCode::DeviceUnavailable, "webgpu is not available: " + probe().description);
}

// A call that cannot wait has them compiled when they are first used.
void Gpu::await_pipelines() {
    while (host_can_wait() && host_compiles_in_background(device()) && !is_lost()) host_wait(device());
}

void Gpu::check_can_block() {
    if (!host_can_wait()) throw WouldBlock();
}

void Gpu::wait_until(const std::function<bool()>& done) {
    for (poll(); !done(); poll()) {
        check_can_block();
        host_wait(device());
    }
}

}  // namespace cairn::core::webgpu

// A device's handle is also its adapter's and its queue's, and lasts as long as the module.
void wgpuAdapterAddRef(WGPUAdapter /*adapter*/) {}
void wgpuAdapterRelease(WGPUAdapter /*adapter*/) {}
void wgpuDeviceAddRef(WGPUDevice /*device*/) {}
void wgpuDeviceRelease(WGPUDevice /*device*/) {}
void wgpuQueueRelease(WGPUQueue /*queue*/) {}
WGPUQueue wgpuDeviceGetQueue(WGPUDevice device) { return reinterpret_cast<WGPUQueue>(device); }
float wgpuQueueGetTimestampPeriod(WGPUQueue /*queue*/) { return 1; }

// Errors come too late for the call that made them. The TypeScript side reports each as the device's loss.
void wgpuDevicePushErrorScope(WGPUDevice /*device*/, WGPUErrorFilter /*filter*/) {}
WGPUFuture wgpuDevicePopErrorScope(WGPUDevice /*device*/, WGPUPopErrorScopeCallbackInfo /*callback*/) {
    return {};
}

WGPUStatus wgpuAdapterGetInfo(WGPUAdapter adapter, WGPUAdapterInfo* info) {
    static char name[256];
    const bool software = host_describe(adapter, name, sizeof name);
    info->adapterType = software ? WGPUAdapterType_CPU : WGPUAdapterType_Unknown;
    info->device = view_of(name);
    return WGPUStatus_Success;
}
void wgpuAdapterInfoFreeMembers(WGPUAdapterInfo /*info*/) {}

WGPUStatus wgpuDeviceGetLimits(WGPUDevice device, WGPULimits* limits) {
    const auto ask = [&]<class T>(T& limit, const char* name) { limit = T(host_limit(device, name)); };
    ask(limits->maxBufferSize, "maxBufferSize");
    ask(limits->maxStorageBufferBindingSize, "maxStorageBufferBindingSize");
    ask(limits->maxStorageBuffersPerShaderStage, "maxStorageBuffersPerShaderStage");
    ask(limits->maxComputeInvocationsPerWorkgroup, "maxComputeInvocationsPerWorkgroup");
    ask(limits->minStorageBufferOffsetAlignment, "minStorageBufferOffsetAlignment");
    ask(limits->minUniformBufferOffsetAlignment, "minUniformBufferOffsetAlignment");
    limits->maxBufferSize = std::min<std::uint64_t>(limits->maxBufferSize, PTRDIFF_MAX);
    return WGPUStatus_Success;
}

WGPUBool wgpuDeviceHasFeature(WGPUDevice device, WGPUFeatureName feature) {
    return WGPUBool{feature == WGPUFeatureName_TimestampQuery && host_has_timestamps(device)};
}

WGPUBuffer wgpuDeviceCreateBuffer(WGPUDevice device, const WGPUBufferDescriptor* descriptor) {
    return host_buffer(device, double(descriptor->size), u32(descriptor->usage));
}

WGPUQuerySet wgpuDeviceCreateQuerySet(WGPUDevice device, const WGPUQuerySetDescriptor* descriptor) {
    return host_timestamps(device, descriptor->count);
}

WGPUBindGroupLayout wgpuDeviceCreateBindGroupLayout(WGPUDevice device,
                                                    const WGPUBindGroupLayoutDescriptor* descriptor) {
    std::vector<double> bindings;
    for (const WGPUBindGroupLayoutEntry& entry : std::span(descriptor->entries, descriptor->entryCount)) {
        bindings.insert(bindings.end(),
                        {double(entry.binding), double(entry.buffer.type - WGPUBufferBindingType_Uniform),
                         double(entry.buffer.minBindingSize)});
    }
    return host_group_layout(device, bindings.data(), descriptor->entryCount);
}

WGPUBindGroup wgpuDeviceCreateBindGroup(WGPUDevice device, const WGPUBindGroupDescriptor* descriptor) {
    std::vector<double> numbers;
    for (const WGPUBindGroupEntry& entry : std::span(descriptor->entries, descriptor->entryCount)) {
        numbers.insert(numbers.end(),
                       {double(entry.binding), double(reinterpret_cast<std::uintptr_t>(entry.buffer)),
                        double(entry.offset), entry.size == WGPU_WHOLE_SIZE ? -1 : double(entry.size)});
    }
    return host_group(device, descriptor->layout, numbers.data(), descriptor->entryCount);
}

// In this build, a kernel's source is its name.
WGPUShaderModule wgpuDeviceCreateShaderModule(WGPUDevice device,
                                              const WGPUShaderModuleDescriptor* descriptor) {
    const auto* source = reinterpret_cast<const WGPUShaderSourceWGSL*>(descriptor->nextInChain);
    return host_shader(device, text_of(source->code).c_str());
}

WGPUPipelineLayout wgpuDeviceCreatePipelineLayout(WGPUDevice device,
                                                  const WGPUPipelineLayoutDescriptor* descriptor) {
    return host_pipeline_layout(device, descriptor->bindGroupLayouts[0]);
}

WGPUComputePipeline wgpuDeviceCreateComputePipeline(WGPUDevice device,
                                                    const WGPUComputePipelineDescriptor* descriptor) {
    const auto& stage = descriptor->compute;
    return host_pipeline(device, descriptor->layout, stage.module, text_of(stage.entryPoint).c_str(),
                         stage.constantCount == 0 ? 0 : stage.constants->value);
}

WGPUComputePassEncoder wgpuCommandEncoderBeginComputePass(WGPUCommandEncoder encoder,
                                                          const WGPUComputePassDescriptor* descriptor) {
    const WGPUComputePassTimestampWrites* times = descriptor->timestampWrites;
    if (times == nullptr) return host_begin_pass(encoder, nullptr, 0, 0);
    return host_begin_pass(encoder, times->querySet, times->beginningOfPassWriteIndex,
                           times->endOfPassWriteIndex);
}

WGPUFuture wgpuBufferMapAsync(WGPUBuffer buffer, WGPUMapMode /*mode*/, std::size_t /*offset*/,
                              std::size_t size, WGPUBufferMapCallbackInfo info) {
    awaited[host_map(buffer, size)] = [info](bool mapped) {
        info.callback(mapped ? WGPUMapAsyncStatus_Success : WGPUMapAsyncStatus_Error,
                      view_of(mapped ? "" : "the browser did not map it"), info.userdata1, info.userdata2);
    };
    return {};
}

WGPUFuture wgpuQueueOnSubmittedWorkDone(WGPUQueue queue, WGPUQueueWorkDoneCallbackInfo info) {
    awaited[host_work_done(queue)] = [info](bool /*done*/) {
        info.callback(WGPUQueueWorkDoneStatus_Success, info.userdata1, info.userdata2);
    };
    return {};
}

WGPUBool wgpuDevicePoll(WGPUDevice /*device*/, WGPUBool /*wait*/, const WGPUSubmissionIndex* /*until*/) {
    std::erase_if(awaited, [](const auto& ticket) {
        const u32 outcome = host_outcome(ticket.first);
        if (outcome != 0) ticket.second(outcome == 1);
        return outcome != 0;
    });
    return WGPUBool{awaited.empty()};
}

const void* wgpuBufferGetConstMappedRange(WGPUBuffer buffer, std::size_t /*offset*/, std::size_t size) {
    std::vector<std::byte>& copy = mapped_copies[buffer];
    copy.resize(size);
    if (!host_copy_mapped(buffer, copy.data(), size))
        throw cairn::Error(cairn::ErrorCode::DeviceLost, "the webgpu device was lost: it was destroyed");
    return copy.data();
}

void wgpuBufferUnmap(WGPUBuffer buffer) { host_unmap(buffer); }

void wgpuBufferRelease(WGPUBuffer buffer) {
    mapped_copies.erase(buffer);
    host_release_buffer(buffer);
}
