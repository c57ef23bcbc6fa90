#include "device/webgpu/memory.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <iterator>
#include <string>
#include <utility>

namespace cairn::core::webgpu {
namespace {

/// A renderer may take published poses for vertex attributes.
const WGPUBufferUsage storage = WGPUBufferUsage_Vertex | WGPUBufferUsage_Index | WGPUBufferUsage_Storage |
                                WGPUBufferUsage_CopySrc | WGPUBufferUsage_CopyDst;

/// A cache line of any GPU.
constexpr std::size_t granule = 128;
/// The least that a GPU fetches.
constexpr std::size_t sector = 32;
constexpr std::size_t smallest_arena = std::size_t{1} << 20u;

std::size_t padded(std::size_t size) { return std::max(granule, (size + granule - 1) / granule * granule); }

}  // namespace

Memory::Memory(Commands& commands)
    : commands_(commands),
      gpu_(commands.gpu()),
      binding_limit_(std::min(gpu_.limits().maxStorageBufferBindingSize, gpu_.limits().maxBufferSize) /
                     granule * granule) {}

Allocation* Memory::allocate(std::size_t part_size, Elements elements, u32 worlds) {
    // A kernel finds a part by the index of its first record, so records have no padding between parts.
    const std::optional<Parts> parts =
        Parts::lay_out(part_size, worlds, elements == Elements::Words ? sector : sizeof(u32));
    if (!parts || parts->total() > binding_limit_) return nullptr;
    const std::size_t size = parts->total();
    auto allocation = std::make_unique<Allocation>();
    allocation->parts = *parts;
    if (elements == Elements::Records) {
        allocation->own = gpu_.try_buffer(padded(size), storage);
        if (!allocation->own) return nullptr;
    } else {
        std::optional<std::size_t> offset = take_range(padded(size));
        if (!offset && grow_arena(padded(size))) offset = take_range(padded(size));
        if (!offset) return nullptr;
        allocation->offset = *offset;
        if (*offset < arena_untouched_) {
            commands_.add([&](WGPUCommandEncoder encoder) {
                wgpuCommandEncoderClearBuffer(encoder, arena(), *offset, padded(size));
            });
        }
        arena_untouched_ = std::max(arena_untouched_, *offset + padded(size));
    }
    Allocation* handle = allocation.get();
    allocations_.emplace(handle, std::move(allocation));
    return handle;
}

void Memory::release(const void* handle) noexcept {
    const auto found = allocations_.find(handle);
    if (found == allocations_.end()) return;
    if (const Allocation& allocation = *found->second; !allocation.own) {
        free_range(allocation.offset, padded(allocation.parts.total()));
    }
    allocations_.erase(found);
}

const Allocation& Memory::find(const void* handle, std::size_t offset, std::size_t size, u32 world) const {
    const auto found = allocations_.find(handle);
    if (found == allocations_.end()) {
        throw Error(ErrorCode::DeviceFailure, "a buffer was released, or is not this webgpu device's");
    }
    const Allocation& allocation = *found->second;
    const std::size_t room = allocation.parts.total() - allocation.parts.offset_of(world);
    if (offset > room || size > room - offset) {
        throw Error(ErrorCode::DeviceFailure, std::to_string(size) + " bytes at " + std::to_string(offset) +
                                                  " are outside a buffer of " + std::to_string(room));
    }
    return allocation;
}

std::optional<std::size_t> Memory::take_range(std::size_t size) {
    const auto fit =
        std::ranges::find_if(free_ranges_, [&](const auto& range) { return range.second >= size; });
    if (fit == free_ranges_.end()) return std::nullopt;
    const auto [offset, available] = *fit;
    free_ranges_.erase(fit);
    if (available > size) free_ranges_.emplace(offset + size, available - size);
    return offset;
}

void Memory::free_range(std::size_t offset, std::size_t size) {
    if (const auto after = free_ranges_.find(offset + size); after != free_ranges_.end()) {
        size += after->second;
        free_ranges_.erase(after);
    }
    const auto next = free_ranges_.lower_bound(offset);
    if (next != free_ranges_.begin() && std::prev(next)->first + std::prev(next)->second == offset) {
        std::prev(next)->second += size;
    } else {
        free_ranges_.emplace(offset, size);
    }
}

bool Memory::grow_arena(std::size_t range_size) {
    std::size_t used = arena_size_;
    if (!free_ranges_.empty()) {
        const auto [offset, size] = *free_ranges_.rbegin();
        if (offset + size == arena_size_) used = offset;
    }
    const std::size_t needed = used + range_size;
    if (needed > binding_limit_) return false;

    std::size_t size = std::min(binding_limit_, std::max({needed, 2 * arena_size_, smallest_arena}));
    Buffer grown = gpu_.try_buffer(size, storage);
    if (!grown) grown = gpu_.try_buffer(size = needed, storage);
    if (!grown) return false;
    if (used > 0) {
        commands_.add([&](WGPUCommandEncoder encoder) {
            wgpuCommandEncoderCopyBufferToBuffer(encoder, arena(), 0, grown.get(), 0, used);
        });
    }
    free_range(arena_size_, size - arena_size_);
    arena_ = std::move(grown);
    arena_size_ = size;
    arena_untouched_ = used;
    return true;
}

Scratch make_scratch(Memory& memory, std::size_t words, const char* purpose) {
    const std::size_t size = words * sizeof(u32);
    Scratch made(memory.allocate(size, Elements::Words), {&memory});
    if (!made) {
        throw Error(ErrorCode::OutOfMemory,
                    "webgpu has no room for " + std::to_string(size) + " bytes to " + purpose);
    }
    return made;
}

}  // namespace cairn::core::webgpu
