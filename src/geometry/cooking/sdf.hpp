/// Gives a closed mesh the distance field of geometry/sdf_layout.hpp. A browser downloads this code only on
/// request.
#pragma once

#include "geometry/cooking/mesh_parts.hpp"
#include "geometry/cooking/precise.hpp"

namespace cairn::core::cooking {

/// These throw `InvalidArgument`, the last for a stored field that would lead a kernel astray.
void check_sdf_options(const MeshOptions& options);
std::vector<GeometryCell> cook_sdf(const MeshParts& mesh, u32 resolution);
void check_sdf(const MeshParts& mesh);

/// The nodes of a field. In its own units they lie at the whole numbers from zero.
struct SdfGrid {
    std::array<u32, 3> nodes;
    Vec3 origin;
    float spacing;

    [[nodiscard]] std::size_t node_count() const { return std::size_t{nodes[0]} * nodes[1] * nodes[2]; }
    [[nodiscard]] u32 node_at(u32 x, u32 y, u32 z) const { return (z * nodes[1] + y) * nodes[0] + x; }
    [[nodiscard]] Vector place_of(u32 node) const {
        const u32 row = node / nodes[0], layer = row / nodes[1];
        return {double(node % nodes[0]), double(row % nodes[1]), double(layer)};
    }
    [[nodiscard]] Vec3 in_mesh(Vector place) const {
        return {float(origin.x + spacing * place.x), float(origin.y + spacing * place.y),
                float(origin.z + spacing * place.z)};
    }
};

/// In the grid's units, and facing outwards.
using SdfTriangle = std::array<Vector, 3>;

/// For each node, in the grid's units. Where closed parts overlap, it is that of their union.
std::vector<float> signed_distances(const SdfGrid& grid, std::span<const SdfTriangle> triangles);

struct SdfSample {
    Vector place;
    Vector axis;
    double cosine;  ///< Between the axis and the normal nearby that is farthest from it.
};

/// About one for each cube of this width that the surface passes through, on a corner or an edge if it can.
std::vector<SdfSample> sample_surface(std::span<const SdfTriangle> triangles, double width);

/// Halves a triangle across its longest side until none is longer than `longest`.
inline void for_each_small_part(const SdfTriangle& whole, double longest, const auto& visit) {
    std::vector<SdfTriangle> waiting = {whole};
    while (!waiting.empty()) {
        SdfTriangle t = waiting.back();
        waiting.pop_back();
        const auto side = [&](std::size_t k) { return length_squared(t[(k + 1) % 3] - t[k]); };
        const std::size_t first = side(0) >= std::max(side(1), side(2)) ? 0 : side(1) >= side(2) ? 1 : 2;
        if (side(first) <= longest * longest) {
            visit(t);
            continue;
        }
        const Vector a = t[first], b = t[(first + 1) % 3], c = t[(first + 2) % 3];
        waiting.insert(waiting.end(), {{a, (a + b) / 2, c}, {(a + b) / 2, b, c}});
    }
}

}  // namespace cairn::core::cooking
