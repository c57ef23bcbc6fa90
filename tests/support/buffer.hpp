#pragma once

#include <cstring>
#include <new>
#include <span>
#include <vector>

#include "device/device.hpp"

namespace cairn::test {

template <class T>
std::vector<T> values_of(core::Readback& readback) {
    const std::span<const std::byte> bytes = readback.bytes();
    std::vector<T> values(bytes.size() / sizeof(T));
    if (!values.empty()) std::memcpy(values.data(), bytes.data(), bytes.size());
    return values;
}

/// An array on a device, for tests of kernels.
template <class T>
class Buffer {
public:
    /// With a part of `count` elements for each of the worlds, or if there are none, shared.
    Buffer(core::Device& device, std::size_t count, core::u32 worlds = 0)
        : device_(device),
          count_(count),
          handle_(device.allocate(count * sizeof(T), core::elements_of<T>, worlds)) {
        if (handle_ == nullptr) throw std::bad_alloc();
    }
    Buffer(core::Device& device, const std::vector<T>& values) : Buffer(device, values.size()) {
        write(values);
    }
    ~Buffer() { device_.release(handle_); }

    Buffer(const Buffer&) = delete;
    Buffer& operator=(const Buffer&) = delete;

    [[nodiscard]] void* handle() const { return handle_; }
    [[nodiscard]] core::Span<T> span() const { return {static_cast<T*>(handle_)}; }

    void write(const std::vector<T>& values, std::size_t first = 0, core::u32 world = 0) {
        device_.write(handle_, first * sizeof(T), std::as_bytes(std::span(values)), world);
    }

    /// Waits for the device.
    template <class As = T>
    [[nodiscard]] std::vector<As> read(core::u32 world = 0) const {
        return values_of<As>(*device_.read(handle_, 0, count_ * sizeof(T), world));
    }

private:
    core::Device& device_;
    std::size_t count_;
    void* handle_;
};

}  // namespace cairn::test
