/// Reads of a simulation. Each waits for the device, and none changes a later result.
#pragma once

#include <cairn/world.hpp>
#include <span>
#include <string>
#include <vector>

namespace cairn::core {

/// Their time is not a step's, and is left out of profiles.
constexpr const char* inspection_stage = "inspection";

std::vector<BodyState> read_states(Simulation& simulation, std::span<const std::uint32_t> ids);
std::vector<JointState> read_joint_states(Simulation& simulation, std::span<const std::uint32_t> ids);
std::vector<Contact> read_contacts(Simulation& simulation);
std::uint64_t read_hash(Simulation& simulation);
Stats read_stats(Simulation& simulation);

/// Describes each broken invariant.
std::vector<std::string> validate(Simulation& simulation);

}  // namespace cairn::core
