/// Finds masks for a file's own rules on what collides.
#pragma once

#include <cairn/body.hpp>
#include <cstddef>
#include <optional>
#include <vector>

namespace cairn::core::scene {

inline constexpr std::size_t mask_bits = 64;

/// The search for shared bits is quadratic in the number of different filters.
inline constexpr std::size_t most_filters_searched = 2048;

inline std::uint64_t bit(std::size_t index) { return std::uint64_t{1} << index; }

/// Says for each two filters whether they collide. It is symmetric.
using Relation = std::vector<std::vector<char>>;

/// One for each row. Empty if the bits do not suffice.
std::optional<std::vector<Filter>> filters_for(const Relation& collide);

}  // namespace cairn::core::scene
