/// Four floats that one item works on together. A CPU takes them in one instruction, with the same bits.
#pragma once

#include "kernel/group.hpp"
#include "kernel/vector.hpp"

namespace cairn::core {

struct alignas(16) Vec4 {
    float x, y, z, w;
};

CAIRN_INLINE Vec4 join(const Vec3& v, float w) { return {v.x, v.y, v.z, w}; }
CAIRN_INLINE Vec3 first_three(const Vec4& v) { return {v.x, v.y, v.z}; }

/// For a sum in fixed point.
CAIRN_INLINE u32 whole_steps(float steps) { return u32(i32(nearest_whole(steps))); }

#if defined(__CUDACC__) || defined(CAIRN_LOWERING)

CAIRN_INLINE Vec4 operator+(const Vec4& a, const Vec4& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}
CAIRN_INLINE Vec4 operator-(const Vec4& a, const Vec4& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w};
}
CAIRN_INLINE Vec4 operator*(float s, const Vec4& a) { return {s * a.x, s * a.y, s * a.z, s * a.w}; }

/// To four of the `words` of a group's memory.
template <class Sums>
CAIRN_INLINE void add_whole_steps(Sums& sums, u32 first, const Vec4& steps) {
    group_add(sums.words[first], whole_steps(steps.x));
    group_add(sums.words[first + 1u], whole_steps(steps.y));
    group_add(sums.words[first + 2u], whole_steps(steps.z));
    group_add(sums.words[first + 3u], whole_steps(steps.w));
}

#else

using PackedFloats = float __attribute__((vector_size(16)));
using PackedIntegers = i32 __attribute__((vector_size(16)));
using PackedWords = u32 __attribute__((vector_size(16)));

CAIRN_INLINE PackedFloats packed(const Vec4& v) { return __builtin_bit_cast(PackedFloats, v); }
CAIRN_INLINE Vec4 unpacked(PackedFloats v) { return __builtin_bit_cast(Vec4, v); }

CAIRN_INLINE Vec4 operator+(const Vec4& a, const Vec4& b) { return unpacked(packed(a) + packed(b)); }
CAIRN_INLINE Vec4 operator-(const Vec4& a, const Vec4& b) { return unpacked(packed(a) - packed(b)); }
CAIRN_INLINE Vec4 operator*(float s, const Vec4& a) { return unpacked(s * packed(a)); }

template <class Sums>
CAIRN_INLINE void add_whole_steps(Sums& sums, u32 first, const Vec4& steps) {
    const PackedFloats whole = (packed(steps) + whole_shift) - whole_shift;
    PackedWords words;
    __builtin_memcpy(&words, &sums.words[first], sizeof words);
    words += PackedWords(__builtin_convertvector(whole, PackedIntegers));
    __builtin_memcpy(&sums.words[first], &words, sizeof words);
}

#endif

}  // namespace cairn::core
