/// Where a triangle mesh or height field touches another shape.
#pragma once

#include "geometry/bounds.hpp"
#include "geometry/gjk.hpp"
#include "geometry/manifold.hpp"
#include "geometry/triangle_walk.hpp"

namespace cairn::core {

constexpr u32 max_mesh_manifolds = 8;

struct MeshManifolds {
    u32 count;
    float gap;  ///< With no manifolds: the shapes are at least this far apart.
    Manifold manifolds[max_mesh_manifolds];
    u32 materials[max_mesh_manifolds];  ///< A's, as a cell for `surface_at`; or `none` for its collider's.
};

/// `a` is a mesh, and of two meshes the one with the larger reach. Results are in its frame.
CAIRN_KERNEL void collide_mesh(const Shape& a, const Shape& b, const Transform& b_in_a, float margin,
                               Geometry geometry, MeshManifolds& out) {
    out.count = 0u;
    out.gap = margin;
    if (b.kind == ShapeKind::Mesh || b.kind == ShapeKind::Plane) return;
    const PlacedShape placed = place_shape(b, matrix_of(b_in_a.rotation), b_in_a.position, geometry);
    TriangleWalk walk = start_triangle_walk(a, inflate(shape_bounds(b, b_in_a, geometry), margin), geometry);
    while (out.count < max_mesh_manifolds && next_triangle(walk, geometry)) {
        const Proximity near = core_distance(place_triangle(walk.triangle), placed, {0.0f, 1.0f, 0.0f},
                                             margin + placed.skin, 1e-5f * b.reach, geometry)
                                   .proximity;
        if (near.separation - placed.skin >= margin) continue;
        Manifold manifold = contact_along(near.normal, 0.0f);
        add_point(manifold, {near.on_a, near.separation - placed.skin, walk.index});
        out.manifolds[out.count] = manifold;
        out.materials[out.count] = triangle_material(walk.mesh, walk.index, geometry);
        ++out.count;
    }
}

}  // namespace cairn::core
