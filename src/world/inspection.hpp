/// Reads of a simulation. Each waits for the device, and none changes a later result.
#pragma once

#include <cairn/world.hpp>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "device/device.hpp"
#include "world/arrays.hpp"
#include "world/articulation_kernels.hpp"
#include "world/event_reader.hpp"

namespace cairn::core {

/// Their time is not a step's, and is left out of profiles.
constexpr const char* inspection_stage = "inspection";

std::vector<BodyState> read_states(Simulation& simulation, std::span<const std::uint32_t> ids);
std::vector<JointState> read_joint_states(Simulation& simulation, std::span<const std::uint32_t> ids);
/// `link` is a place in the articulation's model.
std::vector<float> read_articulation(Simulation& simulation, u32 id, LinkReading reading, u32 link = 0);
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

// Three of those reads in two halves, so that they can share one trip. A request waits for nothing.

using Parcels = std::vector<std::unique_ptr<Readback>>;
Parcels request_states(Simulation& simulation, const Arrays& arrays, std::span<const u32> ids);
std::vector<BodyState> receive_states(Parcels parcels, std::size_t count);
Parcels request_joint_states(Simulation& simulation, const Arrays& arrays, std::span<const u32> ids);
std::vector<JointState> receive_joint_states(Simulation& simulation, Parcels parcels,
                                             std::span<const u32> ids);

struct LogParcels {
    std::unique_ptr<Readback> counters, first_records;
};
/// A log of more events than `expected` takes a second trip.
LogParcels request_event_log(Simulation& simulation, const Arrays& arrays, u32 expected);
EventBatch take_event_log(Simulation& simulation, const LogParcels& parcels);

/// Describes each broken invariant.
std::vector<std::string> validate(Simulation& simulation);

}  // namespace cairn::core
