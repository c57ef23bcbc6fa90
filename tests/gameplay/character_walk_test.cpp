/// Characters among things that stand still.
#include <random>

#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(CharacterWalk);

bool is_grounded(const World& world, Character character) {
    return world.state(character).footing == Footing::Grounded;
}

/// A ramp that begins at z = 0, and rises along +Z.
void add_ramp(World& world, float angle, float x = 0) {
    const Quat tilt = turn(x_axis, -angle);
    add_static(world, box({8, 1, 20}), Vec3{x, 0, 0} + rotate(tilt, {0, -0.5f, 9}), tilt);
}

TEST_P(CharacterWalk, SeamsOfFloorsAndWallsDoNotSlowIt) {
    World world = make_world();
    const Hull tile(std::array<Vec3, 8>{
        {{0, -1, 0}, {1, -1, 0}, {0, 0, 0}, {1, 0, 0}, {0, -1, 1}, {1, -1, 1}, {0, 0, 1}, {1, 0, 1}}});
    for (int k = -1; k < 12; ++k) {
        for (const Vec3 place : {Vec3{0, 0, float(k)}, {1, 1, float(k)}, {1, 2, float(k)}}) {
            for (const float x : {0.0f, 5.0f})
                add_static(world, cube(1), place + Vec3{x + 0.5f, -0.5f, 0.5f});
            add_static(world, collider(Convex{tile}), place + Vec3{10, 0, 0});
        }
    }
    add_static(world, collider(tiled_mesh(12)), {40, 0, 0});
    add_static(world, collider(tiled_mesh(12)), {41, 0, 0}, turn(z_axis, 90 * degree));
    const std::array walkers = {add_walker(world, {0.67f, 0, 0}),
                                add_walker(world, {5.67f, 0, 0}, {}, /*is_box=*/true),
                                add_walker(world, {10.67f, 0, 0}), add_walker(world, {40.67f, 0, 0})};
    world.step(dt);
    for (const Character walker : walkers) world.walk(walker, {0.5f, 0, 3});
    run(world, 200 * dt, [&](float t) {
        for (const CharacterState& state : world.states(walkers)) {
            ASSERT_EQ(state.footing, Footing::Grounded) << t;
            ASSERT_NEAR(state.pose.position.y, 0.0215f, 0.002f) << t;
        }
    });
    for (const Character walker : walkers) {
        EXPECT_NEAR(feet_of(world, walker).z, 10, 0.02f) << walker.index;
        EXPECT_TRUE(is_near(world.state(walker).obstacle_normal, {-1, 0, 0}, 0.01f));
    }
}

TEST_P(CharacterWalk, ItClimbsStairsAndStaysOnThemGoingDown) {
    World world = make_world();
    add_floor(world);
    add_stairs(world, 0.18f, 0.28f);
    const std::array walkers = {
        add_walker(world, {-20, 0, -0.5f}), add_walker(world, {-15, 0, -0.5f}, {}, /*is_box=*/true),
        add_walker(world, {0, 0, -0.5f}), add_walker(world, {10, 0, -0.5f}, {}, /*is_box=*/true)};
    world.step(dt);
    for (const float way : {1.0f, -1.0f}) {
        for (std::size_t i = 0; i < 4; ++i)
            world.walk(walkers[i], 3 * way * heading(i < 2 ? 90 * degree : 45 * degree));
        run(world, way > 0 ? 2 : 2.1f, [&](float t) {
            for (const Character walker : walkers)
                ASSERT_TRUE(is_grounded(world, walker)) << walker.index << " at " << t;
        });
        for (const Character walker : walkers)
            EXPECT_NEAR(feet_of(world, walker).y, way > 0 ? 1.8f : 0, 0.005f) << walker.index;
        if (way > 0) {
            EXPECT_NEAR(feet_of(world, walkers[0]).z, 5.5f, 0.1f) << "stairs cost it no speed";
        }
    }
}

