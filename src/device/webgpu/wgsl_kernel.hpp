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

/// One word of the uniform buffer: how many elements lie from one world's part of a span to the next.
struct WgslStride {
    const char* name;
    std::size_t offset;
    std::size_t element_size;
};

/// Its entry points are `main`, for a lone world, and `main_in_worlds`. If it takes groups, the constant
/// `group_threads` sizes them.
struct WgslKernel {
    const char* name;
    const char* source;
    u32 items_per_group;
    std::span<const WgslBuffer> buffers;  ///< From binding 1 on.
    /// Binding 0 has the arguments, the strides, where the list of worlds starts in the arena, and the one
    /// world to run in if that is `none`.
    std::span<const WgslArgument> arguments;
    std::span<const WgslStride> strides;

    [[nodiscard]] bool takes_groups() const { return items_per_group == 1; }
    [[nodiscard]] std::size_t uniform_words() const { return arguments.size() + strides.size() + 2; }
};

}  // namespace cairn::core
