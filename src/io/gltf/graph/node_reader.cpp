#include "io/gltf/graph/node_reader.hpp"

#include <algorithm>
#include <bit>

namespace cairn::gltf::graph {
namespace {

/// A few declarations, used by many nodes, could otherwise ask for any amount of memory.
constexpr std::size_t most_slots = std::size_t{1} << 20u;

Type first_of(Types types) { return Type(std::countr_zero(types)); }

}  // namespace

NodeReader::NodeReader(Value json, Program& program, const SceneDesc& scene, std::vector<Notice>& notices)
    : json_(std::move(json)), program_(program), scene_(scene), notices_(notices) {}

void NodeReader::read(const Declaration& declaration) {
    for (const std::string& name : socket_names(json_["values"])) given_.push_back(read_input(name));
    if (declaration.overloads.empty()) {
        const auto& [names, defaults] = declaration.outputs;
        for (std::size_t i = 0; i < names.size(); ++i) add_output(names[i], defaults[i]);
    } else {
        node_.operation = &choose(declaration.overloads);
        add_sockets(signature_of(*node_.operation));
        if (node_.operation->configure) node_.operation->configure(*this);
    }
    program_.nodes.push_back(std::move(node_));
}

Socket NodeReader::read_input(const std::string& name) {
    const Value input = json_["values"][name];
    if (!input["node"]) return {name, add_slot(read_literal(input, program_))};
    if (input["value"]) input.fail("has both a value and a node");
    if (input["node"].whole() >= id())
        input["node"].fail("must be an earlier node, so that values form no cycle");

    const auto source_id = NodeId(input["node"].whole());
    const Node& source = program_.nodes[source_id];
    const std::string wanted = input["socket"].text("value");
    const auto output = std::ranges::find(source.outputs, wanted, &Socket::name);
    if (output == source.outputs.end())
        input.fail("reads " + gltf::quoted(wanted) + ", which is no output of node " +
                   std::to_string(source_id));
    if (input["type"] && read_literal(input, program_).type != type_of(*output))
        input["type"].fail("must be that of the output, which is " + std::string(name_of(type_of(*output))));
    return {name, output->slot, source.runs_on_demand() ? std::optional(source_id) : std::nullopt};
}

const Socket* NodeReader::given(std::string_view name) const {
    const auto found = std::ranges::find(given_, name, &Socket::name);
    return found == given_.end() ? nullptr : &*found;
}

/// The first input decides. If it suits none, the first overload gets to say what is wrong.
const Operation& NodeReader::choose(const std::vector<const Operation*>& overloads) const {
    for (std::size_t i = 1; i < overloads.size(); ++i) {
        const Parameter first = signature_of(*overloads[i]).inputs[0];
        if (given(first.name) && (first.types & only(type_of(*given(first.name))))) return *overloads[i];
    }
    return *overloads[0];
}

void NodeReader::add_sockets(const Signature& signature) {
    Types generic = node_.operation->generic;
    for (const Parameter& input : signature.inputs) {
        if (input.types == 0) {
            node_.entries.emplace_back(input.name);
        } else if (input.fallback && !given(input.name)) {
            Datum fallback = Datum::default_of(first_of(input.types));
            std::fill_n(fallback.numbers.begin(), fallback.size(), *input.fallback);
            node_.inputs.push_back({std::string(input.name), add_slot(fallback)});
        } else {
            add_input(input.name, input.generic ? generic : input.types);
            if (input.generic) generic = only(type_of(node_.inputs.back()));
        }
    }
    for (const Parameter& output : signature.outputs)
        add_output(output.name, Datum::default_of(first_of(output.generic ? generic : output.types)));
}

void NodeReader::add_input(std::string_view name, Types types) {
    const Socket* socket = given(name);
    if (!socket) json_["values"][name].fail("is missing");
    if (!(types & only(type_of(*socket)))) {
        json_["values"][name].fail("must be of type " + names_of(types) + ", not " +
                                   std::string(name_of(type_of(*socket))));
    }
    node_.inputs.push_back(*socket);
}

void NodeReader::add_output(std::string_view name, const Datum& initial) {
    node_.outputs.push_back({std::string(name), add_slot(initial)});
}

std::uint32_t NodeReader::add_slot(const Datum& initial) {
    if (program_.slots.size() == most_slots)
        json_.fail("takes the graph past " + std::to_string(most_slots) + " values");
    program_.slots.push_back(initial);
    return std::uint32_t(program_.slots.size() - 1);
}

void NodeReader::read_cases() {
    std::vector<std::int32_t> cases;
    for (const Value& choice : settings("cases").elements()) {
        if (!as_integer(choice)) return use_defaults();
        cases.push_back(*as_integer(choice));
    }
    std::ranges::sort(cases);
    cases.erase(std::unique(cases.begin(), cases.end()), cases.end());
    configuration().numbers = std::move(cases);
}

void NodeReader::use_defaults() {
    if (json_["configuration"])
        note(NoticeKind::Assumed, "its configuration is invalid, so the default is used");
}

void NodeReader::note(NoticeKind kind, std::string message) {
    notices_.push_back({kind, json_.pointer(), std::move(message)});
}

}  // namespace cairn::gltf::graph
