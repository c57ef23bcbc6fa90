#include <cairn/error.hpp>
#include <cairn/gltf.hpp>

#include "io/gltf/filters.hpp"
#include "io/gltf/geometry.hpp"
#include "io/gltf/joints.hpp"
#include "io/gltf/owners.hpp"
#include "io/gltf/properties.hpp"
#include "io/gltf/unsupported.hpp"

namespace cairn::gltf {
namespace {

/// The index of a collider's or a trigger's filter; one past the last stands for none.
std::size_t filter_index(const Value& user, const Value& array) {
    const Value reference = user["collisionFilter"];
    return reference ? reference.index_into(array) : array.size();
}

/// By `filter_index`. Filters that nothing uses take no bits.
std::map<std::size_t, Filter> read_filters(const NodeTree& tree, const Value& array) {
    std::map<std::size_t, Filter> filters;
    for (const std::size_t index : tree.scene) {
        const Value physics = physics_of(tree.nodes[index].json);
        for (const Value& user : {physics["collider"], physics["trigger"]}) {
            if (user) filters.try_emplace(filter_index(user, array));
        }
    }
    std::vector<Value> used;
    used.reserve(filters.size());
    for (const auto& [index, filter] : filters) used.push_back(array.element(index));
    const std::vector<Filter> masks = map_filters(used, array);
    auto mask = masks.begin();
    for (auto& [index, filter] : filters) filter = *mask++;
    return filters;
}

/// Takes a pose from a node's rigid frame to a body's.
Pose in_body(const Placement& body, const Placement& node, Vector position = {},
             const Matrix& rotation = {}) {
    const Matrix to_body = transpose(body.rotation);
    return {narrow(to_body * (node.position - body.position + node.rotation * position)),
            to_quat(&node == &body ? rotation : to_body * node.rotation * rotation)};
}

class SceneReader {
public:
    explicit SceneReader(const Document& document)
        : node_array_(document["nodes"]),
          material_array_(physics_of(document.root())["physicsMaterials"]),
          filter_array_(physics_of(document.root())["collisionFilters"]),
          joint_array_(physics_of(document.root())["physicsJoints"]),
          tree_(read_nodes(document)),
          owners_(find_owners(tree_, node_array_, warnings_)),
          filters_(read_filters(tree_, filter_array_)),
          geometry_(document, warnings_) {
        warn_of_unsupported(document, tree_, warnings_);
        for (const Value& material : material_array_.elements())
            materials_.push_back(read_material(material, warnings_));
    }

    GltfScene read() {
        for (const Node& node : tree_.nodes) {
            const Owners& owners = owners_[node.index];
            // A trigger that nothing moves is a static body, and so is a whole compound of them.
            if (owners.body == node.index || (!owners.mover && owners.trigger == node.index)) add_body(node);
            if (owners.trigger == node.index)
                scene_.trigger_names[static_cast<std::uint32_t>(node.index)] = node.name();
        }
        for (const Node& node : tree_.nodes) {
            const Value physics = physics_of(node.json);
            const Owners& owners = owners_[node.index];
            if (physics["collider"] && owners.body) add_collider(physics["collider"], node, *owners.body);
            if (owners.trigger) add_trigger(physics["trigger"], node, tree_.nodes[*owners.trigger]);
        }
        std::ranges::sort(tree_.scene);
        for (const std::size_t index : tree_.scene) {
            if (const Value joint = physics_of(tree_.nodes[index].json)["joint"])
                add_joint(joint, tree_.nodes[index]);
        }

        scene_.warnings = warnings_.lines();
        if (scene_.bodies.empty())
            scene_.warnings.emplace_back("the file has no KHR_physics_rigid_bodies bodies");
        return std::move(scene_);
    }

private:
    void add_body(const Node& node) {
        body_of_[node.index] = static_cast<std::uint32_t>(scene_.bodies.size());
        scene_.bodies.push_back(read_body(node, warnings_));
        scene_.nodes.push_back(static_cast<std::uint32_t>(node.index));
        scene_.names.push_back(node.name());
    }

