#include "scene/mesh_finder.hpp"

#include <algorithm>

#include "scene/deform.hpp"
#include "scene/mesh_shape.hpp"

namespace cairn::core::scene {
namespace {

ShapeCache::Entry morphed_mesh(const Resolver& scene, std::uint32_t index, std::span<const float> weights) {
    const std::shared_ptr<const SceneMesh>& mesh = scene.desc.meshes[index];
    ShapeCache::Entry& entry = std::ranges::equal(weights, mesh->weights)
                                   ? scene.shapes.meshes[mesh]
                                   : scene.shapes.morphed[{index, {weights.begin(), weights.end()}}];
    if (!entry) entry = std::make_shared<MeshShape>(soup_of(*mesh, weights));
    return entry;
}

/// A skin puts vertices in world space. They are brought back to the node's, so that they follow its body.
/// Null if the node is flat.
ShapeCache::Entry skinned_mesh(const Resolver& scene, NodeIndex index) {
    const std::optional<Affine> from_world = inverse(scene.placements[index].affine());
    if (!from_world) return nullptr;
    const NodeDesc& node = scene.desc.nodes[index];
    const Skin& skin = scene.desc.skins[*node.skin];
    std::vector<Affine> palette(skin.joints.size());
    for (std::size_t i = 0; i < palette.size(); ++i)
        palette[i] = *from_world * scene.placements[skin.joints[i]].affine() * inverse_bind(skin, i);
    return std::make_shared<MeshShape>(
        soup_of(*scene.desc.meshes[*node.mesh], morph_weights(scene.desc, node), palette));
}

ShapeCache::Entry shown_mesh(const Resolver& scene, NodeIndex index) {
    const NodeDesc& node = scene.desc.nodes[index];
    const std::vector<Primitive>& primitives = scene.desc.meshes[*node.mesh]->primitives;
    const bool morphs =
        std::ranges::any_of(primitives, [](auto& each) { return !each.morph_targets.empty(); });
    if (!morphs && !node.skin) return morphed_mesh(scene, *node.mesh, scene.desc.meshes[*node.mesh]->weights);

    ShapeCache::Entry& entry = scene.shapes.shown[index];
    if (!entry && node.skin) entry = skinned_mesh(scene, index);
    if (entry) return entry;
    ShapeCache::Entry unskinned = morphed_mesh(scene, *node.mesh, morph_weights(scene.desc, node));
    if (!node.skin) entry = unskinned;
    return unskinned;
}

bool has_vertices(const SceneMesh& mesh) {
    return std::ranges::any_of(mesh.primitives, [](auto& each) { return !each.positions.empty(); });
}

/// The meshes at and below `top`, with it at `frame`, but not those in branches that `is_apart`.
template <class Predicate>
std::vector<FoundMesh> gather(const Resolver& scene, NodeIndex top, const Placement& frame,
                              const Predicate& is_apart) {
    std::vector<FoundMesh> found, waiting{{.source = top, .placement = frame}};
    while (!waiting.empty()) {
        const FoundMesh next = waiting.back();
        waiting.pop_back();
        const std::optional<std::uint32_t> mesh = scene.desc.nodes[next.source].mesh;
        if (mesh && has_vertices(*scene.desc.meshes[*mesh]))
            found.push_back({shown_mesh(scene, next.source), next.source, next.placement});

        const std::span<const NodeIndex> children = scene.hierarchy.children(next.source);
        for (auto child = children.rbegin(); child != children.rend(); ++child) {
            const NodeDesc& node = scene.desc.nodes[*child];
            if (!is_apart(node))
                waiting.push_back({.source = *child, .placement = place(next.placement, node.transform)});
        }
    }
    return found;
}

ShapeCache::Entry merge(const Resolver& scene, NodeIndex top, const std::vector<FoundMesh>& parts) {
    if (parts.size() == 1 && parts[0].source == top) return parts[0].shape;
    std::vector<NodeIndex> key{top};
    for (const FoundMesh& part : parts) key.push_back(part.source);
    ShapeCache::Entry& entry = scene.shapes.merged[key];
    if (entry) return entry;
    Soup all;
    for (const FoundMesh& part : parts)
        all.add(part.shape->soup().points, part.shape->soup().indices, part.placement.affine());
    return entry = std::make_shared<MeshShape>(std::move(all));
}

}  // namespace

FoundMesh find_mesh(const Resolver& scene, NodeIndex node, std::uint32_t mesh, const Placement& frame) {
    const bool shown = scene.desc.nodes[node].mesh == mesh;
    return {shown ? shown_mesh(scene, node) : morphed_mesh(scene, mesh, scene.desc.meshes[mesh]->weights),
            node, frame};
}

std::vector<FoundMesh> find_meshes(const Resolver& scene, NodeIndex node, const FromNode& from, bool trigger,
                                   const Placement& frame) {
    const NodeIndex top = from.node.value_or(node);
    const auto is_apart = [&](const NodeDesc& below) {
        if (below.body) return true;
        // A node that lends its meshes is often outside the scene, with all below it.
        return top == node && (!below.active || (trigger ? has_trigger(below) : has_solid_collider(below)));
    };
    if (!from.merge) return gather(scene, top, frame, is_apart);
    const std::vector<FoundMesh> parts = gather(scene, top, {}, is_apart);
    if (parts.empty()) return {};
    return {{merge(scene, top, parts), node, frame}};
}

Fit choose_fit(const Resolver& scene, NodeIndex node, const NodeCollider& collider, const FoundMesh& found) {
    const MeshShape& mesh = *found.shape;
    if (mesh.likeness() == Fit::Box) return Fit::Box;
    if (mesh.likeness() == Fit::Sphere && is_uniform_scale(found.placement.stretch)) return Fit::Sphere;
    const std::optional<NodeIndex> mover = scene.owners[node].mover;
    const bool dynamic = mover && scene.desc.nodes[*mover].body->motion == Motion::Dynamic;
    return dynamic || collider.trigger || mesh.soup().indices.empty() ? Fit::Hull : Fit::Triangles;
}

}  // namespace cairn::core::scene
