/// From the descriptions of a world's medium, wind and heat to what kernels read.
#pragma once

#include <cairn/heat.hpp>
#include <cairn/particles.hpp>
#include <cairn/wind.hpp>

#include "continuum/plan.hpp"

namespace cairn::core {

struct Nozzle;
struct Rules;
struct WindRecord;

struct Climate {
    Medium medium{};
    std::optional<Wind> wind{};
    Heat heat{};
    bool warm = false;  ///< Something has given it a use for heat.
};

/// These check the descriptions. The last is for a group whose slots start at `first`.
Rules rules_of(const Climate& climate, u32 motes);
WindRecord wind_record_of(const Wind& wind);
Nozzle nozzle_of(const EmitterDesc& desc, const Climate& climate, u32 first);

ContinuumPlan plan_of(const Rules& rules);

/// Throws unless the medium has the substance.
float mote_mass(const Medium& medium, u32 substance);
float check_temperature(const char* name, float temperature);

}  // namespace cairn::core
