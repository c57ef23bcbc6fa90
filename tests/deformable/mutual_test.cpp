/// Deformables against each other, and themselves.
#include <algorithm>

#include "crossings.hpp"
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(MutualContacts);

int crossings_in(const World& world) {
    std::vector<DeformableSurface> surfaces;
    for (const Deformable deformable : world.deformables()) surfaces.push_back(world.surface(deformable));
    return count_crossings(surfaces);
}

TEST(Crossings, TheCheckFindsThem) {
    const DeformableSurface level = {{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}}, {}, {0, 1, 2}};
    const auto with = [&](Vec3 a, Vec3 b, Vec3 c) {
        return count_crossings(std::array{level, DeformableSurface{{a, b, c}, {}, {0, 1, 2}}});
    };
    EXPECT_EQ(with({0.2f, -1e-30f, 0.2f}, {0.2f, 1, 0.2f}, {0.3f, 1, 0.2f}), 2);
    EXPECT_EQ(with({0.2f, 1e-30f, 0.2f}, {0.2f, 1, 0.2f}, {0.3f, 1, 0.2f}), 0);
    EXPECT_GT(with({0.4f, 0, 0.4f}, {1, 0, 1}, {2, 0, 1}), 0);
    EXPECT_EQ(with({0.6f, 0, 0.6f}, {1, 0, 1}, {2, 0, 1}), 0);
}

struct Wringing {
    int crossings;
    float turns;  ///< Of one long edge about the other.
};

/// One end is turned five times, while the other slides towards it against a weight.
Wringing wring(World world, bool penetration_free, std::uint32_t across, std::uint32_t substeps) {
    const std::uint32_t along = 4 * across;
    const auto mesh = DeformableMesh::sheet(2, 0.5f, along, across);
    const Deformable cloth = world.add_deformable({.form = Cloth{.mesh = mesh, .thickness = 0.006f},
                                                   .friction = 0.2f,
                                                   .penetration_free = penetration_free,
                                                   .substeps = substeps});
    const Body crank = world.add_body(
        {.motion = Motion::Kinematic, .position = {1, 0, 0}, .angular_velocity = {4 * pi, 0, 0}});
    const Body clamp = world.add_body({.position = {-1, 0, 0},
                                       .mass = 2.0f,
                                       .gravity_scale = 0,
                                       .lock_translation = {false, true, true},
                                       .lock_rotation = {true, true, true}});
    world.attach(cloth, vertices_where(mesh, [](Vec3 v) { return v.x > 0.999f; }), crank);
    world.attach(cloth, vertices_where(mesh, [](Vec3 v) { return v.x < -0.999f; }), clamp);

    Wringing result = {0, 0};
    for (int turn = 0; turn < 10; ++turn) {
        run_braked(world, clamp, 10, 0.25f, {-10, 0, 0});
        result.crossings += crossings_in(world);
    }
    const std::vector<Vec3> points = world.state(cloth).positions;
    const auto width = [&](std::uint32_t i) { return points[i + across * (along + 1)] - points[i]; };
    for (std::uint32_t i = 0; i < along; ++i) {
        const Vec3 a = width(i), b = width(i + 1);
        result.turns += std::atan2(a.y * b.z - a.z * b.y, a.y * b.y + a.z * b.z) / (2 * pi);
    }
    return result;
}

TEST_P(MutualContacts, AClothTwistedFiveTurnsDoesNotCrossItself) {
    SKIP_ON_SOFTWARE();
    const auto across = std::uint32_t(sized(0, 8, 16));
    const Wringing wrung = wring(make_world(sleepless), true, across, 12 * across);
    EXPECT_EQ(wrung.crossings, 0);
    EXPECT_NEAR(wrung.turns, 5, 0.01f);
    EXPECT_GT(wring(make_world(sleepless), false, across, 16).crossings, 0);
}

/// Its contacts are overwhelmed, and the guard alone holds it.
TEST_P(MutualContacts, NorDoesItWithFarTooFewSubsteps) {
    SKIP_ON_SOFTWARE();
    EXPECT_EQ(wring(make_world(sleepless), true, std::uint32_t(sized(0, 8, 16)), 12).crossings, 0);
}

TEST_P(MutualContacts, TenSheetsPileUpWithoutCrossing) {
    World world = make_world();
    add_floor(world);
    add_static(world, ball(0.15f), {0, 0.05f, 0});
    const auto cells = std::uint32_t(sized(3, 12, 48));
    const auto mesh = DeformableMesh::sheet(0.8f, 0.8f, cells, cells);
    for (int i = 0; i < sized(3, 10, 10); ++i) {
        world.add_deformable(
            {.form = Cloth{mesh}, .penetration_free = true, .substeps = software() ? 4u : 16u},
            {{0.03f * float(i % 3), 0.25f + 0.08f * float(i), 0}, turn({0.02f, 1, 0}, 0.5f * float(i))},
            {{0, -0.5f * float(i), 0}});
    }
    for (int i = 0; i < sized(3, 10, 30); ++i) {
        run(world, 0.15f);
        ASSERT_EQ(crossings_in(world), 0) << i;
    }
    float below = 0;
    for (const Deformable sheet : world.deformables()) {
        const DeformableState state = world.state(sheet);
        const float top = std::ranges::max(state.positions, {}, &Vec3::y).y;
        EXPECT_GT(top, below);
        EXPECT_LT(top, 0.33f);
        EXPECT_LT(state.center_of_mass.y, 0.2f);
        below = top;
    }
}

