#include <cairn/error.hpp>
#include <cairn/gltf.hpp>

#include "io/gltf/filters.hpp"
#include "io/gltf/geometry.hpp"
#include "io/gltf/properties.hpp"
#include "io/gltf/unsupported.hpp"

namespace cairn::gltf {
namespace {

/// For each node, the node of the body that it belongs to: the nearest with a `motion` at or above it.
/// A collider with none is a static body of its own.
std::vector<std::optional<std::size_t>> find_owners(const NodeTree& tree) {
    std::vector<std::optional<std::size_t>> movers(tree.nodes.size()), owners(tree.nodes.size());
    for (const std::size_t index : tree.scene) {
        const Node& node = tree.nodes[index];
        const Value physics = physics_of(node.json);
        if (node.parent) movers[index] = movers[*node.parent];
        if (physics["motion"]) movers[index] = index;
        owners[index] = !movers[index] && physics["collider"] ? index : movers[index];
    }
    return owners;
}

/// The index of a collider's filter; one past the last stands for none.
std::size_t filter_index(const Value& collider, const Value& array) {
    const Value reference = collider["collisionFilter"];
    return reference ? reference.index_into(array) : array.size();
}

/// By `filter_index`. Filters that no collider uses take no bits.
std::map<std::size_t, Filter> read_filters(const NodeTree& tree, const Value& array) {
    std::map<std::size_t, Filter> filters;
    for (const std::size_t index : tree.scene) {
        const Value collider = physics_of(tree.nodes[index].json)["collider"];
        if (collider) filters.try_emplace(filter_index(collider, array));
    }
    std::vector<Value> used;
    used.reserve(filters.size());
    for (const auto& [index, filter] : filters) used.push_back(array.element(index));
    const std::vector<Filter> masks = map_filters(used, array);
    auto mask = masks.begin();
    for (auto& [index, filter] : filters) filter = *mask++;
    return filters;
}

ColliderDesc attach(const FittedShape& fitted, const Placement& node, const Placement& body) {
    const Matrix to_body = transpose(body.rotation);
    return {
        .shape = fitted.shape,
        .position = narrow(to_body * (node.position - body.position + node.rotation * fitted.position)),
        .rotation = to_quat(&node == &body ? fitted.rotation : to_body * node.rotation * fitted.rotation)};
}

GltfScene read_scene(const Document& document) {
    Warnings warnings;
    const NodeTree tree = read_nodes(document);
    warn_of_unsupported(document, tree, warnings);

    const Value material_array = physics_of(document.root())["physicsMaterials"];
    const Value filter_array = physics_of(document.root())["collisionFilters"];
    std::vector<Material> materials;
    for (const Value& material : material_array.elements())
        materials.push_back(read_material(material, warnings));
    const std::map<std::size_t, Filter> filters = read_filters(tree, filter_array);
    GeometryReader geometry(document, warnings);

    GltfScene scene;
    const std::vector<std::optional<std::size_t>> owners = find_owners(tree);
    std::vector<std::size_t> body_of(tree.nodes.size());
    for (const Node& node : tree.nodes) {
        if (owners[node.index] != node.index) continue;
        body_of[node.index] = scene.bodies.size();
        scene.bodies.push_back(read_body(node, warnings));
        scene.nodes.push_back(static_cast<std::uint32_t>(node.index));
        scene.names.push_back(node.name());
    }

    for (const Node& node : tree.nodes) {
        const Value collider = physics_of(node.json)["collider"];
        const std::optional<std::size_t> owner = owners[node.index];
        if (!collider || !owner) continue;
        const std::optional<FittedShape> fitted = geometry.read(collider, node);
        if (!fitted) continue;
        ColliderDesc desc = attach(*fitted, node.world, tree.nodes[*owner].world);
        if (const Value material = collider["physicsMaterial"])
            desc.material = materials[material.index_into(material_array)];
        desc.filter = filters.at(filter_index(collider, filter_array));
        scene.bodies[body_of[*owner]].colliders.push_back(std::move(desc));
    }

    scene.warnings = warnings.lines();
    if (scene.bodies.empty()) scene.warnings.emplace_back("the file has no KHR_physics_rigid_bodies bodies");
    return scene;
}

}  // namespace
}  // namespace cairn::gltf

cairn::GltfScene cairn::load_gltf(const std::filesystem::path& path, const GltfOptions& options) {
    try {
        return gltf::read_scene(gltf::Document(path, options));
    } catch (const Error& error) {
        throw Error(error.code(), path.string() + ": " + error.what());
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(ErrorCode::InvalidFile, path.string() + ": " + error.code().message());
    }
}
