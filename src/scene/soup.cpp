#include "scene/soup.hpp"

#include "geometry/refusal.hpp"
#include "scene/deform.hpp"

namespace cairn::core::scene {

void Soup::add(std::span<const Vec3> positions, std::span<const std::uint32_t> corners, const Affine& map) {
    const auto first = static_cast<std::uint32_t>(points.size());
    for (const Vec3 position : positions) {
        const Vector point = map * widen(position);
        if (!fits_floats(point)) refuse("a vertex is moved too far");
        points.push_back(narrow(point));
    }
    const std::size_t flip = determinant(map.linear) < 0 ? 1 : 0;
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        for (const std::size_t corner : {i, i + 1 + flip, i + 2 - flip})
            indices.push_back(first + corners[corner]);
    }
}

Extents Soup::extents() const {
    Extents box;
    for (const Vec3 point : points) box.add(widen(point));
    return box;
}

TriangleMesh Soup::cook() const {
    if (indices.empty()) refuse("the mesh has no triangles");
    constexpr std::uint32_t unused = ~0u;
    std::vector<std::uint32_t> places(points.size(), unused), corners = indices;
    std::vector<Vec3> used;
    for (std::uint32_t& corner : corners) {
        if (places[corner] == unused) {
            places[corner] = static_cast<std::uint32_t>(used.size());
            used.push_back(points[corner]);
        }
        corner = places[corner];
    }
    return {used, corners, options};
}

Soup soup_of(const HeightField& field) {
    const HeightFieldDesc& grid = field.description();
    Soup soup{.options = {.materials = grid.materials}};
    for (std::uint32_t row = 0; row < grid.rows; ++row) {
        for (std::uint32_t column = 0; column < grid.columns; ++column) {
            const std::uint32_t near = row * grid.columns + column, far = near + grid.columns;
            soup.points.push_back({float(column) - 0.5f * float(grid.columns - 1), grid.heights[near],
                                   float(row) - 0.5f * float(grid.rows - 1)});
            if (row + 1 == grid.rows || column + 1 == grid.columns) continue;
            const std::uint8_t cell = grid.cells.empty() ? 0 : grid.cells[near - row];
            if (cell == HeightFieldDesc::hole) continue;
            soup.indices.insert(soup.indices.end(), {near, far, far + 1, near, far + 1, near + 1});
            if (!grid.materials.empty())
                soup.options.triangle_materials.resize(soup.indices.size() / 3, cell);
        }
    }
    return soup;
}

Soup soup_of(const SceneMesh& mesh, std::span<const float> weights, std::span<const Affine> palette) {
    Soup soup;
    for (const Primitive& primitive : mesh.primitives)
        soup.add(deform(primitive, weights, palette).positions, primitive.indices);
    return soup;
}

}  // namespace cairn::core::scene
