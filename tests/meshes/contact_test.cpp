/// Bodies on meshes and height fields, against mechanics.
#include <algorithm>

#include "samples.hpp"
#include "world/shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Meshes);

const Quat lying = turn(x_axis, 90 * degree);

/// The level floors that must all feel like a plane.
std::vector<NamedShape> flat_floors(std::uint32_t cells) {
    const Soup grid = grid_soup(cells, 0.5f);
    return {{"mesh", grid.shape()},
            {"unshared", unshared(grid).shape()},
            {"slivers", with_slivers(grid).shape()},
            {"field", terrain(field_desc(cells, 0.5f), 0.5f)}};
}

void expect_smooth_crossing(World& world, const Shape& floor, Quat tilt, float seconds) {
    const Vec3 course = heading(17 * degree), up = rotate(tilt, y_axis), velocity = rotate(tilt, 5 * course);
    world.set_settings({.gravity = -g * up, .sleep = false});
    add_static(world, collider(floor));
    const Vec3 rolling = 4 * cross(up, velocity);
    const auto launch = [&](const ColliderDesc& desc, Vec3 spin = {}) {
        return world.add_body({.position = rotate(tilt, -2.5f * seconds * course + 0.25f * y_axis),
                               .rotation = tilt,
                               .linear_velocity = velocity,
                               .angular_velocity = spin,
                               .colliders = {aloof(desc)}});
    };
    const Quat across = turn(course, 90 * degree);
    const std::vector<Body> bodies = {
        launch(cube(0.5f, slippery)),
        launch(moved(collider(Capsule{0.25f, 1}, slippery), {}, lying)),
        launch(ball(0.25f), rolling),
        launch(moved(collider(Capsule{0.25f, 1}), {}, across), rolling),
        launch(moved(collider(Cylinder{0.25f, 1}), {}, across), rolling),
        launch(collider(Cylinder{0.4f, 0.5f}, slippery)),
        launch(collider(Convex{Hull(cube_corners(0.5f))}, slippery)),
        launch(collider(box_soup({0.5f, 0.5f, 0.5f}).shape(), slippery)),
    };
    std::vector<float> worst_bump(bodies.size());
    run(world, seconds, [&](float) {
        const std::vector<BodyState> states = world.states(bodies);
        for (std::size_t i = 0; i < bodies.size(); ++i)
            worst_bump[i] = std::max(worst_bump[i], std::abs(dot(states[i].velocity.linear, up)));
    });
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        SCOPED_TRACE("body " + std::to_string(i));
        EXPECT_LT(worst_bump[i], 0.02f);
        EXPECT_NEAR(speed(world, bodies[i]), 5, 0.025f);
        EXPECT_LT(angle_between(world.velocity(bodies[i]).linear, velocity), 0.2f * degree);
    }
}

TEST_P(Meshes, SeamsOfAFlatFloorAreNotFelt) {
    for (const auto& [name, floor] : flat_floors(software() ? 20 : 120)) {
        SCOPED_TRACE(name);
        World world = make_world();
        expect_smooth_crossing(world, floor, {}, software() ? 0.5f : 5);
    }
}

TEST_P(Meshes, SeamsAreNotFeltWhereVerticesAreRounded) {
    const Quat tilt = turn({1, 0.3f, 2}, 0.7f);
    const Soup grid = grid_soup(software() ? 20 : 60, 0.5f);
    for (Soup soup : {grid, with_slivers(grid)}) {
        for (Vec3& vertex : soup.vertices) vertex = rotate(tilt, vertex);
        World world = make_world();
        expect_smooth_crossing(world, soup.shape(), tilt, software() ? 0.5f : 5);
    }
}

TEST_P(Meshes, ABoxSlidesFromOneMeshOntoTheNext) {
    World world = make_world(sleepless);
    const Mesh tile = box_soup({1, 1, 1}).shape();
    for (int i = 0; i < 8; ++i) add_static(world, collider(tile), {float(i), -0.5f, 0});
    const Body slider = world.add_body(
        {.position = {0, 0.25f, 0.1f}, .linear_velocity = {3, 0, 0}, .colliders = {cube(0.5f, slippery)}});
    run(world, software() ? 0.7f : 2, [&](float) {
        ASSERT_TRUE(is_near(world.velocity(slider).linear, {3, 0, 0}, 0.02f));
    });
}

