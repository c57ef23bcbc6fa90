/// Equal calls give equal bits.
#include <algorithm>
#include <future>
#include <utility>

#include "shapes.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Determinism);

struct Script {
    int bodies = 200;
    int steps = 300;
    std::uint32_t seed = 1;
    std::function<void(World&, std::span<const Body>)> between_steps = [](World&, std::span<const Body>) {};
};

/// Makes one edit of any kind.
void edit_at_random(World& world, std::vector<Body>& bodies, Dice& dice, float half_width) {
    const std::size_t index = dice.below(bodies.size());
    const Body body = bodies[index];
    const Vec3 place = dice.vector(half_width - 1), push = dice.vector(1000);
    const Vec3 above{place.x, dice.between(0.5f, 4), place.z};
    switch (dice.below(9)) {
        case 0:
            return world.apply_impulse(body, push);
        case 1:
            return world.apply_force(body, push, above);
        case 2:
            return world.apply_torque(body, push);
        case 3:
            return world.set_pose(body, {above, dice.rotation()});
        case 4:
            return world.set_velocity(body, {dice.vector(4), dice.vector(4)});
        case 5:
            return world.set_enabled(body, !dice.one_in(3));
        case 6:
            return world.wake(body);
        default:
            world.remove_body(body);
            BodyDesc desc = dice.body(above);
            desc.asleep = dice.one_in(4);
            if (desc.asleep) desc.linear_velocity = desc.angular_velocity = {};
            desc.enabled = !dice.one_in(10);
            bodies[index] = world.add_body(desc);
    }
}

/// Plays a scene that uses every feature, and returns its hash at every 20th step and its final contacts.
std::vector<std::uint64_t> play(const WorldOptions& desc, const Script& script) {
    World world(desc);
    Dice dice(script.seed);
    const int side = int(std::ceil(std::sqrt(float(script.bodies) / 3)));
    const float half_width = 0.8f * float(side) + 1;
    add_pen(world, half_width);
    world.add_body({.motion = Motion::Kinematic,
                    .position = {0, 0.3f, 0},
                    .angular_velocity = {0, 1, 0},
                    .colliders = {box({3, 0.5f, 0.3f})}});

    // On a shelf, a tray has more contacts than there are colours, and a stack sleeps until it is pushed.
    add_static(world, box({8, 1, 8}), {0, 29.5f, 0});
    world.add_body({.position = {0, 30.1f, 0}, .colliders = {box({3, 0.2f, 3})}, .may_sleep = false});
    for (int i = 0; i < 36; ++i)
        add_stack(world, 1, 0.3f, {0.4f * float(i % 6) - 1, 30.2f, 0.4f * row_of(i, 6) - 1});
    const Body sleeper = add_stack(world, 3, 0.5f, {3, 30, 3}).back();

    std::vector<Body> bodies;
    for (int i = 0; i < script.bodies; ++i) {
        const Vec3 cell{float(i % side), row_of(i / side, side), float(i / side % side)};
        bodies.push_back(
            world.add_body(dice.body(1.6f * cell + Vec3{1.8f - half_width, 1.5f, 1.8f - half_width})));
    }

    std::vector<std::uint64_t> digests;
    for (int step = 1; step <= script.steps; ++step) {
        if (step % 3 == 0) edit_at_random(world, bodies, dice, half_width);
        if (step == 90) {
            EXPECT_FALSE(world.state(sleeper).awake);
            EXPECT_GT(world.stats().split_contacts, 0u);
            world.apply_impulse(sleeper, {100, 0, 0});
        }
        script.between_steps(world, bodies);
        world.step(dt);
        if (step % 20 == 0) digests.push_back(world.hash());
    }
    std::uint64_t contacts = 0;
    for (const Contact& contact : world.contacts()) {
        contacts = 31 * contacts + contact.body_a.index + 7 * contact.body_b.index +
                   std::uint64_t(contact.normal_force * 1024);
    }
    digests.push_back(contacts);
    return digests;
}

WorldOptions on_cpu(std::uint32_t threads, std::uint32_t lanes = 0) {
    return {.device = {.kind = DeviceKind::Cpu, .threads = threads, .lanes = lanes}};
}

TEST(CpuDeterminism, ThreadsAndLanesChangeNothing) {
    const Script script{.bodies = 1000, .steps = 140};
    const std::vector<std::uint64_t> expected = play(on_cpu(1, 1), script);
    for (const auto& [threads, lanes] : {std::pair{1u, 4u}, {1u, 8u}, {1u, 16u}, {2u, 0u}, {3u, 4u}}) {
        EXPECT_EQ(play(on_cpu(threads, lanes), script), expected)
            << threads << " threads, " << lanes << " lanes";
    }
}

/// Runs jobs on threads of their own, or one after another.
class TestJobs : public JobSystem {
public:
    explicit TestJobs(std::launch policy) : policy_(policy) {}

    [[nodiscard]] std::uint32_t concurrency() const override { return 3; }

    void run(std::uint32_t count, const std::function<void()>& job) override {
        ++runs;
        std::vector<std::future<void>> jobs;
        for (std::uint32_t i = 0; i < count; ++i) jobs.push_back(std::async(policy_, job));
        for (std::future<void>& each : jobs) each.get();
    }

    int runs = 0;

private:
    std::launch policy_;
};

