#include "samples.hpp"

#include <array>
#include <utility>

#include "world/vectors.hpp"

namespace cairn::test {
namespace {

using u32 = std::uint32_t;

void add_sheet(Soup& soup, u32 columns, u32 rows, const std::function<Vec3(u32, u32)>& vertex) {
    const u32 first = u32(soup.vertices.size());
    for (u32 z = 0; z <= rows; ++z) {
        for (u32 x = 0; x <= columns; ++x) soup.vertices.push_back(vertex(x, z));
    }
    for (u32 z = 0; z < rows; ++z) {
        for (u32 x = 0; x < columns; ++x) {
            const u32 near = first + z * (columns + 1) + x, far = near + columns + 1;
            soup.indices.insert(soup.indices.end(), {near, far, far + 1, near, far + 1, near + 1});
        }
    }
}

std::array<Vec3, 3> corners_at(const Soup& soup, std::size_t i) {
    return {soup.vertices[soup.indices[i]], soup.vertices[soup.indices[i + 1]],
            soup.vertices[soup.indices[i + 2]]};
}

}  // namespace

void Soup::add(Vec3 a, Vec3 b, Vec3 c) {
    for (const Vec3 corner : {a, b, c}) {
        indices.push_back(u32(vertices.size()));
        vertices.push_back(corner);
    }
}

float hills(float x, float z) {
    return 0.3f * std::sin(2 * x) * std::cos(1.7f * z) + 0.05f * std::sin(7 * x + 5 * z);
}

HeightFieldDesc field_desc(u32 cells, float cell_width, const Relief& relief) {
    HeightFieldDesc desc = {.columns = cells + 1, .rows = cells + 1};
    const auto place = [&](u32 i) { return cell_width * (float(i) - float(cells) / 2); };
    for (u32 z = 0; z <= cells; ++z) {
        for (u32 x = 0; x <= cells; ++x) desc.heights.push_back(relief(place(x), place(z)));
    }
    return desc;
}

Terrain terrain(HeightFieldDesc desc, float cell_width) {
    return {HeightField(std::move(desc)), {cell_width, 1, cell_width}};
}

Soup soup_of(const Terrain& terrain) {
    const HeightFieldDesc& desc = terrain.field.description();
    Soup soup;
    add_sheet(soup, desc.columns - 1, desc.rows - 1, [&](u32 x, u32 z) {
        return times(terrain.scale,
                     {float(x) - float(desc.columns - 1) / 2, desc.heights[z * desc.columns + x],
                      float(z) - float(desc.rows - 1) / 2});
    });
    for (std::size_t i = 0; i < 6 * desc.cells.size(); ++i) {
        if (desc.cells[i / 6] == HeightFieldDesc::hole) soup.indices[i] = 0;
    }
    return soup;
}

Soup grid_soup(u32 cells, float cell_width, const Relief& relief) {
    return soup_of(terrain(field_desc(cells, cell_width, relief), cell_width));
}

Soup unshared(const Soup& soup) {
    Soup result;
    for (std::size_t i = 0; i < soup.indices.size(); i += 3) {
        const auto [a, b, c] = corners_at(soup, i);
        result.add(a, b, c);
    }
    return result;
}

Soup with_slivers(const Soup& soup) {
    Soup result;
    for (std::size_t i = 0; i < soup.indices.size(); i += 3) {
        const auto [a, b, c] = corners_at(soup, i);
        const float share = std::array{0.0f, 1e-5f, 0.5f, 1e-3f, 0.0f, 1e-4f, 0.3f}[i / 3 % 7];
        const Vec3 cut = b + share * (c - b);
        result.add(a, b, cut);
        result.add(a, cut, c);
        if (i % 2 == 0) result.add(b, c, cut);
    }
    return result;
}

Soup box_soup(Vec3 size, u32 cells) {
    Soup soup;
    const auto place = [&](u32 i) { return (float(i) - float(cells) / 2) / float(cells); };
    for (const float side : {-1.0f, 1.0f}) {
        add_sheet(soup, cells, cells, [&](u32 u, u32 v) {
            return times(size, {place(u), side / 2, side * place(v)});
        });
        add_sheet(soup, cells, cells, [&](u32 u, u32 v) {
            return times(size, {side * place(v), place(u), side / 2});
        });
        add_sheet(soup, cells, cells, [&](u32 u, u32 v) {
            return times(size, {side / 2, side * place(v), place(u)});
        });
    }
    return soup;
}

Soup ring_soup(float radius, float tube_radius, u32 around, u32 across) {
    Soup soup;
    add_sheet(soup, across, around, [&](u32 u, u32 v) {
        const float tilt = -2 * pi * float(u % across) / float(across);
        return (radius + tube_radius * std::cos(tilt)) * heading(2 * pi * float(v % around) / float(around)) +
               Vec3{0, tube_radius * std::sin(tilt), 0};
    });
    return soup;
}

}  // namespace cairn::test
