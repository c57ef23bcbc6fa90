#pragma once

#include <cstddef>
#include <unordered_set>

#include "device/cuda/runtime.hpp"

namespace cairn::core::cuda {

/// Buffers that come and go in the order of one stream, from a pool that nothing else shares.
class Memory {
public:
    Memory(int gpu, cudaStream_t stream);
    ~Memory();

    Memory(const Memory&) = delete;
    Memory& operator=(const Memory&) = delete;

    /// Zeroed, or null if the GPU has not so much.
    void* allocate(std::size_t size);
    void release(void* buffer) noexcept;

private:
    cudaStream_t stream_;
    std::size_t gpu_size_ = 0;
    Owner<cudaMemPool_t, cudaMemPoolDestroy> pool_;
    std::unordered_set<void*> buffers_;
};

}  // namespace cairn::core::cuda
