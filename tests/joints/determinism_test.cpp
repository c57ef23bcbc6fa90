/// Equal calls give equal bits, and no sequence of edits breaks an invariant.
#include <algorithm>
#include <bit>

#include "../world/shapes.hpp"
#include "rigs.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(JointDeterminism);

/// Chains of every kind of joint in a pen, and a hub with more joints than there are colours.
class Playground {
public:
    Playground(const WorldOptions& desc, int chains, std::uint32_t seed) : world(desc), dice_(seed) {
        const int side = int(std::ceil(std::sqrt(float(chains))));
        const float half_width = float(side) + 2;
        add_pen(world, half_width);
        crane_ = world.add_body({.motion = Motion::Kinematic, .angular_velocity = 0.2f * y_axis});
        for (int i = 0; i < chains; ++i) {
            const int row = i / side;
            const Vec3 foot{2 * float(i % side) + 3 - half_width, 1, 2 * float(row) + 3 - half_width};
            for (int link = 0; link < 4; ++link) {
                bodies_.push_back(world.add_body(dice_.body(foot + 1.3f * float(link) * y_axis)));
                if (link > 0) join(bodies_[bodies_.size() - 2], bodies_.back());
            }
            if (dice_.one_in(4)) join(dice_.one_in(2) ? crane_ : Body{}, bodies_.back());
        }
        const Body hub = hang(world, 5000, 20 * y_axis).body;
        for (int i = 0; i < 40; ++i) join(hub, world.add_body(lump(100, 20, 19 * y_axis + dice_.vector(1))));
    }

    void edit() {
        std::erase_if(joints_, [&](Joint joint) { return !world.contains(joint); });
        const Joint joint = joints_.at(dice_.below(joints_.size()));
        Body& body = bodies_[dice_.below(bodies_.size())];
        const Body other = bodies_[dice_.below(bodies_.size())];
        switch (dice_.below(11)) {
            case 0:
                return world.remove_joint(joint);
            case 1:
                return world.set_enabled(joint, !dice_.one_in(3));
            case 2:
                return world.set_collide_connected(joint, dice_.one_in(2));
            case 3:
                return world.set_drive(joint, drive(), Coordinate(dice_.below(coordinate_count)));
            case 4:
                return world.set_limit(joint, limit(), Coordinate(dice_.below(6)));
            case 5:
                return world.set_enabled(body, !dice_.one_in(3));
            case 6:
                return world.apply_impulse(body, dice_.vector(1000));
            case 7:
                return world.set_assembly_pose(
                    body, {position(world, body) + 0.2f * y_axis, world.pose(body).rotation});
            case 8:
                world.remove_body(body);
                body = world.add_body(dice_.body(dice_.vector(1) + 3 * y_axis));
                return;
            default:
                return join(other == body ? Body{} : other, body);
        }
    }

    /// The hash, and the readings that it may not cover.
    [[nodiscard]] std::uint64_t digest() const {
        std::uint64_t sum = world.hash();
        for (const Joint joint : joints_) {
            if (!world.contains(joint)) continue;
            const JointState state = world.state(joint);
            for (const float value :
                 {state.main.position, state.main.drive_force, state.force.y, state.torque.x})
                sum = 31 * sum + std::bit_cast<std::uint32_t>(value + 0.0f);
        }
        return sum;
    }

    [[nodiscard]] float farthest() const {
        float most = 0;
        for (const BodyState& state : world.states(bodies_)) {
            if (!(length(state.pose.position) <= most)) most = length(state.pose.position);
        }
        return most;
    }

    World world;

private:
    Limit limit() {
        if (dice_.one_in(3)) return {};
        return {dice_.between(-1, 0), dice_.between(0, 1), dice_.one_in(3) ? 1e4f : infinity, 100};
    }

    Drive drive() {
        if (dice_.one_in(2)) return {.damping = infinity, .velocity = dice_.between(-1, 1), .max_force = 200};
        return {.stiffness = 50, .damping = 5, .position = 0.3f, .max_force = 1000, .per_mass = true};
    }

    JointType type() {
        const JointType types[] = {FixedJoint{},
                                   HingeJoint{limit(), drive()},
                                   SliderJoint{{-0.5f, 0.5f}, drive()},
                                   BallJoint{dice_.between(0.3f, 2), limit()},
                                   DistanceJoint{{0, 0.4f}},
                                   RopeJoint{0.5f},
                                   SpringJoint{0.2f, 1e4f, 500},
                                   SixAxisJoint{.angular = {{{limit()}, {limit(), drive()}, {limit()}}},
                                                .distance = {{.high = 0.3f}}}};
        return types[dice_.below(std::size(types))];
    }

