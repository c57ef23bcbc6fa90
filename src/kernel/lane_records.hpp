/// Moves records between memory, where each lies in one piece, and lanes, where each field is a vector.
/// A record is a template over the lane type whose only members, however nested, are `Real` and `Word<Real>`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernel/lane_types.hpp"

namespace cairn::core {
namespace simd {

// Lane sources for `shuffle`. The first two act within each 4 lanes, and the last within each 8.
template <u32 half>
constexpr u32 zip_singles(u32 lane, u32 width) {
    return lane / 4 * 4 + 2 * half + lane % 4 / 2 + lane % 2 * width;
}
template <u32 half>
constexpr u32 zip_pairs(u32 lane, u32 width) {
    return lane / 4 * 4 + 2 * half + lane % 2 + lane % 4 / 2 * width;
}
template <u32 half>
constexpr u32 zip_quads(u32 lane, u32 width) {
    return lane / 8 * 8 + 4 * half + lane % 4 + lane % 8 / 4 * width;
}

/// Transposes each of the Side × Side squares that lie next to each other in `Side` rows.
template <u32 Side, class Vector>
CAIRN_INLINE void transpose(Vector* rows) {
    if constexpr (Side == 4) {
        const Vector low01 = shuffle<zip_singles<0>>(rows[0], rows[1]);
        const Vector high01 = shuffle<zip_singles<1>>(rows[0], rows[1]);
        const Vector low23 = shuffle<zip_singles<0>>(rows[2], rows[3]);
        const Vector high23 = shuffle<zip_singles<1>>(rows[2], rows[3]);
        rows[0] = shuffle<zip_pairs<0>>(low01, low23);
        rows[1] = shuffle<zip_pairs<1>>(low01, low23);
        rows[2] = shuffle<zip_pairs<0>>(high01, high23);
        rows[3] = shuffle<zip_pairs<1>>(high01, high23);
    } else {
        transpose<4>(rows);
        transpose<4>(rows + 4);
#pragma GCC unroll 4
        for (u32 i = 0; i < 4; ++i) {
            const Vector low = shuffle<zip_quads<0>>(rows[i], rows[i + 4]);
            rows[i + 4] = shuffle<zip_quads<1>>(rows[i], rows[i + 4]);
            rows[i] = low;
        }
    }
}

/// Reads or writes a float or a vector of them anywhere, whatever lies there. g++ would split a `memcpy`.
template <class T>
struct __attribute__((packed, may_alias)) Unaligned {
    T value;
};
template <class T>
CAIRN_INLINE T load(const char* place) {
    return reinterpret_cast<const Unaligned<T>*>(place)->value;
}
template <class T>
CAIRN_INLINE void store(char* place, const T& value) {
    reinterpret_cast<Unaligned<T>*>(place)->value = value;
}

/// Puts a vector's lanes in memory and keeps them there: loading one is cheaper than extracting it.
template <class T, u32 W, class Vector>
CAIRN_INLINE void spill(T (&lanes)[W], const Vector& vector) {
    store(reinterpret_cast<char*>(lanes), vector);
    asm("" : "+m"(lanes));
}

/// Where each lane's record lies.
template <class Record, u32 W>
class Sources {
public:
    CAIRN_INLINE Sources(Span<Record> records, LaneWords<W> index)
        : base_(reinterpret_cast<const char*>(records.data)) {
        spill(offsets_, index.v * u32(sizeof(Record) / unit));
    }

    CAIRN_INLINE const char* field(u32 lane, std::size_t number) const {
        return base_ + unit * offsets_[lane] + 4 * number;
    }

private:
    /// The largest scale of an address, with which offsets of 32 bits reach 32 GiB.
    static constexpr std::size_t unit = sizeof(Record) % 8 == 0 ? 8 : 4;

    const char* base_;
    u32 offsets_[W];
};

/// Where each lane's record goes. Lanes that are not wanted go to a spare record, which saves their branches.
template <class Record, u32 W>
class Targets {
public:
    CAIRN_INLINE Targets(Span<Record> records, LaneWords<W> index, LaneMask<W> wanted, Record& spare) {
        using Addresses = typename VectorOf<std::uintptr_t, W>::Type;
        const auto spare_address = reinterpret_cast<std::uintptr_t>(&spare);
        const Addresses from_spare = __builtin_convertvector(index.v, Addresses) * sizeof(Record) +
                                     (reinterpret_cast<std::uintptr_t>(records.data) - spare_address);
        spill(addresses_, (from_spare & __builtin_convertvector(wanted.flags, Addresses)) + spare_address);
    }

