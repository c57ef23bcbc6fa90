/// The user's settings and `dt`, as the kernels take them.
#pragma once

#include <cairn/world.hpp>

#include "world/schedule.hpp"

namespace cairn::core {

StepSettings step_settings(const Settings& settings, u32 features);
/// Checks both values.
StepLength step_length(float dt, u32 substeps);
/// Throws if the step is too long for them, and names one that is not.
ContinuumRounds continuum_rounds(const ContinuumPlan& plan, const DeformablePlan& deformables,
                                 const StepLength& length);

}  // namespace cairn::core
