#pragma once

#include "kernel/vector.hpp"
#include "state/counters.hpp"
#include "state/tuning.hpp"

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

/// A world's settings, as far as kernels need them. Speeds are already scaled.
struct alignas(16) StepSettings {
    Vec3 gravity;
    float contact_hertz, contact_damping_ratio;
    float joint_hertz, joint_damping_ratio;
    float push_out_speed, max_speed, restitution_threshold, impact_speed;
    float brace_ratio, allowed_sag, shock_propagation;
    u32 features;  ///< Its own, and with `feature::sleep` only while it may. Its arrays may serve more.
    float safe_joint_gap;
};

/// What all the worlds that step together have in common.
struct alignas(16) StepLength {
    float dt;
    float substep;
    float inverse_substep;
    u32 braced_parts;  ///< Of each substep.
};

CAIRN_INLINE u32 braced_parts_of(u32 substeps) { return (braced_substeps + substeps - 1u) / substeps; }

/// There is a `StepParameters` for each.
namespace pace {

constexpr u32 usual = 0;
constexpr u32 braced = 1;
constexpr u32 count = 2;

}  // namespace pace

/// What follows from those two. Any of it may change without the step being recorded again.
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
    u32 features;
    Vec3 shock;  ///< Upwards, and as long as `shock_propagation`.
    float brace_ratio;
    float contact_compliance, joint_compliance;  ///< 1 / ω²
    float allowed_sag;
    float strain_per_length, strain_per_angle;  ///< See dynamics/joint_update.hpp.
    float safe_joint_gap;
    float padding[2];
};

CAIRN_INLINE StepParameters step_parameters(const StepSettings& settings, const StepLength& length,
                                            float parts) {
    const float h = length.substep / parts;
    const float hertz = min(settings.contact_hertz, max_contact_cycles_per_substep / h);
    const float joint_hertz = min(settings.joint_hertz, max_joint_cycles_per_substep / h);
    StepParameters step = {};
    step.gravity = settings.gravity;
    step.dt = length.dt;
    step.substep = h;
    step.inverse_substep = parts * length.inverse_substep;
    step.push_out_speed = settings.push_out_speed;
    step.max_speed = settings.max_speed;
    step.between_dynamic = make_softness(hertz, settings.contact_damping_ratio, h);
    step.restitution_threshold = settings.restitution_threshold;
    // What cannot give way can bear a stiffer spring, and keeps a pile from sinking into the ground.
    step.against_fixed = make_softness(2.0f * hertz, 0.5f * settings.contact_damping_ratio, h);
    step.impact_speed = settings.impact_speed;
    step.joint = make_softness(joint_hertz, settings.joint_damping_ratio, h);
    step.features = settings.features;
    step.shock = -settings.shock_propagation * normalize_or(settings.gravity, splat(0.0f));
    step.brace_ratio = settings.brace_ratio;
    step.contact_compliance = 1.0f / (4.0f * pi * pi * hertz * hertz);
    step.joint_compliance = 1.0f / (4.0f * pi * pi * joint_hertz * joint_hertz);
    step.allowed_sag = settings.allowed_sag;
    step.safe_joint_gap = settings.safe_joint_gap;
    // A softer joint takes a greater error to bear the same force.
    const float stiffness = joint_hertz * h / max_joint_cycles_per_substep;
    step.strain_per_length = stiffness * stiffness / settings.safe_joint_gap;
    step.strain_per_angle = stiffness * stiffness / safe_joint_angle;
    return step;
}

struct BeginStep {
    Counters counters;
    Span<StepSettings> settings;
    Span<StepLength> length;
    Span<StepParameters> parameters;

    CAIRN_KERNEL u32 size() const { return counters.unless_halted(counter::count - counter::first_per_step); }

    CAIRN_KERNEL void operator()(u32 i) const {
        counters.set(counter::first_per_step + i, 0u);
        if (i >= pace::count) return;
        if (i == 0u) counters.set(counter::step_length, bits_of(length[0u].dt));
        parameters[i] = step_parameters(settings[0u], length[0u],
                                        i == pace::braced ? float(length[0u].braced_parts) : 1.0f);
    }
};

}  // namespace cairn::core
