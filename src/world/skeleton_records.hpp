/// Lays an articulation out for the device's table.
#pragma once

#include <vector>

#include "world/articulation_model.hpp"
#include "world/link_room.hpp"

namespace cairn::core {

LinkRoom room_for(const ArticulationModel& model);
DofCounts count_dofs(const ArticulationModel& model);

/// The parts of a link that its kinematics need.
Link kinematic_link(const LinkModel& model, const JointRegistry& joints);

/// The words of its cells, for ranges that begin at `first`.
std::vector<u32> skeleton_of(const ArticulationModel& model, u32 id, const LinkRoom& first,
                             const JointRegistry& joints);

}  // namespace cairn::core
