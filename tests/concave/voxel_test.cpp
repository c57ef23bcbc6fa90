/// Bodies among voxels, and edits while they run.
#include <random>

#include "solids.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(VoxelBodies);

Collider add_voxels(World& world, const Voxels& voxels, Vec3 corner = {}) {
    return world.colliders(add_static(world, collider(voxels), corner)).at(0);
}

TEST_P(VoxelBodies, NothingTripsOverTheSeamsOfVoxelsOrBricks) {
    World world = make_world(sleepless);
    add_voxels(world, voxel_ground({64, 20, 40}, 16, 0.25f), {-1, -4, -1});
    std::vector<Body> sliders;
    for (const ColliderDesc& shape :
         {ball(0.3f, slippery), cube(0.6f, slippery), collider(Cylinder{0.3f, 0.6f}, slippery)})
        sliders.push_back(world.add_body(
            {.position = {0, 0.3f, 0}, .linear_velocity = {6, 0, 3}, .colliders = {aloof(shape)}}));
    run(world, sized(1, 4, 4) * 0.5f);
    for (const Body body : sliders) {
        EXPECT_TRUE(is_near(world.velocity(body).linear, {6, 0, 3}, 0.01f)) << body.index;
        EXPECT_NEAR(position(world, body).y, 0.3f, 0.002f) << body.index;
    }
}

TEST_P(VoxelBodies, BlocksThatLineUpWithTheFloorsSeamsLandOnIt) {
    World world = make_world();
    add_voxels(world, voxel_ground({12, 1, 3}, 1, 1), {0, -1, 0});
    std::vector<Body> blocks;
    for (const std::uint32_t side : {1u, 4u}) {
        for (const float height : {0.3f, 1.0f}) {
            blocks.push_back(world.add_body(
                {.position = {1 + 2 * float(blocks.size()), height, 1},
                 .colliders = {collider(voxel_ground({side, side, side}, side, 1 / float(side)))}}));
        }
    }
    run(world, 1);
    for (const Body block : blocks) EXPECT_NEAR(position(world, block).y, 0, 0.005f) << block.index;
}

TEST_P(VoxelBodies, DiggingLetsASleeperFallAndFillingLiftsItOut) {
    World world = make_world();
    const Collider ground = add_voxels(world, voxel_ground({24, 24, 24}, 20, 0.25f), {-3, -5, -3});
    const Body crate = world.add_body({.position = {0, 0.25f, 0}, .colliders = {cube(0.5f)}, .asleep = true});
    run(world, 0.1f);
    ASSERT_FALSE(world.state(crate).awake);

    VoxelEdit pit = {{7, 16, 7}, {10, 4, 10}, 0};
    world.set_voxels(ground, {&pit, 1});
    run(world, 0.8f);
    EXPECT_TRUE(is_near(position(world, crate), {0, -0.75f, 0}, 0.01f));
    pit.value = 1;
    world.set_voxels(ground, {&pit, 1});
    run(world, 1.2f);
    EXPECT_TRUE(is_near(position(world, crate), {0, 0.25f, 0}, 0.03f));
    EXPECT_TRUE(is_valid(world));
}

TEST_P(VoxelBodies, EachVoxelHasItsOwnMaterial) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    const std::array strips = {VoxelEdit{{0, 0, 0}, {3, 1, 2}, 1}, VoxelEdit{{3, 0, 0}, {9, 1, 2}, 2}};
    add_voxels(world, {VoxelGrid({.size = {12, 1, 2}, .materials = {slippery, standard}}).edited(strips)});
    const Body puck = world.add_body(
        {.position = {0.5f, 1.05f, 1}, .linear_velocity = {5, 0, 0}, .colliders = {cube(0.1f)}});
    run(world, 2);
    EXPECT_NEAR(position(world, puck).x, 3 + 5 * 5 / (2 * 0.5f * g), 0.12f);
}

TEST_P(VoxelBodies, ABodyOfVoxelsRestsOnOthersAndTipsWhenItsFootIsCutAway) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_voxels(world, voxel_ground({16, 2, 16}, 2, 0.5f), {-4, -1, -4});
    const std::array arch = {VoxelEdit{{0, 0, 0}, {6, 3, 2}, 1}, VoxelEdit{{1, 0, 0}, {4, 2, 2}, 0}};
    const Body body = world.add_body(
        {.position = {0.1f, 0.05f, 0.1f},
         .colliders = {collider(Voxels{VoxelGrid({.size = {6, 3, 2}}).edited(arch), {0.2f, 0.2f, 0.2f}})}});
    run(world, 1.5f);
    EXPECT_FALSE(world.state(body).awake);
    EXPECT_TRUE(is_near(position(world, body), {0.1f, 0, 0.1f}, 0.01f));
    EXPECT_NEAR(force_on(world, body), 20 * 8 * g, 0.02f * 20 * 8 * g);

    world.set_voxels(world.colliders(body).at(0), std::array{VoxelEdit{{5, 0, 0}, {1, 2, 2}, 0}});
    EXPECT_NEAR(world.mass_properties(body).mass, 16 * 8, 1e-3f);
    run(world, 2);
    // It lies on the inner edge of one leg and on the far end of its beam.
    EXPECT_NEAR(angle_of(world.pose(body).rotation), std::atan(0.4f / 1), 1 * degree);
}

TEST_P(VoxelBodies, ABulletStopsAtAWallOneVoxelThick) {
    SKIP_ON_SOFTWARE();
    World world = make_world(weightless);
    add_voxels(world,
               {VoxelGrid({.size = {40, 40, 40}}).edited(std::array{VoxelEdit{{32, 0, 0}, {1, 40, 40}, 1}}),
                {0.1f, 0.1f, 0.1f}});
    const Body bullet =
        world.add_body({.position = {-3, 2, 2}, .linear_velocity = {300, 0, 0}, .colliders = {ball(0.05f)}});
    run(world, 0.2f);
    EXPECT_NEAR(position(world, bullet).x, 3.15f, 0.02f);
}

