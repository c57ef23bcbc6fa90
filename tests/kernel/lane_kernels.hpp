/// Wide kernels that use every operation on lanes.
#pragma once

#include "kernel/vector.hpp"

namespace cairn::core {

/// The numbers of a bundle's items, in order.
template <class Real>
CAIRN_INLINE Word<Real> items_of(u32 bundle) {
    Word<Real> items = Word<Real>(0u);
    for (u32 i = 0u; i < LaneTraits<Real>::count; ++i)
        set_lane(items, i, bundle * LaneTraits<Real>::count + i);
    return items;
}

template <class Real>
struct Operands {
    Vector<Real> u, v;
    Word<Real> m, n;
};

constexpr u32 real_result_count = 26;
constexpr u32 word_result_count = 18;

template <class Real>
struct Results {
    Real reals[real_result_count];
    Word<Real> words[word_result_count];
};

template <class Real, class Mask>
CAIRN_INLINE Word<Real> bit_if(Mask condition, u32 bit) {
    return select(condition, Word<Real>(1u << bit), Word<Real>(0u));
}

template <class Real>
struct ApplyOperations {
    Span<Operands<float>> operands;
    Span<Results<float>> results;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count / LaneTraits<Real>::count; }

    CAIRN_KERNEL void operator()(u32 bundle) const {
        const Word<Real> items = items_of<Real>(bundle);
        const Operands<Real> in = gather(operands, items);
        Results<Real> out = {};
        apply_to_reals(in.u, in.v, out);
        apply_to_words(in.m, in.n, out);
        compare(in.u.x, in.v.x, in.m, in.n, out);
        scatter(results, items, items < Word<Real>(count), out);
    }

    CAIRN_KERNEL void apply_to_reals(const Vector<Real>& u, const Vector<Real>& v, Results<Real>& out) const {
        const Real a = u.x;
        const Real b = v.x;
        out.reals[0] = a + b;
        out.reals[1] = a - b;
        out.reals[2] = a * b;
        out.reals[3] = a / b;
        out.reals[4] = -a;
        out.reals[5] = min(a, b);
        out.reals[6] = max(a, b);
        out.reals[7] = abs(a);
        out.reals[8] = sqrt(a);
        out.reals[9] = a * b + u.y;  // differs if fused
        out.reals[10] = select(a < b, u.y, v.y);
        out.reals[11] = clamp(a, Real(-0.5f), Real(2.0f));
        out.reals[12] = sign_of(a);
        out.reals[13] = 0.5f * a - 1.0f;
        out.reals[14] = inverse_or_zero(a);
        out.reals[15] = dot(u, v);
        out.reals[16] = length(u);

        Real sum = a;
        sum += b;
        sum *= u.y;
        sum -= v.y;
        sum /= u.z;
        out.reals[17] = sum;

        const Vector<Real> turned = (outer(u) + a * outer(v)) * cross(u, v);
        const Vector<Real> normal = perpendicular(u);
        out.reals[18] = turned.x;
        out.reals[19] = turned.y;
        out.reals[20] = turned.z;
        out.reals[21] = normal.x;
        out.reals[22] = normal.y;
        out.reals[23] = normal.z;

        Real copy = Real(0.0f);
        for (u32 i = 0u; i < LaneTraits<Real>::count; ++i) set_lane(copy, i, lane(u, i).z);
        out.reals[24] = copy;
        out.reals[25] = Real(bits_of(a));
    }

    CAIRN_KERNEL void apply_to_words(Word<Real> m, Word<Real> n, Results<Real>& out) const {
        out.words[0] = m + n;
        out.words[1] = m - n;
        out.words[2] = m * n;
        out.words[3] = m & n;
        out.words[4] = m | n;
        out.words[5] = m ^ n;
        out.words[6] = ~m;
        out.words[7] = m << (n & 31u);
        out.words[8] = m >> (n & 31u);
        out.words[9] = (m >> 7u) + (n << 3u);
        out.words[10] = min(m, n);
        out.words[11] = max(m, n);
        out.words[12] = select(m < n, m, n + 1u);
        out.words[13] = bits_of(float_of(m & 0x7f7fffffu));

        Word<Real> sum = m;
        sum += n;
        sum &= 0xfff0fff0u;
        sum -= m;
        sum |= 6u;
        out.words[14] = sum;
    }

    CAIRN_KERNEL void compare(Real a, Real b, Word<Real> m, Word<Real> n, Results<Real>& out) const {
        out.words[15] = bit_if<Real>(a < b, 0u) | bit_if<Real>(a <= b, 1u) | bit_if<Real>(a > b, 2u) |
                        bit_if<Real>(a >= b, 3u) | bit_if<Real>(a == b, 4u) | bit_if<Real>(a != b, 5u) |
                        bit_if<Real>(m < n, 6u) | bit_if<Real>(m <= n, 7u) | bit_if<Real>(m > n, 8u) |
                        bit_if<Real>(m >= n, 9u) | bit_if<Real>(m == n, 10u) | bit_if<Real>(m != n, 11u);
        out.words[16] = bit_if<Real>(!(a < b), 0u) | bit_if<Real>(both(a < b, m < n), 1u) |
                        bit_if<Real>(either(a < b, m < n), 2u);

        // `any` depends on the other lanes, so this records whether it agrees with a search of them.
        bool found = false;
        for (u32 i = 0u; i < LaneTraits<Real>::count; ++i) found = found || lane(m, i) % 16u == 3u;
        out.words[17] = Word<Real>(any((m & 15u) == 3u) == found ? 1u : 0u);
    }
};

/// 48 bytes: a square of 8 fields, and one of 4.
template <class Real>
struct Parcel {
    Word<Real> destination;
    Vector<Real> corners[3];
    Word<Real> tag;
    Real weight;
};

/// Sends each chosen parcel to its destination, unless that is `none`.
template <class Real>
struct MoveRecords {
    Span<u32> chosen;
    Span<Parcel<float>> from;
    Span<Parcel<float>> to;
    Span<u32> tags;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count / LaneTraits<Real>::count; }

    CAIRN_KERNEL void operator()(u32 bundle) const {
        const Parcel<Real> parcel = gather(from, gather(chosen, items_of<Real>(bundle)));
        scatter(to, parcel.destination, parcel.destination != Word<Real>(none), parcel);
        scatter(tags, parcel.destination, parcel.destination != Word<Real>(none), parcel.tag);
    }
};

}  // namespace cairn::core
