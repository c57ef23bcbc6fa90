/// Every check passes on good states, and fails when they are spoiled.
#include <gtest/gtest.h>

#include <random>
#include <utility>

#include "scenes/result.hpp"
#include "scenes/vectors.hpp"

namespace cairn::scenes {
namespace {

class Trial {
public:
    explicit Trial(std::string_view name, std::string_view first_failures = "") : scene(make_scene(name)) {
        for (const BodyDesc& body : scene.bodies) states.push_back({.pose = {body.position, body.rotation}});
        EXPECT_EQ(failures(), first_failures);
    }

    [[nodiscard]] std::string failures() const {
        const Quality quality = scene.check(scene.bodies, states);
        std::string names;
        for (const Measure& measure : quality.measures) {
            if (!measure.passed()) names += (names.empty() ? "" : " ") + measure.name;
        }
        EXPECT_EQ(quality.passed(), names.empty());
        return names;
    }

    [[nodiscard]] Measure last_measure() const { return scene.check(scene.bodies, states).measures.back(); }

    Scene scene;
    std::vector<BodyState> states;
};

TEST(SceneQuality, EnsembleJudgesEveryWorld) {
    Trial trial("ensemble:3");
    EXPECT_EQ(trial.scene.worlds, 3u);
    const std::vector<BodyState> one_world = trial.states;
    ASSERT_EQ(one_world.size(), 56u);
    for (int i = 0; i < 2; ++i) trial.states.insert(trial.states.end(), one_world.begin(), one_world.end());
    trial.states.back().pose.position.y -= 0.0079f;
    EXPECT_EQ(trial.failures(), "");
    trial.states[2 * 56 - 1].pose.position.y -= 0.0081f;
    EXPECT_EQ(trial.failures(), "top_fall");
}

TEST(SceneQuality, Pyramid) {
    Trial trial("pyramid");
    trial.states.back().pose.position.y -= 0.69f;
    trial.states[77].pose.position.z += 0.49f;
    EXPECT_EQ(trial.failures(), "");
    trial.states.back().pose.position.y -= 0.02f;
    EXPECT_EQ(trial.failures(), "top_fall");
    trial.states[77].pose.position.x -= 0.2f;
    EXPECT_EQ(trial.failures(), "sideways_drift top_fall");
}

TEST(SceneQuality, Net) {
    Trial trial("net");
    trial.states[5050].pose.position.z += 0.014f;
    EXPECT_EQ(trial.failures(), "");
    trial.states[5050].pose.rotation.x = 0.002f;
    EXPECT_EQ(trial.failures(), "widest_gap");
}

TEST(SceneQuality, Ragdolls) {
    Trial trial("ragdolls");
    // A knee that bends the wrong way.
    const IndexedJoint& knee = trial.scene.joints.back();
    const Pose& thigh = trial.states[knee.a.value()].pose;
    trial.states.back().pose =
        thigh * knee.desc.frame_a * Pose{{}, {-0.28f, 0, 0, 0.96f}} * seen_from(knee.desc.frame_b, {});
    EXPECT_EQ(trial.failures(), "worst_overbend");
    trial.states[1].pose.position.y = -1;
    trial.states[1].velocity.linear.y = -300;
    EXPECT_EQ(trial.failures(), "bodies_underground widest_gap worst_overbend mean_speed");
}

TEST(SceneQuality, Terrain) {
    Trial trial("terrain");
    // The ground is level with the origin there, give or take 0.15 m.
    for (std::size_t i = 17; i < 22; ++i) trial.states[i].pose.position = {0, 0.25f, 0};
    EXPECT_EQ(trial.failures(), "deepest_ball");
    trial.states.back().pose.position.y = -2;
    EXPECT_EQ(trial.failures(), "bodies_lost deepest_ball");
}

TEST(SceneQuality, Bullets) {
    Trial trial("bullets", "worst_velocity_error");
    for (std::size_t i = 0; i < trial.states.size(); ++i)
        trial.states[i].velocity.linear.x = i / 2 % 4 == 2 ? 3 : 0;
    EXPECT_EQ(trial.failures(), "");
    trial.states[0].pose.position.x = 60;
    EXPECT_EQ(trial.failures(), "bullets_through");
}

TEST(SceneQuality, Loads) {
    Trial trial("loads");
    trial.states[2].pose.position.y -= 0.06f;
    trial.states.back().pose.position.x += 0.11f;
    EXPECT_EQ(trial.failures(), "load_moved chain_stretch");
}

TEST(SceneQuality, Cradle) {
    Trial trial("cradle", "energy_in_last_ball energy_in_others");
    trial.states.back().pose.position.y = 0.95f * std::exchange(trial.states.front().pose.position.y, 0.0f);
    EXPECT_EQ(trial.failures(), "");
    trial.states.back().velocity.linear.x = 0.5f;
    EXPECT_EQ(trial.failures(), "energy_in_last_ball");
}

TEST(SceneQuality, Pool) {
    Trial trial("pool", "balls_scattered");
    for (BodyState& state : trial.states) state.pose.position.x -= 0.2f;
    EXPECT_EQ(trial.failures(), "");
    trial.states[2].pose.position.x += 0.01f;
    trial.states[1].pose.position.z = 0.7f;
    trial.states[1].velocity.linear.z = 0.1f;
    EXPECT_EQ(trial.failures(), "balls_lost deepest_overlap mean_speed");
}

TEST(SceneQuality, EachOfThePyramidsCounts) {
    for (const std::size_t pyramid : {1, 100, 196}) {
        Trial trial("pyramids");
        trial.states[55 * pyramid].pose.position.y -= 0.007f;
        EXPECT_EQ(trial.failures(), "");
        trial.states[55 * pyramid].pose.position.y -= 0.002f;
        EXPECT_EQ(trial.failures(), "top_fall");
    }
}

TEST(SceneQuality, NoBodyMayLeaveThePit) {
    for (const char* name : {"pile:10k", "spheres:10k"}) {
        for (const Vec3 place : {Vec3{16.1f, 1, 0}, Vec3{0, 1, -16.1f}, Vec3{0, -0.1f, 0}, Vec3{0, 61, 0}}) {
            Trial trial(name);
            trial.states.back().pose.position = place;
            EXPECT_EQ(trial.failures(), "bodies_outside");
        }
    }
}

TEST(SceneQuality, APileMustRestAndKeepItsHeight) {
    Trial trial("pile:10k");
    for (BodyState& state : trial.states) state = {.pose = {{0, 5.51f, 0}}, .velocity = {{0.009f, 0, 0}}};
    EXPECT_EQ(trial.failures(), "");
    for (BodyState& state : trial.states) state = {.pose = {{0, 5.49f, 0}}, .velocity = {{0, 0, -0.011f}}};
    EXPECT_EQ(trial.failures(), "mean_speed mean_height");
    EXPECT_EQ(trial.last_measure().at_least, 5.5);
    EXPECT_EQ(Trial("pile:100k").last_measure().at_least, 5.9);
}

TEST(SceneQuality, TheDeepestOverlapEqualsThatOfAllPairs) {
    Trial trial("spheres:1k");
    std::mt19937 random(3);
    std::uniform_real_distribution<float> across(-5, 5), up(0.5f, 59);
    double deepest = 0;
    for (std::size_t i = 5; i < trial.states.size(); ++i) {
        const Vec3 p = trial.states[i].pose.position = {across(random), up(random), across(random)};
        for (std::size_t j = 5; j < i; ++j) {
            const Vec3 q = trial.states[j].pose.position;
            deepest = std::max(deepest, 1.0 - std::hypot(p.x - q.x, p.y - q.y, p.z - q.z));
        }
    }
    EXPECT_NEAR(trial.last_measure().value, deepest, 1e-6);

    Trial sunk("spheres:1k");
    sunk.states[5].pose.position.y = 0.25f;
    EXPECT_EQ(sunk.last_measure().value, 0.25);
}

TEST(SceneQuality, ShapesMustStayAndRest) {
    Trial trial("shapes");
    trial.states[3].velocity.linear.x = 0.1f;
    EXPECT_EQ(trial.failures(), "top_speed");
    trial.states[4].pose.position.y = -1;
    EXPECT_EQ(trial.failures(), "bodies_outside top_speed");
}

TEST(SceneQuality, ANanNeverPasses) {
    const float nan = std::nanf("");
    for (const char* name : {"pyramid", "pyramids", "pile:500", "spheres:500", "shapes"}) {
        Trial trial(name);
        trial.states[std::min<std::size_t>(55, trial.states.size() - 2)].pose.position = {nan, nan, nan};
        EXPECT_NE(trial.failures(), "") << name;
    }
}

TEST(SceneQuality, OnlyARunOfFullLengthIsJudged) {
    Trial trial("pyramids");
    const auto verdict_after = [&](int steps) {
        Result result;
        result.judge(trial.scene, trial.states, steps / 60.0);
        return result.verdict;
    };
    EXPECT_EQ(verdict_after(199), Verdict::Unjudged);
    EXPECT_EQ(verdict_after(200), Verdict::Passed);
    trial.states.back().pose.position.y = 0;
    EXPECT_EQ(verdict_after(300), Verdict::Failed);
}

}  // namespace
}  // namespace cairn::scenes
