/// The points of a collider's surface that are nearest to a point.
#pragma once

#include "collision/pairs.hpp"
#include "deformable/contact/clearance.hpp"
#include "geometry/burial.hpp"
#include "geometry/triangle_walk.hpp"

namespace cairn::core {

CAIRN_INLINE bool is_solid_to(const CollisionFilter& filter, const Colliders& colliders, u32 collider) {
    const CollisionFilter& other = colliders.records[collider].filter;
    return !has(colliders.status[collider], collider_status::trigger) && accepts(filter, other) &&
           accepts(other, filter);
}

struct SurfacePoint {
    Clearance clearance;
    u32 material;
    bool is_last;
};

/// The planes already found on one mesh, as seen from the point.
struct Cover {
    Mat3 normals;
    Vec3 distances;

    /// Whether they keep the point off this one too.
    CAIRN_INLINE bool shields(const Vec3& offset, float tolerance) const {
        return smallest(distances - transpose_times(normals, offset)) <= tolerance;
    }

    CAIRN_INLINE Cover with(const Clearance& found) const {
        return {{found.normal, normals.x, normals.y}, {found.distance, distances.x, distances.y}};
    }
};

CAIRN_INLINE Cover no_cover() { return {{}, splat(huge)}; }

/// The nearest point within reach that is not covered. A hollow so gets a plane for each of its walls.
CAIRN_KERNEL SurfacePoint next_on_mesh(const MeshLayout& mesh, const Vec3& point, float reach,
                                       const Cover& cover, float tolerance, Geometry geometry) {
    const Escape escape = escape_from(mesh, point, 0.0f, geometry);
    if (escape.needed || mesh.has_sdf()) return {{-escape.depth, escape.normal}, escape.material, true};

    SurfacePoint best = {{reach, splat(0.0f)}, none, true};
    u32 uncovered = 0;
    bool is_behind = false;
    TriangleWalk walk = start_triangle_walk(mesh, inflate({point, point}, reach), geometry);
    while (next_triangle(walk, geometry)) {
        const Mat3 corners = {walk.triangle.a - point, walk.triangle.b - point, walk.triangle.c - point};
        const Vec3 weights = nearest_weights(corners);
        const Vec3 offset = -(corners * weights);
        const float distance = length(offset);
        if (distance >= reach || cover.shields(offset, tolerance)) continue;
        ++uncovered;
        if (distance >= best.clearance.distance) continue;
        const Vec3 front = normalize_or(triangle_normal(walk.triangle.a, walk.triangle.b, walk.triangle.c),
                                        {0.0f, 1.0f, 0.0f});
        const float height = dot(front, offset);
        const bool is_over = abs(height) >= 0.999f * distance;
        is_behind = is_over && height < 0.0f;
        best = {{distance, is_over ? sign_of(height) * front : normalize_or(offset, front)},
                triangle_material(mesh, walk.index, geometry),
                false};
    }
    if (uncovered == 0u) return {{huge, splat(0.0f)}, none, true};
    // Only the nearest triangle of all can tell that the point is inside.
    if (is_behind && mesh.form != MeshForm::Open && cover.distances.x >= huge)
        return {{-best.clearance.distance, -best.clearance.normal}, best.material, true};
    best.is_last = uncovered == 1u;
    return best;
}

/// For any shape, in its frame.
CAIRN_INLINE SurfacePoint next_on_shape(const Shape& shape, const Vec3& point, float reach,
                                        const Cover& cover, float tolerance, Geometry geometry) {
    if (shape.kind != ShapeKind::Mesh) return {convex_clearance(shape, point, geometry), none, true};
    return next_on_mesh(mesh_layout(shape, geometry), point, reach, cover, tolerance, geometry);
}

}  // namespace cairn::core
