/// The passes behind `Device::copy` and `Device::sort`.
#pragma once

#include <cstddef>

#include "device/pass.hpp"

namespace cairn::core::webgpu {

Pass copy_pass(Span<u32> to, Span<u32> from, u32 count);

struct SortScratch {
    Span<u32> keys, values;  ///< As many words as there are keys.
    Span<u32> counts;        ///< `sort_count_words` of them.
};

std::size_t sort_count_words(u32 count);
Pass sort_pass(Span<u32> keys, Span<u32> values, u32 count, const SortScratch& scratch);

}  // namespace cairn::core::webgpu
