/// Operations on the properties that a pointer's template names.
#include <algorithm>

#include "io/gltf/graph/node_reader.hpp"
#include "io/gltf/graph/object_model.hpp"
#include "io/gltf/graph/tweens.hpp"

namespace cairn::gltf::graph {
namespace {

constexpr std::string_view brackets = "[]{}";

/// The name in "[name]" or "{name}".
std::optional<std::string> parameter_in(std::string_view step) {
    if (step.size() < 3 || step.find_first_of(brackets, 1) != step.size() - 1) return {};
    if (!(step.front() == '[' && step.back() == ']') && !(step.front() == '{' && step.back() == '}'))
        return {};
    return unescaped(step.substr(1, step.size() - 2));
}

/// Other brackets must be doubled.
std::optional<std::string> literal_in(std::string_view step) {
    std::string text;
    for (std::size_t i = 0; i < step.size(); ++i) {
        text += step[i];
        if (brackets.find(step[i]) != std::string_view::npos &&
            (++i == step.size() || step[i] != text.back()))
            return {};
    }
    return text;
}

/// Adds an input for each parameter, and returns the property's type.
Type read_template(NodeReader& reader, std::vector<std::string> taken) {
    const Value pointer = reader.setting("pointer");
    const auto steps = pointer_steps(pointer.text());
    if (!steps) pointer.fail("is " + gltf::quoted(pointer.text()) + ", which is not a JSON pointer");
    std::vector<std::string>& pieces = reader.configuration().pieces;
    pieces.emplace_back();
    for (const std::string_view step : *steps) {
        pieces.back() += '/';
        if (const auto name = parameter_in(step)) {
            if (std::ranges::count(taken, *name) > 0)
                pointer.fail("has the parameter " + gltf::quoted(*name) + ", whose name is taken");
            reader.add_input(taken.emplace_back(*name), indices);
            pieces.emplace_back();
        } else if (const auto text = literal_in(step)) {
            pieces.back() += *text;
        } else {
            pointer.fail("has brackets that do not pair in " + gltf::quoted(step));
        }
    }
    const std::vector<Type>& types = reader.program().types;
    return types[read_index(reader.setting("type"), types.size(), "types")];
}

/// Empty if a parameter is negative, null, or a reference into another array.
std::optional<std::string> filled_template(Call& call) {
    const std::vector<std::string>& pieces = call.configuration().pieces;
    std::string pointer = pieces[0];
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        const std::string_view array(pointer.data(), pointer.size() - 1);
        const auto place = call.machine.program.place_in(array, call.in(i - 1));
        if (!place) return {};
        pointer += std::to_string(*place) + pieces[i];
    }
    call.charge(scene_work + pointer.size());
    return pointer;
}

void configure_pointer_get(NodeReader& reader) {
    reader.add_output("value", Datum::default_of(read_template(reader, {})));
}

void get_pointer(Call& call) {
    Datum& value = call.out("value");
    const auto pointer = filled_template(call);
    const auto found = pointer ? read_property(call.machine, *pointer, value.type) : std::nullopt;
    value = found.value_or(Datum::default_of(value.type));
    call.out("isValid")[0] = found.has_value();
}

/// Fires `err` if there is no such property to write.
std::optional<std::string> writable_pointer(Call& call) {
    const Type type = call.in("value").type;
    std::optional<std::string> pointer = filled_template(call);
    if (pointer && is_writable(call.machine, *pointer, type)) return pointer;
    call.decline((pointer ? gltf::quoted(*pointer) : "its pointer") + " names no " + names_of(only(type)) +
                 " that can be set");
    return {};
}

void configure_pointer_set(NodeReader& reader) {
    reader.add_input("value", only(read_template(reader, {"value"})));
}

void set_pointer(Call& call) {
    const auto pointer = writable_pointer(call);
    if (!pointer) return;
    call.state.tweens.erase(*pointer);
    write_property(call.machine, call.id, *pointer, call.in("value"));
    call.fire("out");
}

void configure_pointer_tween(NodeReader& reader) {
    add_tween_inputs(reader, read_template(reader, {"value", "duration", "p1", "p2"}), "type");
}

void tween_pointer(Call& call) {
    const auto pointer = writable_pointer(call);
    if (!pointer) return;
    const Type type = call.in("value").type;
    const bool is_rotation = pointer->ends_with("/rotation") || pointer->ends_with("/inertiaOrientation");
    start_tween(call, *pointer, read_property(call.machine, *pointer, type).value(),
                is_rotation && type == Type::Float4);
}

constexpr Operation pointer_table[] = {
    {"pointer/get", "-> isValid:bool", get_pointer, configure_pointer_get},
    {"pointer/set", "in", set_pointer, configure_pointer_set},
    {"pointer/interpolate", "in", tween_pointer, configure_pointer_tween},
};

}  // namespace

Operations pointer_operations() { return pointer_table; }

}  // namespace cairn::gltf::graph