TEST_P(Meshes, ABoxRestsOnThousandsOfTriangles) {
    // Lavapipe ends a thread's loops after 65,535 rounds.
    const std::uint32_t cells = software() ? 40 : 200;
    const float width = 4 / float(cells);
    World world = make_world(sleepless);
    add_static(world, collider(terrain(field_desc(cells, width, [](float, float) { return 0.8f; }), width)));
    const Body body = world.add_body({.position = {0, 1, 0}, .colliders = {box({1, 0.2f, 1})}, .mass = 20});
    run(world, software() ? 1 : 3);
    EXPECT_NEAR(position(world, body).y, 0.9f, 0.003f);
    EXPECT_LT(angle_between(rotate(world.pose(body).rotation, y_axis), y_axis), 0.2f * degree);
    EXPECT_LT(speed(world, body), 1e-3f);
    EXPECT_NEAR(force_on(world, body), 20 * g, 0.2f * g);
}

struct Support {
    const char* name;
    Shape shape;
    float top;
};

TEST_P(Meshes, EveryKindHoldsUpEveryOther) {
    std::vector<Support> meshes = {{"closed mesh", box_soup({1, 0.5f, 1}, 2).shape(), 0.25f},
                                   {"sheet", grid_soup(2, 0.6f).shape(), 0},
                                   {"field", terrain(field_desc(3, 0.3f), 0.3f), 0}};
    std::vector<Support> all = meshes;
    for (const auto& [name, shape] : solid_shapes()) all.push_back({name, shape, extent(shape, y_axis)});
    all.insert(
        all.end(),
        {{"plane", Plane{}, 0}, {"small plane", Plane{0.4f, 0.4f, true}, 0}, {"floor", Box{{50, 1, 50}}, 1}});

    for (std::size_t lower = 0; lower < all.size(); ++lower) {
        World world = make_world(sleepless);
        add_static(world, collider(all[lower].shape));
        std::vector<Body> bodies;
        const std::size_t count =
            lower < meshes.size() ? meshes.size() + solid_shapes().size() : meshes.size();
        const auto rest_height = [&](std::size_t i) {
            return all[lower].top + (i < meshes.size() ? all[i].top : extent(all[i].shape, -1 * y_axis));
        };
        for (std::size_t i = 0; i < count; ++i) {
            bodies.push_back(world.add_body({.position = {0, rest_height(i) + 0.03f, 0},
                                             // A field collides with its upper side.
                                             .rotation = i == 2 ? turn(x_axis, pi) : Quat{},
                                             .colliders = {aloof(collider(all[i].shape))},
                                             .lock_rotation = {true, true, true}}));
        }
        run(world, software() ? 0.3f : 1);
        for (std::size_t i = 0; i < count; ++i) {
            SCOPED_TRACE(std::string(all[i].name) + " on " + all[lower].name);
            const float spacing =
                i == 1 && (lower == 1 || all[lower].name == std::string("small plane")) ? 0.005f : 0;
            EXPECT_TRUE(is_near(position(world, bodies[i]), {0, rest_height(i) + spacing, 0}, 0.003f));
        }
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(Meshes, ARingDropsOverAPost) {
    const Mesh ring = ring_soup(0.5f, 0.1f, 12, 4).shape();
    for (const Shape& post : {Shape(Cylinder{0.15f, 2}), Shape(box_soup({0.2f, 2, 0.2f}).shape())}) {
        World world = make_world();
        add_static(world, collider(grid_soup(4, 2).shape()));
        add_static(world, collider(post), {0, 1, 0});
        const Body body = world.add_body({.position = {0.1f, 2.2f, 0}, .colliders = {collider(ring)}});
        run(world, 1.2f);
        EXPECT_NEAR(position(world, body).y, 0.1f, 0.003f);

        world.set_velocity(body, {{4, 0, 0}, {}});
        run(world, 1);
        EXPECT_NEAR(position(world, body).y, 0.1f, 0.003f);
        EXPECT_LT(distance(position(world, body), {0, 0.1f, 0}), 0.31f);
    }
}

TEST_P(Meshes, OnlySmallBallsFallThroughAHole) {
    HeightFieldDesc desc = field_desc(5, 1);
    desc.cells.resize(25);
    desc.cells[12] = HeightFieldDesc::hole;
    const Terrain field = terrain(desc, 1);
    for (const Shape& floor : {Shape(field), Shape(soup_of(field).shape())}) {
        World world = make_world();
        add_static(world, collider(floor));
        const Body small = world.add_body({.position = {0, 0.6f, 0}, .colliders = {aloof(ball(0.45f))}});
        const Body large = world.add_body({.position = {0, 0.6f, 0}, .colliders = {aloof(ball(0.7f))}});
        run(world, 1);
        EXPECT_NEAR(world.velocity(small).linear.y, -g, 0.01f);
        EXPECT_TRUE(is_near(position(world, large), {0, std::sqrt(0.49f - 0.25f), 0}, 0.003f));
    }
}

TEST_P(Meshes, EachCellHasItsOwnFriction) {
    // Ice where x < 0, and beyond it a surface that stops a slider in v² / (2 μ g).
    HeightFieldDesc desc = field_desc(12, 1);
    desc.materials = {slippery, {.friction = 0.3f, .friction_combine = Combine::Minimum}};
    MeshOptions options = {desc.materials, {}};
    for (int cell = 0; cell < 144; ++cell) {
        desc.cells.push_back(cell % 12 < 6 ? 0 : 1);
        options.triangle_materials.insert(options.triangle_materials.end(), 2, desc.cells.back());
    }
    const Terrain field = terrain(desc, 1);
    const Soup soup = soup_of(field);
    for (const Shape& floor :
         {Shape(field), Shape(Mesh{TriangleMesh(soup.vertices, soup.indices, options)})}) {
        World world = make_world();
        add_static(world, collider(floor, {.friction = 5}));
        const Body body = world.add_body({.position = {-2, 0.025f, 0.3f},
                                          .linear_velocity = {4, 0, 0},
                                          .colliders = {box({0.2f, 0.05f, 0.2f})}});
        run(world, 2);
        EXPECT_NEAR(position(world, body).x, 16 / (2 * 0.3f * g), 0.08f);
    }
}

TEST_P(Meshes, SunkenBodiesComeOutOnTheirOwnSide) {
    World world = make_world(weightless);
    add_static(world, collider(grid_soup(30, 0.1f).shape()));
    add_static(world, collider(terrain(field_desc(10, 0.3f), 0.3f)), {10, 0, 0});
    for (const NamedShape& solid : solid_shapes()) {
        SCOPED_TRACE(solid.name);
        const Shape& shape = solid.shape;
        const auto add = [&](Vec3 place) {
            return world.add_body({.position = place,
                                   .colliders = {aloof(collider(shape))},
                                   .lock_rotation = {true, true, true}});
        };
        const Body above = add({0, 0.1f, 0}), below = add({0, -0.1f, 0}), buried = add({10, -1.5f, 0});
        run(world, 1.5f);
        EXPECT_GT(position(world, above).y, extent(shape, -1 * y_axis) - 0.003f);
        EXPECT_LT(position(world, below).y, 0.003f - extent(shape, y_axis));
        EXPECT_GT(position(world, buried).y, extent(shape, -1 * y_axis) - 0.003f);
        world.remove_bodies(std::vector{above, below, buried});
        if (software()) break;
    }
}

TEST_P(Meshes, AKinematicBowlCarriesABall) {
    World world = make_world();
    const Soup bowl = grid_soup(10, 0.2f, [](float x, float z) { return x * x + z * z; });
    const Body carrier = world.add_body({.motion = Motion::Kinematic,
                                         .linear_velocity = {0.5f, 1, 0},
                                         .colliders = {collider(bowl.shape())}});
    const Body rider = world.add_body({.position = {0, 0.3f, 0}, .colliders = {ball(0.2f)}});
    run(world, 1.5f);
    EXPECT_TRUE(is_near(position(world, rider) - position(world, carrier), {0, 0.2f, 0}, 0.15f));
}

/// Drops bodies of every shape, meshes too, into a rough valley.
std::vector<Body> fill_valley(World& world, bool as_field, int count) {
    const Terrain field = terrain(
        field_desc(48, 0.5f, [](float x, float z) { return hills(x, z) + 0.04f * (x * x + z * z); }), 0.5f);
    add_static(world, collider(as_field ? Shape(field) : Shape(soup_of(field).shape())));
    const std::vector<Shape> meshes = {ring_soup(0.4f, 0.15f, 8, 4).shape(),
                                       box_soup({0.8f, 0.4f, 0.6f}).shape()};
    Dice dice(1);
    std::vector<Body> bodies;
    for (int i = 0; i < count; ++i) {
        const int layer = i / 49, row = i / 7 % 7;
        const Shape shape = i % 5 == 0 ? meshes[dice.below(2)] : dice.shape();
        bodies.push_back(world.add_body(
            {.position = {1.5f * float(i % 7 - 3), 3 + 1.5f * float(layer), 1.5f * float(row - 3)},
             .rotation = dice.rotation(),
             .colliders = {collider(shape, {.friction = 0.5f, .rolling_resistance = 0.1f})}}));
    }
    return bodies;
}

TEST_P(Meshes, BodiesSettleOnRoughGround) {
    if (software()) GTEST_SKIP() << "too many steps for a software GPU";
    for (const bool as_field : {true, false}) {
        World world = make_world();
        // One layer, as contacts are springs, and the load of a pile would press them in.
        const std::vector<Body> bodies = fill_valley(world, as_field, 49);
        run(world, 15);
        EXPECT_EQ(count_awake(world, bodies), 0);
        for (const Body body : bodies) {
            const Vec3 p = position(world, body);
            EXPECT_GT(p.y, hills(p.x, p.z) + 0.04f * (p.x * p.x + p.z * p.z) - 0.1f);
        }
        for (const Contact& contact : world.contacts()) {
            for (const ContactPoint& point : contact.points) EXPECT_GT(point.separation, -0.005f);
        }
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(Meshes, BitsDependOnNeitherThreadsLanesNorBuffers) {
    const auto play = [](const DeviceOptions& device, const MemoryOptions& memory) {
        World world({.device = device, .memory = memory});
        fill_valley(world, true, sized(7, 60, 196));
        run(world, software() ? 0.9f : 2);
        EXPECT_GT(world.contacts().size(), 3u);
        return world.hash();
    };
    const std::uint64_t expected = play(options(), {.pairs = 8192, .contacts = 8192});
    EXPECT_EQ(play(options(), {.pairs = 1, .contacts = 1}), expected);
    if (kind() == DeviceKind::WebGpu) return;
    EXPECT_EQ(play({.kind = DeviceKind::Cpu, .threads = 1, .lanes = 1}, {}), expected);
    EXPECT_EQ(play({.kind = DeviceKind::Cpu, .threads = 3, .lanes = 4}, {}), expected);
}

void expect_balls_rest_on(World& world, const Shape& floor, float half_width) {
    add_static(world, collider(floor));
    std::vector<Body> balls;
    for (const float x : {-0.99f, 0.3f, 0.99f})
        balls.push_back(
            world.add_body({.position = {x * half_width, 1, -x * half_width}, .colliders = {ball(0.5f)}}));
    run(world, 1);
    for (const Body body : balls) EXPECT_NEAR(position(world, body).y, 0.5f, 0.003f);
}

TEST_P(Meshes, TheLargestFieldFits) {
    if (!large_tests_wanted()) GTEST_SKIP() << "needs CAIRN_TEST_LARGE";
    HeightFieldDesc desc = field_desc(4096, 1);
    desc.materials = {standard};
    desc.cells.resize(std::size_t(4096) * 4096);
    World world = make_world();
    expect_balls_rest_on(world, terrain(std::move(desc), 1), 2048);
}

TEST_P(Meshes, TwoMillionTrianglesFit) {
    if (!large_tests_wanted()) GTEST_SKIP() << "needs CAIRN_TEST_LARGE";
    World world = make_world();
    expect_balls_rest_on(world, grid_soup(1000, 1).shape(), 500);
}

}  // namespace
}  // namespace cairn::test
