/// A triangle of a mesh, with what its neighbours say about its edges.
#pragma once

#include "geometry/mesh_layout.hpp"

namespace cairn::core {

/// An edge or vertex counts as exposed along normals up to this many radians outside its true range, so that
/// a shape that rocks a little keeps the points on which it is about to land.
constexpr float exposure_slack = 0.05f;

/// The normal of a triangle that is narrower than this many tolerances may be mostly rounding.
constexpr float sliver_width = 4.0f;

constexpr u32 all_edges = 7;

/// Edge k runs from corner k to the next. Sets of edges have a bit for each.
struct Facet {
    Vec3 corners[3];
    Vec3 wings[3];        ///< An open edge has the triangle's own far corner.
    Vec3 inward[3];       ///< Unit, in the plane and at right angles to each edge.
    Vec3 normal;          ///< Unit, on either side.
    u32 convex, concave;  ///< Seen from that side. Open edges are convex, and flat ones are neither.
    u32 sharp;            ///< Open, or folded by more than 45°.
    u32 open;
    bool is_sliver;

    CAIRN_INLINE u32 bent() const { return convex | concave; }
    CAIRN_INLINE Vec3 edge(u32 k) const { return corners[next_axis(k)] - corners[k]; }
    CAIRN_INLINE float height_of(const Vec3& point) const { return dot(normal, point - corners[0]); }
    CAIRN_INLINE Vec3 heights_along(const Vec3& direction) const {
        return {dot(direction, corners[0]), dot(direction, corners[1]), dot(direction, corners[2])};
    }

