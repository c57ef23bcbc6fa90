/// A cooked mesh in the geometry buffer. Its particles and faces are numbered from 0, in an order that keeps
/// neighbours together. A *face* is what collides: a triangle of a cloth or of a solid's boundary, or a
/// segment.
///
///     rest             a cell for each particle: its place
///     traits           a cell for each: its share of the volume, area or length; the mesh's own number for
///     it;
///                      where its ring starts and ends
///     faces            a cell each: three corners, or two and `none`; the mesh's own number for it
///     blocks           a cell each: the first and the end of the faces whose first corners are in it
///     rings            words: the faces around each point, and the triangles around each vertex of the skin
///     phases           a cell each: the cell of its first patch, and their count
///     patches          the same of their batches
///     batches          a cell each: an `Element`, the first cell of those, and their count
///     elements         the first cells of a batch's elements, then their second ones, and so on
///     skin vertices    three cells each: four particles; their weights; where its ring starts and ends
///     skin triangles   a cell each: three vertices, and the face with which it tears, or `none`
#pragma once

#include "deformable/records.hpp"

namespace cairn::core {

enum class Element : u32 { Tetrahedron, Triangle, Hinge, Segment, Bend };

constexpr u32 cells_per_skin_vertex = 3;

struct Ring {
    u32 begin, end;
};

struct MeshView {
    MeshTables tables;
    Geometry geometry;

    CAIRN_INLINE GeometryCell cell(u32 index) const { return geometry[tables.first_cell + index]; }

    CAIRN_INLINE Quat rest(u32 particle) const {
        const GeometryCell place = cell(tables.rest_at + particle);
        return {float_of(place.x), float_of(place.y), float_of(place.z), float_of(place.w)};
    }
    CAIRN_INLINE float measure(u32 particle) const { return float_of(cell(tables.traits_at + particle).x); }
    CAIRN_INLINE u32 number_of(u32 particle) const { return cell(tables.traits_at + particle).y; }
    CAIRN_INLINE Ring ring(u32 point) const {
        const GeometryCell traits = cell(tables.traits_at + point);
        return {traits.z, traits.w};
    }
    CAIRN_INLINE u32 in_ring(u32 place) const {
        return word_at(tables.first_cell + tables.rings_at, place, geometry);
    }
    CAIRN_INLINE GeometryCell face(u32 index) const { return cell(tables.faces_at + index); }
};

CAIRN_INLINE bool has_corner(const GeometryCell& face, u32 point) {
    return face.x == point || face.y == point || face.z == point;
}

}  // namespace cairn::core
