/// Particles against colliders and bodies.
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Coupling);

ColliderDesc dense(ColliderDesc desc, float density) {
    desc.density = density;
    return desc;
}

TEST_P(Coupling, ABlockFloatsByItsDensity) {
    SKIP_ON_SOFTWARE();
    struct Case {
        float density, offset;
    };
    // The offset moves it all against the grid.
    std::vector<Case> cases = {{500, 0}};
    if (kind() != DeviceKind::Cpu)
        cases.insert(cases.end(), {{500, 0.0125f}, {500, 0.025f}, {500, 0.0375f}, {250, 0}});
    for (const auto [density, offset] : cases) {
        World world = make_world();
        const Vec3 foot = {offset, offset, offset};
        world.add_body(
            {.motion = Motion::Static, .position = foot, .colliders = tank({0.6f, 1, 0.6f}, 0.2f)});
        world.set_medium({.substances = {substance(Water)}, .max_speed = 6});
        const ParticleGroup water = add_block(world, foot + 0.125f * y_axis, {0.6f, 0.25f, 0.6f});
        const Body block = world.add_body({.position = foot + Vec3{0.01f, 0.35f, 0},
                                           .colliders = {dense(box({0.36f, 0.2f, 0.36f}), density)}});
        run(world, 2);
        // The water beside the block has its centre halfway up.
        float submerged = 0;
        run(world, 1, [&](float) {
            const auto [at, rotation] = world.pose(block);
            std::vector<float> heights;
            for (const Vec3 p : world.state(water).positions) {
                const Vec3 local = rotate(inverse(rotation), p - at);
                if (std::max(std::abs(local.x), std::abs(local.z)) > 0.2f) heights.push_back(p.y);
            }
            submerged += dt * (2 * mean_of(heights) - foot.y - (at.y - 0.1f)) / 0.2f;
        });
        EXPECT_NEAR(submerged, density / 1000, 0.05f) << offset;
    }
}

TEST_P(Coupling, AStoneSinksAndAVeryLightBallStaysCalm) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    world.add_body({.motion = Motion::Static, .colliders = tank({0.7f, 1, 0.3f}, 0.2f)});
    world.set_medium({.substances = {substance(Water)}, .max_speed = 6});
    add_block(world, {0, 0.15f, 0}, {0.7f, 0.3f, 0.3f});
    const Body stone =
        world.add_body({.position = {-0.18f, 0.4f, 0}, .colliders = {dense(cube(0.15f), 3000)}});
    const Body bubble = world.add_body({.position = {0.18f, 0.42f, 0}, .colliders = {dense(ball(0.1f), 1)}});
    float fastest = 0;
    run(world, 2.5f, [&](float) { fastest = std::max(fastest, speed(world, bubble)); });
    EXPECT_LT(position(world, stone).y, 0.12f);
    EXPECT_NEAR(position(world, bubble).y, 0.41f, 0.04f);
    EXPECT_LT(fastest, 1.5f);
}

TEST_P(Coupling, ABodyThatIsStruckKeepsTheMomentum) {
    for (const float density : {5.0f, 2000.0f}) {
        World world = make_world(weightless);
        world.set_medium({.cell_size = 0.1f, .substances = {substance(Clay)}, .max_speed = 8});
        const ParticleGroup clay = add_block(world, {-0.4f, 0.05f, 0}, {0.3f, 0.3f, 0.3f}, 0, {3, 0, 0});
        const Body target = world.add_body({.colliders = {dense(cube(0.3f), density)}});
        run(world, software() ? 0.1f : 0.5f);
        const ParticleState state = world.state(clay);
        const Vec3 momentum =
            state.mass * state.velocity + world.mass_properties(target).mass * world.velocity(target).linear;
        EXPECT_TRUE(is_near(momentum, 3 * state.mass * x_axis, 3e-3f * state.mass));
        EXPECT_GT(world.velocity(target).linear.x, 1);
        EXPECT_LT(world.velocity(target).linear.x, 6);
    }
}

TEST_P(Coupling, AThinBucketHoldsWaterAndBearsItsWeight) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_floor(world, standard, {0, -0.3f, 0});
    add_static(world, box({0.2f, 0.29f, 0.2f}), {0, -0.155f, 0});
    const Body bucket = world.add_body(
        {.position = {0.02f, 0, 0.01f}, .colliders = tank({0.3f, 0.4f, 0.3f}, 0.01f), .mass = 10.0f});
    world.set_medium({.substances = {substance(Water)}, .max_speed = 6});
    const ParticleGroup water = add_block(world, {0.02f, 0.125f, 0.01f}, {0.3f, 0.25f, 0.3f});
    run(world, 1.5f);
    float force = 0;
    run(world, 0.5f, [&](float) { force += 2 * dt * force_on(world, bucket); });
    const ParticleState state = world.state(water);
    EXPECT_NEAR(force, (10 + state.mass) * g, 0.02f * force);
    EXPECT_LT(extreme(state,
                      [](Vec3 p) {
                          return std::max({std::abs(p.x - 0.02f), std::abs(p.z - 0.01f), 0.15f - p.y});
                      }),
              0.16f);
    EXPECT_NEAR(state.center_of_mass.y, 0.125f, 0.015f);
}

