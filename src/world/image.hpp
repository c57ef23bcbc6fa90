#pragma once

#include <span>
#include <vector>

#include "world/storage.hpp"

namespace cairn::core {

/// A world to copy to and one to copy from. Either may be a slot of an image.
struct Move {
    u32 to, from;
};

/// A list of moves on the device, as `Device::copy_worlds` takes it.
struct Moves {
    Span<u32> list;
    u32 expected;
};

/// The list lasts until the next is made.
Moves upload_moves(Device& device, const Storage& storage, std::span<const Move> moves);

/// Copies state from world to world.
void copy_state(Device& device, const Storage& storage, const Moves& moves);
void clear_caches(Device& device, const Storage& storage, u32 world);

/// Slots on the device, each of which holds a copy of one world's state arrays. Geometry is not copied.
/// Storage only grows, and its new room is zeros, so a copy can be restored however old it is.
class Image {
public:
    Image(Device& device, const Storage& storage, bool with_events = true)
        : device_(device), storage_(storage), with_events_(with_events) {}
    ~Image() { release(allocations_, {}); }
    Image(const Image&) = delete;
    Image& operator=(const Image&) = delete;

    /// Makes room for so many worlds as they are now, and keeps what the slots hold. Throws `OutOfMemory`,
    /// and then has changed nothing.
    void reserve(u32 slots);

    void save(const Moves& moves);
    void restore(const Moves& moves) const;

    [[nodiscard]] u32 slots() const { return slots_; }
    [[nodiscard]] std::uint64_t bytes() const;
    /// In the order of the storage's. What is not a world's own state has no buffer.
    [[nodiscard]] std::span<const Allocation> allocations() const { return allocations_; }

private:
    void release(std::span<const Allocation> allocations, std::span<const Allocation> kept) const;

    Device& device_;
    const Storage& storage_;
    bool with_events_;
    std::vector<Allocation> allocations_;
    u32 slots_ = 0;
};

}  // namespace cairn::core
