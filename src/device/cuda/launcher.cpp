#include "device/cuda/launcher.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include "device/cuda/cuda_kernel.hpp"
#include "device/gpu_teams.hpp"

namespace cairn::core::cuda {
namespace {

bool is_overlap_wanted() {
    const char* setting = std::getenv("CAIRN_CUDA_OVERLAP");
    return setting == nullptr || std::string_view(setting) != "0";
}

void check_launch(cudaError_t status, const Dispatch& dispatch) {
    if (status != cudaSuccess) check(status, (std::string("launch ") + dispatch.code->name).c_str());
}

void add_edge(cudaGraph_t graph, cudaGraphNode_t from, cudaGraphNode_t to, bool starts_early) {
    cudaGraphEdgeData edge{};
    if (starts_early) {
        edge.from_port = cudaGraphKernelNodePortProgrammatic;
        edge.type = cudaGraphDependencyTypeProgrammatic;
    }
#if CUDART_VERSION >= 13000
    check(cudaGraphAddDependencies(graph, &from, &to, &edge, 1), "order a graph");
#else
    check(cudaGraphAddDependencies_v2(graph, &from, &to, &edge, 1), "order a graph");
#endif
}

}  // namespace

Launcher::Launcher(int gpu, cudaStream_t stream, const PartTable& parts)
    : parts_(parts), stream_(stream), overlap_(is_overlap_wanted()) {
    int count = 0;
    check(cudaDeviceGetAttribute(&count, cudaDevAttrMultiProcessorCount, gpu), "count multiprocessors");
    multiprocessors_ = u32(count);
}

const Launcher::Facts& Launcher::facts_of(const void* function, u32 threads) {
    if (const auto known = facts_.find({function, threads}); known != facts_.end()) return known->second;

    cudaFuncAttributes attributes{};
    check(cudaFuncGetAttributes(&attributes, function), "load a kernel");
    int blocks = 0;
    check(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, function, int(threads), 0),
          "find a kernel's occupancy");
    // Code built for an older GPU runs on a newer one, but lacks the instruction that waits.
    const bool waits_for_its_turn = attributes.ptxVersion >= 90;
    return facts_[{function, threads}] = {u32(std::max(blocks, 1)) * multiprocessors_,
                                          overlap_ && waits_for_its_turn};
}

Launcher::Launch Launcher::plan(const Dispatch& dispatch) {
    const CudaKernel& kernel = *dispatch.code->cuda;
    Launch launch = dispatch.worlds.are_listed() ? plan_listed(dispatch) : plan_lone(dispatch);
    if (launch.function == kernel.listed) launch.strides.resize(kernel.stride_slots);
    if (kernel.in_squads) form_squads(dispatch, launch);
    return launch;
}

// As wide as they can be while all run at once. Narrower ones share each instruction among more items.
void Launcher::form_squads(const Dispatch& dispatch, Launch& launch) {
    constexpr u32 narrowest = 4;
    const u32 resident = facts_of(launch.function, cuda_item_threads).resident_blocks;
    const std::uint64_t squads = std::uint64_t{std::max(dispatch.expected_size, 1u)} *
                                 (dispatch.worlds.are_listed() ? std::max(dispatch.worlds.expected, 1u) : 1);
    u32 width = warp_threads;
    while (width > narrowest && squads * width > resident * cuda_item_threads) width /= 2;
    launch.block = dim3(width, cuda_item_threads / width);
    launch.grid =
        dim3(u32(std::clamp<std::uint64_t>((squads - 1) / launch.block.y + 1, multiprocessors_, resident)));
}

Launcher::Launch Launcher::plan_lone(const Dispatch& dispatch) {
    const CudaKernel& kernel = *dispatch.code->cuda;
    const void* function = kernel.lone ? kernel.lone : kernel.listed;
    u32 threads = kernel.takes_groups ? group_threads_for(dispatch.group_width()) : cuda_item_threads;
    const Facts& facts = facts_of(function, threads);
    const u32 items = std::max(dispatch.expected_size, 1u);

    u32 blocks = items;
    if (!kernel.takes_groups) {
        // Smaller blocks spread a few items over more multiprocessors.
        if (items <= multiprocessors_ * threads / 2) threads /= 2;
        blocks = (items - 1) / threads + 1;
    }
    return {function,
            dim3(std::min(blocks, facts.resident_blocks)),
            dim3(threads),
            facts.starts_early,
            dispatch.worlds.only == 0 ? dispatch.arguments : parts_.arguments_in_world(dispatch),
            nullptr,
            {}};
}