    /// Null if the shape is left out.
    ColliderDesc* add_shape(const Value& user, const Node& node, std::size_t owner) {
        const std::optional<FittedShape> fitted = geometry_.read(user, node);
        if (!fitted) return nullptr;
        const Pose pose = in_body(tree_.nodes[owner].world, node.world, fitted->position, fitted->rotation);
        return &scene_.bodies[body_of_.at(owner)].colliders.emplace_back(
            ColliderDesc{.shape = fitted->shape,
                         .position = pose.position,
                         .rotation = pose.rotation,
                         .filter = filters_.at(filter_index(user, filter_array_))});
    }

    void add_collider(const Value& json, const Node& node, std::size_t owner) {
        ColliderDesc* collider = add_shape(json, node, owner);
        if (const Value material = json["physicsMaterial"]; collider && material)
            collider->material = materials_[material.index_into(material_array_)];
    }

    void add_trigger(const Value& json, const Node& node, const Node& compound) {
        if (json["nodes"] && !json["geometry"]) return;
        ColliderDesc* trigger = add_shape(json, node, owners_[node.index].mover.value_or(compound.index));
        if (!trigger) return;
        trigger->trigger = true;
        trigger->trigger_group = static_cast<std::uint32_t>(compound.index);
        if (!json["collisionFilter"])
            trigger->filter = filters_.at(filter_index(physics_of(compound.json)["trigger"], filter_array_));
    }

    void add_joint(const Value& json, const Node& node) {
        const Node& connected = tree_.nodes[json["connectedNode"].index_into(node_array_)];
        const std::vector<SixAxisJoint> parts = read_joint(json["joint"].look_up(joint_array_), node.world);
        IndexedJoint joint{.desc = {.collide_connected = json["enableCollision"].boolean(false)}};
        std::tie(joint.a, joint.desc.frame_a) = attachment(node);
        std::tie(joint.b, joint.desc.frame_b) = attachment(connected);
        if (joint.a == joint.b || !(is_dynamic(joint.a) || is_dynamic(joint.b))) {
            warnings_.add(node.label(), "a joint needs two bodies, one of them dynamic, so it is left out");
            return;
        }
        for (const SixAxisJoint& part : parts) {
            joint.desc.type = part;
            scene_.joints.push_back(joint);
            scene_.joint_nodes.push_back(static_cast<std::uint32_t>(node.index));
        }
    }

    /// The body that a joint frame is on, if any, and where.
    [[nodiscard]] std::pair<std::optional<std::uint32_t>, Pose> attachment(const Node& node) const {
        const std::optional<std::size_t> owner = owners_[node.index].body;
        if (!owner) return {std::nullopt, in_body({}, node.world)};
        return {body_of_.at(*owner), in_body(tree_.nodes[*owner].world, node.world)};
    }

    [[nodiscard]] bool is_dynamic(std::optional<std::uint32_t> body) const {
        return body && scene_.bodies[*body].motion == Motion::Dynamic;
    }

    Warnings warnings_;
    Value node_array_, material_array_, filter_array_, joint_array_;
    NodeTree tree_;
    std::vector<Owners> owners_;
    std::map<std::size_t, Filter> filters_;
    GeometryReader geometry_;
    std::vector<Material> materials_;
    std::map<std::size_t, std::uint32_t> body_of_;  ///< By node.
    GltfScene scene_;
};

}  // namespace
}  // namespace cairn::gltf

cairn::GltfScene cairn::load_gltf(const std::filesystem::path& path, const GltfOptions& options) {
    try {
        const gltf::Document document(path, options);
        return gltf::SceneReader(document).read();
    } catch (const Error& error) {
        throw Error(error.code(), path.string() + ": " + error.what());
    } catch (const std::filesystem::filesystem_error& error) {
        throw Error(ErrorCode::InvalidFile, path.string() + ": " + error.code().message());
    }
}
