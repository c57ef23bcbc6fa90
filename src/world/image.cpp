#include "world/image.hpp"

#include <cairn/error.hpp>
#include <string>

namespace cairn::core {
namespace {

/// Overwrites the state of worlds with that of `sources`, if there are any, and clears their caches.
void overwrite(Device& device, const Storage& storage, std::span<const Allocation> sources,
               const Moves& moves) {
    std::vector<BufferCopy> copies;
    for (std::size_t i = 0; i < storage.allocations().size(); ++i) {
        const auto& [array, buffer] = storage.allocations()[i];
        if (array.role == Role::Cache) copies.push_back({buffer, nullptr});
        if (is_own_state(array) && !sources.empty() && sources[i].buffer != nullptr)
            copies.push_back({buffer, sources[i].buffer});
    }
    device.copy_worlds(copies, moves.list, moves.expected);
}

}  // namespace

Moves upload_moves(Device& device, const Storage& storage, std::span<const Move> moves) {
    std::vector<u32> words = {u32(moves.size())};
    for (const Move& move : moves) words.insert(words.end(), {move.to, move.from});
    upload<u32>(device, storage.arrays().staging.moves, 0, words);
    return {storage.arrays().staging.moves, u32(moves.size())};
}

void copy_state(Device& device, const Storage& storage, const Moves& moves) {
    overwrite(device, storage, storage.allocations(), moves);
}

void clear_caches(Device& device, const Storage& storage, u32 world) {
    const Move move = {world, world};
    overwrite(device, storage, {}, upload_moves(device, storage, {&move, 1}));
}

void Image::reserve(u32 slots) {
    slots = max(slots, slots_);
    std::vector<Allocation> next;
    for (const auto& [array, source] : storage_.allocations()) {
        Allocation& added = next.emplace_back(Allocation{array, nullptr});
        if (!is_own_state(array) || (!with_events_ && source == storage_.arrays().state.events.records.data))
            continue;
        const bool stays = slots == slots_ && allocations_[next.size() - 1].declaration.bytes == array.bytes;
        added.buffer = stays ? allocations_[next.size() - 1].buffer
                             : device_.allocate(array.bytes, array.elements, slots);
        if (added.buffer != nullptr) continue;
        release(next, allocations_);
        throw Error(ErrorCode::OutOfMemory, "the device has no room to copy " +
                                                std::to_string(array.bytes * slots) + " bytes of " +
                                                array.name);
    }
    for (std::size_t i = 0; i < allocations_.size(); ++i) {
        if (next[i].buffer != allocations_[i].buffer)
            device_.copy_parts(next[i].buffer, allocations_[i].buffer, slots_);
    }
    release(allocations_, next);
    allocations_ = std::move(next);
    slots_ = slots;
}

void Image::release(std::span<const Allocation> allocations, std::span<const Allocation> kept) const {
    for (std::size_t i = 0; i < allocations.size(); ++i) {
        void* buffer = allocations[i].buffer;
        if (buffer != nullptr && (kept.empty() || kept[i].buffer != buffer)) device_.release(buffer);
    }
}

void Image::save(const Moves& moves) {
    std::vector<BufferCopy> copies;
    for (std::size_t i = 0; i < allocations_.size(); ++i) {
        if (allocations_[i].buffer != nullptr)
            copies.push_back({allocations_[i].buffer, storage_.allocations()[i].buffer});
    }
    device_.copy_worlds(copies, moves.list, moves.expected);
}

void Image::restore(const Moves& moves) const { overwrite(device_, storage_, allocations_, moves); }

std::uint64_t Image::bytes() const {
    std::uint64_t total = 0;
    for (const auto& [array, buffer] : allocations_) total += buffer != nullptr ? array.bytes * slots_ : 0;
    return total;
}

}  // namespace cairn::core