Launcher::Launch Launcher::plan_listed(const Dispatch& dispatch) {
    const CudaKernel& kernel = *dispatch.code->cuda;
    if (!kernel.listed) {
        throw Error(ErrorCode::DeviceFailure,
                    std::string(dispatch.code->name) + " was not built for lists of worlds");
    }
    const u32 threads = kernel.takes_groups ? group_threads_for(dispatch.group_width()) : cuda_item_threads;
    const Facts& facts = facts_of(kernel.listed, threads);

    const u32 items = std::max(dispatch.expected_size, 1u);
    const std::uint64_t teams = std::uint64_t{std::max(dispatch.worlds.expected, 1u)} *
                                (kernel.takes_groups ? items : (items - 1) / warp_threads + 1);
    const std::uint64_t wanted = kernel.takes_groups ? teams : (teams - 1) / (threads / warp_threads) + 1;
    // So many blocks cost little more than one does, and limit the harm of a low guess.
    const std::uint64_t room = parts_.parts_of(dispatch.worlds.list.data).size / sizeof(u32);
    const u32 fewest = u32(std::min<std::uint64_t>({room, 4 * multiprocessors_, facts.resident_blocks}));
    const u32 blocks = u32(std::clamp<std::uint64_t>(wanted, fewest, facts.resident_blocks));

    std::vector<u32> strides;
    for (const std::size_t stride : parts_.strides(dispatch))
        strides.push_back(u32(stride / cuda_part_alignment));
    return {kernel.listed,      dim3(blocks),       dim3(threads),
            facts.starts_early, dispatch.arguments, dispatch.worlds.list.data,
            std::move(strides)};
}

void Launcher::launch(std::span<const Dispatch> dispatches) {
    cudaLaunchAttribute early_start{};
    early_start.id = cudaLaunchAttributeProgrammaticStreamSerialization;
    early_start.val.programmaticStreamSerializationAllowed = 1;

    for (const Dispatch& dispatch : dispatches) {
        Launch launch = plan(dispatch);
        cudaLaunchConfig_t config{};
        config.gridDim = launch.grid;
        config.blockDim = launch.block;
        config.stream = stream_;
        config.attrs = &early_start;
        config.numAttrs = launch.starts_early && &dispatch != dispatches.data() ? 1 : 0;
        check_launch(cudaLaunchKernelExC(&config, launch.function, launch.parameters().data()), dispatch);
    }
}

// Built node by node, because another thread's call to CUDA could spoil a stream capture.
Graph Launcher::make_graph(std::span<const Dispatch> dispatches) {
    cudaGraph_t description = nullptr;
    check(cudaGraphCreate(&description, 0), "create a graph");
    const Owner<cudaGraph_t, cudaGraphDestroy> owner(description);

    cudaGraphNode_t previous = nullptr;
    for (const Dispatch& dispatch : dispatches) {
        Launch launch = plan(dispatch);
        cudaKernelNodeParams parameters{};
        parameters.func = const_cast<void*>(launch.function);
        parameters.gridDim = launch.grid;
        parameters.blockDim = launch.block;
        auto addresses = launch.parameters();
        parameters.kernelParams = addresses.data();

        cudaGraphNode_t node = nullptr;
        check_launch(cudaGraphAddKernelNode(&node, description, nullptr, 0, &parameters), dispatch);
        if (previous != nullptr) add_edge(description, previous, node, launch.starts_early);
        previous = node;
    }

    cudaGraphExec_t graph = nullptr;
    check(cudaGraphInstantiateWithFlags(&graph, description, 0), "prepare a graph");
    return Graph(graph);
}

void Launcher::launch(const Graph& graph) { check(cudaGraphLaunch(graph.get(), stream_), "launch a graph"); }

}  // namespace cairn::core::cuda
