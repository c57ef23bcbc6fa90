/// The contact constraint, for any lane type. The method is Erin Catto's Soft Step.
///
/// With n the normal, r the arm to a point and l = r × n its lever, the point's row of the Jacobian is
///     J x = n · (x_b.linear - x_a.linear) + l_b · x_b.angular - l_a · x_a.angular,
/// its speed of separation is J v, and its separation during the step is s = s₀ + J Δx. Keeping s linear in
/// the displacement Δx is what lets round shapes roll true at any speed: their spin has no lever.
#pragma once

#include "dynamics/solver_arrays.hpp"

namespace cairn::core {

/// Both bodies' velocities, or both their displacements.
template <class Real>
struct BodyPair {
    Spatial<Real> a, b;
};

template <class Real, class Row>
CAIRN_INLINE BodyPair<Real> gather_velocities(Span<Spatial<float>> motions, const Row& row) {
    const Word<Real> index_bits = Word<Real>(~read_only);
    return {gather(motions, row.velocity_a & index_bits), gather(motions, row.velocity_b & index_bits)};
}

template <class Real, class Row>
CAIRN_INLINE BodyPair<Real> gather_displacements(Span<Spatial<float>> motions, const Row& row) {
    const Word<Real> index_bits = Word<Real>(~read_only);
    const Word<Real> next = Word<Real>(1u);
    return {gather(motions, (row.velocity_a & index_bits) + next),
            gather(motions, (row.velocity_b & index_bits) + next)};
}

/// J x
template <class Real>
CAIRN_INLINE Real along_normal(const BodyPair<Real>& x, const Vector<Real>& normal,
                               const PointRow<Real>& point) {
    return dot(x.b.linear - x.a.linear, normal) +
           (dot(x.b.angular, point.lever_b) - dot(x.a.angular, point.lever_a));
}

/// Applies an impulse to b and its opposite to a, given their moments about each centre of mass.
template <class Real>
CAIRN_INLINE void exchange(BodyPair<Real>& v, const Responses<Real>& yield, const Vector<Real>& impulse,
                           const Vector<Real>& moment_a, const Vector<Real>& moment_b) {
    v.a.linear -= yield.a.inverse_mass * impulse;
    v.a.angular -= yield.a.inverse_inertia * moment_a;
    v.b.linear += yield.b.inverse_mass * impulse;
    v.b.angular += yield.b.inverse_inertia * moment_b;
}

template <class Real>
CAIRN_INLINE void exchange_moment(BodyPair<Real>& v, const Responses<Real>& yield,
                                  const Vector<Real>& moment) {
    v.a.angular -= yield.a.inverse_inertia * moment;
    v.b.angular += yield.b.inverse_inertia * moment;
}

/// How much an impulse along `q` at the given arms changes the relative velocity there along `p`.
template <class Real>
CAIRN_INLINE Real compliance(const Responses<Real>& yield, const Vector<Real>& arm_a,
                             const Vector<Real>& arm_b, const Vector<Real>& p, const Vector<Real>& q) {
    return dot(p, (yield.a.inverse_mass + yield.b.inverse_mass) * q) +
           dot(cross(arm_a, p), yield.a.inverse_inertia * cross(arm_a, q)) +
           dot(cross(arm_b, p), yield.b.inverse_inertia * cross(arm_b, q));
}

/// The same for a moment and the relative spin, both about `axis`.
template <class Real>
CAIRN_INLINE Real spin_compliance(const Responses<Real>& yield, const Vector<Real>& axis) {
    return dot(axis, (yield.a.inverse_inertia + yield.b.inverse_inertia) * axis);
}

template <class Real, class Yield>
CAIRN_INLINE void push_apart(BodyPair<Real>& v, ContactRow<Real, Yield>& row, const PointRow<Real>& point,
                             Real impulse) {
    exchange(v, row.yield, impulse * row.normal, impulse * point.lever_a, impulse * point.lever_b);
}

template <class Real, class Yield>
CAIRN_INLINE Vector<Real> slide_impulse(const ContactRow<Real, Yield>& row,
                                        const FrictionRow<Real>& friction) {
    return row.slide_impulse_u * friction.u + row.slide_impulse_v * cross(row.normal, friction.u);
}

/// Applies the impulses that ended the last step.
template <class Real, class Yield, class Points>
CAIRN_INLINE void warm_start(BodyPair<Real>& v, ContactRow<Real, Yield>& row, const Points& points,
                             const FrictionRow<Real>& friction) {
    Vector<Real> impulse = slide_impulse(row, friction);
    const Vector<Real> couple = row.twist_impulse * row.normal + friction.rolling_impulse;
    Vector<Real> moment_a = cross(friction.arm_a, impulse) + couple;
    Vector<Real> moment_b = cross(friction.arm_b, impulse) + couple;
    for (u32 k = 0; k < max_manifold_points; ++k) {
        if (!any(row.point_count > Word<Real>(k))) break;
        impulse += row.impulses[k] * row.normal;
        moment_a += row.impulses[k] * points[k].lever_a;
        moment_b += row.impulses[k] * points[k].lever_b;
    }
    exchange(v, row.yield, impulse, moment_a, moment_b);
}

/// The speed at which a point nears, beyond what its gap allows: it may close that in a substep, and no more.
template <class Real>
CAIRN_INLINE Real rigid_excess(Real speed, Real separation, const StepParameters& step) {
    return speed + max(separation, Real(0.0f)) * Real(step.inverse_substep);
}

/// One Gauss-Seidel update of each point's impulse λ, in which a point that overlaps is a spring:
///     λ ← max(0, λ - mass × (mass_scale × J v + bias_rate × s) - impulse_scale × λ).
template <class Real, class Yield, class Points>
CAIRN_INLINE void push_points(BodyPair<Real>& v, const BodyPair<Real>& moved, ContactRow<Real, Yield>& row,
                              const Points& points, const StepParameters& step) {
    const auto fixed = (row.velocity_a | row.velocity_b) >= Word<Real>(read_only);
    const Real bias_rate =
        select(fixed, Real(step.against_fixed.bias_rate), Real(step.between_dynamic.bias_rate));
    const Real mass_scale =
        select(fixed, Real(step.against_fixed.mass_scale), Real(step.between_dynamic.mass_scale));
    const Real impulse_scale =
        select(fixed, Real(step.against_fixed.impulse_scale), Real(step.between_dynamic.impulse_scale));

    for (u32 k = 0; k < max_manifold_points; ++k) {
        if (!any(row.point_count > Word<Real>(k))) break;
        PointRow<Real> point = points[k];
        const Real old = row.impulses[k];
        const Real separation = point.separation + along_normal(moved, row.normal, point);
        const Real speed = along_normal(v, row.normal, point);
        const Real bias = max(bias_rate * separation, Real(-step.push_out_speed));
        const Real excess =
            select(separation > Real(0.0f), point.mass * rigid_excess(speed, separation, step),
                   point.mass * (mass_scale * speed + bias) + impulse_scale * old);
        const Real impulse = max(old - excess, Real(0.0f));
        row.impulses[k] = impulse;
        push_apart(v, row, point, impulse - old);
    }
}

/// The same update without the spring, λ ← max(0, λ - mass × J v), which takes back the speed of pushing out.
/// After an impact the points of a manifold disagree, and what they left would be a bounce: so they go round
/// again while any is changed by more than `impact_speed`. A resting contact never is.
template <class Real, class Yield, class Points>
CAIRN_INLINE void relax_points(BodyPair<Real>& v, const BodyPair<Real>& moved, ContactRow<Real, Yield>& row,
                               const Points& points, const StepParameters& step) {
    auto unsettled = row.point_count > Word<Real>(0u);
    for (u32 round = 0; round < max_impact_rounds && any(unsettled); ++round) {
        Real upset = Real(0.0f);
        for (u32 k = 0; k < max_manifold_points; ++k) {
            if (!any(row.point_count > Word<Real>(k))) break;
            PointRow<Real> point = points[k];
            const Real old = row.impulses[k];
            const Real separation = point.separation + along_normal(moved, row.normal, point);
            const Real excess =
                point.mass * rigid_excess(along_normal(v, row.normal, point), separation, step);
            const Real impulse = select(unsettled, max(old - excess, Real(0.0f)), old);
            row.impulses[k] = impulse;
            push_apart(v, row, point, impulse - old);
            upset = max(upset, abs(impulse - old) - point.mass * Real(step.impact_speed));
        }
        unsettled = both(upset > Real(0.0f), row.point_count > Word<Real>(1u));
    }
}

}  // namespace cairn::core
