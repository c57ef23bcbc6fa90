/// What a native program does for itself, and a browser for its pages: find an adapter, open it, and wait.
#include <cairn/error.hpp>
#include <chrono>
#include <cstdlib>
#include <optional>
#include <thread>
#include <utility>
#include <vector>

#include "device/webgpu/gpu.hpp"

namespace cairn::core::webgpu {
namespace {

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

/// The fastest kind of adapter here that can run the kernels: discrete, then integrated, then software.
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

struct Connection {
    std::mutex mutex;
    std::optional<Adapter> adapter;
    std::shared_ptr<Gpu> gpu;
};

/// Never destroyed: at exit, a driver may be unloaded before any destructor of ours runs.
Connection& connection() {
    static auto* const only = new Connection;
    return *only;
}

}  // namespace

DeviceInfo Gpu::probe() {
    Connection& shared = connection();
    const std::scoped_lock lock(shared.mutex);
    if (!shared.adapter) shared.adapter = find_adapter();
    return shared.adapter->info;
}

std::shared_ptr<Gpu> Gpu::open(bool allow_software) {
    const DeviceInfo info = probe();
    if (!info.available)
        throw Error(ErrorCode::DeviceUnavailable, "webgpu is not available: " + info.description);
    if (info.software && !allow_software) {
        throw Error(ErrorCode::DeviceUnavailable, "webgpu has only a software adapter: " + info.description);
    }
    Connection& shared = connection();
    const std::scoped_lock lock(shared.mutex);
    if (!shared.gpu || shared.gpu->lost_) shared.gpu = std::make_shared<Gpu>(*shared.adapter);
    return shared.gpu;
}

Gpu::Gpu(const Adapter& adapter)
    : info_(adapter.info), instance_(adapter.instance.get()), adapter_(adapter.handle.get()) {
    wgpuAdapterAddRef(adapter_.get());
    wgpuAdapterGetLimits(adapter.handle.get(), &limits_);
    const WGPUFeatureName timing = WGPUFeatureName_TimestampQuery;
    const bool has_timing = wgpuAdapterHasFeature(adapter.handle.get(), timing) != 0;

    WGPUDeviceDescriptor descriptor{};
    descriptor.requiredLimits = &limits_;
    descriptor.requiredFeatures = &timing;
    descriptor.requiredFeatureCount = has_timing ? 1 : 0;
    descriptor.uncapturedErrorCallbackInfo.userdata1 = this;
    descriptor.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType type,
                                                         WGPUStringView message, void* self, void*) {
        static_cast<Gpu*>(self)->note_fault(type, message);
    };
    descriptor.deviceLostCallbackInfo.mode = WGPUCallbackMode_AllowSpontaneous;
    descriptor.deviceLostCallbackInfo.userdata1 = this;
    descriptor.deviceLostCallbackInfo.callback = [](const WGPUDevice*, WGPUDeviceLostReason,
                                                    WGPUStringView message, void* self, void*) {
        static_cast<Gpu*>(self)->report_loss(text_of(message));
    };

    // wgpu-native answers before the request returns.
    WGPURequestDeviceCallbackInfo answer{};
    answer.mode = WGPUCallbackMode_AllowSpontaneous;
    answer.userdata1 = this;
    answer.callback = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView message, void* self,
                         void*) {
        static_cast<Gpu*>(self)->device_.reset(device);
        static_cast<Gpu*>(self)->loss_ = text_of(message);
    };
    wgpuAdapterRequestDevice(adapter.handle.get(), &descriptor, answer);
    if (!device_)
        throw Error(ErrorCode::DeviceUnavailable, "webgpu cannot open " + info_.description + ": " + loss_);
    open_queue();
}

void Gpu::await_pipelines() {}
void Gpu::check_can_block() {}

// wgpu's own wait would keep other worlds from submitting.
void Gpu::wait_until(const std::function<bool()>& done) {
    using namespace std::chrono_literals;
    // A sleep oversleeps by a fair part of a GPU's step. A software adapter needs the core more than we do.
    const auto spin_until = std::chrono::steady_clock::now() + (info_.software ? 0ms : 20ms);
    for (poll(); !done(); poll()) {
        if (std::chrono::steady_clock::now() < spin_until) {
            std::this_thread::yield();
        } else {
            std::this_thread::sleep_for(100us);
        }
    }
}

}  // namespace cairn::core::webgpu
