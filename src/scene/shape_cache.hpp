#pragma once

#include <array>
#include <cairn/scene_desc.hpp>
#include <map>
#include <memory>
#include <vector>

namespace cairn::core::scene {

class MeshShape;

/// Keeps cooked hulls and meshes, so that equal geometry is cooked once. Skinned, morphed and merged meshes
/// stay as they were first cooked. A copy shares what has been cooked so far.
struct ShapeCache {
    using Entry = std::shared_ptr<const MeshShape>;

    /// Lets those meshes be cooked again. Call it also before using the cache for another description.
    void forget_deformed();

    /// A key keeps its mesh alive, so no other can take its address.
    std::map<std::shared_ptr<const SceneMesh>, Entry> meshes{};
    /// By the geometry that a shape shares, which the copy of the shape keeps alive.
    std::map<const void*, std::pair<cairn::Shape, Entry>> handles{};
    /// The stand-ins for analytic shapes, by their kind and sizes.
    std::map<std::array<float, 4>, Entry> analytic{};

    std::map<std::pair<std::uint32_t, std::vector<float>>, Entry> morphed{};  ///< By mesh and weights.
    std::map<NodeIndex, Entry> shown{};                                       ///< By the node that shows it.
    std::map<std::vector<NodeIndex>, Entry> merged{};  ///< By the top node, and then those of the meshes.
};

}  // namespace cairn::core::scene