    CAIRN_INLINE char* field(u32 lane, std::size_t number) const { return addresses_[lane] + 4 * number; }

private:
    char* addresses_[W];
};

/// `Side` fields, from `first` on, of the records of lanes `lane`, `lane + Side`, ... end to end.
template <u32 Side, u32 W, class Places>
CAIRN_INLINE Floats<W> load_row(const Places& places, u32 lane, u32 first) {
    if constexpr (W == Side) {
        return load<Floats<W>>(places.field(lane, first));
    } else {
        return join(load_row<Side, W / 2>(places, lane, first),
                    load_row<Side, W / 2>(places, lane + W / 2, first));
    }
}

template <u32 Side, class Places, class Vector>
CAIRN_INLINE void store_row(const Places& places, u32 lane, u32 first, Vector row) {
    if constexpr (lanes_in<Vector> == Side) {
        store(places.field(lane, first), row);
    } else {
        store_row<Side>(places, lane, first, low_half(row));
        store_row<Side>(places, lane + lanes_in<Vector> / 2, first, high_half(row));
    }
}

/// How many fields to move next: a square where one fits in registers, or else one field, lane by lane.
template <u32 W>
constexpr u32 side_for(u32 fields_left) {
    if (W > native_lanes || fields_left < 4) return 1;
    return W >= 8 && fields_left >= 8 ? 8 : 4;
}

/// Fills the fields of `wide` from number `First` on.
template <u32 W, u32 First = 0, class Places, class Wide>
CAIRN_INLINE void load_fields(const Places& places, Wide& wide) {
    constexpr u32 count = sizeof(Wide) / sizeof(Floats<W>);
    constexpr u32 side = side_for<W>(count - First);
    Floats<W> rows[side] = {};
    if constexpr (side == 1) {
        for (u32 lane = 0; lane < W; ++lane) rows[0][lane] = load<float>(places.field(lane, First));
    } else {
#pragma GCC unroll 8
        for (u32 i = 0; i < side; ++i) rows[i] = load_row<side, W>(places, i, First);
        transpose<side>(rows);
    }
#pragma GCC unroll 8
    for (u32 i = 0; i < side; ++i)
        store(reinterpret_cast<char*>(&wide) + (First + i) * sizeof(rows[i]), rows[i]);
    if constexpr (First + side < count) load_fields<W, First + side>(places, wide);
}

template <u32 W, u32 First = 0, class Places, class Wide>
CAIRN_INLINE void store_fields(const Places& places, const Wide& wide) {
    constexpr u32 count = sizeof(Wide) / sizeof(Floats<W>);
    constexpr u32 side = side_for<W>(count - First);
    Floats<W> rows[side];
#pragma GCC unroll 8
    for (u32 i = 0; i < side; ++i) {
        rows[i] = load<Floats<W>>(reinterpret_cast<const char*>(&wide) + (First + i) * sizeof(rows[i]));
    }
    if constexpr (side == 1) {
        for (u32 lane = 0; lane < W; ++lane) store(places.field(lane, First), float{rows[0][lane]});
    } else {
        transpose<side>(rows);
#pragma GCC unroll 8
        for (u32 i = 0; i < side; ++i) store_row<side>(places, i, First, rows[i]);
    }
    if constexpr (First + side < count) store_fields<W, First + side>(places, wide);
}

template <class Record, u32 W>
struct WideOf;
template <u32 W>
struct WideOf<float, W> {
    using Type = Lanes<W>;
};
template <u32 W>
struct WideOf<u32, W> {
    using Type = LaneWords<W>;
};
template <template <class> class Record, u32 W>
struct WideOf<Record<float>, W> {
    using Type = Record<Lanes<W>>;
    static_assert(sizeof(Type) == W * sizeof(Record<float>), "a record may hold only Real and Word<Real>");
};

}  // namespace simd

/// Loads one record, float or word per lane. Records of a multiple of 32 bytes are the quickest, then of 16.
template <class Record, u32 W>
CAIRN_INLINE typename simd::WideOf<Record, W>::Type gather(Span<Record> records, LaneWords<W> index) {
    typename simd::WideOf<Record, W>::Type wide;
    simd::load_fields<W>(simd::Sources<Record, W>(records, index), wide);
    return wide;
}

/// Loads only one member of each record, of three or four floats. It reads four, which the record must have.
template <template <class> class Member, class Record, u32 W>
CAIRN_INLINE Member<Lanes<W>> gather(Span<Record> records, LaneWords<W> index,
                                     Member<float> Record::*member) {
    struct {
        Lanes<W> fields[4];
    } four;
    static_assert(sizeof(Member<Lanes<W>>) <= sizeof(four));
    const Span<Record> shifted = {reinterpret_cast<Record*>(&(records.data->*member))};
    simd::load_fields<W>(simd::Sources<Record, W>(shifted, index), four);
    if constexpr (sizeof(Member<float>) == 12) {
        return {four.fields[0], four.fields[1], four.fields[2]};
    } else {
        return {four.fields[0], four.fields[1], four.fields[2], four.fields[3]};
    }
}

/// Stores one per lane, where the condition holds. Those lanes must have different indices; the others, any.
template <class Record, u32 W>
CAIRN_INLINE void scatter(Span<Record> records, LaneWords<W> index, LaneMask<W> condition,
                          const typename simd::WideOf<Record, W>::Type& value) {
    Record spare;
    simd::store_fields<W>(simd::Targets<Record, W>(records, index, condition, spare), value);
}

}  // namespace cairn::core
