#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

/// The most threads in a block of a kernel that takes a thread per item.
constexpr u32 cuda_item_threads = 128;

struct CudaKernel {
    const void* function;  ///< A `__global__` function whose one parameter is the kernel struct.
    bool takes_groups;
};

}  // namespace cairn::core
