/// Heavy loads on light bodies, and tall stacks.
#include <algorithm>

#include "shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Bracing);

/// A stack of cubes of 1 kg, and on it one of the given mass, which is returned.
Body add_burdened_stack(World& world, int bearers, float mass, Vec3 base = {}) {
    add_stack(world, bearers, 1, base, {.mass = 1});
    return add_stack(world, 1, 1, base + float(bearers) * y_axis, {.mass = mass}).back();
}

TEST_P(Bracing, AKilogramBearsATonne) {
    World world = make_world(sleepless);
    const Body floor = add_floor(world);
    const Body top = add_burdened_stack(world, 1, 1000);
    run(world, software() ? 2 : 5);
    EXPECT_TRUE(is_near(position(world, top), 1.5f * y_axis, 0.05f));
    EXPECT_LT(speed(world, top), 0.01);
    EXPECT_NEAR(force_on(world, floor), 1001 * g, 10.01f * g);
    EXPECT_TRUE(is_valid(world));
}

TEST_P(Bracing, FollowsALoadDownAStackAndEndsWithIt) {
    World world = make_world(sleepless);
    add_floor(world);
    const Body top = add_burdened_stack(world, 4, 100);
    run(world, 3);
    EXPECT_TRUE(is_near(position(world, top), 4.5f * y_axis, 0.03f));
    EXPECT_EQ(world.stats().braced, 5u);

    world.remove_body(top);
    run(world, 5);
    EXPECT_EQ(world.stats().braced, 0u);
}

TEST_P(Bracing, LeavesAloneWhatOnlyRestsOnAHeavyBody) {
    const auto resting_place = [](float brace_ratio) {
        World world = make_world({.sleep = false, .brace_ratio = brace_ratio});
        add_floor(world);
        add_stack(world, 1, 1, {}, {.mass = 1000});
        const Body light = add_stack(world, 1, 0.5f, y_axis, {.mass = 1}).back();
        run(world, 1);
        EXPECT_EQ(world.stats().braced, 0u);
        return position(world, light);
    };
    EXPECT_EQ(resting_place(10), resting_place(infinity));
}

TEST_P(Bracing, CanBeSwitchedOffAndOn) {
    World world = make_world({.sleep = false, .brace_ratio = infinity});
    add_floor(world);
    const Body top = add_burdened_stack(world, 1, 100);
    run(world, 2);
    EXPECT_LT(position(world, top).y, 1.48f);
    world.set_settings(sleepless);
    run(world, 2);
    EXPECT_NEAR(position(world, top).y, 1.5f, 0.01f);
}

TEST_P(Bracing, KeepsMomentum) {
    World world = make_world(weightless);
    const auto add = [&](float x, float mass, float speed) {
        return world.add_body({.position = x * x_axis,
                               .linear_velocity = speed * x_axis,
                               .colliders = {cube(1)},
                               .mass = mass});
    };
    const Body left = add(-1.2f, 500, 2), light = add(0, 1, 0), right = add(1.2f, 500, 0);
    std::uint32_t braced = 0;
    run(world, 1, [&](float) { braced = std::max(braced, world.stats().braced); });
    EXPECT_GT(braced, 0u);
    const auto velocity = [&](Body body) { return world.state(body).velocity.linear; };
    EXPECT_TRUE(is_near(500 * (velocity(left) + velocity(right)) + velocity(light), 1000 * x_axis, 0.1f));
    EXPECT_LE(kinetic_energy(world, left) + kinetic_energy(world, light) + kinetic_energy(world, right),
              1000);
    EXPECT_GT(position(world, right).x - position(world, left).x, 1.98f);
}

/// Some joints of each tree are braced and some are not, and where they meet they must not rouse each other.
TEST_P(Bracing, WeldedTreesOfUnevenMassesComeToRest) {
    World world = make_world(sleepless);
    Dice dice(5);
    std::vector<Body> bodies;
    for (int tree = 0; tree < 20; ++tree) {
        const std::size_t root = bodies.size();
        for (std::size_t i = 0; i < 6; ++i) {
            const Body parent = i == 0 ? Body{} : bodies[root + dice.below(i)];
            const Vec3 joint = i == 0 ? float(tree) * x_axis : position(world, parent);
            bodies.push_back(world.add_body({.position = joint - 0.2f * y_axis + dice.vector(0.02f),
                                             .colliders = {aloof(cube(0.3f))},
                                             .mass = std::pow(10.0f, dice.between(-1, 1))}));
            world.add_joint({.type = FixedJoint{}, .a = parent, .b = bodies.back(), .anchor = Pose{joint}});
        }
    }
    run(world, software() ? 3 : 10);
    EXPECT_GT(world.stats().braced, 10u);
    EXPECT_LT(world.stats().braced, 110u);
    for (const Body body : bodies) EXPECT_LT(speed(world, body), software() ? 0.1f : 0.01f);
}

TEST_P(Bracing, CarriesOnFromASnapshot) {
    World world = make_world(sleepless);
    add_floor(world);
    add_burdened_stack(world, 3, 300);
    run(world, 0.5f);
    World copy(world.snapshot(), options());
    run(world, 0.5f);
    run(copy, 0.5f);
    EXPECT_EQ(copy.hash(), world.hash());
}

/// So many that their colours get dispatches of their own.
TEST_P(Bracing, ManyLoadsFareAsOneDoes) {
    World world = make_world(sleepless);
    add_floor(world);
    std::vector<Body> tops;
    tops.reserve(400);
    for (int i = 0; i < 400; ++i)
        tops.push_back(add_burdened_stack(world, 1, 100, {2 * float(i % 20), 0, 2 * row_of(i, 20)}));
    run(world, software() ? 0.5f : 2);
    EXPECT_EQ(world.stats().braced, 800u);
    for (const BodyState& state : world.states(tops)) ASSERT_NEAR(state.pose.position.y, 1.5f, 0.02f);
}

TEST_P(Bracing, ShockPropagationHoldsATallStackUp) {
    const auto sag_with = [](float shock_propagation) {
        World world = make_world({.sleep = false, .shock_propagation = shock_propagation});
        add_floor(world);
        const Body top = add_stack(world, 15, 1).back();
        run(world, 2);
        return 14.5f - position(world, top).y;
    };
    const float plain = sag_with(0), held = sag_with(10.0f / 15);
    EXPECT_GT(held, 0);
    EXPECT_LT(held, 0.3f * plain);
}

TEST_P(Bracing, ShockPropagationKeepsTheMomentumOfALevelImpact) {
    World world = make_world({.sleep = false, .shock_propagation = 1});
    const Body moving = world.add_body({.linear_velocity = 2 * x_axis, .colliders = {ball(0.5f)}});
    const Body struck = world.add_body({.position = 1.2f * x_axis, .colliders = {ball(0.5f)}});
    run(world, 0.5f);
    EXPECT_NEAR(world.state(moving).velocity.linear.x, 1, 0.01f);
    EXPECT_NEAR(world.state(struck).velocity.linear.x, 1, 0.01f);
}

}  // namespace
}  // namespace cairn::test
