/// What a `DeformableMesh` shares.
#pragma once

#include <array>
#include <cairn/deformable.hpp>
#include <memory>
#include <span>
#include <vector>

#include "deformable/mesh_tables.hpp"
#include "geometry/cooking/precise.hpp"

namespace cairn::core {

/// All that a mesh is cooked from. Snapshots keep this.
struct MeshSource {
    ElementKind kind = ElementKind::Triangle;
    std::vector<cairn::Vec3> vertices{};
    std::vector<u32> indices{};
    cairn::Vec3 warp{};
    std::vector<cairn::Vec3> skin_vertices{};
    std::vector<u32> skin_indices{};

    [[nodiscard]] u32 corners() const { return 4 - u32(kind); }
    [[nodiscard]] u32 elements() const { return u32(indices.size() / corners()); }

    friend bool operator==(const MeshSource&, const MeshSource&) = default;
};

struct CookedDeformable {
    MeshSource source;
    std::vector<GeometryCell> cells{};
    MeshTables tables{};             ///< As if the cells began the geometry buffer.
    std::vector<u32> particle_of{};  ///< By the mesh's own number: its vertices, and then a rope's segments.

    [[nodiscard]] MeshView view() const { return {tables, {const_cast<GeometryCell*>(cells.data())}}; }
    [[nodiscard]] u32 blocks() const {
        return max(divide_up(tables.particles, block_particles), divide_up(tables.faces, block_faces));
    }
    [[nodiscard]] u32 skin_blocks() const {
        return max(divide_up(tables.skin_vertices, block_particles),
                   divide_up(tables.skin_triangles, block_faces));
    }
};

/// Throws `InvalidArgument`, and names the vertex or the element.
DeformableMesh cook_deformable(MeshSource source);

}  // namespace cairn::core
