#pragma once

#include <optional>
#include <span>

#include "gameplay/fracture/polyhedron.hpp"

namespace cairn::core::cooking {

/// Points within the solids, for the cells of a Voronoi diagram: evenly spread, or crowded about a focus.
std::vector<Vector> scatter_sites(std::span<const Polyhedron> solids, u32 count, u32 seed,
                                  std::optional<Vector> focus);

}  // namespace cairn::core::cooking
