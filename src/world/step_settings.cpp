#include "world/step_settings.hpp"

#include "continuum/table.hpp"
#include "world/checks.hpp"

namespace cairn::core {

StepSettings step_settings(const Settings& settings, u32 features) {
    const float scale = settings.length_scale;
    return {
        .gravity = {settings.gravity.x, settings.gravity.y, settings.gravity.z},
        .contact_hertz = settings.contact_hertz,
        .contact_damping_ratio = settings.contact_damping_ratio,
        .joint_hertz = settings.joint_hertz,
        .joint_damping_ratio = settings.joint_damping_ratio,
        .push_out_speed = settings.push_out_speed * scale,
        .max_speed = settings.max_speed * scale,
        .restitution_threshold = settings.restitution_threshold * scale,
        .impact_speed = impact_speed * scale,
        .brace_ratio = min(settings.brace_ratio * scale, 1e30f),
        .allowed_sag = allowed_sag_share * speculative_distance * scale,
        .shock_propagation = settings.shock_propagation / scale,
        .features = settings.sleep ? features : features & ~feature::sleep,
        .safe_joint_gap = safe_joint_gap * scale,
    };
}

StepLength step_length(float dt, u32 substeps) {
    check_range("dt", dt, 1e-9f, 1e6f);
    check_substeps(substeps);
    const float h = dt / float(substeps);
    return {dt, h, 1 / h, braced_parts_of(substeps)};
}

ContinuumRounds continuum_rounds(const ContinuumPlan& plan, const DeformablePlan& deformables,
                                 const StepLength& length) {
    constexpr float most = 4096;
    const auto rounds = [&](const char* what, float rate, float time) {
        if (length.dt * rate > most) {
            refuse("dt must be at most " + text_of(most / rate) + " s, got " + text_of(length.dt) + ": " +
                   what + " is stable in steps of " + text_of(1 / rate) + " s, and a step is cut into " +
                   text_of(most) + " at most");
        }
        return rate == 0 ? 0 : rounds_in(time, rate);
    };
    return {rounds("the medium", plan.particle_rate, length.substep),
            rounds("heat in the medium", plan.heat_rate, length.dt),
            rounds("the wind", plan.wind_rate, length.dt),
            rounds("heat in fibres", deformables.heat_rate, length.dt)};
}

}  // namespace cairn::core
