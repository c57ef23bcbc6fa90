#pragma once

#include <cstddef>
#include <list>
#include <map>
#include <memory>
#include <span>

#include "device/cuda/runtime.hpp"
#include "device/device.hpp"

namespace cairn::core::cuda {

/// Copies between host and GPU without waiting. That needs pinned memory, which is slow to get, so blocks
/// of it are used again.
class Staging {
public:
    Staging(int gpu, cudaStream_t stream) : gpu_(gpu), stream_(stream) {}

    void write(std::byte* to, std::span<const std::byte> bytes);
    std::unique_ptr<Readback> read(const std::byte* from, std::size_t size);

private:
    struct Block {
        Owner<void*, cudaFreeHost> memory;
        std::size_t capacity;
        Event copied;  ///< Follows the last copy to or from the block.
    };
    /// Blocks move between lists by splicing, which cannot fail.
    using Blocks = std::list<Block>;

    class Download;

    Blocks take(std::size_t size);
    void give_back(Blocks& taken) noexcept;

    int gpu_;
    cudaStream_t stream_;
    std::map<std::size_t, Blocks> spare_;  ///< By capacity, oldest first. Their copies may be unfinished.
};

}  // namespace cairn::core::cuda
