/// Any shape as convex pieces: itself, or the triangles of a mesh. One loop, and so one copy of GJK, then
/// serves every pair of shapes.
#pragma once

#include "geometry/bounds.hpp"
#include "geometry/placed_shape.hpp"
#include "geometry/triangle_walk.hpp"

namespace cairn::core {

struct Piece {
    Shape shape;
    Triangle triangle;
    u32 number;  ///< The user's, of the triangle; or `none`.

    CAIRN_INLINE bool is_triangle() const { return shape.kind == ShapeKind::Mesh; }

    CAIRN_INLINE Triangle turned(const Quat& rotation) const {
        return {rotate(rotation, triangle.a), rotate(rotation, triangle.b), rotate(rotation, triangle.c)};
    }

    /// With the shape's origin at the frame's.
    CAIRN_INLINE PlacedShape placed(const Quat& rotation, Geometry geometry) const {
        if (is_triangle()) return place_triangle(turned(rotation));
        return place_shape(shape, matrix_of(rotation), splat(0.0f), geometry);
    }

    CAIRN_INLINE Aabb bounds(const Transform& pose, Geometry geometry) const {
        if (!is_triangle()) return shape_bounds(shape, pose, geometry);
        const Aabb box = triangle_bounds(turned(pose.rotation));
        return {box.low + pose.position, box.high + pose.position};
    }
};

/// Visits at least the pieces that overlap a box in the shape's frame.
struct PieceWalk {
    Piece piece;
    TriangleWalk triangles;
    bool fresh;
};

CAIRN_INLINE PieceWalk start_piece_walk(const Shape& shape, const Aabb& box, Geometry geometry) {
    PieceWalk walk = {};
    walk.piece.shape = shape;
    walk.piece.number = none;
    walk.fresh = true;
    if (shape.kind == ShapeKind::Mesh) walk.triangles = start_triangle_walk(shape, box, geometry);
    return walk;
}

CAIRN_INLINE bool next_piece(PieceWalk& walk, Geometry geometry) {
    const bool fresh = walk.fresh;
    walk.fresh = false;
    if (!walk.piece.is_triangle()) return fresh;
    if (!next_triangle(walk.triangles, geometry)) return false;
    walk.piece.triangle = walk.triangles.triangle;
    walk.piece.number = user_triangle(walk.triangles.mesh, walk.triangles.index, geometry);
    return true;
}

/// A point in the shape's frame that tells which side of a sheet it is on.
CAIRN_INLINE Vec3 middle_of(const Shape& shape, Geometry geometry) {
    if (shape.kind == ShapeKind::Mesh) return mesh_center(mesh_layout(shape, geometry), geometry);
    if (shape.kind == ShapeKind::Hull) return shape.size * hull_center(shape.data, geometry);
    return splat(0.0f);
}

/// The shape's bounds in its own frame, without a search of a hull's vertices.
CAIRN_INLINE Aabb rough_extent(const Shape& shape, Geometry geometry) {
    if (shape.kind == ShapeKind::Mesh) return mesh_extent(mesh_layout(shape, geometry), geometry);
    if (is_block(shape.kind)) return block_extent(shape);
    return {splat(-shape.reach), splat(shape.reach)};
}

CAIRN_INLINE float distance_between(const Aabb& a, const Aabb& b) {
    return length(max(max(a.low - b.high, b.low - a.high), splat(0.0f)));
}

}  // namespace cairn::core
