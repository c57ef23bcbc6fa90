/// Nodes, but for their physics, and the scenes and skins that list them.
#include <set>

#include "io/gltf/write/draft.hpp"
#include "scene/hierarchy.hpp"
#include "scene/paths.hpp"

namespace cairn::gltf::write {
namespace {

/// Those of the old list that are wanted, in its order, and then the others.
Json in_old_order(const Value& old, std::span<const NodeIndex> wanted) {
    if (!old) return Json(std::vector(wanted.begin(), wanted.end()));
    std::set<NodeIndex> left(wanted.begin(), wanted.end());
    Json list = Json::array();
    for (const Value& node : old.elements()) {
        if (left.erase(NodeIndex(node.whole())) > 0) list.push_back(node.whole());
    }
    for (const NodeIndex node : left) list.push_back(node);
    return list;
}

struct Animated {
    bool transform = false, visibility = false;
};

std::vector<Animated> animated_nodes(const SceneDesc& scene) {
    std::vector<Animated> nodes(scene.nodes.size());
    for (const Animation& animation : scene.animations) {
        for (const Track& track : animation.tracks) {
            const auto target = core::scene::node_of_pointer(track.pointer);
            if (!target || target->first >= nodes.size()) continue;
            const auto [node, property] = *target;
            if (property == "/translation" || property == "/rotation" || property == "/scale")
                nodes[node].transform = true;
            if (property == "/visible") nodes[node].visibility = true;
        }
    }
    return nodes;
}

void write_transform(Json& json, const Transform& transform) {
    json.erase("matrix");
    put(json, "translation", json_of(transform.translation), {0, 0, 0});
    put(json, "rotation", json_of(transform.rotation), {0, 0, 0, 1});
    put(json, "scale", json_of(transform.scale), {1, 1, 1});
}

void write_mesh_use(const SceneDesc& scene, const NodeDesc& node, Json& json) {
    std::size_t targets = 0;
    bool skinnable = node.mesh.has_value();
    for (const Primitive& primitive :
         node.mesh ? std::span(scene.meshes[*node.mesh]->primitives) : std::span<const Primitive>()) {
        targets = std::max(targets, primitive.morph_targets.size());
        skinnable = skinnable && !primitive.influences.empty();
    }
    std::vector<float> weights = node.weights;
    weights.resize(weights.empty() ? 0 : targets);
    put(json, "mesh", json_of(node.mesh));
    put(json, "skin", skinnable ? json_of(node.skin) : Json());
    put_filled(json, "weights", json_of(weights));
}

}  // namespace

void write_nodes(Draft& draft) {
    const SceneDesc& scene = draft.scene;
    const core::scene::Hierarchy hierarchy(scene);
    const std::vector<Animated> animated = animated_nodes(scene);
    const Value originals = draft.original["nodes"];
    const NodeDesc blank;
    for (NodeIndex index = 0; index < scene.nodes.size(); ++index) {
        const NodeDesc& node = scene.nodes[index];
        const NodeDesc& was = index < draft.fitted.source_nodes ? draft.loaded.nodes[index] : blank;
        const Value original = originals.element(index);
        Json json = carried(original);

        if (node.name != was.name) put(json, "name", if_named(node.name));
        if (node.transform != was.transform || (animated[index].transform && json.contains("matrix")))
            write_transform(json, node.transform);
        put_filled(json, "children", in_old_order(original["children"], hierarchy.children(index)));

        const bool expanded = !draft.fitted.instanced && original["extensions"]["EXT_mesh_gpu_instancing"];
        if (expanded) put_extension(json, "EXT_mesh_gpu_instancing", {});
        if (expanded || node.mesh != was.mesh || node.skin != was.skin || node.weights != was.weights)
            write_mesh_use(scene, node, json);
        if (node.visible != was.visible || animated[index].visibility)
            json["extensions"]["KHR_node_visibility"]["visible"] = node.visible;
        draft.root["nodes"][index] = std::move(json);
    }
}

void write_scenes(Draft& draft) {
    const std::vector<NodeIndex> roots = roots_of(draft.scene), old_roots = roots_of(draft.loaded);
    const std::uint32_t chosen = draft.source ? draft.source->info.scene.value_or(0) : 0;
    const Value scenes = draft.original["scenes"];
    const std::size_t kept = draft.fitted.source_nodes;
    const bool same_trees =
        std::equal(roots.begin(), roots.begin() + std::ptrdiff_t(kept), old_roots.begin());

    for (std::uint32_t index = 0; index < std::max<std::size_t>(scenes.size(), 1); ++index) {
        if (index != chosen && same_trees) continue;
        const Value listed = scenes.element(index)["nodes"];
        std::set<NodeIndex> old_trees, trees;
        for (const Value& node : listed.elements())
            old_trees.insert(old_roots[node.index_into(draft.original["nodes"])]);
        for (NodeIndex node = 0; node < roots.size(); ++node) {
            if (index == chosen ? draft.scene.nodes[roots[node]].active
                                : node < kept && old_trees.contains(old_roots[node]))
                trees.insert(roots[node]);
        }
        Json json = carried(scenes.element(index));
        put_filled(json, "nodes", in_old_order(listed, std::vector(trees.begin(), trees.end())));
        draft.root["scenes"][index] = std::move(json);
    }
    put(draft.root, "scene", chosen);
}

void write_skins(Draft& draft) {
    const core::scene::Hierarchy hierarchy(draft.scene);
    for (std::size_t index = 0; index < draft.scene.skins.size(); ++index) {
        const Skin& skin = draft.scene.skins[index];
        if (skin.joints.empty())
            throw Error(ErrorCode::InvalidArgument,
                        core::scene::label("skins", index) + ": glTF needs a joint in it");
        const Value original = draft.original["skins"].element(index);
        Json json = carried(original);
        put(json, "joints", skin.joints);
        if (index >= draft.loaded.skins.size() ||
            skin.inverse_binds != draft.loaded.skins[index].inverse_binds) {
            json.erase("inverseBindMatrices");
            if (!skin.inverse_binds.empty())
                json["inverseBindMatrices"] =
                    draft.binary.add_accessor(bytes_of(skin.inverse_binds), Component::Float, 16);
        }
        if (const Value top = original["skeleton"]) {
            const auto is_below = [&](NodeIndex joint) {
                return top.whole() < draft.fitted.source_nodes &&
                       hierarchy.contains(NodeIndex(top.whole()), joint);
            };
            if (!std::ranges::all_of(skin.joints, is_below)) json.erase("skeleton");
        }
        draft.root["skins"][index] = std::move(json);
    }
}

}  // namespace cairn::gltf::write
