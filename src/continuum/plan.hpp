/// What particles, wind and heat need of a step. To have more changes no result.
#pragma once

#include "kernel/scalar.hpp"

namespace cairn::core {

/// Each rate is in rounds a second, and zero if there is nothing to take them.
struct ContinuumPlan {
    float particle_rate = 0;
    float heat_rate = 0;  ///< Not zero either if the particles only feel the air.
    float wind_rate = 0;

    void include(const ContinuumPlan& other) {
        *this = {max(particle_rate, other.particle_rate), max(heat_rate, other.heat_rate),
                 max(wind_rate, other.wind_rate)};
    }
};

/// The same as counts, for a step of some length.
struct ContinuumRounds {
    u32 parts = 0;  ///< Of each substep.
    u32 heat = 0, ticks = 0, fibers = 0;

    [[nodiscard]] bool any() const { return (parts | ticks | fibers) != 0; }
    friend bool operator==(const ContinuumRounds&, const ContinuumRounds&) = default;
};

}  // namespace cairn::core
