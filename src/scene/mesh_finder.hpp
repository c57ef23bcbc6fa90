#pragma once

#include <vector>

#include "scene/resolver.hpp"

namespace cairn::core::scene {

/// Geometry for one collider.
struct FoundMesh {
    ShapeCache::Entry shape{};
    NodeIndex source = 0;
    Placement placement{};  ///< In the rigid frame of the collider's node.
};

/// The meshes that a collider takes. `frame` is its own placement in its node's rigid frame.
FoundMesh find_mesh(const Resolver& scene, NodeIndex node, std::uint32_t mesh, const Placement& frame);
std::vector<FoundMesh> find_meshes(const Resolver& scene, NodeIndex node, const FromNode& from, bool trigger,
                                   const Placement& frame);

/// What `Fit::Auto` makes of a mesh that one of the node's colliders took.
Fit choose_fit(const Resolver& scene, NodeIndex node, const NodeCollider& collider, const FoundMesh& found);

}  // namespace cairn::core::scene
