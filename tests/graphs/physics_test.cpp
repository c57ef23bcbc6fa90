/// The operations of KHR_physics_rigid_bodies, against mechanics and geometry.
#include <algorithm>

#include "graphs/fixture.hpp"

namespace cairn::test {
namespace {

const std::string solid_cube = "'collider': {'geometry': {'shape': 1}}";
const std::string trigger_cube = "'trigger': {'geometry': {'shape': 1}}";

Numbers velocity_of(const Scene& scene, int node) {
    const auto [linear, angular] = scene.world().velocity(*scene.body(NodeIndex(node)));
    return {linear.x, linear.y, linear.z, angular.x, angular.y, angular.z};
}

class GraphPhysics : public OnEveryDevice, protected GraphFile {
protected:
    /// Logs the node, the fraction and the normal, or "miss".
    void cast(const Exit& when, const Numbers& from, const Numbers& to, Inputs inputs = {}) {
        inputs.insert(inputs.end(), {{"rayStart", vec(from)}, {"rayEnd", vec(to)}});
        const Op ray = then(when, "rigid_body/rayCast", inputs);
        log({ray, "hit"}, "{node} {part} {normal}",
            {{"node", ray["hitNodeIndex"]}, {"part", ray["hitFraction"]}, {"normal", ray["hitNormal"]}});
        log({ray, "miss"}, "miss");
    }

