#pragma once

#include <cuda_runtime_api.h>

#include <cstddef>

#include "kernel/base.hpp"

namespace cairn::core::cuda {

/// CUB's radix sort, in place. As in CUB, a call without scratch memory only sets how much it needs.
cudaError_t sort_pairs(void* scratch, std::size_t& scratch_size, u32* keys, u32* values, u32 count,
                       cudaStream_t stream);

}  // namespace cairn::core::cuda
