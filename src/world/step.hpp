#pragma once

#include <cairn/world.hpp>

#include "world/arrays.hpp"
#include "world/schedule.hpp"

namespace cairn::core {

Pass record_step(const Arrays& arrays, const Schedule& schedule);

StepSettings step_settings(const Settings& settings, u32 features);
/// Checks both values.
StepLength step_length(float dt, u32 substeps);

}  // namespace cairn::core
