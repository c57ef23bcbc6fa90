#include "io/gltf/dialect.hpp"

#include <set>

namespace cairn::gltf {
namespace {

constexpr std::string_view current_bodies = "KHR_physics_rigid_bodies", omi_bodies = "OMI_physics_body";

using Names = std::set<std::string, std::less<>>;

/// Empty if none of them is there.
std::string_view first_among(const Names& present, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        if (present.contains(name)) return name;
    }
    return {};
}

/// Goes by what the file holds, since files written by hand often declare nothing.
std::string_view body_extension_among(const Names& present) {
    const std::string_view name =
        first_among(present, {current_bodies, "KHR_rigid_bodies", "MSFT_rigid_bodies", omi_bodies});
    return name.empty() && present.contains("OMI_physics_joint") ? omi_bodies : name;
}

bool has_node_geometry(const std::vector<Value>& nodes) {
    for (const Value& node : nodes) {
        const Value physics = node["extensions"][current_bodies];
        if (physics["collider"]["geometry"]["node"] || physics["trigger"]["geometry"]["node"]) return true;
    }
    return false;
}

Dialect dialect_of(std::string_view bodies, std::string_view shapes, const std::vector<Value>& nodes) {
    if (bodies.empty()) return Dialect::None;
    if (bodies == omi_bodies) return Dialect::Omi;
    if (bodies == "MSFT_rigid_bodies") return Dialect::Msft;
    if (bodies == "KHR_rigid_bodies") return Dialect::RigidBodies;
    if (shapes == "KHR_collision_shapes") return Dialect::CollisionShapes;
    return has_node_geometry(nodes) ? Dialect::NodeGeometry : Dialect::Current;
}

}  // namespace

Value renamed(const Value& object, std::string_view name, std::string_view older_name) {
    return object[!object[name] && object[older_name] ? older_name : name];
}

Spelling find_spelling(const Value& root) {
    const Value extensions = root["extensions"];
    const std::vector<Value> nodes = root["nodes"].elements();
    Names of_document, of_nodes;
    for (const std::string& name : extensions.keys()) of_document.insert(name);
    for (const Value& node : nodes) {
        for (const std::string& name : node["extensions"].keys()) of_nodes.insert(name);
    }

    std::string_view bodies = body_extension_among(of_nodes);
    if (bodies.empty()) bodies = body_extension_among(of_document);
    const bool omi = bodies == omi_bodies;
    std::string_view shapes =
        first_among(of_document, {omi ? "OMI_physics_shape" : "KHR_implicit_shapes", "KHR_implicit_shapes",
                                  "KHR_collision_shapes", "MSFT_collision_primitives", "OMI_physics_shape"});
    const Dialect dialect = dialect_of(bodies, shapes, nodes);
    if (bodies.empty()) bodies = current_bodies;
    if (shapes.empty()) shapes = omi ? "OMI_physics_shape" : "KHR_implicit_shapes";
    const std::string_view joints = omi ? "OMI_physics_joint" : bodies;
    return {.dialect = dialect,
            .body_extension = bodies,
            .shape_extension = shapes,
            .joint_extension = joints,
            .shapes = renamed(extensions[shapes], "shapes", "colliders"),
            .materials = extensions[bodies]["physicsMaterials"],
            .filters = extensions[bodies]["collisionFilters"],
            .joints = renamed(extensions[joints], "physicsJoints", "physicsJointLimits")};
}

Value Spelling::joint_of(const Value& node) const {
    const Value extension = node["extensions"][joint_extension];
    return dialect == Dialect::Omi ? extension : extension["joint"];
}

std::optional<std::uint32_t> Spelling::index(const Value& reference, const Value& list) const {
    if (dialect == Dialect::Omi && reference && reference.real() == -1) return {};
    return reference.optional_index(list);
}

bool Spelling::reads(std::string_view extension) const {
    return extension == body_extension || extension == shape_extension || extension == joint_extension;
}

std::string Spelling::in_words() const {
    std::string names = std::string(body_extension) + " and " + std::string(shape_extension);
    switch (dialect) {
        case Dialect::None:
            return "";
        case Dialect::Msft:
        case Dialect::RigidBodies:
            return names + " (a draft of 2023)";
        case Dialect::CollisionShapes:
            return names + " (a draft of 2024)";
        case Dialect::NodeGeometry:
            return names + " (the draft whose geometry names nodes)";
        case Dialect::Current:
        case Dialect::Omi:
            break;
    }
    return names;
}

}  // namespace cairn::gltf
