/// Bodies, colliders, shapes and materials, always in the current KHR extensions.
#include "io/gltf/extras.hpp"
#include "io/gltf/write/draft.hpp"
#include "scene/hierarchy.hpp"

namespace cairn::gltf::write {
namespace {

using core::scene::label;

/// JSON has no infinity, so the extension has zero stand for it.
float zero_if_infinite(float mass) { return mass == infinity ? 0 : mass; }

struct ShapeMembers {
    Json& json;

    void operator()(const Sphere& sphere) const { put(json, "radius", json_of(sphere.radius), 0.5); }
    void operator()(const Box& box) const {
        const Vec3 half = box.half_extents;
        put(json, "size", json_of(Vec3{2 * half.x, 2 * half.y, 2 * half.z}), {1, 1, 1});
    }
    void operator()(const Plane& plane) const {
        put(json, "sizeX", if_finite(2 * plane.half_x));
        put(json, "sizeZ", if_finite(2 * plane.half_z));
        put(json, "doubleSided", plane.two_sided, false);
    }
    void operator()(const auto& round) const {
        if constexpr (requires { round.top_radius; }) {
            const float top = round.top_radius.value_or(round.radius);
            json.erase("radius");
            // The extension has no capsule of height zero.
            put(json, "height",
                json_of(round.height > 0 ? round.height : 1e-9f * std::max(round.radius, top)), 0.5);
            put(json, "radiusBottom", json_of(round.radius), 0.25);
            put(json, "radiusTop", json_of(top), 0.25);
        }
    }
};

constexpr std::array<std::string_view, 5> shape_types{"sphere", "box", "capsule", "cylinder", "plane"};

bool is_unknown_shape(const Draft& draft, const Value& shape) {
    return draft.spelling.shape_extension == shapes_extension && shape &&
           std::ranges::count(shape_types, shape["type"].text()) == 0;
}

Json list_shapes(const Draft& draft) {
    Json list = Json::array();
    for (std::size_t i = 0; i < draft.scene.shapes.size(); ++i) {
        const Shape& shape = draft.scene.shapes[i];
        const Value original = draft.spelling.shapes.element(draft.fitted.shape_origins[i]);
        Json json = carried(original);
        const auto* ball = std::get_if<Sphere>(&shape);
        if (!is_unknown_shape(draft, original) || !ball || ball->radius != Sphere{}.radius) {
            const std::string type(shape_types.at(shape.index()));
            if (original && original["type"].text() != type) json.erase(original["type"].text());
            Json members = carried(original[type]);
            std::visit(ShapeMembers{members}, shape);
            put(json, "type", type);
            put(json, type, std::move(members));
        }
        list.push_back(std::move(json));
    }
    return list;
}

Json list_materials(Draft& draft) {
    constexpr std::array modes{"average", "minimum", "maximum", "multiply"};
    const auto name_of = [&](Combine mode) {
        return mode == Combine::Any ? Json() : Json(modes.at(std::size_t(mode)));
    };
    Json list = Json::array();
    for (const Material& material : draft.scene.materials) {
        Json json = carried(draft.spelling.materials.element(list.size()));
        put(json, "staticFriction", json_of(material.static_friction.value_or(material.friction)), 0.6);
        put(json, "dynamicFriction", json_of(material.friction), 0.6);
        put(json, "restitution", json_of(material.restitution), 0);
        put(json, "frictionCombine", name_of(material.friction_combine));
        put(json, "restitutionCombine", name_of(material.restitution_combine));
        draft.set_extras(json, extras_of(material), label("physicsMaterials", list.size()));
        list.push_back(std::move(json));
    }
    return list;
}

/// Writes one node's member of the extension.
class NodePhysics {
public:
    NodePhysics(Draft& draft, NodeIndex index, std::optional<std::uint32_t> default_filter)
        : draft_(draft),
          index_(index),
          node_(draft.scene.nodes[index]),
          subject_(label(draft.scene, index)),
          original_node_(draft.original["nodes"].element(index)),
          original_(draft.spelling.physics_of(original_node_)),
          default_filter_(default_filter) {}

    /// `on_mover` says whether a body above the node moves.
    Json write(bool on_mover) {
        Json json = carried(original_, {"rigidBody"}), extras = Json::object();
        const bool is_static = node_.body && node_.body->motion == Motion::Static;
        if (is_static) extras["staticBody"] = extras_of(*node_.body);
        if (node_.articulation) extras["articulation"] = extras_of(*node_.articulation);
        // With no motion, its colliders would be that body's.
        const Json apart = is_static && on_mover ? Json{{"isKinematic", true}} : Json();
        put(json, "motion", node_.body && !is_static ? motion(*node_.body) : apart);
        put(json, "collider", volume(false));
        put(json, "trigger", node_.compound_trigger ? compound(*node_.compound_trigger) : volume(true));

        json.erase("joint");
        for (const NodeJoint& each : node_.joints)
            (each.enabled ? json["joint"] : extras["disabledJoint"]) = joint(each);
        draft_.set_extras(json, std::move(extras), subject_);
        return json;
    }

private:
    Json motion(const NodeBody& body) {
        Json json = carried(renamed(original_, "motion", "rigidBody"), {"type"}), extras = extras_of(body);
        MassDesc mass = body.mass;
        if (const auto derived = draft_.fitted.masses.find(index_); derived != draft_.fitted.masses.end()) {
            mass.mass = derived->second;
            extras["massFromDensity"] = json_of(derived->second);
        }
        if (std::optional<Vec3>& moments = mass.inertia)
            moments = {zero_if_infinite(moments->x), zero_if_infinite(moments->y),
                       zero_if_infinite(moments->z)};
        put(json, "isKinematic", body.motion == Motion::Kinematic, false);
        put(json, "mass", mass.mass ? json_of(zero_if_infinite(*mass.mass)) : Json());
        put(json, "centerOfMass", mass.center_of_mass ? json_of(*mass.center_of_mass) : Json());
        put(json, "inertiaDiagonal", mass.inertia ? json_of(*mass.inertia) : Json());
        put(json, "inertiaOrientation", json_of(mass.inertia_rotation), {0, 0, 0, 1});
        put(json, "linearVelocity", json_of(body.linear_velocity), {0, 0, 0});
        put(json, "angularVelocity", json_of(body.angular_velocity), {0, 0, 0});
        put(json, "gravityFactor", json_of(body.gravity_scale), 1);
        draft_.set_extras(json, std::move(extras), subject_);
        return json;
    }

