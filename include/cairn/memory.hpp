#pragma once

#include <cstdint>

namespace cairn {

/// Buffers grow by themselves, and their sizes never change a result.
struct MemoryOptions {
    std::uint32_t pairs = 0;       ///< Room reserved for nearby collider pairs; 0 estimates it.
    std::uint32_t contacts = 0;    ///< Room reserved for touching pairs; 0 estimates it.
    bool grow = true;              ///< If false, a step that needs more room than reserved fails.
    std::uint64_t max_bytes = 0;   ///< A cap on device memory; 0 for none.
    std::uint32_t events = 65536;  ///< A cap on unread events. Room is made only once some are asked for.
};

}  // namespace cairn
