/// Finds which triangles of a mesh meet, whether or not they share vertices.
#pragma once

#include <array>
#include <cairn/math.hpp>
#include <span>
#include <vector>

#include "kernel/vector.hpp"

namespace cairn::core::cooking {

struct LinkedTriangle {
    std::array<u32, 3> corners;
    u32 user_index;
    std::array<u32, 3> wings;  ///< For the edge that starts at each corner; `none` if it is open.
};

struct Topology {
    std::vector<Vec3> vertices;             ///< No two are at the same place.
    std::vector<LinkedTriangle> triangles;  ///< Those that have an area.
    bool watertight = true;                 ///< Each edge is run along as often one way as the other.
};

/// The indices must be valid, and the vertices that they name finite.
Topology link_triangles(std::span<const cairn::Vec3> vertices, std::span<const u32> indices);

}  // namespace cairn::core::cooking
