/// What is drawn of a deformable.
#include "deformable/cooking/draft.hpp"

namespace cairn::core::cooking {
namespace {

constexpr u32 tube_sides = 8;

/// Finds the tetrahedra near a point.
class TetrahedronGrid {
public:
    explicit TetrahedronGrid(const Draft& draft) : draft_(draft) {
        const std::size_t count = draft.indices.size() / 4;
        for (const Vector point : draft.points) extent_.include(point);
        width_ = along(extent_.size(), extent_.longest_axis());
        while (4 * cells_at(width_ / 2) <= count) width_ /= 2;
        last_ = place_of(extent_.high, {1 << 30, 1 << 30, 1 << 30});
        cells_.resize(cells_at(width_));
        for (u32 element = 0; element < count; ++element) {
            Extent box;
            for (u32 k = 0; k < 4; ++k) box.include(corner(element, k));
            for_each_cell(place_of(box.low, last_), place_of(box.high, last_),
                          [&](std::size_t cell) { cells_[cell].push_back(element); });
        }
    }

    /// Of the tetrahedra in the nearest cells that have any, the one that the point is least outside.
    [[nodiscard]] SkinVertex embed(Vector point) const {
        const Place middle = place_of(point, last_);
        SkinVertex best = {};
        double least = 1e300;
        for (int reach = 0; least == 1e300; reach = 2 * reach + 1) {
            Place low = {}, high = {};
            for (std::size_t k = 0; k < 3; ++k) {
                low[k] = std::max(middle[k] - reach, 0);
                high[k] = std::min(middle[k] + reach, last_[k]);
            }
            for_each_cell(low, high, [&](std::size_t cell) {
                for (const u32 element : cells_[cell]) try_element(element, point, best, least);
            });
        }
        return best;
    }

private:
    using Place = std::array<int, 3>;

    [[nodiscard]] std::size_t cells_at(double width) const {
        const Vector size = extent_.size() / width;
        return (std::size_t(size.x) + 1) * (std::size_t(size.y) + 1) * (std::size_t(size.z) + 1);
    }

    [[nodiscard]] Place place_of(Vector point, const Place& last) const {
        Place place = {};
        for (u32 k = 0; k < 3; ++k)
            place[k] = int(std::clamp(along(point - extent_.low, k) / width_, 0.0, double(last[k])));
        return place;
    }

    template <class Visit>
    void for_each_cell(const Place& low, const Place& high, const Visit& visit) const {
        for (int z = low[2]; z <= high[2]; ++z) {
            for (int y = low[1]; y <= high[1]; ++y) {
                for (int x = low[0]; x <= high[0]; ++x)
                    visit((std::size_t(z) * (last_[1] + 1) + y) * (last_[0] + 1) + x);
            }
        }
    }

    [[nodiscard]] Vector corner(u32 element, u32 k) const {
        return draft_.points[draft_.indices[4 * std::size_t{element} + k]];
    }

    void try_element(u32 element, Vector p, SkinVertex& best, double& least) const {
        const Vector a = corner(element, 0), b = corner(element, 1), c = corner(element, 2),
                     d = corner(element, 3);
        const double whole = signed_volume(a, b, c, d);
        const std::array w = {signed_volume(p, b, c, d) / whole, signed_volume(a, p, c, d) / whole,
                              signed_volume(a, b, p, d) / whole, signed_volume(a, b, c, p) / whole};
        const double spread = std::abs(w[0]) + std::abs(w[1]) + std::abs(w[2]) + std::abs(w[3]);
        if (spread >= least) return;
        least = spread;
        const u32* corners = &draft_.indices[4 * std::size_t{element}];
        best = {{corners[0], corners[1], corners[2], corners[3]}, float_cell(w[0], w[1], w[2], w[3])};
    }

    const Draft& draft_;
    Extent extent_;
    double width_;
    Place last_{};
    std::vector<std::vector<u32>> cells_;
};

}  // namespace

void skin_with_faces(Draft& draft, std::span<const u32> particle_of, bool tears) {
    std::vector<u32> vertex_of(draft.points.size(), none);
    for (const GeometryCell& face : draft.faces)
        vertex_of[face.x] = vertex_of[face.y] = vertex_of[face.z] = 0;
    for (const u32 particle : particle_of) {
        if (vertex_of[particle] == none) continue;
        vertex_of[particle] = u32(draft.skin_vertices.size());
        draft.skin_vertices.push_back({{particle, particle, particle, particle}, float_cell(1, 0, 0, 0)});
    }
    draft.skin_triangles.resize(draft.faces.size());
    for (u32 face = 0; face < draft.faces.size(); ++face) {
        const auto [a, b, c, number] = draft.faces[face];
        if (!tears) {
            draft.skin_triangles[face] = {vertex_of[a], vertex_of[b], vertex_of[c], none};
            continue;
        }
        const u32* given = &draft.indices[3 * std::size_t{number}];
        draft.skin_triangles[number] = {vertex_of[given[0]], vertex_of[given[1]], vertex_of[given[2]], face};
    }
}

void skin_with_mesh(Draft& draft, std::span<const cairn::Vec3> vertices, std::span<const u32> indices) {
    const TetrahedronGrid grid(draft);
    for (const cairn::Vec3 vertex : vertices) draft.skin_vertices.push_back(grid.embed(widen(vertex)));
    for (std::size_t i = 0; i < indices.size(); i += 3)
        draft.skin_triangles.push_back({indices[i], indices[i + 1], indices[i + 2], none});
}

/// A vertex has a point, the frames on either side, and in place of weights its direction in those.
void skin_with_tube(Draft& draft) {
    const auto points = u32(draft.points.size());
    const auto add_vertex = [&](u32 point, float x, float y, float z) {
        draft.skin_vertices.push_back(
            {{point, points + max(point, 1u) - 1, points + min(point, points - 2), 0},
             float_cell(x, y, z, 0)});
    };
    for (u32 point = 0; point < points; ++point) {
        for (u32 side = 0; side < tube_sides; ++side) {
            const SinCos way = sin_cos(2 * pi * float(side) / tube_sides);
            add_vertex(point, 0, way.cos, way.sin);
        }
    }
    add_vertex(0, -1, 0, 0);
    add_vertex(points - 1, 1, 0, 0);

    const u32 caps = points * tube_sides;
    std::vector<GeometryCell>& triangles = draft.skin_triangles;
    for (u32 face = 0; face + 1 < points; ++face) {
        for (u32 side = 0; side < tube_sides; ++side) {
            const u32 a = face * tube_sides + side, b = face * tube_sides + (side + 1) % tube_sides;
            triangles.insert(triangles.end(),
                             {{a, b, b + tube_sides, face}, {a, b + tube_sides, a + tube_sides, face}});
            if (face == 0) triangles.push_back({caps, b, a, face});
            if (face + 2 == points) triangles.push_back({caps + 1, a + tube_sides, b + tube_sides, face});
        }
    }
}

}  // namespace cairn::core::cooking
