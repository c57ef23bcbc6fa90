#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

/// The most threads in a block of a kernel that takes a thread per item.
constexpr u32 cuda_item_threads = 128;

/// Parts start at multiples of this many bytes, the least that a GPU fetches. Strides count in it.
constexpr u32 cuda_part_alignment = 32;

/// `__global__` functions, of which one may be null.
struct CudaKernel {
    const void* lone;  ///< Takes the kernel struct.
    /// Takes the struct, a list of worlds, and `stride_slots` strides. A null list stands for world 0.
    const void* listed;
    u32 stride_slots;
    bool takes_groups;
    bool in_squads;  ///< If so, it has only the listed form, and each row of a block is a group.
};

}  // namespace cairn::core
