/// Flows, time, variables and events.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "graphs/fixture.hpp"

namespace cairn::test {
namespace {

class GraphFlow : public testing::Test, protected GraphFile {
protected:
    /// Enters the node that `make` adds through each of these flows, one in a step.
    template <class Make>
    Op drive(const Lines& entries, const Make& make) {
        std::vector<Exit> cues;
        for (std::size_t i = 0; i < entries.size(); ++i) cues.push_back(after(double(i) * graph_dt));
        const Op op = make();
        for (std::size_t i = 0; i < entries.size(); ++i) connect(cues[i], op, entries[i]);
        return op;
    }
};

TEST_F(GraphFlow, StartComesBeforeTheFirstTick) {
    const Op ticks = tick();
    log(ticks, "{now} {gap}", {{"now", ticks["timeSinceStart"]}, {"gap", ticks["timeSinceLastTick"]}});
    log(start(), "first");
    log(start(), "second");
    EXPECT_EQ(run(3), (Lines{"first", "second", "0 NaN", "0.125 0.125", "0.25 0.125"}));
}

TEST_F(GraphFlow, SequenceFinishesEachBranchInTheOrderOfItsNames) {
    const Op sequence = then(start(), "flow/sequence");
    log({sequence, "9"}, "nine");
    log(log({sequence, "10"}, "ten"), "after ten");
    log({sequence, "\\ufffd"}, "one unit");
    log({sequence, "\\ud83e\\udc55"}, "two units");
    EXPECT_EQ(run(), (Lines{"ten", "after ten", "nine", "two units", "one unit"}));
}

TEST_F(GraphFlow, ForBranchAndSwitch) {
    const Op loop = then(start(), "flow/for", {{"startIndex", -1}, {"endIndex", 3}});
    const Op is_small = add("math/lt", {{"a", loop["index"]}, {"b", 2}});
    const Op branch = then({loop, "loopBody"}, "flow/branch", {{"condition", is_small}});
    const Op choice = then({branch, "true"}, "flow/switch", {{"selection", loop["index"]}}, "cases=-1, 1");
    log({choice, "-1"}, "minus one");
    log({choice, "0"}, "not a case");
    log({choice, "default"}, "default {i}", {{"i", loop["index"]}});
    log({branch, "false"}, "large");
    log({loop, "completed"}, "done at {i}", {{"i", loop["index"]}});
    EXPECT_EQ(run(), (Lines{"minus one", "default 0", "large", "done at 3"}));
}

TEST_F(GraphFlow, WhileFindsAGreatestCommonDivisor) {
    const Op a = get(variable(1071)), b = get(variable(462));
    const Op loop = then(start(), "flow/while", {{"condition", add("type/intToBool", {{"a", b}})}});
    then({loop, "loopBody"}, "variable/set", {{"0", b}, {"1", add("math/rem", {{"a", a}, {"b", b}})}},
         "variables=0, 1");
    Scene scene = open();
    scene.step();
    EXPECT_EQ(behavior_graph(scene)->variable(0), Numbers{21});
    EXPECT_TRUE(says(error_of([&] { return behavior_graph(scene)->variable(2); }), "no variable 2"));
}

TEST_F(GraphFlow, DoNCountsUntilReset) {
    const Op limit = drive({"in", "in", "in", "reset", "in"}, [&] { return add("flow/doN", {{"n", 2}}); });
    log(limit, "{n}", {{"n", limit["currentCount"]}});
    EXPECT_EQ(run(5), (Lines{"1", "2", "1"}));
}

TEST_F(GraphFlow, MultiGateUsesEachFlowOnce) {
    const Op gate = drive({"in", "in", "in", "reset", "in"}, [&] { return add("flow/multiGate"); });
    for (const std::string name : {"b", "a"}) log({gate, name}, name + "{i}", {{"i", gate["lastIndex"]}});
    EXPECT_EQ(run(5), (Lines{"a0", "b1", "a0"}));
}

TEST_F(GraphFlow, RandomMultiGateShufflesEachRound) {
    const Op gate = then(tick(), "flow/multiGate", {}, "isRandom=true; isLoop=true");
    const Lines names{"a", "b", "c", "d", "e", "f", "g", "h"};
    for (const std::string& name : names) log({gate, name}, name);
    Scene scene = open();
    const Lines first = logged(scene, 8), second = logged(scene, 8);
    EXPECT_TRUE(std::ranges::is_permutation(first, names));
    EXPECT_TRUE(std::ranges::is_permutation(second, names));
    EXPECT_NE(first, second);
}

TEST_F(GraphFlow, WaitAllNeedsEveryFlow) {
    const Op all =
        drive({"1", "1", "reset", "0", "1"}, [&] { return add("flow/waitAll", {}, "inputFlows=2"); });
    log(all, "{n} left", {{"n", all["remainingInputs"]}});
    log({all, "completed"}, "all");
    EXPECT_EQ(run(5), (Lines{"1 left", "1 left", "1 left", "all"}));
}

TEST_F(GraphFlow, ThrottleLetsOneThroughInADuration) {
    const Op ticks = tick();
    log(then(ticks, "flow/throttle", {{"duration", 0.3}}), "{t}", {{"t", ticks["timeSinceStart"]}});
    EXPECT_EQ(run(8), (Lines{"0", "0.375", "0.75"}));
}

TEST_F(GraphFlow, DelaysEndInOrderUnlessCancelled) {
    log(after(0.24), "later");
    log(after(0.2), "sooner");
    const Exit cancelled = after(0.25);
    log(cancelled, "cancelled by reference");
    then(after(0.1), "flow/cancelDelay", {{"delay", cancelled.op["lastDelay"]}});
    const Op repeated = drive({"in", "in", "cancel"}, [&] {
        return add("flow/setDelay", {{"duration", 1.0}});
    });
    log({repeated, "done"}, "cancelled by flow");
    log({after(-1).op, "err"}, "negative");

    Scene scene = open();
    EXPECT_EQ(logged(scene, 2), Lines{"negative"});
    EXPECT_EQ(logged(scene, 1), (Lines{"sooner", "later"}));
    EXPECT_EQ(logged(scene, 20), Lines{});
}

TEST_F(GraphFlow, ASecondIsSixtySteps) {
    log(after(1), "now");
    Scene scene(load(), {.device = {.kind = DeviceKind::Cpu, .threads = 1}});
    EXPECT_EQ(logged(scene, 60), Lines{});
    EXPECT_EQ(logged(scene, 1), Lines{"now"});
}

TEST_F(GraphFlow, VariablesEaseAlongTheirCurves) {
    // With these x, the curve's x is its parameter, and so its height is 3 t² - 2 t³.
    const auto ease = [&](const Input& from, const Input& to, const std::string& slerp) {
        return then(start(), "variable/interpolate",
                    {{"value", to}, {"duration", 0.5}, {"p1", vec({1.0 / 3, 0})}, {"p2", vec({2.0 / 3, 1})}},
                    "variable=" + std::to_string(variable(from)) + "; useSlerp=" + slerp);
    };
    log({ease(10.0, 42.0, "false"), "done"}, "arrived");
    ease(vec({0, 0, 0, 1}), vec({1, 0, 0, 0}), "true");
    log({ease(0.0, 1.0, "false"), "done"}, "was interrupted");
    set(after(0.25), 2, 7.0);

    Scene scene = open();
    const BehaviorGraph& graph = *behavior_graph(scene);
    take_steps(scene, 2);
    EXPECT_TRUE(close_to(graph.variable(0), {15}, 1e-9));
    const double angle = std::numbers::pi / 2 * 5 / 32;
    EXPECT_TRUE(close_to(graph.variable(1), {std::sin(angle), 0, 0, std::cos(angle)}, 1e-9));
    EXPECT_EQ(logged(scene, 3), Lines{"arrived"});
    EXPECT_EQ(graph.variable(0), Numbers{42});
    EXPECT_EQ(graph.variable(2), Numbers{7});
}

TEST_F(GraphFlow, EventsGoToAndFromTheApplication) {
    events =
        "{'id': 'ask', 'values': {'n': {'type': 1, 'value': [4]}, 'at': {'type': 3, 'value': [0, 0]}}},"
        "{'id': 'answer', 'values': {'square': {'type': 1}}}";
    const Op asked = add("event/receive", {}, "event=0");
    then(asked, "event/send", {{"square", add("math/mul", {{"a", asked["n"]}, {"b", asked["n"]}})}},
         "event=1");

    Scene scene = open();
    BehaviorGraph& graph = *behavior_graph(scene);
    graph.send({"ask", {{"n", {9}}}});
    graph.send({"ask"});
    EXPECT_TRUE(says(error_of([&] { graph.send({"tell"}); }), "no event \"tell\""));
    EXPECT_TRUE(says(error_of([&] { graph.send({"ask", {{"m", {1}}}}); }), "no value \"m\""));
    EXPECT_TRUE(says(error_of([&] { graph.send({"ask", {{"n", {1.5}}}}); }), "of type int"));
    EXPECT_TRUE(says(error_of([&] { graph.send({"ask", {{"at", {1}}}}); }), "of type float2"));
    scene.step();
    EXPECT_EQ(graph.take_output().events,
              (std::vector<GraphEvent>{{"answer", {{"square", {81}}}}, {"answer", {{"square", {16}}}}}));
    EXPECT_TRUE(graph.take_output().events.empty());
}

TEST_F(GraphFlow, ALoopOfEventsGoesRoundOnceInAStep) {
    events = "{}";
    then(start(), "event/send", {}, "event=0");
    then(log(add("event/receive", {}, "event=0"), "round"), "event/send", {}, "event=0");
    EXPECT_EQ(run(4), Lines(3, "round"));
}

TEST_F(GraphFlow, AnEventCanBeStoppedBeforeItsLaterListeners) {
    const Op first = start();
    log(then(first, "event/stopPropagation", {{"stopImmediate", true}, {"event", first["event"]}}), "first");
    log(start(), "second");
    log(tick(), "{{tick}}");
    EXPECT_EQ(run(), (Lines{"first", "{tick}"}));
}

TEST_F(GraphFlow, LongChainsNeedNoDeepStack) {
    Op flow = start(), sum = add("math/add", {{"a", 0}, {"b", 0}});
    for (int i = 0; i < 20000; ++i) sum = add("math/add", {{"a", sum}, {"b", 1}});
    for (int i = 0; i < 20000; ++i) flow = then(flow, "flow/sequence");
    log(flow, "{sum}", {{"sum", sum}});
    EXPECT_EQ(run(), Lines{"20000"});
}

}  // namespace
}  // namespace cairn::test
