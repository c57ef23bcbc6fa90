/// Signs come from winding numbers along the rows. Distances are exact near the surface, and from there each
/// node passes its nearest point on to its neighbours, in sweeps (Danielsson, "Euclidean distance mapping").
/// Last, each measures its distance to that point's triangle.
#include <algorithm>
#include <tuple>

#include "geometry/cooking/sdf.hpp"

namespace cairn::core::cooking {
namespace {

/// Nodes nearer than this to a triangle measure their distance to it. It covers every cell that the surface
/// cuts.
constexpr double exact_band = 2;

struct RowCrossing {
    u32 row_start;
    double x;
    int winding;
};

/// Twice the area of a, b and (y, z), seen along x. It is exactly opposite for the triangle across ab.
double area_with(Vector a, Vector b, double y, double z) {
    return (a.y - y) * (b.z - z) - (a.z - z) * (b.y - y);
}

/// A row through an edge counts as just beside it, so that it crosses exactly one of two triangles.
bool is_left_of(Vector a, Vector b, double area) {
    return area != 0 ? area > 0 : std::tie(a.y, a.z) < std::tie(b.y, b.z);
}

struct NodeRange {
    u32 first, last;
};

NodeRange nodes_near(const SdfTriangle& t, double Vector::*axis, double reach) {
    const auto [low, high] = std::minmax({t[0].*axis, t[1].*axis, t[2].*axis});
    return {u32(std::ceil(std::max(low - reach, 0.0))), u32(high + reach)};
}

void add_crossings(const SdfGrid& grid, const SdfTriangle& t, std::vector<RowCrossing>& crossings) {
    const NodeRange ys = nodes_near(t, &Vector::y, 0), zs = nodes_near(t, &Vector::z, 0);
    for (u32 z = zs.first; z <= zs.last; ++z) {
        for (u32 y = ys.first; y <= ys.last; ++y) {
            const Vector w = {area_with(t[1], t[2], y, z), area_with(t[2], t[0], y, z),
                              area_with(t[0], t[1], y, z)};
            const bool leaves = is_left_of(t[1], t[2], w.x);
            const double total = w.x + w.y + w.z;
            if (total == 0 || is_left_of(t[2], t[0], w.y) != leaves || is_left_of(t[0], t[1], w.z) != leaves)
                continue;
            crossings.push_back(
                {grid.node_at(0, y, z), dot(w, {t[0].x, t[1].x, t[2].x}) / total, leaves ? -1 : 1});
        }
    }
}

std::vector<bool> find_inside(const SdfGrid& grid, std::span<const SdfTriangle> triangles) {
    std::vector<RowCrossing> crossings;
    for (const SdfTriangle& triangle : triangles) add_crossings(grid, triangle, crossings);
    std::ranges::sort(crossings, {},
                      [](const RowCrossing& c) { return std::tuple(c.row_start, c.x, c.winding); });

    std::vector<bool> inside(grid.node_count());
    int winding = 0;
    for (std::size_t i = 0; i + 1 < crossings.size(); ++i) {
        const RowCrossing &from = crossings[i], &to = crossings[i + 1];
        winding = to.row_start == from.row_start ? winding + from.winding : 0;
        for (auto x = u32(std::ceil(from.x)); winding != 0 && x < to.x; ++x)
            inside[from.row_start + x] = true;
    }
    return inside;
}

Vector nearest_on_segment(Vector a, Vector b, Vector point) {
    return a + std::clamp(dot(point - a, b - a) / length_squared(b - a), 0.0, 1.0) * (b - a);
}

Vector nearest_on_triangle(const SdfTriangle& t, Vector normal, Vector point) {
    Vector nearest = point - dot(normal, point - t[0]) * normal;
    double least = -1;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vector a = t[k], b = t[(k + 1) % 3];
        if (dot(cross(b - a, point - a), normal) >= 0) continue;
        const Vector on_edge = nearest_on_segment(a, b, point);
        if (least >= 0 && length_squared(point - on_edge) >= least) continue;
        least = length_squared(point - on_edge);
        nearest = on_edge;
    }
    return nearest;
}

class NearestPoints {
public:
    NearestPoints(const SdfGrid& grid, std::span<const SdfTriangle> triangles)
        : grid_(grid),
          triangles_(triangles),
          inside_(find_inside(grid, triangles)),
          squares_(grid.node_count(), huge),
          sources_(grid.node_count(), none) {
        normals_.reserve(triangles.size());
        for (const auto& [a, b, c] : triangles) normals_.push_back(normalize(cross(b - a, c - a)));
    }