TEST_P(CharacterWalk, ItClimbsNoHigherAndNoSteeperThanItMay) {
    World world = make_world();
    add_floor(world);
    add_static(world, box({8, 0.4f, 10}), {0, 0.2f, 5});
    add_static(world, box({8, 0.29f, 10}), {10, 0.145f, 5});
    add_ramp(world, 50 * degree, 20);
    add_ramp(world, 44 * degree, 30);
    std::vector<Character> walkers;
    for (const float x : {0.0f, 10.0f, 20.0f, 30.0f}) {
        for (const bool is_box : {false, true})
            walkers.push_back(add_walker(world, {x + (is_box ? 2.0f : -2.0f), 0, -1}, {}, is_box));
    }
    world.walk(walkers, std::vector(8, Vec3{0.2f, 0, 3}));
    run(world, 2);
    for (std::size_t i = 0; i < 2; ++i) {
        EXPECT_NEAR(feet_of(world, walkers[i]).y, 0, 0.005f);
        EXPECT_NEAR(feet_of(world, walkers[i]).z, -0.32f, 0.005f);
        EXPECT_NEAR(feet_of(world, walkers[2 + i]).y, 0.29f, 0.005f);
        EXPECT_NEAR(feet_of(world, walkers[4 + i]).y, 0, 0.005f);
        EXPECT_GT(feet_of(world, walkers[6 + i]).y, 4.5f);
    }
    for (const Character walker : walkers) EXPECT_TRUE(is_grounded(world, walker)) << walker.index;
}

TEST_P(CharacterWalk, ItStandsOnAGentleSlopeAndSlidesDownASteepOne) {
    World world = make_world();
    add_floor(world);
    add_ramp(world, 30 * degree);
    add_ramp(world, 60 * degree, 10);
    const Character stands = add_walker(world, {0, 3.1f, 5}), slides = add_walker(world, {10, 9.1f, 5});
    run(world, 0.5f);
    const Vec3 start = feet_of(world, stands);
    EXPECT_TRUE(
        is_near(world.state(stands).ground_normal, rotate(turn(x_axis, -30 * degree), y_axis), 1e-3f));
    EXPECT_EQ(world.state(slides).footing, Footing::Sliding);
    const float before = length(world.state(slides).velocity);
    run(world, 0.5f);
    EXPECT_NEAR(length(world.state(slides).velocity) - before, 0.5f * g * std::sin(60 * degree), 0.3f);
    run(world, software() ? 1 : 10);
    EXPECT_TRUE(is_near(feet_of(world, stands), start, 1e-3f));
    EXPECT_TRUE(is_grounded(world, slides));
}

TEST_P(CharacterWalk, AJumpIsAParabolaUnlessACeilingEndsIt) {
    World world = make_world();
    add_floor(world);
    const Body ceiling = add_static(world, box({4, 1, 20}), {10, 2.8f, 0});
    const std::array walkers = {add_walker(world, {}), add_walker(world, {10, 0, 0})};
    world.step(dt);
    world.walk(walkers, std::array{Vec3{0, 5, 2}, Vec3{0, 5, 2}});
    world.step(dt);
    world.walk(walkers, std::array{Vec3{0, 0, 2}, Vec3{0, 0, 2}});
    bool bumped = false;
    run(world, 0.95f, [&](float since) {
        const float t = since + dt;
        EXPECT_TRUE(is_near(feet_of(world, walkers[0]), {0, 5 * t - 0.5f * g * t * t, 2 * t}, 0.005f));
        EXPECT_LT(feet_of(world, walkers[1]).y, 0.5f);
        bumped = bumped || world.state(walkers[1]).obstacle == world.colliders(ceiling)[0];
    });
    EXPECT_TRUE(bumped);
    EXPECT_EQ(world.state(walkers[0]).footing, Footing::Airborne);
    EXPECT_TRUE(is_grounded(world, walkers[1]));
}

