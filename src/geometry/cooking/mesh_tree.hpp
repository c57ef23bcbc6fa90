#pragma once

#include "geometry/cooking/mesh_topology.hpp"
#include "geometry/shape.hpp"

namespace cairn::core::cooking {

/// The search tree of geometry/mesh_layout.hpp. The second half of its nodes are the leaves.
struct MeshTree {
    std::vector<GeometryCell> nodes;
    std::vector<u32> order;  ///< The triangles, leaf by leaf.
};

/// Halves the triangles again and again, across the widest spread of their centres.
MeshTree build_tree(const Topology& mesh, const Aabb& bounds);

}  // namespace cairn::core::cooking
