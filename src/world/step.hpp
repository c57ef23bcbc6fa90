#pragma once

#include "world/arrays.hpp"
#include "world/schedule.hpp"

namespace cairn::core {

/// Which worlds take a step, and in which of those some body has been told to sleep.
struct StepWorlds {
    Worlds stepping{}, lulled{};
};

/// Comes before a step, in the worlds that sit it out too. Adds nothing unless the worlds publish.
void note_start_poses(Pass& pass, const Arrays& arrays, const Worlds& worlds = {});
void record_step(Pass& pass, const Arrays& arrays, const Schedule& schedule, const StepWorlds& worlds = {});
/// Follows every few steps.
void look_for_sleep(Pass& pass, const Arrays& arrays);

}  // namespace cairn::core
