#include "device/webgpu/adapter.hpp"

#include <cstdlib>
#include <utility>
#include <vector>

#include "kernel/group.hpp"

namespace cairn::core::webgpu {
namespace {

constexpr u32 storage_buffers_needed = 8;

/// Outside a desktop session, Mesa's layer that orders adapters prints errors as it looks for a display.
/// Only the environment can turn it off.
void silence_mesa() {
#ifdef __linux__
    // NOLINTBEGIN(concurrency-mt-unsafe)
    if (std::getenv("XDG_RUNTIME_DIR") == nullptr && std::getenv("MESA_VK_DEVICE_SELECT") == nullptr) {
        setenv("NODEVICE_SELECT", "1", /*overwrite=*/0);
    }
    // NOLINTEND(concurrency-mt-unsafe)
#endif
}

Instance make_instance() {
    silence_mesa();
    WGPUInstanceExtras extras{};
    extras.chain.sType = static_cast<WGPUSType>(WGPUSType_InstanceExtras);
    extras.backends = WGPUInstanceBackend_Primary;
    // Naming any flag turns the others off, and with them the validation of indirect calls.
    extras.flags = WGPUInstanceFlag_DiscardHalLabels;
    WGPUInstanceDescriptor descriptor{};
    descriptor.nextInChain = &extras.chain;
    return Instance(wgpuCreateInstance(&descriptor));
}

bool runs_kernels(WGPUAdapter adapter) {
    WGPULimits limits{};
    wgpuAdapterGetLimits(adapter, &limits);
    return shortfall(limits).empty();
}

int preference(WGPUAdapterType type) {
    switch (type) {
        case WGPUAdapterType_DiscreteGPU:
            return 4;
        case WGPUAdapterType_IntegratedGPU:
            return 3;
        case WGPUAdapterType_CPU:
            return 1;
        default:
            return 2;
    }
}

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

Adapter find_adapter() {
    Adapter best{make_instance(), nullptr, {.kind = DeviceKind::WebGpu}};
    best.info.description =
        "no adapter; install the GPU's Vulkan driver, or mesa-vulkan-drivers to emulate one";
    if (!best.instance) return best;

    std::vector<WGPUAdapter> found(wgpuInstanceEnumerateAdapters(best.instance.get(), nullptr, nullptr));
    if (!found.empty()) wgpuInstanceEnumerateAdapters(best.instance.get(), nullptr, found.data());

    int best_preference = 0;
    for (WGPUAdapter candidate : found) {
        AdapterHandle adapter(candidate);
        WGPUAdapterInfo info{};
        wgpuAdapterGetInfo(candidate, &info);
        if (preference(info.adapterType) > best_preference && runs_kernels(candidate)) {
            best_preference = preference(info.adapterType);
            best.handle = std::move(adapter);
            best.info = describe(candidate);
        }
        wgpuAdapterInfoFreeMembers(info);
    }
    return best;
}

}  // namespace cairn::core::webgpu
