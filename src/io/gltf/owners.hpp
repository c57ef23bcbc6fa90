#pragma once

#include <optional>
#include <vector>

#include "io/gltf/nodes.hpp"
#include "io/gltf/warnings.hpp"

namespace cairn::gltf {

/// What a node's parts belong to, as node indices. All are empty for a node outside the scene.
struct Owners {
    /// The nearest node with a `motion` at or above it.
    std::optional<std::size_t> mover{};
    /// The body of its collider or joint frame: the mover, or else the nearest collider at or above it.
    std::optional<std::size_t> body{};
    /// The outermost compound trigger that its trigger is part of, or else the node itself.
    std::optional<std::size_t> trigger{};
};

/// One for each node.
std::vector<Owners> find_owners(const NodeTree& tree, const Value& node_array, Warnings& warnings);

}  // namespace cairn::gltf
