#include "continuum/filling.hpp"

#include <cmath>
#include <functional>

#include "deformable/contact/clearance.hpp"
#include "geometry/bounds.hpp"
#include "geometry/cooked.hpp"
#include "geometry/cooking/sdf.hpp"
#include "geometry/inside.hpp"
#include "geometry/packing.hpp"
#include "geometry/refusal.hpp"

namespace cairn::core {
namespace {

using cooking::SdfGrid;

/// With the three layers to spare on each side that `signed_distances` needs.
SdfGrid lattice_around(const Aabb& box, float spacing) {
    const Vec3 size = (1 / spacing) * (box.high - box.low);
    const Vec3 counts =
        max({std::round(size.x), std::round(size.y), std::round(size.z)}, splat(1)) + splat(6);
    if (!(counts.x * counts.y * counts.z <= 4.0f * max_motes))
        refuse("the shape is too large to fill with particles " + text_of(spacing) + " m apart");
    return {{u32(counts.x), u32(counts.y), u32(counts.z)},
            0.5f * (box.low + box.high - spacing * (counts - splat(1))),
            spacing};
}

std::vector<Vec3> nodes_where(const SdfGrid& grid,
                              const std::function<bool(u32 node, const Vec3& point)>& is_inside) {
    std::vector<Vec3> points;
    for (u32 node = 0; node < grid.node_count(); ++node) {
        const Vec3 point = grid.in_mesh(grid.place_of(node));
        if (is_inside(node, point)) points.push_back(point);
    }
    if (points.empty())
        refuse("the shape is too thin to hold particles " + text_of(grid.spacing) + " m apart");
    return points;
}

std::vector<Vec3> points_in_mesh(const CookedMesh& mesh, const Vec3& scale, float spacing) {
    if (mesh.half_thickness == 0) refuse("only a closed mesh can be filled with particles");
    const SdfGrid grid = lattice_around({scale * mesh.bounds.low, scale * mesh.bounds.high}, spacing);
    std::vector<cooking::SdfTriangle> triangles(mesh.indices.size() / 3);
    for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
        const cairn::Vec3 v = mesh.vertices[mesh.indices[i]];
        const Vec3 place = (1 / spacing) * (scale * Vec3{v.x, v.y, v.z} - grid.origin);
        triangles[i / 3][i % 3] = {place.x, place.y, place.z};
    }
    const std::vector<float> distances = cooking::signed_distances(grid, triangles);
    return nodes_where(grid, [&](u32 node, const Vec3& /*point*/) { return distances[node] < 0; });
}

std::vector<Vec3> points_in_voxels(const CookedVoxels& voxels, const Vec3& scale, float spacing) {
    const SdfGrid grid = lattice_around({splat(0), scale * voxels.layout.size.corner()}, spacing);
    return nodes_where(grid, [&](u32 /*node*/, const Vec3& point) {
        return smallest(point) >= 0 && voxels.value_at(voxel_holding(reciprocal(scale) * point)) != 0;
    });
}

}  // namespace

std::vector<Vec3> points_within(const cairn::Shape& shape, float spacing) {
    const Shape record = make_shape(shape, 0);
    if (const auto* mesh = std::get_if<Mesh>(&shape))
        return points_in_mesh(*cooked_of(mesh->mesh), record.size, spacing);
    if (const auto* voxels = std::get_if<Voxels>(&shape))
        return points_in_voxels(*cooked_of(voxels->grid), record.size, spacing);
    if (record.kind == ShapeKind::Plane || record.kind == ShapeKind::Mesh)
        refuse("a plane or a terrain cannot be filled with particles");

    std::vector<GeometryCell> cells = pack_geometry(shape);
    const Geometry geometry = {cells.data()};
    const SdfGrid grid = lattice_around(shape_bounds(record, {no_rotation(), splat(0)}, geometry), spacing);
    return nodes_where(grid, [&](u32 /*node*/, const Vec3& point) {
        return convex_clearance(record, point, geometry).distance < 0;
    });
}

}  // namespace cairn::core
