#pragma once

#include "scene/hulls.hpp"
#include "scene/placement.hpp"
#include "scene/shape_cache.hpp"

namespace cairn::core::scene {

/// The shape under a node's scale: of the same kind where that is exact, and otherwise a hull or triangles.
/// Analytic shapes ignore mirrors, as in glTF.
FittedShape scale_shape(const Shape& shape, const Placement& node, ShapeCache& cache);

}  // namespace cairn::core::scene
