#include "scene/owners.hpp"

#include <algorithm>

namespace cairn::core::scene {

bool has_solid_collider(const NodeDesc& node) {
    return std::ranges::any_of(node.colliders, [](const NodeCollider& each) { return !each.trigger; });
}

bool has_trigger(const NodeDesc& node) {
    return node.compound_trigger || std::ranges::any_of(node.colliders, &NodeCollider::trigger);
}

std::vector<Owners> find_owners(const SceneDesc& desc, const Hierarchy& hierarchy, Notices& notices) {
    std::vector<Owners> all(desc.nodes.size());
    for (const NodeIndex index : hierarchy.order()) {
        const NodeDesc& node = desc.nodes[index];
        const Owners above = node.parent ? all[*node.parent] : Owners{.active = true};
        Owners& owners = all[index];
        if (!above.active || !node.active) {
            owners = {.dormant = above.dormant || above.body || node.body || has_solid_collider(node)};
            continue;
        }
        owners.active = true;
        owners.mover = node.body ? index : above.mover;
        owners.body = owners.mover ? owners.mover : has_solid_collider(node) ? index : above.body;
        if (!owners.trigger && has_trigger(node)) owners.trigger = index;
        owners.is_body = owners.body == index || (!owners.mover && owners.trigger == index);

        if (!node.compound_trigger) continue;
        for (const NodeIndex part : node.compound_trigger->parts) {
            std::optional<NodeIndex>& compound = all[part].trigger;
            if (!compound) compound = owners.trigger;
            if (compound != owners.trigger) {
                notices.add(NoticeKind::Assumed, label(desc, part),
                            "a trigger in two compounds counts only for the outer one");
            }
        }
    }
    return all;
}

}  // namespace cairn::core::scene
