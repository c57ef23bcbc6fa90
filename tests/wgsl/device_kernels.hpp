#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

struct AddFloats {
    Span<float> sums, a, b;
    u32 count;

    CAIRN_KERNEL u32 size() const { return count; }
    CAIRN_KERNEL void operator()(u32 i) const { sums[i] = a[i] + b[i]; }
};

struct CountUp {
    Span<u32> words;

    CAIRN_KERNEL u32 size() const { return 1; }
    CAIRN_KERNEL void operator()(u32 i) const { ++words[i]; }
};

}  // namespace cairn::core
