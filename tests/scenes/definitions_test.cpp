#include <gtest/gtest.h>

#include <cairn/error.hpp>
#include <set>

#include "scenes/scene.hpp"
#include "scenes/timing.hpp"

namespace cairn::scenes {
namespace {

std::vector<BodyDesc> moving_bodies(std::string_view name) {
    std::vector<BodyDesc> bodies = make_scene(name).bodies;
    std::erase_if(bodies, [](const BodyDesc& body) { return body.motion == Motion::Static; });
    return bodies;
}

TEST(SceneDefinitions, BodyCounts) {
    EXPECT_EQ(moving_bodies("pyramid").size(), 5050u);
    EXPECT_EQ(moving_bodies("pyramids").size(), 10'780u);
    EXPECT_EQ(moving_bodies("pile:500").size(), 4 * 4 * 25u);
    EXPECT_EQ(moving_bodies("pile:1K").size(), 6 * 6 * 25u);
    EXPECT_EQ(moving_bodies("pile:2.5k").size(), 2500u);
    EXPECT_EQ(moving_bodies("spheres:10000").size(), 10'000u);
    EXPECT_EQ(moving_bodies("pile:0.1m").size(), 64 * 64 * 25u);
}

TEST(SceneDefinitions, TheNetJoinsAllNeighborsBelowItsTopRow) {
    EXPECT_EQ(moving_bodies("net").size(), 99 * 100u);
    EXPECT_EQ(make_scene("net").joints.size(), 99 * 100 + 99 * 99u);
}

TEST(SceneDefinitions, BenchmarksShareTheirSettings) {
    for (const auto& [name, steps] : {std::pair{"pyramid", 200u},
                                      {"pyramids", 200u},
                                      {"pile:500", 400u},
                                      {"spheres:500", 400u},
                                      {"net", 200u},
                                      {"ragdolls", 300u},
                                      {"terrain", 400u}}) {
        const Scene scene = make_scene(name);
        EXPECT_EQ(scene.steps, steps);
        EXPECT_EQ(scene.settings.gravity, (Vec3{0, -10, 0}));
        EXPECT_EQ(scene.settings.substeps, 4u);
        EXPECT_FALSE(scene.settings.sleep);
        EXPECT_EQ(scene.bodies.back().colliders.at(0).density, 1000);
        EXPECT_EQ(scene.bodies.back().colliders.at(0).material.friction, 0.6f);
    }
}

TEST(SceneDefinitions, Places) {
    const std::vector<BodyDesc> pyramid = moving_bodies("pyramid");
    EXPECT_EQ(pyramid.front().position, (Vec3{-49.5f, 0.5f, 0}));
    EXPECT_EQ(pyramid.back().position, (Vec3{0, 99.5f, 0}));

    const std::vector<BodyDesc> pile = moving_bodies("pile:10k");
    const auto at = [&](int i, int j, int layer) { return pile.at(400 * layer + 20 * i + j); };
    EXPECT_EQ(at(0, 0, 0).position, (Vec3{-14.25f, 1, -14.25f}));
    EXPECT_EQ(at(19, 1, 1).position, (Vec3{14.5f, 2.5f, -12.75f}));
    EXPECT_EQ(at(0, 19, 2).position, (Vec3{-14.25f, 4, 14.5f}));
    EXPECT_TRUE(std::holds_alternative<Box>(at(1, 1, 1).colliders[0].shape));
    EXPECT_TRUE(std::holds_alternative<Sphere>(at(0, 0, 1).colliders[0].shape));
    EXPECT_EQ(std::get<Capsule>(at(2, 0, 0).colliders[0].shape).height, 0.6f);

    const BodyDesc wall = make_scene("pile:10k").bodies.at(1);
    EXPECT_EQ(wall.position, (Vec3{-17, 30, 0}));
    EXPECT_EQ(std::get<Box>(wall.colliders[0].shape).half_extents, (Vec3{1, 30, 18}));
}

TEST(SceneDefinitions, ShapesHasEveryConvexKind) {
    std::set<std::size_t> kinds;
    for (const BodyDesc& body : make_scene("shapes").bodies) {
        for (const ColliderDesc& collider : body.colliders) kinds.insert(collider.shape.index());
    }
    EXPECT_EQ(kinds.size(), Shape(Convex{}).index() + 1);
}

TEST(SceneDefinitions, BadNamesAreRefused) {
    for (const char* name : {"", "heap", "pile", "pile:", "pile:0", "pile:-500", "pile:nan", "pile:10x",
                             "pile:10kk", "pile:11m", "pile:1e999", "pyramid:3"}) {
        EXPECT_THROW(make_scene(name), Error) << name;
    }
}

TEST(Timing, TheFirstStepIsKeptApart) {
    std::vector<double> steps{1000};
    for (int ms = 100; ms > 0; --ms) steps.push_back(ms);
    const Timing timing = summarize(7, steps);
    EXPECT_EQ(timing.setup, 7);
    EXPECT_EQ(timing.first_step, 1000);
    EXPECT_EQ(timing.mean, 50.5);
    EXPECT_EQ(timing.p50, 50);
    EXPECT_EQ(timing.p95, 95);
    EXPECT_EQ(timing.max, 100);
    EXPECT_EQ(summarize(0, {3}).mean, 3);
    EXPECT_EQ(summarize(0, {}).mean, 0);
}

}  // namespace
}  // namespace cairn::scenes
