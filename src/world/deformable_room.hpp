#pragma once

#include "kernel/scalar.hpp"

namespace cairn::core {

/// So much of each array of soft bodies, cloth and rope.
struct DeformableRoom {
    u32 deformables = 0;
    u32 blocks = 0;
    u32 skin_blocks = 0;

    friend bool operator==(const DeformableRoom&, const DeformableRoom&) = default;
};

inline constexpr u32 DeformableRoom::*deformable_arrays[] = {
    &DeformableRoom::deformables, &DeformableRoom::blocks, &DeformableRoom::skin_blocks};

/// With more, the numbers of the faces' touches would not fit 32 bits.
constexpr u32 max_deformable_blocks = 1u << 20u;

}  // namespace cairn::core
