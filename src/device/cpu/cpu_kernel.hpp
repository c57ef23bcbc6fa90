/// What the CPU device knows of a kernel. Includes nothing: the builds for every instruction set share these
/// types, while each has its own copy of src/kernel (cmake/kernels/wide.cpp.in).
#pragma once

namespace cairn::core {

/// Works on the items from `begin` up to `end`.
using RangeFunction = void (*)(const void* context, unsigned begin, unsigned end);

/// One build of a kernel. The functions take the kernel struct.
struct CpuEntry {
    unsigned (*size)(const void* kernel);
    /// With the struct's spans moved on by their strides, `world` times.
    unsigned (*size_in_world)(const void* kernel, const decltype(sizeof(char))* strides, unsigned world);
    RangeFunction run;
    unsigned grain;
};

/// A lane count, and the instructions that serve it.
enum class CpuBuild { Scalar, Baseline4, Portable8, Portable16, Avx2, Avx512 };

/// A download has no room for builds that it would never pick.
#ifdef __wasm__
constexpr bool only_four_lanes = true;
#else
constexpr bool only_four_lanes = false;
#endif

struct CpuKernel {
    CpuEntry builds[6];  ///< By `CpuBuild`.

    [[nodiscard]] const CpuEntry& entry(CpuBuild build) const { return builds[static_cast<int>(build)]; }
};

}  // namespace cairn::core

/// The same types, for code that is compiled with `cairn` renamed.
namespace cairn_common = cairn::core;
