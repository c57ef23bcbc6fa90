/// Every kind of shape at work in a world.
#include <algorithm>

#include "shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Shapes);
CAIRN_WORLD_SUITE(Planes);
CAIRN_WORLD_SUITE(Compounds);
CAIRN_WORLD_SUITE(Hulls);

Vec3 grid_place(std::size_t index, float pitch) {
    return pitch * Vec3{float(index % 8), 0, row_of(index, 8)};
}

/// Free only to rise and fall, so that one round shape can balance on another.
BodyDesc on_rails(const Shape& shape, Vec3 position) {
    return {.position = position,
            .colliders = {collider(shape)},
            .mass = 1,
            .lock_translation = {.x = true, .z = true},
            .lock_rotation = {true, true, true}};
}

TEST_P(Shapes, EachRestsOnEachOther) {
    struct Drop {
        std::string name;
        Body body;
        float resting_height;
    };
    World world = make_world();
    add_static(world, collider(Plane{}));
    std::vector<Drop> drops;
    for (const auto& [lower_name, lower] : solid_shapes()) {
        for (const auto& [upper_name, upper] : solid_shapes()) {
            const Vec3 place = grid_place(drops.size(), 3);
            const float lower_height = extent(lower, {0, -1, 0});
            const float height = lower_height + extent(lower, y_axis) + extent(upper, {0, -1, 0});
            world.add_body(on_rails(lower, place + lower_height * y_axis));
            drops.push_back({std::string(upper_name) + " on " + lower_name,
                             world.add_body(on_rails(upper, place + (height + 0.1f) * y_axis)), height});
        }
    }
    run(world, 2);
    for (const Drop& drop : drops) {
        const BodyState state = world.state(drop.body);
        EXPECT_NEAR(state.pose.position.y, drop.resting_height, 0.003) << drop.name;
        EXPECT_FALSE(state.awake) << drop.name;
    }
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Shapes, EachTumblesToRestOnEveryFlatTop) {
    const NamedShape tables[] = {{"plane", Plane{4, 4}},
                                 {"box", Box{{4, 0.5f, 4}}},
                                 {"cylinder", Cylinder{4, 1}},
                                 {"frustum", Cylinder{3, 1, 4.0f}},
                                 {"hull", Convex{Hull(cube_corners(1)), {8, 1, 8}}}};
    struct Drop {
        std::string name;
        const Shape* shape;
        Body body;
    };
    World world = make_world();
    Dice dice(1);
    std::vector<Drop> drops;
    for (const auto& [table_name, table] : tables) {
        for (const auto& [name, shape] : solid_shapes()) {
            const Vec3 place = grid_place(drops.size(), 10);
            add_static(world, collider(table),
                       place - (std::holds_alternative<Plane>(table) ? 0 : 0.5f) * y_axis);
            const Body body = world.add_body({.position = place + y_axis,
                                              .rotation = dice.rotation(),
                                              .angular_velocity = dice.vector(2),
                                              .colliders = {collider(shape, {.rolling_resistance = 0.1f})}});
            drops.push_back({std::string(name) + " on " + table_name, &shape, body});
        }
    }
    run(world, 10);
    for (const Drop& drop : drops) {
        const auto [pose, velocity, awake, enabled] = world.state(drop.body);
        EXPECT_NEAR(pose.position.y, extent(*drop.shape, rotate(inverse(pose.rotation), {0, -1, 0})), 0.002)
            << drop.name;
        EXPECT_FALSE(awake) << drop.name;
    }
}

TEST_P(Shapes, AMixedHeapSettlesWithoutDeepOverlap) {
    World world = make_world();
    add_pen(world, 3);
    Dice dice(2);
    const int count = sized(32, 96, 160);
    std::vector<Body> heap;
    heap.reserve(count);
    for (int i = 0; i < count; ++i) {
        heap.push_back(world.add_body(
            {.position = 1.45f * Vec3{float(i % 4) - 1.5f, row_of(i, 16) + 0.5f, float(i / 4 % 4) - 1.5f},
             .rotation = dice.rotation(),
             .colliders = {collider(dice.shape(), {.rolling_resistance = 0.1f})}}));
    }
    run(world, software() ? 10 : 20);
    EXPECT_EQ(count_awake(world, heap), 0);
    float deepest = 0;
    for (const Contact& contact : world.contacts()) {
        for (const ContactPoint& point : contact.points) deepest = std::max(deepest, -point.separation);
    }
    EXPECT_LT(deepest, 0.02);
    for (const BodyState& state : world.states(heap)) {
        const auto [x, y, z] = state.pose.position;
        EXPECT_TRUE(std::abs(x) < 3 && y > 0.1f && std::abs(z) < 3) << state.pose.position;
    }
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Planes, AnInfiniteOneIsSolidAllTheWayDownAndOut) {
    World world = make_world();
    add_static(world, collider(Plane{}), {0, 2, 0});
    const Body buried = world.add_body({.position = {0, -1, 0}, .colliders = {ball(0.5f)}});
    const Body far = world.add_body({.position = {5000, 3, -5000}, .colliders = {cube(1)}});
    run(world, 4);
    EXPECT_TRUE(is_near(position(world, buried), {0, 2.5f, 0}, 0.002f));
    EXPECT_TRUE(is_near(position(world, far), {5000, 2.5f, -5000}, 0.005f));
}

