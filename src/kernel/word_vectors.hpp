/// Vectors kept as the bits of three floats. Spans of words need no WebGPU binding of their own.
#pragma once

#include "kernel/vector.hpp"

namespace cairn::core {

CAIRN_INLINE Vec3 load_vector(Span<u32> words, u32 first) {
    return {float_of(words[first]), float_of(words[first + 1u]), float_of(words[first + 2u])};
}

CAIRN_INLINE void store_vector(Span<u32> words, u32 first, const Vec3& v) {
    words[first] = bits_of(v.x);
    words[first + 1u] = bits_of(v.y);
    words[first + 2u] = bits_of(v.z);
}

}  // namespace cairn::core
