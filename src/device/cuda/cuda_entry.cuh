/// Turns a kernel struct into `__global__` functions. For generated code.
#pragma once

#include "device/cuda/cuda_kernel.hpp"
#include "device/gpu_teams.hpp"
#include "device/kernel_form.hpp"
#include "device/spans.hpp"
#include "kernel/convoy.hpp"

namespace cairn::core {

/// A dispatch may start while the one before still runs (launcher.hpp). This waits for that one's end and its
/// writes, and then lets the next start. Every thread calls it first, so each dispatch ends after all earlier
/// ones.
__device__ __forceinline__ void take_turn() {
#if __CUDA_ARCH__ >= 900
    asm volatile("griddepcontrol.wait;" ::: "memory");
    asm volatile("griddepcontrol.launch_dependents;" ::: "memory");
#endif
}

template <class Kernel>
__device__ __forceinline__ void stride_over_items(const Kernel& kernel, u32 first, u32 stride) {
    const u32 size = kernel.size();
    if constexpr (requires { Kernel::in_convoy; }) {
        const Convoy convoy = form_convoy();
#pragma unroll 1
        for (u32 item = first; convoy.any(item < size); item += stride) {
            if (item < size) kernel(item);
        }
    } else {
#pragma unroll 1
        for (u32 item = first; item < size; item += stride) kernel(item);
    }
}

template <class Kernel>
__global__ void __launch_bounds__(cuda_item_threads) run_items(const __grid_constant__ Kernel kernel) {
    take_turn();
    stride_over_items(kernel, blockIdx.x * blockDim.x + threadIdx.x, gridDim.x * blockDim.x);
}

template <class Kernel>
__device__ __forceinline__ void stride_over_groups(const Kernel& kernel, u32 first, u32 stride, u32 threads) {
    const u32 size = kernel.size();
#pragma unroll 1
    for (u32 item = first; item < size; item += stride) {
        // All threads have now read the size, which the item may change, and have left the last item.
        __syncthreads();
        const Group group = {item, threadIdx.x, threads};
        if constexpr (SharingKernel<Kernel>) {
            __shared__ typename Kernel::Shared shared;
            kernel(group, shared);
        } else {
            kernel(group);
        }
    }
}

template <class Kernel>
__global__ void __launch_bounds__(gpu_group_threads) run_groups(const __grid_constant__ Kernel kernel) {
    take_turn();
    stride_over_groups(kernel, blockIdx.x, gridDim.x, gpu_group_threads);
}

/// Has room for as many spans as would fit the kernel struct.
template <class Kernel>
struct Strides {
    static constexpr u32 slots = sizeof(Kernel) / sizeof(Span<u32>) + 1;
    u32 of_span[slots];
};

/// Tells the compiler that a warp agrees on a value, so that what follows from it takes no thread's
/// registers.
__device__ __forceinline__ u32 warp_uniform(u32 value) {
#if __CUDA_ARCH__ >= 800
    return __reduce_max_sync(0xffffffffu, value);
#else
    return value;
#endif
}

/// See gpu_teams.hpp.
template <class Kernel>
__global__ void __launch_bounds__(GroupKernel<Kernel> ? gpu_group_threads : cuda_item_threads)
    run_in_worlds(const __grid_constant__ Kernel kernel, const u32* list,
                  const __grid_constant__ Strides<Kernel> strides) {
    take_turn();
    const u32 count = list ? warp_uniform(list[0]) : 1;
    if (count == 0) return;
    const u32 per_block = GroupKernel<Kernel> ? 1 : blockDim.x / warp_threads;
    const u32 team =
        blockIdx.x * per_block + (GroupKernel<Kernel> ? 0 : warp_uniform(threadIdx.x / warp_threads));
    const u32 teams = gridDim.x * per_block;
    const u32 shares = teams > count ? teams / count : 1;
    const u32 share = team % shares;
#pragma unroll 1
    for (u32 place = team / shares; place < count; place += teams) {
        Kernel moved = kernel;
        move_spans(moved, strides.of_span, (list ? warp_uniform(list[1 + place]) : 0) * cuda_part_alignment);
        if constexpr (GroupKernel<Kernel>) {
            stride_over_groups(moved, share, shares, blockDim.x);
        } else {
            stride_over_items(moved, share * warp_threads + threadIdx.x % warp_threads,
                              shares * warp_threads);
        }
    }
}

/// Squads of one warp may be in different worlds. Four blocks to a multiprocessor leave 128 registers.
template <class Kernel>
__global__ void __launch_bounds__(cuda_item_threads, 4)
    run_squads(const __grid_constant__ Kernel kernel, const u32* list,
               const __grid_constant__ Strides<Kernel> strides) {
    take_turn();
    const u32 count = list ? list[0] : 1;
    if (count == 0) return;
    const u32 team = blockIdx.x * blockDim.y + threadIdx.y;
    const u32 teams = gridDim.x * blockDim.y;
    const u32 shares = teams > count ? teams / count : 1;
#pragma unroll 1
    for (u32 place = team / shares; place < count; place += teams) {
        Kernel moved = kernel;
        move_spans(moved, strides.of_span, (list ? list[1 + place] : 0) * cuda_part_alignment);
        const u32 size = moved.size();
#pragma unroll 1
        for (u32 item = team % shares; item < size; item += shares)
            moved(Group{item, threadIdx.x, blockDim.x});
    }
}

/// Each form costs a compilation of the whole kernel.
enum class CudaForms { Both, Lone, Listed };

template <class Kernel, CudaForms forms>
CudaKernel cuda_kernel() {
    CudaKernel made = {nullptr, nullptr, Strides<Kernel>::slots, GroupKernel<Kernel>, SquadKernel<Kernel>};
    if constexpr (SquadKernel<Kernel>) {
        made.listed = reinterpret_cast<const void*>(&run_squads<Kernel>);
    } else {
        if constexpr (forms != CudaForms::Lone)
            made.listed = reinterpret_cast<const void*>(&run_in_worlds<Kernel>);
        if constexpr (forms != CudaForms::Listed && GroupKernel<Kernel>) {
            made.lone = reinterpret_cast<const void*>(&run_groups<Kernel>);
        } else if constexpr (forms != CudaForms::Listed) {
            made.lone = reinterpret_cast<const void*>(&run_items<Kernel>);
        }
    }
    return made;
}

}  // namespace cairn::core
