#pragma once

#include <algorithm>
#include <cairn/error.hpp>
#include <string>

#include "world/storage.hpp"

namespace cairn::core {

/// Scratch memory on a device, which only grows.
template <class T>
class DeviceArray {
public:
    DeviceArray(Device& device, const char* name) : device_(device), name_(name) {}
    ~DeviceArray() {
        if (span_.data != nullptr) device_.release(span_.data);
    }
    DeviceArray(const DeviceArray&) = delete;
    DeviceArray& operator=(const DeviceArray&) = delete;

    /// Growth loses the contents. Throws `OutOfMemory`.
    Span<T> reserve(std::size_t count) {
        if (count <= capacity_ && span_.data != nullptr) return span_;
        for (const std::size_t size : {std::max<std::size_t>({count, 2 * capacity_, 16}), count}) {
            const std::size_t bytes = capped_product(size, sizeof(T));
            void* buffer = size <= max_items ? device_.allocate(bytes, elements_of<T>) : nullptr;
            if (buffer == nullptr) continue;
            if (span_.data != nullptr) device_.release(span_.data);
            span_.data = static_cast<T*>(buffer);
            capacity_ = size;
            return span_;
        }
        throw Error(ErrorCode::OutOfMemory, std::string("the buffer of ") + name_ + " needs " +
                                                std::to_string(capped_product(count, sizeof(T))) +
                                                " bytes or more, which the device cannot provide");
    }

    Span<T> assign(std::span<const T> items) {
        reserve(items.size());
        if (!items.empty()) upload(device_, span_, 0, items);
        return span_;
    }

    [[nodiscard]] std::unique_ptr<Readback> request(std::size_t first, std::size_t count) const {
        return device_.read(span_.data, first * sizeof(T), count * sizeof(T));
    }

    [[nodiscard]] Span<T> span() const { return span_; }
    [[nodiscard]] u32 capacity() const { return u32(capacity_); }

private:
    static constexpr std::size_t max_items = std::size_t{1} << 27u;

    Device& device_;
    const char* name_;
    Span<T> span_{};
    std::size_t capacity_ = 0;
};

}  // namespace cairn::core
