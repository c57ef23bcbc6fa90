/// The ground floor of the kernel subset (docs/kernels.md): integers, views of buffers, and bits.
#pragma once

#ifdef __CUDACC__
#define CAIRN_KERNEL __host__ __device__ inline
#else
#define CAIRN_KERNEL inline
#endif

/// For small functions in hot loops, where a call would push vectors through memory.
#if defined(__CUDACC__)
#define CAIRN_INLINE __host__ __device__ __forceinline__
#elif defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define CAIRN_INLINE __attribute__((always_inline)) inline
#else
#define CAIRN_INLINE inline
#endif

namespace cairn::core {

using u32 = unsigned int;
using i32 = int;

/// No index.
constexpr u32 none = 0xffffffffu;

/// A view of a device buffer. Only kernels may index it: on the host, `data` is the device's own handle.
template <class T>
struct Span {
    T* data;
    CAIRN_INLINE T& operator[](u32 i) const { return data[i]; }
};

// The WGSL lowering replaces the functions from here on with built-ins, by name.

CAIRN_INLINE u32 bits_of(float x) {
#ifdef __CUDA_ARCH__
    return __float_as_uint(x);
#else
    return __builtin_bit_cast(u32, x);
#endif
}

CAIRN_INLINE float float_of(u32 bits) {
#ifdef __CUDA_ARCH__
    return __uint_as_float(bits);
#else
    return __builtin_bit_cast(float, bits);
#endif
}

/// The index of the lowest set bit; 32 if there is none.
CAIRN_INLINE u32 lowest_bit(u32 bits) {
#ifdef __CUDA_ARCH__
    return u32(__clz(i32(__brev(bits))));
#else
    return bits == 0 ? 32u : u32(__builtin_ctz(bits));
#endif
}

/// The same number, which a WGSL compiler may not look behind. It would otherwise turn (a + b) - a into b.
CAIRN_INLINE float rounded(float x) { return x; }

CAIRN_INLINE float sqrt(float x) { return __builtin_sqrtf(x); }
CAIRN_INLINE float abs(float x) { return __builtin_fabsf(x); }

}  // namespace cairn::core
