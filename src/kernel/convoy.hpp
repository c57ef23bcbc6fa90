/// Keeps the threads of a CUDA warp in step through a loop whose rounds differ from thread to thread. Left to
/// themselves they drift apart, until the warp runs them nearly one by one. It changes no result, and other
/// devices have no use for it.
///
///     const Convoy convoy = form_convoy();
///     while (convoy.any(has_work)) {
///         if (has_work) ...
///     }
///
/// Every thread that formed it must make the same calls of it, so none may leave such a loop by itself.
#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

struct Convoy {
    u32 members;

    CAIRN_INLINE void wait() const {
#ifdef __CUDA_ARCH__
        __syncwarp(members);
#endif
    }

    /// Waits too.
    CAIRN_INLINE bool any(bool holds) const {
#ifdef __CUDA_ARCH__
        return __any_sync(members, holds) != 0;
#else
        return holds;
#endif
    }
};

/// Of the threads that happen to be here together.
CAIRN_INLINE Convoy form_convoy() {
#ifdef __CUDA_ARCH__
    return {__activemask()};
#else
    return {1u};
#endif
}

}  // namespace cairn::core
