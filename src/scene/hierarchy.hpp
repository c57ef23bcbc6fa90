#pragma once

#include <cairn/scene_desc.hpp>
#include <span>
#include <vector>

namespace cairn::core::scene {

/// Who is below whom. It holds until a node is added or changes its parent.
class Hierarchy {
public:
    Hierarchy() = default;
    /// Throws unless the nodes form a forest.
    explicit Hierarchy(const SceneDesc& desc);

    /// All nodes, depth first, and siblings by their indices. So parents come before their children.
    [[nodiscard]] std::span<const NodeIndex> order() const { return order_; }
    /// The node and all below it, in that order.
    [[nodiscard]] std::span<const NodeIndex> subtree(NodeIndex node) const {
        return order().subspan(places_[node], sizes_[node]);
    }
    /// With no node, the roots.
    [[nodiscard]] std::span<const NodeIndex> children(std::optional<NodeIndex> node) const;
    /// Whether `node` is `top` or below it.
    [[nodiscard]] bool contains(NodeIndex top, NodeIndex node) const {
        return places_[node] >= places_[top] && places_[node] < places_[top] + sizes_[top];
    }

private:
    std::vector<NodeIndex> order_, children_;
    std::vector<std::uint32_t> places_, sizes_;
    std::vector<std::uint32_t> first_children_;  ///< Into `children_`: of the roots, and then of each node.
};

/// Throws for a node that the scene does not have.
void check_node(const SceneDesc& desc, NodeIndex node);

/// The node and all above it, from its root down. Throws for a cycle.
std::vector<NodeIndex> lineage(const SceneDesc& desc, NodeIndex node);

}  // namespace cairn::core::scene
