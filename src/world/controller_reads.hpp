/// Reads of vehicles and characters, each in one trip to the device.
#pragma once

#include <cairn/world.hpp>
#include <span>
#include <vector>

#include "world/simulation.hpp"

namespace cairn::core {

std::vector<VehicleState> read_vehicles(Simulation& world, std::span<const u32> ids);
std::vector<CharacterState> read_characters(Simulation& world, std::span<const u32> ids);

}  // namespace cairn::core
