/// What the ground does to one wheel in a substep: the spring's impulse, the tyre's and the brake's.
///
/// A tyre's two slips κ = (ω r - vx) / |vx| and α = -vy / |vx| are scaled by their stiffnesses B, and
/// combined:
///     ρ² = (Bx κ)² + (By α)²,      Fx = μ N fx(ρ) Bx κ / ρ,      Fy = μ N fy(ρ) By α / ρ,
/// where f is the magic formula (Pacejka, "Tire and Vehicle Dynamics"). With ρ taken from the last sweep,
/// each force is a viscous drag on the speed of slipping, and is solved implicitly. That drag grows without
/// bound as the wheel slows, so a standing tyre sticks as a contact does, up to the same limit.
#pragma once

#include "state/step_parameters.hpp"
#include "state/vehicles.hpp"

namespace cairn::core {

/// f(ρ) / ρ
CAIRN_INLINE float grip_per_slip(const TireLaw& law, float slip) {
    if (slip < 1e-3f) return law.peak * law.shape;
    const float bent = law.curvature == 0.0f ? slip : slip - law.curvature * (slip - atan2(slip, 1.0f));
    return law.peak * sin_cos(law.shape * atan2(bent, 1.0f)).sin / slip;
}

/// The impulse along the normal, of an implicit spring and damper or else of the bump stop. `rising` is the
/// speed at which the patch would leave the ground without it. A leaning strut moves by 1 / lean of what the
/// patch does.
CAIRN_INLINE float suspension_impulse(const WheelRecord& wheel, float partner_travel, float rising,
                                      const StepParameters& step) {
    const WheelBuild& build = wheel.build;
    const float h = step.substep;
    const float lean = wheel.work.lean;
    const float yield = wheel.work.yields.z;

    const float travel = wheel.travel();
    const float force = build.preload + build.stiffness * (travel + build.droop) +
                        build.anti_roll * (travel - partner_travel);
    const float damping = (build.damping + h * (build.stiffness + build.anti_roll)) / (lean * lean);
    const float sprung =
        wheel.touches() ? h * (force / lean - damping * rising) / (1.0f + h * damping * yield) : 0.0f;

    const float room = (build.bump - wheel.memory.compression) * lean;
    const float least_rising = room > 0.0f ? -room / h : min(-bump_stop_rate * room, step.push_out_speed);
    return max(max(sprung, (least_rising - rising) * inverse_or_zero(yield)), 0.0f);
}

/// Each of these has a number along the wheel and one across.
struct TirePair {
    float along, across;
};

struct Tread {
    TirePair velocity;  ///< Of the patch over the ground, without the tyre's impulse.
    TirePair drag;      ///< The impulse for each unit of slipping speed.
    TirePair most;
    TirePair yield;

    /// For a rim that would move at `rim_speed`, and loses `rim_yield` of that to each unit of impulse.
    CAIRN_INLINE TirePair impulse(float rim_speed, float rim_yield) const {
        const float x =
            (rim_speed - velocity.along) * drag.along / (1.0f + drag.along * (yield.along + rim_yield));
        const float y = -velocity.across * drag.across / (1.0f + drag.across * yield.across);
        const float use =
            length(Vec3{x * inverse_or_zero(most.along), y * inverse_or_zero(most.across), 0.0f});
        const float share = 1.0f / max(use, 1.0f);
        return {share * x, share * y};
    }
};

CAIRN_INLINE float slip_base(float rolling_speed) { return max(abs(rolling_speed), least_rolling_speed); }

/// `velocity` is the patch's, with the impulses that the wheel has so far.
CAIRN_INLINE Tread tread_of(const WheelRecord& wheel, const Vec3& velocity, float h) {
    const TireLaw x = wheel.build.along;
    const TireLaw y = wheel.build.across;
    const TirePair yield = {wheel.work.yields.x, wheel.work.yields.y};
    const float rolling = dot(velocity, wheel.work.along);
    const float grip = wheel.memory.friction * h * wheel.memory.load;
    const float slip =
        length(Vec3{x.stiffness * wheel.memory.slip_along, y.stiffness * wheel.memory.slip_across, 0.0f});
    const float scale = grip / slip_base(rolling);
    return {{rolling - yield.along * h * wheel.memory.traction,
             dot(velocity, wheel.work.across) - yield.across * h * wheel.memory.cornering},
            {scale * x.stiffness * grip_per_slip(x, slip), scale * y.stiffness * grip_per_slip(y, slip)},
            {grip * x.peak, grip * y.peak},
            yield};
}

/// Solves the tyre and the brake together, since a light wheel between them would take many sweeps. It sets
/// the wheel's spin, and returns the tyre's impulse.
CAIRN_INLINE TirePair roll(WheelRecord& wheel, const Tread& tread, float h) {
    const float r = wheel.build.radius;
    const float inertia = wheel.work.inertia;
    const float momentum =
        inertia * wheel.memory.spin + r * h * wheel.memory.traction - wheel.work.brake_impulse;
    const float room = wheel.work.brake_room + h * wheel.memory.load * wheel.build.rolling_resistance * r;

    TirePair impulse = tread.impulse(0.0f, 0.0f);
    const float holding = r * impulse.along - momentum;
    const float braking = clamp(holding, -room, room);
    float spin = 0.0f;
    if (braking != holding) {
        impulse = tread.impulse(r * (momentum + braking) / inertia, r * r / inertia);
        spin = (momentum + braking - r * impulse.along) / inertia;
    }
    wheel.memory.spin = spin;
    wheel.work.brake_impulse = braking;

    const float rolling = tread.velocity.along + tread.yield.along * impulse.along;
    const float per_speed = wheel.memory.load > 0.0f ? 1.0f / slip_base(rolling) : 0.0f;
    wheel.memory.slip_along = (spin * r - rolling) * per_speed;
    wheel.memory.slip_across = -(tread.velocity.across + tread.yield.across * impulse.across) * per_speed;
    return impulse;
}

}  // namespace cairn::core