    /// Logs "in" and "out", with the collider's node and the motion's.
    void watch(int trigger) {
        for (const auto& [event, word] : {std::pair("Entered", "in"), {"Exited", "out"}}) {
            const Op op = add("event/rigid_body_trigger" + std::string(event), {},
                              "nodeIndex=" + std::to_string(trigger));
            log(op, word + std::string(" {c} {m}"),
                {{"c", op["colliderNodeIndex"]}, {"m", op["motionNodeIndex"]}});
        }
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(GraphPhysics);

TEST_P(GraphPhysics, ImpulsesChangeMomentumInWorldAxes) {
    const int turned = node("'rotation': [0, 0.6, 0, 0.8], 'children': [1]",
                            "'motion': {'mass': 2, 'inertiaDiagonal': [4, 4, 4]}");
    const int part = node("", solid_cube);
    const int struck = ball("10, 0, 0"), spun = ball("20, 0, 0");
    then(start(), "rigid_body/applyImpulse",
         {{"nodeIndex", part}, {"linearImpulse", vec({6, 0, 0})}, {"angularImpulse", vec({0, 0, 2})}});
    then(start(), "rigid_body/applyPointImpulse",
         {{"nodeIndex", struck}, {"impulse", vec({0, 4, 0})}, {"position", vec({10.5, 0, 0})}});
    log(then(start(), "rigid_body/applyImpulse",
             {{"nodeIndex", ref("/nodes/3")}, {"angularImpulse", vec({4, 0, 0})}}),
        "goes on");

    Scene scene = open(kind());
    EXPECT_EQ(logged(scene, 2), Lines{"goes on"});
    EXPECT_TRUE(close_to(velocity_of(scene, turned), {3, 0, 0, 0, 0, 0.5}, 1e-4));
    EXPECT_TRUE(close_to(velocity_of(scene, struck), {0, 2, 0, 0, 0, 0.5}, 1e-4));
    EXPECT_TRUE(close_to(velocity_of(scene, spun), {0, 0, 0, 1, 0, 0}, 1e-4));
}

TEST_P(GraphPhysics, AnImpulseWakesASleeper) {
    const int sleeper = ball("0, 0, 0");
    then(after(2), "rigid_body/applyImpulse", {{"nodeIndex", sleeper}, {"linearImpulse", vec({2, 0, 0})}});
    Scene scene = open(kind());
    take_steps(scene, 16);
    ASSERT_FALSE(scene.world().state(*scene.body(0)).awake);
    take_steps(scene, 8);
    EXPECT_NEAR(scene.transform(0).translation.x, 1, 1e-4);
}

TEST_P(GraphPhysics, ImpulsesThatCannotActAreReportedOnce) {
    const int wall = node("'translation': [9, 0, 0]", solid_cube), loose = ball("0, 0, 0");
    const auto push = [&](int target, const Input& impulse) {
        then(tick(), "rigid_body/applyImpulse", {{"nodeIndex", target}, {"linearImpulse", impulse}});
    };
    push(wall, vec({1, 0, 0}));
    push(7, vec({1, 0, 0}));
    push(loose, Input(std::string("{'type': 4}")));
    push(loose, vec({1e300, 0, 0}));

    Scene scene = open(kind());
    const std::string report = problems(scene, 1);
    EXPECT_TRUE(says(report, "/nodes/1 (rigid_body/applyImpulse): node 0 is no part of a body"));
    EXPECT_TRUE(says(report, "node 7 is no part of a body"));
    EXPECT_TRUE(says(report, "must be finite, not (NaN, NaN, NaN)"));
    EXPECT_TRUE(says(report, "/nodes/7 (rigid_body/applyImpulse)"));
    EXPECT_EQ(problems(scene, 2), "");
    EXPECT_EQ(velocity_of(scene, loose), Numbers(6));
}

TEST_P(GraphPhysics, RaysFindTheNearestCollidersNode) {
    node("'translation': [8, 0, 0]", solid_cube);
    node("'translation': [4, 0, 0], 'children': [2]", "'motion': {}");
    node("", "'collider': {'geometry': {'shape': 0}}");
    node("'translation': [2, 0, 0]", trigger_cube);
    cast(start(), {0, 0.3, 0}, {10, 0.3, 0});
    cast(start(), {4, 0, 0}, {14, 0, 0});
    cast(start(), {0, 0, 0}, {3.4, 0, 0});
    cast(start(), {4, 0, 0}, {4, 0, 0});

    Scene scene = open(kind());
    const Lines lines = logged(scene, 1);
    ASSERT_EQ(lines.size(), 4u);
    EXPECT_TRUE(close_to(numbers_in(lines[0]), {2, 0.36, -0.8, 0.6, 0}, 1e-3));
    EXPECT_TRUE(close_to(numbers_in(lines[1]), {0, 0.35, -1, 0, 0}, 1e-3)) << "it leaves what it starts in";
    EXPECT_EQ(lines[2], "miss");
    EXPECT_EQ(lines[3], "miss");
}

TEST_P(GraphPhysics, RaysObeyTheFilesFilters) {
    filters =
        "{'collisionSystems': ['glass']}, {'collisionSystems': ['light'], 'notCollideWithSystems': "
        "['glass']}";
    node("'translation': [2, 0, 0]", "'collider': {'geometry': {'shape': 1}, 'collisionFilter': 0}");
    node("'translation': [5, 0, 0]", solid_cube);
    for (const int filter : {-1, 1, 2})
        cast(start(), {0, 0, 0}, {10, 0, 0}, {{"collisionFilterIndex", filter}});

    Scene scene = open(kind());
    scene.step();
    const GraphOutput output = behavior_graph(scene)->take_output();
    ASSERT_EQ(output.log.size(), 3u);
    EXPECT_EQ(numbers_in(output.log[0].text)[0], 0);
    EXPECT_EQ(numbers_in(output.log[1].text)[0], 1);
    ASSERT_EQ(output.notices.size(), 1u);
    EXPECT_EQ(output.notices[0].message, "there is no collision filter 2");
}

TEST_P(GraphPhysics, ARaySeesWhatTheGraphJustMoved) {
    node("'translation': [0, 9, 0]", solid_cube);
    cast(then(start(), "pointer/set", {{"value", vec({0, -2.5, 0})}},
              "pointer='/nodes/0/translation'; type=4"),
         {0, 0, 0}, {0, -4, 0});
    Scene scene = open(kind());
    EXPECT_TRUE(close_to(numbers_in(logged(scene, 1).at(0)), {0, 0.5, 0, 1, 0}, 1e-3));
}

TEST_P(GraphPhysics, TriggersTellWhoCrossesAndWhen) {
    watch(node("", trigger_cube));
    node("'translation': [-2.05, 0, 0], 'children': [2]", "'motion': {'linearVelocity': [1, 0, 0]}");
    node("", solid_cube);

    Scene scene = open(kind());
    take_steps(scene, 32);
    const std::vector<GraphMessage> log = behavior_graph(scene)->take_output().log;
    ASSERT_EQ(log.size(), 2u);
    EXPECT_EQ(log[0].text, "in 2 1");
    EXPECT_EQ(log[1].text, "out 2 1");
    // The world finds overlaps at the poses with which a step begins, so it may be up to two steps late.
    EXPECT_NEAR(log[0].time, 1.05 + graph_dt, graph_dt);
    EXPECT_NEAR(log[1].time, 3.05 + graph_dt, graph_dt);
}

TEST_P(GraphPhysics, ACompoundTriggerIsEnteredOnce) {
    watch(node("'children': [1, 2]", "'trigger': {'nodes': [1, 2]}"));
    node("", trigger_cube);
    node("'translation': [1, 0, 0]", trigger_cube);
    ball("-2, 0, 0", "'linearVelocity': [2, 0, 0]");
    Scene scene = open(kind());
    EXPECT_EQ(logged(scene, 14), Lines{"in 3 3"});
    EXPECT_EQ(logged(scene, 10), Lines{"out 3 3"});
}

TEST_P(GraphPhysics, AColliderWithNoMotionHasNoMotionNode) {
    watch(node("'translation': [-2, 0, 0]",
               trigger_cube + ", 'motion': {'isKinematic': true, 'linearVelocity': [2, 0, 0]}"));
    node("", solid_cube);
    Scene scene = open(kind());
    EXPECT_EQ(logged(scene, 20), (Lines{"in 1 -1", "out 1 -1"}));
}

TEST_P(GraphPhysics, TheExampleLaunchesItsBallAndHoversItsDrone) {
    Scene scene(load_gltf(CAIRN_EXAMPLES "/launch_pad.gltf"), {.device = options()});
    ASSERT_TRUE(scene.notices().empty()) << to_string(scene.notices()[0]);
    const NodeIndex ball = scene.find("ball"), drone = scene.find("drone");
    float peak = 0;
    for (int step = 0; step < 300; ++step) {
        scene.step();
        if (step > 60) peak = std::max(peak, scene.transform(ball).translation.y);
    }
    // It leaves the pad at 7 m/s from about 0.5 m, and v² / 2g is 2.5 m.
    EXPECT_NEAR(peak, 3, 0.15);
    // The spring bears it at 1.5 m. To hold its height over four substeps of h, it ends each step sinking
    // at 1.5 g h, and the drag against that lifts it further.
    const double sinking = 1.5 * 9.81 / 240, spring = 0.327 / 3, drag = 0.04;
    EXPECT_NEAR(scene.transform(drone).translation.y, 1.5 + drag * sinking / spring, 0.005);
    const GraphOutput output = behavior_graph(scene)->take_output();
    EXPECT_EQ(output.events.size(), 4u);
    EXPECT_EQ(output.notices, std::vector<Notice>{});
}

}  // namespace
}  // namespace cairn::test
