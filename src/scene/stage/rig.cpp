#include "scene/stage/rig.hpp"

#include <algorithm>

#include "scene/checks.hpp"

namespace cairn::core::scene::live {

Layout::Layout(const SceneDesc& desc, Notices& notices)
    : hierarchy(check(desc)), owners(find_owners(desc, hierarchy, notices)), anchors(desc.nodes.size()) {
    for (const NodeIndex index : hierarchy.order()) {
        const NodeDesc& node = desc.nodes[index];
        if (node.parent) anchors[index] = anchors[*node.parent];
        if (owners[index].is_body) anchors[index] = index;
        if (!owners[index].active) continue;

        for (const NodeCollider& collider : node.colliders) {
            if (collider.material) material_users.emplace(*collider.material, index);
            if (const auto* shared = std::get_if<SharedShape>(&collider.geometry))
                shape_users.emplace(shared->shape, index);
            if (const auto* gathered = std::get_if<FromNode>(&collider.geometry))
                gatherers.emplace(gathered->node.value_or(index), index);
        }
        for (const NodeJoint& joint : node.joints) {
            rule_users.emplace(joint.rules, index);
            frame_users.emplace(joint.connected, index);
        }
    }
}

void NodeFinder::note(std::uint32_t index, NodeIndex node) {
    if (index >= nodes_.size()) nodes_.resize(std::size_t{index} + 1);
    nodes_[index] = node;
}

std::optional<NodeIndex> NodeFinder::find(std::uint32_t index) const {
    return index < nodes_.size() ? nodes_[index] : std::nullopt;
}

void Rig::lay_out(Notices& found) {
    layout = std::make_shared<const Layout>(desc, found);
    placements = place_all(desc, hierarchy());
    attachments.resize(desc.nodes.size());
    parts.resize(desc.nodes.size());
}

void Rig::attach(std::span<const NodeIndex> nodes) {
    for (const NodeIndex index : nodes) {
        const NodeDesc& node = desc.nodes[index];
        const std::optional<NodeIndex> anchor = layout->anchors[index];
        attachments[index] = {
            .body = anchor ? std::optional(parts[*anchor].body) : std::nullopt,
            .matrix = to_mat4(relative_to(anchor ? placements[*anchor] : Placement{}, placements[index])),
            .visible = node.active && node.visible && (!node.parent || attachments[*node.parent].visible),
        };
    }
}

void Rig::note(const Notices& found) {
    const std::size_t known = notices.size();
    for (Notice& notice : found.list()) {
        const bool repeats = std::ranges::any_of(std::span(notices).first(known), [&](const Notice& old) {
            return old.message == notice.message ||
                   (old.kind == notice.kind && old.subject == notice.subject);
        });
        if (!repeats) notices.push_back(std::move(notice));
    }
}

Affine relative_to(const Placement& body, const Placement& node) {
    if (&body == &node) return {.linear = scale_of(node)};
    const Matrix to_body = transpose(body.rotation);
    return {to_body * node.linear(), to_body * (node.position - body.position)};
}

}  // namespace cairn::core::scene::live