TEST_P(Planes, AFiniteOneEndsAtItsEdges) {
    World world = make_world();
    add_static(world, collider(Plane{.half_x = 2, .half_z = 1}));
    add_static(world, collider(Plane{.half_x = 1}), {20, 0, 0});
    const std::pair<Vec3, bool> drops[] = {{{1.8f, 0.3f, 0.8f}, true},
                                           {{2.3f, 0.3f, 0}, false},
                                           {{0, 0.3f, -1.3f}, false},
                                           {{20, 0.3f, 900}, true},
                                           {{21.3f, 0.3f, 0}, false}};
    std::vector<Body> bodies;
    for (const auto& [place, held] : drops)
        bodies.push_back(world.add_body({.position = place, .colliders = {cube(0.5f)}}));
    run(world, 1);
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        EXPECT_NEAR(position(world, bodies[i]).y, drops[i].second ? 0.25 : 0.3 - g / 2, 0.03)
            << drops[i].first;
    }
}

TEST_P(Planes, OnlyATwoSidedOneStopsBodiesFromBehind) {
    World world = make_world();
    add_static(world, collider(Plane{2, 2}));
    add_static(world, collider(Plane{2, 2, true}), {10, 0, 0});
    add_static(world, collider(Plane{.two_sided = true}), {0, 20, 0});
    const auto add_ball = [&](Vec3 place, float upwards, float gravity_scale) {
        return world.add_body({.position = place,
                               .linear_velocity = {0, upwards, 0},
                               .colliders = {ball(0.25f)},
                               .gravity_scale = gravity_scale});
    };
    const Body jumper = add_ball({0, -0.5f, 0}, 5, 1);
    const Body under_finite = add_ball({10, -0.5f, 0}, 0, -1), over_finite = add_ball({11, 0.5f, 0}, 0, 1);
    const Body under_infinite = add_ball({0, 19.5f, 0}, 0, -1), over_infinite = add_ball({1, 20.5f, 0}, 0, 1);
    run(world, 2);
    EXPECT_NEAR(position(world, jumper).y, 0.25, 0.002);
    EXPECT_NEAR(position(world, under_finite).y, -0.25, 0.002);
    EXPECT_NEAR(position(world, over_finite).y, 0.25, 0.002);
    EXPECT_NEAR(position(world, under_infinite).y, 19.75, 0.002);
    EXPECT_NEAR(position(world, over_infinite).y, 20.25, 0.002);
}

TEST_P(Compounds, ATableStandsOnItsLegs) {
    World world = make_world(sleepless);
    const Body floor = add_floor(world);
    BodyDesc desc{.colliders = {moved(box({2, 0.1f, 2}), {0, 1, 0})}, .mass = 40};
    for (int leg = 0; leg < 3; ++leg) {
        desc.colliders.push_back(
            moved(collider(Capsule{0.1f, 0.8f}), 0.8f * heading(float(leg) * 120 * degree) + 0.5f * y_axis));
    }
    const Body table = world.add_body(desc);
    run(world, 2);
    EXPECT_TRUE(is_near(position(world, table), {}, 0.002f));

    std::vector<Collider> legs;
    for (const Contact& contact : world.contacts()) {
        EXPECT_NE(contact.body_a, contact.body_b);
        EXPECT_NEAR(contact.normal_force, 40 * g / 3, 0.02 * 40 * g / 3);
        legs.push_back(contact.body_a == floor ? contact.collider_b : contact.collider_a);
    }
    const std::vector<Collider> parts = world.colliders(table);
    EXPECT_TRUE(std::ranges::is_permutation(legs, std::span(parts).subspan(1)));
}

