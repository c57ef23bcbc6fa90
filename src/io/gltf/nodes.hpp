#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/gltf/affine.hpp"
#include "io/gltf/document.hpp"

namespace cairn::gltf {

/// A node's world transform, split into what a rigid body can take and what its shapes must absorb:
///     world point = position + rotation · stretch · (mirror ∘ local point)
struct Placement {
    Vector position{};
    Matrix rotation{};
    Matrix stretch{};        ///< Diagonal and not negative, unless the node is sheared.
    Vector mirror{1, 1, 1};  ///< The signs of the scales on the way from the root.

    [[nodiscard]] Matrix linear() const { return rotation * stretch * scaling(mirror); }
};

struct Node {
    Value json;
    std::size_t index = 0;
    std::optional<std::size_t> parent{};
    Placement world{};

    [[nodiscard]] std::string name() const { return json["name"] ? json["name"].text() : ""; }
    /// The node's pointer and name, for messages.
    [[nodiscard]] std::string label() const;
};

struct NodeTree {
    std::vector<Node> nodes;
    /// The default scene's nodes, parents before children. With no scenes in the file, all nodes.
    std::vector<std::size_t> scene{};
};

/// Fails unless the nodes form a forest.
NodeTree read_nodes(const Document& document);

}  // namespace cairn::gltf
