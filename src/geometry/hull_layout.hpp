/// A hull in the geometry buffer. Its cells, counted from the first:
///     0                   the vertex count and the face count
///     1                   the mean of the vertices
///     a cell per vertex   its position
///     two cells per face  its normal and offset; the cell of its first corner and its corner count
///     the corners         a vertex number in each byte, each face starting a new cell
#pragma once

#include "geometry/shape.hpp"

namespace cairn::core {

constexpr u32 hull_header_cells = 2;
constexpr u32 corners_per_cell = 16;

/// Where a hull's parts lie in the buffer.
struct HullLayout {
    u32 first_cell;
    u32 vertex_count, face_count;

    CAIRN_INLINE u32 vertex_cell(u32 vertex) const { return first_cell + hull_header_cells + vertex; }
    CAIRN_INLINE u32 face_cell(u32 face) const { return vertex_cell(vertex_count) + 2u * face; }
};

CAIRN_INLINE HullLayout hull_layout(u32 first_cell, Geometry geometry) {
    const GeometryCell header = geometry[first_cell];
    return {first_cell, header.x, header.y};
}

/// A point well inside the hull, before scaling.
CAIRN_INLINE Vec3 hull_center(u32 first_cell, Geometry geometry) {
    return cell_vector(geometry[first_cell + 1u]);
}

/// The vertex number of a corner, in the list that starts at `corner_cell`.
CAIRN_INLINE u32 hull_corner(u32 corner_cell, u32 corner, Geometry geometry) {
    return byte_at(corner_cell, corner, geometry);
}

}  // namespace cairn::core
