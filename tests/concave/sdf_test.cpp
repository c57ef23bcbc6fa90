/// Bodies with distance fields.
#include "solids.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Sdfs);

constexpr float lead_of(const scenes::Thread& thread) { return thread.pitch / (2 * pi); }

Body add_nut_on_bolt(World& world, const scenes::Thread& thread, const Material& material) {
    add_static(world, collider(Mesh{thread.bolt(8, 128)}, material));
    return world.add_body(
        {.position = {0, 6 * thread.pitch, 0}, .colliders = {collider(Mesh{thread.nut(2, 64)}, material)}});
}

/// Its weight works against its own inertia: a = g / (1 + I / (m lead²)). It cannot beat that, and falls
/// short by what it loses to the facets of the thread's triangles.
TEST_P(Sdfs, ASmoothNutRunsDownItsBoltAsEnergySays) {
    SKIP_ON_SOFTWARE();
    constexpr scenes::Thread steep = {.root = 0.14f, .pitch = 0.4f, .clearance = 0.02f};
    constexpr float lead = lead_of(steep);
    World world = make_world(sleepless);
    const Body nut = add_nut_on_bolt(world, steep, slippery);
    world.set_velocity(nut, {.angular = y_axis});
    const float inertia = spin_momentum(world, nut).y / world.mass_properties(nut).mass;
    run(world, 0.2f);
    const float top = position(world, nut).y, first_spin = world.velocity(nut).angular.y;
    float angle = 0;
    run(world, 2, [&](float /*time*/) { angle += dt * world.velocity(nut).angular.y; });
    EXPECT_GT(angle, 2 * pi);
    EXPECT_NEAR(top - position(world, nut).y, lead * angle, 0.02f * lead * angle);
    const float acceleration = lead * (world.velocity(nut).angular.y - first_spin) / 2;
    const float ideal = g / (1 + inertia / (lead * lead));
    EXPECT_LT(acceleration, ideal);
    EXPECT_GT(acceleration, 0.82f * ideal);
}

TEST_P(Sdfs, ARoughNutHoldsUntilItIsTurned) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    constexpr scenes::Thread screw;
    constexpr float lead = lead_of(screw);
    const Body nut = add_nut_on_bolt(world, screw, standard);
    run(world, 2);
    EXPECT_FALSE(world.state(nut).awake);
    const float top = position(world, nut).y;
    EXPECT_NEAR(top, 6 * screw.pitch, 0.02f);

    const float mass = world.mass_properties(nut).mass;
    float angle = 0;
    run(world, 4, [&](float /*time*/) {
        const float spin = world.velocity(nut).angular.y;
        angle += dt * spin;
        world.apply_torque(nut, mass * 3 * (5 - spin) * y_axis);
    });
    EXPECT_GT(angle, 4 * pi);
    EXPECT_NEAR(top - position(world, nut).y, lead * angle, 0.03f * lead * angle);
}

TEST_P(Sdfs, EqualCubesStackAndFallAsleep) {
    World world = make_world();
    const ColliderDesc block = sdf_cube(1);
    add_static(world, block, {0, -0.5f, 0});
    std::vector<Body> stack(sized(1, 4, 4));
    for (std::size_t i = 0; i < stack.size(); ++i)
        stack[i] = world.add_body({.position = {0, 0.51f + 1.01f * float(i), 0}, .colliders = {block}});
    run(world, float(sized(1, 3, 3)));
    EXPECT_EQ(count_awake(world, stack), 0);
    EXPECT_TRUE(is_near(position(world, stack.back()), {0, float(stack.size()) - 0.5f, 0}, 0.02f));
    EXPECT_NEAR(force_on(world, stack.back()), 1000 * g, 10 * g);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Sdfs, ACubeSlidesOverAnotherAsFrictionSays) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_static(world, collider(Mesh{BoxSoup().add({-1, -1, -2}, {7, 0, 2}).cook(64)}));
    const Body slider = world.add_body(
        {.position = {0, 0.25f, 0}, .linear_velocity = {6, 0, 0}, .colliders = {sdf_cube(0.5f)}});
    float highest = 0;
    run(world, 2, [&](float /*time*/) { highest = std::max(highest, position(world, slider).y); });
    EXPECT_TRUE(is_near(position(world, slider), {6 * 6 / (2 * 0.5f * g), 0.25f, 0}, 0.1f));
    EXPECT_LT(highest, 0.255f);
}

TEST_P(Sdfs, RingsKeepTheirMomentumWhenTheyCollide) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    const Body a =
        world.add_body({.position = {-1, 0, 0}, .linear_velocity = {3, 0, 0}, .colliders = {sdf_ring()}});
    const Body b = world.add_body(
        {.position = {0, 0.02f, 0.1f}, .rotation = turn(x_axis, 1), .colliders = {sdf_ring()}});
    run(world, 1);
    EXPECT_GT(speed(world, b), 1);
    EXPECT_TRUE(is_near(world.velocity(a).linear + world.velocity(b).linear, {3, 0, 0}, 1e-3f));
}

TEST_P(Sdfs, WhatStartsDeepInsideComesOutByTheNearestSide) {
    World world = make_world(weightless);
    add_static(world, sdf_cube(4, 32));
    add_static(world, cube(4), {10, 0, 0});
    std::vector<Body> buried;
    for (const ColliderDesc& shape :
         {ball(0.3f), cube(0.5f), collider(Capsule{0.1f, 0.5f}), sdf_cube(0.5f), sdf_ring()})
        buried.push_back(world.add_body(
            {.position = {0.2f, 1.2f, -0.1f}, .colliders = {aloof(shape)}, .linear_damping = 5}));
    buried.push_back(
        world.add_body({.position = {10.2f, 1.2f, 0}, .colliders = {sdf_cube(0.5f)}, .linear_damping = 5}));
    run(world, 1.5f);
    for (const Body body : buried) {
        EXPECT_GT(position(world, body).y, 2.05f) << body.index;
        EXPECT_LT(position(world, body).y, 3) << body.index;
    }
    for (const Contact& contact : world.contacts()) {
        for (const ContactPoint& point : contact.points)
            EXPECT_GT(point.separation, -0.01f) << contact.body_b.index;
    }
}

TEST_P(Sdfs, TheyRestOnEveryOtherKindOfShape) {
    SKIP_ON_SOFTWARE();
    const TriangleMesh slab = BoxSoup().add({-2, -1, -2}, {2, 0, 2}).cook(0);
    const HeightField level({.columns = 5, .rows = 5, .heights = std::vector<float>(25)});
    for (const ColliderDesc& ground :
         {collider(Plane{}), moved(box({4, 1, 4}), {0, -0.5f, 0}),
          moved(collider(Cylinder{2, 1}), {0, -0.5f, 0}), collider(Mesh{slab}), collider(Terrain{level}),
          moved(collider(voxel_ground({8, 4, 8}, 2, 0.5f)), {-2, -1, -2})}) {
        World world = make_world();
        add_static(world, ground);
        const Body ring = world.add_body(
            {.position = {0.1f, 0.4f, 0}, .rotation = turn(x_axis, 0.3f), .colliders = {sdf_ring()}});
        run(world, 3);
        EXPECT_NEAR(position(world, ring).y, ring_tube, 0.005f) << ground.shape.index();
        EXPECT_FALSE(world.state(ring).awake) << ground.shape.index();
    }
}

}  // namespace
}  // namespace cairn::test
