/// Where this instance of the module simulates.
#include <webgpu.h>

#include "bindings/web/native/calls.hpp"
#include "bindings/web/native/thread_pool.hpp"
#include "device/device.hpp"

extern "C" {
/// The module's `GPUDevice`, or 0 if it has none.
std::uint32_t host_default_device();
bool host_can_wait();
}

namespace cairn::web {
namespace {

std::shared_ptr<ThreadPool> pool;
bool has_shaders = false;

}  // namespace

void choose_variant(std::uint32_t threads, bool webgpu) {
    pool = std::make_shared<ThreadPool>(threads);
    has_shaders = webgpu;
}

std::shared_ptr<WebGpu> default_renderer() {
    const std::uint32_t device = host_default_device();
    return device == 0 ? nullptr : adopted(device);
}

DeviceOptions on_variant(DeviceOptions options) {
    options.jobs = pool;
    if (options.kind == DeviceKind::Cuda)
        throw Error(ErrorCode::DeviceUnavailable, "cuda is not available to JavaScript");
    if (!has_shaders && (options.kind == DeviceKind::WebGpu || options.webgpu))
        throw Error(ErrorCode::DeviceUnavailable, "only the variant 'webgpu' simulates on a GPUDevice");
    if (!options.webgpu && core::is_too_small_for(DeviceKind::WebGpu, options))
        options.kind = DeviceKind::Cpu;
    if (has_shaders && options.kind != DeviceKind::Cpu && !options.webgpu)
        options.webgpu = default_renderer();
    return options;
}

void check_can_block(DeviceKind device) {
    if (device == DeviceKind::WebGpu && !host_can_wait()) throw core::WouldBlock();
}

void check_can_profile(const std::shared_ptr<WebGpu>& gpu) {
    if (gpu && wgpuDeviceHasFeature(gpu->device(), WGPUFeatureName_TimestampQuery) == 0)
        throw Error(ErrorCode::DeviceUnavailable,
                    "profiling needs a GPUDevice with the feature 'timestamp-query'");
}

}  // namespace cairn::web