    /// Whether a point of the plane is in the triangle. Folds forgive `slack`, and other edges `flat_slack`.
    CAIRN_INLINE bool holds(const Vec3& point, float slack, float flat_slack) const {
        bool inside = true;
        for (u32 k = 0u; k < 3u; ++k)
            inside = inside && dot(inward[k], corners[k] - point) <=
                                   select(((bent() & ~open) >> k & 1u) != 0u, slack, flat_slack);
        // Slack would stretch a sharp tip a long way.
        return inside && overlaps(inflate({point, point}, flat_slack),
                                  triangle_bounds({corners[0], corners[1], corners[2]}));
    }
};

/// The two edges that meet at a corner.
CAIRN_INLINE u32 edges_at(u32 corner) { return all_edges & ~(1u << next_axis(corner)); }

/// A wing of a field's triangle: the far corner of the triangle in cell (x, z), or `open` if there is none.
CAIRN_INLINE Vec3 field_wing(const MeshLayout& field, u32 x, u32 z, u32 corner_x, u32 corner_z,
                             const Vec3& open, Geometry geometry) {
    if (x >= field.columns - 1u || z >= field.rows - 1u || field_cell(field, x, z, geometry) == field_hole)
        return open;
    return field_vertex(field, x + corner_x, z + corner_z, geometry);
}

/// The wings of edges ab, bc and ca of `t`, which is `triangle_at(index)`.
CAIRN_INLINE Triangle wings_at(const MeshLayout& mesh, u32 index, const Triangle& t, Geometry geometry) {
    if (mesh.is_voxels()) return mesh.voxels().wings(index, mesh.scale, geometry);
    if (!mesh.is_field()) {
        const GeometryCell wings = geometry[mesh.triangles + 2u * index + 1u];
        return {wings.x == none ? t.c : mesh_vertex(mesh, wings.x, geometry),
                wings.y == none ? t.a : mesh_vertex(mesh, wings.y, geometry),
                wings.z == none ? t.b : mesh_vertex(mesh, wings.z, geometry)};
    }
    const u32 x = field_column(index);
    const u32 z = field_row(index);
    if ((index & 1u) == 0u) {
        return {field_wing(mesh, x - 1u, z, 0u, 0u, t.c, geometry),
                field_wing(mesh, x, z + 1u, 1u, 1u, t.a, geometry), field_vertex(mesh, x + 1u, z, geometry)};
    }
    return {field_vertex(mesh, x, z + 1u, geometry), field_wing(mesh, x + 1u, z, 1u, 1u, t.a, geometry),
            field_wing(mesh, x, z - 1u, 0u, 0u, t.b, geometry)};
}

/// `front` is the triangle's unit normal, and `side` 1 or -1. An edge is flat if a row of such folds would
/// stay within `tolerance` of a plane, under a shape of this `reach`.
CAIRN_INLINE Facet make_facet(const Triangle& t, const Triangle& wings, const Vec3& front, float side,
                              float reach, float tolerance) {
    Facet facet = {{t.a, t.b, t.c},
                   {wings.a, wings.b, wings.c},
                   {front, front, front},
                   side * front,
                   0u,
                   0u,
                   0u,
                   0u,
                   false};
    const float noise = 0.004f * tolerance;
    const float flat_slope = 0.5f * tolerance / (reach * reach);
    for (u32 k = 0u; k < 3u; ++k) {
        facet.inward[k] = normalize_or(cross(front, facet.edge(k)), front);
        const Vec3 wing = facet.wings[k] - facet.corners[k];
        const float run = -dot(facet.inward[k], wing);
        const float rise = dot(facet.normal, wing);
        const float flat = max(flat_slope * run * min(run, reach), noise);
        const bool open = run <= 0.0f && abs(rise) <= -1e-3f * run;
        const bool concave = !open && rise > select(run > 0.0f, flat, 0.0f);
        facet.concave |= select(concave, 1u << k, 0u);
        facet.convex |= select(!concave && (run <= 0.0f || rise < -flat), 1u << k, 0u);
        facet.open |= select(open, 1u << k, 0u);
        facet.sharp |= select(abs(rise) > run, 1u << k, 0u);
        facet.is_sliver =
            facet.is_sliver || dot(facet.inward[k], facet.edge(next_axis(k))) < sliver_width * tolerance;
    }
    return facet;
}

/// The edges at the part of the facet that is farthest along a direction: one edge, the two at a corner, or
/// all.
CAIRN_INLINE u32 leading_edges(const Facet& facet, const Vec3& direction, float tolerance) {
    const Vec3 heights = facet.heights_along(direction);
    const float top = largest(heights) - tolerance;
    const u32 corners = select(heights.x >= top, 1u, 0u) | select(heights.y >= top, 2u, 0u) |
                        select(heights.z >= top, 4u, 0u);
    const u32 ends = (corners >> 1u) | ((corners & 1u) << 2u);
    return select((corners & ends) != 0u, corners & ends, corners | ends);
}

/// Whether one of these edges is bent, and no neighbour across them stands out farther along the direction.
CAIRN_INLINE bool is_exposed(const Facet& facet, u32 edges, const Vec3& direction) {
    const float top = largest(facet.heights_along(direction));
    bool exposed = (edges & facet.bent()) != 0u;
    for (u32 k = 0u; k < 3u; ++k) {
        const Vec3 wing = facet.wings[k] - facet.corners[k];
        const float span = abs(dot(facet.inward[k], wing)) + abs(dot(facet.normal, wing));
        exposed = exposed &&
                  ((edges >> k & 1u) == 0u || dot(direction, facet.wings[k]) - top <= exposure_slack * span);
    }
    return exposed;
}

/// Where two segments cross, seen along a direction: the share of each, from 0 to 1 if they do.
struct Crossing {
    float first, second;

    CAIRN_INLINE bool exists() const { return min(first, second) >= 0.0f && max(first, second) <= 1.0f; }
};

CAIRN_INLINE Crossing crossing_of(const Vec3& first_start, const Vec3& first, const Vec3& second_start,
                                  const Vec3& second, const Vec3& direction) {
    const Vec3 across_first = cross(direction, first);
    const float area = dot(across_first, second);
    if (!(area * area > 1e-8f * length_squared(first) * length_squared(second))) return {-1.0f, -1.0f};
    const Vec3 between = first_start - second_start;
    return {dot(cross(direction, second), between) / area, dot(across_first, between) / area};
}

}  // namespace cairn::core
