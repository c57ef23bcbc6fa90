#include "io/gltf/graph/operation.hpp"

#include <algorithm>

namespace cairn::gltf::graph {
namespace {

/// Removes the text's start, up to and with the separator, and returns it without.
std::string_view take_until(std::string_view& text, char separator) {
    const std::string_view start = text.substr(0, text.find(separator));
    text.remove_prefix(std::min(start.size() + 1, text.size()));
    return start;
}

Parameter parse_parameter(std::string_view word, Types generic) {
    Parameter parameter{take_until(word, ':')};
    const std::string_view type = take_until(word, '=');
    if (type.empty()) return parameter;
    parameter.generic = type == "T";
    parameter.types = parameter.generic ? generic
                      : type == "index" ? indices
                                        : only(type_named(type).value());
    if (!word.empty()) parameter.fallback = std::stoi(std::string(word));
    return parameter;
}

}  // namespace

std::vector<const Operation*> operations_named(std::string_view name) {
    std::vector<const Operation*> found;
    for (const Operations family :
         {arithmetic_operations(), geometric_operations(), flow_operations(), variable_operations(),
          event_operations(), pointer_operations(), animation_operations(), physics_operations()}) {
        for (const Operation& operation : family) {
            if (operation.name == name) found.push_back(&operation);
        }
    }
    return found;
}

Signature signature_of(const Operation& operation) {
    Signature signature;
    std::vector<Parameter>* side = &signature.inputs;
    for (std::string_view rest = operation.signature; !rest.empty();) {
        const std::string_view word = take_until(rest, ' ');
        if (word == "->") {
            side = &signature.outputs;
        } else {
            side->push_back(parse_parameter(word, operation.generic));
        }
    }
    return signature;
}

}  // namespace cairn::gltf::graph
