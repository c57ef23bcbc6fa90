/// What warms and cools particles, rope and cloth. See docs/heat.md.
#pragma once

#include <cairn/math.hpp>
#include <vector>

namespace cairn {

/// A ball in which the surroundings have another temperature: a flame, a hot plate or a freezer.
struct HeatSource {
    Vec3 position{};
    float radius = 0.1f;
    float temperature = 1200;  ///< K
    float transfer = 100;      ///< Into the surfaces within it, W/(m² K).
    float power = 0;           ///< Into all the matter within it, W/kg.
};

struct Heat {
    float ambient = 293.15f;            ///< K
    float transfer = 10;                ///< Between the air and any surface, W/(m² K).
    std::vector<HeatSource> sources{};  ///< At most 64.
};

/// Lets a rope or a cloth warm up, burn, get wet and corrode. The defaults are those of hemp.
struct Fibers {
    float temperature = 293.15f;  ///< At the start, K.
    float water = 0;              ///< At the start, as a share of the dry mass.
    float heat_capacity = 1400;   ///< J/(kg K)
    float conductivity = 0.2f;    ///< W/(m K)
    float ignition = 570;         ///< Dry fibres burn above this temperature. It may be `infinity`.
    float burn_rate = 0.02f;      ///< kg/(m² s)
    float flame_temperature = 1200;
    float absorption = 0.5f;     ///< The most water that it holds, as a share of the dry mass.
    float wet_strength = 0.85f;  ///< The share of its strength that it keeps when soaked.
    float corrodibility = 1;     ///< A factor on `Substance::corrosion`.
};

}  // namespace cairn
