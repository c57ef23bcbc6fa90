/// A box against a box or plane: the separating axis test over 15 axes gives the normal, and the overlap of
/// the two faces that look along it gives the points. Edge contacts take the same path as face contacts.
#pragma once

#include "geometry/block.hpp"
#include "geometry/manifold.hpp"
#include "geometry/reduction.hpp"

namespace cairn::core {

/// Two boxes, in the frame of the first.
struct BoxPair {
    Vec3 half_a, half_b;
    Mat3 axes_b;
    Vec3 center_b;
};

struct EdgeAxis {
    float signed_square;  ///< The separation times its own size, which sorts alike and needs no root.
    u32 axis_a, axis_b;
};

/// Tries the three axes across one edge direction of B and each of A's. `spread` is B's extent along them.
CAIRN_INLINE void try_edge_axes(EdgeAxis& best, const BoxPair& pair, const Vec3& edge, u32 axis_b,
                                const Vec3& spread) {
    const Vec3 e = abs(edge);
    const Vec3 h = pair.half_a;
    const Vec3 gaps = abs(cross(edge, pair.center_b)) - spread -
                      Vec3{h.y * e.z + h.z * e.y, h.z * e.x + h.x * e.z, h.x * e.y + h.y * e.x};
    const Vec3 sines = {e.y * e.y + e.z * e.z, e.z * e.z + e.x * e.x, e.x * e.x + e.y * e.y};

    // Edges this near to parallel span no axis that rounding leaves intact, and the faces cover for them.
    constexpr float parallel = 1e-5f;
    const Vec3 squares = {
        select(sines.x > parallel, gaps.x * abs(gaps.x) / max(sines.x, parallel), -huge * huge),
        select(sines.y > parallel, gaps.y * abs(gaps.y) / max(sines.y, parallel), -huge * huge),
        select(sines.z > parallel, gaps.z * abs(gaps.z) / max(sines.z, parallel), -huge * huge)};
    if (largest(squares) > best.signed_square) best = {largest(squares), leading_axis(squares, 0.0f), axis_b};
}

/// A point on A's face, and its distance from B's along the normal.
struct FacePoint {
    float x, y, separation;
};

using FacePatch = Patch<FacePoint, 8>;

/// Cuts a convex outline down to where x × side_x + y × side_y ≤ limit. Corners within `tolerance` of that
/// line stay as they are, so flush faces keep four corners.
CAIRN_INLINE void clip_outline(FacePatch& patch, float side_x, float side_y, float limit, float tolerance) {
    if (patch.count == 0u) return;
    const FacePatch whole = patch;
    patch.count = 0u;
    FacePoint from = whole.points[whole.count - 1u];
    float from_excess = from.x * side_x + from.y * side_y - limit;
    for (u32 i = 0u; i < whole.count; ++i) {
        const FacePoint to = whole.points[i];
        const float to_excess = to.x * side_x + to.y * side_y - limit;
        if (min(from_excess, to_excess) < -tolerance && max(from_excess, to_excess) > tolerance &&
            patch.count < 8u) {
            const float t = from_excess / (from_excess - to_excess);
            patch.points[patch.count] = {from.x + t * (to.x - from.x), from.y + t * (to.y - from.y),
                                         from.separation + t * (to.separation - from.separation)};
            ++patch.count;
        }
        if (to_excess <= tolerance && patch.count < 8u) {
            patch.points[patch.count] = to;
            ++patch.count;
        }
        from = to;
        from_excess = to_excess;
    }
}

CAIRN_INLINE FacePoint face_point(const Vec3& v) { return {v.x, v.y, v.z}; }

/// The overlap of a parallelogram, center ± u ± v, with the rectangle ±half. Its z is the separation.
CAIRN_INLINE FacePatch overlap_faces(const Vec3& center, const Vec3& u, const Vec3& v, const Vec3& half,
                                     float tolerance) {
    FacePatch patch = {};
    patch.points[0] = face_point(center - u - v);
    patch.points[1] = face_point(center + u - v);
    patch.points[2] = face_point(center + u + v);
    patch.points[3] = face_point(center - u + v);
    patch.count = 4u;
    const Vec3 room = half + splat(tolerance) - abs(u) - abs(v);
    u32 sides = select(center.x > room.x, 1u, 0u) | select(-center.x > room.x, 2u, 0u) |
                select(center.y > room.y, 4u, 0u) | select(-center.y > room.y, 8u, 0u);
    for (; sides != 0u; sides &= sides - 1u) {
        const u32 side = lowest_bit(sides);
        const float sign = select((side & 1u) == 0u, 1.0f, -1.0f);
        clip_outline(patch, select(side < 2u, sign, 0.0f), select(side < 2u, 0.0f, sign),
                     select(side < 2u, half.x, half.y), tolerance);
    }
    return patch;
}

/// Takes a vector along the normal `n` to the plane z = 0, and puts the distance covered in z.
CAIRN_INLINE Vec3 project_along(const Vec3& v, const Vec3& n, float inverse_nz) {
    const float distance = v.z * inverse_nz;
    return {v.x - distance * n.x, v.y - distance * n.y, distance};
}

/// The points for a known normal and separation. `origin` is A's centre in the manifold's frame.
CAIRN_INLINE Manifold box_face_manifold(const BoxPair& pair, const Vec3& origin, const Vec3& normal,
                                        float separation, float margin, float tolerance) {
    const u32 face_a = leading_axis(abs(normal), 0.01f);
    const Vec3 n = axis_to_z(normal, face_a);
    const Vec3 half = axis_to_z(pair.half_a, face_a);
    const float level = sign_of(n.z) * half.z;

    const Vec3 normal_in_b = transpose_times(pair.axes_b, normal);
    const u32 face_b = leading_axis(abs(normal_in_b), 0.01f);
    const float side_b = -sign_of(component(normal_in_b, face_b));
    const Vec3 half_b = axis_to_z(pair.half_b, face_b);
    const Vec3 middle_b = pair.center_b + (side_b * half_b.z) * column(pair.axes_b, face_b);
    const float inverse_nz = 1.0f / n.z;
    const Vec3 center = project_along(axis_to_z(middle_b, face_a) - Vec3{0.0f, 0.0f, level}, n, inverse_nz);
    const Vec3 u = project_along(axis_to_z(column(pair.axes_b, next_axis(face_b)), face_a), n, inverse_nz);
    const Vec3 v =
        project_along(axis_to_z(column(pair.axes_b, next_axis(next_axis(face_b))), face_a), n, inverse_nz);

    const FacePatch patch = overlap_faces(center, half_b.x * u, half_b.y * v, half, tolerance);
    Manifold manifold = contact_along(normal, separation);
    u32 kept = reduce_patch(patch, margin, tolerance);
    if (kept == 0u) return manifold;

    // A point is named after its quarter of the patch, along the sides of the smaller face. Unlike the edges
    // that happen to cross there, that stays the same while nearly flush faces shift.
    Vec3 middle = {};
    for (u32 i = 0u; i < patch.count; ++i) middle += Vec3{patch.points[i].x, patch.points[i].y, 0.0f};
    middle = (1.0f / float(patch.count)) * middle;
    const bool b_is_smaller = half_b.x * half_b.y < 0.9f * half.x * half.y;
    const Vec3 first_side = select(b_is_smaller, Vec3{v.y, -v.x, 0.0f}, Vec3{1.0f, 0.0f, 0.0f});
    const Vec3 second_side = select(b_is_smaller, Vec3{-u.y, u.x, 0.0f}, Vec3{0.0f, 1.0f, 0.0f});
    const u32 faces = (face_a + select(n.z < 0.0f, 3u, 0u)) * 6u + face_b + select(side_b < 0.0f, 3u, 0u);
    u32 quarter_counts = 0u;  // Four bits each.
    for (; kept != 0u; kept &= kept - 1u) {
        const FacePoint point = patch.points[lowest_bit(kept)];
        const Vec3 on_face = {clamp(point.x, -half.x, half.x), clamp(point.y, -half.y, half.y), level};
        const u32 quarter = select(dot(on_face - middle, first_side) > tolerance, 1u, 0u) +
                            select(dot(on_face - middle, second_side) > tolerance, 2u, 0u);
        const u32 repeat = (quarter_counts >> (4u * quarter)) & 3u;
        quarter_counts += 1u << (4u * quarter);
        add_point(manifold, {origin + z_to_axis(on_face, face_a), max(point.separation, separation),
                             faces * 16u + repeat * 4u + quarter});
    }
    return manifold;
}

/// One of the shapes is a box, and the other a box or plane.
CAIRN_INLINE Manifold collide_boxes(const Shape& a, const Shape& b, const Transform& b_in_a, float margin) {
    BoxPair pair = {a.size, b.size, matrix_of(b_in_a.rotation), b_in_a.position};
    Vec3 origin = {};
    if (a.kind == ShapeKind::Plane || (b.kind == ShapeKind::Box && a.reach > 16.0f * b.reach)) {
        if (lets_pass(a, pair.center_b)) return no_contact(-pair.center_b.y);
        const Block near = crop_block(a, pair.center_b, b.reach);
        origin = near.center;
        pair.half_a = near.half;
        pair.center_b -= near.center;
    } else if (b.kind == ShapeKind::Plane || b.reach > 16.0f * a.reach) {
        const Vec3 center_a = -transpose_times(pair.axes_b, pair.center_b);
        if (lets_pass(b, center_a)) return no_contact(-center_a.y);
        const Block near = crop_block(b, center_a, a.reach);
        pair.half_b = near.half;
        pair.center_b = pair.axes_b * (near.center - center_a);
    }

    const Mat3 spread = {abs(pair.axes_b.x), abs(pair.axes_b.y), abs(pair.axes_b.z)};
    const Vec3 gaps_a = abs(pair.center_b) - pair.half_a - spread * pair.half_b;
    const Vec3 gaps_b =
        abs(transpose_times(pair.axes_b, pair.center_b)) - pair.half_b - transpose_times(spread, pair.half_a);

    const float graze = graze_depth(margin, min(a.inner_radius, b.inner_radius));
    if (largest(max(gaps_a, gaps_b)) >= margin || max(median(gaps_a), median(gaps_b)) > -graze) {
        return no_contact(
            sqrt(max(length_squared(max(gaps_a, splat(0.0f))), length_squared(max(gaps_b, splat(0.0f))))));
    }

    const float tolerance = tie_tolerance(margin, min(a.reach, b.reach));
    const u32 face_a = leading_axis(gaps_a, tolerance);
    const u32 face_b = leading_axis(gaps_b, tolerance);

    // Between faces as good as each other, that of a much larger box is the steadier.
    const float lead = select(b.reach > 2.0f * a.reach, -tolerance, tolerance);
    const bool on_b = component(gaps_b, face_b) > component(gaps_a, face_a) + lead;
    float separation = select(on_b, component(gaps_b, face_b), component(gaps_a, face_a));
    Vec3 normal = select(on_b, column(pair.axes_b, face_b), along_axis(face_a, 1.0f));

    const Vec3 h = pair.half_b;
    EdgeAxis edge = {(separation + tolerance) * abs(separation + tolerance), none, none};
    try_edge_axes(edge, pair, pair.axes_b.x, 0u, h.y * spread.z + h.z * spread.y);
    try_edge_axes(edge, pair, pair.axes_b.y, 1u, h.z * spread.x + h.x * spread.z);
    try_edge_axes(edge, pair, pair.axes_b.z, 2u, h.x * spread.y + h.y * spread.x);
    if (edge.axis_a != none) {
        separation = sign_of(edge.signed_square) * sqrt(abs(edge.signed_square));
        if (separation >= margin) return no_contact(separation);
        normal = normalize_or(cross(along_axis(edge.axis_a, 1.0f), column(pair.axes_b, edge.axis_b)), normal);
    }
    return box_face_manifold(pair, origin, sign_of(dot(normal, pair.center_b)) * normal, separation, margin,
                             tolerance);
}

}  // namespace cairn::core
