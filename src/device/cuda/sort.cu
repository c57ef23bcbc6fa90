#include <cub/device/device_radix_sort.cuh>

#include "device/cuda/sort.hpp"

namespace cairn::core::cuda {

cudaError_t sort_pairs(void* scratch, std::size_t& scratch_size, u32* keys, u32* values, u32 count,
                       cudaStream_t stream) {
    // CUB would report an old error as its own.
    cudaGetLastError();

    // The scratch memory holds a second column of keys, one of values, and CUB's own.
    const std::size_t column_size = std::size_t{count} * sizeof(u32);
    const std::size_t column_stride = (column_size + 255) / 256 * 256;
    cub::DoubleBuffer<u32> key_columns(keys, nullptr);
    cub::DoubleBuffer<u32> value_columns(values, nullptr);
    if (scratch == nullptr) {
        const cudaError_t status = cub::DeviceRadixSort::SortPairs(nullptr, scratch_size, key_columns,
                                                                   value_columns, count, 0, 32, stream);
        scratch_size += 2 * column_stride;
        return status;
    }

    auto* bytes = static_cast<unsigned char*>(scratch);
    key_columns.d_buffers[1] = reinterpret_cast<u32*>(bytes);
    value_columns.d_buffers[1] = reinterpret_cast<u32*>(bytes + column_stride);
    std::size_t own_size = scratch_size - 2 * column_stride;
    cudaError_t status = cub::DeviceRadixSort::SortPairs(bytes + 2 * column_stride, own_size, key_columns,
                                                         value_columns, count, 0, 32, stream);

    if (status == cudaSuccess && key_columns.Current() != keys) {
        status = cudaMemcpyAsync(keys, key_columns.Current(), column_size, cudaMemcpyDeviceToDevice, stream);
    }
    if (status == cudaSuccess && value_columns.Current() != values) {
        status =
            cudaMemcpyAsync(values, value_columns.Current(), column_size, cudaMemcpyDeviceToDevice, stream);
    }
    return status;
}

}  // namespace cairn::core::cuda
