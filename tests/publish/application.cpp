#include "application.hpp"

#include <cstring>

namespace cairn::test {
namespace {

namespace webgpu = core::webgpu;

void finish_and_submit(const WebGpu& gpu, WGPUCommandEncoder encoder) {
    const webgpu::CommandBuffer commands(wgpuCommandEncoderFinish(encoder, nullptr));
    WGPUCommandBuffer list = commands.get();
    wgpuQueueSubmit(gpu.queue(), 1, &list);
}

}  // namespace

webgpu::Buffer make_buffer(const WebGpu& gpu, std::size_t size, WGPUBufferUsage usage) {
    WGPUBufferDescriptor descriptor{};
    descriptor.size = size;
    descriptor.usage = usage;
    return webgpu::Buffer(wgpuDeviceCreateBuffer(gpu.device(), &descriptor));
}

void read_buffer(const WebGpu& gpu, const RenderBuffer& buffer, std::span<std::byte> to) {
    const auto staging = make_buffer(gpu, to.size(), WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst);
    const webgpu::Encoder encoder(wgpuDeviceCreateCommandEncoder(gpu.device(), nullptr));
    wgpuCommandEncoderCopyBufferToBuffer(encoder.get(), buffer.webgpu, buffer.offset, staging.get(), 0,
                                         to.size());
    finish_and_submit(gpu, encoder.get());

    WGPUBufferMapCallbackInfo mapped{};
    mapped.mode = WGPUCallbackMode_AllowSpontaneous;
    mapped.callback = [](WGPUMapAsyncStatus status, WGPUStringView, void*, void*) {
        EXPECT_EQ(status, WGPUMapAsyncStatus_Success);
    };
    wgpuBufferMapAsync(staging.get(), WGPUMapMode_Read, 0, to.size(), mapped);
    wgpuDevicePoll(gpu.device(), /*wait=*/1, nullptr);
    std::memcpy(to.data(), wgpuBufferGetConstMappedRange(staging.get(), 0, to.size()), to.size());
}

Application::Application() {
    WGPUDeviceDescriptor descriptor{};
    descriptor.uncapturedErrorCallbackInfo.callback = [](const WGPUDevice*, WGPUErrorType,
                                                         WGPUStringView message, void*, void*) {
        ADD_FAILURE() << "the application was told: " << webgpu::text_of(message);
    };
    descriptor.deviceLostCallbackInfo.mode = WGPUCallbackMode_AllowSpontaneous;
    descriptor.deviceLostCallbackInfo.userdata1 = this;
    descriptor.deviceLostCallbackInfo.callback = [](const WGPUDevice*, WGPUDeviceLostReason,
                                                    WGPUStringView message, void* self, void*) {
        static_cast<Application*>(self)->gpu_->report_loss(webgpu::text_of(message));
    };

    WGPURequestDeviceCallbackInfo answer{};
    answer.mode = WGPUCallbackMode_AllowSpontaneous;
    answer.userdata1 = this;
    answer.callback = [](WGPURequestDeviceStatus, WGPUDevice device, WGPUStringView, void* self, void*) {
        static_cast<Application*>(self)->device_.reset(device);
    };
    WGPUAdapter adapter = WebGpu::open()->adapter();
    wgpuAdapterRequestDevice(adapter, &descriptor, answer);
    gpu_ = WebGpu::adopt(adapter, device_.get());
}

Application& Application::shared() {
    // Never destroyed, since its driver may be unloaded first.
    static auto* const only = new Application;
    return *only;
}

webgpu::Encoder Application::encoder() const {
    return webgpu::Encoder(wgpuDeviceCreateCommandEncoder(device_.get(), nullptr));
}

void Application::submit(const webgpu::Encoder& encoder) const { finish_and_submit(*gpu_, encoder.get()); }

void WithWebGpu::SetUp() {
    const DeviceInfo& info = device_info(DeviceKind::WebGpu);
    if (!info.available) GTEST_SKIP() << "webgpu is not available: " << info.description;
    WorldTest::SetUp();
}

}  // namespace cairn::test
