/// Where a triangle mesh, height field or grid of voxels touches another shape. docs/meshes.md says how.
#pragma once

#include "geometry/bounds.hpp"
#include "geometry/collide_meshes.hpp"
#include "geometry/collide_triangle.hpp"
#include "geometry/unearthing.hpp"

namespace cairn::core {

/// Pushes a guest up whose centre is within a field's thickness.
CAIRN_INLINE void lift_buried(const MeshLayout& field, const Guest& guest, Gathering& rules,
                              Geometry geometry, MeshManifolds& out) {
    const Vec3 center = guest.origin + guest.center;
    const float x = center.x / field.scale.x + field.grid_center().x;
    const float z = center.z / field.scale.z + field.grid_center().z;
    if (!(min(x, z) >= 0.0f && x < float(field.columns - 1u) && z < float(field.rows - 1u))) return;
    const u32 index = field_index(u32(x), u32(z), select(x - float(u32(x)) > z - float(u32(z)), 1u, 0u));
    const Triangle t = triangle_at(field, index, geometry);
    const Vec3 area = cross(t.b - t.a, t.c - t.a);
    const float under = dot(area, t.a - center);
    if (under <= 0.0f || under >= area.y * field_thickness(field, geometry) ||
        field_cell(field, u32(x), u32(z), geometry) == field_hole)
        return;

    const Vec3 normal = normalize_or(area, {0.0f, 1.0f, 0.0f});
    const float depth = dot(normal, t.a - center);
    gather_point(out, rules, {normal, Trust::Face, triangle_material(field, index, geometry)},
                 {guest.center + depth * normal, -depth - guest.inner_radius, triangle_feature(index, 7u)});
}

/// The least box around the part of a box where dot(up, x) <= level.
CAIRN_INLINE Aabb part_below(const Aabb& box, const Vec3& up, float level) {
    const Vec3 least = min(up * box.low, up * box.high);
    const float room = level - (least.x + least.y + least.z);
    const Vec3 slope = max(abs(up), splat(1e-9f));
    const Vec3 spare =
        max(box.high - box.low - Vec3{room / slope.x, room / slope.y, room / slope.z}, splat(0.0f));
    const Vec3 rising = {select(up.x > 0.0f, 1.0f, 0.0f), select(up.y > 0.0f, 1.0f, 0.0f),
                         select(up.z > 0.0f, 1.0f, 0.0f)};
    return {box.low + (splat(1.0f) - rising) * spare, box.high - rising * spare};
}

/// A plane or a box's face that reaches past the mesh on all sides meets only its vertices. It lies where
/// dot(up, x) = level.
CAIRN_INLINE void touch_wide_plane(const MeshLayout& mesh, const Vec3& up, float level, Gathering& rules,
                                   Geometry geometry, MeshManifolds& out) {
    const Aabb extent = mesh_extent(mesh, geometry);
    const Vec3 least = min(up * extent.low, up * extent.high);
    out.gap = max(least.x + least.y + least.z - level, rules.margin);
    if (out.gap > rules.margin) return;
    TriangleWalk walk = start_triangle_walk(
        mesh, inflate(part_below(extent, up, level + rules.margin), rules.tolerance), geometry);
    while (next_triangle(walk, geometry)) {
        const Mat3 corners = {walk.triangle.a, walk.triangle.b, walk.triangle.c};
        const Vec3 heights = transpose_times(corners, up) - splat(level);
        u32 touching = select(heights.x < rules.margin, 1u, 0u) | select(heights.y < rules.margin, 2u, 0u) |
                       select(heights.z < rules.margin, 4u, 0u);
        for (; touching != 0u; touching &= touching - 1u) {
            const u32 k = lowest_bit(touching);
            gather_point(out, rules, {-up, Trust::Face, triangle_material(mesh, walk.index, geometry)},
                         {column(corners, k), component(heights, k), triangle_feature(walk.index, k)});
        }
    }
}

/// A box or plane is first cut down to the part near the mesh.
CAIRN_INLINE Guest make_guest(const Shape& a, const Shape& b, const Transform& b_in_a, Geometry geometry) {
    Guest guest = {place_shape(b, matrix_of(b_in_a.rotation), splat(0.0f), geometry), b_in_a.position,
                   splat(0.0f), min(a.reach, b.reach), b.inner_radius};
    guest.center = inner_point(guest.placed, geometry);
    if (is_block(b.kind) && (b.kind == ShapeKind::Plane || b.reach > a.reach)) {
        const Block near = crop_block(b, -unrotate(b_in_a.rotation, b_in_a.position), a.reach);
        guest.origin += guest.placed.axes * near.center;
        guest.placed.size = near.half;
        guest.inner_radius = smallest(near.half);
    }
    return guest;
}

CAIRN_INLINE void touch_guest(TriangleWalk& walk, const Guest& guest, Gathering& rules, Geometry geometry,
                              MeshManifolds& out) {
    const bool is_ball = guest.placed.is_sphere();
    if (walk.mesh.is_field()) lift_buried(walk.mesh, guest, rules, geometry, out);
    while (next_triangle(walk, geometry)) {
        out.gap = 0.0f;
        if (is_ball) {
            touch_ball(walk, guest, rules, geometry, out);
        } else {
            touch_convex(walk, guest, rules, geometry, out);
        }
    }
    remove_hidden(out, rules, is_ball);
}

/// Whether the smaller shape is buried in the larger. If so, that makes the only manifold.
CAIRN_INLINE bool touch_buried(const MeshLayout& mesh, const Shape& a, const Shape& b,
                               const Transform& b_in_a, const Gathering& rules, Geometry geometry,
                               MeshManifolds& out) {
    if ((!mesh.has_sdf() && !mesh.is_voxels()) || b.kind == ShapeKind::Plane) return false;
    Unearthing found = {};
    if (b.reach <= a.reach) {
        found = unearth(mesh, b, b_in_a, rules, geometry);
    } else {
        const PlacedShape host = place_shape(b, matrix_of(b_in_a.rotation), b_in_a.position, geometry);
        found = unearth(host, a, {no_rotation(), splat(0.0f)}, rules, geometry);
        for (u32 k = 0u; k < max_manifold_points; ++k)
            found.manifold.points[k].position += found.manifold.points[k].separation * found.manifold.normal;
        found.manifold.normal = -found.manifold.normal;
    }
    out.count = min(found.manifold.count, 1u);
    out.manifolds[0] = found.manifold;
    out.materials[0] = found.material;
    return out.count != 0u;
}

CAIRN_INLINE Gathering rules_for(const Shape& a, const Shape& b, const Quat& b_rotation, float margin) {
    const bool rolls = !is_block(b.kind) && b.kind != ShapeKind::Hull && b.kind != ShapeKind::Mesh;
    return {margin,
            tie_tolerance(margin, min(a.reach, b.reach)),
            graze_depth(margin, min(a.reach, b.inner_radius)),
            select(rolls, min(b.size.x, b.size.z), 0.0f),
            b.kind == ShapeKind::Cylinder ? matrix_of(b_rotation).y : splat(0.0f),
            select(rolls, round_merge_cosine, flat_merge_cosine),
            0u};
}

/// `a` is a mesh, and of two meshes the one with the larger reach. Results are in its frame.
CAIRN_KERNEL void collide_mesh(const Shape& a, const Shape& b, const Transform& b_in_a, float margin,
                               Geometry geometry, MeshManifolds& out) {
    const MeshLayout mesh = mesh_layout(a, geometry);
    Gathering rules = rules_for(a, b, b_in_a.rotation, margin);
    const float spacing =
        select(b.kind == ShapeKind::Plane && !is_half_space(b) && mesh.form == MeshForm::Open,
               sheet_spacing * margin, 0.0f);
    out.count = 0u;
    out.gap = 0.0f;
    if (is_block(b.kind)) {
        const Vec3 a_origin = -unrotate(b_in_a.rotation, b_in_a.position);
        const Vec3 center = a_origin + unrotate(b_in_a.rotation, mesh_center(mesh, geometry));
        if (lets_pass(b, center)) return;
        const u32 axis = select(b.kind == ShapeKind::Plane, 1u, leading_axis(abs(a_origin) - b.size, 0.0f));
        const Vec3 room = axis_to_z(b.size - abs(a_origin), axis);
        const bool is_thick = b.kind == ShapeKind::Plane || component(b.size, axis) > a.inner_radius;
        if (min(room.x, room.y) > a.reach && is_thick) {
            const float side = select(is_one_sided(b), 1.0f, sign_of(component(center, axis)));
            touch_wide_plane(mesh, side * column(matrix_of(b_in_a.rotation), axis),
                             spacing + component(b.size, axis) - side * component(a_origin, axis), rules,
                             geometry, out);
            return;
        }
    }

    const float range = select(b.kind == ShapeKind::Mesh, sheet_spacing * margin, spacing) + margin;
    const Aabb bounds = shape_bounds(b, b_in_a, geometry);
    const Aabb extent = mesh_extent(mesh, geometry);
    const float apart = largest(max(bounds.low - extent.high, extent.low - bounds.high)) - (range - margin);
    out.gap = max(apart, margin);
    if (apart >= margin || touch_buried(mesh, a, b, b_in_a, rules, geometry, out)) return;

    TriangleWalk walk = start_triangle_walk(mesh, inflate(bounds, range), geometry);
    Vec3 origin = b_in_a.position;
    if (b.kind == ShapeKind::Mesh) {
        touch_mesh(walk, b, b_in_a, rules, geometry, out);
    } else {
        Guest guest = make_guest(a, b, b_in_a, geometry);
        guest.placed.size.y += spacing;
        origin = guest.origin;
        touch_guest(walk, guest, rules, geometry, out);
    }
    for (u32 slot = 0u; slot < out.count; ++slot) {
        for (u32 k = 0u; k < max_manifold_points; ++k) out.manifolds[slot].points[k].position += origin;
    }
}

}  // namespace cairn::core
