/// What the links of articulations carry from step to step, by body id. Words need no WebGPU binding.
#pragma once

#include "kernel/transform.hpp"
#include "kernel/word_vectors.hpp"

namespace cairn::core {

/// Where each part begins in a link's words.
namespace link_word {
constexpr u32 skeleton = 0;
constexpr u32 leader = 1;
constexpr u32 index = 2;
constexpr u32 first_number = 3;  ///< The words before follow from the host's registry.
constexpr u32 position = 3;
constexpr u32 rates = 7;
constexpr u32 friction = 10;
constexpr u32 kick = 13;
constexpr u32 count = 19;
}  // namespace link_word

struct LinkMemory {
    Span<u32> words;

    CAIRN_INLINE u32 at(u32 body, u32 word) const { return body * link_word::count + word; }

    /// The address of its articulation's.
    CAIRN_INLINE u32 skeleton(u32 body) const { return words[at(body, link_word::skeleton)]; }
    CAIRN_INLINE u32 leader(u32 body) const { return words[at(body, link_word::leader)]; }
    CAIRN_INLINE u32 index(u32 body) const { return words[at(body, link_word::index)]; }

    CAIRN_INLINE void join(u32 body, u32 skeleton, u32 leader, u32 index) const {
        words[at(body, link_word::skeleton)] = skeleton;
        words[at(body, link_word::leader)] = leader;
        words[at(body, link_word::index)] = index;
        for (u32 k = link_word::first_number; k < link_word::count; ++k) words[at(body, k)] = 0u;
    }

    /// Of the joint to its parent: see dynamics/articulations/kinematics.hpp.
    CAIRN_INLINE Quat position(u32 body) const {
        const Vec3 v = load_vector(words, at(body, link_word::position));
        return {v.x, v.y, v.z, float_of(words[at(body, link_word::position + 3u)])};
    }
    CAIRN_INLINE void set_position(u32 body, const Quat& q) const {
        store_vector(words, at(body, link_word::position), {q.x, q.y, q.z});
        words[at(body, link_word::position + 3u)] = bits_of(q.w);
    }

    /// This and the next have a number for each of that joint's degrees of freedom.
    CAIRN_INLINE Vec3 rates(u32 body) const { return load_vector(words, at(body, link_word::rates)); }
    CAIRN_INLINE void set_rates(u32 body, const Vec3& v) const {
        store_vector(words, at(body, link_word::rates), v);
    }

    CAIRN_INLINE float friction(u32 body, u32 k) const {
        return float_of(words[at(body, link_word::friction + k)]);
    }
    CAIRN_INLINE void set_friction(u32 body, u32 k, float force) const {
        words[at(body, link_word::friction + k)] = bits_of(force);
    }

    /// The impulses that wait for the next step.
    CAIRN_INLINE Vec3 linear_kick(u32 body) const { return load_vector(words, at(body, link_word::kick)); }
    CAIRN_INLINE Vec3 angular_kick(u32 body) const {
        return load_vector(words, at(body, link_word::kick + 3u));
    }
    CAIRN_INLINE void set_kick(u32 body, const Vec3& linear, const Vec3& angular) const {
        store_vector(words, at(body, link_word::kick), linear);
        store_vector(words, at(body, link_word::kick + 3u), angular);
    }
};

}  // namespace cairn::core
