#pragma once

#include "state/contacts.hpp"

namespace cairn::core {

CAIRN_KERNEL float combine(float a, float b, CombineMode mode_a, CombineMode mode_b) {
    const auto mode = CombineMode(min(u32(mode_a), u32(mode_b)));
    if (mode == CombineMode::Minimum) return min(a, b);
    if (mode == CombineMode::Maximum) return max(a, b);
    if (mode == CombineMode::Multiply) return a * b;
    return 0.5f * (a + b);
}

CAIRN_INLINE bool is_flat_sided(ShapeKind kind) {
    return kind == ShapeKind::Box || kind == ShapeKind::Hull || kind == ShapeKind::Plane ||
           kind == ShapeKind::Mesh;
}

/// The radius of the shape that would roll: the round one, or of two alike the smaller.
CAIRN_INLINE float rolling_radius(const Shape& a, const Shape& b) {
    if (is_flat_sided(a.kind) == is_flat_sided(b.kind)) return min(a.inner_radius, b.inner_radius);
    return is_flat_sided(a.kind) ? b.inner_radius : a.inner_radius;
}

/// How far two shapes may slide or turn before their manifold is computed again.
CAIRN_INLINE float manifold_tolerance(const Shape& a, const Shape& b, float margin) {
    return min(manifold_tolerance_share * margin,
               manifold_tolerance_of_radius * min(a.inner_radius, b.inner_radius));
}

/// Fills in what a contact takes from its two colliders. `p` is a's surface where they meet.
CAIRN_KERNEL void combine_colliders(ContactRecord<float>& contact, const Collider& a, const Surface& p,
                                    const Collider& b, float margin) {
    const Surface& q = b.surface;
    contact.static_friction =
        combine(p.static_friction, q.static_friction, p.friction_combine, q.friction_combine);
    contact.friction = combine(p.friction, q.friction, p.friction_combine, q.friction_combine);
    contact.restitution = combine(p.restitution, q.restitution, p.restitution_combine, q.restitution_combine);

    contact.rolling_arm = max(p.rolling_resistance, q.rolling_resistance) * rolling_radius(a.shape, b.shape);

    contact.inverse_tolerance = 1.0f / manifold_tolerance(a.shape, b.shape, margin);
    contact.swing_a = a.swing;
    contact.swing_b = b.swing;
}

}  // namespace cairn::core
