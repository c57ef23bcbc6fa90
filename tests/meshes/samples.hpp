/// Meshes and height fields for tests.
#pragma once

#include <cairn/shape.hpp>
#include <functional>
#include <vector>

namespace cairn::test {

struct Soup {
    std::vector<Vec3> vertices;
    std::vector<std::uint32_t> indices;

    /// With vertices of its own.
    void add(Vec3 a, Vec3 b, Vec3 c);
    [[nodiscard]] Mesh shape(Vec3 scale = {1, 1, 1}) const {
        return {TriangleMesh(vertices, indices), scale};
    }
};

/// The height at x and z, which are in metres from the middle.
using Relief = std::function<float(float, float)>;

inline float level(float /*x*/, float /*z*/) { return 0; }
/// Hills about 3 m apart.
float hills(float x, float z);

HeightFieldDesc field_desc(std::uint32_t cells, float cell_width, const Relief& relief = level);
Terrain terrain(HeightFieldDesc desc, float cell_width);

/// A field's triangles, in the order of their numbers. Those of holes have no area.
Soup soup_of(const Terrain& terrain);
Soup grid_soup(std::uint32_t cells, float cell_width, const Relief& relief = level);

Soup unshared(const Soup& soup);
/// The same surface, in which some triangles are cut into slivers and leave T-junctions, with triangles of no
/// area among them.
Soup with_slivers(const Soup& soup);

/// Closed, and facing outwards. Each side of the box has `cells` × `cells` squares.
Soup box_soup(Vec3 size, std::uint32_t cells = 1);
/// Closed, about the Y axis.
Soup ring_soup(float radius, float tube_radius, std::uint32_t around = 24, std::uint32_t across = 8);

}  // namespace cairn::test
