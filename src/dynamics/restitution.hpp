/// Bouncing, once per step, after the substeps have stopped the bodies.
///
/// A step meets an impact early or late, at a separation s₀, and leaves it at s₁. With a the acceleration
/// that closes the gap, energy sets the speeds at the true instant of impact and at the end of the step:
///     impact² = u² + 2 a s₀,        w² = e² impact² - 2 a s₁.
/// Semi-implicit Euler's velocities lag by half a substep, so u = -J v + a h / 2, and the target of J v is
/// w + a h / 2. With these, a ball of e = 1 returns to the same height for ever.
#pragma once

#include "dynamics/contact_solver.hpp"

namespace cairn::core {

/// A flat landing needs its points to agree, or it spins.
constexpr u32 bounce_iterations = 8;

/// `falling` is body a's gravity scale less b's.
template <class Real, class Yield, class Points>
CAIRN_INLINE BounceRow<Real> foresee_bounce(const BodyPair<Real>& v, const ContactRow<Real, Yield>& row,
                                            const Points& points, Real restitution, Real falling,
                                            const StepParameters& step) {
    const Vector<Real> gravity = {Real(step.gravity.x), Real(step.gravity.y), Real(step.gravity.z)};
    const Real closing = dot(gravity, row.normal) * falling;

    BounceRow<Real> bounce = {};
    bounce.closing_acceleration = closing;
    for (u32 k = 0; k < max_manifold_points; ++k) {
        bounce.rebound_squared[k] = Real(-1.0f);
        const auto elastic = both(row.point_count > Word<Real>(k), restitution > Real(0.0f));
        if (!any(elastic)) continue;
        const PointRow<Real>& point = points[k];
        const Real approach = -along_normal(v, row.normal, point);
        bounce.recoil[k] = select(elastic, restitution * min(approach, Real(0.0f)), Real(0.0f));
        const Real speed = approach + closing * Real(0.5f * step.substep);
        const Real impact_squared = max(speed * speed + Real(2.0f) * closing * point.separation, Real(0.0f));
        bounce.rebound_squared[k] = select(both(elastic, approach > Real(step.restitution_threshold)),
                                           restitution * restitution * impact_squared, Real(-1.0f));
    }
    return bounce;
}

template <class Real>
struct PrepareBounces {
    Span<StepParameters> parameters;
    Bodies bodies;
    Contacts contacts;
    Span<Mobility<float>> mobility;
    SolveOrder order;
    Rows<Real> rows;

    CAIRN_KERNEL u32 size() const { return order.bundle_count(); }

    CAIRN_KERNEL void operator()(u32 bundle) const {
        const ContactRecord<Real> contact = gather(contacts.records, slots_of<Real>(order, bundle).slots);
        const ContactRow<Real>& row = rows.contacts[bundle];
        const Real falling =
            gather(mobility, contact.body_a).gravity_scale - gather(mobility, contact.body_b).gravity_scale;
        rows.bounces[bundle] = foresee_bounce(gather_velocities<Real>(bodies.motions, row), row,
                                              PointsInPlace<Real>{rows, bundle}, contact.restitution, falling,
                                              parameters[order.pace_of(bundle)]);
    }
};

/// After each substep.
template <class Real, class Yield>
CAIRN_INLINE void note_carried_impulses(const ContactRow<Real, Yield>& row, BounceRow<Real>& bounce) {
    for (u32 k = 0; k < max_manifold_points; ++k) bounce.carried[k] += row.impulses[k];
}

template <class Real, class Yield, class Points>
CAIRN_INLINE void solve_bounce(BodyPair<Real>& v, const BodyPair<Real>& moved, ContactRow<Real, Yield>& row,
                               const Points& points, const BounceRow<Real> bounce,
                               const StepParameters& step) {
    Real masses[max_manifold_points] = {};
    Real targets[max_manifold_points] = {};
    Real impulses[max_manifold_points] = {};

    Real hits = Real(0.0f);
    for (u32 k = 0; k < max_manifold_points; ++k) {
        targets[k] = bounce.recoil[k];
        const auto hit = both(bounce.rebound_squared[k] >= Real(0.0f), bounce.carried[k] > Real(0.0f));
        if (!any(hit)) continue;
        hits += select(hit, Real(1.0f), Real(0.0f));
        const PointRow<Real>& point = points[k];
        const Real separation = point.separation + along_normal(moved, row.normal, point);
        const Real squared =
            bounce.rebound_squared[k] - Real(2.0f) * bounce.closing_acceleration * separation;
        targets[k] = select(
            hit, sqrt(max(squared, Real(0.0f))) + bounce.closing_acceleration * Real(0.5f * step.substep),
            targets[k]);
        // The impact is over, and would be a poor start for the next step.
        row.impulses[k] = select(hit, Real(0.0f), row.impulses[k]);
    }
    if (!any(hits > Real(0.0f))) return;

    // A point that its neighbours' bounce lifts off gives back what it carried, or that would add energy.
    const auto has_neighbors = row.point_count > Word<Real>(1u);
    for (u32 k = 0; k < max_manifold_points; ++k) {
        const auto involved = both(hits > Real(0.0f), bounce.carried[k] > Real(0.0f));
        if (any(involved)) masses[k] = select(involved, points[k].mass, Real(0.0f));
    }
    for (u32 iteration = 0; iteration < bounce_iterations; ++iteration) {
        for (u32 k = 0; k < max_manifold_points; ++k) {
            if (!any(masses[k] > Real(0.0f))) continue;
            const PointRow<Real>& point = points[k];
            const Real impulse =
                max(impulses[k] + masses[k] * (targets[k] - along_normal(v, row.normal, point)),
                    select(has_neighbors, -bounce.carried[k], Real(0.0f)));
            push_apart(v, row, point, impulse - impulses[k]);
            impulses[k] = impulse;
        }
    }
    row.total_impulse += (impulses[0] + impulses[1]) + (impulses[2] + impulses[3]);
}

}  // namespace cairn::core
