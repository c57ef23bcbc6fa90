#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <utility>
#include <vector>

#include "device/webgpu/gpu.hpp"

namespace cairn::core::webgpu {

/// One device's work, in order. It is submitted at once, or recorded into the application's encoder.
class Commands {
public:
    explicit Commands(Gpu& gpu) : gpu_(gpu) {}

    [[nodiscard]] Gpu& gpu() const { return gpu_; }

    /// Null says that the last one was submitted.
    void encode_into(WGPUCommandEncoder encoder);
    [[nodiscard]] bool is_encoding() const { return encoder_ != nullptr; }

    void add(const std::function<void(WGPUCommandEncoder)>& record);
    void write(WGPUBuffer buffer, std::size_t offset, std::span<const std::byte> bytes);
    /// Puts something off until the application's encoder has been submitted.
    void once_submitted(std::function<void()> action) { postponed_.push_back(std::move(action)); }

private:
    Gpu& gpu_;
    WGPUCommandEncoder encoder_ = nullptr;
    std::vector<std::function<void()>> postponed_;
};

}  // namespace cairn::core::webgpu
