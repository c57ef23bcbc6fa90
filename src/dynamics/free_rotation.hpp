/// The torque-free rotation of a body whose principal moments differ.
///
/// In its principal axes Euler's equations are ω' = c ∘ (ω_y ω_z, ω_z ω_x, ω_x ω_y). The implicit midpoint
/// rule,
///     m = ω + (h / 2) c ∘ (m_y m_z, m_z m_x, m_x m_y),        ω ← 2 m - ω,
/// keeps the energy. Turning the body by the Cayley rotation of h m then keeps its angular momentum too.
#pragma once

#include "state/bodies.hpp"

namespace cairn::core {

CAIRN_INLINE Vec3 products_of_others(const Vec3& v) { return {v.y * v.z, v.z * v.x, v.x * v.y}; }

/// Two Newton steps on m - ω - k ∘ (m_y m_z, m_z m_x, m_x m_y) = 0.
CAIRN_INLINE Vec3 midpoint_spin(const Vec3& spin, const Vec3& k) {
    Vec3 m = spin;
    for (u32 iteration = 0; iteration < 2u; ++iteration) {
        const Vec3 error = m - spin - k * products_of_others(m);
        const Vec3 row_x = {1.0f, -k.x * m.z, -k.x * m.y};
        const Vec3 row_y = {-k.y * m.z, 1.0f, -k.y * m.x};
        const Vec3 row_z = {-k.z * m.y, -k.z * m.x, 1.0f};
        const Mat3 adjugate = {cross(row_y, row_z), cross(row_z, row_x), cross(row_x, row_y)};
        const float determinant = dot(row_x, adjugate.x);
        // Only at radians per substep, which no method resolves.
        if (determinant < 0.1f) return spin;
        m -= (1.0f / determinant) * (adjugate * error);
    }
    return m;
}

/// Advances a rotation by a substep, and returns the new angular velocity.
CAIRN_KERNEL Vec3 spin_freely(Quat& rotation, const Vec3& angular, const BodyProperties& body,
                              float substep) {
    const Vec3 spin = unrotate(body.inertia_rotation, unrotate(rotation, angular));

    // A Cayley rotation turns by 2 atan(θ / 2). Stretching time by tan(θ / 2) / (θ / 2) makes that θ.
    const float theta_squared = min(substep * substep * dot(spin, spin), 6.0f);
    const float half_step =
        0.5f * substep * (1.0f + theta_squared * (1.0f / 12.0f + theta_squared * (1.0f / 120.0f)));

    const Vec3 middle = midpoint_spin(spin, half_step * body.euler);
    const Vec3 turn = half_step * rotate(body.inertia_rotation, middle);
    rotation = normalize(rotation * Quat{turn.x, turn.y, turn.z, 1.0f});

    // Where Newton's method has not converged, at least no energy is made.
    Vec3 next = middle + (middle - spin);
    const Vec3 moments = products_of_others((1.0f / largest(body.inverse_inertia)) * body.inverse_inertia);
    const float before = dot(moments, spin * spin);
    const float after = dot(moments, next * next);
    if (after > 1.00001f * before) next = sqrt(before / after) * next;
    return rotate(rotation, rotate(body.inertia_rotation, next));
}

}  // namespace cairn::core
