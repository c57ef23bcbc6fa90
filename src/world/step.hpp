#pragma once

#include <cairn/world.hpp>

#include "world/arrays.hpp"
#include "world/schedule.hpp"

namespace cairn::core {

Pass record_step(const Arrays& arrays, const Schedule& schedule);

StepParameters step_parameters(const Settings& settings, float dt, u32 substeps);

}  // namespace cairn::core
