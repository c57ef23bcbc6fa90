#pragma once

#include <cairn/shape.hpp>
#include <vector>

#include "kernel/vector.hpp"

namespace cairn::core {

/// Indices into the grid's arrays must fit 32 bits.
constexpr u32 max_motes = 1u << 25u;

/// The points of a lattice that lie in a shape, along x, then y, then z. The lattice is centred on its
/// bounds. Throws `InvalidArgument` if the shape has no inside, or holds none or too many.
std::vector<Vec3> points_within(const cairn::Shape& shape, float spacing);

}  // namespace cairn::core
