#include "geometry/cooking/quickhull.hpp"

#include <algorithm>
#include <queue>
#include <utility>

namespace cairn::core::cooking {
namespace {

/// The first of the points with the highest score.
template <class Score>
std::uint32_t best_point(std::span<const LatticePoint> points, Score score) {
    std::uint32_t best = 0;
    double highest = 0;
    for (std::uint32_t i = 0; i < points.size(); ++i) {
        if (const double value = score(points[i]); value > highest) {
            highest = value;
            best = i;
        }
    }
    return best;
}

class Builder {
public:
    Builder(std::span<const LatticePoint> points, const Simplex& simplex) {
        for (const std::uint32_t corner : simplex.corners) vertices_.push_back(points[corner]);
        add_facet({.corners = {0, 1, 2}, .neighbors = {1, 2, 3}});
        add_facet({.corners = {1, 0, 3}, .neighbors = {0, 3, 2}});
        add_facet({.corners = {2, 1, 3}, .neighbors = {0, 1, 3}});
        add_facet({.corners = {0, 2, 3}, .neighbors = {0, 2, 1}});
        share_out(points, 0);
        enqueue(0);
    }

    void grow(std::uint32_t max_vertices) {
        // By Euler's formula, a closed mesh of F triangles has F / 2 + 2 vertices.
        while (!queue_.empty() && live_facets_ / 2 + 2 < max_vertices) {
            const std::uint32_t facet = queue_.top().second;
            queue_.pop();
            if (!facets_[facet].buried) add_farthest_point(facet);
        }
    }

    /// The mesh without the facets and vertices that later ones have buried.
    [[nodiscard]] TriangleHull finish() const {
        TriangleHull hull;
        std::vector<std::uint32_t> facet_number(facets_.size()), vertex_number(vertices_.size());
        std::vector<bool> in_use(vertices_.size());
        for (std::size_t i = 0; i < facets_.size(); ++i) {
            const Facet& facet = facets_[i];
            if (facet.buried) continue;
            facet_number[i] = std::uint32_t(hull.triangles.size());
            hull.triangles.push_back(facet.triangle);
            hull.left_out.insert(hull.left_out.end(), facet.outside.begin(), facet.outside.end());
            for (const std::uint32_t corner : facet.triangle.corners) in_use[corner] = true;
        }
        for (std::size_t i = 0; i < vertices_.size(); ++i) {
            vertex_number[i] = std::uint32_t(hull.vertices.size());
            if (in_use[i]) hull.vertices.push_back(vertices_[i]);
        }
        for (Triangle& triangle : hull.triangles) {
            for (std::uint32_t& corner : triangle.corners) corner = vertex_number[corner];
            for (std::uint32_t& neighbor : triangle.neighbors) neighbor = facet_number[neighbor];
        }
        return hull;
    }

private:
    struct Facet {
        Triangle triangle;
        LatticePlane plane;
        std::vector<LatticePoint> outside{};  ///< Each point outside the hull belongs to one facet.
        LatticePoint farthest{};
        double farthest_height = 0;
        bool buried = false;
    };

    void add_facet(const Triangle& triangle) {
        const auto [a, b, c] = triangle.corners;
        facets_.push_back({triangle, LatticePlane(vertices_[a], vertices_[b], vertices_[c])});
        ++live_facets_;
    }

    /// Gives each point to the facet, from `first` on, that it is highest above. The rest are inside.
    void share_out(std::span<const LatticePoint> points, std::uint32_t first) {
        const std::span<Facet> candidates = std::span(facets_).subspan(first);
        for (const LatticePoint& point : points) {
            Facet* owner = nullptr;
            double highest = 0;
            for (Facet& facet : candidates) {
                const double height = facet.plane.height(point);
                owner = height > highest ? &facet : owner;
                highest = std::max(highest, height);
            }
            if (!owner) continue;
            owner->outside.push_back(point);
            if (highest > owner->farthest_height) {
                owner->farthest_height = highest;
                owner->farthest = point;
            }
        }
    }

    void enqueue(std::uint32_t first) {
        for (std::uint32_t i = first; i < facets_.size(); ++i) {
            if (!facets_[i].outside.empty()) queue_.emplace(facets_[i].farthest_height, i);
        }
    }

