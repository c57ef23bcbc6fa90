/// A graph's state goes with its scene's.
#include <algorithm>

#include "graphs/fixture.hpp"

namespace cairn::test {
namespace {

/// Uses every kind of state: a variable on its way, a delay, an event in the post, a counter, random numbers,
/// and a body in a trigger.
class GraphState : public OnEveryDevice, protected GraphFile {
protected:
    GraphState() {
        events = "{}";
        ball("0, 0, 0", "'linearVelocity': [1, 0, 0]");
        node("", "'trigger': {'geometry': {'shape': 1}}");
        log(add("event/rigid_body_triggerEntered", {}, "nodeIndex=1"), "in");
        log(add("event/rigid_body_triggerExited", {}, "nodeIndex=1"), "out");
        log(after(1), "late");

        const Op level = get(variable(0.0));
        then(start(), "variable/interpolate",
             {{"value", 1.0}, {"duration", 2.0}, {"p1", vec({0, 0})}, {"p2", vec({1, 1})}},
             "variable=0; useSlerp=false");
        then(tick(), "event/send", {}, "event=0");
        const Op count = then(add("event/receive", {}, "event=0"), "flow/doN", {{"n", 12}});
        const Op push = add("math/combine3", {{"a", add("math/random")}, {"b", level}, {"c", 0.0}});
        const Op ray =
            then(then(count, "rigid_body/applyImpulse", {{"nodeIndex", 0}, {"linearImpulse", push}}),
                 "rigid_body/rayCast", {{"rayStart", vec({-9, 0, 0})}, {"rayEnd", vec({9, 0, 0})}});
        log({ray, "hit"}, "{n} {f}", {{"n", count["currentCount"]}, {"f", ray["hitFraction"]}});
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(GraphState);

TEST_P(GraphState, ARestoredSceneGoesOnAsItDid) {
    Scene scene = open(kind());
    EXPECT_EQ(std::ranges::count(logged(scene, 3), "in"), 1);
    const Capture capture = scene.capture();
    const Lines first = logged(scene, 16);
    const std::uint64_t hash = scene.world().hash();
    EXPECT_EQ(std::ranges::count(first, "late"), 1);
    EXPECT_EQ(std::ranges::count(first, "out"), 1);

    Scene other = open(kind());
    for (Scene* again : {&scene, &scene, &other}) {
        again->restore(capture);
        EXPECT_EQ(logged(*again, 16), first);
        EXPECT_EQ(again->world().hash(), hash);
    }
}

TEST_P(GraphState, AResetSceneStartsAgain) {
    Scene scene = open(kind());
    const Lines first = logged(scene, 10);
    const std::uint64_t hash = scene.world().hash();
    scene.reset();
    EXPECT_EQ(behavior_graph(scene)->variable(0), Numbers{0});
    EXPECT_EQ(logged(scene, 10), first);
    EXPECT_EQ(scene.world().hash(), hash);
}

TEST_P(GraphState, TheCurrentSceneDoesNotStartAgain) {
    Scene scene = open(kind());
    (void)logged(scene, 3);
    Scene next(scene.current(), {.device = options(), .dt = graph_dt});
    const Lines lines = logged(next, 16);
    EXPECT_EQ(std::ranges::count(lines, "in"), 0);
    EXPECT_EQ(std::ranges::count(lines, "out"), 1);
    take_steps(scene, 16);
    EXPECT_TRUE(close_to(next.get("/nodes/0/translation"), scene.get("/nodes/0/translation"), 1e-4));
}

TEST_P(GraphState, ScenesOfOneFileRunApart) {
    const SceneDesc desc = load();
    Scene first(desc, {.device = options()}), second(desc, {.device = options()});
    const Lines lines = logged(first, 5);
    EXPECT_EQ(logged(second, 5), lines);
    EXPECT_FALSE(lines.empty());
}

}  // namespace
}  // namespace cairn::test
