/// Tells a hull's true corners from points that only noise lifts out of its faces and edges.
#pragma once

#include <span>
#include <vector>

#include "geometry/cooking/lattice.hpp"

namespace cairn::core::cooking {

/// Whether a point is farther than `tolerance` from the convex hull of the others.
bool stands_out(const LatticePoint& point, std::span<const LatticePoint> others, double tolerance);

/// Drops, from last to first, each vertex that does not stand out from those that remain.
std::vector<LatticePoint> prominent_vertices(std::vector<LatticePoint> vertices, double tolerance);

}  // namespace cairn::core::cooking
