/// Where two meshes touch, triangle by triangle. The work is done in A's axes about B's origin.
///
/// Two triangles part along one of their normals, or across an edge of each. Of those axes, the best one
/// counts that is exposed on both meshes.
#pragma once

#include "geometry/facet.hpp"
#include "geometry/mesh_manifolds.hpp"
#include "geometry/triangle_walk.hpp"

namespace cairn::core {

/// Two shapes that both lack an inside could not tell if they had crossed, so they rest this many margins
/// apart.
constexpr float sheet_spacing = 0.25f;

struct FacetPair {
    Facet a, b;             ///< Their normals face outwards.
    bool a_solid, b_solid;  ///< A solid mesh pushes only outwards.
};

struct PairAxis {
    Vec3 normal;       ///< From A to B.
    float separation;  ///< Along the best exposed axis, or -`huge`.
    float bound;       ///< The best separation along any axis.
};

CAIRN_INLINE bool offers_normal(const Facet& facet, bool solid, const Vec3& normal, float tolerance) {
    const float cosine = dot(facet.normal, normal);
    if (solid && cosine < -0.9999f) return false;
    return abs(cosine) > 0.9999f || is_exposed(facet, leading_edges(facet, normal, tolerance), normal);
}

/// Whether the blade's plane cuts through the facet's along one of its flat edges. That plane parts the blade
/// from the triangles on both sides of the edge, though it cuts the surface that they make.
CAIRN_INLINE bool cuts_along_seam(const Facet& blade, const Facet& facet, float graze) {
    const Vec3 heights = blade.heights_along(facet.normal) + splat(facet.height_of(splat(0.0f)));
    if (smallest(heights) > -graze || largest(heights) < graze) return false;
    const Vec3 offsets = abs(facet.heights_along(blade.normal) + splat(blade.height_of(splat(0.0f))));
    const u32 in_plane = select(max(offsets.x, offsets.y) < graze, 1u, 0u) |
                         select(max(offsets.y, offsets.z) < graze, 2u, 0u) |
                         select(max(offsets.z, offsets.x) < graze, 4u, 0u);
    return (in_plane & ~facet.bent()) != 0u;
}

CAIRN_INLINE PairAxis find_pair_axis(const FacetPair& pair, float limit, float graze, float tolerance) {
    PairAxis best = {pair.a.normal, -huge, -huge};
    // A triangle that all but clears the other's plane slides over it, and feels no edge from the side.
    const Vec3 heights = pair.b.heights_along(pair.a.normal) + splat(pair.a.height_of(splat(0.0f)));
    const bool skims = smallest(heights) > -graze || largest(heights) < graze;
    const Vec3 false_axis =
        select(cuts_along_seam(pair.b, pair.a, graze), pair.b.normal,
               select(cuts_along_seam(pair.a, pair.b, graze), pair.a.normal, splat(0.0f)));
    for (u32 trial = 0u; trial < 11u && best.bound < limit; ++trial) {
        Vec3 axis = select(trial == 0u, pair.a.normal, pair.b.normal);
        bool eligible = true;
        if (trial >= 2u) {
            const u32 i = (trial - 2u) / 3u;
            const u32 j = (trial - 2u) % 3u;
            axis = cross(pair.a.edge(i), pair.b.edge(j));
            if (!(length_squared(axis) >
                  1e-6f * length_squared(pair.a.edge(i)) * length_squared(pair.b.edge(j))))
                continue;
            axis = normalize_or(axis, pair.a.normal);
            eligible = ((pair.a.bent() >> i) & (pair.b.bent() >> j) & 1u) != 0u;
        }
        if (abs(dot(axis, false_axis)) > 0.999f) continue;
        const Vec3 on_a = pair.a.heights_along(axis);
        const Vec3 on_b = pair.b.heights_along(axis);
        const float ahead = smallest(on_b) - largest(on_a);
        const float behind = smallest(on_a) - largest(on_b);
        best.bound = max(best.bound, max(ahead, behind));
        if (skims && trial != 0u && (best.separation > -graze || abs(dot(axis, pair.a.normal)) < 0.999f))
            continue;
        for (u32 way = 0u; way < 2u && eligible; ++way) {
            const float separation = select(way == 0u, ahead, behind);
            const Vec3 normal = select(way == 0u, axis, -axis);
            if (separation > best.separation + select(trial == 0u, 0.0f, tolerance) &&
                offers_normal(pair.a, pair.a_solid, normal, tolerance) &&
                offers_normal(pair.b, pair.b_solid, -normal, tolerance))
                best = {normal, separation, best.bound};
        }
    }
    return best;
}

/// How far along a direction from a point the facet lies, or `huge` if the line misses it.
CAIRN_INLINE float distance_to_facet(const Facet& facet, const Vec3& point, const Vec3& direction,
                                     float tolerance) {
    const float cosine = dot(facet.normal, direction);
    if (abs(cosine) < 0.1f) return huge;
    const float distance = -facet.height_of(point) / cosine;
    return select(facet.holds(point + distance * direction, tolerance, tolerance), distance, huge);
}

/// Seen along the normal: B's corners over A (0 to 2), A's under B (3 to 5), and the crossings of their
/// edges.
CAIRN_INLINE ManifoldPoint pair_point(const FacetPair& pair, const Vec3& normal, u32 number,
                                      float tolerance) {
    if (number < 3u) {
        const float separation = distance_to_facet(pair.a, pair.b.corners[number], -normal, tolerance);
        return {pair.b.corners[number] - separation * normal, separation, number};
    }
    if (number < 6u) {
        const Vec3 corner = pair.a.corners[number - 3u];
        return {corner, distance_to_facet(pair.b, corner, normal, tolerance), number};
    }
    const u32 i = (number - 6u) / 3u;
    const u32 j = (number - 6u) % 3u;
    const Crossing crossing =
        crossing_of(pair.a.corners[i], pair.a.edge(i), pair.b.corners[j], pair.b.edge(j), normal);
    const Vec3 on_a = pair.a.corners[i] + crossing.first * pair.a.edge(i);
    const float separation = dot(pair.b.corners[j] + crossing.second * pair.b.edge(j) - on_a, normal);
    return {on_a, select(crossing.exists(), separation, huge), number};
}

/// A bit for each `pair_point` that involves no flat edge, and no corner between two.
CAIRN_INLINE u32 telling_points(u32 a_edges, u32 b_edges) {
    u32 points = 0u;
    for (u32 k = 0u; k < 3u; ++k) {
        points |= select((b_edges & edges_at(k)) != 0u, 1u << k, 0u) |
                  select((a_edges & edges_at(k)) != 0u, 8u << k, 0u) |
                  select((a_edges >> k & 1u) != 0u, b_edges << (6u + 3u * k), 0u);
    }
    return points;
}

CAIRN_INLINE void touch_facets(const FacetPair& pair, const Vec3& b_center, u32 name, u32 material,
                               Gathering& rules, MeshManifolds& out) {
    const float spacing = select(pair.a_solid || pair.b_solid, 0.0f, sheet_spacing * rules.margin);
    const PairAxis axis = find_pair_axis(pair, rules.margin + spacing, rules.graze, rules.tolerance);
    if (axis.bound >= rules.margin + spacing) return;

    Touch touch = {axis.normal, pair.a.is_sliver || pair.b.is_sliver ? Trust::Guess : Trust::Face, material};
    u32 points = telling_points(pair.a.bent(), pair.b.bent());
    float floor = axis.separation;
    if (axis.separation < 1.5f * min(axis.bound, 0.0f) - rules.graze) {
        if (axis.bound > -rules.graze) return;
        // They cut through each other, with no exposed way out nearby.
        const float opposition = -dot(pair.a.normal, pair.b.normal);
        const float hint =
            select(pair.b_solid && abs(opposition) > 0.7f, opposition, pair.a.height_of(b_center));
        touch = {select(pair.a_solid, 1.0f, sign_of(hint)) * pair.a.normal, Trust::Guess, material};
        points = telling_points(all_edges, all_edges);
        floor = axis.bound;
    }
    for (; points != 0u; points &= points - 1u) {
        ManifoldPoint point = pair_point(pair, touch.normal, lowest_bit(points), rules.tolerance);
        point.separation = max(point.separation, floor) - spacing;
        point.feature += name;
        if (point.separation < rules.margin) gather_point(out, rules, touch, point);
    }
}

CAIRN_INLINE Triangle turned(const Mat3& axes, const Triangle& t) {
    return {axes * t.a, axes * t.b, axes * t.c};
}

CAIRN_INLINE Facet outward_facet(const Triangle& t, const Triangle& wings, float reach, float tolerance) {
    return make_facet(t, wings, normalize_or(triangle_normal(t.a, t.b, t.c), {0.0f, 1.0f, 0.0f}), 1.0f, reach,
                      tolerance);
}

/// Whether all of a triangle lies on one side of a plane, and `range` or more from it.
CAIRN_INLINE bool clears_plane(const Triangle& t, const Vec3& point, const Vec3& normal, float range) {
    const Vec3 heights = transpose_times({t.a - point, t.b - point, t.c - point}, normal);
    return max(smallest(heights), -largest(heights)) >= range;
}

/// `walk` is about to visit A's triangles near B.
CAIRN_INLINE void touch_mesh(TriangleWalk& walk, const Shape& b, const Transform& b_in_a, Gathering& rules,
                             Geometry geometry, MeshManifolds& out) {
    const MeshLayout a = walk.mesh;
    const Aabb b_bounds = walk.box;
    const Vec3 origin = b_in_a.position;
    const float range = (1.0f + sheet_spacing) * rules.margin;
    Aabb near = empty_box();
    while (next_triangle(walk, geometry)) near = merge(near, triangle_bounds(walk.triangle));
    if (near.low.x > near.high.x) return;
    out.gap = 0.0f;
    near = inflate({max(near.low, b_bounds.low) - origin, min(near.high, b_bounds.high) - origin}, range);

    const Mat3 axes = matrix_of(b_in_a.rotation);
    const Vec3 middle = transpose_times(axes, 0.5f * (near.low + near.high));
    const Vec3 half = transpose_times({abs(axes.x), abs(axes.y), abs(axes.z)}, 0.5f * (near.high - near.low));
    TriangleWalk b_walk = start_triangle_walk(b, {middle - half, middle + half}, geometry);
    const Vec3 b_center = axes * mesh_center(b_walk.mesh, geometry);

    // A closed mesh that is large enough to hold the other may be a container.
    FacetPair pair = {};
    pair.a_solid = a.is_field() || a.is_voxels() || a.has_sdf() ||
                   (a.form == MeshForm::Closed &&
                    !encloses(inflate(mesh_extent(a, geometry), b.reach), inflate(b_bounds, 0.5f * b.reach)));
    pair.b_solid = b_walk.mesh.form != MeshForm::Open;
    while (next_triangle(b_walk, geometry)) {
        const Triangle t = turned(axes, b_walk.triangle);
        const Aabb bounds = triangle_bounds(t);
        if (!overlaps(bounds, near)) continue;
        pair.b =
            outward_facet(t, turned(axes, wings_at(b_walk.mesh, b_walk.index, b_walk.triangle, geometry)),
                          b.reach, rules.tolerance);
        walk = start_triangle_walk(a, inflate({bounds.low + origin, bounds.high + origin}, range), geometry);
        while (next_triangle(walk, geometry)) {
            const Triangle other = seen_from(walk.triangle, origin);
            const Vec3 normal = normalize_or(triangle_normal(other.a, other.b, other.c), pair.b.normal);
            if (clears_plane(t, other.a, normal, range) || clears_plane(other, t.a, pair.b.normal, range))
                continue;
            pair.a = outward_facet(other, seen_from(wings_at(a, walk.index, walk.triangle, geometry), origin),
                                   b.reach, rules.tolerance);
            touch_facets(pair, b_center, 16u * scramble(scramble(b_walk.index) + walk.index),
                         triangle_material(a, walk.index, geometry), rules, out);
        }
    }
    remove_guesses(out, rules);
}

}  // namespace cairn::core
