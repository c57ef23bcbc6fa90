/// From descriptions to the device's records. Each function checks every value, and throws `InvalidArgument`.
#pragma once

#include <cairn/character.hpp>
#include <cairn/vehicle.hpp>
#include <vector>

#include "state/characters.hpp"
#include "state/vehicles.hpp"

namespace cairn::core {

/// It names no body, and its places in the device's arrays count from 0.
struct BuiltVehicle {
    VehicleBuild vehicle;
    std::vector<WheelBuild> wheels;
    std::vector<float> numbers;
};

BuiltVehicle build_vehicle(const VehicleDesc& desc);
Controls checked_controls(const VehicleControls& controls, const VehicleDesc& desc);
CharacterBuild build_character(const CharacterDesc& desc, u32 body);

}  // namespace cairn::core
