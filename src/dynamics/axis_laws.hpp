/// What a drive and a limit do to one coordinate, for any lane type.
#pragma once

#include "dynamics/contact_solver.hpp"
#include "state/joints.hpp"

namespace cairn::core {

/// The impulse of a spring and damper by implicit Euler. Its force is f - a q' / h, where f is its value at
/// rest and a = h (damping + h stiffness). With p = λ - mass × q', the impulse that would stop the
/// coordinate,
///     λ = (a p + mass × h f) / (mass + a).
template <class Real>
CAIRN_INLINE Real spring_impulse(Real stopping, Real mass, Real a, Real impulse_at_rest) {
    const Real inverse = inverse_or_zero(mass + a);
    return (a * inverse) * stopping + (mass * inverse) * impulse_at_rest;
}

/// The a and the h f of `spring_impulse`.
template <class Real>
struct DriveLaw {
    Real resistance, impulse_at_rest;
};

template <class Real>
CAIRN_INLINE DriveLaw<Real> law_of(const AxisSetting<Real>& s, Real mass, Real position, Real h) {
    const Real gain = select(s.per_mass > Real(0.0f), mass, Real(1.0f));
    const Real force = gain * (s.stiffness * (s.position - position) + s.damping * s.velocity) + s.effort;
    return {h * (gain * (s.damping + h * s.stiffness) + s.drag), h * force};
}

/// The drag of a rated speed acts whether or not the drive is at its cap, and so moves the cap.
template <class Real>
CAIRN_INLINE Real drive_impulse(const AxisSetting<Real>& s, const DriveLaw<Real>& law, Real stopping,
                                Real mass, Real h) {
    const Real wanted = spring_impulse(stopping, mass, law.resistance, law.impulse_at_rest);
    const Real least = spring_impulse(stopping, mass, h * s.drag, -h * s.max_force);
    const Real most = spring_impulse(stopping, mass, h * s.drag, h * s.max_force);
    return min(max(wanted, least), most);
}

template <class Real>
struct LimitedAxis {
    Real mass, firmness;
    Real speed, position;
    Real before;  ///< The position when the substep began.
};

/// One end of a limit, seen so that it pushes upwards, and with positions below zero beyond it. A hard end
/// acts as a contact does. A soft one is a spring from where the substep began.
template <bool soft, class Real>
CAIRN_INLINE Real end_impulse(const AxisSetting<Real>& s, const LimitedAxis<Real>& axis, Real old,
                              const StepParameters& step) {
    Real hard = old - axis.mass * rigid_excess(axis.speed, axis.position, step);
    if constexpr (soft) {
        const Softness& spring = step.joint;
        const Real excess =
            Real(spring.mass_scale) * axis.speed + (Real(spring.bias_rate) * axis.firmness) * axis.position;
        hard = select(axis.position > Real(0.0f), hard,
                      old - (axis.mass * excess + Real(spring.impulse_scale) * old));
    }
    const Real h = Real(step.substep);
    const Real stiffness = max(s.limit_stiffness, Real(0.0f));
    const Real yielding = spring_impulse(old - axis.mass * axis.speed, axis.mass,
                                         h * (s.limit_damping + h * stiffness), -h * stiffness * axis.before);
    return max(
        select(s.limit_stiffness < Real(0.0f), hard, select(axis.before < Real(0.0f), yielding, Real(0.0f))),
        Real(0.0f));
}

template <bool soft, class Real>
CAIRN_INLINE Real limit_impulse(const AxisSetting<Real>& s, const LimitedAxis<Real>& axis, Real old,
                                const StepParameters& step) {
    const LimitedAxis<Real> low = {axis.mass, axis.firmness, axis.speed, axis.position - s.low,
                                   axis.before - s.low};
    const LimitedAxis<Real> high = {axis.mass, axis.firmness, -axis.speed, s.high - axis.position,
                                    s.high - axis.before};
    return end_impulse<soft>(s, low, old, step) - end_impulse<soft>(s, high, -old, step);
}

/// Above zero for a drive that asks for a velocity. If that is a slow one, sleep would stop it for good.
template <class Real>
CAIRN_INLINE Real urge_of(const AxisSetting<Real>& drive) {
    return min(min(drive.damping, drive.max_force), abs(drive.velocity));
}

}  // namespace cairn::core
