/// Edits of motes, as they are staged for the device. No two of a batch name the same slot.
#pragma once

#include "kernel/vector.hpp"

namespace cairn::core {

enum class MoteDeed : u32 {
    Place,  ///< With no mass, it frees the slot.
    SetVelocity,
    SetTemperature,
    Translate,  ///< By `position`.
};

struct alignas(16) MoteEdit {
    MoteDeed deed = MoteDeed::Place;
    Vec3 position = {};
    Vec3 velocity = {};
    float mass = 0, temperature = 0;
    u32 substance = 0, group = 0;
    u32 slot = 0;
};

}  // namespace cairn::core
