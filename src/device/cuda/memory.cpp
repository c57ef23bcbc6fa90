#include "device/cuda/memory.hpp"

#include <algorithm>
#include <cstdint>

namespace cairn::core::cuda {

Memory::Memory(int gpu, cudaStream_t stream) : stream_(stream) {
    std::size_t free_size = 0;
    check(cudaMemGetInfo(&free_size, &gpu_size_), "measure the GPU's memory");

    cudaMemPoolProps properties{};
    properties.allocType = cudaMemAllocationTypePinned;
    properties.location.type = cudaMemLocationTypeDevice;
    properties.location.id = gpu;
    cudaMemPool_t pool = nullptr;
    check(cudaMemPoolCreate(&pool, &properties), "create a memory pool");
    pool_.reset(pool);

    // Below this size the pool keeps what is released, so a passing buffer costs no call to the system.
    std::uint64_t kept_size = std::uint64_t{256} << 20;
    check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_size), "set up a memory pool");
}

Memory::~Memory() {
    for (void* buffer : buffers_) cudaFreeAsync(buffer, stream_);
    cudaStreamSynchronize(stream_);
}

void* Memory::allocate(std::size_t size) {
    if (size > gpu_size_) return nullptr;
    size = std::max<std::size_t>(size, 4);  // CUDA gives null for nothing.

    void* buffer = nullptr;
    cudaError_t status = cudaMallocFromPoolAsync(&buffer, size, pool_.get(), stream_);
    if (status == cudaErrorMemoryAllocation) {
        // Queued releases may free enough.
        check(cudaStreamSynchronize(stream_), "finish queued work");
        check(cudaMemPoolTrimTo(pool_.get(), 0), "trim a memory pool");
        status = cudaMallocFromPoolAsync(&buffer, size, pool_.get(), stream_);
        cudaGetLastError();
    }
    if (status == cudaErrorMemoryAllocation) return nullptr;
    check(status, "allocate a buffer");

    buffers_.insert(buffer);
    check(cudaMemsetAsync(buffer, 0, size, stream_), "clear a buffer");
    return buffer;
}

void Memory::release(void* buffer) noexcept {
    if (buffers_.erase(buffer) > 0) cudaFreeAsync(buffer, stream_);
}

}  // namespace cairn::core::cuda
