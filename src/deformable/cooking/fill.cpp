#include "deformable/cooking/fill.hpp"

#include <string>

#include "geometry/cooking/sdf.hpp"
#include "geometry/inside.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core::cooking {
namespace {

constexpr u32 max_fill_resolution = 64;
/// The distances are sampled so much more finely than the lattice, and so far beyond it.
constexpr u32 samples_per_cell = 3;
constexpr u32 sample_padding = 3;
/// In cells: a part that is nowhere deeper than this is too thin for the middles of tetrahedra to find.
constexpr double thin_depth = 0.35;
constexpr u32 fitting_rounds = 6;
/// Fitting leaves each tetrahedron this share of its volume.
constexpr double least_volume_share = 0.4;

/// Signed distances to the mesh, in a space where the lattice's cells are unit cubes.
class LatticeField {
public:
    LatticeField(const MeshParts& mesh, const Extent& box, const std::array<u32, 3>& cells) {
        const Vector size = box.size();
        const Vector scale =
            samples_per_cell * Vector{cells[0] / size.x, cells[1] / size.y, cells[2] / size.z};
        const auto place = [&](u32 vertex) {
            const Vec3 v = mesh.vertices[vertex];
            return times(scale, Vector{v.x, v.y, v.z} - box.low) + padding;
        };
        std::vector<SdfTriangle> triangles;
        triangles.reserve(mesh.triangles.size());
        for (const LinkedTriangle& t : mesh.triangles)
            triangles.push_back({place(t.corners[0]), place(t.corners[1]), place(t.corners[2])});
        for (std::size_t k = 0; k < 3; ++k)
            grid_.nodes[k] = cells[k] * samples_per_cell + 2 * sample_padding + 1;
        distances_ = signed_distances(grid_, triangles);
    }

    [[nodiscard]] double at(Vector point) const {
        std::array<u32, 3> cell = {};
        std::array<double, 3> share = {};
        for (u32 k = 0; k < 3; ++k) {
            const double place =
                std::clamp(along(samples_per_cell * point + padding, k), 0.0, grid_.nodes[k] - 1.001);
            cell[k] = u32(place);
            share[k] = place - cell[k];
        }
        double sum = 0;
        for (u32 corner = 0; corner < 8; ++corner) {
            double weight = 1;
            for (u32 k = 0; k < 3; ++k) weight *= (corner >> k & 1) != 0 ? share[k] : 1 - share[k];
            sum += weight * distances_[grid_.node_at(cell[0] + (corner & 1), cell[1] + (corner >> 1 & 1),
                                                     cell[2] + (corner >> 2))];
        }
        return sum / samples_per_cell;
    }

    [[nodiscard]] Vector way_to_surface(Vector p) const {
        const auto slope = [&](Vector step) { return at(p + 0.2 * step) - at(p - 0.2 * step); };
        const Vector gradient = {slope({1, 0, 0}), slope({0, 1, 0}), slope({0, 0, 1})};
        return length(gradient) > 0.05 ? -at(p) * normalize(gradient) : Vector{};
    }

    /// Over the samples of the cell at this corner, and so many more on each side.
    [[nodiscard]] double least_near(Vector corner, u32 more) const {
        const Vector first = samples_per_cell * corner + padding;
        const u32 width = samples_per_cell + 1 + 2 * more;
        float least = huge;
        for (u32 i = 0; i < width * width * width; ++i)
            least = min(least, distances_[grid_.node_at(u32(first.x) - more + i % width,
                                                        u32(first.y) - more + i / width % width,
                                                        u32(first.z) - more + i / width / width)]);
        return least / samples_per_cell;
    }

private:
    static constexpr Vector padding = {sample_padding, sample_padding, sample_padding};

