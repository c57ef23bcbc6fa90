/// How a GPU divides its threads among listed worlds. They form teams: a group, or for a kernel that takes a
/// thread per item, a warp. Each world gets an equal share of the teams, found on the device from the list's
/// true count, and with too few to go round, a team takes one world after another.
#pragma once

#include "kernel/group.hpp"

namespace cairn::core {

constexpr u32 warp_threads = 32;

/// The power of two nearest to `Worlds::width`. Threads that mostly idle would keep other worlds waiting.
constexpr u32 group_threads_for(u32 width) {
    u32 threads = width == 0 ? gpu_group_threads : warp_threads;
    while (threads + threads / 2 < width && threads < gpu_group_threads) threads *= 2;
    return threads;
}

}  // namespace cairn::core
