/// One row of a Jacobian, J v = n · (v_b - v_a) + l_b · ω_b - l_a · ω_a.
#pragma once

#include "dynamics/contact_solver.hpp"

namespace cairn::core {

template <class Real>
struct Jacobian {
    Vector<Real> normal, lever_a, lever_b;
};

template <class Real>
CAIRN_INLINE Jacobian<Real> add_scaled(const Jacobian<Real>& sum, Real scale, const Jacobian<Real>& row) {
    return {sum.normal + scale * row.normal, sum.lever_a + scale * row.lever_a,
            sum.lever_b + scale * row.lever_b};
}

/// The row of a force at a point, given the arms to it from each centre of mass.
template <class Real>
CAIRN_INLINE Jacobian<Real> row_at(const Vector<Real>& arm_a, const Vector<Real>& arm_b,
                                   const Vector<Real>& normal) {
    return {normal, cross(arm_a, normal), cross(arm_b, normal)};
}

/// The velocity of b's matter at that point, less that of a's.
template <class Real>
CAIRN_INLINE Vector<Real> velocity_at(const Vector<Real>& arm_a, const Vector<Real>& arm_b,
                                      const BodyPair<Real>& v) {
    return (v.b.linear - v.a.linear) + (cross(v.b.angular, arm_b) - cross(v.a.angular, arm_a));
}

template <class Real>
CAIRN_INLINE Real speed_along(const BodyPair<Real>& v, const Jacobian<Real>& j) {
    return dot(v.b.linear - v.a.linear, j.normal) +
           (dot(v.b.angular, j.lever_b) - dot(v.a.angular, j.lever_a));
}

template <class Real, class Yield>
CAIRN_INLINE void push_along(BodyPair<Real>& v, Yield& yield, const Jacobian<Real>& j, Real impulse) {
    exchange(v, yield, impulse * j.normal, impulse * j.lever_a, impulse * j.lever_b);
}

/// J M⁻¹
template <class Real>
CAIRN_INLINE Jacobian<Real> weigh(const Responses<Real>& yield, const Jacobian<Real>& j) {
    return {(yield.a.inverse_mass + yield.b.inverse_mass) * j.normal, yield.a.inverse_inertia * j.lever_a,
            yield.b.inverse_inertia * j.lever_b};
}

/// J M⁻¹ Kᵀ
template <class Real>
CAIRN_INLINE Real product(const Jacobian<Real>& weighted, const Jacobian<Real>& k) {
    return dot(weighted.normal, k.normal) + dot(weighted.lever_a, k.lever_a) +
           dot(weighted.lever_b, k.lever_b);
}

}  // namespace cairn::core
