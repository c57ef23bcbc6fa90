#include "gameplay/fracture/polyhedron.hpp"

#include <algorithm>

#include "geometry/cooking/solid.hpp"
#include "geometry/packing.hpp"
#include "geometry/placed_shape.hpp"

namespace cairn::core::cooking {
namespace {

/// Puts in order, and without repeats, points that all lie on one convex outline.
std::vector<Vector> outline_of(std::vector<Vector> points, Vector normal, double tolerance) {
    Vector middle;
    for (const Vector point : points) middle = middle + point / double(points.size());
    const Vector x = normalize(cross(normal, std::abs(normal.x) < 0.6 ? Vector{1, 0, 0} : Vector{0, 1, 0}));
    const Vector y = cross(normal, x);
    // It grows with the angle, and needs no function that platforms round differently.
    const auto bearing = [&](Vector point) {
        const double u = dot(point - middle, x), v = dot(point - middle, y);
        return std::copysign(1 - u / (std::abs(u) + std::abs(v) + 1e-300), v);
    };
    std::ranges::stable_sort(points, {}, bearing);
    const auto coincide = [&](Vector a, Vector b) { return length(a - b) <= tolerance; };
    points.erase(std::unique(points.begin(), points.end(), coincide), points.end());
    return points;
}

/// The farthest points of a shape in the directions of a globe's grid.
Hull hull_around(const cairn::Shape& shape) {
    constexpr u32 meridians = 24, parallels = 8;
    const PlacedShape placed = place_shape(make_shape(shape, 0), matrix_of(no_rotation()), splat(0), {});
    std::vector<cairn::Vec3> points;
    for (u32 i = 0; i < meridians * parallels; ++i) {
        const u32 parallel = i / meridians;
        const SinCos around = sin_cos(2 * pi * (float(i % meridians) + 0.5f) / meridians);
        const SinCos down = sin_cos(pi * (float(parallel) + 0.5f) / parallels);
        const Vec3 way = {down.sin * around.cos, down.cos, down.sin * around.sin};
        const Vec3 point = support(placed, way, {}) + placed.skin * way;
        points.push_back({point.x, point.y, point.z});
    }
    return Hull(points, {.max_vertices = 255});
}

}  // namespace

double Side::area() const {
    double sum = 0;
    for (std::size_t i = 2; i < corners.size(); ++i)
        sum += length(cross(corners[i - 1] - corners[0], corners[i] - corners[0])) / 2;
    return sum;
}

Vector Side::center() const {
    Vector sum;
    for (std::size_t i = 2; i < corners.size(); ++i) {
        const Vector a = corners[i - 1] - corners[0], b = corners[i] - corners[0];
        sum = sum + (length(cross(a, b)) / 6) * (a + b);
    }
    return corners[0] + sum / std::max(area(), 1e-300);
}

void Polyhedron::cut(Vector normal, double offset, double tolerance, u32 name) {
    const auto height = [&](Vector point) {
        const double above = dot(normal, point) - offset;
        return std::abs(above) <= tolerance ? 0 : above;
    };
    bool any_above = false, any_below = false;
    for (const Side& side : sides) {
        for (const Vector corner : side.corners) {
            any_above = any_above || height(corner) > 0;
            any_below = any_below || height(corner) < 0;
        }
    }
    if (!any_below) sides.clear();
    if (!any_above || !any_below) return;

    std::vector<Vector> rim;
    for (Side& side : sides) {
        std::vector<Vector> kept;
        for (std::size_t i = 0; i < side.corners.size(); ++i) {
            const Vector from = side.corners[i], to = side.corners[(i + 1) % side.corners.size()];
            const double start = height(from), end = height(to);
            if (start <= 0) kept.push_back(from);
            if (start == 0) rim.push_back(from);
            if (start * end < 0)
                rim.push_back(kept.emplace_back(from + (start / (start - end)) * (to - from)));
        }
        side.corners = std::move(kept);
    }
    sides.push_back({outline_of(std::move(rim), normal, tolerance), normal, name});
    std::erase_if(sides, [](const Side& side) { return side.corners.size() < 3; });
}

double Polyhedron::volume() const {
    double sum = 0;
    for_each_tetrahedron([&](Vector, Vector, Vector, Vector, double part) { sum += part; });
    return sum;
}

std::vector<Vector> Polyhedron::corners() const {
    std::vector<Vector> all;
    for (const Side& side : sides) all.insert(all.end(), side.corners.begin(), side.corners.end());
    return all;
}

bool Polyhedron::faces_away_from(const Polyhedron& other, double gap) const {
    const std::vector<Vector> points = other.corners();
    return std::ranges::any_of(sides, [&](const Side& side) {
        return std::ranges::all_of(points,
                                   [&](Vector p) { return dot(side.normal, p - side.corners[0]) > gap; });
    });
}

Polyhedron polyhedron_of(const ColliderDesc& collider) {
    const auto* convex = std::get_if<Convex>(&collider.shape);
    const Hull hull = convex ? convex->hull : hull_around(collider.shape);
    Vector scale = convex ? widen(convex->scale) : Vector{1, 1, 1}, shift;
    if (!convex && !std::holds_alternative<Box>(collider.shape)) {
        const Solid round = solid_of(collider.shape), flat = solid_of(Convex{hull});
        const Vector wanted = round.spread.diagonal / round.mass, found = flat.spread.diagonal / flat.mass;
        scale = {std::sqrt(wanted.x / found.x), std::sqrt(wanted.y / found.y), std::sqrt(wanted.z / found.z)};
        shift = round.center - times(scale, flat.center);
    }

    const Rotation rotation = widen(collider.rotation);
    Polyhedron solid;
    for (const HullFace& face : hull.faces()) {
        const Vector normal = {face.normal.x / scale.x, face.normal.y / scale.y, face.normal.z / scale.z};
        Side& side = solid.sides.emplace_back(Side{{}, rotate(rotation, normalize(normal))});
        for (const u32 corner : face.corners) {
            const Vector point = times(scale, widen(hull.vertices()[corner])) + shift;
            side.corners.push_back(widen(collider.position) + rotate(rotation, point));
        }
    }
    return solid;
}

}  // namespace cairn::core::cooking
