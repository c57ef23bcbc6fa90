/// Floats, words and conditions in W SIMD lanes. Each lane gets the very bits that `float`, `u32` or `bool`
/// would. Operations are friends, so that templates find them late, and a scalar operand is broadcast.
#pragma once

#include <type_traits>

#include "kernel/lane_vectors.hpp"
#include "kernel/scalar.hpp"

namespace cairn::core {

template <u32 W>
struct Lanes;
template <u32 W>
struct LaneWords;

template <u32 W>
struct alignas(4 * W) LaneMask {
    simd::Flags<W> flags;

    friend CAIRN_INLINE LaneMask operator!(LaneMask a) { return {~a.flags}; }
    friend CAIRN_INLINE LaneMask both(LaneMask a, LaneMask b) { return {a.flags & b.flags}; }
    friend CAIRN_INLINE LaneMask either(LaneMask a, LaneMask b) { return {a.flags | b.flags}; }
    friend CAIRN_INLINE bool any(LaneMask a) { return simd::pack_flags(a.flags) != 0; }

    friend CAIRN_INLINE Lanes<W> select(LaneMask condition, Lanes<W> yes, Lanes<W> no) {
        return Lanes<W>(condition.flags ? yes.v : no.v);
    }
    friend CAIRN_INLINE LaneWords<W> select(LaneMask condition, LaneWords<W> yes, LaneWords<W> no) {
        return LaneWords<W>(condition.flags ? yes.v : no.v);
    }
};

template <u32 W>
struct alignas(4 * W) LaneWords {
    using Mask = LaneMask<W>;

    simd::Words<W> v;

    LaneWords() = default;
    CAIRN_INLINE explicit LaneWords(simd::Words<W> words) : v(words) {}
    template <class T, class = std::enable_if_t<std::is_integral_v<T> || std::is_enum_v<T>>>
    CAIRN_INLINE explicit(!std::is_same_v<T, u32>) LaneWords(T x) : v(simd::broadcast<W>(u32(x))) {}

    friend CAIRN_INLINE LaneWords operator+(LaneWords a, LaneWords b) { return LaneWords(a.v + b.v); }
    friend CAIRN_INLINE LaneWords operator-(LaneWords a, LaneWords b) { return LaneWords(a.v - b.v); }
    friend CAIRN_INLINE LaneWords operator*(LaneWords a, LaneWords b) { return LaneWords(a.v * b.v); }
    friend CAIRN_INLINE LaneWords operator&(LaneWords a, LaneWords b) { return LaneWords(a.v & b.v); }
    friend CAIRN_INLINE LaneWords operator|(LaneWords a, LaneWords b) { return LaneWords(a.v | b.v); }
    friend CAIRN_INLINE LaneWords operator^(LaneWords a, LaneWords b) { return LaneWords(a.v ^ b.v); }
    friend CAIRN_INLINE LaneWords operator<<(LaneWords a, LaneWords b) { return LaneWords(a.v << b.v); }
    friend CAIRN_INLINE LaneWords operator>>(LaneWords a, LaneWords b) { return LaneWords(a.v >> b.v); }
    friend CAIRN_INLINE LaneWords operator~(LaneWords a) { return LaneWords(~a.v); }
    friend CAIRN_INLINE void operator+=(LaneWords& a, LaneWords b) { a.v += b.v; }
    friend CAIRN_INLINE void operator-=(LaneWords& a, LaneWords b) { a.v -= b.v; }
    friend CAIRN_INLINE void operator&=(LaneWords& a, LaneWords b) { a.v &= b.v; }
    friend CAIRN_INLINE void operator|=(LaneWords& a, LaneWords b) { a.v |= b.v; }

    friend CAIRN_INLINE Mask operator==(LaneWords a, LaneWords b) { return {a.v == b.v}; }
    friend CAIRN_INLINE Mask operator!=(LaneWords a, LaneWords b) { return {a.v != b.v}; }
    friend CAIRN_INLINE Mask operator<(LaneWords a, LaneWords b) { return {a.v < b.v}; }
    friend CAIRN_INLINE Mask operator<=(LaneWords a, LaneWords b) { return {a.v <= b.v}; }
    friend CAIRN_INLINE Mask operator>(LaneWords a, LaneWords b) { return {a.v > b.v}; }
    friend CAIRN_INLINE Mask operator>=(LaneWords a, LaneWords b) { return {a.v >= b.v}; }

    friend CAIRN_INLINE LaneWords min(LaneWords a, LaneWords b) { return LaneWords(simd::min(a.v, b.v)); }
    friend CAIRN_INLINE LaneWords max(LaneWords a, LaneWords b) { return LaneWords(simd::max(a.v, b.v)); }
    friend CAIRN_INLINE Lanes<W> float_of(LaneWords bits) { return Lanes<W>(simd::Floats<W>(bits.v)); }

