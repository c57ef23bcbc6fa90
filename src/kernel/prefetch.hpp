#pragma once

#include "kernel/scalar.hpp"

namespace cairn::core {

/// Has a CPU start loading some bytes of a record. It is for wide kernels that skip through memory, where the
/// processor cannot guess what comes next. With one lane it does nothing.
template <class Real, class Record>
CAIRN_INLINE void prefetch([[maybe_unused]] Span<Record> records, [[maybe_unused]] u32 index,
                           [[maybe_unused]] u32 bytes) {
    if constexpr (LaneTraits<Real>::count > 1u) {
        constexpr u32 cache_line = 64;
        for (u32 offset = 0; offset < bytes; offset += cache_line)
            __builtin_prefetch(reinterpret_cast<const char*>(&records[index]) + offset, 0, 2);
    }
}

}  // namespace cairn::core