TEST_P(Compounds, TipOnlyIfTheirCenterOfMassOverhangs) {
    World world = make_world();
    add_floor(world);
    const auto add_crane = [&](float z, float density) {
        ColliderDesc weight = moved(cube(0.5f), {2, 0.25f, 0});
        weight.density = density;
        return world.add_body({.position = {0, 0.5f, z}, .colliders = {cube(1), weight}});
    };
    // It balances on its edge with 1000 × 0.5 / 1.5 kg out there, which is a density of 2667.
    const Body steady = add_crane(0, 2400), tipping = add_crane(3, 2950);
    run(world, 3);
    EXPECT_LT(angle_of(world.pose(steady).rotation), 0.5 * degree);
    EXPECT_NEAR(angle_of(world.pose(tipping).rotation), std::atan(0.5 / 1.75), 0.5 * degree);
}

TEST_P(Compounds, EachColliderHasItsOwnPlaceMaterialAndFilter) {
    World world = make_world();
    const ColliderDesc ghost{.shape = Box{}, .position = {-4, -0.5f, 0}, .filter = {.mask = 0}};
    world.add_body({.motion = Motion::Static,
                    .rotation = turn(y_axis, 90 * degree),
                    .colliders = {moved(box({2, 20, 1}), {0, -0.5f, 0}, turn(x_axis, 90 * degree)),
                                  moved(box({2, 1, 20}, slippery), {4, -0.5f, 0}), ghost}});
    const auto slide = [&](float z) {
        return world.add_body(
            {.position = {0, 0.1f, z}, .linear_velocity = {1, 0, 0}, .colliders = {cube(0.2f)}});
    };
    const Body on_rough = slide(0), on_ice = slide(-4), on_ghost = slide(4);
    run(world, 1);
    EXPECT_TRUE(is_near(position(world, on_rough), {1 / g, 0.1f, 0}, 0.005f));
    EXPECT_TRUE(is_near(position(world, on_ice), {1, 0.1f, -4}, 0.005f));
    EXPECT_NEAR(world.velocity(on_ghost).linear.y, -g, 1e-3);
}

TEST_P(Hulls, ANoisyCubeHasTheMassOfACubeAndRests) {
    Dice dice(3);
    std::vector<Vec3> points;
    for (const Vec3 corner : cube_corners(1)) {
        for (int copy = 0; copy < 50; ++copy) points.push_back(corner + dice.vector(1e-7f));
    }
    for (int i = 0; i < 1000; ++i) {
        const Vec3 p = dice.vector(1);
        points.push_back((0.5f / std::max({std::abs(p.x), std::abs(p.y), std::abs(p.z)})) * p);
    }
    World world = make_world();
    add_floor(world);
    const Body body =
        world.add_body({.position = {0, 0.6f, 0}, .colliders = {collider(Convex{Hull(points)})}});
    const MassProperties mass = world.mass_properties(body);
    EXPECT_NEAR(mass.mass, 1000, 1);
    for (const float moment : {mass.inertia.x, mass.inertia.y, mass.inertia.z})
        EXPECT_NEAR(moment / (mass.mass / 6), 1, 0.005);
    run(world, 2);
    EXPECT_NEAR(position(world, body).y, 0.5, 0.002);
    EXPECT_FALSE(world.state(body).awake);
}

TEST_P(Hulls, OutliveTheirRelease) {
    World world = make_world(sleepless);
    add_floor(world);
    std::vector<std::pair<Body, float>> resting_heights;
    // Each new hull may get the memory of the one before, on the host and on the device.
    for (int i = 0; i < 12; ++i) {
        const float size = 0.4f + 0.1f * float(i), x = 3 * float(i);
        Hull hull(cube_corners(size));
        const Body removed = world.add_body({.position = {x, 1, 3}, .colliders = {collider(Convex{hull})}});
        const Body kept = world.add_body(
            {.position = {x, size / 4 + 0.1f, 0}, .colliders = {collider(Convex{hull, {1, 0.5f, 1}})}});
        hull = {};
        world.step(dt);
        world.remove_body(removed);
        if (i % 3 == 0) {
            world.remove_body(kept);
        } else {
            resting_heights.emplace_back(kept, size / 4);
        }
    }
    run(world, 1);
    for (const auto& [body, height] : resting_heights) EXPECT_NEAR(position(world, body).y, height, 0.002);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Hulls, CollideWhereTheirPointsAre) {
    World world = make_world();
    add_floor(world);
    std::vector<Vec3> points = cube_corners(1);
    for (Vec3& point : points) point = point + Vec3{10, -5, 0};
    const Body body =
        world.add_body({.position = {0, 11.1f, 0}, .colliders = {collider(Convex{Hull(points), {3, 2, 2}})}});
    const Body rider = world.add_body({.position = {30, 2.7f, 0}, .colliders = {ball(0.5f)}});
    run(world, 2);
    EXPECT_TRUE(is_near(position(world, body), {0, 11, 0}, 0.005f));
    EXPECT_NEAR(position(world, rider).y, 2.5, 0.002);
}

}  // namespace
}  // namespace cairn::test
