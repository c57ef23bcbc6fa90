/// An edit wakes its body and what touches it, and nothing else.
#include "world/fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Waking);

using Edit = std::function<void(World&, Body, Collider)>;

/// None of them moves anything.
const Edit harmless_edits[] = {
    [](World& world, Body body, Collider) { world.set_motion(body, Motion::Kinematic); },
    [](World& world, Body body, Collider) { world.set_mass(body, {.mass = 900}); },
    [](World& world, Body body, Collider) { world.set_damping(body, 1, 1); },
    [](World& world, Body body, Collider) { world.set_gravity_scale(body, 0.9f); },
    [](World& world, Body body, Collider) { world.set_locks(body, {.x = true}, {}); },
    [](World& world, Body body, Collider) { world.set_continuous(body, true); },
    [](World& world, Body body, Collider) { world.set_pose(body, world.pose(body)); },
    [](World& world, Body body, Collider) { world.add_collider(body, cube(1)); },
    [](World& world, Body, Collider part) {
        world.set_shape(part, Box{{0.6f, 0.5f, 0.6f}});
    },
    [](World& world, Body, Collider part) { world.set_local_pose(part, {0.01f * x_axis}); },
    [](World& world, Body, Collider part) { world.set_density(part, 300); },
    [](World& world, Body, Collider part) { world.set_material(part, {.friction = 1}); },
    [](World& world, Body, Collider part) { world.set_filter(part, {.membership = 3}); },
    [](World& world, Body, Collider part) { world.set_surface_velocity(part, {}); },
};

TEST_P(Waking, EveryEditWakesWhatRestsOnItsBodyAndNoBystander) {
    for (const Motion motion : {Motion::Static, Motion::Dynamic}) {
        World world = make_world();
        add_floor(world);
        std::vector<Body> supports, loads;
        for (std::size_t i = 0; i <= std::size(harmless_edits); ++i) {
            supports.push_back(add_stack(world, 1, 1, {3 * float(i), 0, 0}, {.motion = motion}).front());
            loads.push_back(add_stack(world, 1, 0.5f, {3 * float(i), 1, 0}).front());
        }
        run(world, 1);
        ASSERT_EQ(world.stats().awake_bodies, 0u);
        for (std::size_t i = 0; i < std::size(harmless_edits); ++i)
            harmless_edits[i](world, supports[i], world.colliders(supports[i]).front());
        run(world, 0.25f, [&](float time) {
            const std::vector<BodyState> states = world.states(loads);
            for (std::size_t i = 0; i < states.size() && !HasFailure(); ++i) {
                SCOPED_TRACE(testing::Message()
                             << "motion " << int(motion) << ", edit " << i << " at " << time);
                EXPECT_EQ(states[i].awake, i < std::size(harmless_edits));
                EXPECT_NEAR(states[i].pose.position.y, 1.25, 0.002);
            }
        });
        run(world, 1);
        EXPECT_EQ(count_awake(world, loads), 0);
        EXPECT_TRUE(is_valid(world));
    }
}

// These two are too large to be woken link by link, and so take the scan of all bodies.
TEST_P(Waking, ALongRowWakesAsOne) {
    World world = make_world();
    add_floor(world);
    std::vector<Body> row;
    row.reserve(200);
    for (int i = 0; i < 200; ++i)
        row.push_back(add_stack(world, 1, 0.5f, {0.5f * float(i) - 50, 0, 0}).front());
    const Body bystander = add_stack(world, 1, 0.5f, {0, 0, 5}).front();
    for (const std::size_t edited : {0u, 120u}) {
        run(world, 0.75f);
        ASSERT_EQ(count_awake(world, row), 0);
        world.set_damping(row[edited], 1, 1);
        world.step(dt);
        EXPECT_EQ(count_awake(world, row), 200);
        EXPECT_FALSE(world.state(bystander).awake);
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(Waking, EditingACrowdedFloorWakesAllThatIsOnIt) {
    World world = make_world();
    const Collider ground = world.colliders(add_floor(world)).front();
    std::vector<Body> crowd;
    for (int z = 0; z < 10; ++z) {
        for (int x = 0; x < 20; ++x)
            crowd.push_back(add_stack(world, 1, 0.5f, {float(x), 0, float(z)}).front());
    }
    const std::function<void()> edits[] = {
        [&] { world.set_material(ground, slippery); },
        [&] {
            world.set_shape(ground, Box{{50, 0.5f, 50}});
        },
        [&] { world.remove_collider(ground); },
    };
    for (const auto& edit : edits) {
        run(world, 0.75f);
        ASSERT_EQ(count_awake(world, crowd), 0);
        edit();
        world.step(dt);
        EXPECT_EQ(count_awake(world, crowd), 200);
        EXPECT_TRUE(is_valid(world));
    }
}

TEST_P(Waking, EditingOneColliderOfStaticGroundLeavesTheRestAsleep) {
    World world = make_world();
    const Body ground =
        world.add_body({.motion = Motion::Static, .colliders = {cube(1), moved(cube(1), 3 * x_axis)}});
    const Body first = add_stack(world, 1, 0.5f, {0, 0.5f, 0}).front();
    const Body second = add_stack(world, 1, 0.5f, {3, 0.5f, 0}).front();
    run(world, 1);
    world.remove_collider(world.colliders(ground).front());
    world.step(dt);
    EXPECT_TRUE(world.state(first).awake);
    EXPECT_FALSE(world.state(second).awake);
    EXPECT_TRUE(is_valid(world));
}

}  // namespace
}  // namespace cairn::test
