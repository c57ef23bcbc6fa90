#pragma once

#include "kernel/vector.hpp"
#include "state/counters.hpp"

namespace cairn::core {

/// Coefficients that make a constraint act as a damped spring, stable at any stiffness.
struct Softness {
    float bias_rate;  ///< Speed asked for per metre of error, already times the mass scale, 1/s.
    float mass_scale;
    float impulse_scale;
};

/// From one implicit Euler step of length h on x'' + 2ζω x' + ω² x = 0.
CAIRN_KERNEL Softness make_softness(float hertz, float damping_ratio, float h) {
    const float omega = 2.0f * pi * hertz;
    const float drag = 2.0f * damping_ratio + h * omega;
    const float give = 1.0f / (1.0f + h * omega * drag);
    return {(1.0f - give) * omega / drag, 1.0f - give, give};
}

/// What may change from step to step without the step being recorded again. Speeds are already scaled.
struct alignas(16) StepParameters {
    Vec3 gravity;
    float dt;
    float substep;
    float inverse_substep;
    float push_out_speed;
    float max_speed;
    Softness between_dynamic;
    float restitution_threshold;
    Softness against_fixed;
    float impact_speed;
    Softness joint;
    u32 padding;
};

struct BeginStep {
    Counters counters;
    Span<StepParameters> parameters;

    CAIRN_KERNEL u32 size() const { return counters.unless_halted(counter::count - counter::first_per_step); }

    CAIRN_KERNEL void operator()(u32 i) const {
        counters.set(counter::first_per_step + i, 0u);
        if (i == 0u) counters.set(counter::step_length, bits_of(parameters[0u].dt));
    }
};

}  // namespace cairn::core
