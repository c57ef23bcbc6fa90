#include "io/gltf/graph/literals.hpp"

#include <algorithm>
#include <charconv>

namespace cairn::gltf::graph {
namespace {

constexpr std::size_t most_sockets = 1024;

/// A pointer that names no element of an array is a null reference.
Datum read_reference(const Value& text, Program& program) {
    const std::string& pointer = text.text();
    const auto steps = pointer_steps(pointer);
    if (!steps) text.fail("is " + gltf::quoted(pointer) + ", which is not a JSON pointer");
    const auto index = steps->empty() ? std::nullopt : as_index(steps->back());
    if (!index || !value_at(*program.document, pointer)) return Datum::default_of(Type::Ref);

    const std::string array = pointer.substr(0, pointer.rfind('/'));
    const auto place =
        std::uint32_t(std::ranges::find(program.collections, array) - program.collections.begin());
    if (place == program.collections.size()) program.collections.push_back(array);
    return Datum::reference(place, double(*index));
}

double read_component(const Value& component, Type type) {
    if (!component) component.fail("is missing");
    if (type == Type::Bool) return component.boolean(false);
    if (type != Type::Int) return component.real();
    const auto integer = as_integer(component);
    if (!integer) component.fail("must be a 32-bit integer");
    return *integer;
}

}  // namespace

std::vector<std::string> socket_names(const Value& object) {
    std::vector<std::string> names = object.keys();
    if (names.size() > most_sockets)
        object.fail("has more than " + std::to_string(most_sockets) + " sockets");
    return names;
}

std::optional<std::int32_t> as_integer(const Value& value) {
    if (!value.is_number() || value.real() != wrapped(value.real())) return {};
    return static_cast<std::int32_t>(value.real());
}

std::uint32_t read_index(const Value& index, std::size_t count, std::string_view things) {
    if (index.whole() >= count) {
        index.fail("is " + std::to_string(index.whole()) + ", but the number of " + std::string(things) +
                   " is " + std::to_string(count));
    }
    return static_cast<std::uint32_t>(index.whole());
}

Datum read_literal(const Value& literal, Program& program) {
    Datum datum =
        Datum::default_of(program.types[read_index(literal["type"], program.types.size(), "types")]);
    const Value value = literal["value"];
    if (!value || datum.type == Type::Custom) return datum;
    if (value.size() != datum.size()) {
        value.fail("has a length of " + std::to_string(value.size()) + ", but that of " +
                   std::string(name_of(datum.type)) + " is " + std::to_string(datum.size()));
    }
    if (datum.type == Type::Ref) return read_reference(value.element(0), program);
    for (std::size_t i = 0; i < datum.size(); ++i) datum[i] = read_component(value.element(i), datum.type);
    return datum;
}

Fields read_fields(const Value& object, Program& program) {
    Fields fields{socket_names(object)};
    for (const std::string& name : fields.names)
        fields.initial.push_back(read_literal(object[name], program));
    return fields;
}

std::optional<std::vector<std::string_view>> pointer_steps(std::string_view pointer) {
    if (!pointer.empty() && pointer[0] != '/') return {};
    for (std::size_t i = 0; i < pointer.size(); ++i) {
        if (pointer[i] == '~' && pointer.substr(i, 2) != "~0" && pointer.substr(i, 2) != "~1") return {};
    }
    std::vector<std::string_view> steps;
    while (!pointer.empty()) {
        pointer.remove_prefix(1);
        pointer.remove_prefix(steps.emplace_back(pointer.substr(0, pointer.find('/'))).size());
    }
    return steps;
}

std::string unescaped(std::string_view step) {
    std::string name;
    for (std::size_t i = 0; i < step.size(); ++i) {
        if (step[i] == '~') {
            name += step[++i] == '0' ? '~' : '/';
        } else {
            name += step[i];
        }
    }
    return name;
}

std::optional<std::uint64_t> as_index(std::string_view step) {
    std::uint64_t index = 0;
    const auto [end, error] = std::from_chars(step.data(), step.data() + step.size(), index);
    if (error != std::errc{} || end != step.data() + step.size() || (step.size() > 1 && step[0] == '0'))
        return {};
    return index;
}

std::optional<Value> value_at(const Json& document, std::string_view pointer) {
    const auto steps = pointer_steps(pointer);
    if (!steps) return {};
    Value value(document);
    for (const std::string_view step : *steps) {
        if (value.is_object()) {
            value = value[unescaped(step)];
        } else if (const auto index = as_index(step); index && value.is_array()) {
            value = value.element(*index);
        } else {
            return {};
        }
    }
    return value ? std::optional(value) : std::nullopt;
}

}  // namespace cairn::gltf::graph
