#pragma once

#include <functional>

#include "scene/resolver.hpp"

namespace cairn::core::scene {

/// What a node's `NodeArticulation` asks for. `place_of` numbers the bodies, by their nodes; those that it
/// gives no place are left out.
IndexedArticulation resolve_articulation(
    const Resolver& scene, NodeIndex node,
    const std::function<std::optional<std::uint32_t>(NodeIndex)>& place_of);

}  // namespace cairn::core::scene
