/// Rays against triangle meshes, height fields and voxels. No ray slips between triangles that share an edge
/// or vertex.
#pragma once

#include "geometry/mesh_layout.hpp"
#include "geometry/voxel_ray.hpp"

namespace cairn::core {

struct MeshRayHit {
    u32 triangle;  ///< The user's index, or `none` if the ray missed.
    u32 material;  ///< As from `triangle_material`.
    float distance;
    Vec3 normal;  ///< Unit, facing the ray.
    bool back;    ///< Whether it met the triangle from behind: from inside a closed mesh, or beneath a field.
};

/// Where a ray is within a box. It misses if enter > leave.
struct RaySpan {
    float enter, leave;
};

/// A ray in the units of a tree's boxes, which it takes to be wider by `slack` to make up for rounding.
struct GridRay {
    Vec3 origin, inverse, slack;

    CAIRN_INLINE RaySpan within(const Aabb& box, float limit) const {
        const Vec3 to_low = (box.low - slack - origin) * inverse;
        const Vec3 to_high = (box.high + slack - origin) * inverse;
        return {max(largest(min(to_low, to_high)), 0.0f), min(smallest(max(to_low, to_high)), limit)};
    }

    CAIRN_INLINE bool meets(const Aabb& box, float limit) const {
        const RaySpan span = within(box, limit);
        return span.enter <= span.leave;
    }
};

CAIRN_INLINE float steep_inverse(float x) { return sign_of(x) / max(abs(x), 1e-18f); }

/// Follows Woop, Benthin and Wald, "Watertight ray/triangle intersection": space is sheared so that the ray
/// is the z axis, and two triangles then judge their common edge by the same arithmetic.
struct MeshRay {
    MeshLayout mesh;
    Vec3 origin, direction;
    u32 axis;
    Vec3 shear;
    bool any_hit;
    float distance;  ///< To the hit, or the limit.
    u32 index;       ///< Of the hit, or `none`.

    CAIRN_INLINE bool is_done() const { return any_hit && index != none; }

    CAIRN_INLINE GridRay in_grid(const Vec3& grid_origin, const Vec3& units, const Aabb& extent) const {
        const Vec3 heading = units * direction;
        const float size = largest(abs(origin) + max(abs(extent.low), abs(extent.high)));
        return {units * (origin - grid_origin),
                {steep_inverse(heading.x), steep_inverse(heading.y), steep_inverse(heading.z)},
                (1e-6f * size) * units};
    }

    CAIRN_INLINE Vec3 sheared(const Vec3& point) const {
        const Vec3 p = axis_to_z(rounded(rounded(point) - origin), axis);
        return rounded(Vec3{p.x - rounded(shear.x * p.z), p.y - rounded(shear.y * p.z), shear.z * p.z});
    }

