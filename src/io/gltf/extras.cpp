#include "io/gltf/extras.hpp"

#include <limits>
#include <map>

#include "io/gltf/extras_fields.hpp"
#include "io/gltf/write/numbers.hpp"

namespace cairn::gltf {
namespace extras {
namespace {

template <class T>
constexpr bool is_optional = requires(T value) {
    value.has_value();
};
template <class T>
constexpr bool is_list = requires(T value) {
    value.begin();
};

constexpr std::string_view combine_names[] = {"average", "minimum", "maximum", "multiply", "any"};
constexpr std::string_view coordinate_names[] = {"x",       "y",       "z",        "aroundX",
                                                 "aroundY", "aroundZ", "distance", "cone"};
constexpr std::string_view control_names[] = {"position", "velocity", "effort"};

using Names = std::span<const std::string_view>;
constexpr Names names_of(Combine /*any*/) { return combine_names; }
constexpr Names names_of(Coordinate /*any*/) { return coordinate_names; }
constexpr Names names_of(Control /*any*/) { return control_names; }

template <class T>
Json encode(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
        if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
        return std::is_same_v<T, float> ? json_of(float(value)) : Json(value);
    } else if constexpr (std::is_integral_v<T> || std::is_same_v<T, std::string>) {
        return value;
    } else if constexpr (std::is_same_v<T, Vec3>) {
        return json_of(value);
    } else if constexpr (std::is_enum_v<T>) {
        if (std::size_t(value) >= names_of(value).size())
            throw Error(ErrorCode::InvalidArgument,
                        "an enumerator is out of range: " + std::to_string(int(value)));
        return names_of(value)[std::size_t(value)];
    } else if constexpr (is_optional<T>) {
        return value ? encode(*value) : Json();
    } else if constexpr (is_list<T>) {
        Json list = Json::array();
        for (const auto& item : value) list.push_back(encode(item));
        return list;
    } else {
        static const T usual{};
        Json object = Json::object();
        fields(value, [&](const char* name, auto member) {
            if (Json own = encode(value.*member); own != encode(usual.*member)) object[name] = std::move(own);
        });
        return object;
    }
}

template <class T>
void decode(const Value& json, T& value) {
    if constexpr (std::is_floating_point_v<T>) {
        if (json.is_text()) {
            value = json.choice({"-Infinity", "Infinity"}) == 0 ? -infinity : infinity;
        } else {
            value = T(json.number());
        }
    } else if constexpr (std::is_same_v<T, bool>) {
        value = json.boolean(value);
    } else if constexpr (std::is_integral_v<T>) {
        if (json.whole() > std::numeric_limits<T>::max()) json.fail("is too large");
        value = T(json.whole());
    } else if constexpr (std::is_same_v<T, Vec3>) {
        value = json.vector();
    } else if constexpr (std::is_enum_v<T>) {
        value = T(json.choice(names_of(value)));
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = json.text();
    } else if constexpr (is_optional<T>) {
        decode(json, value.emplace());
    } else if constexpr (is_list<T>) {
        if constexpr (requires { value.resize(0); }) value.resize(json.size());
        if (json.size() != value.size()) json.fail("must hold " + std::to_string(value.size()) + " items");
        for (std::size_t i = 0; i < value.size(); ++i) decode(json.element(i), value[i]);
    } else {
        if (!json) return;
        fields(value, [&](const char* name, auto member) {
            const Value own = json[name];
            if (!own) return;
            // Axes are written against none, whatever their owner's default.
            if constexpr (std::is_same_v<decltype(member), Axes T::*>) value.*member = {};
            decode(own, value.*member);
        });
    }
}

template <class T>
T decoded(const Value& json) {
    T value{};
    decode(json, value);
    return value;
}

/// Other programs may have put anything in `extras`.
Value ours_in(const Value& object) {
    static const Json none = Json::object();
    const bool has_room = object.is_object() && object["extras"].is_object();
    return (has_room ? object["extras"] : Value(none))["cairn"];
}

Value physics_in(const Value& object) { return object["extensions"]["KHR_physics_rigid_bodies"]; }

Json only(const Json& object, std::initializer_list<const char*> names) {
    Json chosen = Json::object();
    for (const char* name : names) {
        if (object.contains(name)) chosen[name] = object[name];
    }
    return chosen;
}

Shape read_mesh_shape(const Value& json, const SceneMesh& mesh) {
    if (mesh.primitives.size() != 1) json.fail("needs a mesh of one primitive");
    const Primitive& surface = mesh.primitives.front();
    const auto options = decoded<MeshOptions>(json);
    auto field = decoded<HeightFieldDesc>(json["heightField"]);
    for (const Vec3 vertex : surface.positions) field.heights.push_back(vertex.y);
    const auto voxels = decoded<core::VoxelRuns>(json["voxels"]);
    try {
        if (json["voxels"]) return Voxels{core::grid_of(voxels)};
        if (json["heightField"]) return Terrain{HeightField(std::move(field))};
        return Mesh{TriangleMesh(surface.positions, surface.indices, options)};
    } catch (const Error& error) {
        json.fail(std::string("does not fit its mesh: ") + error.what());
    }
}

void read_mesh_shapes(const Value& root, SceneDesc& desc) {
    std::map<std::uint32_t, SharedShape> shapes;
    for (const std::uint32_t mesh : meshes_with_extras(root)) {
        shapes[mesh] = {std::uint32_t(desc.shapes.size())};
        desc.shapes.push_back(read_mesh_shape(ours_in(root["meshes"].element(mesh)), *desc.meshes.at(mesh)));
    }
    for (NodeDesc& node : desc.nodes) {
        for (NodeCollider& collider : node.colliders) {
            const auto* from = std::get_if<FromMesh>(&collider.geometry);
            if (from && from->fit == Fit::Triangles && shapes.contains(from->mesh))
                collider.geometry = shapes[from->mesh];
        }
    }
}

template <class Item, class Read>
void read_each(const Value& list, std::vector<Item>& items, const Read& read) {
    for (std::size_t i = 0; i < std::min(list.size(), items.size()); ++i) read(list.element(i), items[i]);
}

void read_rule_extras(const Value& json, JointRules& rules) {
    if (const Value exact = ours_in(json)["sixAxisJoint"]) {
        rules = JointType{decoded<SixAxisJoint>(exact)};
    } else if (auto* composed = std::get_if<ComposedJoint>(&rules)) {
        read_each(json["drives"], composed->drives, [](const Value& drive, AxisDrive& rule) {
            decode(ours_in(drive), rule.drive);
            if (const Value driven = ours_in(drive)["coordinate"])
                rule.coordinate =
                    driven.choice({"distance", "cone"}) == 0 ? Coordinate::Distance : Coordinate::Cone;
        });
    }
}

void read_node_physics(const Value& root, const Value& json, NodeDesc& node) {
    if (const Value motion = ours_in(json["motion"]); motion && node.body) {
        decode(motion, *node.body);
        // That mass is for other engines. If it has been edited since, it counts here too.
        if (node.body->mass.mass == narrow(motion["massFromDensity"].number(-1)))
            node.body->mass.mass.reset();
    }
    if (const Value fixed = ours_in(json)["staticBody"]) {
        node.body = NodeBody{.motion = Motion::Static};
        decode(fixed, *node.body);
    }
    for (NodeCollider& collider : node.colliders)
        decode(ours_in(json[collider.trigger ? "trigger" : "collider"]), collider);
    if (!node.joints.empty()) decode(ours_in(json["joint"]), node.joints.front());
    if (const Value articulation = ours_in(json)["articulation"]) decode(articulation, node.articulation);
    if (const Value off = ours_in(json)["disabledJoint"]) {
        node.joints.push_back(
            {.connected = NodeIndex(off["connectedNode"].index_into(root["nodes"])),
             .rules = std::uint32_t(off["joint"].index_into(physics_in(root)["physicsJoints"])),
             .collide_connected = off["enableCollision"].boolean(false),
             .enabled = false});
        decode(ours_in(off), node.joints.back());
    }
}

}  // namespace
}  // namespace extras

