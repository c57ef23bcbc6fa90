/// The tree of nodes, as Xforms.
#include <algorithm>

#include "io/usda/draft.hpp"

namespace cairn::usda {
namespace {

bool is_animated(const DraftNode& node) {
    return std::ranges::any_of(node.tracks,
                               [](const PlayedTrack& played) { return played.track != nullptr; });
}

/// In USD a collider or a joint is a prim itself, and a joint has its frames in it.
bool needs_no_prim(const Draft& draft, NodeIndex index, bool is_frame) {
    const NodeDesc& node = draft.scene.nodes[index];
    const bool carries =
        core::scene::has_solid_collider(node) || !node.joints.empty() || (is_frame && node.name.empty());
    return carries && draft.owners[index].active && !draft.owners[index].is_body && !node.mesh &&
           !node.articulation && draft.hierarchy.children(index).empty() && !is_animated(draft.nodes[index]);
}

void write_transform(Draft& draft, NodeIndex index) {
    const NodeDesc& node = draft.scene.nodes[index];
    const DraftNode& made = draft.nodes[index];
    Prim& prim = *made.prim;
    const Placement above = draft.left_over(node.parent);
    Transform transform = node.transform;
    if (!made.rigid) {
        add_scale(prim, above);
    } else if (!is_identity(above.linear()) || transform.scale != Vec3{1, 1, 1}) {
        const Pose pose = place(above, transform).pose();
        transform = {pose.position, pose.rotation};
    }

    // Simulators write a body's pose into these two, so it has them even at the origin.
    const auto needs = [&](Channel channel, bool differs) {
        write_time_samples(draft, index, channel);
        return differs || made.tracks[channel].track != nullptr;
    };
    if (needs(Translation, node.body || transform.translation != Vec3{}))
        prim.add_operation("double3", "translate", transform.translation);
    if (needs(Rotation, node.body || transform.rotation != Quat{}))
        prim.add_operation("quatf", "orient", transform.rotation);
    if (needs(Scale, transform.scale != Vec3{1, 1, 1}))
        prim.add_operation("float3", "scale", transform.scale);
    if (needs(Visible, !node.visible))
        prim.set_token("token visibility", node.visible ? "inherited" : "invisible");
}

/// They keep their node's place in the tree, since that orders an articulation's degrees of freedom.
void add_joint_prims(Draft& draft, NodeIndex node, Prim& parent, std::string_view name) {
    for (const std::uint32_t joint : draft.nodes[node].joints)
        draft.joints[joint].prim = &parent.add("def PhysicsJoint", name, "joint");
}

/// The scene's own root can be the default prim, if what is shared may lie in it.
bool can_be_top(const Draft& draft, NodeIndex index) {
    const NodeDesc& node = draft.scene.nodes[index];
    return draft.hierarchy.children(std::nullopt).size() == 1 && node.active &&
           !draft.owners[index].is_body && !node.name.empty() && identifier(node.name) == node.name &&
           !draft.hierarchy.children(index).empty();
}

}  // namespace

void write_nodes(Draft& draft) {
    const std::vector<NodeDesc>& nodes = draft.scene.nodes;
    std::vector<bool> is_frame(nodes.size());
    for (const NodeDesc& node : nodes) {
        for (const NodeJoint& joint : node.joints) is_frame[joint.connected] = true;
    }
    const std::span<const NodeIndex> order = draft.hierarchy.order();
    const bool has_top = !order.empty() && can_be_top(draft, order.front());
    const std::string top_name = has_top ? nodes[order.front()].name : "World";
    draft.top = &draft.layer.add("def Xform", top_name);
    draft.layer.set_metadata("defaultPrim", string_literal(top_name));

    for (const NodeIndex index : order) {
        const NodeDesc& node = nodes[index];
        Prim& parent = node.parent ? *draft.nodes[*node.parent].prim : *draft.top;
        if (needs_no_prim(draft, index, is_frame[index])) {
            add_joint_prims(draft, index, parent, node.name);
            continue;
        }
        Prim& prim = has_top && !node.parent
                         ? parent
                         : parent.add("def Xform", node.name, "node" + std::to_string(index));
        draft.nodes[index].prim = &prim;
        write_transform(draft, index);
        add_joint_prims(draft, index, prim, {});
        if (!node.active) prim.set_metadata("active", "false");
        if (!draft.owners[index].active && (node.body || !node.colliders.empty() || !node.joints.empty()))
            draft.note(NoticeKind::Unsupported, index, "it is inactive, so its physics is not written");
    }
}

}  // namespace cairn::usda
