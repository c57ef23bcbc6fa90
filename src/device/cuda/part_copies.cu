#include "device/cuda/part_copies.hpp"
#include "device/gpu_teams.hpp"

namespace cairn::core::cuda {
namespace {

constexpr u32 block_threads = 256;
constexpr u32 block_warps = block_threads / warp_threads;
constexpr u32 vectors_per_thread = 4;
/// What a warp copies at a time.
constexpr std::size_t piece_size = vectors_per_thread * warp_threads * sizeof(uint4);

/// As much as a kernel's 4,096 bytes of parameters hold.
struct Table {
    static constexpr u32 capacity = 76;

    u32 count;
    u32 first_piece[capacity + 1];
    PartCopy copies[capacity];
};

__device__ u32 copy_with(const Table& table, u32 piece) {
    u32 found = 0;
    for (u32 step = 64; step > 0; step /= 2) {
        if (found + step < table.count && table.first_piece[found + step] <= piece) found += step;
    }
    return found;
}

/// Parts are aligned to vectors, but may end at any word.
__device__ uint4 load_before(const std::byte* part, std::size_t offset, std::size_t end) {
    const auto* words = reinterpret_cast<const u32*>(part + offset);
    if (offset + sizeof(uint4) <= end) return *reinterpret_cast<const uint4*>(words);
    return {offset < end ? words[0] : 0, offset + 4 < end ? words[1] : 0, offset + 8 < end ? words[2] : 0, 0};
}

__device__ void store_before(std::byte* part, std::size_t offset, std::size_t end, uint4 vector) {
    auto* words = reinterpret_cast<u32*>(part + offset);
    if (offset + sizeof(uint4) <= end) {
        *reinterpret_cast<uint4*>(words) = vector;
        return;
    }
    if (offset < end) words[0] = vector.x;
    if (offset + 4 < end) words[1] = vector.y;
    if (offset + 8 < end) words[2] = vector.z;
}

__global__ void __launch_bounds__(block_threads)
    copy_pieces(const __grid_constant__ Table table, Moves moves) {
    const u32 pieces = table.first_piece[table.count];
    const std::size_t total = std::size_t{pieces} * (moves.list ? moves.list[0] : moves.count);
    for (std::size_t task = blockIdx.x * block_warps + threadIdx.x / warp_threads; task < total;
         task += gridDim.x * block_warps) {
        const std::size_t move = task / pieces;
        const u32 piece = u32(task - move * pieces);
        const u32 index = copy_with(table, piece);
        const PartCopy& copy = table.copies[index];
        std::byte* to = copy.to + copy.to_stride * (moves.list ? moves.list[1 + 2 * move] : move);
        const std::byte* from = copy.from + copy.from_stride * (moves.list ? moves.list[2 + 2 * move] : move);

        const std::size_t start =
            (piece - table.first_piece[index]) * piece_size + threadIdx.x % warp_threads * sizeof(uint4);
        constexpr std::size_t step = warp_threads * sizeof(uint4);
        uint4 vectors[vectors_per_thread];
        for (u32 i = 0; i < vectors_per_thread; ++i)
            vectors[i] = load_before(from, start + i * step, copy.copied);
        for (u32 i = 0; i < vectors_per_thread; ++i)
            store_before(to, start + i * step, copy.written, vectors[i]);
    }
}

}  // namespace

cudaError_t copy_on_gpu(const PartCopy* copies, std::size_t copy_count, Moves moves, u32 multiprocessors,
                        cudaStream_t stream) {
    for (std::size_t next = 0; next < copy_count;) {
        Table table{};
        for (; next < copy_count && table.count < Table::capacity; ++next, ++table.count) {
            const u32 pieces = u32((copies[next].written + piece_size - 1) / piece_size);
            table.copies[table.count] = copies[next];
            table.first_piece[table.count + 1] = table.first_piece[table.count] + pieces;
        }
        // Even the fewest blocks reach a good part of the memory's speed, should the guess be low.
        const std::size_t wanted = std::size_t{table.first_piece[table.count]} * moves.count / block_warps;
        const u32 blocks = multiprocessors * (wanted > 2 * multiprocessors ? 6 : 2);
        void* parameters[] = {&table, &moves};
        const cudaError_t status =
            cudaLaunchKernel(copy_pieces, blocks, block_threads, parameters, 0, stream);
        if (status != cudaSuccess) return status;
    }
    return cudaSuccess;
}

const void* sample_kernel() { return reinterpret_cast<const void*>(&copy_pieces); }

}  // namespace cairn::core::cuda
