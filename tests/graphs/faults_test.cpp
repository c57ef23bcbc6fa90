/// Graphs that are invalid, unsupported or out of control.
#include "graphs/fixture.hpp"

namespace cairn::test {
namespace {

const std::string graph_pointer = "/extensions/KHR_interactivity/graphs/0";

template <class Write>
std::string fault_in(const Write& write) {
    GraphFile graph;
    write(graph);
    return error_of([&] { return graph.load(); });
}

std::string fault_in_node(const std::string& operation, const Inputs& inputs,
                          const std::string& configuration = "") {
    return fault_in([&](GraphFile& graph) {
        graph.variable(1);
        graph.node("");
        graph.add(operation, inputs, configuration);
    });
}

std::string notices_of(const SceneDesc& desc) {
    std::string text;
    for (const Notice& notice : desc.notices) text += to_string(notice) + '\n';
    return text;
}

TEST(GraphFaults, EachNamesItsPlace) {
    const std::string node = graph_pointer + "/nodes/0";
    EXPECT_TRUE(says(fault_in_node("math/plus", {}), graph_pointer + "/declarations/0/op"));
    EXPECT_TRUE(says(fault_in_node("math/add", {{"a", 1}}), node + "/values/b"));
    EXPECT_TRUE(says(fault_in_node("math/add", {{"a", 1}, {"b", 1.0}}), "must be of type int, not float"));
    EXPECT_TRUE(says(fault_in_node("math/abs", {{"a", Input(Int, {0.5})}}), node + "/values/a/value/0"));
    EXPECT_TRUE(says(fault_in_node("math/abs", {{"a", Input(Float3, {1, 2})}}), "has a length of 2"));
    EXPECT_TRUE(says(fault_in_node("math/abs", {{"a", Input(TypeIndex(12), {1})}}), node + "/values/a/type"));
    EXPECT_TRUE(says(fault_in_node("variable/get", {}, "variable=1"), node + "/configuration/variable"));
    EXPECT_TRUE(says(fault_in_node("variable/get", {}), node + "/configuration/variable"));
    EXPECT_TRUE(says(fault_in_node("variable/interpolate", {}, "variable=0"), "cannot be interpolated"));
    EXPECT_TRUE(says(fault_in_node("event/send", {}, "event=0"), node + "/configuration/event"));
    EXPECT_TRUE(says(fault_in_node("pointer/get", {}, "pointer='nodes'; type=1"), "not a JSON pointer"));
    EXPECT_TRUE(says(fault_in_node("pointer/get", {}, "pointer='/nodes/[i'; type=1"), "do not pair"));
    EXPECT_TRUE(says(fault_in_node("event/rigid_body_triggerEntered", {}, "nodeIndex=0"), "with no trigger"));
    EXPECT_TRUE(says(fault_in_node("event/rigid_body_triggerExited", {}, "nodeIndex=-1"), "/nodeIndex"));
}

TEST(GraphFaults, CyclesAreRefused) {
    EXPECT_TRUE(says(fault_in_node("math/abs", {{"a", Op{0}}}), "values form no cycle"));
    EXPECT_TRUE(
        says(fault_in([](GraphFile& graph) { graph.then(Op{0}, "flow/sequence"); }), "flows form no cycle"));
}

TEST(GraphFaults, ATriggerHasOneListenerForEachEvent) {
    const auto listen_twice = [](GraphFile& graph) {
        graph.node("", "'trigger': {'geometry': {'shape': 0}}");
        for (int i = 0; i < 2; ++i) graph.add("event/rigid_body_triggerEntered", {}, "nodeIndex=0");
    };
    EXPECT_TRUE(says(fault_in(listen_twice), graph_pointer + "/nodes/1/configuration/nodeIndex"));
}

TEST(GraphFaults, AFileThatDoesNotRequireItsInvalidGraphRunsWithout) {
    GraphFile graph;
    graph.ball("0, 0, 0");
    graph.add("math/plus");
    std::string text = graph.text();
    const std::string required = "'extensionsRequired': ['KHR_interactivity'],";
    text.erase(text.find(required), required.size());

    const SceneDesc desc = load_text(text);
    EXPECT_TRUE(says(notices_of(desc), "the graph is invalid, and is not run"));
    Scene scene(desc, {.device = {.kind = DeviceKind::Cpu}});
    EXPECT_EQ(behavior_graph(scene), nullptr);
}

TEST(GraphFaults, AnotherExtensionsOperationDoesNothingAndIsNamed) {
    GraphFile graph;
    const Op select =
        graph.then(graph.start(), R"({'op': 'event/onSelect', 'extension': 'KHR_node_selectability',
        'outputValueSockets': {'controllerIndex': {'type': 1}}})");
    graph.log(select, "selected");
    graph.log(graph.start(), "{i}", {{"i", select["controllerIndex"]}});
    EXPECT_TRUE(
        says(notices_of(graph.load()), "\"event/onSelect\" of \"KHR_node_selectability\" is not supported"));
    EXPECT_EQ(graph.run(), Lines{"0"});
}

TEST(GraphFaults, AnInvalidConfigurationGivesWayToTheDefault) {
    GraphFile graph;
    const Op choice = graph.then(graph.start(), "flow/switch", {{"selection", 1}}, "cases=1, 2.5");
    graph.log({choice, "1"}, "one");
    graph.log({choice, "default"}, "default");
    EXPECT_TRUE(says(notices_of(graph.load()), "/nodes/1: its configuration is invalid"));
    EXPECT_EQ(graph.run(), Lines{"default"});
}

TEST(GraphFaults, AnEndlessLoopStopsTheGraphButNotTheScene) {
    GraphFile graph;
    graph.ball("0, 0, 0", "'linearVelocity': [1, 0, 0]");
    graph.then(graph.start(), "flow/while", {{"condition", true}});
    graph.log(graph.tick(), "still running");
    Scene scene = graph.open();
    EXPECT_TRUE(says(problems(scene, 1), "(flow/while): the graph was stopped"));
    EXPECT_EQ(logged(scene, 7), Lines{});
    EXPECT_NEAR(scene.transform(0).translation.x, 1, 1e-5);
}

TEST(GraphFaults, OutputThatNobodyReadsIsBoundedAndCounted) {
    GraphFile graph;
    const Op loop = graph.then(graph.tick(), "flow/for", {{"startIndex", 0}, {"endIndex", 100}});
    graph.log({loop, "loopBody"}, std::string(100'000, 'x'));
    Scene scene = graph.open();
    take_steps(scene, 3);
    const GraphOutput output = behavior_graph(scene)->take_output();
    EXPECT_EQ(output.log.size(), 167u) << "as many as 16 MiB hold";
    EXPECT_EQ(output.lost, 133u);
    EXPECT_EQ(logged(scene, 1).size(), 100u);
}

TEST(GraphFaults, DelaysAreLimited) {
    GraphFile graph;
    const Op loop = graph.then(graph.start(), "flow/for", {{"startIndex", 0}, {"endIndex", 65537}});
    const Op delay = graph.then({loop, "loopBody"}, "flow/setDelay", {{"duration", 9.0}});
    graph.log({delay, "err"}, "{i}", {{"i", loop["index"]}});
    EXPECT_EQ(graph.run(), Lines{"65536"});
}

}  // namespace
}  // namespace cairn::test
