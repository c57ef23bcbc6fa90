/// What the device holds of vehicles and characters beyond their descriptions, in the order of their ids.
#pragma once

#include <vector>

#include "archive/archive.hpp"
#include "state/state.hpp"
#include "world/contents.hpp"

namespace cairn::core {

struct VehicleImage {
    Controls controls;
    VehicleMemory memory;
};

struct CharacterImage {
    Vec3 wish;
    CharacterMemory memory;
};

struct ControllerImages {
    std::vector<VehicleImage> vehicles;
    std::vector<WheelMemory> wheels;  ///< Vehicle by vehicle.
    std::vector<CharacterImage> characters;
};

void describe(Archive& io, ControllerImages& all);

ControllerImages gather_controllers(const State& state, const ControllerRegistry& registry);
void scatter_controllers(const ControllerImages& images, const ControllerRegistry& registry,
                         const State& state);

/// Throws `InvalidFile` unless they fit. Returns the `feature`s that they need.
u32 check_controller_images(const ControllerImages& images, const Contents& contents);

}  // namespace cairn::core
