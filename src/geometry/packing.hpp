/// Turns the public descriptions of shapes into what kernels read.
#pragma once

#include <cairn/shape.hpp>
#include <memory>
#include <span>
#include <vector>

#include "geometry/surface.hpp"

namespace cairn::core {

/// A shape's *geometry* is its hull, mesh, height field or voxels. `first_cell` is where that lies in the
/// geometry buffer. Throws `ErrorCode::InvalidArgument` for a size that is out of range or an empty handle.
Shape make_shape(const cairn::Shape& shape, u32 first_cell);

/// The same for all shapes that share their geometry, and null for those that have none.
const void* geometry_key(const cairn::Shape& shape);

/// The cells of hull_layout.hpp or mesh_layout.hpp, if any. They may lie anywhere in the geometry buffer.
/// `parts` has the first cell of each of `geometry_parts`.
std::vector<GeometryCell> pack_geometry(const cairn::Shape& shape, std::span<const u32> parts = {});

/// What lies apart from the rest, so that other geometry can share it: the mixed bricks of voxels.
struct GeometryPart {
    std::shared_ptr<const void> owner;  ///< Its address is the part's key.
    std::span<const std::byte> bytes;   ///< Whole cells.
};
std::vector<GeometryPart> geometry_parts(const cairn::Shape& shape);

/// The materials that its geometry uses in place of its collider's, if any.
std::span<const Material> material_table(const cairn::Shape& shape);

/// Throws `ErrorCode::InvalidArgument` for a value that is out of range.
Surface surface_of(const Material& material);

}  // namespace cairn::core
