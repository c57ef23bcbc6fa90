/// A node tree has no place for soft bodies, cloth and rope, so they go round it.
#pragma once

#include <cairn/scene.hpp>
#include <vector>

namespace cairn::cli {

struct Transplant {
    DeformableDesc desc;
    DeformableState state;
    std::vector<std::optional<NodeIndex>>
        holders;  ///< For each of `state.held`. Bodies become nodes in order.
};

/// Removes them from the world.
std::vector<Transplant> take_deformables(World& world);
/// For a scene that was described from that world.
void plant_deformables(Scene& scene, std::span<const Transplant> transplants);

}  // namespace cairn::cli
