/// What two colliders make of their materials and filters.
#include "fixture.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Materials);

struct Combination {
    Combine a, b;
    float expected;  ///< From 0.4 and 0.8.
};

constexpr Combination combinations[] = {
    {Combine::Any, Combine::Any, 0.6f},          {Combine::Average, Combine::Minimum, 0.6f},
    {Combine::Multiply, Combine::Average, 0.6f}, {Combine::Minimum, Combine::Any, 0.4f},
    {Combine::Maximum, Combine::Minimum, 0.4f},  {Combine::Any, Combine::Maximum, 0.8f},
    {Combine::Maximum, Combine::Multiply, 0.8f}, {Combine::Any, Combine::Multiply, 0.32f},
};

TEST_P(Materials, FrictionCombinesByTheFirstMode) {
    World world = make_world();
    std::vector<Body> sliders;
    for (const auto& [a, b, expected] : combinations) {
        const float z = 3 * float(sliders.size());
        add_static(world, box({20, 1, 2}, {.friction = 0.4f, .friction_combine = a}), {0, -0.5f, z});
        sliders.push_back(world.add_body(
            {.position = {0, 0.05f, z},
             .linear_velocity = {5, 0, 0},
             .colliders = {box({0.4f, 0.1f, 0.4f}, {.friction = 0.8f, .friction_combine = b})}}));
    }
    run(world, 0.5f);
    for (std::size_t i = 0; i < sliders.size(); ++i) {
        EXPECT_NEAR((5 - speed(world, sliders[i])) / (0.5 * g), combinations[i].expected, 0.01)
            << "combination " << i;
    }
}

TEST_P(Materials, RestitutionCombinesByTheFirstMode) {
    World world = make_world(weightless);
    std::vector<Body> balls;
    for (const auto& [a, b, expected] : combinations) {
        const float z = 3 * float(balls.size());
        add_static(world, cube(1, {.restitution = 0.4f, .restitution_combine = a}), {0, 0, z});
        balls.push_back(
            world.add_body({.position = {1.5f + 0.004f * z, 0, z},
                            .linear_velocity = {-5, 0, 0},
                            .colliders = {ball(0.25f, {.restitution = 0.8f, .restitution_combine = b})}}));
    }
    run(world, 0.5f);
    for (std::size_t i = 0; i < balls.size(); ++i) {
        EXPECT_NEAR(world.velocity(balls[i]).linear.x / 5, combinations[i].expected, 0.01)
            << "combination " << i;
    }
}

TEST_P(Materials, BothFiltersMustAgreeToCollide) {
    constexpr std::uint64_t top_bit = std::uint64_t{1} << 63, all = ~std::uint64_t{0};
    const struct {
        Filter shelf, ball;
        bool collide;
    } cases[] = {
        {{}, {}, true},
        {{1, 2}, {2, 1}, true},
        {{1, 2}, {4, 1}, false},
        {{1, 2}, {2, 4}, false},
        {{0, all}, {}, false},
        {{}, {1, 0}, false},
        {{top_bit, 6}, {12, top_bit}, true},
        {{top_bit, all}, {1, top_bit >> 32}, false},
    };
    World world = make_world();
    std::vector<Body> balls;
    for (const auto& pair : cases) {
        const float x = 3 * float(balls.size());
        add_static(world, {.shape = Box{}, .filter = pair.shelf}, {x, -0.5f, 0});
        balls.push_back(world.add_body({.position = {x, 0.6f, 0}, .colliders = {{.filter = pair.ball}}}));
    }
    run(world, 1);
    for (std::size_t i = 0; i < balls.size(); ++i) {
        EXPECT_NEAR(position(world, balls[i]).y, cases[i].collide ? 0.5 : 0.6 - g / 2, 0.03) << "case " << i;
    }
    EXPECT_TRUE(is_valid(world));
}

}  // namespace
}  // namespace cairn::test
