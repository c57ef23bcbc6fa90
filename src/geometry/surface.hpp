/// A material as kernels see it.
#pragma once

#include "geometry/shape.hpp"

namespace cairn::core {

/// In the order of `cairn::Combine`, where the lower wins.
enum class CombineMode : u32 { Average, Minimum, Maximum, Multiply, Any };

struct Surface {
    float static_friction;
    float friction;
    float restitution;
    float rolling_resistance;
    CombineMode friction_combine;
    CombineMode restitution_combine;
};

constexpr u32 cells_per_surface = 2;

/// An entry in the material table of a mesh or height field.
CAIRN_INLINE Surface surface_at(u32 cell, Geometry geometry) {
    const GeometryCell values = geometry[cell];
    const GeometryCell modes = geometry[cell + 1u];
    return {float_of(values.x), float_of(values.y),   float_of(values.z),
            float_of(values.w), CombineMode(modes.x), CombineMode(modes.y)};
}

}  // namespace cairn::core
