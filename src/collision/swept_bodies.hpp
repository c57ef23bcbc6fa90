#pragma once

#include "kernel/word_vectors.hpp"
#include "state/lists.hpp"

namespace cairn::core {

constexpr u32 fast_queue = 0;
constexpr u32 struck_queue = 1;

/// The bodies that this step sweeps.
struct SweptBodies {
    Queues queues;
    Span<u32> detours;  ///< Per body, the bits of six floats: its displacement once it has given way.

    CAIRN_INLINE u32 size() const { return queues.size(fast_queue) + queues.size(struck_queue); }

    CAIRN_INLINE u32 at(u32 i) const {
        const u32 fast = queues.size(fast_queue);
        return i < fast ? queues.at(fast_queue, i) : queues.at(struck_queue, i - fast);
    }

    CAIRN_INLINE Vec3 detour(u32 index) const { return load_vector(detours, 3u * index); }
    CAIRN_INLINE void set_detour(u32 index, const Vec3& v) const { store_vector(detours, 3u * index, v); }
};

}  // namespace cairn::core
