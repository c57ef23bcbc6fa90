/// Any two convex shapes: find the normal, snap it to a face, and clip the features that look along it.
#pragma once

#include "geometry/clipping.hpp"
#include "geometry/epa.hpp"
#include "geometry/gentle_curves.hpp"

namespace cairn::core {

/// Two shapes, of which the guest is the one more likely to rest within a face of the other.
struct ConvexPair {
    PlacedShape guest, host;
    float guest_reach;
    float margin, tolerance;
    float precision;  ///< A few times the rounding error of a separation.

    CAIRN_INLINE float skins() const { return guest.skin + host.skin; }
};

struct FaceTrial {
    Proximity proximity;
    bool is_final;
};

/// Tries the host's face towards the guest. That settles most misses, and all that rests within a face.
CAIRN_INLINE FaceTrial try_host_face(const ConvexPair& pair, const Vec3& guest_center, Geometry geometry) {
    const Face face = outermost_face(pair.host, guest_center, geometry);
    const Vec3 deepest = support(pair.guest, -face.normal, geometry);
    const float separation = face.distance + dot(face.normal, deepest - guest_center);
    const Proximity proximity = {-face.normal, separation, deepest};
    if (separation - pair.skins() >= pair.margin) return {proximity, true};
    if (face.number == curved_face && !pair.guest.is_sphere()) return {proximity, false};

    // No normal does better if that point lies over the face, and no other face is nearer to it.
    const float nearest =
        outermost_face(pair.host, deepest - max(separation, 0.0f) * face.normal, geometry).distance;
    return {proximity, nearest <= min(separation, 0.0f) + pair.precision};
}

/// How far the guest, skin and all, stays outside a box along each of the box's axes.
CAIRN_INLINE Vec3 gaps_to_box(const ConvexPair& pair, const Vec3& guest_center, Geometry geometry) {
    Vec3 gaps = -pair.host.size - splat(pair.guest.skin);
    for (u32 i = 0u; i < 3u; ++i) {
        const Vec3 axis = column(pair.host.axes, i);
        const Vec3 outward = sign_of(dot(axis, guest_center - pair.host.position)) * axis;
        gaps += along_axis(i, dot(outward, support(pair.guest, -outward, geometry) - pair.host.position));
    }
    return gaps;
}

/// The faces that meet, on the guest and on the host.
struct FacePair {
    Face guest, host;
};

CAIRN_INLINE FacePair meeting_faces(const ConvexPair& pair, const Proximity& proximity, Geometry geometry) {
    // From just outside an edge or corner, the outermost face is the one that looks most along the normal.
    const Vec3 lift = (20.0f * pair.tolerance) * proximity.normal;
    const Vec3 on_host = proximity.on_a + proximity.separation * proximity.normal;
    FacePair faces = {outermost_face(pair.guest, proximity.on_a + lift, geometry),
                      outermost_face(pair.host, on_host - lift, geometry)};
    if (faces.guest.number != curved_face) faces.guest.pivot = proximity.on_a;
    if (faces.host.number != curved_face) faces.host.pivot = on_host;
    return faces;
}

/// Iteration leaves a normal up to a milliradian out. This takes a face's exact one, if that is as good.
CAIRN_INLINE Proximity snap_to_face(const ConvexPair& pair, const FacePair& faces, const Proximity& found,
                                    Geometry geometry) {
    const bool host_first = faces.host.number != curved_face || faces.guest.number == curved_face;
    for (u32 attempt = 0u; attempt < 2u; ++attempt) {
        const bool on_host = host_first == (attempt == 0u);
        const Face face = on_host ? faces.host : faces.guest;
        Vec3 outward = face.normal;
        if (face.number == curved_face) {
            const PlacedShape owner = on_host ? pair.host : pair.guest;
            outward =
                owner.axes *
                local_curved_face(owner, owner.to_local(select(on_host, faces.guest.pivot, faces.host.pivot)))
                    .normal;
        }
        const Vec3 normal = select(on_host, -outward, outward);
        if (dot(normal, found.normal) < 0.7f) continue;
        const float separation =
            dot(normal, corner_against(pair.guest, pair.host, normal, geometry).difference);
        if (separation >= found.separation - 0.02f * pair.tolerance - pair.precision)
            return {normal, separation, found.on_a};
    }
    return found;
}

/// The points lie on the guest, and the normal leads to the host. `graze` is as for two boxes.
CAIRN_INLINE Manifold collide_convex(const ConvexPair& pair, const Vec3& guest_center, float graze,
                                     Geometry geometry) {
    const float limit = pair.margin + pair.skins();
    const FaceTrial trial = try_host_face(pair, guest_center, geometry);
    Proximity proximity = trial.proximity;
    if (pair.host.kind == ShapeKind::Box && proximity.separation < limit &&
        median(abs(pair.host.to_local(guest_center)) - pair.host.size) > 0.0f) {
        const Vec3 gaps = gaps_to_box(pair, guest_center, geometry);
        if (largest(gaps) >= pair.margin || median(gaps) > -graze)
            return no_contact(length(max(gaps, splat(0.0f))));
    }
    if (!trial.is_final) {
        const GjkResult distance =
            core_distance(pair.guest, pair.host, proximity.normal, limit, pair.precision, geometry);
        proximity = distance.proximity;
        if (distance.overlapping)
            proximity = core_penetration(pair.guest, pair.host, distance, pair.precision, geometry);
    }
    if (!(proximity.separation < limit)) return no_contact(proximity.separation - pair.skins());

    const FacePair faces = meeting_faces(pair, proximity, geometry);
    if (!trial.is_final) proximity = snap_to_face(pair, faces, proximity, geometry);
    const Vec3 normal = proximity.normal;
    Feature on_guest = feature_of(pair.guest, faces.guest, normal, geometry);
    Feature on_host = feature_of(pair.host, faces.host, -normal, geometry);
    if (on_guest.kind == FeatureKind::Disc) {
        aim_disc(on_guest, inner_point(pair.host, geometry));
        lean_disc(on_guest, normal, pair.tolerance);
    }
    if (on_host.kind == FeatureKind::Disc) {
        aim_disc(on_host, guest_center);
        lean_disc(on_host, -normal, pair.tolerance);
    }

    if (faces.guest.number == curved_face)
        on_guest.radius = length(proximity.on_a - faces.guest.pivot) + pair.guest.skin;
    if (faces.host.number == curved_face) {
        const Vec3 point = proximity.on_a + (proximity.separation - pair.host.skin) * normal;
        on_host.radius = length(point - faces.host.pivot);
        if (on_host.radius > gentle_curve_ratio * pair.guest_reach)
            flatten_curve(on_host, pair.host.kind, point, -normal,
                          flat_radius(on_host.radius, pair.tolerance));
    }

    const Vec3 tangent = perpendicular(normal);
    const ContactFrame frame = {{tangent, cross(normal, tangent), normal},
                                proximity.on_a + pair.guest.skin * normal,
                                proximity.separation - pair.skins(),
                                pair.margin,
                                pair.tolerance};
    Manifold manifold = clip_features(frame, on_guest, pair.guest, on_host, pair.host, geometry);
    for (u32 i = 0u; i < max_manifold_points; ++i)
        manifold.points[i].feature |= (faces.guest.number << 11u) | (faces.host.number << 20u);
    return manifold;
}

/// The smaller shape is the guest. A sphere counts as small, since any face suits it.
CAIRN_INLINE float guest_rank(const Shape& shape) {
    return select(shape.kind == ShapeKind::Sphere, 1.0f / gentle_curve_ratio, 1.0f) * shape.reach;
}

CAIRN_KERNEL Manifold collide_general(const Shape& a, const Shape& b, const Transform& b_in_a, float margin,
                                      Geometry geometry) {
    if (a.kind == ShapeKind::Plane && b.kind == ShapeKind::Plane) return no_contact(huge);
    const bool a_is_guest = guest_rank(a) <= guest_rank(b);
    const Shape guest = a_is_guest ? a : b;
    const Shape host = a_is_guest ? b : a;

    // The work is done in A's axes about the smaller shape, where floats are finest.
    const Vec3 origin = select(a.reach <= b.reach, splat(0.0f), b_in_a.position);
    const PlacedShape placed_a = place_shape(a, matrix_of(no_rotation()), -origin, geometry);
    const PlacedShape placed_b =
        place_shape(b, matrix_of(b_in_a.rotation), b_in_a.position - origin, geometry);
    ConvexPair pair = {a_is_guest ? placed_a : placed_b,
                       a_is_guest ? placed_b : placed_a,
                       guest.reach,
                       margin,
                       tie_tolerance(margin, min(a.reach, b.reach)),
                       0.0f};
    const Vec3 guest_center = inner_point(pair.guest, geometry);
    if (guest.kind == ShapeKind::Plane || host.kind == ShapeKind::Plane) {
        const bool on_host = host.kind == ShapeKind::Plane;
        const Vec3 center = on_host ? pair.host.to_local(guest_center)
                                    : pair.guest.to_local(inner_point(pair.host, geometry));
        if (lets_pass(on_host ? host : guest, center)) return no_contact(-center.y);
    }
    float host_reach = host.reach;
    if (is_block(host.kind)) {
        const Block near = crop_block(host, pair.host.to_local(pair.guest.position), guest.reach);
        pair.host.position = pair.host.from_local(near.center);
        pair.host.size = near.half;
        host_reach = length(near.half);
    }
    pair.precision = 4e-7f * (guest.reach + host_reach);
    pair.tolerance = max(pair.tolerance, pair.precision);

    Manifold manifold = collide_convex(pair, guest_center,
                                       graze_depth(margin, min(a.inner_radius, b.inner_radius)), geometry);
    for (u32 i = 0u; i < max_manifold_points; ++i) {
        manifold.points[i].position +=
            origin + select(a_is_guest, 0.0f, manifold.points[i].separation) * manifold.normal;
    }
    if (!a_is_guest) manifold.normal = -manifold.normal;
    return manifold;
}

}  // namespace cairn::core
