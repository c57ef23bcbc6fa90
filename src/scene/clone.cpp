#include <algorithm>
#include <cairn/scene_desc.hpp>
#include <map>

#include "scene/affine.hpp"
#include "scene/checks.hpp"
#include "scene/paths.hpp"

namespace cairn::core::scene {
namespace {

/// The Hamilton product.
Quat after(Quat a, Quat b) {
    const Vector u{a.x, a.y, a.z}, v{b.x, b.y, b.z};
    const Vec3 axis = narrow(a.w * v + b.w * u + cross(u, v));
    return {axis.x, axis.y, axis.z, narrow(double{a.w} * b.w - dot(u, v))};
}

/// Moves a track of a root's transform, so that the copy moves about its own start as the original does.
/// Tangents change as the values do, but for the offset.
void restart_track(Track& track, std::string_view property, const Transform& from, const Transform& to) {
    const std::size_t width = property == "/rotation" ? 4 : 3;
    const bool cubic = track.interpolation == Interpolation::CubicSpline;
    const Matrix turn = to_matrix(to.rotation) * transpose(to_matrix(from.rotation));
    const auto ratio = [](double a, double b) { return b == 0 ? 1 : a / b; };
    const Vector growth{ratio(to.scale.x, from.scale.x), ratio(to.scale.y, from.scale.y),
                        ratio(to.scale.z, from.scale.z)};

    for (std::size_t key = 0; key < track.values.size() / width; ++key) {
        float* value = &track.values[key * width];
        const auto store = [value](Vector v) { std::ranges::copy(std::array{v.x, v.y, v.z}, value); };
        const Vector old{value[0], value[1], value[2]};
        if (property == "/translation") {
            const bool tangent = cubic && key % 3 != 1;
            store(tangent ? turn * old : widen(to.translation) + turn * (old - widen(from.translation)));
        } else if (property == "/scale") {
            store(times(growth, old));
        } else if (property == "/rotation") {
            const Quat q = after(to_quat(turn), {value[0], value[1], value[2], value[3]});
            std::ranges::copy(std::array{q.x, q.y, q.z, q.w}, value);
        }
    }
}

class Cloner {
public:
    Cloner(SceneDesc& desc, NodeIndex root) : desc_(desc), root_(root) {
        const Hierarchy hierarchy(desc);
        const std::span<const NodeIndex> subtree = hierarchy.subtree(root);
        originals_.assign(subtree.begin(), subtree.end());
        for (const NodeIndex node : subtree)
            copies_.emplace(node, static_cast<NodeIndex>(desc.nodes.size() + copies_.size()));
    }

    NodeIndex run(std::optional<NodeIndex> parent, const Transform& transform) {
        for (const NodeIndex node : originals_) desc_.nodes.push_back(copy_node(desc_.nodes[node]));
        for (Animation& animation : desc_.animations) copy_tracks(animation.tracks, transform);
        copy_actuators();
        NodeDesc& top = desc_.nodes[copy_of(root_)];
        top.parent = parent;
        top.transform = transform;
        return copy_of(root_);
    }

private:
    /// A node outside the assembly stands for itself.
    [[nodiscard]] NodeIndex copy_of(NodeIndex node) const {
        const auto found = copies_.find(node);
        return found == copies_.end() ? node : found->second;
    }

    NodeDesc copy_node(NodeDesc node) {
        if (node.parent) node.parent = copy_of(*node.parent);
        if (node.skin) node.skin = copy_skin(*node.skin);
        for (NodeJoint& joint : node.joints) joint.connected = copy_of(joint.connected);
        for (NodeCollider& collider : node.colliders) {
            auto* from = std::get_if<FromNode>(&collider.geometry);
            if (from && from->node) from->node = copy_of(*from->node);
        }
        if (node.compound_trigger) {
            for (NodeIndex& part : node.compound_trigger->parts) part = copy_of(part);
        }
        if (node.articulation) {
            for (NodePair& pair : node.articulation->ignored_pairs) pair = {copy_of(pair.a), copy_of(pair.b)};
        }
        return node;
    }

    void copy_actuators() {
        for (std::size_t i = 0, count = desc_.actuators.size(); i < count; ++i) {
            Actuator copy = desc_.actuators[i];
            if (!copies_.contains(copy.joint)) continue;
            copy.joint = copy_of(copy.joint);
            desc_.actuators.push_back(std::move(copy));
        }
    }

    std::uint32_t copy_skin(std::uint32_t index) {
        const auto [entry, is_new] = skins_.try_emplace(index, index);
        if (!is_new || index >= desc_.skins.size()) return entry->second;
        Skin skin = desc_.skins[index];
        for (NodeIndex& joint : skin.joints) joint = copy_of(joint);
        if (skin.joints == desc_.skins[index].joints) return index;
        desc_.skins.push_back(std::move(skin));
        return entry->second = static_cast<std::uint32_t>(desc_.skins.size() - 1);
    }

    void copy_tracks(std::vector<Track>& tracks, const Transform& transform) const {
        for (std::size_t i = 0, count = tracks.size(); i < count; ++i) {
            const auto target = node_of_pointer(tracks[i].pointer);
            if (!target || !copies_.contains(target->first)) continue;
            const auto [node, property] = *target;
            Track track = tracks[i];
            track.pointer = "/nodes/" + std::to_string(copy_of(node)).append(property);
            if (node == root_) restart_track(track, property, desc_.nodes[root_].transform, transform);
            tracks.push_back(std::move(track));
        }
    }

    SceneDesc& desc_;
    NodeIndex root_;
    std::vector<NodeIndex> originals_;
    std::map<NodeIndex, NodeIndex> copies_;
    std::map<std::uint32_t, std::uint32_t> skins_;
};

}  // namespace
}  // namespace cairn::core::scene

cairn::NodeIndex cairn::SceneDesc::clone(NodeIndex root, std::optional<NodeIndex> parent,
                                         const Transform& transform) {
    core::scene::check_node(*this, root);
    if (parent) core::scene::check_node(*this, *parent);
    core::scene::check_transform(transform);
    // It may be a node's own, which moves when the list grows.
    const Transform start = transform;
    return core::scene::Cloner(*this, root).run(parent, start);
}
