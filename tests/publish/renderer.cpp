#include "renderer.hpp"

#ifdef CAIRN_HAS_CUDA
#include <cuda_runtime_api.h>
#endif
#ifdef CAIRN_HAS_WEBGPU
#include "application.hpp"
#endif

namespace cairn::test {

std::vector<std::byte> fetch_bytes(const RenderBuffer& buffer, DeviceKind kind,
                                   [[maybe_unused]] const WebGpu* gpu, [[maybe_unused]] void* stream) {
    std::vector<std::byte> bytes(buffer.size);
    if (bytes.empty()) return bytes;
    if (kind == DeviceKind::Cpu) std::memcpy(bytes.data(), buffer.data, bytes.size());
#ifdef CAIRN_HAS_CUDA
    if (kind == DeviceKind::Cuda) {
        auto* const on = static_cast<cudaStream_t>(stream);
        cudaPointerAttributes where{};
        EXPECT_EQ(cudaPointerGetAttributes(&where, buffer.data), cudaSuccess);
        EXPECT_EQ(where.type, cudaMemoryTypeDevice);
        EXPECT_EQ(cudaMemcpyAsync(bytes.data(), buffer.data, bytes.size(), cudaMemcpyDeviceToHost, on),
                  cudaSuccess);
        EXPECT_EQ(cudaStreamSynchronize(on), cudaSuccess);
    }
#endif
#ifdef CAIRN_HAS_WEBGPU
    if (kind == DeviceKind::WebGpu) read_buffer(*gpu, buffer, bytes);
#endif
    return bytes;
}

Frame::Frame(const RenderPoses& published, const WebGpu* gpu)
    : poses(published),
      previous(fetch<RenderPose>(poses.previous, poses.device, gpu, poses.cuda_stream)),
      current(fetch<RenderPose>(poses.current, poses.device, gpu, poses.cuda_stream)),
      visual_bodies(fetch<std::uint32_t>(poses.visual_bodies, poses.device, gpu, poses.cuda_stream)),
      matrices(fetch<Mat4>(poses.matrices, poses.device, gpu, poses.cuda_stream)),
      bounds(fetch<RenderBounds>(poses.bounds, poses.device, gpu, poses.cuda_stream)) {}

OwnBuffer::OwnBuffer(std::size_t size, DeviceKind kind, std::shared_ptr<WebGpu> gpu)
    : kind_(kind), gpu_(std::move(gpu)), range_{.size = size} {
    if (kind == DeviceKind::Cpu) {
        const auto bytes = std::make_shared<std::vector<std::byte>>(size);
        range_.data = bytes->data();
        memory_ = bytes;
    }
#ifdef CAIRN_HAS_CUDA
    if (kind == DeviceKind::Cuda) {
        EXPECT_EQ(cudaMalloc(&range_.data, size), cudaSuccess);
        EXPECT_EQ(cudaMemset(range_.data, 0, size), cudaSuccess);
        memory_ = {range_.data, cudaFree};
    }
#endif
#ifdef CAIRN_HAS_WEBGPU
    if (kind == DeviceKind::WebGpu) {
        range_.offset = 64;
        range_.webgpu =
            make_buffer(*gpu_, range_.offset + size, WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst)
                .release();
        memory_ = {range_.webgpu, wgpuBufferRelease};
    }
#endif
}

void* default_stream([[maybe_unused]] DeviceKind kind) {
#ifdef CAIRN_HAS_CUDA
    if (kind == DeviceKind::Cuda) return cudaStreamLegacy;
#endif
    return nullptr;
}

Body add_drifter(World& world, Vec3 position) {
    return world.add_body(
        {.position = position, .linear_velocity = {1 / dt, 0, 0}, .colliders = {aloof(ball(0.5f))}});
}

testing::AssertionResult is_at(const RenderPose& record, const Pose& pose) {
    // WebGPU may round the same sum differently in two kernels.
    constexpr float tolerance = 1e-4f;
    for (const Vec3 point : {Vec3{}, x_axis, y_axis}) {
        testing::AssertionResult result = is_near(record.position + rotate(record.rotation, point),
                                                  pose.position + rotate(pose.rotation, point), tolerance);
        if (!result) return result;
    }
    return testing::AssertionSuccess();
}

}  // namespace cairn::test
