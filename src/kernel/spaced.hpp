#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

/// Runs a kernel on only every so many threads. Lavapipe ends all loops once a SIMD vector of threads has
/// made 65,535 rounds between them, so items that may take thousands each get a vector to themselves there.
template <class Kernel>
struct Spaced {
    Kernel kernel;
    u32 spacing;

    static constexpr u32 cpu_grain = Kernel::cpu_grain;
    static constexpr bool in_convoy = true;

    CAIRN_KERNEL u32 size() const { return kernel.size() * spacing; }

    CAIRN_KERNEL void operator()(u32 i) const {
        if (i % spacing == 0u) kernel(i / spacing);
    }
};

}  // namespace cairn::core
