#include "scene/hulls.hpp"

#include <algorithm>
#include <cairn/error.hpp>

namespace cairn::core::scene {
namespace {

constexpr HullOptions finest{.max_vertices = 255};

/// A box around points, turned so that X is their longest direction and Y their thinnest.
struct TurnedBox {
    Matrix axes;
    Vector center;
    Vector half;
};

TurnedBox measure(const std::vector<Vector>& points) {
    const auto farthest = [&](const auto& distance) {
        return *std::max_element(points.begin(), points.end(),
                                 [&](Vector a, Vector b) { return distance(a) < distance(b); });
    };
    const Vector start = farthest([&](Vector p) { return length(p - points[0]); });
    const Vector along = farthest([&](Vector p) { return length(p - start); }) - start;
    const Vector across = farthest([&](Vector p) { return length(cross(p - start, along)); }) - start;
    const Matrix axes = aligned_rotation({along, {}, across});

    Extents extents;
    for (const Vector point : points) extents.add(transpose(axes) * (point - start));
    return {axes, start + axes * extents.center(), extents.half()};
}

Wrapping wrap_solid(const std::vector<Vector>& points) {
    const Hull hull(narrow(points), finest);
    Wrapping wrapping{.fitted = {.shape = Convex{.hull = hull}}};
    for (const Vec3 vertex : hull.vertices()) wrapping.corners.push_back(widen(vertex));
    return wrapping;
}

Wrapping wrap_flat(const std::vector<Vector>& points, const TurnedBox& extent) {
    const auto& [axes, center, half] = extent;
    const double half_thickness = std::max(half.y, slab_half_thickness(half.x));
    Wrapping wrapping{
        .fitted = {.position = center,
                   .rotation = axes,
                   .approximations = {"the collider is flat, so a slab up to 1 cm thick covers its "
                                      "convex outline"}},
        .flat = true};

    if (half.z <= scale_tolerance * half.x) {
        const Vector rod{std::max(half.x, half_thickness), half_thickness, std::max(half.z, half_thickness)};
        wrapping.fitted.shape = Box{narrow(rod)};
        wrapping.corners = {center - half.x * axes.x, center + half.x * axes.x};
        return wrapping;
    }

    // The prism is built with unit proportions and then scaled, so that no slab is too thin to build.
    std::vector<Vec3> prism;
    for (const Vector point : points) {
        const Vector p = transpose(axes) * (point - center);
        for (const double side : {-1.0, 1.0})
            prism.push_back(narrow(Vector{p.x / half.x, side, p.z / half.z}));
    }
    const Hull hull(prism, finest);
    wrapping.fitted.shape = Convex{.hull = hull, .scale = narrow(Vector{half.x, half_thickness, half.z})};
    for (const Vec3 vertex : hull.vertices()) {
        wrapping.corners.push_back(center + axes * times({half.x, 0, half.z}, widen(vertex)));
    }
    return wrapping;
}

}  // namespace

Wrapping wrap(const std::vector<Vector>& points) {
    const TurnedBox extent = measure(points);
    const double rounding =
        4 * std::numeric_limits<float>::epsilon() * (length(extent.center) + extent.half.x);
    try {
        if (extent.half.y > rounding) return wrap_solid(points);
    } catch (const Error&) {
        // The hull builder has the last word on what is too thin.
        if (extent.half.y > 0.01 * extent.half.x) throw;
    }
    return wrap_flat(points, extent);
}

double slab_half_thickness(double half_length) { return std::clamp(0.01 * half_length, 0.0005, 0.005); }

}  // namespace cairn::core::scene
