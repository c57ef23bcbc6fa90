#include "scene/hierarchy.hpp"

#include <algorithm>
#include <numeric>

#include "geometry/refusal.hpp"
#include "scene/notices.hpp"

namespace cairn::core::scene {
namespace {

std::optional<NodeIndex> checked_parent(const SceneDesc& desc, NodeIndex node) {
    const std::optional<NodeIndex> parent = desc.nodes[node].parent;
    if (parent && *parent >= desc.nodes.size()) {
        refuse(label(desc, node) + ": parent is " + std::to_string(*parent) + ", but there are " +
               std::to_string(desc.nodes.size()) + " nodes");
    }
    return parent;
}

std::size_t family_of(std::optional<NodeIndex> parent) { return parent ? *parent + std::size_t{1} : 0; }

}  // namespace

Hierarchy::Hierarchy(const SceneDesc& desc)
    : children_(desc.nodes.size()),
      places_(desc.nodes.size()),
      sizes_(desc.nodes.size()),
      first_children_(desc.nodes.size() + 2) {
    const auto count = static_cast<NodeIndex>(desc.nodes.size());
    for (NodeIndex node = 0; node < count; ++node) ++first_children_[family_of(checked_parent(desc, node))];
    std::partial_sum(first_children_.begin(), first_children_.end(), first_children_.begin());
    for (NodeIndex node = count; node-- > 0;)
        children_[--first_children_[family_of(desc.nodes[node].parent)]] = node;

    // No recursion: a chain may be very long.
    order_.reserve(count);
    const std::span<const NodeIndex> roots = children(std::nullopt);
    for (std::vector<NodeIndex> waiting(roots.rbegin(), roots.rend()); !waiting.empty();) {
        const NodeIndex node = waiting.back();
        waiting.pop_back();
        places_[node] = static_cast<std::uint32_t>(order_.size());
        sizes_[node] = 1;
        order_.push_back(node);
        waiting.insert(waiting.end(), children(node).rbegin(), children(node).rend());
    }
    // A node that no root reaches lies on or below a cycle, which its lineage reports.
    for (NodeIndex node = 0; node < count; ++node) {
        if (sizes_[node] == 0) lineage(desc, node);
    }
    for (auto node = order_.rbegin(); node != order_.rend(); ++node) {
        if (const std::optional<NodeIndex> parent = desc.nodes[*node].parent)
            sizes_[*parent] += sizes_[*node];
    }
}

std::span<const NodeIndex> Hierarchy::children(std::optional<NodeIndex> node) const {
    const std::size_t family = family_of(node), first = first_children_[family];
    return std::span(children_).subspan(first, first_children_[family + 1] - first);
}

void check_node(const SceneDesc& desc, NodeIndex node) {
    if (node < desc.nodes.size()) return;
    refuse("there is no node " + std::to_string(node) + ": the scene has " +
           std::to_string(desc.nodes.size()));
}

std::vector<NodeIndex> lineage(const SceneDesc& desc, NodeIndex node) {
    check_node(desc, node);
    std::vector<NodeIndex> line;
    for (std::optional<NodeIndex> next = node; next; next = checked_parent(desc, *next)) {
        if (line.size() == desc.nodes.size())
            refuse(label(desc, *next) + ": it is its own ancestor; nodes must form trees, with no cycle");
        line.push_back(*next);
    }
    std::reverse(line.begin(), line.end());
    return line;
}

}  // namespace cairn::core::scene
