#include "graphs/fixture.hpp"

#include <algorithm>
#include <cmath>
#include <sstream>

#include "support/corpus.hpp"

namespace cairn::test {
namespace {

std::string joined(const Lines& parts) {
    std::string text;
    for (const std::string& part : parts) text += (text.empty() ? "" : ", ") + part;
    return text;
}

std::string literal(TypeIndex type, const std::string& values) {
    return "{'type': " + std::to_string(type) + ", 'value': [" + values + "]}";
}

std::string exact_text(const Numbers& values) {
    std::ostringstream text;
    text.precision(17);
    for (std::size_t i = 0; i < values.size(); ++i) text << (i == 0 ? "" : ", ") << values[i];
    return text.str();
}

std::string configuration_json(const std::string& settings) {
    Lines members;
    std::istringstream stream(settings);
    for (std::string name, values; std::getline(stream >> std::ws, name, '=');) {
        std::getline(stream, values, ';');
        members.push_back(("'" + name).append("': {'value': [").append(values).append("]}"));
    }
    return members.empty() ? "" : ", 'configuration': {" + joined(members) + "}";
}

}  // namespace

Input::Input(bool value) : json(literal(Bool, value ? "true" : "false")) {}
Input::Input(int value) : json(literal(Int, std::to_string(value))) {}
Input::Input(double value) : Input(Float, {value}) {}
Input::Input(TypeIndex type, const Numbers& values) : json(literal(type, exact_text(values))) {}

Input vec(const Numbers& values) { return {TypeIndex(Float + values.size() - 1), values}; }
Input mat(const Numbers& columns) {
    return {columns.size() == 4 ? Float2x2 : (columns.size() == 9 ? Float3x3 : Float4x4), columns};
}
Input ref(const std::string& pointer) { return Input(literal(Ref, "'" + pointer + "'")); }

Input Op::operator[](const std::string& socket) const {
    return Input("{'node': " + std::to_string(index) + ", 'socket': '" + socket + "'}");
}

Op GraphFile::add(const std::string& operation, const Inputs& inputs, const std::string& configuration) {
    std::string declaration = "{'op': '" + operation + "'}";
    if (operation.find("rigid_body") != std::string::npos)
        declaration.insert(1, "'extension': 'KHR_physics_rigid_bodies', ");
    if (operation.starts_with('{')) declaration = operation;
    const auto place = std::ranges::find(declarations_, declaration) - declarations_.begin();
    if (place == std::ssize(declarations_)) declarations_.push_back(declaration);

    Lines values;
    for (const auto& [name, input] : inputs) values.push_back("'" + name + "': " + input.json);
    operations_.push_back("'declaration': " + std::to_string(place) + ", 'values': {" + joined(values) + "}" +
                          configuration_json(configuration));
    flows_.emplace_back();
    return {int(operations_.size()) - 1};
}

Op GraphFile::then(const Exit& from, const std::string& operation, const Inputs& inputs,
                   const std::string& configuration) {
    const Op op = add(operation, inputs, configuration);
    connect(from, op);
    return op;
}

void GraphFile::connect(const Exit& from, Op to, const std::string& entry) {
    flows_[std::size_t(from.op.index)].push_back("'" + from.flow + "': " + to[entry].json);
}

Op GraphFile::log(const Exit& from, const std::string& message, const Inputs& inputs) {
    return then(from, "debug/log", inputs, "severity=0; message='" + message + "'");
}

int GraphFile::variable(const Input& initial) {
    variables_.push_back(initial.json);
    return int(variables_.size()) - 1;
}

Op GraphFile::get(int variable) { return add("variable/get", {}, "variable=" + std::to_string(variable)); }

Op GraphFile::set(const Exit& from, int variable, const Input& value) {
    const std::string index = std::to_string(variable);
    return then(from, "variable/set", {{index, value}}, "variables=" + index);
}

int GraphFile::node(const std::string& members, const std::string& physics) {
    nodes_.push_back("{" + members + (members.empty() ? "" : ", ") +
                     "'extensions': {'KHR_physics_rigid_bodies': {" + physics + "}}}");
    return int(nodes_.size()) - 1;
}

int GraphFile::ball(const std::string& translation, const std::string& motion) {
    return node("'translation': [" + translation + "]",
                "'collider': {'geometry': {'shape': 0}}, 'motion': {'mass': 2, 'inertiaDiagonal': [4, 4, 4]" +
                    (motion.empty() ? "" : ", " + motion) + "}");
}

std::string GraphFile::text() const {
    Lines types, operations;
    for (const std::string name :
         {"bool", "int", "float", "float2", "float3", "float4", "float2x2", "float3x3", "float4x4", "ref"})
        types.push_back("{'signature': '" + name + "'}");
    for (std::size_t i = 0; i < operations_.size(); ++i)
        operations.push_back("{" + operations_[i] + ", 'flows': {" + joined(flows_[i]) + "}}");
    return "{'asset': {'version': '2.0'}, " + more + " 'nodes': [" + joined(nodes_) + R"(],
        'extensionsUsed': ['KHR_interactivity', 'KHR_physics_rigid_bodies', 'KHR_implicit_shapes'],
        'extensionsRequired': ['KHR_interactivity'],
        'extensions': {
            'KHR_implicit_shapes': {'shapes': [
                {'type': 'sphere', 'sphere': {'radius': 0.5}}, {'type': 'box', 'box': {'size': [1, 1, 1]}}]},
            'KHR_physics_rigid_bodies': {'collisionFilters': [)" +
           filters + "]}, 'KHR_interactivity': {'graphs': [{'types': [" + joined(types) + "], 'events': [" +
           events + "], 'variables': [" + joined(variables_) + "], 'declarations': [" +
           joined(declarations_) + "], 'nodes': [" + joined(operations) + "]}]}}}";
}

SceneDesc GraphFile::load() const {
    SceneDesc desc = load_text(text());
    desc.settings.gravity = {};
    return desc;
}

Scene GraphFile::open(DeviceKind device) const {
    return Scene(load(), {.device = {.kind = device, .threads = 1}, .dt = graph_dt});
}

Lines GraphFile::run(int steps) const {
    Scene scene = open();
    return logged(scene, steps);
}

SceneDesc load_text(std::string json) {
    std::ranges::replace(json, '\'', '"');
    keep_in_corpus(json);
    return load_gltf(std::as_bytes(std::span(json)));
}

void take_steps(Scene& scene, int steps) {
    for (int i = 0; i < steps; ++i) scene.step();
}

Lines logged(Scene& scene, int steps) {
    take_steps(scene, steps);
    const GraphOutput output = behavior_graph(scene)->take_output();
    for (const Notice& notice : output.notices) ADD_FAILURE() << to_string(notice);
    Lines lines;
    for (const GraphMessage& message : output.log) lines.push_back(message.text);
    return lines;
}

std::string problems(Scene& scene, int steps) {
    take_steps(scene, steps);
    std::string text;
    for (const Notice& notice : behavior_graph(scene)->take_output().notices)
        text += to_string(notice) + '\n';
    return text;
}

Numbers numbers_in(const std::string& line) {
    std::string plain = line;
    std::ranges::replace_if(
        plain, [](char c) { return c == '(' || c == ')' || c == ','; }, ' ');
    Numbers numbers;
    std::istringstream words(plain);
    for (std::string word; words >> word;)
        numbers.push_back(word == "true" ? 1 : (word == "false" ? 0 : std::stod(word)));
    return numbers;
}

testing::AssertionResult close_to(const Numbers& actual, const Numbers& expected, double tolerance) {
    const auto agree = [&](double a, double b) {
        return a == b || (std::isnan(a) && std::isnan(b)) || std::abs(a - b) <= tolerance;
    };
    if (std::ranges::equal(actual, expected, agree)) return testing::AssertionSuccess();
    return testing::AssertionFailure() << exact_text(actual) << " is not " << exact_text(expected);
}

testing::AssertionResult says(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << text << "\" does not say \"" << part << '"';
}

}  // namespace cairn::test
