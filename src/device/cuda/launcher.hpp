#pragma once

#include <array>
#include <map>
#include <span>
#include <utility>
#include <vector>

#include "device/cuda/runtime.hpp"
#include "device/parts.hpp"

namespace cairn::core::cuda {

/// Starts dispatches, one by one or as a graph.
///
/// From compute capability 9.0, a dispatch's blocks start while the one before still runs, and wait inside
/// the kernel (CUDA's programmatic dependent launch). CAIRN_CUDA_OVERLAP=0 in the environment turns that off.
class Launcher {
public:
    Launcher(int gpu, cudaStream_t stream, const PartTable& parts);

    [[nodiscard]] u32 multiprocessors() const { return multiprocessors_; }

    void launch(std::span<const Dispatch> dispatches);
    Graph make_graph(std::span<const Dispatch> dispatches);
    void launch(const Graph& graph);

private:
    struct Facts {
        u32 resident_blocks;  ///< On the whole GPU.
        bool starts_early;
    };

    struct Launch {
        const void* function = nullptr;
        dim3 grid;
        dim3 block;
        bool starts_early = false;
        std::vector<std::byte> kernel;
        const u32* list = nullptr;
        std::vector<u32> strides;

        /// The lone form reads only the first.
        std::array<void*, 3> parameters() {
            return {kernel.data(), static_cast<void*>(&list), strides.data()};
        }
    };

    const Facts& facts_of(const void* function, u32 threads);
    Launch plan(const Dispatch& dispatch);
    Launch plan_lone(const Dispatch& dispatch);
    Launch plan_listed(const Dispatch& dispatch);
    void form_squads(const Dispatch& dispatch, Launch& launch);

    const PartTable& parts_;
    cudaStream_t stream_;
    u32 multiprocessors_ = 1;
    bool overlap_;
    std::map<std::pair<const void*, u32>, Facts> facts_;  ///< By function and threads in a block.
};

}  // namespace cairn::core::cuda