TEST(CpuDeterminism, AJobSystemChangesNothing) {
    const Script script{.bodies = 1000, .steps = 60};
    const std::vector<std::uint64_t> expected = play(on_cpu(1), script);
    for (const std::launch policy : {std::launch::async, std::launch::deferred}) {
        const auto jobs = std::make_shared<TestJobs>(policy);
        EXPECT_EQ(play({.device = {.kind = DeviceKind::Cpu, .jobs = jobs}}, script), expected);
        EXPECT_GT(jobs->runs, 0);
    }
}

TEST(CudaDeterminism, MatchesTheCpu) {
    const DeviceInfo& cuda = device_info(DeviceKind::Cuda);
    if (!cuda.available) GTEST_SKIP() << cuda.description;
    for (const int bodies : {200, large_tests_wanted() ? 20'000 : 2000}) {
        EXPECT_EQ(play({.device = {.kind = DeviceKind::Cuda}}, {bodies}), play(on_cpu(0), {bodies}))
            << bodies << " bodies";
    }
}

TEST_P(Determinism, BufferSizesReadsAndProfilingChangeNothing) {
    Script script{.bodies = sized(60, 200, 5000), .steps = sized(100, 300, 300)};
    const auto ample = std::uint32_t(40 * script.bodies);
    const std::vector<std::uint64_t> expected = play({.device = options(), .memory = {ample, ample}}, script);
    EXPECT_EQ(play({.device = options(), .memory = {1, 1}}, script), expected);

    script.between_steps = [](World& world, std::span<const Body> bodies) {
        (void)world.states(bodies);
        (void)world.contacts();
        (void)world.hash();
        const std::uint64_t steps = world.stats().steps;
        if (steps % 25 == 0) {
            world.set_profiling(steps % 2 == 1);
            EXPECT_TRUE(is_valid(world));
        }
    };
    EXPECT_EQ(play({.device = options()}, script), expected);
}

TEST_P(Determinism, WorldsOnSeparateThreadsShareNothing) {
    const WorldOptions desc{.device = {.kind = kind(), .threads = 1}};
    const auto script = [](std::uint32_t seed) { return Script{.bodies = 40, .steps = 40, .seed = seed}; };
    std::vector<std::future<std::vector<std::uint64_t>>> results;
    for (std::uint32_t seed = 0; seed < (software() ? 2u : 4u); ++seed) {
        results.push_back(std::async(std::launch::async, play, desc, script(seed)));
    }
    for (std::uint32_t seed = 0; seed < results.size(); ++seed)
        EXPECT_EQ(results[seed].get(), play(desc, script(seed)));
}

TEST_P(Determinism, TheHashSeesTheLeastChange) {
    World world = make_world();
    const Body body = world.add_body({.position = {1, 0, 0}, .colliders = {ball(1)}});
    std::vector<std::uint64_t> hashes{world.hash()};
    world.set_pose(body, {{std::nextafter(1.0f, 2.0f), 0, 0}});
    hashes.push_back(world.hash());
    world.set_velocity(body, {.angular = {0, 1e-20f, 0}});
    hashes.push_back(world.hash());
    world.apply_force(body, x_axis);
    hashes.push_back(world.hash());
    world.set_enabled(body, false);
    hashes.push_back(world.hash());
    world.remove_body(body);
    hashes.push_back(world.hash());
    std::ranges::sort(hashes);
    EXPECT_EQ(std::ranges::adjacent_find(hashes), hashes.end());
}

TEST_P(Determinism, RandomEditsKeepEveryInvariantWhetherOrNotTheyAreWatched) {
    const auto edit_and_step = [](std::uint32_t seed, bool watched) {
        World world = make_world({}, {1, 1});
        Dice dice(seed);
        add_pen(world, 5);
        std::vector<Body> bodies, obstacles;
        for (int i = 0; i < 24; ++i) bodies.push_back(world.add_body(dice.body(dice.vector(3) + 4 * y_axis)));
        for (int round = 0; round < sized(60, 400, 2000); ++round) {
            for (std::size_t edits = dice.below(4); edits > 0; --edits) {
                edit_at_random(world, bodies, dice, 5);
                if (watched) (void)world.hash();
            }
            if (dice.one_in(8)) {
                const bool moves = dice.one_in(2);
                obstacles.push_back(world.add_body({.motion = moves ? Motion::Kinematic : Motion::Static,
                                                    .position = times(dice.vector(4), {1, 0.2f, 1}),
                                                    .linear_velocity = moves ? dice.vector(0.5f) : Vec3{},
                                                    .colliders = {collider(dice.shape())}}));
            }
            if (!obstacles.empty() && dice.one_in(8))
                world.set_pose(obstacles.back(), {times(dice.vector(4), {1, 0.2f, 1})});
            if (!obstacles.empty() && dice.one_in(16)) world.set_enabled(obstacles.front(), dice.one_in(2));
            if (obstacles.size() > 4) world.remove_bodies(std::exchange(obstacles, {}));
            // Now and then, a pause lets bodies fall asleep.
            run(world, dice.one_in(40) ? (software() ? 0.75f : 3) : dt);
            if (!watched) continue;
            EXPECT_TRUE(is_valid(world)) << "round " << round;
            if (HasFailure()) break;
        }
        EXPECT_EQ(world.stats().bodies, 5 + bodies.size() + obstacles.size());
        for (const BodyState& state : world.states(bodies)) EXPECT_LT(length(state.pose.position), 100);
        return world.hash();
    };
    for (std::uint32_t seed = 0; seed < std::uint32_t(sized(1, 4, 8)) && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        EXPECT_EQ(edit_and_step(seed, true), edit_and_step(seed, false));
    }
}

}  // namespace
}  // namespace cairn::test
