#pragma once

#include <cstddef>

#include "publish/kernels.hpp"

namespace cairn::core {

struct ByteRange {
    std::size_t offset = 0, size = 0;
    friend bool operator==(const ByteRange&, const ByteRange&) = default;
};

/// Where each published array lies. They share one buffer, so that one upload carries them all.
struct RenderLayout {
    u32 worlds = 0;
    u32 rows = 0, slots = 0, skin_blocks = 0, motes = 0;  ///< In each world.
    ByteRange previous{}, current{}, visual_bodies{}, bounds{}, matrices{}, vertices{}, indices{},
        particles{};
    std::size_t size = 0;

    /// Throws `OutOfMemory` if kernels could not index so much.
    static RenderLayout of(u32 worlds, u32 rows, u32 slots, u32 skin_blocks, u32 motes, bool bounds,
                           bool matrices);

    [[nodiscard]] Packing packing(void* buffer, Span<u32> world_number) const;

    friend bool operator==(const RenderLayout&, const RenderLayout&) = default;
};

}  // namespace cairn::core
