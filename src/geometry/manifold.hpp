#pragma once

#include "kernel/vector.hpp"

namespace cairn::core {

constexpr u32 max_manifold_points = 4;

struct ManifoldPoint {
    Vec3 position;     ///< On shape A's surface. B's is at position + separation × normal.
    float separation;  ///< Negative where the shapes overlap.
    u32 feature;       ///< Names the point from one step to the next, for warm starting.
};

/// Where two shapes touch or come within a margin of it, in shape A's frame.
struct Manifold {
    Vec3 normal;  ///< Unit, from A to B.
    u32 count;
    float gap;  ///< With no points: the shapes are at least this far apart.
    ManifoldPoint points[max_manifold_points];
};

}  // namespace cairn::core
