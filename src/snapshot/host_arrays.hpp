#pragma once

#include <cstdlib>
#include <memory>
#include <vector>

#include "world/storage.hpp"

namespace cairn::core {

/// One world's state arrays in host memory, as large as a storage's now are, and without the geometry.
class HostArrays {
public:
    /// They start as zeros.
    explicit HostArrays(const Storage& storage);

    [[nodiscard]] const State& state() const { return state_; }

    void download(Device& device, u32 world);
    void upload(Device& device, u32 world) const;

private:
    struct Free {
        void operator()(std::byte* bytes) const { std::free(bytes); }
    };
    struct Array {
        void* buffer;  ///< On the device.
        std::size_t size;
        std::unique_ptr<std::byte, Free> bytes;
    };

    std::vector<Array> arrays_;
    State state_{};
};

}  // namespace cairn::core