    SdfGrid grid_ = {{}, {}, 1};
    std::vector<float> distances_;
};

/// With only the vertices that they use.
Draft keep_inside(const MeshSource& lattice, const LatticeField& field) {
    Draft kept;
    std::vector<u32> renumbered(lattice.vertices.size(), none);
    bool is_thin = false;
    for (std::size_t element = 0; element < lattice.elements(); ++element) {
        const auto corners = std::span(lattice.indices).subspan(4 * element, 4);
        Vector middle;
        for (const u32 corner : corners) middle = middle + widen(lattice.vertices[corner]) / 4;
        if (element % 5 == 0) {
            const Vector cell = {std::floor(middle.x), std::floor(middle.y), std::floor(middle.z)};
            is_thin = field.least_near(cell, 0) < 0.5 / samples_per_cell &&
                      field.least_near(cell, sample_padding) > -thin_depth;
        }
        if (!is_thin && field.at(middle) > 0) continue;
        for (const u32 corner : corners) {
            if (renumbered[corner] == none) {
                renumbered[corner] = u32(kept.points.size());
                kept.points.push_back(widen(lattice.vertices[corner]));
            }
            kept.indices.push_back(renumbered[corner]);
        }
    }
    return kept;
}

/// Each round takes each vertex of the boundary half of the way, or less if a tetrahedron would be squashed.
void fit_boundary(Draft& solid, const LatticeField& field) {
    draft_solid(solid);
    std::vector<std::vector<u32>> around(solid.points.size());
    std::vector<bool> is_outer(solid.points.size());
    for (const GeometryCell& face : solid.faces)
        is_outer[face.x] = is_outer[face.y] = is_outer[face.z] = true;
    const auto volume = [&](u32 element) {
        const auto corner = [&](std::size_t k) {
            return solid.points[solid.indices[4 * std::size_t{element} + k]];
        };
        return signed_volume(corner(0), corner(1), corner(2), corner(3));
    };
    std::vector<double> least(solid.indices.size() / 4);
    for (u32 element = 0; element < least.size(); ++element)
        least[element] = least_volume_share * volume(element);
    for (u32 i = 0; i < solid.indices.size(); ++i) around[solid.indices[i]].push_back(i / 4);

    for (u32 round = 0; round < fitting_rounds; ++round) {
        for (std::size_t vertex = 0; vertex < solid.points.size(); ++vertex) {
            if (!is_outer[vertex]) continue;
            const Vector start = solid.points[vertex], way = field.way_to_surface(start);
            for (const double share : {0.5, 0.25, 0.1, 0.0}) {
                solid.points[vertex] = start + share * way;
                if (std::ranges::all_of(around[vertex],
                                        [&](u32 element) { return volume(element) >= least[element]; }))
                    break;
            }
        }
    }
}

}  // namespace

MeshSource lattice_in(const Extent& box, const std::array<u32, 3>& cells) {
    MeshSource mesh = {ElementKind::Tetrahedron};
    const u32 row = cells[0] + 1, layer = row * (cells[1] + 1);
    const Vector size = box.size();
    for (u32 node = 0; node < layer * (cells[2] + 1); ++node) {
        const u32 x = node % row, y = node % layer / row, z = node / layer;
        mesh.vertices.push_back(
            narrow(box.low + Vector{size.x * x / cells[0], size.y * y / cells[1], size.z * z / cells[2]}));
        if (x == cells[0] || y == cells[1] || z == cells[2]) continue;
        // Neighbours are mirror images, so that the diagonals of their sides agree.
        const u32 mirror = (x + y + z) % 2;
        for (const u32 unmirrored : {0, 3, 5, 6, 1, 0, 3, 5, 2, 0, 3, 6, 4, 0, 5, 6, 7, 3, 5, 6}) {
            const u32 corner = unmirrored ^ mirror;
            mesh.indices.push_back(node + (corner & 1) + (corner >> 1 & 1) * row + (corner >> 2) * layer);
        }
    }
    return mesh;
}

MeshSource fill_mesh(std::span<const cairn::Vec3> vertices, std::span<const u32> indices, u32 resolution) {
    if (resolution < 1 || resolution > max_fill_resolution)
        refuse("resolution must be from 1 to " + std::to_string(max_fill_resolution) + ", got " +
               std::to_string(resolution));
    const TriangleMesh closed(vertices, indices);
    if (!closed.is_closed())
        refuse("only a closed mesh can be filled, with all its triangles wound the same way");
    const MeshParts parts = parts_of(*cooked_of(closed));

    Extent box;
    for (const Vec3& v : parts.vertices) box.include({v.x, v.y, v.z});
    const Vector size = box.size();
    const double width = along(size, box.longest_axis()) / resolution;
    std::array<u32, 3> cells = {};
    for (u32 k = 0; k < 3; ++k) cells[k] = max(u32(std::lround(along(size, k) / width)), 1u);

    const LatticeField field(parts, box, cells);
    const Vector count = {double(cells[0]), double(cells[1]), double(cells[2])};
    Draft solid = keep_inside(lattice_in({{}, count}, cells), field);
    if (solid.indices.empty())
        refuse("the mesh is too thin to fill at a resolution of " + std::to_string(resolution));
    fit_boundary(solid, field);

    MeshSource mesh = {.kind = ElementKind::Tetrahedron,
                       .indices = std::move(solid.indices),
                       .skin_vertices = {vertices.begin(), vertices.end()},
                       .skin_indices = {indices.begin(), indices.end()}};
    for (const Vector p : solid.points)
        mesh.vertices.push_back(narrow(box.low + times(size, {p.x / count.x, p.y / count.y, p.z / count.z})));
    return mesh;
}

}  // namespace cairn::core::cooking
