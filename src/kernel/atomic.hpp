/// Relaxed 32-bit atomics. Those that change a word return its old value.
/// The WGSL lowering replaces these functions with built-ins, by name.
#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

struct Atomic {
    u32 bits;
};

#ifdef __CUDA_ARCH__

CAIRN_INLINE u32 atomic_load(const Atomic& a) { return *static_cast<const volatile u32*>(&a.bits); }
CAIRN_INLINE void atomic_store(Atomic& a, u32 value) { *static_cast<volatile u32*>(&a.bits) = value; }
CAIRN_INLINE u32 atomic_add(Atomic& a, u32 value) { return atomicAdd(&a.bits, value); }
CAIRN_INLINE u32 atomic_or(Atomic& a, u32 value) { return atomicOr(&a.bits, value); }
CAIRN_INLINE u32 atomic_and(Atomic& a, u32 value) { return atomicAnd(&a.bits, value); }
CAIRN_INLINE u32 atomic_exchange(Atomic& a, u32 value) { return atomicExch(&a.bits, value); }
CAIRN_INLINE u32 atomic_min(Atomic& a, u32 value) { return atomicMin(&a.bits, value); }
CAIRN_INLINE u32 atomic_max(Atomic& a, u32 value) { return atomicMax(&a.bits, value); }
CAIRN_INLINE u32 atomic_claim(Atomic& a, u32 value) { return atomicCAS(&a.bits, 0u, value); }

#else

CAIRN_INLINE u32 atomic_load(const Atomic& a) { return __atomic_load_n(&a.bits, __ATOMIC_RELAXED); }
CAIRN_INLINE void atomic_store(Atomic& a, u32 value) { __atomic_store_n(&a.bits, value, __ATOMIC_RELAXED); }
CAIRN_INLINE u32 atomic_add(Atomic& a, u32 value) {
    return __atomic_fetch_add(&a.bits, value, __ATOMIC_RELAXED);
}
CAIRN_INLINE u32 atomic_or(Atomic& a, u32 value) {
    return __atomic_fetch_or(&a.bits, value, __ATOMIC_RELAXED);
}
CAIRN_INLINE u32 atomic_and(Atomic& a, u32 value) {
    return __atomic_fetch_and(&a.bits, value, __ATOMIC_RELAXED);
}
CAIRN_INLINE u32 atomic_exchange(Atomic& a, u32 value) {
    return __atomic_exchange_n(&a.bits, value, __ATOMIC_RELAXED);
}
CAIRN_INLINE u32 atomic_min(Atomic& a, u32 value) {
    u32 old = atomic_load(a);
    while (value < old &&
           !__atomic_compare_exchange_n(&a.bits, &old, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return old;
}
CAIRN_INLINE u32 atomic_max(Atomic& a, u32 value) {
    u32 old = atomic_load(a);
    while (value > old &&
           !__atomic_compare_exchange_n(&a.bits, &old, value, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED)) {
    }
    return old;
}
/// Stores the value if the word is zero. WebGPU may fail to, so only a later load tells.
CAIRN_INLINE u32 atomic_claim(Atomic& a, u32 value) {
    u32 old = 0;
    __atomic_compare_exchange_n(&a.bits, &old, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
    return old;
}

#endif

/// Reads a word that nothing changes during this dispatch, which a GPU may then serve from its nearest cache.
CAIRN_INLINE u32 settled(const Atomic& a) { return a.bits; }

}  // namespace cairn::core
