#pragma once

#include <span>
#include <unordered_map>

#include "device/cuda/runtime.hpp"
#include "device/pass.hpp"

namespace cairn::core::cuda {

/// Starts dispatches, one by one or as a graph.
///
/// From compute capability 9.0, a dispatch's blocks start while the one before still runs, and wait inside
/// the kernel (CUDA's programmatic dependent launch). CAIRN_CUDA_OVERLAP=0 in the environment turns that off.
class Launcher {
public:
    Launcher(int gpu, cudaStream_t stream);

    void launch(std::span<const Dispatch> dispatches);
    Graph make_graph(std::span<const Dispatch> dispatches);
    void launch(const Graph& graph);

private:
    struct Facts {
        u32 resident_blocks;  ///< On the whole GPU, when blocks are of their largest size.
        bool starts_early;
    };

    struct Launch {
        const void* function;
        dim3 grid;
        dim3 block;
        void* argument;
        bool starts_early;
    };

    const Facts& facts_of(const CudaKernel& kernel);
    Launch plan(const Dispatch& dispatch);

    cudaStream_t stream_;
    u32 multiprocessors_ = 1;
    bool overlap_;
    std::unordered_map<const CudaKernel*, Facts> facts_;
};

}  // namespace cairn::core::cuda
