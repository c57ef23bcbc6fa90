/// Pointers and animations.
#include <cmath>

#include "graphs/fixture.hpp"

namespace cairn::test {
namespace {

class GraphProperties : public testing::Test, protected GraphFile {
protected:
    static std::string at(const std::string& pointer, TypeIndex type) {
        return "pointer='" + pointer + "'; type=" + std::to_string(type);
    }

    void show(const Exit& when, const std::string& pointer, TypeIndex type, const Inputs& parameters = {}) {
        const Op got = add("pointer/get", parameters, at(pointer, type));
        log(when, "{valid} {value}", {{"valid", got["isValid"]}, {"value", got}});
    }

    /// Animation 0 takes node 0 from the origin to (2, 0, 0) in a second.
    void add_slide() {
        node("", "'collider': {'geometry': {'shape': 1}}, 'motion': {'isKinematic': true}");
        more = R"(
            'buffers': [{'byteLength': 32,
                'uri': 'data:application/octet-stream;base64,AAAAAAAAgD8AAAAAAAAAAAAAAAAAAABAAAAAAAAAAAA='}],
            'bufferViews': [{'buffer': 0, 'byteLength': 32}],
            'accessors': [{'bufferView': 0, 'componentType': 5126, 'count': 2, 'type': 'SCALAR'},
                {'bufferView': 0, 'byteOffset': 8, 'componentType': 5126, 'count': 2, 'type': 'VEC3'}],
            'animations': [{'samplers': [{'input': 0, 'output': 1}],
                'channels': [{'sampler': 0, 'target': {'node': 0, 'path': 'translation'}}]}],)";
    }

    Op play(const Exit& when, double from, const Input& to, double speed) {
        return then(
            when, "animation/start",
            {{"animation", ref("/animations/0")}, {"startTime", from}, {"endTime", to}, {"speed", speed}});
    }