TEST_P(Coupling, EveryKindOfColliderStopsSand) {
    SKIP_ON_SOFTWARE();
    const std::vector<Vec3> corners = {{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, -1, 0}};
    const std::vector<std::uint32_t> square = {0, 2, 1, 0, 3, 2};
    const std::vector<std::uint8_t> solid(8, 1);
    const std::vector<ColliderDesc> floors = {
        collider(Plane{}),
        collider(Plane{1, 1, true}),
        moved(ball(20), -20 * y_axis),
        moved(collider(Capsule{20, 1}), -20.5f * y_axis),
        moved(collider(Cylinder{1, 1}), -0.5f * y_axis),
        collider(Convex{Hull(corners)}),
        collider(Mesh{TriangleMesh(std::span(corners).first(4), square)}),
        collider(Terrain{HeightField({.columns = 3, .rows = 3, .heights = std::vector<float>(9)})}),
        moved(collider(Voxels{VoxelGrid({.size = {2, 2, 2}, .voxels = solid})}), {-1, -2, -1})};
    for (std::size_t k = 0; k < floors.size(); ++k) {
        World world = make_world();
        add_static(world, floors[k], {0, 0.01f * float(k), 0});
        world.set_medium({.substances = {substance(Sand)}, .max_speed = 10});
        const ParticleGroup sand = add_block(world, {0, 0.2f, 0}, {0.15f, 0.15f, 0.15f}, 0, {0, -2, 0});
        run(world, 0.7f);
        const ParticleState state = world.state(sand);
        EXPECT_NEAR(-extreme(state, [](Vec3 p) { return -p.y; }) - 0.01f * float(k), 0.012f, 0.015f) << k;
        EXPECT_LT(mean_speed(state), 0.05f) << k;
    }
}

TEST_P(Coupling, ABlockSlidesByCoulombsLawAndRidesABelt) {
    SKIP_ON_SOFTWARE();
    World world = make_world();
    add_static(world, collider(Plane{}, {.friction = 0.3f}));
    world.set_medium({.substances = {substance(Clay)}, .max_speed = 5});
    const ParticleGroup block = add_block(world, {0, 0.05f, 0}, {0.3f, 0.1f, 0.2f}, 0, {2, 0, 0});
    run(world, 0.4f);
    EXPECT_NEAR(world.state(block).velocity.x, 2 - 0.3f * g * 0.4f, 0.05f);
    world.set_surface_velocity(world.colliders(world.bodies()[0])[0], {0, 0, 0.5f});
    run(world, 0.8f);
    EXPECT_TRUE(is_near(world.state(block).velocity, {0, 0, 0.5f}, 0.02f));
}

TEST_P(Coupling, ParticlesWakeWhatTheyHitAndMindFiltersAndTriggers) {
    SKIP_ON_SOFTWARE();
    World world = make_world({.gravity = {}});
    world.set_medium(
        {.cell_size = 0.1f, .substances = {substance(Jelly)}, .max_speed = 5, .filter = {.mask = 1}});
    ColliderDesc ghost = cube(0.3f), sensor = cube(0.3f);
    ghost.filter.membership = 2;
    sensor.trigger = true;
    add_static(world, ghost, {0.5f, 0, 0});
    add_static(world, sensor, {1, 0, 0});
    const Body sleeper =
        world.add_body({.position = {1.5f, 0, 0}, .colliders = {cube(0.2f)}, .asleep = true});
    add_block(world, {}, {0.2f, 0.2f, 0.2f}, 0, {3, 0, 0});
    run(world, 0.7f);
    EXPECT_GT(world.velocity(sleeper).linear.x, 1);
}

TEST_P(Coupling, ALinkIsPushedAsAJointedBodyIs) {
    SKIP_ON_SOFTWARE();
    const auto swing = [&](bool articulated) {
        World world = make_world(weightless);
        world.set_medium({.cell_size = 0.1f, .substances = {substance(Clay)}, .max_speed = 5});
        const Body door = world.add_body({.position = {0, 0, 0.5f}, .colliders = {box({0.2f, 0.6f, 1})}});
        world.add_joint({.type = HingeJoint{}, .b = door, .anchor = Pose{{}, turn(z_axis, pi / 2)}});
        if (articulated) world.add_articulation({});
        add_block(world, {-0.4f, 0, 0.7f}, {0.3f, 0.3f, 0.3f}, 0, {2, 0, 0});
        run(world, 0.3f);
        return world.velocity(door).angular.y;
    };
    const float loose = swing(false);
    EXPECT_GT(loose, 0.8f);
    EXPECT_NEAR(swing(true), loose, 0.1f * loose);
}

TEST_P(Coupling, AnEmitterPoursAtItsRateAndStopsOrRecycles) {
    World world = make_world(weightless);
    world.set_medium({.cell_size = 0.1f, .substances = {substance(Water)}, .max_speed = 4});
    EmitterDesc tap = {.velocity = {2, 0, 0}, .radius = 0.1f, .count = 100};
    const ParticleGroup once = world.add_emitter(tap);
    tap.position.z = 1;
    tap.recycles = true;
    const ParticleGroup again = world.add_emitter(tap);
    EXPECT_TRUE(world.state(once).positions.empty());

    run(world, 0.1f);
    const ParticleState early = world.state(once);
    EXPECT_NEAR(early.mass, 1000 * pi * 0.01f * 2 * 0.1f, 0.125f);
    EXPECT_TRUE(is_near(early.velocity, {2, 0, 0}, 1e-3f));
    EXPECT_LT(extreme(early, [](Vec3 p) { return std::hypot(p.y, p.z); }), 0.12f);
    run(world, 0.3f);
    EXPECT_EQ(world.state(once).positions.size(), 100u);
    EXPECT_NEAR(world.state(once).center_of_mass.x, 0.63f, 0.03f);
    EXPECT_NEAR(world.state(again).center_of_mass.x, 0.23f, 0.03f);

    tap.velocity = {};
    world.set_emitter(again, tap);
    run(world, 0.1f);
    EXPECT_NEAR(world.state(again).center_of_mass.x, 0.43f, 0.03f);
}

}  // namespace
}  // namespace cairn::test
