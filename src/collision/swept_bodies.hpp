#pragma once

#include "kernel/word_vectors.hpp"
#include "state/bodies.hpp"

namespace cairn::core {

constexpr u32 fast_queue = 0;
constexpr u32 struck_queue = 1;

/// The bodies that this step sweeps.
struct SweptBodies {
    Queues queues;
    Span<u32> detours;  ///< Per body, the bits of six floats: its displacement once it has given way.
    /// Per leader of an articulation, the bits of the share of its motion that it must give up. Zero between
    /// steps.
    Span<Atomic> setbacks;

    CAIRN_INLINE u32 size() const { return queues.size(fast_queue) + queues.size(struck_queue); }

    CAIRN_INLINE u32 at(u32 i) const {
        const u32 fast = queues.size(fast_queue);
        return i < fast ? queues.at(fast_queue, i) : queues.at(struck_queue, i - fast);
    }

    /// Once it has made its last move of the step.
    CAIRN_INLINE void queue_if_fast(const Bodies& bodies, u32 body) const {
        const Spatial<float> moved = bodies.displacement(body);
        const BodyProperties& properties = bodies.properties[body];
        const float travel = length(moved.linear) + properties.reach * length(moved.angular);
        if (travel <= fast_share * properties.thickness) return;
        bodies.raise(body, body_flag::fast);
        queues.push(fast_queue, body);
    }

    CAIRN_INLINE Vec3 detour(u32 index) const { return load_vector(detours, 3u * index); }
    CAIRN_INLINE void set_detour(u32 index, const Vec3& v) const { store_vector(detours, 3u * index, v); }
};

}  // namespace cairn::core
