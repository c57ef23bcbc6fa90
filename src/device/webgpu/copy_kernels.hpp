/// The WebGPU device's kernels for copies between worlds. An item is one word of one move.
#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

struct Moves {
    Span<u32> list;  ///< As `Device::copy_worlds` takes it.
    u32 in_place;    ///< Unless 0: there is no list, and so many worlds are each copied to their own place.

    CAIRN_KERNEL u32 count() const { return in_place != 0u ? in_place : list[0u]; }
    CAIRN_KERNEL u32 to(u32 move) const { return in_place != 0u ? move : list[1u + 2u * move]; }
    CAIRN_KERNEL u32 from(u32 move) const { return in_place != 0u ? move : list[2u + 2u * move]; }
};

/// A `BufferCopy`, in words.
struct WordCopy {
    u32 to, to_stride;
    u32 from, from_stride;
    u32 copied;  ///< What follows is zeroed.
    u32 first;   ///< How many words of a move belong to the copies before this one.
};

/// Serves all the buffers that lie in the arena.
struct MoveWords {
    static constexpr u32 row_size = 6;

    Span<u32> arena;  ///< Null, which stands for its start.
    Span<u32> table;  ///< A `WordCopy` in each row.
    u32 rows;
    u32 words;  ///< Of one move.
    Moves moves;

    CAIRN_KERNEL u32 size() const { return moves.count() * words; }

    CAIRN_KERNEL WordCopy row(u32 index) const {
        const u32 at = index * row_size;
        return {table[at], table[at + 1u], table[at + 2u], table[at + 3u], table[at + 4u], table[at + 5u]};
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        u32 low = 0u;
        for (u32 high = rows; high - low > 1u;) {
            const u32 middle = (low + high) / 2u;
            if (row(middle).first <= i % words) {
                low = middle;
            } else {
                high = middle;
            }
        }
        const WordCopy copy = row(low);
        const u32 word = i % words - copy.first;
        arena[copy.to + moves.to(i / words) * copy.to_stride + word] =
            word < copy.copied ? arena[copy.from + moves.from(i / words) * copy.from_stride + word] : 0u;
    }
};

/// Lets a kernel see any buffer of records as words.
struct RecordWord {
    u32 bits;
};

/// Serves one buffer of records. A copy `within` it cannot bind it twice, and does without `from`.
template <bool within>
struct MoveRecords {
    Span<RecordWord> to, from;
    WordCopy copy;
    u32 words;  ///< Of one move.
    Moves moves;

    CAIRN_KERNEL u32 size() const { return moves.count() * words; }

    CAIRN_KERNEL u32 source(u32 index) const {
        if constexpr (within) {
            return to[index].bits;
        } else {
            return from[index].bits;
        }
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 word = i % words;
        to[moves.to(i / words) * copy.to_stride + word].bits =
            word < copy.copied ? source(moves.from(i / words) * copy.from_stride + word) : 0u;
    }
};

}  // namespace cairn::core
