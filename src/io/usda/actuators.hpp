/// USD has no actuators, so its drives stand for them, both in reading and in writing.
#pragma once

#include <cairn/scene_desc.hpp>

namespace cairn::usda {

/// Its signal is the target that the gains act on, or else an effort. It has no name or joint yet.
inline Actuator actuator_of(const Drive& drive, Coordinate coordinate) {
    if (drive.stiffness > 0) return {.coordinate = coordinate, .control = Control::Position};
    if (drive.damping > 0) return {.coordinate = coordinate, .control = Control::Velocity};
    return {.coordinate = coordinate, .low = -drive.max_force, .high = drive.max_force};
}

}  // namespace cairn::usda
