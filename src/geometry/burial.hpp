/// Shapes that lie inside a distance field or among solid voxels, where triangles cannot show the way out.
#pragma once

#include "geometry/mesh_layout.hpp"

namespace cairn::core {

/// From a point to the surface.
struct Escape {
    bool needed;
    Vec3 normal;
    float depth;
    u32 material;  ///< As from `triangle_material`.
};

CAIRN_INLINE Escape no_escape() { return {false, splat(0.0f), 0.0f, none}; }

/// The shortest of the six ways along the grid's axes.
CAIRN_INLINE Escape escape_from_voxels(const MeshLayout& mesh, const Vec3& point, Geometry geometry) {
    const VoxelLayout grid = mesh.voxels();
    const Vec3 place = reciprocal(mesh.scale) * point;
    if (!(smallest(place) >= 0.0f && largest(place - grid.size.corner()) < 0.0f)) return no_escape();
    const Voxel start = voxel_holding(place);
    const u32 value = grid.value_at(start, geometry);
    if (value == 0u) return no_escape();

    Escape best = {true, splat(0.0f), huge, mesh.material_cell(value - 1u)};
    const Vec3 off_center = place - start.corner() - splat(0.5f);
    for (u32 steps = 1u; float(steps - 1u) * smallest(mesh.scale) < best.depth; ++steps) {
        for (u32 face = 0u; face < faces_per_voxel; ++face) {
            const Vec3 way = face_direction(face);
            const float depth =
                (float(steps) - 0.5f - dot(way, off_center)) * component(mesh.scale, face / 2u);
            if (depth < best.depth && grid.value_at(start.moved(float(steps) * way), geometry) == 0u)
                best = {true, way, depth, best.material};
        }
    }
    return best;
}

/// For the middle of a shape with this inner radius. Only these two kinds of mesh know their insides.
CAIRN_INLINE Escape escape_from(const MeshLayout& mesh, const Vec3& point, float radius, Geometry geometry) {
    if (mesh.is_voxels()) return escape_from_voxels(mesh, point, geometry);
    if (!mesh.has_sdf()) return no_escape();
    const Sdf sdf = mesh.sdf(geometry);
    const Clearance clearance = sdf.clearance(point, geometry);
    // The field may be wrong about the side, and triangles would push a middle that is just inside back in.
    const float doubt = 0.5f * min(sdf.spacing * largest(mesh.scale), radius);
    return {clearance.distance < doubt, clearance.normal, -clearance.distance, none};
}

}  // namespace cairn::core
