#pragma once

#include "kernel/scalar.hpp"

namespace cairn::core {

/// So much of each array of particles and wind.
struct ContinuumRoom {
    u32 groups = 0;
    u32 motes = 0;
    u32 cells = 0;

    friend bool operator==(const ContinuumRoom&, const ContinuumRoom&) = default;
};

inline constexpr u32 ContinuumRoom::*continuum_arrays[] = {&ContinuumRoom::groups, &ContinuumRoom::motes,
                                                           &ContinuumRoom::cells};

}  // namespace cairn::core
