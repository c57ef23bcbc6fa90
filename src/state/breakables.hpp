/// Which bodies break, and into what, by body id.
#pragma once

#include "kernel/word_records.hpp"

namespace cairn::core {

constexpr float least_breaking_impulse = 1e-15f;

/// All zeros for most bodies.
struct Breakage {
    float impulse;  ///< Above which it breaks.
    u32 whole;      ///< The body that it is a fragment of.
};

using Breakables = WordRecords<Breakage>;

}  // namespace cairn::core
