/// Keeps a bounce from adding energy to a body that tumbles.
///
/// A bounce comes at the end of the step, but with the inertia I₀ of its start, since when the impact may
/// have spun the body right round. The solver takes its change of spin, from ω to ω', to do the work
///     W = (ω + ω') · I₀ (ω' - ω) / 2,
/// so ω' is scaled down if, with the body's present inertia, it has more energy than ω had and W adds.
#pragma once

#include "dynamics/integration.hpp"

namespace cairn::core {

/// Runs before the bounces, to note ω where the substeps no longer need their own, and again after them.
struct LimitBounceSpin {
    Integration all;
    u32 bounced;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return all.bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = all.bodies.active.at(i);
        const u32 flags = all.bodies.flags(body);
        if (!is_integrated(flags) || !has(flags, body_flag::gyroscopic)) return;
        const Vec3 after = all.bodies.velocity(body).angular;
        if (bounced == 0u) {
            all.forcings[body].unconstrained.angular = after;
            return;
        }
        const Vec3 before = all.forcings[body].unconstrained.angular;
        if (length_squared(after - before) == 0.0f) return;

        const float work = dot(before + after, first_inertia_times(body, after - before));
        const float allowed = max(inertia_about(body, before) + work, 0.0f);
        const float actual = inertia_about(body, after);
        if (actual > allowed) all.bodies.velocity(body).angular = sqrt(allowed / actual) * after;
    }

    /// This and the next take the body's least moment for their unit, which keeps them within a float's
    /// range.
    CAIRN_INLINE Vec3 first_inertia_times(u32 body, const Vec3& spin) const {
        const Symmetric<float> m = (1.0f / largest(all.bodies.properties[body].inverse_inertia)) *
                                   all.mobility[body].response.inverse_inertia;
        const Mat3 rows = {{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}};
        const Mat3 adjugate = {cross(rows.y, rows.z), cross(rows.z, rows.x), cross(rows.x, rows.y)};
        return (1.0f / max(dot(rows.x, adjugate.x), 1e-12f)) * (adjugate * spin);
    }

    /// ω · I ω
    CAIRN_INLINE float inertia_about(u32 body, const Vec3& spin) const {
        const BodyProperties& properties = all.bodies.properties[body];
        const Vec3 inverse = properties.inverse_inertia;
        const Vec3 s = unrotate(properties.inertia_rotation, unrotate(all.bodies.poses[body].rotation, spin));
        return largest(inverse) * (s.x * s.x / inverse.x + s.y * s.y / inverse.y + s.z * s.z / inverse.z);
    }
};

}  // namespace cairn::core
