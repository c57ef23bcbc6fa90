/// Scalar maths that gives the same bits everywhere, and `float` seen as a single SIMD lane.
#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

constexpr float pi = 3.14159265358979f;

/// Stands in for infinity, which WGSL may assume away. Its square is still finite.
constexpr float huge = 1e18f;

CAIRN_INLINE float min(float a, float b) { return a < b ? a : b; }
CAIRN_INLINE float max(float a, float b) { return a > b ? a : b; }
CAIRN_INLINE u32 min(u32 a, u32 b) { return a < b ? a : b; }
CAIRN_INLINE u32 max(u32 a, u32 b) { return a > b ? a : b; }
CAIRN_INLINE float clamp(float x, float low, float high) { return min(max(x, low), high); }

/// -1 or 1. Both zeros give 1: no result may depend on the sign of a zero.
CAIRN_INLINE float sign_of(float x) { return x < 0.0f ? -1.0f : 1.0f; }

CAIRN_INLINE bool is_finite(float x) { return (bits_of(x) & 0x7f800000u) != 0x7f800000u; }

CAIRN_INLINE u32 divide_up(u32 n, u32 divisor) { return (n + divisor - 1u) / divisor; }

/// Scrambles a word, one to one. The constants are those of MurmurHash3's finaliser.
CAIRN_INLINE u32 scramble(u32 x) {
    x = (x ^ (x >> 16u)) * 0x85ebca6bu;
    x = (x ^ (x >> 13u)) * 0xc2b2ae35u;
    return x ^ (x >> 16u);
}

struct SinCos {
    float sin, cos;
};

/// Within 2e-7 for angles of a few turns: Taylor series about the nearest quarter turn.
CAIRN_KERNEL SinCos sin_cos(float angle) {
    const i32 quarter = i32(clamp(angle * (2.0f / pi), -1e9f, 1e9f) + 0.5f * sign_of(angle));
    // π/2 in two parts, the first so short that its multiples are exact.
    const float x =
        clamp((angle - float(quarter) * 1.5703125f) - float(quarter) * 4.83826795e-4f, -1.0f, 1.0f);
    const float xx = x * x;
    const float s =
        x + x * xx * (-1.0f / 6.0f + xx * (1.0f / 120.0f + xx * (-1.0f / 5040.0f + xx * (1.0f / 362880.0f))));
    const float c =
        1.0f + xx * (-0.5f + xx * (1.0f / 24.0f + xx * (-1.0f / 720.0f + xx * (1.0f / 40320.0f))));
    const u32 quadrant = u32(quarter) & 3u;
    if (quadrant == 0u) return {s, c};
    if (quadrant == 1u) return {c, -s};
    if (quadrant == 2u) return {-s, -c};
    return {-c, s};
}

/// What goes with a lane type `Real`: its lane count, and integers of as many lanes. See lanes.hpp.
template <class Real>
struct LaneTraits {
    using Word = u32;
    using Mask = bool;
    static constexpr u32 count = 1;
};

template <class Real>
using Word = typename LaneTraits<Real>::Word;

CAIRN_INLINE float select(bool condition, float yes, float no) { return condition ? yes : no; }
CAIRN_INLINE u32 select(bool condition, u32 yes, u32 no) { return condition ? yes : no; }
CAIRN_INLINE bool any(bool condition) { return condition; }
CAIRN_INLINE bool both(bool a, bool b) { return a && b; }
CAIRN_INLINE bool either(bool a, bool b) { return a || b; }
CAIRN_INLINE float lane(float x, u32 /*index*/) { return x; }
CAIRN_INLINE u32 lane(u32 x, u32 /*index*/) { return x; }
CAIRN_INLINE void set_lane(u32& x, u32 /*index*/, u32 value) { x = value; }
CAIRN_INLINE void set_lane(float& x, u32 /*index*/, float value) { x = value; }

template <class Real>
CAIRN_INLINE typename LaneTraits<Real>::Mask has_bit(Word<Real> bits, u32 bit) {
    return (bits & Word<Real>(bit)) != Word<Real>(0u);
}

template <class Real>
CAIRN_INLINE u32 bits_in_any_lane(Word<Real> bits) {
    u32 all = 0;
    for (u32 k = 0; k < LaneTraits<Real>::count; ++k) all |= lane(bits, k);
    return all;
}

/// These three move a run of words, one for each lane.
CAIRN_INLINE void load_run(float& to, Span<u32> words, u32 first) { to = float_of(words[first]); }
CAIRN_INLINE void load_run(u32& to, Span<u32> words, u32 first) { to = words[first]; }
CAIRN_INLINE void store_run(Span<u32> words, u32 first, float from) { words[first] = bits_of(from); }

/// Loads one record per lane.
template <class Record>
CAIRN_INLINE Record gather(Span<Record> records, u32 index) {
    return records[index];
}

/// Stores one record per lane, where the condition holds.
template <class Record>
CAIRN_INLINE void scatter(Span<Record> records, u32 index, bool condition, const Record& value) {
    if (condition) records[index] = value;
}

}  // namespace cairn::core
