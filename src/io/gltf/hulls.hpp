#pragma once

#include <cairn/shape.hpp>
#include <string>
#include <vector>

#include "io/gltf/affine.hpp"

namespace cairn::gltf {

/// Exporters leave noise in scales and rotations. Relative differences below this are taken for noise.
inline constexpr double scale_tolerance = 1e-4;

/// A shape placed in its node's rigid frame.
struct FittedShape {
    Shape shape{};
    Vector position{};
    Matrix rotation{};
    std::vector<std::string> warnings{};  ///< How it differs from what the file describes.
};

/// A convex shape around a set of points.
struct Wrapping {
    FittedShape fitted{};
    std::vector<Vector> corners{};  ///< The points that are enough to make the same shape again.
    bool flat = false;
};

/// The points' convex hull. Where that has no volume, a thin slab around them.
Wrapping wrap(const std::vector<Vector>& points);

/// Whether a map only scales each axis by a factor above zero.
bool is_plain_scale(const Matrix& map);

}  // namespace cairn::gltf
