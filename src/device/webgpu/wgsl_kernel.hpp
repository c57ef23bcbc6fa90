/// What tools/wgsl generates for a kernel. Offsets are in bytes, into the kernel struct.
#pragma once

#include <cstddef>
#include <span>

#include "kernel/base.hpp"

namespace cairn::core {

/// A storage binding: one span of records, or the arena that holds all spans of words.
struct WgslBuffer {
    static constexpr std::size_t arena = ~std::size_t{0};

    const char* name;
    std::size_t offset;  ///< Of the span, or `arena`.
    std::size_t element_size;
    bool written;
};

/// One word of the uniform buffer.
struct WgslArgument {
    enum class Kind {
        Scalar,
        Bool,
        Words,  ///< A span, which becomes its first word's index in the arena.
    };

    const char* name;
    std::size_t offset;
    Kind kind;
};

struct WgslKernel {
    const char* name;
    const char* source;
    u32 items_per_group;
    std::span<const WgslBuffer> buffers;      ///< From binding 1 on.
    std::span<const WgslArgument> arguments;  ///< In binding 0, if there are any.
};

}  // namespace cairn::core
