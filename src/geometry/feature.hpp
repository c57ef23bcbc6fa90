/// The part of a shape's surface that looks along a contact normal: a point, segment, polygon or disc.
#pragma once

#include "geometry/faces.hpp"

namespace cairn::core {

enum class FeatureKind : u32 { Point, Segment, Rectangle, HullFace, Disc };

struct Feature {
    FeatureKind kind;
    u32 corner_count;
    /// The corners are center + u, + v, - u and - v; a segment has the first and third. A disc's are those of
    /// a square within it. For a hull's face, `center` is just a point of its plane.
    Vec3 center, u, v;
    Vec3 normal;      ///< Of a flat feature, outwards.
    float radius;     ///< Of a disc, or of the surface's curve about a segment.
    u32 corner_cell;  ///< Of a hull's face.
};

/// Corners run anticlockwise, seen from outside.
CAIRN_INLINE Vec3 feature_corner(const Feature& feature, const PlacedShape& placed, u32 corner,
                                 Geometry geometry) {
    if (feature.kind == FeatureKind::HullFace) {
        const u32 vertex = hull_corner(feature.corner_cell, corner, geometry);
        return placed.from_local(placed.size * cell_vector(geometry[placed.hull.vertex_cell(vertex)]));
    }
    const u32 quarter = select(feature.kind == FeatureKind::Segment, 2u * corner, corner);
    return feature.center +
           select(quarter < 2u, 1.0f, -1.0f) * select((quarter & 1u) == 0u, feature.u, feature.v);
}

/// Turns the square within a disc so that it has a corner at the rim's farthest point along `direction`.
/// A disc that lies level, within the tolerance, keeps its square; in between it turns smoothly.
CAIRN_INLINE void lean_disc(Feature& disc, const Vec3& direction, float tolerance) {
    const float along_u = dot(direction, disc.u);
    const float along_v = dot(direction, disc.v);
    const float drop = sqrt(along_u * along_u + along_v * along_v);
    if (!(drop > 0.25f * tolerance)) return;

    // The nearest corner moves, so that each keeps its name.
    const float share = min(drop / (0.25f * tolerance) - 1.0f, 1.0f);
    const float ahead = max(abs(along_u), abs(along_v));
    const float aside =
        select(abs(along_u) >= abs(along_v), sign_of(along_u) * along_v, -sign_of(along_v) * along_u);
    const Vec3 turn = normalize_or({drop + share * (ahead - drop), share * aside, 0.0f}, {1.0f, 0.0f, 0.0f});
    const Vec3 u = turn.x * disc.u + turn.y * disc.v;
    disc.v = turn.x * disc.v - turn.y * disc.u;
    disc.u = u;
}

/// Points a corner of a disc's square at the centre of a shape that stands off to one side on it, since the
/// rim there may have to bear the weight.
CAIRN_INLINE void aim_disc(Feature& disc, const Vec3& other_center) {
    const Vec3 sideways = cross(disc.normal, other_center - disc.center);
    const float offset = length(sideways);
    if (!(offset > 0.11f * disc.radius && offset < 1.9f * disc.radius)) return;
    disc.v = (disc.radius / offset) * sideways;
    disc.u = cross(disc.v, disc.normal);
}

/// The feature on a face of the core, for a unit `direction` out of the shape. Skin is included.
CAIRN_KERNEL Feature feature_of(const PlacedShape& placed, const Face& face, const Vec3& direction,
                                Geometry geometry) {
    Feature feature = {};
    feature.normal = face.normal;
    feature.corner_count = 4u;
    const float side = select((face.number & 1u) == 0u, -1.0f, 1.0f);
    if (placed.kind == ShapeKind::Box) {
        const u32 axis = face.number / 2u;
        const Vec3 half = axis_to_z(placed.size, axis);
        const Vec3 first = half.x * column(placed.axes, next_axis(axis));
        const Vec3 second = (side * half.y) * column(placed.axes, next_axis(next_axis(axis)));
        feature.kind = FeatureKind::Rectangle;
        feature.center = placed.position + half.z * face.normal;
        feature.u = first + second;
        feature.v = second - first;
        if (min(half.x, half.y) == 0.0f) {  // The edge of a plane.
            feature.kind = FeatureKind::Segment;
            feature.corner_count = 2u;
        }
    } else if (placed.kind == ShapeKind::Hull) {
        const GeometryCell plane = geometry[placed.hull.face_cell(face.number)];
        const GeometryCell corners = geometry[placed.hull.face_cell(face.number) + 1u];
        feature.kind = FeatureKind::HullFace;
        feature.center = placed.from_local(placed.size * (float_of(plane.w) * cell_vector(plane)));
        feature.corner_cell = placed.hull.first_cell + corners.x;
        feature.corner_count = corners.y;
    } else if (face.number != curved_face) {
        feature.kind = FeatureKind::Disc;
        feature.radius = select(side < 0.0f, placed.size.x, placed.size.z);
        feature.center = placed.position + placed.size.y * face.normal;
        feature.u = feature.radius * placed.axes.z;
        feature.v = (side * feature.radius) * placed.axes.x;
    } else {
        Vec3 outward = direction;
        if (placed.kind == ShapeKind::Cylinder)
            outward = placed.axes * radial_direction(transpose_times(placed.axes, direction));
        feature.kind = placed.is_sphere() ? FeatureKind::Point : FeatureKind::Segment;
        feature.corner_count = 2u;
        feature.radius = 0.5f * (placed.size.x + placed.size.z) + placed.skin;
        feature.center = placed.position + feature.radius * outward;
        feature.u = placed.size.y * placed.axes.y + (0.5f * (placed.size.z - placed.size.x)) * outward;
    }
    return feature;
}

/// Widens the point or segment of a gentle curve to where the curve is flat: `width` to either side of
/// `point`.
CAIRN_INLINE void flatten_curve(Feature& curve, ShapeKind kind, const Vec3& point, const Vec3& outward,
                                float width) {
    const Vec3 along = normalize_or(curve.u, outward);
    curve.corner_count = 4u;
    if (kind == ShapeKind::Cylinder || abs(dot(along, outward)) * curve.radius < width) {
        const Vec3 across = normalize_or(cross(outward, along), outward);
        curve.kind = FeatureKind::Rectangle;
        curve.normal = cross(along, across);
        curve.v = width * across - curve.u;
        curve.u += width * across;
    } else {
        const Vec3 diagonal = (1.41421356f * width) * perpendicular(outward);
        curve = {FeatureKind::Disc, 4u, point, diagonal, cross(outward, diagonal), outward,
                 length(diagonal),  0u};
    }
}

}  // namespace cairn::core
