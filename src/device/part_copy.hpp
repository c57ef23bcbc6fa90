#pragma once

#include <cstddef>

namespace cairn::core {

/// A `BufferCopy` in addresses and bytes.
struct PartCopy {
    std::byte* to;
    const std::byte* from;
    std::size_t to_stride;
    std::size_t from_stride;
    std::size_t copied;
    std::size_t written;  ///< What lies beyond `copied` is zeroed.
};

}  // namespace cairn::core
