#pragma once

#include <string>
#include <vector>

#include "scene/affine.hpp"

namespace cairn::core::scene {

/// A shape placed in its node's rigid frame.
struct FittedShape {
    Shape shape{};
    Vector position{};
    Matrix rotation{};
    std::vector<std::string> approximations{};  ///< How it differs from its description, whatever the scale.
    /// What scale has done that the shape cannot follow exactly, if anything, and what was done about it.
    std::string distortion{}, remedy{};
};

/// A convex shape around a set of points.
struct Wrapping {
    FittedShape fitted{};
    std::vector<Vector> corners{};  ///< The points that are enough to make the same shape again.
    bool flat = false;
};

/// The points' convex hull. Where that has no volume, a thin slab around them.
Wrapping wrap(const std::vector<Vector>& points);

/// Half the thickness of a slab that stands in for something flat.
double slab_half_thickness(double half_length);

}  // namespace cairn::core::scene
