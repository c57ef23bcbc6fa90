/// The WebGPU device's own kernels: a copy within the arena, and one round of a stable radix sort.
#pragma once

#include "kernel/group.hpp"
#include "kernel/scalar.hpp"

namespace cairn::core {

/// WebGPU's copy command cannot have one buffer at both ends.
struct CopyWords {
    Span<u32> to, from;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const { to[i] = from[i]; }
};

/// Orders keys by one byte, their digit. A group takes a tile of keys, and has a thread for each digit.
struct SortRound {
    static constexpr u32 digits = gpu_group_threads;
    static constexpr u32 tile_size = 8 * gpu_group_threads;

    Span<u32> keys, values;
    Span<u32> sorted_keys, sorted_values;
    /// For each digit, a word per tile and then their sum. The words first count the tile's keys with that
    /// digit, and then those of all earlier tiles.
    Span<u32> counts;
    u32 count;
    u32 shift;

    CAIRN_KERNEL u32 tiles() const { return divide_up(count, tile_size); }
    CAIRN_KERNEL u32 digit_of(u32 key) const { return (key >> shift) % digits; }
    CAIRN_KERNEL u32& tally(u32 digit, u32 tile) const { return counts[digit * (tiles() + 1u) + tile]; }
};

/// The sum of the values that the threads before this one bring.
CAIRN_KERNEL u32 sum_before(Group group, u32 (&sums)[gpu_group_threads], u32 value) {
    u32 sum = value;
    for (u32 distance = 1; distance < gpu_group_threads; distance *= 2u) {
        sums[group.thread] = sum;
        group_barrier();
        if (group.thread >= distance) sum += sums[group.thread - distance];
        group_barrier();
    }
    return sum - value;
}

CAIRN_INLINE u32 count_set_bits(u32 bits) {
    bits -= (bits >> 1u) & 0x55555555u;
    bits = (bits & 0x33333333u) + ((bits >> 2u) & 0x33333333u);
    return (((bits + (bits >> 4u)) & 0x0f0f0f0fu) * 0x01010101u) >> 24u;
}

struct CountDigits {
    SortRound round;

    struct Shared {
        GroupCounter found[SortRound::digits];
    };

    CAIRN_KERNEL u32 size() const { return round.tiles(); }
    CAIRN_KERNEL void operator()(Group group, Shared& shared) const {
        group_store(shared.found[group.thread], 0u);
        group_barrier();
        const u32 start = group.index * SortRound::tile_size;
        const u32 end = min(start + SortRound::tile_size, round.count);
        for (u32 i = start + group.thread; i < end; i += group.threads) {
            group_add(shared.found[round.digit_of(round.keys[i])], 1u);
        }
        group_barrier();
        round.tally(group.thread, group.index) = group_load(shared.found[group.thread]);
    }
};

/// A group per digit, in which each thread has a run of tiles.
struct SumDigits {
    SortRound round;

    struct Shared {
        u32 sums[gpu_group_threads];
    };

    CAIRN_KERNEL u32 size() const { return SortRound::digits; }
    CAIRN_KERNEL void operator()(Group group, Shared& shared) const {
        const u32 run = divide_up(round.tiles(), group.threads);
        const u32 start = group.thread * run;
        const u32 end = min(start + run, round.tiles());
        u32 in_run = 0;
        for (u32 tile = start; tile < end; ++tile) in_run += round.tally(group.index, tile);

        u32 sum = sum_before(group, shared.sums, in_run);
        for (u32 tile = start; tile < end; ++tile) {
            const u32 in_tile = round.tally(group.index, tile);
            round.tally(group.index, tile) = sum;
            sum += in_tile;
        }
        if (group.thread == group.threads - 1u) round.tally(group.index, round.tiles()) = sum;
    }
};

/// Moves a tile's keys, one per thread at a time. Each thread sets its bit in its digit's mask, and the bits
/// below its own then count the keys that must stay ahead of it.
struct MoveByDigit {
    static constexpr u32 mask_words = gpu_group_threads / 32;

    SortRound round;

    struct Shared {
        u32 next[SortRound::digits];  ///< Where each digit's next key goes.
        GroupCounter masks[mask_words][SortRound::digits];
    };

    CAIRN_KERNEL u32 size() const { return round.tiles(); }
    CAIRN_KERNEL void operator()(Group group, Shared& shared) const {
        const u32 lower_digits = sum_before(group, shared.next, round.tally(group.thread, round.tiles()));
        shared.next[group.thread] = lower_digits + round.tally(group.thread, group.index);

        const u32 own_word = group.thread / 32u;
        const u32 own_bit = 1u << (group.thread % 32u);
        const u32 start = group.index * SortRound::tile_size;
        const u32 end = min(start + SortRound::tile_size, round.count);
        for (u32 first = start; first < end; first += group.threads) {
            for (u32 word = 0; word < mask_words; ++word) group_store(shared.masks[word][group.thread], 0u);
            group_barrier();

            const u32 i = first + group.thread;
            const u32 key = i < end ? round.keys[i] : 0u;
            const u32 digit = round.digit_of(key);
            if (i < end) group_add(shared.masks[own_word][digit], own_bit);
            group_barrier();

            if (i < end) {
                u32 to = shared.next[digit] +
                         count_set_bits(group_load(shared.masks[own_word][digit]) & (own_bit - 1u));
                for (u32 word = 0; word < own_word; ++word)
                    to += count_set_bits(group_load(shared.masks[word][digit]));
                round.sorted_keys[to] = key;
                round.sorted_values[to] = round.values[i];
            }
            group_barrier();

            for (u32 word = 0; word < mask_words; ++word) {
                shared.next[group.thread] += count_set_bits(group_load(shared.masks[word][group.thread]));
            }
        }
    }
};

}  // namespace cairn::core
