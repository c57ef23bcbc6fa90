/// Quickhull (Barber, Dobkin and Huhdanpaa, 1996) with exact predicates, so that its mesh is always closed
/// and convex. It knows no tolerance: faces are triangles, and may be coplanar.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "geometry/cooking/lattice.hpp"

namespace cairn::core::cooking {

/// A large tetrahedron among some points, which also measures them in three directions.
struct Simplex {
    std::array<std::uint32_t, 4> corners{};
    double length = 0;     ///< From the first corner to the second.
    double width = 0;      ///< From their line to the third.
    double thickness = 0;  ///< From the plane of those to the fourth, which is behind it.
};

Simplex find_simplex(std::span<const LatticePoint> points);

struct Triangle {
    std::array<std::uint32_t, 3> corners{};    ///< Anticlockwise, seen from outside.
    std::array<std::uint32_t, 3> neighbors{};  ///< Across the edge that starts at each corner.
};

struct TriangleHull {
    std::vector<LatticePoint> vertices;  ///< In the order in which they were found.
    std::vector<Triangle> triangles;
    std::vector<LatticePoint> left_out;  ///< The points that are still outside.
};

/// Grows a simplex of some thickness, farthest point first, until it holds every point or the budget is
/// spent.
TriangleHull quickhull(std::span<const LatticePoint> points, const Simplex& simplex,
                       std::uint32_t max_vertices);

}  // namespace cairn::core::cooking
