/// One kernel, compiled for every device. `cairn_add_kernels` (cmake/Kernels.cmake) generates these.
///
/// A kernel is a trivially copyable struct of spans and scalars, with
///     u32 size() const;                                  its item count, found on the device, and one of
///     void operator()(u32 item) const;                   a thread per item
///     void operator()(Group group) const;                a group of threads per item
///     void operator()(Group group, Shared& s) const;     the same, with the kernel's nested type `Shared`
/// What `size()` reads must not change during the dispatch, unless the size is 1 or 0. A wide kernel is a
/// template over its lane type, with one layout for all of them; the host names it as `Kernel<float>`.
///
/// A kernel may declare `static constexpr u32 cpu_grain`: the fewest items worth handing to another CPU
/// thread, or about 2 µs of work. The defaults are in cpu/cpu_entry.hpp.
#pragma once

#include <cstddef>
#include <vector>

#include "kernel/base.hpp"

namespace cairn::core {

struct CpuKernel;   // device/cpu/
struct CudaKernel;  // device/cuda/
struct WgslKernel;  // device/webgpu/

/// In bytes. CUDA takes 4,096 for a struct and the strides of its spans.
constexpr std::size_t max_kernel_size = 2560;

struct KernelCode {
    const char* name;
    const CpuKernel* cpu;
    const CudaKernel* cuda;         ///< Null in a build without CUDA.
    const WgslKernel* wgsl;         ///< Null in a build without WebGPU.
    std::vector<u32> span_offsets;  ///< Where the struct has its spans, in bytes and in order.
};

/// If the linker misses this, the kernel is not listed in its folder's CMakeLists.txt.
template <class Kernel>
const KernelCode& code_of();

}  // namespace cairn::core
