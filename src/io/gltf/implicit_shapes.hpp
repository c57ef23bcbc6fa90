#pragma once

#include <optional>

#include "io/gltf/hulls.hpp"

namespace cairn::gltf {

using ImplicitShape = std::variant<Sphere, Box, Capsule, Cylinder, Plane>;

/// Reads a shape of KHR_implicit_shapes. Empty if its type comes from some other extension.
std::optional<ImplicitShape> read_implicit_shape(const Value& shape);

/// The shape under a node's stretch: of the same kind where that is exact, and otherwise a hull.
FittedShape stretch_shape(const ImplicitShape& shape, const Matrix& stretch);

}  // namespace cairn::gltf
