// The application's own WebGPU device: each frame's physics goes into its command encoder, and no pose comes
// back to the host.
#include <wgpu.h>

#include <cairn/cairn.hpp>
#include <iomanip>
#include <iostream>

namespace {

/// What a renderer has already. wgpu-native answers each request before it returns.
struct Renderer {
    Renderer() {
        WGPURequestAdapterCallbackInfo found{};
        found.mode = WGPUCallbackMode_AllowSpontaneous;
        found.userdata1 = this;
        found.callback = [](WGPURequestAdapterStatus, WGPUAdapter answer, WGPUStringView, void* self, void*) {
            static_cast<Renderer*>(self)->adapter = answer;
        };
        wgpuInstanceRequestAdapter(instance, nullptr, found);
        if (adapter == nullptr) return;

        WGPUDeviceDescriptor descriptor{};
        descriptor.deviceLostCallbackInfo.mode = WGPUCallbackMode_AllowSpontaneous;
        descriptor.deviceLostCallbackInfo.userdata1 = this;
        descriptor.deviceLostCallbackInfo.callback = [](const WGPUDevice*, WGPUDeviceLostReason,
                                                        WGPUStringView, void* self, void*) {
            if (const auto& lost = static_cast<Renderer*>(self)->gpu) lost->report_loss("its driver said so");
        };
        WGPURequestDeviceCallbackInfo opened{};
        opened.mode = WGPUCallbackMode_AllowSpontaneous;
        opened.userdata1 = this;
        opened.callback = [](WGPURequestDeviceStatus, WGPUDevice answer, WGPUStringView, void* self, void*) {
            static_cast<Renderer*>(self)->device = answer;
        };
        wgpuAdapterRequestDevice(adapter, &descriptor, opened);
        gpu = cairn::WebGpu::adopt(adapter, device);
    }

    void submit(WGPUCommandEncoder encoder) const {
        WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, nullptr);
        wgpuQueueSubmit(gpu->queue(), 1, &commands);
        wgpuCommandBufferRelease(commands);
        wgpuCommandEncoderRelease(encoder);
    }

    WGPUInstance instance = wgpuCreateInstance(nullptr);
    WGPUAdapter adapter = nullptr;
    WGPUDevice device = nullptr;
    std::shared_ptr<cairn::WebGpu> gpu;
};

}  // namespace

int main() {
    const Renderer renderer;
    if (!renderer.gpu) {
        std::cerr << "There is no WebGPU adapter\n";
        return 1;
    }

    cairn::World world({.device = {.webgpu = renderer.gpu}});
    world.add_body({.motion = cairn::Motion::Static, .colliders = {{.shape = cairn::Plane{}}}});
    const cairn::Body ball =
        world.add_body({.position = {0, 1, 0}, .colliders = {{.shape = cairn::Sphere{}}}});

    std::uint64_t bound_epoch = 0;
    for (int frame = 0; frame < 60; ++frame) {
        WGPUCommandEncoder encoder = wgpuDeviceCreateCommandEncoder(renderer.device, nullptr);
        world.begin_encoding(encoder);
        world.step(1.0f / 60);
        const cairn::RenderPoses poses = world.publish({.renderer = renderer.gpu, .matrices = true});
        if (poses.epoch != bound_epoch) {
            bound_epoch = poses.epoch;
            std::cout << "Frame " << frame << " binds " << poses.matrices.size << " bytes of matrices\n";
        }
        // The render pass goes here, in the same encoder.
        renderer.submit(encoder);
        world.end_encoding();
    }

    std::cout << "A frame read back " << world.transfers().read_back_bytes / 60 << " bytes of counters\n";
    std::cout << std::fixed << std::setprecision(2) << "The ball rests at y = " << world.pose(ball).position.y
              << '\n';
}
