#include <cairn/particles.hpp>

#include "geometry/refusal.hpp"

namespace cairn {

Substance substance(SubstancePreset preset) {
    using enum SubstanceKind;
    switch (preset) {
        case SubstancePreset::Water:
            return {.expansion = 2.1e-4f, .wetting = 2};
        case SubstancePreset::Ice:
            return {.kind = Elastic,
                    .density = 917,
                    .stiffness = 3e5f,
                    .friction = 0.05f,
                    .yield_strain = 0.2f,
                    .heat_capacity = 2100,
                    .conductivity = 2.2f};
        case SubstancePreset::Steam:
            return {.kind = Gas,
                    .density = 0.75f,
                    .heat_capacity = 2000,
                    .conductivity = 0.025f,
                    .expansion = 3.4e-3f};
        case SubstancePreset::Snow:
            return {.kind = Snow,
                    .density = 400,
                    .stiffness = 6e4f,
                    .poisson_ratio = 0.2f,
                    .friction = 0.4f,
                    .yield_strain = 0.025f,
                    .heat_capacity = 2100,
                    .conductivity = 0.4f};
        case SubstancePreset::Sand:
            return {.kind = Sand,
                    .density = 1600,
                    .stiffness = 3.5e5f,
                    .friction = 1,
                    .heat_capacity = 830,
                    .conductivity = 0.25f};
        case SubstancePreset::Jelly:
            return {.kind = Elastic,
                    .density = 1030,
                    .stiffness = 2e4f,
                    .poisson_ratio = 0.4f,
                    .friction = 0.6f,
                    .heat_capacity = 3900,
                    .conductivity = 0.5f};
        case SubstancePreset::Clay:
            return {.kind = Elastic,
                    .density = 1800,
                    .stiffness = 2e5f,
                    .poisson_ratio = 0.35f,
                    .friction = 1,
                    .yield_strain = 0.04f,
                    .heat_capacity = 1400,
                    .conductivity = 1.3f};
        case SubstancePreset::Honey:
            return {
                .density = 1400, .viscosity = 10, .friction = 2, .heat_capacity = 2300, .conductivity = 0.5f};
        case SubstancePreset::Lava:
            return {.density = 2700,
                    .stiffness = 5e5f,
                    .viscosity = 100,
                    .friction = 2,
                    .heat_capacity = 1400,
                    .conductivity = 1.5f};
        case SubstancePreset::Stone:
            return {.kind = Elastic,
                    .density = 2800,
                    .stiffness = 1e6f,
                    .poisson_ratio = 0.25f,
                    .friction = 1,
                    .yield_strain = 0.2f,
                    .heat_capacity = 840,
                    .conductivity = 2};
        case SubstancePreset::Acid:
            return {.density = 1200,
                    .heat_capacity = 3000,
                    .conductivity = 0.5f,
                    .wetting = 2,
                    .corrosion = 0.2f};
        case SubstancePreset::Smoke:
            return {.kind = Gas,
                    .density = 1.2f,
                    .heat_capacity = 1000,
                    .conductivity = 0.026f,
                    .expansion = 3.4e-3f};
    }
    core::refuse("preset is not a SubstancePreset");
}

}  // namespace cairn
