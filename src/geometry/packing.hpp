/// Turns the public descriptions of shapes into what kernels read.
#pragma once

#include <cairn/shape.hpp>
#include <span>
#include <vector>

#include "geometry/surface.hpp"

namespace cairn::core {

/// `first_cell` is where the cells of a hull, mesh or height field lie in the geometry buffer; other shapes
/// ignore it. Throws `ErrorCode::InvalidArgument` for a size that is out of range or an empty handle.
Shape make_shape(const cairn::Shape& shape, u32 first_cell);

/// The same for all shapes that share a hull, mesh or height field, and null for those that have none.
const void* geometry_key(const cairn::Shape& shape);

/// The cells of hull_layout.hpp or mesh_layout.hpp, if any. They may lie anywhere in the geometry buffer.
std::vector<GeometryCell> pack_geometry(const cairn::Shape& shape);

/// The materials that a mesh or height field uses in place of its collider's, if any.
std::span<const Material> material_table(const cairn::Shape& shape);

/// Throws `ErrorCode::InvalidArgument` for a value that is out of range.
Surface surface_of(const Material& material);

}  // namespace cairn::core