    friend CAIRN_INLINE u32 lane(const LaneWords& a, u32 index) { return a.v[index]; }
    friend CAIRN_INLINE void set_lane(LaneWords& a, u32 index, u32 value) { a.v[index] = value; }
    friend CAIRN_INLINE void load_run(LaneWords& to, Span<u32> words, u32 first) {
        __builtin_memcpy(&to.v, &words[first], sizeof to.v);
    }
};

template <u32 W>
struct alignas(4 * W) Lanes {
    using Mask = LaneMask<W>;

    simd::Floats<W> v;

    Lanes() = default;
    CAIRN_INLINE explicit Lanes(simd::Floats<W> floats) : v(floats) {}
    CAIRN_INLINE explicit Lanes(LaneWords<W> words) : v(__builtin_convertvector(words.v, simd::Floats<W>)) {}
    template <class T, class = std::enable_if_t<std::is_arithmetic_v<T>>>
    CAIRN_INLINE explicit(!std::is_same_v<T, float>) Lanes(T x) : v(simd::broadcast<W>(float(x))) {}

    friend CAIRN_INLINE Lanes operator+(Lanes a, Lanes b) { return Lanes(a.v + b.v); }
    friend CAIRN_INLINE Lanes operator-(Lanes a, Lanes b) { return Lanes(a.v - b.v); }
    friend CAIRN_INLINE Lanes operator*(Lanes a, Lanes b) { return Lanes(a.v * b.v); }
    friend CAIRN_INLINE Lanes operator/(Lanes a, Lanes b) { return Lanes(a.v / b.v); }
    friend CAIRN_INLINE Lanes rounded(Lanes a) { return a; }
    friend CAIRN_INLINE Lanes operator-(Lanes a) { return Lanes(-a.v); }
    friend CAIRN_INLINE void operator+=(Lanes& a, Lanes b) { a.v += b.v; }
    friend CAIRN_INLINE void operator-=(Lanes& a, Lanes b) { a.v -= b.v; }
    friend CAIRN_INLINE void operator*=(Lanes& a, Lanes b) { a.v *= b.v; }
    friend CAIRN_INLINE void operator/=(Lanes& a, Lanes b) { a.v /= b.v; }

    friend CAIRN_INLINE Mask operator==(Lanes a, Lanes b) { return {a.v == b.v}; }
    friend CAIRN_INLINE Mask operator!=(Lanes a, Lanes b) { return {a.v != b.v}; }
    friend CAIRN_INLINE Mask operator<(Lanes a, Lanes b) { return {a.v < b.v}; }
    friend CAIRN_INLINE Mask operator<=(Lanes a, Lanes b) { return {a.v <= b.v}; }
    friend CAIRN_INLINE Mask operator>(Lanes a, Lanes b) { return {a.v > b.v}; }
    friend CAIRN_INLINE Mask operator>=(Lanes a, Lanes b) { return {a.v >= b.v}; }

    friend CAIRN_INLINE Lanes min(Lanes a, Lanes b) { return Lanes(simd::min(a.v, b.v)); }
    friend CAIRN_INLINE Lanes max(Lanes a, Lanes b) { return Lanes(simd::max(a.v, b.v)); }
    friend CAIRN_INLINE Lanes clamp(Lanes x, Lanes low, Lanes high) { return min(max(x, low), high); }
    friend CAIRN_INLINE Lanes sqrt(Lanes a) { return Lanes(simd::sqrt(a.v)); }
    friend CAIRN_INLINE Lanes abs(Lanes a) { return float_of(bits_of(a) & 0x7fffffffu); }
    friend CAIRN_INLINE Lanes sign_of(Lanes a) { return select(a < 0.0f, -1.0f, 1.0f); }
    friend CAIRN_INLINE LaneWords<W> bits_of(Lanes a) { return LaneWords<W>(simd::Words<W>(a.v)); }

    friend CAIRN_INLINE float lane(const Lanes& a, u32 index) { return a.v[index]; }
    friend CAIRN_INLINE void set_lane(Lanes& a, u32 index, float value) { a.v[index] = value; }
    friend CAIRN_INLINE void load_run(Lanes& to, Span<u32> words, u32 first) {
        __builtin_memcpy(&to.v, &words[first], sizeof to.v);
    }
    friend CAIRN_INLINE void store_run(Span<u32> words, u32 first, Lanes from) {
        __builtin_memcpy(&words[first], &from.v, sizeof from.v);
    }
};

template <u32 W>
struct LaneTraits<Lanes<W>> {
    using Word = LaneWords<W>;
    using Mask = LaneMask<W>;
    static constexpr u32 count = W;
};

}  // namespace cairn::core
