#include <algorithm>
#include <cairn/error.hpp>
#include <cairn/webgpu.hpp>
#include <string>

#include "device/callers_buffer.hpp"
#include "device/cpu/cpu_device.hpp"
#include "device/cpu/cpu_kernel.hpp"
#include "device/device.hpp"

#ifdef CAIRN_HAS_CUDA
#include "device/cuda/cuda_device.hpp"
#endif
#ifdef CAIRN_HAS_WEBGPU
#include "device/webgpu/webgpu_device.hpp"
#endif

namespace cairn::core {
namespace {

constexpr u32 max_threads = 1024;

/// With fewer bodies a CPU has finished a step before a GPU is through its chain of dispatches. Measured on
/// piles: see docs/performance.md.
constexpr u32 fewest_bodies_for_cuda = 200;
constexpr u32 fewest_bodies_for_webgpu = 750;

#ifndef CAIRN_HAS_CUDA
DeviceInfo probe_cuda() {
    return {.kind = DeviceKind::Cuda,
            .description = "not in this build; run `scripts/setup cuda` and build again"};
}
std::unique_ptr<Device> open_cuda_device() {
    throw Error(ErrorCode::DeviceUnavailable, "cuda is not available: " + probe_cuda().description);
}
#endif

#ifndef CAIRN_HAS_WEBGPU
DeviceInfo probe_webgpu() {
    return {.kind = DeviceKind::WebGpu,
            .description = "not in this build; run `scripts/setup webgpu` and build again"};
}
[[noreturn]] void lack_webgpu() {
    throw Error(ErrorCode::DeviceUnavailable, "webgpu is not available: " + probe_webgpu().description);
}
std::unique_ptr<Device> open_webgpu_device(bool /*allow_software*/) { lack_webgpu(); }
std::unique_ptr<Device> open_webgpu_device(const std::shared_ptr<WebGpu>& /*gpu*/) { lack_webgpu(); }
#endif

/// Checks the CPU's options whichever device opens, so that a mistake shows on every machine.
void validate(const DeviceOptions& options) {
    const u32 lanes = options.lanes;
    if (lanes != 0 && lanes != 1 && lanes != 4 && lanes != 8 && lanes != 16) {
        throw Error(ErrorCode::InvalidArgument,
                    "lanes must be 0, 1, 4, 8 or 16, not " + std::to_string(lanes));
    }
    if (only_four_lanes && lanes != 0 && lanes != 4) {
        throw Error(ErrorCode::InvalidArgument,
                    "lanes must be 0 or 4 in WebAssembly, not " + std::to_string(lanes));
    }
    if (options.threads > max_threads) {
        throw Error(ErrorCode::InvalidArgument, "threads must be at most " + std::to_string(max_threads) +
                                                    ", not " + std::to_string(options.threads));
    }
    if (options.jobs && options.jobs->concurrency() == 0) {
        throw Error(ErrorCode::InvalidArgument, "the job system's concurrency must be at least 1");
    }
    if (options.webgpu && options.kind != DeviceKind::Auto && options.kind != DeviceKind::WebGpu) {
        throw Error(ErrorCode::InvalidArgument,
                    std::string("a webgpu device was given, but the kind is ") + to_string(options.kind));
    }
}

std::unique_ptr<Device> open_best_device(const DeviceOptions& options) {
    for (const DeviceKind kind : {DeviceKind::Cuda, DeviceKind::WebGpu}) {
        if (is_too_small_for(kind, options)) break;
        try {
            return kind == DeviceKind::Cuda ? open_cuda_device()
                                            : open_webgpu_device(/*allow_software=*/false);
        } catch (const Error& error) {
            if (error.code() != ErrorCode::DeviceUnavailable) throw;
        }
    }
    return open_cpu_device(options);
}

[[noreturn]] void reject(DeviceKind kind) {
    throw Error(ErrorCode::InvalidArgument, "no device is of kind " + std::to_string(static_cast<int>(kind)));
}

}  // namespace

DeviceOptions expecting(DeviceOptions options, std::uint64_t bodies) {
    if (options.expected_bodies == 0) options.expected_bodies = u32(std::min<std::uint64_t>(bodies, none));
    return options;
}

bool is_too_small_for(DeviceKind gpu, const DeviceOptions& options) {
    const u32 fewest = gpu == DeviceKind::Cuda ? fewest_bodies_for_cuda : fewest_bodies_for_webgpu;
    return options.kind == DeviceKind::Auto && options.expected_bodies != 0 &&
           options.expected_bodies < fewest;
}

DeviceInfo probe_device(DeviceKind kind) {
    switch (kind) {
        case DeviceKind::Auto:
            if (DeviceInfo cuda = probe_cuda(); cuda.available) return cuda;
            if (DeviceInfo webgpu = probe_webgpu(); webgpu.available && !webgpu.software) return webgpu;
            return probe_cpu();
        case DeviceKind::Cpu:
            return probe_cpu();
        case DeviceKind::Cuda:
            return probe_cuda();
        case DeviceKind::WebGpu:
            return probe_webgpu();
    }
    reject(kind);
}

#ifndef CAIRN_HAS_WEBGPU
void check_webgpu_target(const std::string& /*name*/, const RenderBuffer& /*target*/) { lack_webgpu(); }
#endif

std::unique_ptr<Device> open_device(const DeviceOptions& options) {
    validate(options);
    if (options.webgpu) return open_webgpu_device(options.webgpu);
    switch (options.kind) {
        case DeviceKind::Auto:
            return open_best_device(options);
        case DeviceKind::Cpu:
            return open_cpu_device(options);
        case DeviceKind::Cuda:
            return open_cuda_device();
        case DeviceKind::WebGpu:
            return open_webgpu_device(/*allow_software=*/true);
    }
    reject(options.kind);
}

}  // namespace cairn::core

namespace cairn {

#ifndef CAIRN_HAS_WEBGPU
std::shared_ptr<WebGpu> WebGpu::open() { core::lack_webgpu(); }
std::shared_ptr<WebGpu> WebGpu::adopt(WGPUAdapterImpl* /*adapter*/, WGPUDeviceImpl* /*device*/) {
    core::lack_webgpu();
}
#endif

const char* to_string(DeviceKind kind) {
    switch (kind) {
        case DeviceKind::Auto:
            return "auto";
        case DeviceKind::Cpu:
            return "cpu";
        case DeviceKind::Cuda:
            return "cuda";
        case DeviceKind::WebGpu:
            return "webgpu";
    }
    return "unknown";
}

std::vector<DeviceInfo> devices() {
    return {core::probe_device(DeviceKind::Cpu), core::probe_device(DeviceKind::Cuda),
            core::probe_device(DeviceKind::WebGpu)};
}

}  // namespace cairn
