#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "device/parts.hpp"
#include "device/webgpu/commands.hpp"

namespace cairn::core::webgpu {

/// What `Span::data` points to on this device.
struct Allocation {
    Buffer own;  ///< Null for words, which lie in the arena.
    std::size_t offset = 0;
    Parts parts;

    /// Where a world's part starts, in its own buffer or the arena.
    [[nodiscard]] std::size_t start_of(u32 world) const { return offset + parts.offset_of(world); }
};

inline Span<u32> words_of(const Allocation* words) {
    return {static_cast<u32*>(const_cast<void*>(static_cast<const void*>(words)))};
}

/// A device's buffers. Words share one, the arena, and keep their offsets in it when it grows.
class Memory {
public:
    explicit Memory(Commands& commands);

    /// Zeroed. Null if the adapter cannot provide or bind so much.
    Allocation* allocate(std::size_t part_size, Elements elements, u32 worlds = 0);
    void release(const void* handle) noexcept;

    /// Throws unless the handle is a live one of this device, with these bytes after the start of the world's
    /// part.
    [[nodiscard]] const Allocation& find(const void* handle, std::size_t offset = 0, std::size_t size = 0,
                                         u32 world = 0) const;

    void write(const Allocation& to, std::size_t offset, std::span<const std::byte> bytes, u32 world = 0) {
        commands_.write(buffer_of(to), to.start_of(world) + offset, bytes);
    }

    [[nodiscard]] WGPUBuffer buffer_of(const Allocation& allocation) const {
        return allocation.own ? allocation.own.get() : arena();
    }
    /// Null until there are words.
    [[nodiscard]] WGPUBuffer arena() const { return arena_.get(); }
    /// Changes whenever the arena moves to a new buffer.
    [[nodiscard]] std::size_t arena_size() const { return arena_size_; }

private:
    std::optional<std::size_t> take_range(std::size_t size);
    void free_range(std::size_t offset, std::size_t size);
    bool grow_arena(std::size_t range_size);

    Commands& commands_;
    Gpu& gpu_;
    std::size_t binding_limit_;
    Buffer arena_;
    std::size_t arena_size_ = 0;
    std::size_t arena_untouched_ = 0;                 ///< From here on the arena is still zero.
    std::map<std::size_t, std::size_t> free_ranges_;  ///< Sizes by offset. No two are adjacent.
    std::unordered_map<const void*, std::unique_ptr<Allocation>> allocations_;
};

struct GiveBack {
    Memory* memory;
    void operator()(const Allocation* allocation) const { memory->release(allocation); }
};

/// Words for the device's own use.
using Scratch = std::unique_ptr<Allocation, GiveBack>;

/// Throws if there is no room. `purpose` completes "bytes to ...".
Scratch make_scratch(Memory& memory, std::size_t words, const char* purpose);

}  // namespace cairn::core::webgpu
