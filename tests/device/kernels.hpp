/// Kernels of every form, for the tests of the device contract.
#pragma once

#include "kernel/atomic.hpp"
#include "kernel/group.hpp"
#include "kernel/vector.hpp"

namespace cairn::core {

/// x ← 3 x + i + term. Two of these do not commute, and an item done twice or never shows.
struct Stir {
    Span<u32> words;
    u32 count;
    u32 term;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const { words[i] = 3u * words[i] + i + term; }
};

}  // namespace cairn::core
