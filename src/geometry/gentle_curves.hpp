/// On a curve much larger than itself, a shape would rock about its one point faster than a step can follow,
/// and never rest. Such a curve counts as flat for as far as it stays within the tolerance of its tangent.
#pragma once

#include "geometry/block.hpp"
#include "geometry/manifold.hpp"

namespace cairn::core {

/// A curve is gentle if its radius is this many times the other shape's reach.
constexpr float gentle_curve_ratio = 8.0f;

CAIRN_INLINE float flat_radius(float curve_radius, float tolerance) {
    return sqrt(2.0f * curve_radius * tolerance);
}

/// Spreads the manifold of a box or capsule over the flat part of a gently curved sphere or capsule.
CAIRN_INLINE Manifold spread_contact(const Manifold& narrow, const Shape& small, float curve_radius,
                                     bool small_is_b, const Transform& b_in_a, float margin) {
    const bool is_box = is_block(small.kind);
    const bool is_line = narrow.count > 1u;
    if (is_line && !is_box) return narrow;

    // The work is done in the small shape's frame, on its core.
    const Transform frame = small_is_b ? b_in_a : Transform{no_rotation(), splat(0.0f)};
    const Vec3 half = select(is_box, small.size, Vec3{0.0f, small.size.y, 0.0f});
    const Vec3 outward = unrotate(frame.rotation, select(small_is_b, -narrow.normal, narrow.normal));
    const ManifoldPoint first = narrow.points[0];
    const Vec3 span = narrow.points[1].position - first.position;
    const float climb = narrow.points[1].separation - first.separation;
    const Vec3 across = normalize_or(cross(outward, unrotate(frame.rotation, span)), splat(0.0f));
    const u32 face = leading_axis(abs(outward), 0.01f);
    const Vec3 face_half = axis_to_z(half, face);
    const float tolerance = tie_tolerance(margin, small.reach);
    const float radius = flat_radius(curve_radius, tolerance);

    Manifold manifold = contact_along(narrow.normal, narrow.gap);
    for (u32 corner = 0u; corner < 4u; ++corner) {
        const float x = select((corner & 1u) == 0u, -radius, radius);
        const float y = select((corner & 2u) == 0u, -radius, radius);
        if (!is_line && ((x > 0.0f && face_half.x == 0.0f) || (y > 0.0f && face_half.y == 0.0f))) continue;
        const float share = select(is_line && y > 0.0f, 1.0f, 0.0f);
        const ManifoldPoint base = {first.position + share * span, first.separation + share * climb, corner};
        const Vec3 on_small = base.position + select(small_is_b, base.separation, 0.0f) * narrow.normal;
        const Vec3 on_core = unrotate(frame.rotation, on_small - frame.position) -
                             select(is_box, 0.0f, small.size.x) * outward;
        const Vec3 stride = select(is_line, x * across, z_to_axis({x, y, 0.0f}, face));
        Vec3 shift = nearest_in({-half, half}, on_core + stride) - on_core;
        // Where the box falls away to both sides, one point stays on the ridge.
        const Vec3 opposite = nearest_in({-half, half}, on_core - stride) - on_core;
        if (is_line && x < 0.0f && max(dot(outward, shift), dot(outward, opposite)) < -tolerance)
            shift = splat(0.0f);
        const float rise = -dot(outward, shift);
        if (base.separation + rise >= margin) continue;
        const Vec3 position =
            base.position + rotate(frame.rotation, shift + select(small_is_b, rise, 0.0f) * outward);
        add_point(manifold, {position, base.separation + rise, corner});
    }
    return manifold;
}

/// For pairs of spheres, capsules and boxes. Most manifolds stay as they are.
CAIRN_INLINE void spread_if_gentle(Manifold& manifold, const Shape& a, const Shape& b,
                                   const Transform& b_in_a, float margin) {
    const bool on_a =
        !is_block(a.kind) && a.size.x > gentle_curve_ratio * b.reach && b.kind != ShapeKind::Sphere;
    const bool on_b =
        !is_block(b.kind) && b.size.x > gentle_curve_ratio * a.reach && a.kind != ShapeKind::Sphere;
    if (on_a || on_b)
        manifold =
            spread_contact(manifold, on_a ? b : a, select(on_a, a.size.x, b.size.x), on_a, b_in_a, margin);
}

}  // namespace cairn::core
