#include "archive/checksum.hpp"

#include <array>
#include <cstdint>
#include <cstring>

namespace cairn::core {
namespace {

/// Table k holds the remainder of each byte that has k more behind it, so that eight are taken at a time.
constexpr auto crc_tables = [] {
    std::array<std::array<u32, 256>, 8> tables{};
    for (u32 byte = 0; byte < 256; ++byte) {
        u32 remainder = byte;
        for (auto& table : tables) {
            for (int bit = 0; bit < 8; ++bit)
                remainder = (remainder >> 1u) ^ ((remainder & 1u) * 0xedb88320u);
            table[byte] = remainder;
        }
    }
    return tables;
}();

}  // namespace

u32 crc32(std::span<const std::byte> bytes, u32 so_far) {
    u32 crc = ~so_far;
    for (; bytes.size() >= 8; bytes = bytes.subspan(8)) {
        std::uint64_t word = 0;
        std::memcpy(&word, bytes.data(), sizeof word);
        word ^= crc;
        const auto part = [&](u32 k) { return crc_tables[7 - k][(word >> (8 * k)) & 0xffu]; };
        crc = part(0) ^ part(1) ^ part(2) ^ part(3) ^ part(4) ^ part(5) ^ part(6) ^ part(7);
    }
    for (const std::byte byte : bytes) crc = (crc >> 8u) ^ crc_tables[0][(crc ^ u32(byte)) & 0xffu];
    return ~crc;
}

}  // namespace cairn::core
