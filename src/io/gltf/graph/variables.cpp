/// Operations on a graph's own variables.
#include "io/gltf/graph/node_reader.hpp"
#include "io/gltf/graph/tweens.hpp"

namespace cairn::gltf::graph {
namespace {

Type add_variable(NodeReader& reader, const Value& index) {
    const std::vector<Datum>& variables = reader.program().variables;
    const std::uint32_t variable = read_index(index, variables.size(), "variables");
    reader.configuration().numbers.push_back(std::int32_t(variable));
    return variables[variable].type;
}

std::uint32_t variable_of(const Call& call, std::size_t place = 0) {
    return std::uint32_t(call.configuration().numbers[place]);
}

void configure_variable_get(NodeReader& reader) {
    reader.add_output("value", Datum::default_of(add_variable(reader, reader.setting("variable"))));
}

void get_variable(Call& call) { call.out() = call.state.variables[variable_of(call)]; }

void configure_variable_set(NodeReader& reader) {
    const Value variables = reader.settings("variables");
    if (variables.size() == 0) variables.fail("must name a variable");
    for (const Value& index : variables.elements()) {
        const Type type = add_variable(reader, index);
        reader.add_input(std::to_string(index.whole()), only(type));
    }
}

void set_variables(Call& call) {
    for (std::size_t i = 0; i < call.node.inputs.size(); ++i) call.in(i);
    for (std::size_t i = 0; i < call.node.inputs.size(); ++i) {
        call.state.tweens.erase(variable_of(call, i));
        call.state.variables[variable_of(call, i)] = call.in(i);
    }
    call.fire("out");
}

void configure_variable_tween(NodeReader& reader) {
    const Type type = add_variable(reader, reader.setting("variable"));
    add_tween_inputs(reader, type, "variable");
    reader.configuration().spherical = reader.setting("useSlerp").boolean(false);
    if (reader.configuration().spherical && type != Type::Float4)
        reader.setting("useSlerp").fail("may be true only for a float4");
}

void tween_variable(Call& call) {
    start_tween(call, variable_of(call), call.state.variables[variable_of(call)],
                call.configuration().spherical);
}

constexpr Operation variable_table[] = {
    {"variable/get", "", get_variable, configure_variable_get},
    {"variable/set", "in", set_variables, configure_variable_set},
    {"variable/interpolate", "in", tween_variable, configure_variable_tween},
};

}  // namespace

Operations variable_operations() { return variable_table; }

}  // namespace cairn::gltf::graph
