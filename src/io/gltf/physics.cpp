#include "io/gltf/physics.hpp"

#include "io/gltf/filters.hpp"
#include "io/gltf/joints.hpp"
#include "io/gltf/properties.hpp"
#include "io/gltf/shapes.hpp"
#include "scene/hierarchy.hpp"

namespace cairn::gltf {
namespace {

/// What OMI's shapeless parents hand down, as far as the next `motion`.
struct Inherited {
    bool has_body = false;
    std::optional<std::uint32_t> material{}, filter{};  ///< Of a `collider` with no shape.
    std::optional<NodeIndex> compound{};                ///< A `trigger` with neither a shape nor nodes.
};

class PhysicsReader {
public:
    PhysicsReader(Reading& in, SceneDesc& scene)
        : in_(in),
          spelling_(in.spelling),
          omi_(spelling_.dialect == Dialect::Omi),
          nodes_(in.document["nodes"]),
          scene_(scene),
          hierarchy_(scene),
          geometries_(read_shapes(in, scene)),
          inherited_(scene.nodes.size()),
          in_compound_(scene.nodes.size()) {}

    void read_nodes() {
        for (const NodeIndex index : hierarchy_.order()) {
            const Value json = nodes_.element(index), physics = spelling_.physics_of(json);
            note_unknown(physics, {"motion", "rigidBody", "collider", "trigger", omi_ ? "" : "joint"},
                         in_.notices);
            NodeDesc& node = scene_.nodes[index];
            if (node.parent) inherited_[index] = inherited_[*node.parent];
            if (const Value motion = renamed(physics, "motion", "rigidBody")) {
                node.body = read_motion(in_, motion, json);
                inherited_[index] = {.has_body = true};
            }
            if (const Value collider = physics["collider"]) read_collider(collider, index);
            if (const Value trigger = physics["trigger"]) read_trigger(trigger, index);
            if (const Value joint = spelling_.joint_of(json)) node.joints.push_back(read_joint(joint));
        }
    }

private:
    /// Where a collider or a trigger names its shape in OMI, in the drafts, and in KHR's own first example.
    [[nodiscard]] std::optional<std::uint32_t> direct_shape(const Value& user) const {
        return spelling_.index(renamed(user, "shape", "collider"), spelling_.shapes);
    }

    [[nodiscard]] bool has_geometry(const Value& user) const {
        return user["geometry"] || direct_shape(user);
    }

    /// Empty, with a notice, for a shape of an unknown type.
    std::optional<ColliderGeometry> shape_geometry(std::size_t shape, NodeIndex node) {
        if (!geometries_[shape]) {
            in_.notices.add(NoticeKind::Unsupported, with_name(nodes_.element(node)),
                            "the shape type " + gltf::quoted(spelling_.shapes.element(shape)["type"].text()) +
                                " is unknown, so the collider is left out");
        }
        return geometries_[shape];
    }

    std::optional<ColliderGeometry> read_geometry(const Value& user, NodeIndex node) {
        const Value geometry = user["geometry"];
        if (const auto shape = direct_shape(user); shape && !geometry) return shape_geometry(*shape, node);

        note_unknown(geometry, {"shape", "mesh", "node", "convexHull"}, in_.notices);
        const auto shape = geometry["shape"].optional_index(spelling_.shapes);
        const auto mesh = geometry["mesh"].optional_index(in_.document["meshes"]);
        const auto other = geometry["node"].optional_index(nodes_);
        if (shape.has_value() + mesh.has_value() + other.has_value() != 1)
            geometry.fail("must have either a shape or a mesh");
        const Fit fit = geometry["convexHull"].boolean(false) ? Fit::Hull : Fit::Triangles;
        if (mesh) return FromMesh{*mesh, fit};
        if (other) return FromNode{.node = other, .fit = fit, .merge = true};
        return shape_geometry(shape.value(), node);
    }

