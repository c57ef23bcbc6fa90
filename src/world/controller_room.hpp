#pragma once

#include "kernel/scalar.hpp"

namespace cairn::core {

/// So much of each array of vehicles and characters.
struct ControllerRoom {
    u32 vehicles = 0;
    u32 wheels = 0;
    u32 cells = 0;  ///< Of the vehicles' numbers.
    u32 characters = 0;
    u32 most_wheels = 0;  ///< On one vehicle. Only an array that an ensemble shares needs this.

    friend bool operator==(const ControllerRoom&, const ControllerRoom&) = default;
};

inline constexpr u32 ControllerRoom::*controller_arrays[] = {
    &ControllerRoom::vehicles, &ControllerRoom::wheels, &ControllerRoom::cells, &ControllerRoom::characters};

inline ControllerRoom larger_of(ControllerRoom a, const ControllerRoom& b) {
    for (const auto array : controller_arrays) a.*array = max(a.*array, b.*array);
    a.most_wheels = max(a.most_wheels, b.most_wheels);
    return a;
}

}  // namespace cairn::core
