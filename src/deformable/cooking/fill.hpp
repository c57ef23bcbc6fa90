/// Makes tetrahedra.
#pragma once

#include "deformable/cooking/draft.hpp"

namespace cairn::core::cooking {

/// Five to a cell, in the order of the cells. Those and the vertices run along x, then y, then z.
MeshSource lattice_in(const Extent& box, const std::array<u32, 3>& cells);

/// Keeps the tetrahedra of a lattice that lie in a closed mesh, and draws their boundary onto it.
MeshSource fill_mesh(std::span<const cairn::Vec3> vertices, std::span<const u32> indices, u32 resolution);

}  // namespace cairn::core::cooking