    void join(Body a, Body b) {
        const Vec3 here = position(world, b), there = a == Body{} || a == crane_ ? here : position(world, a);
        joints_.push_back(
            world.add_joint({.type = type(),
                             .a = a,
                             .b = b,
                             .anchor = Pose{0.5f * (here + there), dice_.rotation()},
                             .collide_connected = dice_.one_in(4),
                             .break_force = dice_.one_in(4) ? dice_.between(1e3f, 3e4f) : infinity}));
    }

    Dice dice_;
    Body crane_;
    std::vector<Body> bodies_;
    std::vector<Joint> joints_;
};

std::vector<std::uint64_t> play(const WorldOptions& desc, int chains, int steps) {
    Playground playground(desc, chains, 1);
    std::vector<std::uint64_t> digests;
    for (int step = 1; step <= steps; ++step) {
        if (step % 3 == 0) playground.edit();
        playground.world.step(dt);
        if (step % 20 == 0) digests.push_back(playground.world.hash());
    }
    digests.push_back(playground.digest());
    return digests;
}

WorldOptions on_cpu(std::uint32_t threads, std::uint32_t lanes = 0) {
    return {.device = {.kind = DeviceKind::Cpu, .threads = threads, .lanes = lanes}};
}

TEST(JointsOnTheCpu, ThreadsAndLanesChangeNothing) {
    const std::vector<std::uint64_t> expected = play(on_cpu(1, 1), 250, 120);
    for (const auto& [threads, lanes] : {std::pair{1u, 4u}, {1u, 8u}, {1u, 16u}, {2u, 0u}, {3u, 4u}}) {
        EXPECT_EQ(play(on_cpu(threads, lanes), 250, 120), expected)
            << threads << " threads, " << lanes << " lanes";
    }
}

TEST(JointsOnCuda, MatchTheCpu) {
    const DeviceInfo& cuda = device_info(DeviceKind::Cuda);
    if (!cuda.available) GTEST_SKIP() << cuda.description;
    for (const int chains : {20, large_tests_wanted() ? 2500 : 500}) {
        EXPECT_EQ(play({.device = {.kind = DeviceKind::Cuda}}, chains, 300), play(on_cpu(0), chains, 300))
            << chains << " chains";
    }
}

TEST_P(JointDeterminism, ARunRepeatsWhateverTheBuffers) {
    const int chains = sized(9, 50, 1000), steps = sized(60, 300, 300);
    const auto ample = std::uint32_t(200 * chains);
    EXPECT_EQ(play({.device = options(), .memory = {1, 1}}, chains, steps),
              play({.device = options(), .memory = {ample, ample}}, chains, steps));
}

TEST_P(JointDeterminism, TheHashSeesJoints) {
    World world = make_world(sleepless);
    const Body body = world.add_body(lump(1, 1));
    std::vector<std::uint64_t> hashes{world.hash()};
    const Joint joint = world.add_joint({.type = HingeJoint{}, .b = body});
    hashes.push_back(world.hash());
    world.set_enabled(joint, false);
    hashes.push_back(world.hash());
    std::ranges::sort(hashes);
    EXPECT_EQ(std::ranges::adjacent_find(hashes), hashes.end());
}

TEST_P(JointDeterminism, RandomEditsKeepEveryInvariantWhetherOrNotTheyAreWatched) {
    const auto edit_and_step = [](std::uint32_t seed, bool watched) {
        Playground playground({.device = options(), .memory = {1, 1}}, 6, seed);
        Dice dice(seed);
        for (int round = 0; round < sized(40, 200, 400) && !HasFailure(); ++round) {
            for (std::size_t edits = dice.below(3); edits > 0; --edits) {
                playground.edit();
                if (watched) (void)playground.world.hash();
            }
            // Now and then, a pause lets bodies fall asleep.
            run(playground.world, dice.one_in(40) ? (software() ? 0.75f : 3) : dt);
            if (!watched) continue;
            EXPECT_TRUE(is_valid(playground.world)) << "round " << round;
        }
        EXPECT_LT(playground.farthest(), 100);
        return playground.digest();
    };
    for (std::uint32_t seed = 0; seed < std::uint32_t(sized(1, 4, 8)) && !HasFailure(); ++seed) {
        SCOPED_TRACE("seed " + std::to_string(seed));
        EXPECT_EQ(edit_and_step(seed, true), edit_and_step(seed, false));
    }
}

}  // namespace
}  // namespace cairn::test
