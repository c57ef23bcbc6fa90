/// Where one triangle of a mesh touches a convex guest.
///
/// The work is done in the mesh's axes about the guest's origin, where floats are finest. A triangle offers
/// its face to the guest's corners that lie over it, and an edge or vertex only along normals in which that
/// stands out from the neighbouring triangles. So a flat edge is never felt.
#pragma once

#include "geometry/clipping.hpp"
#include "geometry/mesh_manifolds.hpp"
#include "geometry/triangle_distance.hpp"
#include "geometry/triangle_walk.hpp"

namespace cairn::core {

struct Guest {
    PlacedShape placed;
    Vec3 origin;  ///< In the mesh's frame.
    Vec3 center;  ///< From the origin.
    float reach, inner_radius;
};

/// Names the points on a triangle's edges apart from those at the guest's corners.
CAIRN_INLINE u32 triangle_feature(u32 index, u32 point) { return 0x80000000u | (8u * index + point); }

/// The side of a triangle on which the guest's centre lies. A field has only its upper side.
CAIRN_INLINE float side_facing(const MeshLayout& mesh, float center_height) {
    return select(mesh.is_field(), 1.0f, sign_of(center_height));
}

CAIRN_INLINE Facet facet_of(const TriangleWalk& walk, const Guest& guest, const Vec3& front, float side,
                            float tolerance, Geometry geometry) {
    return make_facet(seen_from(walk.triangle, guest.origin),
                      seen_from(wings_at(walk.mesh, walk.index, walk.triangle, geometry), guest.origin),
                      front, side, guest.reach, tolerance);
}

/// Only the rim of a field can push downwards.
CAIRN_INLINE bool may_push(const MeshLayout& mesh, const Facet& facet, u32 edges, const Vec3& normal) {
    return is_exposed(facet, edges, normal) &&
           (!mesh.is_field() || normal.y >= 0.0f || (edges & facet.sharp) != 0u);
}

CAIRN_INLINE void touch_ball(const TriangleWalk& walk, const Guest& guest, Gathering& rules,
                             Geometry geometry, MeshManifolds& out) {
    const Triangle t = seen_from(walk.triangle, guest.origin);
    const Vec3 area = triangle_normal(walk.triangle.a, walk.triangle.b, walk.triangle.c);
    const Vec3 front = normalize_or(area, {0.0f, 1.0f, 0.0f});
    const float height = -dot(front, t.a);
    const float limit = guest.placed.skin + rules.margin;
    if (abs(height) >= limit) return;

    const float side = side_facing(walk.mesh, height);
    Touch touch = {side * front, Trust::Face, none};
    float distance = side * height;
    if (smallest(weights_along(front, t.a, t.b, t.c)) < 0.0f) {
        const Vec3 nearest = nearest_on_outline(t);
        const float to_outline = length(nearest);
        if (to_outline >= limit) return;
        const Facet facet = facet_of(walk, guest, front, side, rules.tolerance, geometry);
        const Vec3 normal = normalize_or(-nearest, touch.normal);
        const u32 edges = leading_edges(facet, normal, 0.02f * rules.tolerance);
        if (may_push(walk.mesh, facet, edges, normal)) {
            touch = {normal, Trust::Edge, none};
            distance = to_outline;
        } else if (!facet.holds(-height * front, rules.tolerance, rules.tolerance)) {
            return;
        }
    }
    if (distance < 0.0f) return;
    const Aabb bounds = triangle_bounds(t);
    if (dot(area, front) < sliver_width * rules.tolerance * largest(bounds.high - bounds.low))
        touch.trust = Trust::Guess;
    touch.material = triangle_material(walk.mesh, walk.index, geometry);
    gather_point(out, rules, touch, {-distance * touch.normal, distance - guest.placed.skin, 0u});
}

/// Which points a triangle offers along one normal.
struct Offer {
    Vec3 normal;
    Trust trust;
    u32 edges;      ///< Those that are cut to the guest's feature.
    float deepest;  ///< Points below this are left out,
    float floor;    ///< and the rest count as no deeper than this.
    /// Where a curved guest comes nearest, in case the outlines miss that. A separation of `huge` marks none.
    Proximity nearest;
};

/// Whether the guest, seen along the normal, laps over a sharp border of the facet by less than `depth`. It
/// then slides past, as it must where a wall ends flush with the floor.
CAIRN_INLINE bool grazes_border(const Facet& facet, const PlacedShape& placed, float depth,
                                Geometry geometry) {
    for (u32 test = 0u; test < 6u && facet.sharp != 0u; ++test) {
        const u32 k = test / 2u;
        const bool from_edge = (test & 1u) == 0u;
        if ((facet.sharp & select(from_edge, 1u << k, all_edges & ~(1u << k))) == 0u) continue;
        const Vec3 inward = select(from_edge, facet.inward[k], -facet.inward[k]);
        if (dot(inward, support(placed, inward, geometry)) + placed.skin -
                smallest(facet.heights_along(inward)) <
            depth)
            return true;
    }
    return false;
}

/// The two ends of the part of an edge that lies under a feature. A separation of `huge` marks no point.
struct EdgeCut {
    Vec3 start, end;
    float start_separation, end_separation;
};

CAIRN_INLINE EdgeCut cut_edge_to_segment(const Vec3& start, const Vec3& edge, const Feature& segment,
                                         const Vec3& normal, bool alongside) {
    const Vec3 tail = segment.center - segment.u;
    const float along = dot(edge, segment.u);
    if (!alongside || !(along * along > 0.96f * length_squared(edge) * length_squared(segment.u))) {
        const Crossing crossing = crossing_of(start, edge, tail, 2.0f * segment.u, normal);
        const Vec3 point = start + crossing.first * edge;
        const float separation = dot(tail + (2.0f * crossing.second) * segment.u - point, normal);
        return {point, point, select(crossing.exists(), separation, huge), huge};
    }
    // A round side that lies along the edge touches at both ends of the stretch that they share.
    const float squared = length_squared(segment.u);
    const float middle = dot(segment.center - start, segment.u) / along;
    const Interval shared = {max(middle - squared / abs(along), 0.0f),
                             min(middle + squared / abs(along), 1.0f)};
    EdgeCut cut = {start + shared.low * edge, start + shared.high * edge, huge, huge};
    for (u32 i = 0u; i < 2u && shared.low <= shared.high; ++i) {
        const Vec3 point = select(i == 0u, cut.start, cut.end);
        const Vec3 offset =
            segment.center + (dot(point - segment.center, segment.u) / squared) * segment.u - point;
        const float sideways = length_squared(cross(offset, normal));
        if (!(sideways < 1e-4f * segment.radius * segment.radius)) continue;
        cut.start_separation = select(i == 0u, dot(offset, normal), cut.start_separation);
        cut.end_separation = select(i == 0u, huge, dot(offset, normal));
    }
    return cut;
}

CAIRN_INLINE EdgeCut cut_edge_to_face(const Vec3& start, const Vec3& edge, const Feature& face,
                                      const PlacedShape& placed, const Vec3& normal, float tolerance,
                                      Geometry geometry) {
    const EdgeCut nothing = {start, start, huge, huge};
    const float facing = -dot(normal, face.normal);
    if (facing < 0.05f) return nothing;
    const float gap = dot(start - face.center, face.normal) / facing;
    const float climb = dot(edge, face.normal) / facing;
    const Vec3 lifted = start + gap * normal - face.center;
    const Interval kept =
        face.kind == FeatureKind::Disc
            ? clip_to_disc(lifted, lifted + edge + climb * normal, face.radius, tolerance)
            : clip_to_polygon(start, start + edge, face, placed, normal, tolerance, geometry);
    if (kept.low > kept.high) return nothing;
    return {start + kept.low * edge, start + kept.high * edge, gap + kept.low * climb,
            gap + kept.high * climb};
}

/// The guest's face that looks most nearly along a direction.
CAIRN_INLINE Face face_towards(const PlacedShape& placed, const Vec3& direction, float tolerance,
                               Geometry geometry) {
    if (placed.kind == ShapeKind::TaperedCapsule) return {curved_face, direction, 0.0f, splat(0.0f)};
    return outermost_face(placed, support(placed, direction, geometry) + (20.0f * tolerance) * direction,
                          geometry);
}

/// Only a face offers itself to the guest's corners.
CAIRN_INLINE void gather_offer(const Offer& offer, const Facet& facet, const PlacedShape& placed, u32 index,
                               u32 material, Gathering& rules, Geometry geometry, MeshManifolds& out) {
    const Face face = face_towards(placed, -offer.normal, rules.tolerance, geometry);
    Feature feature = feature_of(placed, face, -offer.normal, geometry);
    if (feature.kind == FeatureKind::Disc) lean_disc(feature, -offer.normal, rules.tolerance);
    const bool on_edge = offer.trust == Trust::Edge;
    const Touch touch = {offer.normal, facet.is_sliver ? Trust::Guess : offer.trust, material};

    // The candidates take turns at one call, since a GPU inlines it.
    const u32 corners = select(on_edge, 0u, feature.corner_count);
    u32 ends = (offer.edges & 1u) * 3u + (offer.edges & 2u) * 6u + (offer.edges & 4u) * 12u +
               select(offer.nearest.separation < huge, 64u, 0u);
    EdgeCut cut = {};
    float least = huge;
    for (u32 corner = 0u; corner < corners || ends != 0u; ++corner) {
        ManifoldPoint point = {offer.nearest.on_a, offer.nearest.separation, triangle_feature(index, 6u)};
        if (corner < corners) {
            const Vec3 position = feature_corner(feature, placed, corner, geometry);
            const float height = facet.height_of(position);
            point = {position - height * facet.normal, height, (face.number << 8u) | corner};
            if (height >= rules.margin ||
                !facet.holds(point.position, rules.tolerance, rules.graze + rules.tolerance))
                continue;
        } else {
            const u32 end = lowest_bit(ends);
            ends &= ends - 1u;
            if (end == 6u) {
                if (least <= point.separation + rules.tolerance) continue;
            } else if ((end & 1u) == 0u) {
                const Vec3 start = facet.corners[end / 2u];
                cut = feature.kind == FeatureKind::Segment
                          ? cut_edge_to_segment(start, facet.edge(end / 2u), feature, offer.normal, on_edge)
                          : cut_edge_to_face(start, facet.edge(end / 2u), feature, placed, offer.normal,
                                             rules.tolerance, geometry);
                point = {cut.start, cut.start_separation, triangle_feature(index, end)};
            } else {
                point = {cut.end, cut.end_separation, triangle_feature(index, end)};
            }
        }
        if (point.separation >= rules.margin || point.separation < offer.deepest) continue;
        point.separation = max(point.separation, offer.floor);
        least = min(least, point.separation);
        gather_point(out, rules, touch, point);
    }
}

CAIRN_INLINE void touch_convex(const TriangleWalk& walk, const Guest& guest, Gathering& rules,
                               Geometry geometry, MeshManifolds& out) {
    const PlacedShape& placed = guest.placed;
    const Vec3 corner = walk.triangle.a - guest.origin;
    const Vec3 front =
        normalize_or(triangle_normal(walk.triangle.a, walk.triangle.b, walk.triangle.c), {0.0f, 1.0f, 0.0f});
    const float side = side_facing(walk.mesh, dot(front, guest.center - corner));
    const Vec3 normal = side * front;
    const Vec3 lowest = support(placed, -normal, geometry);
    const float core_height = dot(normal, lowest - corner);
    const float height = core_height - placed.skin;
    if (height >= rules.margin ||
        is_plainly_clear(seen_from(walk.triangle, guest.origin), front, placed, rules.margin + placed.skin))
        return;

    const Facet facet = facet_of(walk, guest, front, side, rules.tolerance, geometry);
    const Vec3 foot = lowest - core_height * normal;
    const bool flat_sided = placed.kind == ShapeKind::Box || placed.kind == ShapeKind::Hull;
    const float slack = rules.tolerance + select(placed.skin == 0.0f, rules.graze, 0.0f);
    const Proximity nowhere = {normal, huge, foot};
    Offer face = {normal, Trust::Face, facet.bent(), -huge, -huge, nowhere};
    Offer edge = {normal, Trust::Guess, 0u, -huge, -huge, nowhere};
    if (core_height > -rules.graze && (flat_sided || facet.holds(foot, rules.tolerance, slack))) {
        if (placed.skin == 0.0f && grazes_border(facet, placed, rules.graze, geometry)) return;
    } else if (select(facet.bent() == 0u, -guest.inner_radius,
                      select(facet.convex == 0u, -rules.graze, huge)) < height) {
        face.trust = height > -rules.graze ? Trust::Face : Trust::Guess;
    } else {
        const Proximity near = facet_proximity(facet, placed, {normal, core_height, foot}, guest.reach,
                                               rules.margin + placed.skin, rules.tolerance, geometry);
        const float separation = near.separation - placed.skin;
        if (separation >= rules.margin) return;

        const Proximity nearest = {near.normal, select(placed.kind == ShapeKind::Box, huge, separation),
                                   near.on_a};
        const bool sunk = near.separation < -rules.graze;
        const Offer corners = {normal,     Trust::Guess, 0u, min(separation, 0.0f) - rules.graze,
                               separation, nowhere};
        if (sunk && core_height >= near.separation - rules.tolerance) {
            face = {normal, Trust::Face, all_edges, -huge, -huge, nearest};
        } else if (may_push(walk.mesh, facet, leading_edges(facet, near.normal, rules.tolerance),
                            near.normal)) {
            edge = {near.normal, Trust::Edge, facet.bent(), separation - 4.0f * rules.tolerance,
                    separation,  nearest};
            face = corners;
        } else {
            // The shortest way out leads into a neighbour.
            face = sunk ? Offer{normal, Trust::Guess, all_edges, -huge, separation, nearest} : corners;
        }
    }

    const u32 material = triangle_material(walk.mesh, walk.index, geometry);
    for (u32 pass = select(edge.trust == Trust::Edge, 0u, 1u); pass < 2u; ++pass)
        gather_offer(pass == 0u ? edge : face, facet, placed, walk.index, material, rules, geometry, out);
}

}  // namespace cairn::core