TEST_P(MutualContacts, NoSpeedGetsThroughTheGuard) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    const auto mesh = DeformableMesh::sheet(0.5f, 0.5f, 5, 5);
    const Deformable target =
        world.add_deformable(in_vacuum({.form = Cloth{mesh}, .penetration_free = true}));
    world.add_deformable(in_vacuum({.form = Cloth{mesh}, .self_collision = false}),
                         {{0.1f, 1, 0}, turn({1, 1, 0}, 0.6f)}, {{0, -200, 0}});
    for (int step = 0; step < 6; ++step) {
        world.step(dt);
        const DeformableSurface a = world.surface(target), b = world.surface(world.deformables()[1]);
        EXPECT_EQ(count_crossings(std::array{a, b}), count_crossings(std::array{b}));
    }
    EXPECT_LT(world.state(target).velocity.y, -1);
}

TEST_P(MutualContacts, SoftBodiesKeepTheirMomentum) {
    World world = make_world(weightless);
    const DeformableDesc desc =
        in_vacuum({.form = SoftBody{DeformableMesh::block({0.3f, 0.3f, 0.3f}, 2, 2, 2)}});
    const Deformable struck = world.add_deformable(desc);
    const Deformable thrown =
        world.add_deformable(desc, {{-0.45f, 0.05f, 0}, turn({1, 1, 1}, 0.4f)}, {{3, 0, 0}});
    run(world, 0.25f);
    EXPECT_GT(world.state(struck).velocity.x, 1.2f);
    EXPECT_TRUE(is_near(world.state(struck).velocity + world.state(thrown).velocity, {3, 0, 0}, 3e-3f));
    EXPECT_EQ(crossings_in(world), 0);
}

TEST_P(MutualContacts, AStackOfSoftBodiesStandsOnASlope) {
    SKIP_ON_SOFTWARE();
    World world = make_world({.gravity = {0.2f * g, -g, 0}, .sleep = false});
    add_floor(world);
    const DeformableDesc desc = {
        .form = SoftBody{DeformableMesh::block({0.6f, 0.15f, 0.6f}, 6, 2, 6), {3e5f, 0.3f}}};
    Deformable top;
    for (int i = 0; i < 3; ++i)
        top = world.add_deformable(desc, {{0, 0.08f + 0.16f * float(i), 0}, turn(y_axis, 0.3f * float(i))});
    run(world, 1.5f);
    const Vec3 before = world.state(top).center_of_mass;
    run(world, 1);
    EXPECT_NEAR(before.y, 0.4f, 0.01f);
    EXPECT_TRUE(is_near(world.state(top).center_of_mass, before, 2e-3f));
}

TEST_P(MutualContacts, RopesLinkAndLieOnCloth) {
    SKIP_ON_SOFTWARE();
    World world = make_world(sleepless);
    const Deformable line =
        world.add_deformable({.form = Rope{DeformableMesh::line({-0.5f, 0, 0}, {0.5f, 0, 0}, 9)}});
    world.attach(line, Vertices{0, 9});
    const Deformable hung = world.add_deformable(
        {.form = Rope{DeformableMesh::line({0, 0.3f, -0.5f}, {0, 0.3f, 0.5f}, 15)}, .linear_damping = 2});
    const auto mesh = DeformableMesh::sheet(1, 1, 4, 4);
    world.attach(world.add_deformable({.form = Cloth{mesh}}, {{3, 0, 0}}),
                 vertices_where(mesh, [](Vec3 /*v*/) { return true; }));
    const Deformable laid = world.add_deformable(
        {.form = Rope{DeformableMesh::line({2.7f, 0.3f, 0.1f}, {3.3f, 0.3f, 0.15f}, 6)}});
    run(world, 2.5f);
    EXPECT_NEAR(mean_position(world.state(hung), {7, 8}).y - mean_position(world.state(line), {4, 5}).y,
                0.03f, 4e-3f);
    EXPECT_NEAR(world.state(laid).center_of_mass.y, 0.02f, 1e-3f);
}

/// A cloth that is thicker than its triangles are wide is not pushed apart by itself.
TEST_P(MutualContacts, NeighborsDoNotCollide) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    const Deformable cloth = world.add_deformable(
        {.form = Cloth{.mesh = DeformableMesh::sheet(0.1f, 0.1f, 8, 8), .thickness = 0.03f},
         .self_collision = true},
        {{}, turn({1, 2, 3}, 1)});
    const Deformable rope = world.add_deformable(
        {.form = Rope{DeformableMesh::line({1, 0, 0}, {1.1f, 0.1f, 0}, 14)}, .self_collision = true});
    run(world, 0.2f);
    EXPECT_LT(top_speed(world.state(cloth)), 1e-3f);
    EXPECT_LT(top_speed(world.state(rope)), 1e-3f);
}

TEST_P(MutualContacts, OneThatSleepsIsWokenBeforeItIsHit) {
    SKIP_ON_SOFTWARE();
    World world = make_world({.gravity = {}});
    const DeformableDesc desc =
        in_vacuum({.form = SoftBody{DeformableMesh::block({0.3f, 0.3f, 0.3f}, 2, 2, 2)}});
    const Deformable struck = world.add_deformable(desc),
                     thrown = world.add_deformable(desc, {{-3, 0.02f, 0}}, {{3, 0, 0}});
    run(world, 0.7f);
    ASSERT_FALSE(world.state(struck).awake);
    run(world, 0.5f);
    EXPECT_TRUE(is_near(world.state(struck).velocity + world.state(thrown).velocity, {3, 0, 0}, 3e-3f));
    EXPECT_GT(world.state(struck).velocity.x, 1.4f);
}

}  // namespace
}  // namespace cairn::test