    Json volume(bool trigger) {
        const Value original = original_[trigger ? "trigger" : "collider"];
        const auto collider = std::ranges::find(node_.colliders, trigger, &NodeCollider::trigger);
        if (collider == node_.colliders.end()) return was_left_out(original) ? carried(original) : Json();

        Json json = carried(original, {"shape", "collider", "nodes"}),
             geometry = carried(original["geometry"], {"node"});
        const auto* shared = std::get_if<SharedShape>(&collider->geometry);
        const auto* from = std::get_if<FromMesh>(&collider->geometry);
        put(geometry, "shape", shared ? Json(shared->shape) : Json());
        put(geometry, "mesh", from ? Json(from->mesh) : Json());
        put(geometry, "convexHull", from && from->fit == Fit::Hull, false);
        put(json, "geometry", std::move(geometry));
        put(json, "physicsMaterial", trigger ? Json() : json_of(collider->material));
        put(json, "collisionFilter", json_of(collider->filter ? collider->filter : default_filter_));
        draft_.set_extras(json, extras_of(*collider), subject_);
        return json;
    }

    /// Whether the importer did not know its shape, which is still in its place.
    [[nodiscard]] bool was_left_out(const Value& original) const {
        const std::optional<std::uint32_t> shape =
            original["geometry"]["shape"].optional_index(draft_.spelling.shapes);
        const std::vector<std::uint32_t>& origins = draft_.fitted.shape_origins;
        return shape && *shape < origins.size() && origins[*shape] == *shape &&
               is_unknown_shape(draft_, draft_.spelling.shapes.element(*shape));
    }

    Json compound(const CompoundTrigger& trigger) {
        Json json = carried(original_["trigger"], {"shape", "collider", "geometry", "collisionFilter"});
        put(json, "nodes", trigger.parts);
        draft_.set_extras(json, {}, subject_);
        return json;
    }

    Json joint(const NodeJoint& joint) {
        Json json = carried(draft_.spelling.joint_of(original_node_), {"jointLimits"});
        put(json, "connectedNode", joint.connected);
        put(json, "joint", joint.rules);
        put(json, "enableCollision", joint.collide_connected, false);
        draft_.set_extras(json, extras_of(joint), subject_);
        return json;
    }

    Draft& draft_;
    NodeIndex index_;
    const NodeDesc& node_;
    std::string subject_;
    Value original_node_, original_;
    std::optional<std::uint32_t> default_filter_;
};

bool has_physics(const NodeDesc& node) {
    return node.body || !node.colliders.empty() || !node.joints.empty();
}

/// A second dialect, which the importer ignored, stays unless it would then be the only one.
void remove_old_dialects(const Draft& draft, bool all, Json& object) {
    if (!object.contains("extensions")) return;
    for (const std::string_view name : physics_extensions) {
        if (name != bodies_extension && name != shapes_extension && (all || draft.spelling.reads(name)))
            put_extension(object, std::string(name), {});
    }
}

}  // namespace

void write_physics(Draft& draft) {
    const SceneDesc& scene = draft.scene;
    Json filters = list_filters(draft);
    std::optional<std::uint32_t> default_filter;
    if (filters.size() > scene.filters.size()) default_filter = std::uint32_t(scene.filters.size());

    const bool no_physics = std::ranges::none_of(scene.nodes, has_physics);
    const core::scene::Hierarchy hierarchy(scene);
    std::vector<bool> moves(scene.nodes.size());
    for (const NodeIndex index : hierarchy.order()) {
        const NodeDesc& node = scene.nodes[index];
        const bool on_mover = node.parent && moves[*node.parent];
        moves[index] = on_mover || (node.body && node.body->motion != Motion::Static);
        Json& json = draft.root["nodes"][index];
        put_extension(json, bodies_extension, NodePhysics(draft, index, default_filter).write(on_mover));
        remove_old_dialects(draft, no_physics, json);
    }

    const Value extensions = draft.original["extensions"];
    Json shapes = carried(extensions[draft.spelling.shape_extension], {"colliders"});
    put(shapes, "shapes", list_shapes(draft));
    put_extension(draft.root, shapes_extension, scene.shapes.empty() ? Json() : std::move(shapes));

    Json lists = carried(extensions[draft.spelling.body_extension], {"physicsJointLimits"});
    put_filled(lists, "physicsMaterials", list_materials(draft));
    put_filled(lists, "collisionFilters", std::move(filters));
    put_filled(lists, "physicsJoints", list_joint_rules(draft));
    Json extras = extras_of(no_physics ? Settings{} : scene.settings);
    put_filled(extras, "actuators", extras_of(scene.actuators));
    draft.set_extras(lists, std::move(extras), "");
    put_extension(draft.root, bodies_extension, std::move(lists));
    remove_old_dialects(draft, no_physics, draft.root);
}

}  // namespace cairn::gltf::write
