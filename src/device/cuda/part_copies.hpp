#pragma once

#include <cuda_runtime_api.h>

#include "device/part_copy.hpp"
#include "kernel/base.hpp"

namespace cairn::core::cuda {

/// Pairs of a world to copy to and one to copy from.
struct Moves {
    const u32* list;  ///< On the GPU, after their count. If null, each world is copied to its own place.
    u32 count;        ///< Only a guess, if there is a list.
};

/// Makes each move in each of the copies. Some 70 copies take one launch, which carries their description.
cudaError_t copy_on_gpu(const PartCopy* copies, std::size_t copy_count, Moves moves, u32 multiprocessors,
                        cudaStream_t stream);

/// A `__global__` function, which loads if, and only if, the build's architectures cover the GPU.
const void* sample_kernel();

}  // namespace cairn::core::cuda
