#pragma once

#include <cstdint>
#include <vector>

#include "geometry/cooking/quickhull.hpp"

namespace cairn::core::cooking {

struct Polygon {
    Vector normal;                       ///< Unit, outwards.
    std::vector<std::uint32_t> corners;  ///< Anticlockwise, seen from outside.
};

/// Joins triangles into convex polygons that are flat within `tolerance`. The mesh stays closed, and each
/// vertex stays a corner of at least three faces.
std::vector<Polygon> merge_faces(const TriangleHull& hull, double tolerance);

}  // namespace cairn::core::cooking
