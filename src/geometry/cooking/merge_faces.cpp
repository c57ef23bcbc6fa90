#include "geometry/cooking/merge_faces.hpp"

#include <algorithm>
#include <limits>
#include <numeric>

namespace cairn::core::cooking {
namespace {

/// Grows each face from a seed, one triangle and so one corner at a time. A step that would spoil the mesh is
/// not taken, so there is never anything to repair.
class Merger {
public:
    Merger(const TriangleHull& hull, double tolerance)
        : hull_(hull), tolerance_(tolerance), edges_at_(hull.vertices.size()), taken_(hull.triangles.size()) {
        for (const Triangle& triangle : hull.triangles) {
            const auto [a, b, c] = triangle.corners;
            area_normals_.push_back(
                LatticePlane(hull.vertices[a], hull.vertices[b], hull.vertices[c]).area_normal());
            for (const std::uint32_t corner : triangle.corners) ++edges_at_[corner];
        }
    }

    std::vector<Polygon> merge() {
        // The largest triangles have the most trustworthy planes.
        std::vector<std::uint32_t> seeds(hull_.triangles.size());
        std::iota(seeds.begin(), seeds.end(), 0u);
        std::stable_sort(seeds.begin(), seeds.end(), [&](std::uint32_t a, std::uint32_t b) {
            return length_squared(area_normals_[a]) > length_squared(area_normals_[b]);
        });
        std::vector<Polygon> polygons;
        for (const std::uint32_t seed : seeds) {
            if (!taken_[seed]) polygons.push_back(grow(seed));
        }
        return polygons;
    }

private:
    struct Face {
        Vector area_normal;
        std::vector<std::uint32_t> corners;
        std::vector<std::uint32_t> neighbors;  ///< The triangle across the edge that starts at each corner.
    };

    Polygon grow(std::uint32_t seed) {
        const Triangle& triangle = hull_.triangles[seed];
        taken_[seed] = true;
        Face face{area_normals_[seed],
                  {triangle.corners.begin(), triangle.corners.end()},
                  {triangle.neighbors.begin(), triangle.neighbors.end()}};
        // A wider face has a steadier plane, so a triangle that it once refused may fit later.
        for (std::size_t size = 0; size != face.corners.size();) {
            size = face.corners.size();
            for (std::size_t edge = 0; edge < face.corners.size();) {
                if (!absorb(face, edge)) ++edge;
            }
        }
        return {normalize(face.area_normal), std::move(face.corners)};
    }

    /// Extends a face by the triangle across one of its edges, if it can.
    bool absorb(Face& face, std::size_t edge) {
        const std::uint32_t from = face.corners[edge], to = face.corners[(edge + 1) % face.corners.size()];
        const std::uint32_t index = face.neighbors[edge];
        if (taken_[index] || edges_at_[from] == 3 || edges_at_[to] == 3) return false;
        if (dot(face.area_normal, area_normals_[index]) <= 0) return false;

        const Triangle& triangle = hull_.triangles[index];
        const auto at_from =
            std::size_t(std::ranges::find(triangle.corners, from) - triangle.corners.begin());
        const std::size_t at_tip = (at_from + 1) % 3;
        const std::uint32_t tip = triangle.corners[at_tip];
        if (std::ranges::find(face.corners, tip) != face.corners.end()) return false;

        trial_.assign(face.corners.begin(), face.corners.end());
        trial_.insert(trial_.begin() + std::ptrdiff_t(edge + 1), tip);
        const Vector area_normal = face.area_normal + area_normals_[index];
        if (!is_flat(trial_, normalize(area_normal)) || !is_convex(trial_, area_normal)) return false;

        face.area_normal = area_normal;
        face.corners = trial_;
        face.neighbors[edge] = triangle.neighbors[at_from];
        face.neighbors.insert(face.neighbors.begin() + std::ptrdiff_t(edge + 1), triangle.neighbors[at_tip]);
        taken_[index] = true;
        --edges_at_[from];
        --edges_at_[to];
        return true;
    }

    /// Whether the corners are all near the plane with this normal that touches the hull.
    [[nodiscard]] bool is_flat(std::span<const std::uint32_t> corners, Vector normal) const {
        double lowest = std::numeric_limits<double>::max();
        for (const std::uint32_t corner : corners) lowest = std::min(lowest, dot(normal, position(corner)));
        const auto is_near = [&](Vector point) { return dot(normal, point) - lowest <= tolerance_; };
        // The corners alone refuse most faces, and sooner.
        return std::ranges::all_of(corners,
                                   [&](std::uint32_t corner) { return is_near(position(corner)); }) &&
               std::ranges::all_of(hull_.vertices, is_near, &LatticePoint::position);
    }

    [[nodiscard]] bool is_convex(std::span<const std::uint32_t> corners, Vector normal) const {
        Vector before = position(corners[corners.size() - 2]), here = position(corners.back());
        for (const std::uint32_t corner : corners) {
            const Vector after = position(corner);
            if (dot(cross(here - before, after - here), normal) <= 0) return false;
            before = here;
            here = after;
        }
        return true;
    }

    [[nodiscard]] Vector position(std::uint32_t vertex) const { return hull_.vertices[vertex].position(); }

    const TriangleHull& hull_;
    double tolerance_;
    std::vector<Vector> area_normals_;     ///< By triangle.
    std::vector<std::uint32_t> edges_at_;  ///< By vertex.
    std::vector<bool> taken_;              ///< By triangle.
    std::vector<std::uint32_t> trial_;     ///< The corners that a face would have after a step.
};

}  // namespace

std::vector<Polygon> merge_faces(const TriangleHull& hull, double tolerance) {
    return Merger(hull, tolerance).merge();
}

}  // namespace cairn::core::cooking
