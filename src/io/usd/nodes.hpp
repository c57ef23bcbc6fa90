/// The tree of nodes, and its motion.
#pragma once

#include "io/usd/reading.hpp"

namespace cairn::usd {

/// One for each Xform, geometric prim and body, and for all above them.
void read_nodes(Reading& in, const std::vector<UsdPrim>& prims);

/// Adds to the stage's one animation. The first returns whether the prim moves.
bool animate_transform(Reading& in, const UsdPrim& prim, NodeIndex node);
void animate_visibility(Reading& in, const UsdPrim& prim, NodeIndex node);

}  // namespace cairn::usd
