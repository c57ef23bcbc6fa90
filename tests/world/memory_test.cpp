/// Buffers that overflow, grow or may not grow.
#include <algorithm>
#include <optional>

#include "fixture.hpp"

namespace cairn::test {
namespace {

class Overflow : public WorldTest {
protected:
    const int side = sized(20, 50, 150);
    const std::uint32_t count = std::uint32_t(side * side);
    const std::uint32_t ample = 8 * count;

    /// Cubes that all land in the same step.
    std::vector<Body> add_rain(World& world) const {
        add_floor(world);
        std::vector<BodyDesc> descs;
        descs.reserve(side * side);
        for (int i = 0; i < side * side; ++i) {
            descs.push_back(
                {.position = 0.3f * Vec3{float(i % side), 2, row_of(i, side)}, .colliders = {cube(0.2f)}});
        }
        return world.add_bodies(descs);
    }

    /// Steps until a step fails, which must name a buffer and a size, and change nothing.
    static std::string expect_clean_failure(World& world) {
        for (std::uint64_t steps = 0; steps < 60; ++steps) {
            const std::uint64_t hash = world.hash();
            try {
                world.step(dt);
                world.wait();
            } catch (const Error& error) {
                EXPECT_EQ(error.code(), ErrorCode::OutOfMemory) << error.what();
                EXPECT_EQ(world.hash(), hash);
                EXPECT_EQ(world.stats().steps, steps);
                EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "", [&] { world.step(dt), world.wait(); }));
                EXPECT_EQ(world.hash(), hash);
                return error.what();
            }
        }
        ADD_FAILURE() << "no step failed";
        return "";
    }

    /// With fewer bodies, a world that ran out of room goes on.
    static void expect_recovery(World& world, std::span<const Body> cubes) {
        world.remove_bodies(cubes.subspan(1));
        run(world, 1);
        EXPECT_NEAR(position(world, cubes.front()).y, 0.1, 0.002);
        EXPECT_TRUE(is_valid(world));
    }
};
CAIRN_TEST_ON_EVERY_DEVICE(Overflow);

bool mentions(const std::string& message, const std::string& word) {
    return message.find(word) != std::string::npos;
}

TEST_P(Overflow, GrowingEitherBufferChangesNothing) {
    std::optional<std::uint64_t> expected_hash;
    for (const MemoryOptions memory : {MemoryOptions{ample, ample}, {1, 1}, {1, ample}, {ample, 1}}) {
        SCOPED_TRACE(testing::Message() << memory.pairs << " pairs, " << memory.contacts << " contacts");
        World world = make_world({}, memory);
        const std::vector<Body> cubes = add_rain(world);
        run(world, 2);
        for (const BodyState& state : world.states(cubes)) ASSERT_NEAR(state.pose.position.y, 0.1, 0.002);
        EXPECT_EQ(world.stats().contacts, count);
        EXPECT_EQ(world.stats().repeated_steps > 0, expected_hash.has_value());
        if (!expected_hash) expected_hash = world.hash();
        EXPECT_EQ(world.hash(), *expected_hash);
    }
}

TEST_P(Overflow, EditsBetweenQueuedStepsApplyOnce) {
    const auto play = [&](const MemoryOptions& memory) {
        World world = make_world({}, memory);
        const std::vector<Body> cubes = add_rain(world);
        const Body probe = world.add_body({.mass = 1, .gravity_scale = 0});
        for (std::size_t step = 0; step < 40; ++step) {
            world.apply_impulse(probe, {1, 0, 0});
            world.apply_force(probe, {0, 0, 60});
            world.remove_body(cubes[step]);
            world.add_body({.position = {-2 - float(step), 0.25f, 0}, .colliders = {ball(0.25f)}});
            world.set_pose(cubes[step + 40], {{-2 - float(step), 0.1f, 2}});
            world.step(dt);
        }
        EXPECT_TRUE(is_near(world.velocity(probe).linear, {40, 0, 40}, 1e-3f));
        EXPECT_EQ(world.stats().steps, 40u);
        EXPECT_EQ(world.stats().repeated_steps > 0, memory.pairs == 1);
        return world.hash();
    };
    EXPECT_EQ(play({1, 1}), play({ample, ample}));
}

TEST_P(Overflow, WithoutGrowthTooManyPairsFailTheStep) {
    World world = make_world({}, {.pairs = 16, .contacts = ample, .grow = false});
    const std::vector<Body> cubes = add_rain(world);
    const std::string message = expect_clean_failure(world);
    EXPECT_TRUE(mentions(message, "pair") && mentions(message, std::to_string(count))) << message;
    expect_recovery(world, cubes);
}

TEST_P(Overflow, WithoutGrowthTooManyContactsFailTheStep) {
    World world = make_world({}, {.pairs = ample, .contacts = 16, .grow = false});
    const std::vector<Body> cubes = add_rain(world);
    const std::string message = expect_clean_failure(world);
    EXPECT_TRUE(mentions(message, "contact") && mentions(message, std::to_string(count))) << message;
    expect_recovery(world, cubes);
}

TEST_P(Overflow, AMemoryCapFailsTheStepThatNeedsMore) {
    World uncapped = make_world({}, {1, 1});
    add_rain(uncapped);
    uncapped.step(dt);
    const std::uint64_t falling = uncapped.stats().memory_bytes;
    run(uncapped, 0.5f);
    const std::uint64_t cap = falling + (uncapped.stats().memory_bytes - falling) / 4;

    World world = make_world({}, {.pairs = 1, .contacts = 1, .max_bytes = cap});
    const std::vector<Body> cubes = add_rain(world);
    const std::string message = expect_clean_failure(world);
    EXPECT_TRUE(mentions(message, "pair") || mentions(message, "contact")) << message;
    EXPECT_TRUE(mentions(message, "needs room for " + std::to_string(count))) << message;
    EXPECT_LE(world.stats().memory_bytes, cap);
    expect_recovery(world, cubes);
}

TEST_P(Overflow, AMemoryCapRefusesABatchWhole) {
    World world = make_world({}, {.max_bytes = 4 << 20});
    add_floor(world);
    const Body resident = add_stack(world, 1, 1, {0, 0.1f, 0}).front();
    const std::uint64_t hash = world.hash();
    const std::vector<BodyDesc> crowd(50'000, {.colliders = {cube(1)}, .enabled = false});
    EXPECT_TRUE(fails(ErrorCode::OutOfMemory, "bytes", [&] { world.add_bodies(crowd); }));
    EXPECT_EQ(world.hash(), hash);
    EXPECT_EQ(world.stats().bodies, 2u);
    add_stack(world, 1, 1, {3, 0, 0});
    run(world, 1);
    EXPECT_NEAR(position(world, resident).y, 0.5, 0.002);
}

TEST_P(Overflow, ChurnReusesMemory) {
    World world = make_world();
    add_floor(world);
    const auto churn = [&](int rounds) {
        for (int round = 0; round < rounds; ++round) {
            const std::vector<Body> stack = add_stack(world, 50, 0.5f);
            world.step(dt);
            world.remove_bodies(stack);
        }
        return world.stats().memory_bytes;
    };
    const std::uint64_t warmed_up = churn(20);
    EXPECT_EQ(churn(sized(40, 400, 400)), warmed_up);
}

}  // namespace
}  // namespace cairn::test
