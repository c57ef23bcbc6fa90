/// Steps groups of worlds. A world's failure is kept in its tenancy, and touches no other.
#pragma once

#include <span>
#include <vector>

#include "batch/crew.hpp"
#include "batch/tenancies.hpp"

namespace cairn::core {

std::vector<LeaseGroup> plan_groups(std::span<Tenancy* const> worlds, const GroupLimits& limits);

/// For a GPU.
void queue_steps(std::span<Tenancy* const> worlds, float dt, u32 steps);
/// For the CPU.
void run_steps(Crew& crew, std::span<Tenancy* const> worlds, float dt, u32 steps);
/// Waits for all of a world's steps and edits.
void finish_steps(Tenancy& world);

}  // namespace cairn::core