    const std::string motion = "/nodes/0/extensions/KHR_physics_rigid_bodies/motion";
};

TEST_F(GraphProperties, PointersReadTheLiveScene) {
    ball("1, 2, 3", "'linearVelocity': [4, 0, 0]");
    show(after(0.5), "/nodes/[n]/translation", Float3, {{"n", 0}});
    show(after(0.5), "/nodes/{n}/extensions/KHR_physics_rigid_bodies/motion/mass", Float,
         {{"n", ref("/nodes/0")}});
    show(after(0.5), "/nodes.length", Int);
    EXPECT_EQ(run(5), (Lines{"true (3, 2, 3)", "true 2", "true 1"}));
}

TEST_F(GraphProperties, WhatIsNotThereIsNotValid) {
    ball("0, 0, 0");
    show(start(), "/nodes/[n]/translation", Float3, {{"n", 1}});
    show(start(), "/nodes/[n]/translation", Float3, {{"n", -1}});
    show(start(), "/nodes/{n}/translation", Float3, {{"n", ref("/extensionsUsed/0")}});
    show(start(), "/nodes/0/translation", Int);
    const std::string none = "false (NaN, NaN, NaN)";
    EXPECT_EQ(run(), (Lines{none, none, none, "false 0"}));
}

TEST_F(GraphProperties, TheGraphKnowsWhatIsSupported) {
    const std::string own = "/extensions/KHR_interactivity";
    show(start(), own + "/asset/extensions/KHR_physics_rigid_bodies/enabled", Bool);
    show(start(), own + "/asset/extensions/KHR_node_selectability/enabled", Bool);
    show(start(), own + "/limits/maxActiveDelays", Int);
    EXPECT_EQ(run(), (Lines{"true true", "false false", "true 65536"}));
}

TEST_F(GraphProperties, SettingChangesTheMotion) {
    ball("0, 0, 0");
    const Op heavier = then(start(), "pointer/set", {{"value", 8.0}}, at(motion + "/mass", Float));
    const Op moving =
        then(heavier, "pointer/set", {{"value", vec({0, 1, 0})}}, at(motion + "/linearVelocity", Float3));
    then(moving, "rigid_body/applyImpulse", {{"nodeIndex", 0}, {"linearImpulse", vec({4, 0, 0})}});
    Scene scene = open();
    EXPECT_EQ(problems(scene, 8), "");
    EXPECT_TRUE(close_to(scene.get("/nodes/0/translation"), {0.5, 1, 0}, 1e-5));
}

TEST_F(GraphProperties, WhatCannotBeSetIsToldToTheGraphOrElseReported) {
    ball("0, 0, 0");
    log({then(start(), "pointer/set", {{"value", 3}}, at("/nodes.length", Int)), "err"}, "handled");
    then(start(), "pointer/set", {{"value", 3.0}}, at("/nodes/0/colour", Float));
    then(start(), "pointer/set", {{"value", -3.0}}, at(motion + "/mass", Float));
    Scene scene = open();
    scene.step();
    const GraphOutput output = behavior_graph(scene)->take_output();
    EXPECT_EQ(output.log.size(), 1u);
    ASSERT_EQ(output.notices.size(), 2u);
    EXPECT_TRUE(says(output.notices[0].message, "/nodes/0/colour"));
    EXPECT_TRUE(says(output.notices[1].message, "mass"));
    EXPECT_EQ(scene.get(motion + "/mass"), Numbers{2});
}

TEST_F(GraphProperties, WhatOnlyTheFileHoldsChangesForTheGraphAlone) {
    more = "'cameras': [{'type': 'perspective', 'perspective': {'yfov': 0.5, 'znear': 1}}],";
    const std::string pointer = "/cameras/0/perspective/yfov";
    show(start(), pointer, Float);
    show(then(start(), "pointer/set", {{"value", 0.75}}, at(pointer, Float)), pointer, Float);
    Scene scene = open();
    scene.step();
    const GraphOutput output = behavior_graph(scene)->take_output();
    EXPECT_EQ(output.log, (std::vector<GraphMessage>{{0, 0, "true 0.5"}, {0, 0, "true 0.75"}}));
    EXPECT_TRUE(says(output.notices.at(0).message, "only the graph sees it change"));
}

TEST_F(GraphProperties, ARotationIsInterpolatedAtAnEvenRate) {
    node("");
    const Op turn =
        then(start(), "pointer/interpolate",
             {{"value", vec({0, 1, 0, 0})}, {"duration", 0.75}, {"p1", vec({0, 0})}, {"p2", vec({1, 1})}},
             at("/nodes/0/rotation", Float4));
    log({turn, "done"}, "turned");
    Scene scene = open();
    EXPECT_EQ(logged(scene, 3), Lines{});
    EXPECT_TRUE(close_to(scene.get("/nodes/0/rotation"), {0, 0.5, 0, std::sqrt(0.75)}, 1e-6));
    EXPECT_EQ(logged(scene, 4), Lines{"turned"});
}

TEST_F(GraphProperties, AnimationsWaitForTheGraphAndTellItWhenTheyEnd) {
    add_slide();
    const Op out = play(after(0.5), 0, 1.0, 2);
    log({play({out, "done"}, 1, 0.5, 1), "done"}, "half way back");
    log({play(start(), 0, 1.0, 0), "err"}, "no speed");

    Scene scene = open();
    EXPECT_EQ(logged(scene, 4), Lines{"no speed"});
    EXPECT_EQ(scene.transform(0).translation.x, 0);
    take_steps(scene, 5);
    EXPECT_NEAR(scene.transform(0).translation.x, 2, 1e-5);
    EXPECT_EQ(logged(scene, 12), Lines{"half way back"});
    EXPECT_NEAR(scene.transform(0).translation.x, 1, 1e-5);
}

TEST_F(GraphProperties, AnEndlessAnimationStopsAtATime) {
    add_slide();
    const Op endless = play(start(), 0, add("math/Inf"), 1);
    log({endless, "done"}, "ended");
    log({then(after(0.5), "animation/stopAt", {{"animation", 0}, {"stopTime", 2.25}}), "done"}, "stopped");
    Scene scene = open();
    EXPECT_EQ(logged(scene, 17), Lines{});
    EXPECT_EQ(logged(scene, 8), Lines{"stopped"});
    EXPECT_NEAR(scene.transform(0).translation.x, 0.5, 1e-5);
}

TEST_F(GraphProperties, AStoppedAnimationLeavesItsNodeWhereItIs) {
    add_slide();
    log({play(start(), 0, 1.0, 1), "done"}, "ended");
    then(after(0.5), "animation/stop", {{"animation", 0}});
    Scene scene = open();
    // It first moves in the step after the one that started it.
    take_steps(scene, 4);
    EXPECT_NEAR(scene.transform(0).translation.x, 2 * 3 * graph_dt, 1e-5);
    EXPECT_EQ(logged(scene, 12), Lines{});
    EXPECT_NEAR(scene.transform(0).translation.x, 2 * 3 * graph_dt, 1e-5);
}

}  // namespace
}  // namespace cairn::test
