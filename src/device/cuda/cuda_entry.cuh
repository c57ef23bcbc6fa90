/// Turns a kernel struct into a `__global__` function. For generated code.
#pragma once

#include "device/cuda/cuda_kernel.hpp"
#include "device/kernel_form.hpp"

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
__global__ void __launch_bounds__(cuda_item_threads) run_items(const __grid_constant__ Kernel kernel) {
    take_turn();
    const u32 size = kernel.size();
    const u32 stride = gridDim.x * blockDim.x;
#pragma unroll 1
    for (u32 item = blockIdx.x * blockDim.x + threadIdx.x; item < size; item += stride) kernel(item);
}

template <class Kernel>
__global__ void __launch_bounds__(gpu_group_threads) run_groups(const __grid_constant__ Kernel kernel) {
    take_turn();
    const u32 size = kernel.size();
#pragma unroll 1
    for (u32 item = blockIdx.x; item < size; item += gridDim.x) {
        // All threads have now read the size, which the item may change, and have left the last item.
        __syncthreads();
        const Group group = {item, threadIdx.x, gpu_group_threads};
        if constexpr (SharingKernel<Kernel>) {
            __shared__ typename Kernel::Shared shared;
            kernel(group, shared);
        } else {
            kernel(group);
        }
    }
}

template <class Kernel>
CudaKernel cuda_kernel() {
    if constexpr (GroupKernel<Kernel>) {
        return {reinterpret_cast<const void*>(&run_groups<Kernel>), true};
    } else {
        return {reinterpret_cast<const void*>(&run_items<Kernel>), false};
    }
}

}  // namespace cairn::core
