/// The result of colliding two shapes.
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

CAIRN_INLINE Manifold no_contact(float gap) {
    Manifold manifold = {};
    manifold.normal = {0.0f, 1.0f, 0.0f};
    manifold.gap = max(gap, 0.0f);
    return manifold;
}

/// A manifold that awaits its points.
CAIRN_INLINE Manifold contact_along(const Vec3& normal, float separation) {
    Manifold manifold = no_contact(separation);
    manifold.normal = normal;
    return manifold;
}

/// Every index is a constant, so that a GPU can keep the manifold in registers.
CAIRN_INLINE void add_point(Manifold& manifold, const ManifoldPoint& point) {
    if (manifold.count == 0u) {
        manifold.points[0] = point;
    } else if (manifold.count == 1u) {
        manifold.points[1] = point;
    } else if (manifold.count == 2u) {
        manifold.points[2] = point;
    } else {
        manifold.points[3] = point;
    }
    manifold.count = min(manifold.count + 1u, max_manifold_points);
}

/// Lengths that differ by less than this count as equal, so that rounding cannot flip a choice between
/// faces or points. `reach` is that of the smaller shape. Half a millimetre for everyday sizes.
CAIRN_INLINE float tie_tolerance(float margin, float reach) {
    return max(min(0.025f * margin, 2e-3f * reach), 2e-6f * reach);
}

}  // namespace cairn::core