    void measure_near(u32 triangle) {
        for_each_small_part(triangles_[triangle], 4 * exact_band, [&](const SdfTriangle& part) {
            const NodeRange xs = nodes_near(part, &Vector::x, exact_band),
                            ys = nodes_near(part, &Vector::y, exact_band),
                            zs = nodes_near(part, &Vector::z, exact_band);
            for (u32 z = zs.first; z <= zs.last; ++z) {
                for (u32 y = ys.first; y <= ys.last; ++y) {
                    for (u32 x = xs.first; x <= xs.last; ++x)
                        try_triangle(grid_.node_at(x, y, z), {double(x), double(y), double(z)}, triangle);
                }
            }
        });
    }

    /// Forwards and back, twice: a point may have to turn corners.
    void spread() {
        const auto row = i32(grid_.nodes[0]), layer = i32(grid_.nodes[0] * grid_.nodes[1]);
        const std::array<i32, 9> earlier = {1,         row,       row - 1,     row + 1,    layer,
                                            layer - 1, layer + 1, layer - row, layer + row};
        for (const i32 way : {1, -1, 1, -1}) {
            for (u32 count = 0; count < sources_.size(); ++count)
                take_from_neighbors(way > 0 ? count : u32(sources_.size()) - 1 - count, earlier, way);
        }
    }

    [[nodiscard]] std::vector<float> take_distances() {
        for (u32 node = 0; node < squares_.size(); ++node) {
            const Vector place = grid_.place_of(node);
            const u32 triangle = points_.at(sources_[node]).triangle;
            const Vector nearest = nearest_on_triangle(triangles_[triangle], normals_[triangle], place);
            if (is_exposed_to(node, nearest, triangle))
                squares_[node] = float(length_squared(place - nearest));
            squares_[node] = (inside_[node] ? -1.0f : 1.0f) * sqrt(squares_[node]);
        }
        return std::move(squares_);
    }

private:
    struct SurfacePoint {
        Vector place;
        u32 triangle;
    };

    void try_triangle(u32 node, Vector place, u32 triangle) {
        const double bound = std::min<double>(squares_[node], exact_band * exact_band);
        const double height = dot(normals_[triangle], place - triangles_[triangle][0]);
        if (!(height * height < bound)) return;
        const Vector nearest = nearest_on_triangle(triangles_[triangle], normals_[triangle], place);
        if (length_squared(place - nearest) >= bound || !is_exposed_to(node, nearest, triangle)) return;
        if (sources_[node] == none) {
            sources_[node] = u32(points_.size());
            points_.emplace_back();
        }
        points_[sources_[node]] = {nearest, triangle};
        squares_[node] = float(length_squared(place - nearest));
    }

    /// A point that lies inside another part is no surface, and only a node inside can be nearest to one. So
    /// the node just in front of it must be outside.
    [[nodiscard]] bool is_exposed_to(u32 node, Vector point, u32 triangle) const {
        const Vector ahead = point + 0.87 * normals_[triangle] + Vector{0.5, 0.5, 0.5};
        return !inside_[node] || !inside_[grid_.node_at(u32(ahead.x), u32(ahead.y), u32(ahead.z))];
    }

    /// Across the grid's border a neighbour's number wraps to a far node, whose point is still a true one.
    void take_from_neighbors(u32 node, std::span<const i32> earlier, i32 way) {
        const Vector place = grid_.place_of(node);
        u32 tried = sources_[node];
        for (const i32 offset : earlier) {
            const u32 neighbor = node - u32(way * offset);
            if (neighbor >= sources_.size() || sources_[neighbor] == none || sources_[neighbor] == tried)
                continue;
            tried = sources_[neighbor];
            const auto square = float(length_squared(place - points_[tried].place));
            if (square >= squares_[node]) continue;
            squares_[node] = square;
            sources_[node] = tried;
        }
    }

    const SdfGrid& grid_;
    std::span<const SdfTriangle> triangles_;
    std::vector<Vector> normals_;
    std::vector<bool> inside_;
    std::vector<float> squares_;  ///< Of the distances.
    std::vector<u32> sources_;    ///< Each node's place in `points_`, or `none`.
    std::vector<SurfacePoint> points_;
};

}  // namespace

std::vector<float> signed_distances(const SdfGrid& grid, std::span<const SdfTriangle> triangles) {
    NearestPoints nearest(grid, triangles);
    for (u32 triangle = 0; triangle < triangles.size(); ++triangle) nearest.measure_near(triangle);
    nearest.spread();
    return nearest.take_distances();
}

}  // namespace cairn::core::cooking