TEST_P(CharacterWalk, AMoveAnswersAtOnceAndTunnelsThroughNothing) {
    World world = make_world();
    const Body floor = add_floor(world);
    const Body sheet = add_static(world, collider(tiled_mesh(4)), {0, 0, 5}, turn(x_axis, 90 * degree));
    const Character walker = add_walker(world, {0, 3, 0}, {.gravity_scale = 0});
    CharacterState state = world.move(walker, {0, -100, 0}, dt);
    EXPECT_EQ(std::pair(state.footing, state.ground),
              std::pair(Footing::Grounded, world.colliders(floor)[0]));
    state = world.move(walker, {2, 0, 1000}, dt);
    EXPECT_TRUE(is_near(state.pose.position, {2, 0.02f, 4.68f}, 0.005f));
    EXPECT_EQ(state.obstacle, world.colliders(sheet)[0]);
    EXPECT_EQ(Queries(world).closest(Ray{{2, 9, 4.68f}, {0, -1, 0}}).value().body, world.body_of(walker));

    state = world.move(walker, {0, 0.1f, 0}, dt);
    run(world, 0.2f);
    EXPECT_EQ(world.state(walker).pose, state.pose) << "it has no gravity, and has left the ground";
    EXPECT_TRUE(is_valid(world));
}

TEST_P(CharacterWalk, CornersStopItWithoutAQuiver) {
    World world = make_world();
    add_floor(world);
    std::vector<Character> walkers;
    for (const float half : {15 * degree, 45 * degree, 75 * degree}) {
        const float x = 40 * half;
        for (const float side : {-1.0f, 1.0f}) {
            const Quat wall = turn(y_axis, side * half);
            add_static(world, box({0.2f, 3, 8}), Vec3{x, 1.5f, 3} + rotate(wall, {-side * 0.1f, 0, -3}),
                       wall);
        }
        walkers.push_back(add_walker(world, {x, 0, 0}));
    }
    world.walk(walkers, std::vector(3, Vec3{0.3f, 0, 3}));
    run(world, 1.5f);
    const std::vector<CharacterState> stopped = world.states(walkers);
    run(world, 0.3f, [&](float) {
        for (std::size_t i = 0; i < 3; ++i)
            EXPECT_TRUE(is_near(world.state(walkers[i]).pose.position, stopped[i].pose.position, 0.003f))
                << i;
    });
    EXPECT_NEAR(stopped[1].pose.position.z, 3 - 0.32f * std::sqrt(2.0f), 0.01f);
}

TEST_P(CharacterWalk, ItCanJumpOutOfACrevice) {
    World world = make_world();
    for (const float side : {-1.0f, 1.0f}) {
        const Quat face = turn(z_axis, side * 65 * degree);
        add_static(world, box({10, 1, 10}), rotate(face, {0, -0.5f, 0}), face);
    }
    const Character walker = add_walker(world, {0.1f, 1, 0});
    run(world, 1);
    run(world, 0.2f, [&](float) { EXPECT_TRUE(is_grounded(world, walker)); });
    const float low = feet_of(world, walker).y;
    world.walk(walker, {0, 4, 0});
    run(world, 0.3f);
    EXPECT_GT(feet_of(world, walker).y, low + 0.7f);
}

TEST_P(CharacterWalk, ItLeavesWhatItOverlaps) {
    World world = make_world();
    add_floor(world);
    add_static(world, box({2, 4, 10}), {1, 2, 0});
    const Character sunk = add_walker(world, {-5, -0.4f, 0}), walled = add_walker(world, {0.1f, 0, 0});
    const Character twin = add_walker(world, {-10, 0, 0}), other = add_walker(world, {-10, 0, 0});
    run(world, 1);
    EXPECT_TRUE(is_near(feet_of(world, sunk), {-5, 0, 0}, 0.005f));
    EXPECT_TRUE(is_near(feet_of(world, walled), {-0.32f, 0, 0}, 0.005f));
    EXPECT_GT(distance(feet_of(world, twin), feet_of(world, other)), 2 * walker_radius);
    EXPECT_LT(distance(feet_of(world, twin), feet_of(world, other)), 2);
}

TEST_P(CharacterWalk, ItComesUpOutOfTerrain) {
    World world = make_world();
    add_static(
        world,
        collider(Terrain{HeightField({.columns = 21, .rows = 21, .heights = std::vector(441, 0.0f)})}));
    const Character capsule = add_walker(world, {0.2f, -1, 0.3f}),
                    crate = add_walker(world, {3, -1.5f, 0}, {}, /*is_box=*/true);
    run(world, 0.2f);
    EXPECT_TRUE(is_near(feet_of(world, capsule), {0.2f, 0, 0.3f}, 0.005f));
    EXPECT_TRUE(is_near(feet_of(world, crate), {3, 0, 0}, 0.005f));
}

