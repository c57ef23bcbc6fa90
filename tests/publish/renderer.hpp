/// Stands for a renderer, which reaches the published buffers through CUDA's and WebGPU's own calls.
#pragma once

#include <algorithm>
#include <cstring>

#include "world/fixture.hpp"

namespace cairn::test {

/// `gpu` is the device of a WebGPU buffer, and `stream` the one to read a CUDA buffer on.
std::vector<std::byte> fetch_bytes(const RenderBuffer& buffer, DeviceKind kind, const WebGpu* gpu,
                                   void* stream = nullptr);

template <class T>
std::vector<T> fetch(const RenderBuffer& buffer, DeviceKind kind, const WebGpu* gpu, void* stream = nullptr) {
    const std::vector<std::byte> bytes = fetch_bytes(buffer, kind, gpu, stream);
    std::vector<T> items(bytes.size() / sizeof(T));
    if (!items.empty()) std::memcpy(items.data(), bytes.data(), items.size() * sizeof(T));
    return items;
}

/// All that was published, on the host.
struct Frame {
    Frame(const RenderPoses& published, const WebGpu* gpu);

    /// Whether the body has the same pose in both buffers, so that nothing blends.
    [[nodiscard]] bool is_still(std::uint32_t row) const { return previous.at(row) == current.at(row); }

    RenderPoses poses;
    std::vector<RenderPose> previous, current;
    std::vector<std::uint32_t> visual_bodies;
    std::vector<Mat4> matrices;
    std::vector<RenderBounds> bounds;
};

/// Publishes a world or an ensemble.
Frame frame_of(auto& source, const PublishOptions& options = {}) {
    return {source.publish(options), (options.renderer ? options.renderer : source.webgpu()).get()};
}

/// A zeroed buffer of the renderer's own.
class OwnBuffer {
public:
    OwnBuffer(std::size_t size, DeviceKind kind, std::shared_ptr<WebGpu> gpu);

    [[nodiscard]] const RenderBuffer& range() const { return range_; }
    template <class T>
    [[nodiscard]] std::vector<T> items() const {
        return fetch<T>(range_, kind_, gpu_.get());
    }

private:
    DeviceKind kind_;
    std::shared_ptr<WebGpu> gpu_;
    std::shared_ptr<void> memory_;
    RenderBuffer range_;
};

/// CUDA's default stream, which `OwnBuffer` is read on. Null on other devices.
void* default_stream(DeviceKind kind);

inline Vec3 transformed(const Mat4& m, Vec3 p) {
    return {m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12], m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13],
            m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]};
}

/// A ball that moves along X by a metre in each step, where there is no gravity.
Body add_drifter(World& world, Vec3 position = {});

testing::AssertionResult is_at(const RenderPose& record, const Pose& pose);

}  // namespace cairn::test
