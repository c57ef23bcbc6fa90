/// Meshes that show colliders, for bodies that have none of their own.
#pragma once

#include <span>

#include "scene/affine.hpp"

namespace cairn::core::scene {

struct BareCollider {
    NodeIndex node = 0;
    Shape shape{};
    Affine in_node{}, in_world{};
    Motion motion = Motion::Static;
    std::uint32_t body = 0;  ///< Chooses among the colours.
};

/// Each goes on its collider's node if it can, and else on a new one below. Equal ones are shared.
void add_stand_ins(SceneDesc& desc, std::span<const BareCollider> colliders);

}  // namespace cairn::core::scene
