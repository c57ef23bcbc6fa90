#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

/// It stands for all greater counts, and the sum of two does not overflow.
constexpr u32 beyond_any_buffer = 1u << 28u;

/// So much of each array that articulations have ranges of, or where one's ranges begin.
struct LinkRoom {
    u32 slots = 0;
    u32 axes = 0;
    u32 cells = 0;
    u32 reaches = 0;

    friend bool operator==(const LinkRoom&, const LinkRoom&) = default;
};

inline constexpr u32 LinkRoom::*link_arrays[] = {&LinkRoom::slots, &LinkRoom::axes, &LinkRoom::cells,
                                                 &LinkRoom::reaches};

/// The degrees of freedom of some articulations, without and with those of floating roots.
struct DofCounts {
    u32 rows = 0;
    u32 columns = 0;

    friend bool operator==(const DofCounts&, const DofCounts&) = default;
};

}  // namespace cairn::core
