#include "archive/shared_objects.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

#include "archive/checksum.hpp"

namespace cairn::core {

u32 SharedObjects::number_for(const void* key) const {
    const auto found = numbers_.find(key);
    return found != numbers_.end() ? found->second : count();
}

void SharedObjects::begin(std::size_t place) {
    if (!open_.empty()) open_.back().pieces.back().end = place;
    open_.push_back({count(), {{place, place}}});
    handles_.emplace_back();
}

void SharedObjects::end_reading(std::any handle) {
    handles_[open_.back().number] = std::move(handle);
    open_.pop_back();
}

std::optional<SharedObjects::Twin> SharedObjects::end_writing(std::any handle, const void* key,
                                                              std::span<const std::byte> bytes) {
    Definition definition = std::move(open_.back());
    open_.pop_back();
    definition.pieces.back().end = bytes.size();
    const std::size_t start = definition.pieces.front().begin;
    const u32 digest = definition.digest(bytes);

    // One that defines other objects is like none before it.
    const bool is_last = definition.number + 1 == count();
    const auto [first, last] = by_digest_.equal_range(digest);
    const auto twin = std::find_if(first, last, [&](const auto& earlier) {
        return is_last && handles_[earlier.second.number].type() == handle.type() &&
               earlier.second.reads(bytes.subspan(start), bytes);
    });
    const std::size_t next = twin != last ? start : bytes.size();
    if (!open_.empty()) open_.back().pieces.push_back({next, next});

    if (twin != last) {
        handles_.pop_back();
        twins_.push_back(std::move(handle));
        return Twin{numbers_[key] = twin->second.number, start};
    }
    handles_[numbers_[key] = definition.number] = std::move(handle);
    by_digest_.emplace(digest, std::move(definition));
    return std::nullopt;
}

/// Objects too large to be digested whole are also few.
u32 SharedObjects::Definition::digest(std::span<const std::byte> bytes) const {
    std::size_t left = 1u << 20u;
    u32 crc = 0;
    for (const auto& [begin, end] : pieces) {
        const std::size_t size = std::min(left, end - begin);
        crc = crc32(bytes.subspan(begin, size), crc);
        left -= size;
    }
    return crc;
}

bool SharedObjects::Definition::reads(std::span<const std::byte> text,
                                      std::span<const std::byte> bytes) const {
    for (const auto& [begin, end] : pieces) {
        if (text.size() < end - begin || std::memcmp(text.data(), bytes.data() + begin, end - begin) != 0)
            return false;
        text = text.subspan(end - begin);
    }
    return text.empty();
}

}  // namespace cairn::core
