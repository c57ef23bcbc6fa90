#include "io/gltf/graph/object_model.hpp"

#include <algorithm>
#include <cairn/error.hpp>
#include <limits>

#include "io/gltf/graph/literals.hpp"

namespace cairn::gltf::graph {
namespace {

/// Removes the start, if the text has it.
bool consume(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    return true;
}

std::optional<Type> type_in_graph(PropertyType type) {
    switch (type) {
        case PropertyType::Bool:
            return Type::Bool;
        case PropertyType::Int:
            return Type::Int;
        case PropertyType::Float:
            return Type::Float;
        case PropertyType::Float2:
            return Type::Float2;
        case PropertyType::Float3:
            return Type::Float3;
        case PropertyType::Float4:
            return Type::Float4;
        case PropertyType::Float4x4:
            return Type::Float4x4;
        case PropertyType::Floats:
            break;
    }
    return {};
}

Datum whole_datum(double number) { return {Type::Int, {number}}; }

bool is_enabled(const Program& program, std::string_view extension) {
    constexpr std::string_view supported[] = {"KHR_interactivity", "KHR_physics_rigid_bodies",
                                              "KHR_implicit_shapes", "KHR_animation_pointer",
                                              "KHR_node_visibility"};
    const Value used = Value(*program.document)["extensionsUsed"];
    return std::ranges::count(supported, extension) > 0 && used.is_array() &&
           std::ranges::any_of(used.elements(),
                               [&](const Value& name) { return name.is_text() && name.text() == extension; });
}

/// What lies under "/extensions/KHR_interactivity".
std::optional<Datum> own_property(const Machine& machine, std::string_view path) {
    if (path == "/asset/majorVersion") return whole_datum(2);
    if (path == "/asset/minorVersion") return whole_datum(0);
    if (path == "/limits/maxActiveDelays") return whole_datum(most_delays);
    for (const std::string_view things : {"Animations", "PropertyInterpolations", "VariableInterpolations"}) {
        if (path == "/limits/maxActive" + std::string(things))
            return whole_datum(std::numeric_limits<int>::max());
    }
    if (path == "/activeCamera/position") return Datum::default_of(Type::Float3);
    if (path == "/activeCamera/rotation") return Datum::default_of(Type::Float4);
    if (path.starts_with("/activeCamera/perspective/") || path.starts_with("/activeCamera/orthographic/"))
        return Datum::default_of(Type::Float);

    if (consume(path, "/asset/extensions/")) {
        if (path.ends_with("/enabled") && is_enabled(machine.program, path.substr(0, path.rfind('/'))))
            return Datum(Type::Bool, {1});
    } else if (consume(path, "/delays/")) {
        const auto delay = as_index(path);
        if (delay && machine.state.delays.contains(*delay)) return Datum::reference(delays, double(*delay));
    } else if (consume(path, "/events/")) {
        const auto event = as_index(path);
        if (event && *event < machine.state.occurrences_made)
            return Datum::reference(occurrences, double(*event));
    }
    return {};
}

/// What a material has where its file says nothing.
std::optional<Datum> material_default(const Program& program, std::string_view pointer) {
    const std::string_view material =
        pointer.substr(0, pointer.find('/', std::string_view("/materials/").size()));
    if (!material.starts_with("/materials/") || !value_at(*program.document, material)) return {};
    pointer.remove_prefix(material.size());
    if (pointer == "/alphaCutoff") return Datum(Type::Float, {0.5});
    if (pointer == "/doubleSided") return Datum(Type::Bool, {0});
    if (pointer == "/emissiveFactor") return Datum(Type::Float3, {0, 0, 0});
    if (!consume(pointer, "/pbrMetallicRoughness/")) return {};
    if (pointer == "baseColorFactor") return Datum(Type::Float4, {1, 1, 1, 1});
    if (pointer == "metallicFactor" || pointer == "roughnessFactor") return Datum(Type::Float, {1});
    return {};
}

std::optional<Datum> as_datum(const Value& value, Type type) {
    if (type == Type::Bool && value.is_boolean()) return Datum(type, {value.boolean(false) ? 1.0 : 0.0});
    if ((type == Type::Int && as_integer(value)) || (type == Type::Float && value.is_number()))
        return Datum(type, {value.real()});
    if (size_of(type) < 2 || !value.is_array() || value.size() != size_of(type)) return {};
    Datum datum(type, {});
    for (std::size_t i = 0; i < datum.size(); ++i) {
        if (!value.element(i).is_number()) return {};
        datum[i] = value.element(i).real();
    }
    return datum;
}

std::optional<Datum> file_property(const Program& program, std::string_view pointer, Type type) {
    if (constexpr std::string_view suffix = ".length"; pointer.ends_with(suffix)) {
        pointer.remove_suffix(suffix.size());
        const auto array = value_at(*program.document, pointer);
        if (array && array->is_array()) return whole_datum(double(array->size()));
        // A file leaves out an array that is empty.
        if (!array && value_at(*program.document, pointer.substr(0, pointer.rfind('/'))))
            return whole_datum(0);
        return {};
    }
    const auto value = value_at(*program.document, pointer);
    return value ? as_datum(*value, type) : material_default(program, pointer);
}

std::optional<Datum> find_property(Machine& machine, const std::string& pointer, Type type) {
    if (std::string_view rest = pointer; consume(rest, "/extensions/KHR_interactivity"))
        return own_property(machine, rest);
    if (const auto held = machine.scene.property(pointer)) {
        if (type_in_graph(held->type) != type) return {};
        return Datum(type, machine.scene.get(pointer));
    }
    const auto changed = machine.state.properties.find(pointer);
    return changed != machine.state.properties.end() ? changed->second
                                                     : file_property(machine.program, pointer, type);
}

}  // namespace

std::optional<Datum> read_property(Machine& machine, const std::string& pointer, Type type) {
    const std::optional<Datum> found = find_property(machine, pointer, type);
    return found && found->type == type ? found : std::nullopt;
}

bool is_writable(Machine& machine, const std::string& pointer, Type type) {
    if (const auto held = machine.scene.property(pointer))
        return held->writable && type_in_graph(held->type) == type;
    const bool is_cosmetic = pointer.starts_with("/materials/") || pointer.starts_with("/cameras/") ||
                             pointer.find("_lights_") != std::string::npos;
    return is_cosmetic && (only(type) & reals) && read_property(machine, pointer, type);
}

void write_property(Machine& machine, NodeId node, const std::string& pointer, const Datum& value) {
    machine.charge(node, scene_work);
    if (!machine.scene.property(pointer)) {
        machine.state.properties[pointer] = value;
        return machine.report(
            node, gltf::quoted(pointer) + " is no part of the scene, so only the graph sees it change");
    }
    try {
        machine.scene.set(pointer, value.values());
    } catch (const Error& error) {
        if (error.code() != ErrorCode::InvalidArgument) throw;
        machine.report(node, error.what());
    }
}

}  // namespace cairn::gltf::graph
