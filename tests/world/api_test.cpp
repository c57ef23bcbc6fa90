/// Handles, batches, reads and diagnostics.
#include <algorithm>
#include <set>

#include "fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Api);

TEST_P(Api, AnEmptyWorldSteps) {
    World world = make_world();
    EXPECT_EQ(world.device().kind, kind());
    EXPECT_TRUE(world.device().available);
    run(world, 0.05f);
    EXPECT_TRUE(world.add_bodies({}).empty());
    world.remove_bodies({});
    EXPECT_TRUE(world.states(std::vector<Body>{}).empty());
    EXPECT_TRUE(world.contacts().empty());
    EXPECT_EQ(world.stats().steps, 3u);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Api, HandlesAreNeverReused) {
    World world = make_world();
    EXPECT_FALSE(world.contains(Body{}));
    std::set<Body> seen;
    for (int i = 0; i < 20; ++i) {
        const Body body = world.add_body({.position = {float(i), 0, 0}, .colliders = {ball(1)}});
        EXPECT_TRUE(world.contains(body));
        EXPECT_TRUE(std::ranges::none_of(seen, [&](Body old) { return world.contains(old); }));
        EXPECT_TRUE(seen.insert(body).second);
        if (i % 2 == 0) world.step(dt);
        if (i % 3 == 0) {
            EXPECT_EQ(position(world, body).x, float(i));
        }
        world.remove_body(body);
    }
    EXPECT_EQ(world.stats().bodies, 0u);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Api, HandlesFollowAMovedWorld) {
    World first = make_world();
    const Body body = first.add_body({});
    first.step(dt);
    World second = std::move(first);
    second.step(dt);
    first = std::move(second);
    EXPECT_NEAR(speed(first, body), 2 * g * dt, 1e-5);
}

TEST_P(Api, ABodyReadsBackAsDescribed) {
    World world = make_world();
    const Body body = world.add_body({.position = {1, 2, 3},
                                      .rotation = {0, 3, 0, 4},
                                      .linear_velocity = {4, 5, 6},
                                      .angular_velocity = {7, 8, 9},
                                      .colliders = {moved(box({1, 2, 3}), {1, 0, 0})}});
    const BodyState state = world.state(body);
    EXPECT_TRUE(is_near(state.pose.position, {1, 2, 3}, 1e-6f));
    EXPECT_NEAR(state.pose.rotation.y, 0.6, 1e-6);
    EXPECT_NEAR(state.pose.rotation.w, 0.8, 1e-6);
    EXPECT_EQ(state.velocity, (Velocity{{4, 5, 6}, {7, 8, 9}}));
    EXPECT_TRUE(state.awake);

    const MassProperties mass = world.mass_properties(body);
    EXPECT_FLOAT_EQ(mass.mass, 6000);
    EXPECT_EQ(mass.center_of_mass, (Vec3{1, 0, 0}));
    EXPECT_TRUE(is_near(mass.inertia, {6500, 5000, 2500}, 0.01f));
    for (const Motion motion : {Motion::Static, Motion::Kinematic}) {
        const MassProperties fixed =
            world.mass_properties(world.add_body({.motion = motion, .colliders = {cube(1)}}));
        EXPECT_EQ(fixed.mass, infinity);
        EXPECT_EQ(fixed.inertia, (Vec3{infinity, infinity, infinity}));
    }
}

TEST_P(Api, QuaternionsOfAnyLengthAreNormalized) {
    World world = make_world();
    for (const float size : {1e-30f, 1e30f}) {
        const Body body = world.add_body({.rotation = {0, 0, size, size}});
        EXPECT_TRUE(is_near(rotate(world.pose(body).rotation, x_axis), y_axis, 1e-6f)) << size;
        world.set_pose(body, {.rotation = {size, 0, 0, size}});
        EXPECT_TRUE(is_near(rotate(world.pose(body).rotation, y_axis), z_axis, 1e-6f)) << size;
    }
}