    /// Buries the facets that a point is above, which form a disc around `start`, and returns them.
    std::vector<std::uint32_t> bury_visible(std::uint32_t start, const LatticePoint& point) {
        std::vector<std::uint32_t> visible{start};
        facets_[start].buried = true;
        for (std::size_t i = 0; i < visible.size(); ++i) {
            for (const std::uint32_t neighbor : facets_[visible[i]].triangle.neighbors) {
                Facet& facet = facets_[neighbor];
                if (facet.buried || facet.plane.height(point) <= 0) continue;
                facet.buried = true;
                visible.push_back(neighbor);
            }
        }
        live_facets_ -= std::uint32_t(visible.size());
        return visible;
    }

    /// Joins each edge on the rim of the buried disc to the apex, and the new facets to each other.
    void raise_cone(std::span<const std::uint32_t> disc, std::uint32_t apex) {
        const auto first = std::uint32_t(facets_.size());
        cone_facet_from_.resize(vertices_.size());
        for (const std::uint32_t buried : disc) {
            const Triangle old = facets_[buried].triangle;
            for (std::size_t edge = 0; edge < 3; ++edge) {
                const std::uint32_t beyond = old.neighbors[edge];
                if (facets_[beyond].buried) continue;
                const auto added = std::uint32_t(facets_.size());
                *std::ranges::find(facets_[beyond].triangle.neighbors, buried) = added;
                cone_facet_from_[old.corners[edge]] = added;
                add_facet({{old.corners[edge], old.corners[(edge + 1) % 3], apex}, {beyond, 0, 0}});
            }
        }
        for (std::uint32_t i = first; i < facets_.size(); ++i) {
            const std::uint32_t next = cone_facet_from_[facets_[i].triangle.corners[1]];
            facets_[i].triangle.neighbors[1] = next;
            facets_[next].triangle.neighbors[2] = i;
        }
    }

    void add_farthest_point(std::uint32_t facet) {
        const auto apex = std::uint32_t(vertices_.size()), first_new = std::uint32_t(facets_.size());
        vertices_.push_back(facets_[facet].farthest);
        const std::vector<std::uint32_t> disc = bury_visible(facet, vertices_[apex]);
        raise_cone(disc, apex);
        for (const std::uint32_t buried : disc)
            share_out(std::exchange(facets_[buried].outside, {}), first_new);
        enqueue(first_new);
    }

    std::vector<LatticePoint> vertices_;
    std::vector<Facet> facets_;
    std::uint32_t live_facets_ = 0;
    std::priority_queue<std::pair<double, std::uint32_t>> queue_;  ///< Facets by their farthest point.
    std::vector<std::uint32_t> cone_facet_from_;                   ///< By vertex of the current rim.
};

}  // namespace

Simplex find_simplex(std::span<const LatticePoint> points) {
    const auto farthest_from = [&](Vector from) {
        return best_point(points, [&](const LatticePoint& p) { return length_squared(p.position() - from); });
    };
    Simplex simplex;
    auto& [a, b, c, d] = simplex.corners;

    a = farthest_from(points.front().position());
    const Vector origin = points[a].position();
    b = farthest_from(origin);
    simplex.length = length(points[b].position() - origin);
    if (simplex.length == 0) return simplex;

    const Vector axis = normalize(points[b].position() - origin);
    const auto off_axis = [&](const LatticePoint& p) {
        return length_squared(cross(p.position() - origin, axis));
    };
    c = best_point(points, off_axis);
    simplex.width = std::sqrt(off_axis(points[c]));
    if (simplex.width < 1) return simplex;  // So little may be only the rounding of `axis`.

    const LatticePlane base(points[a], points[b], points[c]);
    d = best_point(points, [&](const LatticePoint& p) { return std::abs(base.height(p)); });
    simplex.thickness = std::abs(base.height(points[d]));
    if (base.height(points[d]) > 0) std::swap(a, b);
    return simplex;
}

TriangleHull quickhull(std::span<const LatticePoint> points, const Simplex& simplex,
                       std::uint32_t max_vertices) {
    Builder builder(points, simplex);
    builder.grow(max_vertices);
    return builder.finish();
}

}  // namespace cairn::core::cooking
