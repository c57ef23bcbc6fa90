#pragma once

#include <cstdlib>
#include <memory>
#include <span>
#include <vector>

#include "world/host.hpp"

namespace cairn::core {

/// The state arrays of a run of worlds in host memory, laid out as on the device, and without the geometry.
class HostArrays {
public:
    /// They start as zeros.
    HostArrays(Host& host, u32 first_world, u32 count);

    /// How many worlds to move at a time, so that trips to the device are few and copies stay small.
    static u32 run_length(Host& host);

    [[nodiscard]] State state_of(u32 world) const;

    /// From the host's storage, or from an `Image` of it.
    void download(std::span<const Allocation> source);
    void upload() const;

private:
    struct Free {
        void operator()(std::byte* bytes) const { std::free(bytes); }
    };
    struct Array {
        std::size_t stride = 0;
        std::unique_ptr<std::byte, Free> bytes{};  ///< Null for what is not a world's own state.
    };
    /// The same range of each world's part.
    struct Read {
        const Array* to;
        std::size_t offset, size, stride;
        std::unique_ptr<Readback> readback;
    };

    void receive(const std::vector<Read>& reads) const;
    [[nodiscard]] std::size_t extent(const Allocation& allocation) const;

    Host& host_;
    u32 first_, count_;
    std::vector<Array> arrays_;  ///< In the order of the storage's.
};

}  // namespace cairn::core
