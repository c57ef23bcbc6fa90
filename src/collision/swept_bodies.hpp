#pragma once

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

    CAIRN_INLINE Vec3 detour(u32 index) const {
        return {float_of(detours[3u * index]), float_of(detours[3u * index + 1u]),
                float_of(detours[3u * index + 2u])};
    }

    CAIRN_INLINE void set_detour(u32 index, const Vec3& v) const {
        detours[3u * index] = bits_of(v.x);
        detours[3u * index + 1u] = bits_of(v.y);
        detours[3u * index + 2u] = bits_of(v.z);
    }
};

}  // namespace cairn::core