    CAIRN_INLINE void try_corners(const Vec3& a, const Vec3& b, const Vec3& c, u32 triangle) {
        const Vec3 weights = {rounded(b.x * c.y) - rounded(b.y * c.x),
                              rounded(c.x * a.y) - rounded(c.y * a.x),
                              rounded(a.x * b.y) - rounded(a.y * b.x)};
        if (smallest(weights) < 0.0f && largest(weights) > 0.0f) return;
        // Seen edge on, a triangle's weights may all be rounding.
        const Vec3 aside = max(min(a, min(b, c)), -max(a, max(b, c)));
        const float total = weights.x + weights.y + weights.z;
        if (max(aside.x, aside.y) > 0.0f || !(abs(total) > 1e-30f)) return;
        const float along = dot((1.0f / total) * weights, {a.z, b.z, c.z});
        if (along < 0.0f || along > distance || (along == distance && index < triangle)) return;
        distance = along;
        index = triangle;
    }
};

/// Visits the nearer child first. `turn` counts nodes in that order, and `flips` makes it a node's number.
CAIRN_INLINE void trace_tree(MeshRay& ray, Geometry geometry) {
    const Aabb extent = mesh_extent(ray.mesh, geometry);
    const GridRay grid = ray.in_grid(extent.low, steps_per_length(extent), extent);
    u32 turn = 1u;
    u32 flips = 0u;
    while (!ray.is_done()) {
        const MeshNode node = tree_node(ray.mesh, turn ^ flips, geometry);
        if (grid.meets(node.box, ray.distance)) {
            if (turn < ray.mesh.first_leaf()) {
                turn = 2u * turn;
                flips = 2u * flips + select(component(ray.direction, node.link) < 0.0f, 1u, 0u);
                continue;
            }
            for (u32 index = node.link >> 3u; index < (node.link >> 3u) + (node.link & 7u); ++index) {
                const Triangle t = triangle_at(ray.mesh, index, geometry);
                ray.try_corners(ray.sheared(t.a), ray.sheared(t.b), ray.sheared(t.c), index);
            }
        }
        const u32 climb = lowest_bit(turn + 1u);
        turn = (turn + 1u) >> climb;
        flips >>= climb;
        if (turn == 1u) break;
    }
}

CAIRN_INLINE void trace_cell(MeshRay& ray, u32 x, u32 z, Geometry geometry) {
    if (field_cell(ray.mesh, x, z, geometry) == field_hole) return;
    const Vec3 first = ray.sheared(field_vertex(ray.mesh, x, z, geometry));
    const Vec3 last = ray.sheared(field_vertex(ray.mesh, x + 1u, z + 1u, geometry));
    ray.try_corners(first, ray.sheared(field_vertex(ray.mesh, x, z + 1u, geometry)), last,
                    field_index(x, z, 0u));
    ray.try_corners(first, last, ray.sheared(field_vertex(ray.mesh, x + 1u, z, geometry)),
                    field_index(x, z, 1u));
}

/// Descends the squares of 2^shift cells, from the smallest that holds the ray's path, nearer quarters first.
CAIRN_INLINE void trace_field(MeshRay& ray, Geometry geometry) {
    const MeshLayout field = ray.mesh;
    const Vec3 units = reciprocal(field.scale);
    const GridRay grid =
        ray.in_grid(-(field.scale * field.grid_center()), units, mesh_extent(field, geometry));
    HeightRange range = field_block(field, field.levels - 1u, 0u, 0u, geometry);
    const Vec3 last = {float(field.columns - 2u), 0.0f, float(field.rows - 2u)};
    const RaySpan span =
        grid.within({{0.0f, range.low, 0.0f}, {last.x + 1.0f, range.high, last.z + 1.0f}}, ray.distance);
    if (span.enter > span.leave) return;

    const Vec3 from = grid.origin + span.enter * (units * ray.direction);
    const Vec3 to = grid.origin + span.leave * (units * ray.direction);
    const Vec3 low = min(max(min(from, to) - grid.slack, splat(0.0f)), last);
    const Vec3 high = min(max(max(from, to) + grid.slack, splat(0.0f)), last);
    u32 top = 0u;
    while (((u32(low.x) ^ u32(high.x)) | (u32(low.z) ^ u32(high.z))) >> top != 0u) ++top;

    const u32 flip_x = select(ray.direction.x < 0.0f, 1u, 0u);
    const u32 flip_z = select(ray.direction.z < 0.0f, 1u, 0u);
    u32 shift = top;
    u32 x = u32(low.x) >> top;
    u32 z = u32(low.z) >> top;
    while (!ray.is_done()) {
        bool met = x >= u32(low.x) >> shift && x <= u32(high.x) >> shift && z >= u32(low.z) >> shift &&
                   z <= u32(high.z) >> shift;
        if (met) {
            // Squares smaller than a block go by their block's heights.
            if (shift >= field_block_shift)
                range = field_block(field, shift - field_block_shift, x, z, geometry);
            met = range.low <= range.high &&
                  grid.meets({{float(x << shift), range.low, float(z << shift)},
                              {float((x + 1u) << shift), range.high, float((z + 1u) << shift)}},
                             ray.distance);
        }
        if (met && shift != 0u) {
            --shift;
            x = 2u * x + flip_x;
            z = 2u * z + flip_z;
            continue;
        }
        if (met) trace_cell(ray, x, z, geometry);

        // Leave the squares of which this was the last quarter.
        const u32 climb = lowest_bit(~((x ^ (0u - flip_x)) & (z ^ (0u - flip_z))));
        shift += climb;
        if (shift >= top) break;
        x >>= climb;
        z = (z >> climb) ^ ((x ^ flip_x) & 1u);
        x ^= 1u;
    }
}

CAIRN_INLINE void trace_grid(MeshRay& ray, Geometry geometry) {
    const Vec3 units = reciprocal(ray.mesh.scale);
    const GridRay grid = ray.in_grid(splat(0.0f), units, {});
    const VoxelHit hit = trace_voxels(ray.mesh.voxels(), {grid.origin, units * ray.direction, grid.inverse},
                                      ray.distance, geometry);
    ray.index = hit.triangle;
    ray.distance = hit.distance;
}

/// The ray is in the shape's frame, and its direction is unit. Finds the nearest hit within `max_distance`,
/// or with `any_hit` the first that it comes across. Both sides of a triangle count.
CAIRN_KERNEL MeshRayHit cast_ray_mesh(const Shape& shape, const Vec3& origin, const Vec3& direction,
                                      float max_distance, bool any_hit, Geometry geometry) {
    const u32 axis = leading_axis(abs(direction), 0.0f);
    const Vec3 d = axis_to_z(direction, axis);
    const float inverse = steep_inverse(d.z);
    MeshRay ray = {mesh_layout(shape, geometry),
                   origin,
                   direction,
                   axis,
                   {d.x * inverse, d.y * inverse, inverse},
                   any_hit,
                   max_distance,
                   none};
    if (ray.mesh.is_field()) {
        trace_field(ray, geometry);
    } else if (ray.mesh.is_voxels()) {
        trace_grid(ray, geometry);
    } else {
        trace_tree(ray, geometry);
    }
    if (ray.index == none) return {none, none, max_distance, -direction, false};

    const Triangle t = triangle_at(ray.mesh, ray.index, geometry);
    const Vec3 normal = normalize_or(triangle_normal(t.a, t.b, t.c), -direction);
    const bool back = dot(normal, direction) > 0.0f;
    return {user_triangle(ray.mesh, ray.index, geometry), triangle_material(ray.mesh, ray.index, geometry),
            ray.distance, select(back, -normal, normal), back};
}

}  // namespace cairn::core
