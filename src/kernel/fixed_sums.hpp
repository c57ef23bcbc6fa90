/// Sums that many threads add to. They are integers, so that their order does not matter.
#pragma once

#include "kernel/atomic.hpp"
#include "kernel/vector.hpp"

namespace cairn::core {

/// A number takes a coarse word for range, ±131,072, and a fine one for the remainder, in steps of 10⁻⁹.
constexpr float coarse_steps = 16384.0f;
constexpr float fine_steps = 65536.0f;

/// Taking a sum leaves zero.
struct FixedSums {
    Span<Atomic> words;

    CAIRN_KERNEL void add_number(u32 word, float value) const {
        const float scaled = clamp(value * coarse_steps, -2e9f, 2e9f);
        const i32 coarse = i32(scaled);
        const i32 fine = i32((scaled - float(coarse)) * fine_steps);
        if (coarse != 0) atomic_add(words[word], u32(coarse));
        if (fine != 0) atomic_add(words[word + 1u], u32(fine));
    }

    CAIRN_KERNEL float take_number(u32 word) const {
        const auto coarse = float(i32(atomic_exchange(words[word], 0u)));
        const auto fine = float(i32(atomic_exchange(words[word + 1u], 0u)));
        return (coarse + fine * (1.0f / fine_steps)) * (1.0f / coarse_steps);
    }

    CAIRN_KERNEL void add_vector(u32 word, const Vec3& value) const {
        add_number(word, value.x);
        add_number(word + 2u, value.y);
        add_number(word + 4u, value.z);
    }

    CAIRN_KERNEL Vec3 take_vector(u32 word) const {
        return {take_number(word), take_number(word + 2u), take_number(word + 4u)};
    }
};

}  // namespace cairn::core
