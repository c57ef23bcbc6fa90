/// The compiler's vector types, and the few operations on them that need an instruction set's own names.
/// A width that the instruction set lacks still works, lane by lane.
#pragma once

#include <utility>

#if defined(__AVX2__)
#include <immintrin.h>
#elif defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

#include "kernel/base.hpp"

namespace cairn::core::simd {

#if defined(__AVX512F__)
constexpr u32 native_lanes = 16;
#elif defined(__AVX2__)
constexpr u32 native_lanes = 8;
#else
constexpr u32 native_lanes = 4;
#endif

template <class T, u32 W>
struct VectorOf {
    // NOLINTNEXTLINE(modernize-use-using): g++ drops the attribute from a dependent alias.
    typedef T Type __attribute__((vector_size(sizeof(T) * W)));
};

template <u32 W>
using Floats = typename VectorOf<float, W>::Type;
template <u32 W>
using Words = typename VectorOf<u32, W>::Type;
/// Each lane is 0 or -1.
template <u32 W>
using Flags = typename VectorOf<i32, W>::Type;

template <class Vector>
constexpr u32 lanes_in = sizeof(Vector) / 4;

template <class Vector>
CAIRN_INLINE Vector min(Vector a, Vector b) {
    return a < b ? a : b;
}
template <class Vector>
CAIRN_INLINE Vector max(Vector a, Vector b) {
    return a > b ? a : b;
}
template <class Vector>
CAIRN_INLINE Vector sqrt(Vector a) {
    for (u32 i = 0; i < lanes_in<Vector>; ++i) a[i] = __builtin_sqrtf(a[i]);
    return a;
}
/// Bit i is lane i's flag.
template <class Vector>
CAIRN_INLINE u32 pack_flags(Vector flags) {
    u32 bits = 0;
    for (u32 i = 0; i < lanes_in<Vector>; ++i) bits |= u32(flags[i]) & (1u << i);
    return bits;
}

// x86's min and max are the comparisons above, NaNs and zeros included; NEON's are not.
#ifdef __SSE2__
CAIRN_INLINE Floats<4> min(Floats<4> a, Floats<4> b) { return _mm_min_ps(a, b); }
CAIRN_INLINE Floats<4> max(Floats<4> a, Floats<4> b) { return _mm_max_ps(a, b); }
CAIRN_INLINE Floats<4> sqrt(Floats<4> a) { return _mm_sqrt_ps(a); }
CAIRN_INLINE u32 pack_flags(Flags<4> flags) { return u32(_mm_movemask_ps(__m128(flags))); }
#elif defined(__aarch64__)
CAIRN_INLINE Floats<4> sqrt(Floats<4> a) { return Floats<4>(vsqrtq_f32(float32x4_t(a))); }
CAIRN_INLINE u32 pack_flags(Flags<4> flags) { return vaddvq_u32(uint32x4_t(flags & Flags<4>{1, 2, 4, 8})); }
#elif defined(__wasm_simd128__)
// The pseudo-minimum of b and a is a < b ? a : b, and likewise the maximum.
CAIRN_INLINE Floats<4> min(Floats<4> a, Floats<4> b) {
    return Floats<4>(wasm_f32x4_pmin(v128_t(b), v128_t(a)));
}
CAIRN_INLINE Floats<4> max(Floats<4> a, Floats<4> b) {
    return Floats<4>(wasm_f32x4_pmax(v128_t(b), v128_t(a)));
}
CAIRN_INLINE Floats<4> sqrt(Floats<4> a) { return Floats<4>(wasm_f32x4_sqrt(v128_t(a))); }
CAIRN_INLINE u32 pack_flags(Flags<4> flags) { return wasm_i32x4_bitmask(v128_t(flags)); }
#endif

#ifdef __AVX2__
CAIRN_INLINE Floats<8> min(Floats<8> a, Floats<8> b) { return _mm256_min_ps(a, b); }
CAIRN_INLINE Floats<8> max(Floats<8> a, Floats<8> b) { return _mm256_max_ps(a, b); }
CAIRN_INLINE Floats<8> sqrt(Floats<8> a) { return _mm256_sqrt_ps(a); }
CAIRN_INLINE u32 pack_flags(Flags<8> flags) { return u32(_mm256_movemask_ps(__m256(flags))); }
CAIRN_INLINE Floats<8> join(Floats<4> low, Floats<4> high) { return _mm256_set_m128(high, low); }
CAIRN_INLINE Floats<4> low_half(Floats<8> a) { return _mm256_castps256_ps128(a); }
CAIRN_INLINE Floats<4> high_half(Floats<8> a) { return _mm256_extractf128_ps(a, 1); }
#endif

#ifdef __AVX512F__
// With a full mask, because the plain forms draw a false warning of uninitialised use from g++ 12.
CAIRN_INLINE Floats<16> min(Floats<16> a, Floats<16> b) { return _mm512_maskz_min_ps(0xffff, a, b); }
CAIRN_INLINE Floats<16> max(Floats<16> a, Floats<16> b) { return _mm512_maskz_max_ps(0xffff, a, b); }
CAIRN_INLINE Floats<16> sqrt(Floats<16> a) { return _mm512_maskz_sqrt_ps(0xffff, a); }
CAIRN_INLINE u32 pack_flags(Flags<16> flags) { return _mm512_movepi32_mask(__m512i(flags)); }
CAIRN_INLINE Floats<16> join(Floats<8> low, Floats<8> high) {
    return _mm512_insertf32x8(_mm512_castps256_ps512(low), high, 1);
}
CAIRN_INLINE Floats<8> low_half(Floats<16> a) { return _mm512_extractf32x8_ps(a, 0); }
CAIRN_INLINE Floats<8> high_half(Floats<16> a) { return _mm512_extractf32x8_ps(a, 1); }
#endif

template <class Vector, class T, u32... lane>
CAIRN_INLINE Vector broadcast(T x, std::integer_sequence<u32, lane...> /*lanes*/) {
    return Vector{(static_cast<void>(lane), x)...};
}

template <u32 W, class T>
CAIRN_INLINE auto broadcast(T x) {
    return broadcast<typename VectorOf<T, W>::Type>(x, std::make_integer_sequence<u32, W>());
}

template <auto source, class Vector, u32... lane>
CAIRN_INLINE Vector shuffle(Vector a, Vector b, std::integer_sequence<u32, lane...> /*lanes*/) {
    constexpr u32 width = sizeof...(lane);
#ifdef __clang__
    return __builtin_shufflevector(a, b, source(lane, width)...);
#else
    constexpr Words<width> sources = {source(lane, width)...};
    return __builtin_shuffle(a, b, sources);
#endif
}

/// Lane i of the result is lane `source(i, width)` of a and b laid end to end.
template <auto source, class Vector>
CAIRN_INLINE Vector shuffle(Vector a, Vector b) {
    return shuffle<source>(a, b, std::make_integer_sequence<u32, lanes_in<Vector>>());
}

}  // namespace cairn::core::simd
