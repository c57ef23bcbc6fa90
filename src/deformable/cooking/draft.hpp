/// A mesh on its way through cooking. Its vertices have been given the numbers of their particles.
#pragma once

#include <algorithm>

#include "deformable/cooking/cooked.hpp"

namespace cairn::core::cooking {

/// Elements of one kind. The first cell of each starts with the particles that it moves.
struct ElementList {
    Element kind;
    u32 particles_each, cells_each;
    std::vector<GeometryCell> cells{};

    [[nodiscard]] u32 size() const { return u32(cells.size() / cells_each); }
    [[nodiscard]] std::array<u32, 4> particles(u32 element) const {
        const GeometryCell& cell = cells[std::size_t{element} * cells_each];
        return {cell.x, cell.y, cell.z, cell.w};
    }
};

struct SkinVertex {
    GeometryCell particles, weights;
};

struct Draft {
    std::vector<Vector> points{};
    std::vector<u32> indices{};
    std::vector<Quat> frames{};      ///< Their particles follow the points'.
    std::vector<double> measures{};  ///< By particle.
    std::vector<GeometryCell> faces{};
    std::vector<ElementList> elements{};
    std::vector<SkinVertex> skin_vertices{};
    std::vector<GeometryCell> skin_triangles{};
};

void check_source(const MeshSource& source);

/// Each adds the frames, measures, faces and elements.
void draft_solid(Draft& draft);
void draft_cloth(Draft& draft, Vector warp);
void draft_rope(Draft& draft);

/// The faces themselves, with the vertices that they use in the mesh's own order.
void skin_with_faces(Draft& draft, std::span<const u32> particle_of, bool tears);
void skin_with_mesh(Draft& draft, std::span<const cairn::Vec3> vertices, std::span<const u32> indices);
void skin_with_tube(Draft& draft);

inline double signed_volume(Vector a, Vector b, Vector c, Vector d) {
    return dot(b - a, cross(c - a, d - a)) / 6;
}

inline GeometryCell float_cell(double x, double y, double z, double w) {
    return {bits_of(float(x)), bits_of(float(y)), bits_of(float(z)), bits_of(float(w))};
}

inline double along(Vector v, u32 axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

struct Extent {
    Vector low{1e300, 1e300, 1e300}, high{-1e300, -1e300, -1e300};

    void include(Vector p) {
        low = {std::min(low.x, p.x), std::min(low.y, p.y), std::min(low.z, p.z)};
        high = {std::max(high.x, p.x), std::max(high.y, p.y), std::max(high.z, p.z)};
    }
    [[nodiscard]] Vector size() const { return high - low; }
    [[nodiscard]] u32 longest_axis() const {
        const Vector s = size();
        return s.x >= std::max(s.y, s.z) ? 0 : s.y >= s.z ? 1 : 2;
    }
};

}  // namespace cairn::core::cooking
