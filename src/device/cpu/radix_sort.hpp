#pragma once

#include <span>

#include "device/cpu/team.hpp"

namespace cairn::core {

/// Sorts keys upwards, stably, and the values along with them.
void radix_sort(Team& team, std::span<u32> keys, std::span<u32> values);

}  // namespace cairn::core
