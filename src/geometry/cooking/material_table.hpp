#pragma once

#include <cairn/material.hpp>
#include <span>
#include <vector>

#include "geometry/shape.hpp"

namespace cairn::core::cooking {

/// Checks the materials and appends their cells. Returns the first of those, or 0 if there are none.
u32 append_materials(std::vector<GeometryCell>& cells, std::span<const Material> materials);

}  // namespace cairn::core::cooking
