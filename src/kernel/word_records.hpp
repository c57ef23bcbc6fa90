/// Records that lie in a span of words, and so need no WebGPU binding of their own. WebGPU moves them a word
/// at a time. One kernel must not write the same memory both as words and as records.
#pragma once

#include "kernel/base.hpp"

namespace cairn::core {

/// The WGSL lowering replaces it, by name.
template <class Record>
CAIRN_INLINE Record& record_at(Span<u32> words, u32 first) {
    return *reinterpret_cast<Record*>(&words[first]);
}

template <class Record>
struct WordRecords {
    Span<u32> words;

    CAIRN_INLINE u32 first_word(u32 i) const { return i * (u32(sizeof(Record)) / 4u); }
    CAIRN_INLINE Record& operator[](u32 i) const { return record_at<Record>(words, first_word(i)); }
};

}  // namespace cairn::core
