/// What is odd in a stage, or is not read from it.
#pragma once

#include "io/usd/reading.hpp"

namespace cairn::usd {

/// Notes unknown types of prims and dangling paths. It also leaves each attribute's first value, in the type
/// of its schema, where OpenUSD's physics parser looks for it: that knows neither of time nor of other types.
void review_prim(Reading& in, const UsdPrim& prim);

/// Notes the attributes about physics or motion that had no effect.
void note_unread(Reading& in, const std::vector<UsdPrim>& prims);

}  // namespace cairn::usd
