/// The roots of articulations, and the pairs of their bodies that do not collide.
#include "io/usda/draft.hpp"

namespace cairn::usda {
namespace {

/// USD's readers look for links only below a root, and take one on a body for a floating base. So a base that
/// is fixed to the world has its root on that joint, and a static one passes it to the links that lie
/// elsewhere.
std::vector<Prim*> root_prims(const Draft& draft, NodeIndex node) {
    const ResolvedScene& resolved = draft.resolved;
    const std::optional<NodeBody>& body = draft.scene.nodes[node].body;
    const bool moves = body && body->motion == Motion::Dynamic;
    std::vector<Prim*> roots;
    bool has_link_below = !draft.nodes[node].jointed;
    for (std::size_t i = 0; i < resolved.joints.size() && draft.nodes[node].jointed; ++i) {
        const auto& [a, b, desc] = resolved.joints[i];
        const bool is_a = a && resolved.body_nodes[*a] == node, is_b = b && resolved.body_nodes[*b] == node;
        if (!desc.enabled || desc.closes_loop || !(is_a || is_b)) continue;
        const std::optional<std::uint32_t> other = is_a ? b : a;
        if (!other) return {draft.joints[i]};
        const NodeIndex link = resolved.body_nodes[*other];
        if (moves || draft.hierarchy.contains(node, link)) {
            has_link_below = true;
        } else {
            roots.push_back(draft.nodes[link].prim);
        }
    }
    if (has_link_below || roots.empty()) roots.push_back(draft.nodes[node].prim);
    return roots;
}

}  // namespace

void write_articulations(Draft& draft) {
    const std::size_t count = draft.nodes.size();
    std::vector<std::vector<std::string>> ignored(count);
    for (NodeIndex node = 0; node < count; ++node) {
        const std::optional<NodeArticulation>& articulation = draft.scene.nodes[node].articulation;
        if (!articulation || !draft.owners[node].active) continue;
        for (Prim* root : root_prims(draft, node)) {
            if (!root->apply("PhysicsArticulationRootAPI") || articulation->self_collision) continue;
            root->apply("PhysxArticulationAPI");
            root->set("bool physxArticulation:enabledSelfCollisions", "false");
            draft.note_physx(node, "setting for self-collision");
        }
        for (const auto [a, b] : articulation->ignored_pairs) {
            if (draft.owners[a].is_body && draft.owners[b].is_body)
                ignored[a].push_back(draft.nodes[b].prim->path());
        }
    }
    for (NodeIndex node = 0; node < count; ++node) {
        if (ignored[node].empty()) continue;
        draft.nodes[node].prim->apply("PhysicsFilteredPairsAPI");
        draft.nodes[node].prim->set("rel physics:filteredPairs", ignored[node]);
    }
    for (const Actuator& actuator : draft.scene.actuators) draft.lose_if(true, actuator.joint, "actuators");
}

}  // namespace cairn::usda
