#include "device/cpu/radix_sort.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

namespace cairn::core {
namespace {

constexpr u32 digit_bits = 8;
constexpr u32 digit_count = 1u << digit_bits;
constexpr std::size_t smallest_chunk = 8192;

struct Columns {
    u32* keys;
    u32* values;
};

/// Moves the rows into the order of one digit. Each chunk of rows counts its digits, and then writes to
/// places of its own. Returns false, having moved nothing, if all rows have the same digit.
bool sort_by_digit(Team& team, u32 chunks, std::size_t count, u32 shift, Columns from, Columns to) {
    using Tally = std::array<u32, digit_count>;
    const auto digit_of = [shift](u32 key) { return (key >> shift) % digit_count; };
    const auto rows_of = [=](std::size_t chunk) {
        return std::pair(count * chunk / chunks, count * (chunk + 1) / chunks);
    };

    std::vector<Tally> tallies(chunks);
    team.for_each(chunks, [&](u32 chunk) {
        Tally tally{};
        const auto [begin, end] = rows_of(chunk);
        for (std::size_t row = begin; row < end; ++row) ++tally[digit_of(from.keys[row])];
        tallies[chunk] = tally;
    });

    u32 place = 0;
    for (u32 digit = 0; digit < digit_count; ++digit) {
        const u32 first_place = place;
        for (Tally& tally : tallies) place += std::exchange(tally[digit], place);
        if (place - first_place == count) return false;
    }

    team.for_each(chunks, [&](u32 chunk) {
        Tally places = tallies[chunk];
        const auto [begin, end] = rows_of(chunk);
        for (std::size_t row = begin; row < end; ++row) {
            const u32 key = from.keys[row];
            const u32 target = places[digit_of(key)]++;
            to.keys[target] = key;
            to.values[target] = from.values[row];
        }
    });
    return true;
}

}  // namespace

void radix_sort(Team& team, std::span<u32> keys, std::span<u32> values) {
    const std::size_t count = keys.size();
    if (count < 2) return;
    const u32 chunks = u32(std::clamp<std::size_t>(count / smallest_chunk, 1, team.size()));
    std::vector<u32> scratch(2 * count);
    Columns sorted = {keys.data(), values.data()};
    Columns spare = {scratch.data(), scratch.data() + count};

    const auto sort_all_digits = [&] {
        for (u32 shift = 0; shift < 32; shift += digit_bits) {
            if (sort_by_digit(team, chunks, count, shift, sorted, spare)) std::swap(sorted, spare);
        }
    };
    if (chunks > 1) {
        team.assemble(sort_all_digits);
    } else {
        sort_all_digits();
    }

    if (sorted.keys != keys.data()) {
        std::copy_n(sorted.keys, count, keys.data());
        std::copy_n(sorted.values, count, values.data());
    }
}

}  // namespace cairn::core
