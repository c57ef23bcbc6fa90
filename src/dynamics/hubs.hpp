/// Keeps a light body with several heavy ones on joints from being shaken apart.
///
/// In a sweep, each joint takes from a body the share φ = w / (w + w') of their relative speed, w being an
/// inverse mass. If their sum Φ is large, the warm start sends the joints' errors round the hub ever faster.
/// The linearised step is stable if they use (Φ₀ / Φ)^1.5 of their effective masses, and less bias.
#pragma once

#include "state/joints.hpp"

namespace cairn::core {

/// The share of their masses that a dynamic body's joints must give up. Split joints do not take turns, and
/// so do not count. A body with a crowd of joints is taken to be heavy, as one thread would be long in adding
/// them up.
CAIRN_KERNEL float hub_restraint(const Bodies& bodies, const Joints& joints, u32 body) {
    constexpr u32 crowd = 128;
    constexpr float unit = 4096.0f;  // An integer sum does not depend on the list's order.
    const float own = bodies.properties[body].inverse_mass;
    u32 sum = 0;
    u32 ends = 0;
    for (u32 end = atomic_load(joints.first_end[body]); end != none && ends < crowd;
         end = joints.next_end[end]) {
        ++ends;
        const u32 status = joints.all.status[end / 2u];
        if (!has(status, constraint_status::live) || color_in(status) == split_color) continue;
        sum += u32(unit * own * inverse_or_zero(own + bodies.properties[joints.far_body[end]].inverse_mass));
    }
    if (ends == crowd || float(sum) <= unit * max_hub_turnover) return 0.0f;
    const float ratio = unit * max_hub_turnover / float(sum);
    return 1.0f - ratio * sqrt(ratio);
}

}  // namespace cairn::core
