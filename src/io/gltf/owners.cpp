#include "io/gltf/owners.hpp"

#include "io/gltf/properties.hpp"

namespace cairn::gltf {
namespace {

bool is_below(const NodeTree& tree, std::size_t node, std::size_t ancestor) {
    std::optional<std::size_t> above = tree.nodes[node].parent;
    while (above && above != ancestor) above = tree.nodes[*above].parent;
    return above.has_value();
}

}  // namespace

std::vector<Owners> find_owners(const NodeTree& tree, const Value& node_array, Warnings& warnings) {
    std::vector<Owners> all(tree.nodes.size());
    for (const std::size_t index : tree.scene) {
        const Node& node = tree.nodes[index];
        const Value physics = physics_of(node.json);
        const Owners above = node.parent ? all[*node.parent] : Owners{};
        Owners& owners = all[index];
        owners.mover = physics["motion"] ? index : above.mover;
        owners.body = owners.mover ? owners.mover : physics["collider"] ? index : above.body;

        if (physics["trigger"] && !owners.trigger) owners.trigger = index;
        for (const Value& reference : physics["trigger"]["nodes"].elements()) {
            const Node& part = tree.nodes[reference.index_into(node_array)];
            if (!physics_of(part.json)["trigger"] || !is_below(tree, part.index, index))
                reference.fail("must name a descendant that has a trigger");
            std::optional<std::size_t>& compound = all[part.index].trigger;
            if (!compound) compound = owners.trigger;
            if (compound != owners.trigger)
                warnings.add(part.label(), "a trigger in two compounds counts only for the outer one");
        }
    }
    return all;
}

}  // namespace cairn::gltf
