#include "device/webgpu/adapter.hpp"

#include "kernel/group.hpp"

namespace cairn::core::webgpu {
namespace {

constexpr u32 storage_buffers_needed = 8;

const char* backend_name(WGPUBackendType type) {
    switch (type) {
        case WGPUBackendType_Vulkan:
            return "Vulkan";
        case WGPUBackendType_Metal:
            return "Metal";
        case WGPUBackendType_D3D12:
            return "Direct3D 12";
        default:
            return "WebGPU";
    }
}

}  // namespace

DeviceInfo describe(WGPUAdapter adapter) {
    WGPUAdapterInfo info{};
    wgpuAdapterGetInfo(adapter, &info);
    DeviceInfo described = {
        .kind = DeviceKind::WebGpu,
        .available = true,
        .software = info.adapterType == WGPUAdapterType_CPU,
        .description = text_of(info.device) + ", through " + backend_name(info.backendType)};
    wgpuAdapterInfoFreeMembers(info);
    return described;
}

std::string shortfall(const WGPULimits& limits) {
    if (limits.maxStorageBuffersPerShaderStage < storage_buffers_needed)
        return std::to_string(storage_buffers_needed) + " storage buffers in a shader stage";
    if (limits.maxComputeInvocationsPerWorkgroup < gpu_group_threads)
        return std::to_string(gpu_group_threads) + " invocations in a workgroup";
    return {};
}

}  // namespace cairn::core::webgpu
