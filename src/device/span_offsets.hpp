/// Fills in `KernelCode::span_offsets`. For generated code.
#pragma once

#include <vector>

#include "device/spans.hpp"

namespace cairn::core {

struct NoteOffsets {
    const void* kernel;
    std::vector<u32>& offsets;

    template <class T>
    CAIRN_INLINE void operator()(const Span<T>& span) const {
        note(&span);
    }
    void note(const void* span) const;
};

template <class Kernel>
std::vector<u32> span_offsets_of() {
    Kernel kernel{};
    std::vector<u32> offsets;
    SpanWalk<NoteOffsets>{{&kernel, offsets}}(kernel);
    return offsets;
}

}  // namespace cairn::core
