#include "geometry/cooking/prominence.hpp"

#include <algorithm>
#include <array>

namespace cairn::core::cooking {
namespace {

/// The point of a simplex that is nearest to the origin, and the corners that span it, some repeated.
struct Nearest {
    Vector point;
    std::array<Vector, 3> corners;
};

const Nearest& nearer(const Nearest& a, const Nearest& b) {
    return length_squared(b.point) < length_squared(a.point) ? b : a;
}

Nearest nearest_on_segment(Vector a, Vector b) {
    const Vector edge = b - a;
    const double along = -dot(a, edge), span = length_squared(edge);
    if (along <= 0) return {a, {a, a, a}};
    if (along >= span) return {b, {b, b, b}};
    return {a + (along / span) * edge, {a, b, b}};
}

/// As `nearest_on_segment`, for a triangle whose edge from b to c is known not to be nearest.
Nearest nearest_on_triangle(Vector a, Vector b, Vector c) {
    const Vector normal = cross(b - a, c - a);
    const auto is_inside = [&](Vector from, Vector to) { return dot(cross(from, to - from), normal) > 0; };
    if (is_inside(a, b) && is_inside(b, c) && is_inside(c, a)) {
        return {(dot(a, normal) / length_squared(normal)) * normal, {a, b, c}};
    }
    return nearer(nearest_on_segment(a, b), nearest_on_segment(a, c));
}

bool encloses_origin(Vector a, Vector b, Vector c, Vector d) {
    const double volumes[] = {dot(b, cross(c - b, d - b)), dot(a, cross(d - a, c - a)),
                              dot(a, cross(b - a, d - a)), dot(a, cross(c - a, b - a))};
    const auto [least, most] = std::ranges::minmax(volumes);
    return least > 0 || most < 0;
}

}  // namespace

// The distance algorithm of Gilbert, Johnson and Keerthi (1988), with `point` as the origin. It stops as soon
// as its upper or its lower bound settles the question.
bool stands_out(const LatticePoint& point, std::span<const LatticePoint> others, double tolerance) {
    const Vector origin = point.position(), start = others.front().position() - origin;
    Nearest nearest{start, {start, start, start}};
    for (;;) {
        const double distance = length(nearest.point);
        if (distance <= tolerance) return false;

        Vector support = start;
        double lowest = dot(start, nearest.point);
        for (const LatticePoint& other : others) {
            const Vector offset = other.position() - origin;
            if (const double along = dot(offset, nearest.point); along < lowest) {
                lowest = along;
                support = offset;
            }
        }
        if (lowest > tolerance * distance) return true;

        const auto [a, b, c] = nearest.corners;
        if (encloses_origin(support, a, b, c)) return false;
        nearest = nearer(nearer(nearest_on_triangle(support, a, b), nearest_on_triangle(support, b, c)),
                         nearest_on_triangle(support, c, a));
        // There are finitely many simplices, so insisting on progress ends the loop.
        if (length(nearest.point) >= distance) return true;
    }
}

std::vector<LatticePoint> prominent_vertices(std::vector<LatticePoint> vertices, double tolerance) {
    // Quickhull finds fine detail last. Dropping that first keeps the errors of neighbours from adding up.
    for (std::size_t i = vertices.size(); i-- > 0 && vertices.size() > 4;) {
        std::swap(vertices[i], vertices.back());
        const std::span others(vertices.data(), vertices.size() - 1);
        if (!stands_out(vertices.back(), others, tolerance)) vertices.pop_back();
    }
    return vertices;
}

}  // namespace cairn::core::cooking