    void read_collider(const Value& json, NodeIndex index) {
        note_unknown(json, {"geometry", "shape", "collider", "physicsMaterial", "collisionFilter"},
                     in_.notices);
        NodeDesc& node = scene_.nodes[index];
        Inherited& inherited = inherited_[index];
        auto material = spelling_.index(json["physicsMaterial"], spelling_.materials);
        auto filter = spelling_.index(json["collisionFilter"], spelling_.filters);
        if (!material) material = inherited.material;
        if (!filter) filter = inherited.filter;

        if (omi_ && !has_geometry(json)) {
            if (!inherited.has_body) node.body = NodeBody{.motion = Motion::Static};
            inherited = {
                .has_body = true, .material = material, .filter = filter, .compound = inherited.compound};
        } else if (const std::optional<ColliderGeometry> geometry = read_geometry(json, index)) {
            node.colliders.push_back({.geometry = *geometry, .material = material, .filter = filter});
        }
    }

    void read_trigger(const Value& json, NodeIndex index) {
        note_unknown(json, {"geometry", "shape", "collider", "nodes", "collisionFilter"}, in_.notices);
        NodeDesc& node = scene_.nodes[index];
        const std::optional<std::uint32_t> filter =
            spelling_.index(json["collisionFilter"], spelling_.filters);
        std::optional<NodeIndex>& gatherer = inherited_[index].compound;
        if (gatherer && !in_compound_[index])
            scene_.nodes[*gatherer].compound_trigger.value().parts.push_back(index);

        const bool gathers = omi_ && !has_geometry(json) && json["nodes"].size() == 0;
        if (gathers) gatherer = index;
        if (has_geometry(json) || !(json["nodes"] || gathers)) {
            if (const std::optional<ColliderGeometry> geometry = read_geometry(json, index))
                node.colliders.push_back({.geometry = *geometry, .filter = filter, .trigger = true});
        }
        // A trigger whose shape is left out stays as an empty compound, since another may list it.
        const bool has_volume = !node.colliders.empty() && node.colliders.back().trigger;
        if (json["nodes"].size() > 0 || !has_volume)
            node.compound_trigger = CompoundTrigger{read_parts(json["nodes"], index), filter};
    }

    std::vector<NodeIndex> read_parts(const Value& references, NodeIndex compound) {
        std::vector<NodeIndex> parts;
        for (const Value& reference : references.elements()) {
            const auto part = static_cast<NodeIndex>(reference.index_into(nodes_));
            const bool is_below = part != compound && hierarchy_.contains(compound, part);
            if (!is_below || !spelling_.physics_of(nodes_.element(part))["trigger"])
                reference.fail("must name a descendant that has a trigger");
            in_compound_[part] = true;
            parts.push_back(part);
        }
        return parts;
    }

    NodeJoint read_joint(const Value& json) {
        note_unknown(json, {"connectedNode", "joint", "jointLimits", "enableCollision"}, in_.notices);
        return {.connected = static_cast<NodeIndex>(json["connectedNode"].index_into(nodes_)),
                .rules = static_cast<std::uint32_t>(
                    renamed(json, "joint", "jointLimits").index_into(spelling_.joints)),
                .collide_connected = json["enableCollision"].boolean(false)};
    }

    Reading& in_;
    const Spelling& spelling_;
    bool omi_;
    Value nodes_;
    SceneDesc& scene_;
    core::scene::Hierarchy hierarchy_;
    std::vector<std::optional<ColliderGeometry>> geometries_;  ///< Of the file's shapes.
    std::vector<Inherited> inherited_;
    std::vector<bool> in_compound_;
};

}  // namespace

void read_physics(Reading& in, SceneDesc& scene) {
    const Spelling& spelling = in.spelling;
    note_unknown(spelling.physics_of(in.document.root()),
                 {"physicsMaterials", "collisionFilters", "physicsJoints", "physicsJointLimits"}, in.notices);
    for (const Value& material : spelling.materials.elements())
        scene.materials.push_back(read_material(in, material));
    for (const Value& rules : spelling.joints.elements())
        scene.joint_rules.emplace_back(read_joint_rules(in, rules));
    PhysicsReader(in, scene).read_nodes();
    read_filters(spelling, scene, in.notices);
}

}  // namespace cairn::gltf
