#include <cairn/scene_desc.hpp>

#include "scene/affine.hpp"
#include "scene/hierarchy.hpp"

namespace cairn {
namespace {

template <class Item>
std::uint32_t append(std::vector<Item>& list, Item item) {
    list.push_back(std::move(item));
    return static_cast<std::uint32_t>(list.size() - 1);
}

}  // namespace

NodeIndex SceneDesc::add_node(NodeDesc node) { return append(nodes, std::move(node)); }

void SceneDesc::add_collider(NodeIndex node, const ColliderDesc& collider) {
    core::scene::check_node(*this, node);
    nodes[node].colliders.push_back({.geometry = SharedShape{append(shapes, collider.shape)},
                                     .pose = {collider.position, collider.rotation},
                                     .material = append(materials, collider.material),
                                     .filter = append(filters, collider.filter),
                                     .density = collider.density,
                                     .surface_velocity = collider.surface_velocity,
                                     .reports = collider.reports,
                                     .trigger = collider.trigger});
}

void SceneDesc::add_joint(NodeIndex a, NodeIndex b, const JointType& type) {
    core::scene::check_node(*this, a);
    core::scene::check_node(*this, b);
    nodes[a].joints.push_back({.connected = b, .rules = append(joint_rules, JointRules{type})});
}

Mat4 SceneDesc::world_matrix(NodeIndex node) const {
    core::scene::Affine world;
    for (const NodeIndex step : core::scene::lineage(*this, node))
        world = world * core::scene::to_affine(nodes[step].transform);
    return to_mat4(world);
}

}  // namespace cairn
