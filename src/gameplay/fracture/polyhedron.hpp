/// Convex solids in double precision, which planes cut.
#pragma once

#include <cairn/body.hpp>
#include <vector>

#include "geometry/cooking/precise.hpp"
#include "kernel/base.hpp"

namespace cairn::core::cooking {

struct Side {
    std::vector<Vector> corners;  ///< Anticlockwise, seen from outside.
    Vector normal;
    u32 cut = none;  ///< The name of the cut that made it, if any.

    [[nodiscard]] double area() const;
    [[nodiscard]] Vector center() const;
};

struct Polyhedron {
    std::vector<Side> sides;

    /// Keeps the part where dot(normal, x) <= offset. Corners within `tolerance` count as on that plane.
    void cut(Vector normal, double offset, double tolerance, u32 name);

    [[nodiscard]] double volume() const;
    [[nodiscard]] std::vector<Vector> corners() const;
    /// Whether one of its sides has all of the other more than `gap` beyond it.
    [[nodiscard]] bool faces_away_from(const Polyhedron& other, double gap) const;

    /// Visits tetrahedra that fill it, each as four corners and a volume.
    void for_each_tetrahedron(const auto& visit) const {
        for (const Side& side : sides) {
            const Vector apex = sides[0].corners[0], a = side.corners[0];
            for (std::size_t i = 2; i < side.corners.size(); ++i) {
                const Vector b = side.corners[i - 1], c = side.corners[i];
                visit(apex, a, b, c, dot(a - apex, cross(b - apex, c - apex)) / 6);
            }
        }
    }
};

/// A convex collider, in its body's frame. A round one gets flat sides, but keeps its centre and its radii of
/// gyration.
Polyhedron polyhedron_of(const ColliderDesc& collider);

}  // namespace cairn::core::cooking
