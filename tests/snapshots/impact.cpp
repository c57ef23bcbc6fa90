#include "impact.hpp"

namespace cairn::test {

Impact::Impact(World& world) {
    ColliderDesc block = cube(0.5f);
    block.reports = {.touch = true, .impact_speed = 1};
    add_floor(world);
    std::vector<Body> pyramid;
    for (int row = 0; row < 10; ++row) {
        for (int i = 0; i < 10 - row; ++i) {
            const Vec3 place{0, 0.25f + 0.5f * float(row), 0.5f * float(i) + 0.25f * float(row - 9)};
            pyramid.push_back(
                world.add_body({.position = place, .colliders = {block}, .report_sleep = true}));
        }
    }
    world.add_body({.motion = Motion::Kinematic,
                    .position = {-3, 0.5f, 0.3f},
                    .linear_velocity = {2, 0, 0},
                    .colliders = {box({0.5f, 0.9f, 3})}});
    const std::vector<Body> stack = add_stack(world, 4, 0.5f, {0, 0, 8}, {.asleep = true});
    add_static(world, {.shape = Box{{0.5f, 1, 4}}, .trigger = true}, {2, 1.1f, 0});

    Body previous;
    for (int i = 0; i < 6; ++i) {
        const float x = 0.5f * float(i);
        const Body link = world.add_body({.position = {x + 0.25f, 5, -8}, .colliders = {ball(0.2f)}});
        world.add_joint({.type = BallJoint{}, .a = previous, .b = link, .anchor = Pose{{x, 5, -8}}});
        previous = link;
    }

    for (int step = 0; step < saved_step; ++step) world.step(dt);
    EXPECT_EQ(count_awake(world, pyramid), 55);
    EXPECT_GT(speed(world, pyramid[5]), 1);
    EXPECT_EQ(count_awake(world, stack), 0);
}

void Impact::learn(World& world, int last_step) {
    for (int step = saved_step; step < last_step; ++step) {
        world.step(dt);
        moments_.push_back(observe(world));
    }
    // The first step's events include all that were unread when the world was saved.
    const Events& first = moments_.front().events;
    EXPECT_FALSE(first.contacts.empty() || first.sleeps.empty() || first.impacts.empty() || first.lost);
}

testing::AssertionResult Impact::is_repeated_by(World& world) const {
    return is_repeated_by(world, [&] { world.step(dt); });
}

testing::AssertionResult Impact::is_repeated_by(World& world, const std::function<void()>& step) const {
    for (std::size_t i = 0; i < moments_.size(); ++i) {
        step();
        if (observe(world) != moments_[i])
            return testing::AssertionFailure() << "step " << saved_step + 1 + i << " differs";
    }
    return is_valid(world);
}

Impact::Moment Impact::observe(World& world) {
    return {world.hash(), world.states(world.bodies()), take_plain_events(world)};
}

}  // namespace cairn::test
