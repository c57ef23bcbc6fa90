/// USD's spheres, cubes, capsules, cylinders, cones and planes.
#pragma once

#include "io/usd/reading.hpp"

namespace cairn::usd {

struct SimpleShape {
    Shape shape{};           ///< A plane has the size at which it is drawn.
    Quat rotation{};         ///< Takes Y to the prim's axis.
    std::string identity{};  ///< The same for shapes that are equal.
};

/// Empty for a prim of any other type.
std::optional<SimpleShape> simple_shape(const Reading& in, const UsdPrim& prim);

/// Why no world would take the shape, or nothing.
std::string fault_of(const Shape& shape);

}  // namespace cairn::usd
