#pragma once

#include <span>

#include "device/cpu/team.hpp"
#include "device/parts.hpp"

namespace cairn::core {

/// Makes `count` moves in each pair of buffers. `moves` holds pairs of a world to copy to and one to copy
/// from. If it is null, each of the first worlds is copied to its own place.
void copy_on_host(Team& team, std::span<const PartCopy> copies, const u32* moves, u32 count);

}  // namespace cairn::core
