#pragma once

#include <cairn/shape.hpp>

#include "geometry/cooking/tensor.hpp"

namespace cairn::core::cooking {

/// A distribution of mass, up to its second moments.
struct Solid {
    double mass = 0;
    Vector center{};
    Tensor spread{};  ///< ∫ r rᵀ dm, with r from the centre.
};

/// A shape filled at density 1, in its own frame. Exact for every shape; planes and terrain have no mass.
Solid solid_of(const cairn::Shape& shape);

}  // namespace cairn::core::cooking