TEST_P(Api, EditsApplyInOrder) {
    World world = make_world(weightless);
    const BodyDesc desc{.mass = 1, .inertia = Vec3{1, 1, 1}};
    const Body a = world.add_body(desc), b = world.add_body(desc);
    world.apply_impulse(a, {9, 9, 9});
    world.apply_impulse(b, {0, 0, 1});
    world.set_velocity(a, {.linear = {1, 0, 0}});
    world.set_pose(a, {{5, 0, 0}});
    world.apply_impulse(a, {0, 1, 0}, {6, 0, 0});
    world.set_pose(a, {{7, 0, 0}});
    world.apply_impulse(b, {0, 0, 1});

    const std::vector<BodyState> states = world.states(std::vector{b, a, b});
    EXPECT_EQ(states[0].velocity, (Velocity{.linear = {0, 0, 2}}));
    EXPECT_EQ(states[1].velocity, (Velocity{{1, 1, 0}, {0, 0, 1}}));
    EXPECT_EQ(states[1].pose.position, (Vec3{7, 0, 0}));
    EXPECT_EQ(states[2], states[0]);
}

TEST_P(Api, ANewBodyInheritsNothingFromARemovedOne) {
    World world = make_world(weightless);
    add_floor(world);
    const Body old = world.add_body({.position = {0, 0.4f, 0}, .colliders = {cube(1), ball(0.6f)}});
    world.step(dt);
    world.apply_force(old, {1e6f, 0, 0});
    world.remove_body(old);
    const Body fresh = world.add_body({.position = {0, 5, 0}, .colliders = {cube(1)}});
    run(world, 0.1f);
    EXPECT_EQ(world.state(fresh), (BodyState{{{0, 5, 0}}, {}, true}));
    EXPECT_TRUE(world.contacts().empty());
}

TEST_P(Api, StatsCountWhatIsThere) {
    World world = make_world();
    const std::uint64_t empty_bytes = world.stats().memory_bytes;
    add_floor(world);
    const std::vector<Body> stack = add_stack(world, 3, 1);
    world.add_body({.position = {9, 90, 0}, .colliders = {ball(1), cube(1)}});
    run(world, 0.25f);
    Stats stats = world.stats();
    EXPECT_EQ(stats.steps, 15u);
    EXPECT_EQ(stats.bodies, 5u);
    EXPECT_EQ(stats.awake_bodies, 4u);
    EXPECT_EQ(stats.colliders, 6u);
    EXPECT_EQ(stats.pairs, 3u);
    EXPECT_EQ(stats.contacts, 3u);
    EXPECT_TRUE(stats.colors == 2 || stats.colors == 3) << stats.colors;
    EXPECT_EQ(stats.split_contacts, 0u);
    EXPECT_GT(stats.memory_bytes, 0u);
    EXPECT_GE(stats.memory_bytes, empty_bytes);

    world.remove_body(stack.back());
    run(world, 1.5f);
    stats = world.stats();
    EXPECT_EQ(stats.bodies, 4u);
    EXPECT_EQ(stats.awake_bodies, 1u);
    EXPECT_EQ(stats.colliders, 5u);
    EXPECT_EQ(stats.pairs, 2u);
    EXPECT_EQ(stats.contacts, 2u);
}

TEST_P(Api, ProfilingTimesEachStage) {
    World world = make_world(sleepless);
    add_floor(world);
    add_stack(world, 5, 1);
    run(world, 0.1f);
    EXPECT_TRUE(world.stats().stages.empty());

    world.set_profiling(true);
    run(world, 0.1f);
    std::set<std::string> names;
    double total = 0;
    for (const StageTime& stage : world.stats().stages) {
        EXPECT_TRUE(!stage.name.empty() && names.insert(stage.name).second) << stage.name;
        EXPECT_GE(stage.milliseconds, 0) << stage.name;
        total += stage.milliseconds;
    }
    EXPECT_GE(names.size(), 3u);
    EXPECT_GT(total, 0);
}

TEST(Devices, AMissingOneIsAnErrorThatNamesIt) {
    int missing = 0;
    for (const DeviceInfo& info : devices()) {
        if (info.available) continue;
        ++missing;
        EXPECT_FALSE(info.description.empty());
        EXPECT_TRUE(fails(ErrorCode::DeviceUnavailable, to_string(info.kind),
                          [&] { World({.device = {.kind = info.kind}}); }));
    }
    if (missing == 0) GTEST_SKIP() << "every device is present";
}

TEST(Devices, AutoPicksRealHardware) {
    const DeviceInfo info = World().device();
    EXPECT_NE(info.kind, DeviceKind::Auto);
    EXPECT_TRUE(info.available);
    EXPECT_FALSE(info.software);
}

}  // namespace
}  // namespace cairn::test