TEST_P(VoxelBodies, ACharacterClimbsThemAndGetsOutOfThem) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    const Collider ground = add_voxels(world, voxel_ground({40, 20, 24}, 1, 0.25f), {-1, -0.25f, -3});
    world.set_voxels(ground,
                     std::array{VoxelEdit{{8, 1, 0}, {32, 1, 24}, 1}, VoxelEdit{{12, 2, 0}, {28, 1, 24}, 1}});
    const Character walker = world.add_character(
        world.add_body({.motion = Motion::Kinematic,
                        .position = {0, 0.05f, 0},
                        .colliders = {moved(collider(Capsule{0.3f, 1.2f}), {0, 0.9f, 0})}}));
    world.walk(walker, {2, 0, 0});
    run(world, 2.5f);
    world.walk(walker, {});
    const Vec3 feet = world.state(walker).pose.position;
    EXPECT_TRUE(is_near(feet, {5, 0.52f, 0}, 0.3f));
    EXPECT_NEAR(feet.y, 0.52f, 0.01f);

    world.set_voxels(ground, std::array{VoxelEdit{{0, 0, 0}, {40, 12, 24}, 1}});
    run(world, 1);
    EXPECT_NEAR(world.state(walker).pose.position.y, 2.77f, 0.02f);
}

/// The same voxels, as a box each, are the reference.
TEST_P(VoxelBodies, QueriesFindWhatTheyFindAmongBoxes) {
    std::mt19937 engine(11);
    std::uniform_real_distribution<float> share(0, 1);
    const Vec3 voxel = {0.2f, 0.3f, 0.1f};
    std::vector<VoxelEdit> edits = {{{16, 0, 16}, {16, 16, 16}, 1}};
    for (int i = 0; i < 150; ++i)
        edits.push_back(
            {{std::uint32_t(engine() % 35), std::uint32_t(engine() % 18), std::uint32_t(engine() % 14)},
             {2, 2, 2},
             1});
    const VoxelGrid grid = VoxelGrid({.size = {50, 20, 37}}).edited(edits);
    World world = make_world(), reference({.device = {.kind = DeviceKind::Cpu}});
    add_voxels(world, {grid, voxel});
    for (const auto& [first, count, value] : edits) {
        const Vec3 size = times(voxel, {float(count.x), float(count.y), float(count.z)});
        add_static(reference, box(size),
                   times(voxel, {float(first.x), float(first.y), float(first.z)}) + 0.5f * size);
    }

    Queries among_voxels(world), among_boxes(reference);
    const auto somewhere = [&] {
        return times(voxel, {60 * share(engine) - 5, 30 * share(engine) - 5, 47 * share(engine) - 5});
    };
    int hits = 0;
    const int trials = sized(30, 600, 600);
    for (int trial = 0; trial < trials; ++trial) {
        const Vec3 from = somewhere(), way = trial % 5 == 0 ? -1 * y_axis : somewhere() - from;
        if (among_boxes.any(ShapeQuery{.shape = Sphere{0.12f}, .pose = {from}})) continue;
        const std::optional<Hit> hit = among_voxels.closest(Ray{from, way}),
                                 expected = among_boxes.closest(Ray{from, way});
        ASSERT_EQ(hit.has_value(), expected.has_value()) << trial;
        if (!hit) continue;
        ++hits;
        EXPECT_NEAR(hit->distance, expected->distance, 1e-4f) << trial;
        EXPECT_TRUE(is_near(hit->normal, expected->normal, 1e-4f)) << trial;
        const VoxelIndex at = grid.voxel_of(hit->triangle.value());
        const Vec3 middle =
            times(voxel, Vec3{float(at.x), float(at.y), float(at.z)} + Vec3{0.5f, 0.5f, 0.5f});
        EXPECT_EQ(grid.at(at), 1);
        EXPECT_LE(distance(middle, hit->point), 0.5f * length(voxel) + 1e-4f);
        if (software()) continue;
        const ShapeCast cast = {.shape = Sphere{0.1f}, .start = {from}, .direction = way, .max_distance = 30};
        EXPECT_NEAR(among_voxels.closest(cast).value().distance, among_boxes.closest(cast).value().distance,
                    0.01f)
            << trial;
    }
    EXPECT_GT(hits, trials / 8);
    const std::optional<Hit> exit = among_voxels.closest(Ray{times(voxel, {20.5f, 3.5f, 20.5f}), x_axis});
    EXPECT_NEAR(exit.value().distance, 11.5f * voxel.x, 1e-4f);
}

TEST_P(VoxelBodies, AnEditSendsOnlyWhatItChangesAndMemoryStaysFlat) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    const Collider ground = add_voxels(world, voxel_ground({256, 32, 256}, 20, 1));
    const auto dig = [&](std::uint32_t count) {
        for (std::uint32_t i = 0; i < count; ++i) {
            world.set_voxels(ground,
                             std::array{VoxelEdit{{i % 256, 18, i % 251}, {1, 1, 1}, std::uint8_t(i % 3)}});
            world.step(dt);
        }
        world.wait();
        return world.stats().memory_bytes;
    };
    const std::uint64_t memory = dig(50), sent = world.transfers().uploaded_bytes;
    EXPECT_EQ(dig(500), memory);
    // A brick and the table take 6 kB, and all of the bricks a megabyte.
    EXPECT_LT(world.transfers().uploaded_bytes - sent, 500u * 8000);
}

}  // namespace
}  // namespace cairn::test
