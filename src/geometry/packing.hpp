/// Turns the public descriptions of shapes into what kernels read.
#pragma once

#include <cairn/shape.hpp>
#include <vector>

#include "geometry/shape.hpp"

namespace cairn::core {

/// `hull_first_cell` is where the cells of a convex shape's hull lie in the geometry buffer; other shapes
/// ignore it. Throws `ErrorCode::InvalidArgument` for a size that is out of range or an empty hull.
Shape make_shape(const cairn::Shape& shape, u32 hull_first_cell);

/// The cells of geometry/hull_layout.hpp. They may be placed anywhere in the geometry buffer.
std::vector<GeometryCell> pack_hull(const cairn::Hull& hull);

}  // namespace cairn::core
