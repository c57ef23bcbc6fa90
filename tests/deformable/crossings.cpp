#include "crossings.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace cairn::test {
namespace {

using Point = std::array<double, 3>;

/// Far above Shewchuk's bounds for these determinants, in units of their permanents.
constexpr double rounding_bound = 1e-14;

int certain_sign(double value, double permanent) {
    return std::abs(value) <= rounding_bound * permanent ? 0 : value > 0 ? 1 : -1;
}

int side_in_space(const Point& a, const Point& b, const Point& c, const Point& p) {
    double value = 0, permanent = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const std::size_t j = (i + 1) % 3, k = (i + 2) % 3;
        const double plus = (b[j] - a[j]) * (c[k] - a[k]), minus = (b[k] - a[k]) * (c[j] - a[j]);
        value += (p[i] - a[i]) * (plus - minus);
        permanent += std::abs(p[i] - a[i]) * (std::abs(plus) + std::abs(minus));
    }
    return certain_sign(value, permanent);
}

int side_seen_along(std::size_t axis, const Point& a, const Point& b, const Point& p) {
    const std::size_t j = (axis + 1) % 3, k = (axis + 2) % 3;
    const double plus = (b[j] - a[j]) * (p[k] - a[k]), minus = (b[k] - a[k]) * (p[j] - a[j]);
    return certain_sign(plus - minus, std::abs(plus) + std::abs(minus));
}

struct Face {
    std::array<Point, 3> at;
    std::array<std::size_t, 3> vertices;
    Point low, high;
};

bool are_apart(const Point& p, const Point& q, const std::array<Point, 3>& t) {
    if (side_in_space(t[0], t[1], t[2], p) * side_in_space(t[0], t[1], t[2], q) > 0) return true;
    const auto [least, most] = std::minmax(
        {side_in_space(p, q, t[0], t[1]), side_in_space(p, q, t[1], t[2]), side_in_space(p, q, t[2], t[0])});
    if (least < 0 && most > 0) return true;
    // They may lie in one plane.
    for (std::size_t axis = 0; axis < 3; ++axis) {
        int sides = 0;
        for (std::size_t k = 0; k < 3; ++k) {
            const Point &a = t[k], &b = t[(k + 1) % 3];
            const int inside = side_seen_along(axis, a, b, t[(k + 2) % 3]);
            if (inside * side_seen_along(axis, a, b, p) < 0 && inside * side_seen_along(axis, a, b, q) < 0)
                return true;
            sides += side_seen_along(axis, p, q, a);
        }
        if (std::abs(sides) == 3) return true;
    }
    return false;
}

int edges_through(const Face& a, const Face& b) {
    int count = 0;
    for (std::size_t k = 0; k < 3; ++k) {
        const std::size_t next = (k + 1) % 3;
        if (std::ranges::count(b.vertices, a.vertices[k]) +
                std::ranges::count(b.vertices, a.vertices[next]) ==
            0)
            count += are_apart(a.at[k], a.at[next], b.at) ? 0 : 1;
    }
    return count;
}

}  // namespace

int count_crossings(std::span<const DeformableSurface> surfaces) {
    std::vector<Face> faces;
    std::size_t first = 0;
    for (const DeformableSurface& surface : surfaces) {
        for (std::size_t i = 0; i < surface.indices.size(); i += 3) {
            Face& face = faces.emplace_back();
            for (std::size_t k = 0; k < 3; ++k) {
                const Vec3 v = surface.positions[surface.indices[i + k]];
                face.at[k] = {v.x, v.y, v.z};
                face.vertices[k] = first + surface.indices[i + k];
            }
            for (std::size_t axis = 0; axis < 3; ++axis) {
                face.low[axis] = std::min({face.at[0][axis], face.at[1][axis], face.at[2][axis]});
                face.high[axis] = std::max({face.at[0][axis], face.at[1][axis], face.at[2][axis]});
            }
        }
        first += surface.positions.size();
    }
    std::ranges::sort(faces, {}, [](const Face& face) { return face.low[0]; });

    int count = 0;
    for (auto a = faces.begin(); a != faces.end(); ++a) {
        for (auto b = a + 1; b != faces.end() && b->low[0] <= a->high[0]; ++b) {
            if (b->low[1] <= a->high[1] && a->low[1] <= b->high[1] && b->low[2] <= a->high[2] &&
                a->low[2] <= b->high[2])
                count += edges_through(*a, *b) + edges_through(*b, *a);
        }
    }
    return count;
}

}  // namespace cairn::test
