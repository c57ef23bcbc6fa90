/// What a node can do. Each family of operations is a table in a file of its own.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "io/gltf/graph/datum.hpp"

namespace cairn::gltf::graph {

class Call;
class NodeReader;

/// One component of each of up to three inputs.
struct Operands {
    double a = 0, b = 0, c = 0;
};

/// One that has input flows runs when a flow enters it, and another when its outputs are read. One that
/// cannot run is an event, whose outputs are set from outside.
struct Operation {
    std::string_view name{};
    /// Such as "in reset n:int -> count:int": input flows and values, and then output values. The type T is
    /// one of `generic` throughout, and `index` is an int or a ref. An input such as "n:int=1" is optional.
    std::string_view signature{};
    void (*run)(Call&) = nullptr;
    /// Reads the configuration, and adds the sockets that depend on it.
    void (*configure)(NodeReader&) = nullptr;
    Types generic = any_type;
    double (*formula)(Operands) = nullptr;  ///< If it goes component by component.
    std::string_view extension{};
};

using Operations = std::span<const Operation>;

Operations arithmetic_operations();
Operations geometric_operations();
Operations flow_operations();
Operations variable_operations();
Operations event_operations();
Operations pointer_operations();
Operations animation_operations();
Operations physics_operations();

/// Operations that share a name differ in the types of their inputs.
[[nodiscard]] std::vector<const Operation*> operations_named(std::string_view name);

struct Parameter {
    std::string_view name;
    Types types = 0;  ///< None for a flow.
    bool generic = false;
    std::optional<double> fallback{};
};

struct Signature {
    std::vector<Parameter> inputs{}, outputs{};
};

[[nodiscard]] Signature signature_of(const Operation& operation);

}  // namespace cairn::gltf::graph
