/// Where each world's part of a buffer lies.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

#include "device/device.hpp"
#include "device/part_copy.hpp"

namespace cairn::core {

struct Parts {
    std::size_t size = 0;    ///< Of one part.
    std::size_t stride = 0;  ///< From one to the next: 0 in a shared buffer.
    u32 worlds = 0;          ///< 0 in a shared buffer.

    /// With a stride that is a multiple of `alignment`. Nothing, if they would not fit the address space.
    static std::optional<Parts> lay_out(std::size_t size, u32 worlds, std::size_t alignment);

    [[nodiscard]] std::size_t total() const { return worlds == 0 ? size : stride * worlds; }
    /// Throws if the world has no part.
    void require(u32 world) const;
    [[nodiscard]] std::size_t offset_of(u32 world) const {
        require(world);
        return stride * world;
    }
};

/// The parts of all buffers, for the devices whose handles are addresses.
class PartTable {
public:
    void add(const void* buffer, const Parts& parts) { parts_[buffer] = parts; }
    void remove(const void* buffer) noexcept { parts_.erase(buffer); }

    /// Null counts as an empty, shared buffer.
    [[nodiscard]] Parts parts_of(const void* buffer) const;
    [[nodiscard]] std::byte* address(void* buffer, u32 world) const;
    /// Throws unless the first `worlds` worlds have parts in both buffers.
    [[nodiscard]] PartCopy resolve(const BufferCopy& copy, u32 worlds = 1) const;

    /// The kernel struct as the dispatch's one world sees it.
    [[nodiscard]] std::vector<std::byte> arguments_in_world(const Dispatch& dispatch) const;
    /// Of each of the kernel's spans.
    [[nodiscard]] std::vector<std::size_t> strides(const Dispatch& dispatch) const;

private:
    std::unordered_map<const void*, Parts> parts_;
};

}  // namespace cairn::core
