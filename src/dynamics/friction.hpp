/// Coulomb friction for a whole manifold: sliding at its centre, twisting about its normal, and rolling.
#pragma once

#include "dynamics/contact_solver.hpp"

namespace cairn::core {

/// The factor that brings a vector of the given squared length within a limit.
template <class Real>
CAIRN_INLINE Real shrink_to(Real squared_length, Real limit) {
    return select(squared_length > limit * limit, limit / sqrt(max(squared_length, Real(1e-36f))),
                  Real(1.0f));
}

/// The contact sticks if the impulse that stops its slip w, λ - K⁻¹ w, lies within μ_static × load. Otherwise
/// it slides, and λ ← λ - w / |K| is brought within μ × load. The scalar step makes the force settle exactly
/// against the slip, where K⁻¹ would turn it towards the heavier direction. μ_static holds until the slip is
/// more than half a substep could stop, or one unconverged sweep would break the grip for good.
///
/// Arms are fixed for the step, but the slip is measured where the smaller body, b, has `travelled` to on a.
/// Otherwise a load would follow the tangent off a turntable.
template <class Real, class Yield>
CAIRN_INLINE void solve_sliding(BodyPair<Real>& v, ContactRow<Real, Yield>& row,
                                const FrictionRow<Real>& friction, Real load, const Vector<Real>& travelled,
                                const Vector<Real>& belt) {
    const Vector<Real> axis_v = cross(row.normal, friction.u);
    const Vector<Real> slip = (v.b.linear + cross(v.b.angular, friction.arm_b)) -
                              (v.a.linear + cross(v.a.angular, friction.arm_a + travelled)) + belt;
    const Real slip_u = dot(slip, friction.u);
    const Real slip_v = dot(slip, axis_v);

    const Real stick_u = row.slide_impulse_u - (friction.mass_uu * slip_u + friction.mass_uv * slip_v);
    const Real stick_v = row.slide_impulse_v - (friction.mass_uv * slip_u + friction.mass_vv * slip_v);
    const Real grip = friction.static_friction * load;
    const Real needed_squared = stick_u * stick_u + stick_v * stick_v;
    const auto sticks = needed_squared < grip * grip;
    const Real limit = select(needed_squared < Real(2.25f) * grip * grip, grip, friction.friction * load);

    const Real slide_u = row.slide_impulse_u - friction.slide_mass * slip_u;
    const Real slide_v = row.slide_impulse_v - friction.slide_mass * slip_v;
    const Real shrink = shrink_to(slide_u * slide_u + slide_v * slide_v, limit);

    const Real new_u = select(sticks, stick_u, shrink * slide_u);
    const Real new_v = select(sticks, stick_v, shrink * slide_v);
    const Vector<Real> change =
        (new_u - row.slide_impulse_u) * friction.u + (new_v - row.slide_impulse_v) * axis_v;
    row.slide_impulse_u = new_u;
    row.slide_impulse_v = new_v;
    exchange(v, row.yield, change, cross(friction.arm_a, change), cross(friction.arm_b, change));
}

/// The moment about the normal is at most μ × Σ λ × radius.
template <class Real, class Yield>
CAIRN_INLINE void solve_twisting(BodyPair<Real>& v, ContactRow<Real, Yield>& row,
                                 const FrictionRow<Real>& friction) {
    Real leverage = Real(0.0f);
    for (u32 k = 0; k < max_manifold_points; ++k) leverage += row.impulses[k] * friction.radii[k];
    const Real wanted = row.twist_impulse - friction.twist_mass * dot(v.b.angular - v.a.angular, row.normal);
    const Real limit = friction.friction * leverage;
    const Real twist =
        select(abs(wanted) < friction.static_friction * leverage, wanted, min(max(wanted, -limit), limit));
    exchange_moment(v, row.yield, (twist - row.twist_impulse) * row.normal);
    row.twist_impulse = twist;
}

/// The moment against the relative spin ω is at most rolling_arm × load. Each update goes along ω, as far as
/// lowers the energy most: that needs no inverse, which locked axes would deny.
template <class Real, class Yield>
CAIRN_INLINE void solve_rolling(BodyPair<Real>& v, ContactRow<Real, Yield>& row, FrictionRow<Real>& friction,
                                Real load) {
    const Vector<Real> spin = v.b.angular - v.a.angular;
    const Real mass = inverse_or_zero(spin_compliance(row.yield, spin));
    const Vector<Real> wanted = friction.rolling_impulse - (dot(spin, spin) * mass) * spin;
    const Real shrink = shrink_to(dot(wanted, wanted), friction.rolling_arm * load);
    const Vector<Real> moment =
        select(friction.rolling_arm > Real(0.0f), shrink * wanted, friction.rolling_impulse);
    exchange_moment(v, row.yield, moment - friction.rolling_impulse);
    friction.rolling_impulse = moment;
}

template <class Real, class Yield>
CAIRN_INLINE void solve_friction(BodyPair<Real>& v, const BodyPair<Real>& moved, ContactRow<Real, Yield>& row,
                                 FrictionRow<Real>& friction, const Vector<Real>& belt, float substep) {
    const Real load = (row.impulses[0] + row.impulses[1]) + (row.impulses[2] + row.impulses[3]);
    row.total_impulse += load;
    if (any(row.point_count > Word<Real>(1u))) solve_twisting(v, row, friction);
    if (any(friction.rolling_arm > Real(0.0f))) solve_rolling(v, row, friction, load);
    // A velocity is the mean over the substep that it ends, so it belongs half a substep back.
    const Vector<Real> lag = Real(0.5f * substep) * (v.b.linear - v.a.linear);
    solve_sliding(v, row, friction, load, (moved.b.linear - moved.a.linear) - lag, belt);
}

}  // namespace cairn::core
