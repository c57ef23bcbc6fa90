/// The pieces of `resolve`, which a running scene calls again for whatever changes.
#pragma once

#include <span>
#include <vector>

#include "scene/notices.hpp"
#include "scene/owners.hpp"
#include "scene/placement.hpp"
#include "scene/shape_cache.hpp"

namespace cairn::core::scene {

/// With no colliders yet. It is static unless the node has a `NodeBody`.
BodyDesc resolve_body(const NodeDesc& node, const Placement& placement);
BodyDesc resolve_body(const NodeBody& body, const Placement& placement);

struct ResolvedCollider {
    NodeIndex body = 0;
    std::uint32_t slot = 0;  ///< In the node's `colliders`. A `FromNode` makes any number.
    NodeIndex source = 0;    ///< The node whose mesh a `FromNode` took; otherwise the collider's own.
    ColliderDesc desc{};     ///< In the body's frame.
};

struct ResolvedJoint {
    std::optional<NodeIndex> a{}, b{};  ///< The nodes of its bodies. An empty one is the world.
    std::vector<JointDesc> parts{};     ///< One, unless several limits or drives concern one coordinate.
};

/// A view of a checked scene, which costs nothing to make. Its errors name the node.
struct Resolver {
    const SceneDesc& desc;
    const Hierarchy& hierarchy;
    std::span<const Owners> owners;
    /// Only a node's scale, and its place relative to its body or to the joints of its skin, matter to its
    /// colliders.
    std::span<const Placement> placements;
    ShapeCache& shapes;
    Notices& notices;
    ResolveOptions options{};

    /// All that the node's colliders and triggers make. At a scale of zero, that is nothing.
    [[nodiscard]] std::vector<ResolvedCollider> colliders(NodeIndex node) const;

    /// Whether or not a body is dynamic. It has no parts, and a notice says why, if it cannot ever act.
    [[nodiscard]] ResolvedJoint joint(NodeIndex node, std::uint32_t slot) const;
};

}  // namespace cairn::core::scene
