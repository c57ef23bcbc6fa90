/// Picks the build of the wide kernels for this processor.
#pragma once

#include "device/cpu/cpu_kernel.hpp"
#include "kernel/base.hpp"

namespace cairn::core {

struct Simd {
    CpuBuild build;
    u32 lanes;
    const char* name;
};

#if defined(__x86_64__)
constexpr const char* baseline_name = "SSE2";
#elif defined(__aarch64__)
constexpr const char* baseline_name = "NEON";
#elif defined(__wasm_simd128__)
constexpr const char* baseline_name = "WebAssembly SIMD";
#else
constexpr const char* baseline_name = "portable vectors";
#endif

/// The fastest first.
constexpr Simd simd_builds[] = {
    {CpuBuild::Avx512, 16, "AVX-512"},
    {CpuBuild::Avx2, 8, "AVX2"},
    {CpuBuild::Baseline4, 4, baseline_name},
    {CpuBuild::Scalar, 1, "scalar"},
    {CpuBuild::Portable8, 8, "portable vectors"},
    {CpuBuild::Portable16, 16, "portable vectors"},
};

inline bool is_supported(CpuBuild build) {
    if (only_four_lanes) return build == CpuBuild::Baseline4;
#ifdef __x86_64__
    // A world made by a static constructor could get here before the runtime has looked at the processor.
    __builtin_cpu_init();
    if (build == CpuBuild::Avx2) return __builtin_cpu_supports("avx2");
    if (build == CpuBuild::Avx512) {
        return __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512vl") &&
               __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512bw");
    }
#endif
    return build != CpuBuild::Avx2 && build != CpuBuild::Avx512;
}

/// The fastest build with so many lanes, or with any number for 0.
inline Simd pick_simd(u32 lanes) {
    for (const Simd& simd : simd_builds) {
        if ((lanes == 0 || lanes == simd.lanes) && is_supported(simd.build)) return simd;
    }
    return {CpuBuild::Scalar, 1, "scalar"};
}

}  // namespace cairn::core