TEST_P(CharacterWalk, APressDoesNotSendItThroughASheet) {
    World world = make_world();
    add_static(world, collider(tiled_mesh(4)));
    const Character walker = add_walker(world, {0.2f, 0, 0.3f});
    world.add_body({.motion = Motion::Kinematic,
                    .position = {0, 4, 0},
                    .linear_velocity = {0, -2, 0},
                    .colliders = {box({7, 4, 7})}});
    run(world, 0.9f, [&](float) { EXPECT_GT(feet_of(world, walker).y, -0.005f); });
}

TEST_P(CharacterWalk, ItClimbsAKerbHoweverSlowly) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_floor(world);
    add_static(world, box({20, 0.2f, 4}), {0, 0.1f, 2.33f});
    const std::array walkers = {add_walker(world, {0, 0, 0}),
                                add_walker(world, {3, 0, 0}, {}, /*is_box=*/true)};
    world.walk(walkers, std::vector(2, Vec3{0, 0, 0.05f}));
    run(world, 8);
    for (const Character walker : walkers) EXPECT_NEAR(feet_of(world, walker).y, 0.2f, 0.005f);
}

TEST_P(CharacterWalk, ASlideIsSteadyAndAVelocityEndsIt) {
    World world = make_world();
    add_static(world, collider(Plane{}), {}, turn(z_axis, 60 * degree));
    const Character walker = add_walker(world, {0, 0.35f, 0});
    run(world, 0.2f);
    run(world, 0.5f, [&](float) { EXPECT_EQ(world.state(walker).footing, Footing::Sliding); });
    world.set_pose(world.body_of(walker), {{0, 50, 0}});
    world.set_velocity(world.body_of(walker), {.linear = {0, 0, 2}});
    run(world, 0.5f);
    EXPECT_TRUE(is_near(world.state(walker).pose.position, {0, 50 - 0.125f * g, 1}, 0.005f));
}

/// Its collider may overlap nothing at any time, whatever it is told.
TEST_P(CharacterWalk, NoErrandTakesItIntoRubble) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_floor(world);
    std::minstd_rand random(5);
    const auto within = [&](float reach) { return reach * (float(random() % 2001) / 1000 - 1); };
    for (int i = 0; i < 150; ++i) {
        const std::array<Shape, 4> shapes = {Box{{1, 0.3f, 0.6f}}, Sphere{0.6f}, Cylinder{0.4f, 2},
                                             tiled_mesh(1)};
        add_static(world, collider(shapes[i % 4]), {within(12), within(0.5f), within(12)},
                   turn({within(1), within(1), within(1) + 1e-3f}, within(3)));
    }
    std::vector<Character> walkers;
    walkers.reserve(16);
    for (int i = 0; i < 16; ++i)
        walkers.push_back(add_walker(world, {1.5f * float(i - 8), 3, 0}, {}, i % 2 == 1));
    Queries queries(world);
    QueryFilter scenery;
    for (const Character walker : walkers) scenery.exclude.push_back(world.body_of(walker));
    int grounded = 0;
    for (int step = 0; step < 900; ++step) {
        for (const Character walker : walkers) {
            const Vec3 home = -0.3f * feet_of(world, walker);
            if (step % 30 == 0) world.walk(walker, {home.x + within(5), within(6) - 2, home.z + within(5)});
            const Shape shape = world.description(world.colliders(world.body_of(walker))[0]).shape;
            const Pose pose = {world.state(walker).pose.position + Vec3{0, 0.5f * walker_height, 0}};
            const std::optional<Hit> hit = queries.closest(ShapeQuery{shape, pose}, scenery);
            ASSERT_FALSE(hit) << walker.index << " is " << hit->distance << " from body " << hit->body.index
                              << " in step " << step;
            grounded += int(is_grounded(world, walker));
        }
        world.step(dt);
    }
    EXPECT_GT(grounded, 16 * 900 / 3);
}

}  // namespace
}  // namespace cairn::test
