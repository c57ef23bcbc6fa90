#include "io/gltf/graph/program.hpp"

#include <algorithm>
#include <set>

#include "io/gltf/graph/node_reader.hpp"

namespace cairn::gltf::graph {
namespace {

Type read_signature(const Value& signature) {
    const std::optional<Type> type = type_named(signature.text());
    if (!type) signature.fail("is " + gltf::quoted(signature.text()) + ", which is not a type");
    return *type;
}

void read_custom_events(const Value& events, Program& program) {
    std::set<std::string> ids;
    for (const Value& json : events.elements()) {
        CustomEvent event{.fields = read_fields(json["values"], program)};
        if (json["values"]["event"]) json["values"]["event"].fail("has a name that is reserved");
        if (json["id"]) event.id = json["id"].text();
        if (event.id && !ids.insert(*event.id).second) json["id"].fail("is that of an earlier event");
        program.events.push_back(std::move(event));
    }
}

bool are_among(const Fields& declared, const std::vector<Parameter>& parameters) {
    for (std::size_t i = 0; i < declared.names.size(); ++i) {
        const auto found = std::ranges::find(parameters, declared.names[i], &Parameter::name);
        if (found == parameters.end() || !(found->types & only(declared.initial[i].type))) return false;
    }
    return true;
}

Declaration read_declaration(const Value& json, Program& program, std::vector<Notice>& notices) {
    const std::string& name = json["op"].text();
    Declaration declaration{operations_named(name), read_fields(json["outputValueSockets"], program)};
    if (!json["extension"]) {
        if (declaration.overloads.empty())
            json["op"].fail("is " + gltf::quoted(name) + ", which is not an operation of KHR_interactivity");
        return declaration;
    }

    const std::string& extension = json["extension"].text();
    const Fields inputs = read_fields(json["inputValueSockets"], program);
    const bool known = std::ranges::count(declaration.overloads, extension, &Operation::extension) > 0;
    if (known) {
        const Signature signature = signature_of(*declaration.overloads[0]);
        if (are_among(inputs, signature.inputs) && are_among(declaration.outputs, signature.outputs))
            return declaration;
    }
    notices.push_back({NoticeKind::Unsupported, json.pointer(),
                       "the operation " + gltf::quoted(name) + " of " + gltf::quoted(extension) +
                           " is not supported" + (known ? " with these sockets" : "") +
                           ", and does nothing"});
    declaration.overloads.clear();
    return declaration;
}

/// The specification orders names by their UTF-16 code units. UTF-8 differs only in putting U+E000 to U+FFFF,
/// which start with these two bytes, before the characters that take two units.
int utf16_rank(char letter) {
    const auto byte = static_cast<unsigned char>(letter);
    return byte == 0xee || byte == 0xef ? byte + 0x100 : byte;
}

std::vector<Flow> read_flows(const Value& json, NodeId from, const std::vector<Node>& nodes) {
    std::vector<std::string> names = socket_names(json);
    std::ranges::sort(names, [](const std::string& a, const std::string& b) {
        return std::ranges::lexicographical_compare(a, b, {}, utf16_rank, utf16_rank);
    });
    std::vector<Flow> flows;
    for (const std::string& name : names) {
        Flow flow{name, read_index(json[name]["node"], nodes.size(), "the graph's nodes")};
        if (flow.target <= from) json[name]["node"].fail("must be a later node, so that flows form no cycle");
        const std::vector<std::string>& entries = nodes[flow.target].entries;
        const auto entry = std::ranges::find(entries, json[name]["socket"].text("in"));
        if (entry != entries.end()) flow.entry = std::uint32_t(entry - entries.begin());
        flows.push_back(std::move(flow));
    }
    return flows;
}

}  // namespace

Program read_program(const std::shared_ptr<const Json>& document, const Value& graph, const SceneDesc& scene,
                     std::vector<Notice>& notices) {
    Program program{.document = document, .pointer = graph.pointer()};
    for (const Value& type : graph["types"].elements())
        program.types.push_back(read_signature(type["signature"]));
    for (const Value& variable : graph["variables"].elements())
        program.variables.push_back(read_literal(variable, program));
    read_custom_events(graph["events"], program);

    std::vector<Declaration> declarations;
    for (const Value& json : graph["declarations"].elements())
        declarations.push_back(read_declaration(json, program, notices));

    const std::vector<Value> nodes = graph["nodes"].elements();
    for (const Value& json : nodes) {
        const Declaration& declaration = declarations[json["declaration"].index_into(graph["declarations"])];
        NodeReader(json, program, scene, notices).read(declaration);
    }
    for (NodeId id = 0; id < nodes.size(); ++id)
        program.nodes[id].flows = read_flows(nodes[id]["flows"], id, program.nodes);
    return program;
}

}  // namespace cairn::gltf::graph
