/// Manifolds at work in a world: what is dropped must come to rest, and not in each other.
#include <gtest/gtest.h>

#include <algorithm>
#include <cairn/cairn.hpp>
#include <map>

#include "reference.hpp"
#include "samples.hpp"

namespace cairn::test {
namespace {

World cpu_world() { return World({.device = {.kind = DeviceKind::Cpu, .threads = 1}}); }

bool falls_asleep(World& world, int seconds) {
    for (int second = 0; second < seconds; ++second) {
        for (int i = 0; i < 60; ++i) world.step(1.0f / 60);
        if (world.stats().awake_bodies == 0) return true;
    }
    return false;
}

/// Drops shapes of equal mass into a pen, taking the families in turn.
void expect_heap_settles(const std::vector<Family>& mix) {
    World world = cpu_world();
    std::vector<Shape> shapes = {Plane{}};
    std::vector<Body> bodies = {
        world.add_body({.motion = Motion::Static, .colliders = {{.shape = Plane{}}}})};
    const auto add = [&](const BodyDesc& desc) {
        shapes.push_back(desc.colliders[0].shape);
        bodies.push_back(world.add_body(desc));
    };
    for (const float side : {-2.2f, 2.2f}) {
        add({.motion = Motion::Static, .position = {side, 0, 0}, .colliders = {{.shape = Box{{1, 30, 3}}}}});
        add({.motion = Motion::Static, .position = {0, 0, side}, .colliders = {{.shape = Box{{3, 30, 1}}}}});
    }
    const std::size_t first_dropped = bodies.size();
    Random random(1);
    for (unsigned i = 0; i < 28; ++i) {
        add({.position = {random.between(-0.3f, 0.3f), 1 + 0.8f * float(i), random.between(-0.3f, 0.3f)},
             .rotation = random.rotation(),
             .colliders = {{.shape = random_shape(mix[i % mix.size()], 0.5f, random),
                            .material = {.rolling_resistance = 0.05f}}},
             .mass = 1.0f});
    }
    EXPECT_TRUE(falls_asleep(world, 20));

    // Soft contacts may overlap under load, but by no more than their manifolds say.
    std::map<std::pair<Body, Body>, float> reported;
    for (const Contact& contact : world.contacts()) {
        float& least = reported[std::minmax(contact.body_a, contact.body_b)];
        for (const ContactPoint& point : contact.points) least = std::min(least, point.separation);
    }
    const std::vector<BodyState> states = world.states(bodies);
    for (std::size_t i = first_dropped; i < bodies.size(); ++i) {
        const Solid solid(shapes[i], states[i].pose);
        for (std::size_t j = 0; j < i; ++j) {
            const Solid other(shapes[j], states[j].pose);
            const Point between = point_of(states[j].pose.position) - point_of(states[i].pose.position);
            if (separation_along(solid, other, unit(between)) > 0) continue;
            EXPECT_GT(signed_distance(solid, other).distance,
                      reported[std::minmax(bodies[i], bodies[j])] - 0.0025)
                << "bodies " << j << " and " << i;
        }
    }
}

TEST(Settling, HeapsOfEachShapeSleepWithNoOverlapUnseen) {
    std::vector<Family> solids;
    for (const Family family : families) {
        if (family == Family::Plane) continue;
        SCOPED_TRACE(name_of(family));
        expect_heap_settles({family});
        solids.push_back(family);
    }
    expect_heap_settles(solids);
}

TEST(Settling, FlatFacesComeToRestOnGentleCurves) {
    for (const float radius : {10.0f, 60.0f, 500.0f}) {
        for (const Shape& ground :
             {Shape{Sphere{radius}}, Shape{Capsule{radius, radius}}, Shape{Cylinder{radius, radius}}}) {
            for (const Shape& shape : {Shape{Box{}}, Shape{Cylinder{}}, Shape{Convex{cube_hull(0.5f)}}}) {
                SCOPED_TRACE(testing::Message()
                             << shape.index() << " on " << ground.index() << " of radius " << radius);
                World world = cpu_world();
                world.add_body({.motion = Motion::Static,
                                .position = {0, -radius, 0},
                                .rotation = turn({1, 0, 0}, core::pi / 2),
                                .colliders = {{.shape = ground}}});
                const Body body = world.add_body({.position = {0, 0.6f, 0},
                                                  .rotation = turn({1, 0, 1}, 0.05f),
                                                  .colliders = {{.shape = shape}}});
                EXPECT_TRUE(falls_asleep(world, 10));
                EXPECT_NEAR(world.pose(body).position.y, 0.5, 2e-3);
            }
        }
    }
}

TEST(Settling, BoxSlidesOverFlushTilesAtConstantSpeed) {
    World world = cpu_world();
    const Material ice = {.friction = 0};
    for (int i = 0; i < 12; ++i) {
        world.add_body({.motion = Motion::Static,
                        .position = {float(i), -0.5f, 0},
                        .colliders = {{.shape = Box{}, .material = ice}}});
    }
    const Body box = world.add_body({.position = {0, 0.25f, 0},
                                     .linear_velocity = {0.9f, 0, 0},
                                     .colliders = {{.shape = Box{{0.25f, 0.25f, 0.25f}}, .material = ice}}});
    for (int i = 0; i < 600; ++i) world.step(1.0f / 60);
    EXPECT_NEAR(world.velocity(box).linear.x, 0.9, 0.005);
}

}  // namespace
}  // namespace cairn::test
