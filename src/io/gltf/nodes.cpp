#include "io/gltf/nodes.hpp"

#include <cmath>

#include "scene/affine.hpp"
#include "scene/hierarchy.hpp"

namespace cairn::gltf {
namespace {

Transform read_transform(const Value& node, Notices& notices) {
    const Value matrix = node["matrix"];
    if (!matrix)
        return {node["translation"].vector(), node["rotation"].rotation(), node["scale"].vector({1, 1, 1})};

    const auto m = matrix.numbers<16>();
    if (std::hypot(m[3], m[7], m[11]) + std::abs(m[15] - 1) > 1e-5)
        matrix.fail("is not an affine transform in column-major order");
    const core::scene::Decomposed parts =
        core::scene::decompose({.linear = {{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}},
                                .translation = {m[12], m[13], m[14]}});
    if (!parts.exact)
        notices.add(NoticeKind::Approximated, with_name(node),
                    "glTF forbids shear in a matrix, so it is left out");
    return parts.transform;
}

void link_parents(const Value& list, std::vector<NodeDesc>& nodes) {
    for (NodeIndex parent = 0; parent < nodes.size(); ++parent) {
        for (const Value& reference : list.element(parent)["children"].elements()) {
            const std::size_t child = reference.index_into(list);
            if (const std::optional<NodeIndex> other = nodes[child].parent) {
                reference.fail("names " + list.element(child).pointer() + ", which is already a child of " +
                               list.element(*other).pointer() + "; nodes must form trees, with no cycle");
            }
            nodes[child].parent = parent;
        }
    }
}

/// Climbs from each node in turn, as far as a root or an earlier climb. Meeting this climb is a cycle.
void refuse_cycles(const Value& list, const std::vector<NodeDesc>& nodes) {
    std::vector<std::optional<NodeIndex>> reached_from(nodes.size());
    for (NodeIndex start = 0; start < nodes.size(); ++start) {
        std::optional<NodeIndex> node = start;
        for (; node && !reached_from[*node]; node = nodes[*node].parent) reached_from[*node] = start;
        if (node && reached_from[*node] == start)
            list.element(*node)["children"].fail("leads back to this node: the nodes form a cycle");
    }
}

/// The listed nodes and all below them. Some exporters list children too.
std::vector<bool> members_of(const Value& roots, const Value& list, const SceneDesc& scene) {
    std::vector<bool> members(scene.nodes.size());
    for (const Value& root : roots.elements()) members[root.index_into(list)] = true;
    const core::scene::Hierarchy hierarchy(scene);
    for (const NodeIndex index : hierarchy.order()) {
        const std::optional<NodeIndex> parent = scene.nodes[index].parent;
        if (parent && members[*parent]) members[index] = true;
    }
    return members;
}

std::vector<Transform> read_instances(Reading& in, const Value& attributes) {
    std::vector<Transform> instances;
    const auto read = [&](const char* name, std::string_view type, const auto& assign) {
        const Value reference = attributes[name];
        if (!reference) return;
        const Elements& elements = in.accessors.elements(reference, {type});
        if (instances.empty()) {
            in.allowance.take(elements.count() * sizeof(NodeDesc), reference);
            instances.resize(elements.count());
        }
        if (elements.count() != instances.size())
            reference.fail("has another count than the other attributes");
        for (std::size_t i = 0; i < instances.size(); ++i) assign(instances[i], elements[i]);
    };
    read("TRANSLATION", "VEC3", [](Transform& to, const float* v) { to.translation = {v[0], v[1], v[2]}; });
    read("SCALE", "VEC3", [](Transform& to, const float* v) { to.scale = {v[0], v[1], v[2]}; });
    read("ROTATION", "VEC4", [&](Transform& to, const float* v) {
        to.rotation = {v[0], v[1], v[2], v[3]};
        if (to.rotation == Quat{0, 0, 0, 0})
            attributes["ROTATION"].fail("holds zero, which is not a rotation");
    });
    return instances;
}

}  // namespace

std::vector<NodeDesc> read_nodes(Reading& in) {
    const Value list = in.document["nodes"], meshes = in.document["meshes"];
    std::vector<NodeDesc> nodes;
    nodes.reserve(list.size());
    for (const Value& json : list.elements()) {
        if (!json) json.fail("must be an object");
        nodes.push_back({.name = json["name"].text(""),
                         .transform = read_transform(json, in.notices),
                         .visible = json["extensions"]["KHR_node_visibility"]["visible"].boolean(true),
                         .mesh = json["mesh"].optional_index(meshes)});
    }
    link_parents(list, nodes);
    refuse_cycles(list, nodes);
    return nodes;
}

std::optional<std::uint32_t> choose_scene(Reading& in, std::optional<std::uint32_t> wanted,
                                          SceneDesc& scene) {
    const Value scenes = in.document["scenes"], list = in.document["nodes"];
    const std::uint32_t usual = in.document["scene"].optional_index(scenes).value_or(0);
    if (wanted && *wanted >= scenes.size()) {
        throw Error(ErrorCode::InvalidArgument, "there is no scene " + std::to_string(*wanted) +
                                                    ": the length of /scenes is " +
                                                    std::to_string(scenes.size()));
    }
    if (scenes.size() == 0) return {};

    const std::uint32_t chosen = wanted.value_or(usual);
    std::vector<bool> members = members_of(scenes.element(chosen)["nodes"], list, scene);
    for (NodeIndex index = 0; index < members.size(); ++index) {
        if (!members[index]) continue;
        for (auto above = scene.nodes[index].parent; above && !members[*above];
             above = scene.nodes[*above].parent) {
            members[*above] = true;
            in.notices.add(NoticeKind::Assumed, with_name(list.element(*above)),
                           "the scene lists a node below this one, so this one is taken to be in it too");
        }
    }
    for (NodeIndex index = 0; index < members.size(); ++index) {
        if (members[index]) continue;
        NodeDesc& node = scene.nodes[index];
        node.active = node.parent && !members[*node.parent];
        if (node.body || !node.colliders.empty() || !node.joints.empty()) {
            in.notices.add(
                NoticeKind::Unsupported, with_name(list.element(index)),
                std::string("nodes outside the ") + (wanted ? "chosen" : "default") + " scene are left out");
        }
    }
    return chosen;
}

void add_instances(Reading& in, SceneDesc& scene) {
    const Value list = in.document["nodes"];
    for (NodeIndex index = 0; index < list.size(); ++index) {
        const Value json = list.element(index), instancing = json["extensions"]["EXT_mesh_gpu_instancing"];
        if (!instancing) continue;
        const NodeDesc node = scene.nodes[index];
        if (node.body || !node.colliders.empty()) {
            in.notices.add(NoticeKind::Assumed, with_name(json),
                           "instances get no bodies or colliders of their own; only the node does");
        }
        if (!node.mesh) continue;
        for (const Transform& transform : read_instances(in, instancing["attributes"])) {
            in.allowance.take(node.weights.size() * sizeof(float), instancing);
            scene.nodes.push_back({.parent = index,
                                   .transform = transform,
                                   .mesh = node.mesh,
                                   .skin = node.skin,
                                   .weights = node.weights});
            scene.nodes[index].mesh = scene.nodes[index].skin = std::nullopt;
            scene.nodes[index].weights.clear();
        }
    }
}

}  // namespace cairn::gltf
