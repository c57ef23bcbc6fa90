#include "io/gltf/hulls.hpp"

#include <cairn/error.hpp>

namespace cairn::gltf {
namespace {

constexpr HullOptions finest{.max_vertices = 255};

/// A box around points, turned so that X is their longest direction and Y their thinnest.
struct Extent {
    Matrix axes;
    Vector center;
    Vector half;
};

Extent measure(const std::vector<Vector>& points) {
    const auto farthest = [&](const auto& distance) {
        return *std::max_element(points.begin(), points.end(),
                                 [&](Vector a, Vector b) { return distance(a) < distance(b); });
    };
    const Vector start = farthest([&](Vector p) { return length(p - points[0]); });
    const Vector along = farthest([&](Vector p) { return length(p - start); }) - start;
    const Vector across = farthest([&](Vector p) { return length(cross(p - start, along)); }) - start;
    const Matrix axes = aligned_rotation({along, {}, across});

    Vector low, high;
    for (const Vector point : points) {
        const Vector p = transpose(axes) * (point - start);
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    return {axes, start + axes * (0.5 * (low + high)), 0.5 * (high - low)};
}

Wrapping wrap_solid(const std::vector<Vector>& points) {
    const Hull hull(narrow(points), finest);
    Wrapping wrapping{.fitted = {.shape = Convex{.hull = hull}}};
    for (const Vec3 vertex : hull.vertices()) wrapping.corners.push_back(widen(vertex));
    return wrapping;
}

Wrapping wrap_flat(const std::vector<Vector>& points, const Extent& extent) {
    const auto& [axes, center, half] = extent;
    const double half_thickness = std::max(half.y, std::clamp(0.01 * half.x, 0.0005, 0.005));
    Wrapping wrapping{.fitted = {.position = center,
                                 .rotation = axes,
                                 .warnings = {"the collider is flat, so a slab up to 1 cm thick covers its "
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
        for (const double side : {-1.0, 1.0}) prism.push_back(narrow({p.x / half.x, side, p.z / half.z}));
    }
    const Hull hull(prism, finest);
    wrapping.fitted.shape = Convex{.hull = hull, .scale = narrow({half.x, half_thickness, half.z})};
    for (const Vec3 vertex : hull.vertices()) {
        wrapping.corners.push_back(center + axes * (Vector{half.x, 0, half.z} * widen(vertex)));
    }
    return wrapping;
}

}  // namespace

Wrapping wrap(const std::vector<Vector>& points) {
    const Extent extent = measure(points);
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

bool is_plain_scale(const Matrix& map) {
    const Matrix plain = scaling(diagonal(map));
    return length(map.x - plain.x) < scale_tolerance * map.x.x &&
           length(map.y - plain.y) < scale_tolerance * map.y.y &&
           length(map.z - plain.z) < scale_tolerance * map.z.z;
}

}  // namespace cairn::gltf
