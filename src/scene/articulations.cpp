#include "scene/articulations.hpp"

namespace cairn::core::scene {

IndexedArticulation resolve_articulation(
    const Resolver& scene, NodeIndex node,
    const std::function<std::optional<std::uint32_t>(NodeIndex)>& place_of) {
    const auto place_of_body = [&](NodeIndex each) {
        return scene.owners[each].is_body ? place_of(each) : std::nullopt;
    };
    const NodeArticulation& wanted = scene.desc.nodes[node].articulation.value();
    IndexedArticulation resolved{.self_collision = wanted.self_collision};

    const std::span<const NodeIndex> subtree = scene.hierarchy.subtree(node);
    for (std::size_t i = 0; i < subtree.size(); ++i) {
        const NodeDesc& each = scene.desc.nodes[subtree[i]];
        if (i > 0 && each.articulation) {
            i += scene.hierarchy.subtree(subtree[i]).size() - 1;  // It has its own settings.
        } else if (i == 0 || (each.body && each.body->motion == Motion::Dynamic)) {
            if (const auto place = place_of_body(subtree[i])) resolved.roots.push_back(*place);
        }
    }
    for (const NodePair& pair : wanted.ignored_pairs) {
        const auto a = place_of_body(pair.a), b = place_of_body(pair.b);
        if (a && b) resolved.ignored_pairs.push_back({*a, *b});
    }
    return resolved;
}

}  // namespace cairn::core::scene

void cairn::SceneDesc::articulate() {
    for (NodeDesc& node : nodes) {
        if (!node.parent && !node.articulation) node.articulation.emplace();
    }
}
