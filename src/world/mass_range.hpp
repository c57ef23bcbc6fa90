#pragma once

#include <algorithm>
#include <cairn/world.hpp>

#include "state/features.hpp"

namespace cairn::core {

/// Bounds on the masses of the bodies that can be moved.
struct MassRange {
    float lightest = infinity;
    float heaviest = 0;

    void include(float mass) {
        if (mass == infinity) return;
        lightest = std::min(lightest, mass);
        heaviest = std::max(heaviest, mass);
    }

    /// Errs towards bracing, since a world with its stages and one without give the same result.
    [[nodiscard]] u32 features(const Settings& settings) const {
        return heaviest > 0.999f * settings.brace_ratio * settings.length_scale * lightest ? feature::bracing
                                                                                           : 0;
    }
};

}  // namespace cairn::core
