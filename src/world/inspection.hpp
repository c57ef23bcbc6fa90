/// Reads of a simulation. Each waits for the device, and none changes a later result.
#pragma once

#include <cairn/world.hpp>
#include <span>
#include <string>
#include <vector>

#include "device/pass.hpp"
#include "state/state.hpp"
#include "world/event_reader.hpp"

namespace cairn::core {

/// Their time is not a step's, and is left out of profiles.
constexpr const char* inspection_stage = "inspection";

std::vector<BodyState> read_states(Simulation& simulation, std::span<const std::uint32_t> ids);
std::vector<JointState> read_joint_states(Simulation& simulation, std::span<const std::uint32_t> ids);
/// Those of a body, or of all if it is `none`.
std::vector<Contact> read_contacts(Simulation& simulation, u32 body);
/// In no order.
std::vector<EventRecord> read_touching_pairs(Simulation& simulation);
/// Gives the records of a log their steps.
EventBatch logged_events(std::span<const u32> counters, std::span<const EventRecord> records);
/// Empties the device's log.
EventBatch take_event_log(Simulation& simulation);
/// These two leave their results in the counters.
void digest_state(Pass& pass, const State& state);
void tally_awake(Pass& pass, const State& state);
std::uint64_t read_hash(Simulation& simulation);
Stats read_stats(Simulation& simulation);

/// Describes each broken invariant.
std::vector<std::string> validate(Simulation& simulation);

}  // namespace cairn::core
