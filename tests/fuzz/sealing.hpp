#pragma once

#include <cstring>
#include <span>
#include <vector>

#include "archive/checksum.hpp"

namespace cairn::test {

/// With a size and a checksum that fit, so that a mutation gets past the envelope.
inline std::vector<std::byte> sealed(std::span<const std::uint8_t> input) {
    constexpr std::size_t size_place = 12, least_size = 24;
    const auto given = std::as_bytes(input);
    std::vector<std::byte> bytes(given.begin(), given.end());
    const std::uint64_t size = bytes.size();
    if (size < least_size) return bytes;
    std::memcpy(&bytes[size_place], &size, sizeof size);
    const std::uint32_t checksum = core::crc32(std::span(bytes).first(size - sizeof checksum));
    std::memcpy(&bytes[size - sizeof checksum], &checksum, sizeof checksum);
    return bytes;
}

}  // namespace cairn::test
