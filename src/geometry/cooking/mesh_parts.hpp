/// What cooking finds out about a triangle mesh, apart from how it is laid out. Snapshots keep this.
#pragma once

#include "geometry/cooked.hpp"
#include "geometry/cooking/mesh_topology.hpp"

namespace cairn::core::cooking {

struct MeshParts {
    std::vector<Vec3> vertices;             ///< Welded.
    std::vector<LinkedTriangle> triangles;  ///< Leaf by leaf. Those of a closed mesh face outwards.
    std::vector<GeometryCell> nodes;        ///< Of the search tree.
    Aabb bounds{};
    Vec3 center{};
    float reach = 0;
    float half_thickness = 0;
    std::vector<GeometryCell> sdf{};  ///< As in geometry/sdf_layout.hpp, if it has one.
};

MeshParts parts_of(const CookedMesh& mesh);

/// Puts a mesh together again. Throws `InvalidArgument` for parts that would lead a search astray.
CookedMesh reassemble(std::span<const cairn::Vec3> vertices, std::span<const u32> indices,
                      MeshOptions options, const MeshParts& parts);

}  // namespace cairn::core::cooking
