#pragma once

#include <optional>
#include <vector>

#include "scene/hierarchy.hpp"
#include "scene/notices.hpp"

namespace cairn::core::scene {

/// What a node's parts belong to, as nodes. An inactive node has none.
struct Owners {
    bool active = false;  ///< It and all above it are.
    bool is_body = false;
    bool dormant = false;  ///< It is inactive, and would otherwise be on a body.
    /// The nearest node with a `NodeBody` at or above it.
    std::optional<NodeIndex> mover{};
    /// The body of its solid colliders and joint frames: the mover, or else the nearest solid collider at or
    /// above it.
    std::optional<NodeIndex> body{};
    /// The outermost compound that its triggers are part of, or else the node itself if it has any.
    std::optional<NodeIndex> trigger{};

    /// A trigger that nothing moves is a static body, and so is a whole compound of them.
    [[nodiscard]] std::optional<NodeIndex> body_of(const NodeCollider& collider) const {
        return collider.trigger && !mover ? trigger : body;
    }
};

bool has_solid_collider(const NodeDesc& node);
bool has_trigger(const NodeDesc& node);

/// One for each node of a scene that passed `check`.
std::vector<Owners> find_owners(const SceneDesc& desc, const Hierarchy& hierarchy, Notices& notices);

}  // namespace cairn::core::scene
