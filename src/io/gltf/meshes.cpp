#include "io/gltf/meshes.hpp"

#include "io/gltf/primitives.hpp"
#include "scene/hierarchy.hpp"

namespace cairn::gltf {
namespace {

struct MeshNeeds {
    bool triangles = false, hull = false;
    bool part = false;  ///< Of a node's geometry, where a mesh need not make a shape alone.

    [[nodiscard]] MeshUse use() const {
        return hull || part ? MeshUse::Hull : triangles ? MeshUse::Surface : MeshUse::Visual;
    }
};

std::vector<MeshNeeds> find_needs(const SceneDesc& scene, std::size_t mesh_count) {
    std::vector<MeshNeeds> needs(mesh_count);
    std::vector<bool> is_geometry(scene.nodes.size());
    for (const NodeDesc& node : scene.nodes) {
        for (const NodeCollider& collider : node.colliders) {
            if (const auto* from = std::get_if<FromNode>(&collider.geometry))
                is_geometry[from->node.value()] = true;
            if (const auto* from = std::get_if<FromMesh>(&collider.geometry))
                (from->fit == Fit::Hull ? needs[from->mesh].hull : needs[from->mesh].triangles) = true;
        }
    }
    const core::scene::Hierarchy hierarchy(scene);
    for (const NodeIndex index : hierarchy.order()) {
        const NodeDesc& node = scene.nodes[index];
        if (node.parent && is_geometry[*node.parent]) is_geometry[index] = true;
        if (node.mesh && is_geometry[index]) needs[*node.mesh].part = true;
    }
    return needs;
}

std::vector<float> read_weights(const Value& weights, std::size_t targets, Notices& notices) {
    if (!weights) return {};
    if (weights.size() != targets) {
        notices.add(
            NoticeKind::Assumed, weights.pointer(),
            "the weights do not match the morph targets; missing ones are zero, and spare ones ignored");
    }
    std::vector<float> values(targets);
    for (std::size_t i = 0; i < targets; ++i) values[i] = narrow(weights.element(i).number(0));
    return values;
}

std::size_t count_targets(const SceneMesh& mesh) {
    std::size_t targets = 0;
    for (const Primitive& primitive : mesh.primitives)
        targets = std::max(targets, primitive.morph_targets.size());
    return targets;
}

SceneMesh read_mesh(Reading& in, const Value& json, const MeshNeeds& needs,
                    const std::vector<TextureMapping>& mappings) {
    SceneMesh mesh{.name = json["name"].text("")};
    for (const Value& primitive : json["primitives"].elements())
        mesh.primitives.push_back(read_primitive(in, primitive, needs.use(), mappings));

    const std::size_t targets = count_targets(mesh);
    bool has_vertices = false, has_triangles = false;
    for (Primitive& primitive : mesh.primitives) {
        // Some exporters give no targets to a primitive that they would not move.
        const std::size_t missing = targets - primitive.morph_targets.size();
        in.allowance.take(missing * (primitive.positions.size() + 2) * sizeof(Vec3), json);
        if (missing > 0)
            primitive.morph_targets.resize(targets, std::vector<Vec3>(primitive.positions.size()));
        has_vertices = has_vertices || !primitive.positions.empty();
        has_triangles = has_triangles || !primitive.indices.empty();
    }
    if (needs.triangles && !has_triangles) json.fail("has no triangles");
    if (needs.hull && !has_vertices) json.fail("has no vertices");
    mesh.weights = read_weights(json["weights"], targets, in.notices);
    return mesh;
}

}  // namespace

void read_meshes(Reading& in, const std::vector<TextureMapping>& mappings, SceneDesc& scene) {
    const Value list = in.document["meshes"], nodes = in.document["nodes"];
    const std::vector<MeshNeeds> needs = find_needs(scene, list.size());
    std::vector<std::size_t> targets;
    for (std::size_t i = 0; i < needs.size(); ++i) {
        SceneMesh mesh;
        const auto read = [&] { mesh = read_mesh(in, list.element(i), needs[i], mappings); };
        // Meshes are all that a file with no physics has, and bodies may be inferred from them.
        if (needs[i].use() == MeshUse::Visual && in.spelling.dialect != Dialect::None) {
            tolerate("the mesh is not shown", in.notices, read);
        } else {
            read();
        }
        targets.push_back(count_targets(mesh));
        scene.meshes.push_back(std::make_shared<const SceneMesh>(std::move(mesh)));
    }
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        NodeDesc& node = scene.nodes[i];
        const Value weights = nodes.element(i)["weights"];
        if (!node.mesh || !weights) continue;
        in.allowance.take(targets[*node.mesh] * sizeof(float), weights);
        node.weights = read_weights(weights, targets[*node.mesh], in.notices);
    }
}

}  // namespace cairn::gltf
