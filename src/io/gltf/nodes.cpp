#include "io/gltf/nodes.hpp"

namespace cairn::gltf {
namespace {

using Children = std::vector<std::vector<std::size_t>>;

struct LocalTransform {
    Vector translation;
    Matrix linear;
    Vector mirror;
};

LocalTransform read_local_transform(const Value& node) {
    const auto sign = [](double x) { return x < 0 ? -1.0 : 1.0; };
    if (const Value matrix = node["matrix"]) {
        const auto m = matrix.numbers<16>();
        if (length({m[3], m[7], m[11]}) + std::abs(m[15] - 1) > 1e-5) {
            matrix.fail("is not an affine transform in column-major order");
        }
        const Matrix linear{{m[0], m[1], m[2]}, {m[4], m[5], m[6]}, {m[8], m[9], m[10]}};
        return {{m[12], m[13], m[14]}, linear, {sign(determinant(linear)), 1, 1}};
    }
    const Vector scale = read_vector(node["scale"], {1, 1, 1});
    return {read_vector(node["translation"]),
            read_rotation(node["rotation"]) * scaling(scale),
            {sign(scale.x), sign(scale.y), sign(scale.z)}};
}

Placement place(const Value& node, const Placement& parent) {
    const LocalTransform local = read_local_transform(node);
    const Vector position = parent.position + parent.linear() * local.translation;
    const Vector mirror = parent.mirror * local.mirror;
    const Matrix unmirrored = parent.linear() * local.linear * scaling(mirror);
    for (const Vector part : {position, unmirrored.x, unmirrored.y, unmirrored.z}) {
        if (!fits_floats(part)) node.fail("has a world transform that is too large");
    }
    const Matrix rotation = aligned_rotation(unmirrored);
    return {position, rotation, transpose(rotation) * unmirrored, mirror};
}

Children link_parents(const Value& array, std::vector<Node>& nodes) {
    Children children(nodes.size());
    for (const Node& node : nodes) {
        for (const Value& reference : node.json["children"].elements()) {
            Node& child = nodes[reference.index_into(array)];
            if (child.parent) {
                reference.fail("names " + child.json.pointer() + ", which is already a child of " +
                               nodes[*child.parent].json.pointer() +
                               "; nodes must form trees, with no cycle");
            }
            child.parent = node.index;
            children[node.index].push_back(child.index);
        }
    }
    return children;
}

/// The roots and all below them, each once, parents first. No recursion: a chain may be very long.
std::vector<std::size_t> descend(const std::vector<std::size_t>& roots, const Children& children) {
    std::vector<std::size_t> order;
    std::vector<bool> seen(children.size());
    const auto visit = [&](std::size_t node) {
        if (!seen[node]) order.push_back(node);
        seen[node] = true;
    };
    for (const std::size_t root : roots) visit(root);
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const std::size_t child : children[order[next]]) visit(child);
    }
    return order;
}

/// Every node that no root reaches lies on or below a cycle.
[[noreturn]] void report_cycle(const std::vector<Node>& nodes, const std::vector<std::size_t>& reached) {
    std::vector<bool> seen(nodes.size());
    for (const std::size_t node : reached) seen[node] = true;
    auto node = static_cast<std::size_t>(std::find(seen.begin(), seen.end(), false) - seen.begin());
    for (; !seen[node]; node = nodes[node].parent.value()) seen[node] = true;
    nodes[node].json["children"].fail("leads back to this node: the nodes form a cycle");
}

}  // namespace

std::string Node::label() const {
    return json.pointer() + (name().empty() ? "" : " " + gltf::quoted(name()));
}

NodeTree read_nodes(const Document& document) {
    const Value array = document["nodes"], meshes = document["meshes"], scenes = document["scenes"];
    std::vector<Node> nodes;
    for (const Value& json : array.elements()) {
        if (!json) json.fail("must be an object");
        if (const Value mesh = json["mesh"]) (void)mesh.index_into(meshes);
        nodes.push_back({.json = json, .index = nodes.size()});
    }
    const Children children = link_parents(array, nodes);

    std::vector<std::size_t> roots;
    for (const Node& node : nodes) {
        if (!node.parent) roots.push_back(node.index);
    }
    std::vector<std::size_t> order = descend(roots, children);
    if (order.size() < nodes.size()) report_cycle(nodes, order);
    for (const std::size_t index : order) {
        Node& node = nodes[index];
        node.world = place(node.json, node.parent ? nodes[*node.parent].world : Placement{});
    }

    if (const Value scene = document["scene"] ? document["scene"].look_up(scenes) : scenes.element(0)) {
        roots.clear();
        for (const Value& root : scene["nodes"].elements()) roots.push_back(root.index_into(array));
        // Some exporters list children among the roots, so the order comes from the whole forest.
        std::vector<bool> in_scene(nodes.size());
        for (const std::size_t index : descend(roots, children)) in_scene[index] = true;
        std::erase_if(order, [&](std::size_t index) { return !in_scene[index]; });
    }
    return {std::move(nodes), std::move(order)};
}

}  // namespace cairn::gltf
