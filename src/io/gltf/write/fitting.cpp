#include "io/gltf/write/fitting.hpp"

#include <algorithm>
#include <charconv>
#include <set>
#include <utility>

#include "geometry/cooking/mass.hpp"
#include "scene/affine.hpp"
#include "scene/hierarchy.hpp"
#include "scene/paths.hpp"

namespace cairn::gltf::write {
namespace {

using core::scene::label;
using core::scene::Notices;

template <class Visit>
void each_track(SceneDesc& scene, const Visit& visit) {
    for (Animation& animation : scene.animations) std::ranges::for_each(animation.tracks, visit);
}

/// Other engines know no densities, so they get the mass that these make.
std::map<NodeIndex, float> masses_from_density(const SceneDesc& desc, Notices& notices) {
    const auto is_unusual = [](const auto& collider) { return collider.density != ColliderDesc{}.density; };
    const auto has_unusual = [&](const auto& owner) {
        return std::ranges::any_of(owner.colliders, is_unusual);
    };
    if (std::ranges::none_of(desc.nodes, has_unusual)) return {};

    std::map<NodeIndex, float> masses;
    const ResolvedScene resolved = resolve(desc);
    for (std::size_t i = 0; i < resolved.bodies.size(); ++i) {
        const BodyDesc& body = resolved.bodies[i];
        if (body.motion != Motion::Dynamic || !has_unusual(body)) continue;
        if (!body.mass) masses[resolved.body_nodes[i]] = core::body_mass(body).mass;
        std::set<float> densities;
        for (const ColliderDesc& collider : body.colliders) {
            if (!collider.trigger) densities.insert(collider.density);
        }
        if (densities.size() > 1 && !(body.center_of_mass && body.inertia)) {
            notices.add(NoticeKind::Approximated, label(desc, resolved.body_nodes[i]),
                        "glTF has no density, so other programs will spread the body's mass evenly");
        }
    }
    return masses;
}

void separate_joints(SceneDesc& scene) {
    for (NodeIndex node = 0; node < scene.nodes.size(); ++node) {
        for (std::size_t i = 1; i < scene.nodes[node].joints.size(); ++i)
            scene.add_node({.parent = node, .joints = {scene.nodes[node].joints[i]}});
        if (scene.nodes[node].joints.size() > 1) scene.nodes[node].joints.resize(1);
    }
}

/// A node is out of a glTF scene only if its root is.
void detach_inactive_nodes(SceneDesc& scene, Notices& notices) {
    const std::vector<NodeIndex> roots = roots_of(scene);
    for (NodeIndex index = 0; index < roots.size(); ++index) {
        NodeDesc& node = scene.nodes[index];
        if (node.active || !node.parent) continue;
        node.active = !scene.nodes[roots[index]].active;
        if (node.active) continue;
        notices.add(NoticeKind::Assumed, label(scene, index),
                    "it is inactive, so it leaves its parent and the scene");
        node.transform = core::scene::decompose(core::scene::to_affine(scene.world_matrix(index))).transform;
        node.parent.reset();
    }
}

/// glTF wants a skin's joints in one tree.
void gather_skeletons(SceneDesc& scene) {
    for (const Skin& skin : scene.skins) {
        std::set<NodeIndex> roots;
        for (const NodeIndex joint : skin.joints) roots.insert(core::scene::lineage(scene, joint).front());
        if (roots.size() < 2 ||
            std::ranges::any_of(roots, [&](NodeIndex root) { return !scene.nodes[root].active; }))
            continue;
        const NodeIndex top = scene.add_node({.name = "Skeleton"});
        for (const NodeIndex root : roots) scene.nodes[root].parent = top;
    }
}

/// A graph names shapes by their indices, so the places that the importer left unused then stay.
bool is_placeholder(const SceneDesc& scene, const Value& source_shapes, std::uint32_t shape) {
    if (shape >= source_shapes.size() || !scene.behaviors.empty()) return false;
    const std::string& type = source_shapes.element(shape)["type"].text();
    return type == "convex" || type == "trimesh" || type == "mesh";
}

void keep_implicit_shapes(Fitted& fitted, const Source* source) {
    SceneDesc& scene = fitted.scene;
    std::vector<bool> kept(scene.shapes.size());
    const std::optional<Spelling> spelling =
        source ? std::optional(find_spelling(source->document.root())) : std::nullopt;
    for (std::uint32_t i = 0; i < kept.size(); ++i)
        kept[i] = is_implicit(scene.shapes[i]) && !(spelling && is_placeholder(scene, spelling->shapes, i));
    std::vector<SharedShape*> uses;
    for (NodeDesc& node : scene.nodes) {
        for (NodeCollider& collider : node.colliders) {
            if (auto* shared = std::get_if<SharedShape>(&collider.geometry))
                kept[uses.emplace_back(shared)->shape] = true;
        }
    }

    std::vector<std::uint32_t> places;
    const std::vector<Shape> all = std::exchange(scene.shapes, {});
    for (std::uint32_t i = 0; i < all.size(); ++i) {
        places.push_back(std::uint32_t(scene.shapes.size()));
        if (!kept[i]) continue;
        scene.shapes.push_back(all[i]);
        fitted.shape_origins.push_back(i);
    }
    for (SharedShape* use : uses) use->shape = places[use->shape];
    each_track(scene, [&](Track& track) {
        constexpr std::string_view list = "/shapes/";
        if (!track.pointer.starts_with(list)) return;
        std::size_t shape = places.size();
        const char* rest = std::from_chars(&track.pointer[list.size()], &track.pointer.back(), shape).ptr;
        if (shape < places.size()) track.pointer = std::string(list) + std::to_string(places[shape]) + rest;
    });
}

/// Calls `visit` with each mention of a node.
template <class Visit>
void each_reference(SceneDesc& scene, const Visit& visit) {
    for (NodeDesc& node : scene.nodes) {
        if (node.parent) visit(*node.parent);
        for (NodeJoint& joint : node.joints) visit(joint.connected);
        if (node.articulation) {
            for (NodePair& pair : node.articulation->ignored_pairs) {
                visit(pair.a);
                visit(pair.b);
            }
        }
        if (node.compound_trigger) std::ranges::for_each(node.compound_trigger->parts, visit);
    }
    for (Actuator& actuator : scene.actuators) visit(actuator.joint);
    for (Skin& skin : scene.skins) std::ranges::for_each(skin.joints, visit);
    each_track(scene, [&](Track& track) {
        auto target = core::scene::node_of_pointer(track.pointer);
        if (!target) return;
        visit(target->first);
        track.pointer = "/nodes/" + std::to_string(target->first).append(target->second);
    });
}

bool is_untouched_instance(const NodeDesc& node, const NodeDesc& loaded) {
    const auto looks = [](const NodeDesc& n) {
        return std::tie(n.name, n.parent, n.transform, n.active, n.visible, n.mesh, n.skin, n.weights);
    };
    return looks(node) == looks(loaded) && !node.body && node.colliders.empty() && node.joints.empty() &&
           !node.articulation && !node.compound_trigger;
}

/// Removes the nodes that the importer made of EXT_mesh_gpu_instancing, unless anything depends on them.
bool fold_instances(Fitted& fitted, const SceneDesc& loaded) {
    SceneDesc& scene = fitted.scene;
    const auto first = NodeIndex(fitted.source_nodes), end = NodeIndex(loaded.nodes.size());
    if (first == end) return true;
    bool needed = false;
    for (NodeIndex node = first; node < end; ++node) {
        needed = needed || !is_untouched_instance(scene.nodes[node], loaded.nodes[node]) ||
                 scene.nodes[loaded.nodes[node].parent.value()].mesh;
    }
    each_reference(scene, [&](NodeIndex& node) { needed = needed || (node >= first && node < end); });
    if (needed) return false;

    const auto moved = [&](NodeIndex node) { return node < end ? node : node - (end - first); };
    scene.nodes.erase(scene.nodes.begin() + first, scene.nodes.begin() + end);
    each_reference(scene, [&](NodeIndex& node) { node = moved(node); });
    for (const auto& [node, mass] : std::exchange(fitted.masses, {})) fitted.masses[moved(node)] = mass;
    return true;
}

}  // namespace

std::string short_pointer(std::string pointer) {
    const auto remove = [&](std::string_view name) {
        const std::string steps = "/extensions/" + std::string(name) + "/";
        if (const std::size_t at = pointer.find(steps); at != pointer.npos)
            pointer.erase(at, steps.size() - 1);
    };
    if (pointer.find("/extensions/") == pointer.npos) return pointer;
    std::ranges::for_each(physics_extensions, remove);
    remove("KHR_node_visibility");
    return pointer;
}

std::vector<NodeIndex> roots_of(const SceneDesc& scene) {
    std::vector<NodeIndex> roots(scene.nodes.size());
    const core::scene::Hierarchy hierarchy(scene);
    for (const NodeIndex node : hierarchy.order())
        roots[node] = scene.nodes[node].parent ? roots[*scene.nodes[node].parent] : node;
    return roots;
}

Fitted fit_to_gltf(const SceneDesc& desc, const Source* source, Notices& notices) {
    Fitted fitted{.scene = desc,
                  .masses = masses_from_density(desc, notices),
                  .source_nodes = source ? source->document["nodes"].size() : 0};
    each_track(fitted.scene, [](Track& track) { track.pointer = short_pointer(track.pointer); });
    fit_colliders(desc, source, fitted);
    keep_implicit_shapes(fitted, source);
    separate_joints(fitted.scene);
    detach_inactive_nodes(fitted.scene, notices);
    gather_skeletons(fitted.scene);
    fitted.instanced = !source || fold_instances(fitted, source->loaded);
    return fitted;
}

}  // namespace cairn::gltf::write
