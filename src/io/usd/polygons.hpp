#pragma once

#include <span>
#include <vector>

#include "geometry/cooking/precise.hpp"

namespace cairn::usd {

/// Cuts a polygon, which may be concave, into triangles that are wound as it is. Returns their corners'
/// places.
std::vector<std::size_t> triangulate(std::span<const core::cooking::Vector> corners);

}  // namespace cairn::usd
