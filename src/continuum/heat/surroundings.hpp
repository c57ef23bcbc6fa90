/// What the air and the sources of heat do to a surface.
#pragma once

#include "continuum/table.hpp"

namespace cairn::core {

/// Several exchanges as one: a surface at T gains `drive` - `transfer` × T, in W/m².
struct HeatExchange {
    float transfer, drive;
    float power;  ///< W/kg

    CAIRN_INLINE void add(float coefficient, float temperature) {
        transfer += coefficient;
        drive += coefficient * temperature;
    }

    /// In J/kg, and implicit in the temperature. `reach` is the area of a kilogram, times the time.
    CAIRN_INLINE float surface_gain(float temperature, float heat_capacity, float reach) const {
        return reach * (drive - transfer * temperature) / (1.0f + reach * transfer / heat_capacity);
    }
};

/// Within a source, that takes the place of the ambient air.
CAIRN_INLINE HeatExchange exchange_at(const RuleTable& table, const Vec3& point) {
    const HeatRecord heat = table.rules().heat;
    HeatExchange sum = {};
    for (u32 k = 0; k < heat.source_count; ++k) {
        const SourceRecord source = table.rules().sources[k];
        if (length_squared(point - source.position) > source.radius * source.radius) continue;
        sum.add(source.transfer, source.temperature);
        sum.power += source.power;
    }
    if (sum.transfer == 0.0f) sum.add(heat.transfer, heat.ambient);
    return sum;
}

}  // namespace cairn::core
