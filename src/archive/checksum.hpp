#pragma once

#include <cstddef>
#include <span>

#include "kernel/base.hpp"

namespace cairn::core {

/// That of zlib and PNG. `so_far` is the result for the bytes that came before these.
u32 crc32(std::span<const std::byte> bytes, u32 so_far = 0);

}  // namespace cairn::core