Json extras_of(const Settings& settings) { return extras::encode(settings); }
Json extras_of(const NodeBody& body) { return extras::encode(body); }
Json extras_of(const NodeCollider& collider) { return extras::encode(collider); }
Json extras_of(const NodeJoint& joint) { return extras::encode(joint); }
Json extras_of(const NodeArticulation& articulation) { return extras::encode(articulation); }
Json extras_of(const std::vector<Actuator>& actuators) { return extras::encode(actuators); }
Json extras_of(const SixAxisJoint& joint) { return extras::encode(joint); }
Json extras_of(const Playback& playback) { return extras::encode(playback); }
Json extras_of(const Material& material) {
    return extras::only(extras::encode(material), {"rollingResistance"});
}

Json extras_of(const AxisDrive& rule) {
    Json all = extras::encode(rule.drive);
    if (rule.coordinate < Coordinate::Distance) return extras::only(all, {"effort", "ratedSpeed"});
    all["coordinate"] = rule.coordinate == Coordinate::Distance ? "distance" : "cone";
    return all;
}

Json extras_of(const Shape& shape) {
    if (const auto* terrain = std::get_if<Terrain>(&shape))
        return {{"heightField", extras::encode(terrain->field.description())}};
    if (const auto* voxels = std::get_if<Voxels>(&shape))
        return {{"voxels", extras::encode(core::runs_of(voxels->grid))}};
    const auto* mesh = std::get_if<Mesh>(&shape);
    return mesh ? extras::encode(mesh->mesh.options()) : Json::object();
}

std::vector<std::uint32_t> meshes_with_extras(const Value& root) {
    const Value meshes = root["meshes"];
    std::vector<std::uint32_t> found;
    for (std::uint32_t mesh = 0; mesh < meshes.size(); ++mesh) {
        if (extras::ours_in(meshes.element(mesh))) found.push_back(mesh);
    }
    return found;
}

void read_extras(const Value& root, SceneDesc& desc) {
    using namespace extras;
    const Value physics = physics_in(root);
    decode(ours_in(physics), desc.settings);
    decode(ours_in(physics)["actuators"], desc.actuators);
    read_each(physics["physicsMaterials"], desc.materials,
              [](const Value& json, Material& material) { decode(ours_in(json), material); });
    read_each(physics["physicsJoints"], desc.joint_rules, read_rule_extras);
    read_each(root["nodes"], desc.nodes,
              [&](const Value& json, NodeDesc& node) { read_node_physics(root, physics_in(json), node); });
    read_each(root["animations"], desc.animations, [](const Value& json, Animation& animation) {
        animation.autoplay = ours_in(json)["autoplay"].boolean(animation.autoplay);
        decode(ours_in(json)["playback"], animation.playback);
    });
    read_mesh_shapes(root, desc);
}

}  // namespace cairn::gltf
