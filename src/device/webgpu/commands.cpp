#include "device/webgpu/commands.hpp"

#include <utility>

namespace cairn::core::webgpu {

void Commands::encode_into(WGPUCommandEncoder encoder) {
    encoder_ = nullptr;
    const std::vector<std::function<void()>> actions = std::exchange(postponed_, {});
    gpu_.throw_if_lost();
    for (const std::function<void()>& action : actions) action();
    encoder_ = encoder;
}

void Commands::add(const std::function<void(WGPUCommandEncoder)>& record) {
    if (is_encoding()) {
        gpu_.encode(encoder_, record);
    } else {
        gpu_.submit(record);
    }
}

void Commands::write(WGPUBuffer buffer, std::size_t offset, std::span<const std::byte> bytes) {
    if (!is_encoding()) {
        gpu_.write(buffer, offset, bytes);
        return;
    }
    // The queue's writes would overtake all that is in the encoder, so these wait in a buffer of their own.
    const Buffer parcel = gpu_.buffer(bytes.size(), WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst);
    gpu_.write(parcel.get(), 0, bytes);
    add([&](WGPUCommandEncoder encoder) {
        wgpuCommandEncoderCopyBufferToBuffer(encoder, parcel.get(), 0, buffer, offset, bytes.size());
    });
}

}  // namespace cairn::core::webgpu
