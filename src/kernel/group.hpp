/// Threads that work on one item together: a CUDA block or a WebGPU workgroup. On the CPU a group is one
/// thread, so a kernel that strides by `threads` between barriers runs there unchanged.
/// The WGSL lowering replaces these functions with built-ins, by name.
#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

constexpr u32 gpu_group_threads = 256;

struct Group {
    u32 index;   ///< The item, below the kernel's size().
    u32 thread;  ///< From 0 to threads - 1.
    u32 threads;
};

/// A counter in a kernel's `Shared` memory, which starts undefined.
struct GroupCounter {
    u32 bits;
};

CAIRN_INLINE u32 group_load(const GroupCounter& counter) { return counter.bits; }
CAIRN_INLINE void group_store(GroupCounter& counter, u32 value) { counter.bits = value; }

/// Returns the old value.
CAIRN_INLINE u32 group_add(GroupCounter& counter, u32 value) {
#ifdef __CUDA_ARCH__
    return atomicAdd(&counter.bits, value);
#else
    const u32 old = counter.bits;
    counter.bits = old + value;
    return old;
#endif
}

/// The same.
CAIRN_INLINE u32 group_min(GroupCounter& counter, u32 value) {
#ifdef __CUDA_ARCH__
    return atomicMin(&counter.bits, value);
#else
    const u32 old = counter.bits;
    counter.bits = value < old ? value : old;
    return old;
#endif
}

/// The same.
CAIRN_INLINE u32 group_or(GroupCounter& counter, u32 value) {
#ifdef __CUDA_ARCH__
    return atomicOr(&counter.bits, value);
#else
    const u32 old = counter.bits;
    counter.bits = old | value;
    return old;
#endif
}

/// Waits for all of the group's threads, and shows each one the others' writes to buffers and shared memory.
CAIRN_INLINE void group_barrier() {
#ifdef __CUDA_ARCH__
    __syncthreads();
#endif
}

/// The barrier of a kernel with `in_squads`, whose groups on CUDA are parts of a warp. Such a kernel has no
/// `Shared` memory, and calls neither the barrier above nor `group_uniform`.
CAIRN_INLINE void squad_barrier() {
#ifdef __CUDA_ARCH__
    __syncwarp((0xffffffffu >> (32u - blockDim.x)) << (threadIdx.y * blockDim.x % 32u));
#else
    group_barrier();
#endif
}

/// Gives every thread the first thread's value; all must call it. WGSL allows a barrier under a condition
/// that was read from a buffer only if it came through here.
CAIRN_INLINE u32 group_uniform(u32 value) {
#ifdef __CUDA_ARCH__
    __shared__ u32 first;
    __syncthreads();
    if (threadIdx.x == 0) first = value;
    __syncthreads();
    return first;
#else
    return value;
#endif
}

/// The same for a value that nothing changes during this dispatch, on which the threads already agree.
CAIRN_INLINE u32 group_settled(u32 value) {
#ifdef CAIRN_LOWERING
    return group_uniform(value);
#else
    return value;
#endif
}

}  // namespace cairn::core
