/// Random sequences of calls, valid and not, over all features.
#include <algorithm>
#include <cstdlib>
#include <iostream>
#include <map>

#include "monkey.hpp"
#include "snapshots/support.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Sequences);

struct Outcomes {
    int accepted = 0, refused = 0;
};
enum class Ending { Compared, RanAway };
using Tally = std::map<std::string, Outcomes>;

/// Joints that contradict each other can spin bodies up until sweeping them takes seconds, and then until
/// they are not finite.
bool has_run_away(const World& world) {
    const auto is_wild = [](const BodyState& body) { return length(body.velocity.angular) > 1e4f; };
    return world.stats().diverged || std::ranges::any_of(world.states(world.bodies()), is_wild);
}

/// The subject is given every call, and is read, taken back and moved between devices. The witness is given
/// only the changes that the subject accepts. If the rest leave no trace, both end with the same bytes.
class Sequence {
public:
    Sequence(std::uint32_t seed, const DeviceOptions& witness, const DeviceOptions& subject, Tally& tally)
        : dice_(seed),
          calls_(some_features(dice_)),
          devices_{witness, subject},
          witness_({.device = witness}),
          subject_({.device = subject, .memory = cramped}),
          tally_(tally) {
        for (World* world : {&witness_, &subject_}) prepare_for_monkeys(*world);
        subject_.start_recording({.hash_every = 5});
    }

    Ending play(int length) {
        for (int place = 1; place <= length && !testing::Test::HasFailure(); ++place) {
            SCOPED_TRACE(testing::Message() << "call " << place);
            if (change().starts_with("step") && has_run_away(witness_)) {
                EXPECT_TRUE(has_run_away(subject_));
                return Ending::RanAway;
            }
            if (dice_.one_in(8)) attempt(draw(reads_, dice_), any_seed(), any_temper());
            if (dice_.one_in(60)) disturb();
            if (place % 50 == 0 || place == length) compare();
        }
        check_recording();
        return Ending::Compared;
    }

private:
    static constexpr MemoryOptions cramped = {.pairs = 1, .contacts = 1};

    std::uint32_t any_seed() { return std::uint32_t(dice_.below(1u << 30u)); }
    Temper any_temper() { return dice_.one_in(3) ? Temper::Hostile : Temper::Mild; }

    bool attempt(const Call& call, std::uint32_t seed, Temper temper) {
        try {
            Monkey monkey(subject_, seed, temper);
            call.make(monkey);
            ++tally_[call.name].accepted;
            return true;
        } catch (const Error& error) {
            EXPECT_TRUE(error.code() == ErrorCode::InvalidArgument || error.code() == ErrorCode::StaleHandle)
                << call.name << ": " << error.what();
            ++tally_[call.name].refused;
            return false;
        }
    }

    /// Returns the name of the call, if it was accepted.
    std::string_view change() {
        const Call& call = draw(calls_, dice_);
        const std::uint32_t seed = any_seed();
        const Temper temper = any_temper();
        if (!attempt(call, seed, temper)) return {};
        Monkey monkey(witness_, seed, temper);
        EXPECT_NO_THROW(call.make(monkey)) << call.name;
        return call.name;
    }

    void take_a_detour() {
        for (int i = 0; i < 8; ++i) attempt(draw(calls_, dice_), any_seed(), Temper::Mild);
        // What is not finite has other bits on each device, and so cannot be replayed.
        if (subject_.is_recording() && subject_.stats().diverged) std::ignore = subject_.stop_recording();
    }

    void disturb() {
        if (dice_.one_in(3)) {
            const Checkpoint checkpoint = subject_.checkpoint();
            take_a_detour();
            return subject_.restore(checkpoint);
        }
        const Snapshot snapshot = reloaded(subject_.snapshot());
        if (dice_.one_in(2)) {
            take_a_detour();
            return subject_.restore(snapshot);
        }
        check_recording();
        subject_ = World(snapshot, devices_[dice_.one_in(4) ? 0 : 1], cramped);
        subject_.start_recording();
    }

    void compare() {
        ASSERT_TRUE(is_valid(subject_));
        ASSERT_EQ(subject_.hash(), witness_.hash());
        ASSERT_TRUE(are_equal(subject_.snapshot().bytes(), witness_.snapshot().bytes()));
    }

    void check_recording() {
        if (!subject_.is_recording()) return;
        Replay replay(Recording::from_bytes(subject_.stop_recording().bytes()), devices_[0]);
        EXPECT_FALSE(replay.run());
        EXPECT_EQ(replay.world().hash(), subject_.hash());
    }

    Dice dice_;
    Calls calls_, reads_ = reads();
    DeviceOptions devices_[2];
    World witness_, subject_;
    Tally& tally_;
};

/// `CAIRN_TEST_SEEDS=first-last` asks for others.
std::pair<std::uint32_t, std::uint32_t> seeds_up_to(int usual) {
    const char* text = std::getenv("CAIRN_TEST_SEEDS");
    if (text == nullptr) return {1, usual};
    const std::string range = text;
    return {std::stoul(range), std::stoul(range.substr(range.find('-') + 1))};
}

Tally play_sequences(int count, int length, const DeviceOptions& witness, const DeviceOptions& subject) {
    Tally tally;
    const auto [first, last] = seeds_up_to(count);
    std::uint32_t runaways = 0;
    for (std::uint32_t seed = first; seed <= last && !testing::Test::HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        EXPECT_NO_THROW(runaways += Sequence(seed, witness, subject, tally).play(length) == Ending::RanAway);
    }
    std::cout << runaways << " of " << last - first + 1 << " sequences ran away\n";
    EXPECT_LE(runaways, 2 + (last - first) / 100);
    return tally;
}

TEST_P(Sequences, RefusalsReadsRestoresAndDevicesLeaveNoTrace) {
    const DeviceOptions own = {.kind = kind(), .threads = 1};
    const DeviceOptions witness = kind() == DeviceKind::WebGpu ? own : cpu(1, 1);
    Tally tally = play_sequences(sized(1, 100, 1000), sized(100, 200, 200), witness, own);
    if (software() || HasFailure() || std::getenv("CAIRN_TEST_SEEDS") != nullptr) return;
    for (const Call& call : all_features()) {
        EXPECT_GT(tally[call.name].accepted, 0) << call.name;
        if (call.name != std::string("take_events")) {
            EXPECT_GT(tally[call.name].refused, 0) << call.name;
        }
    }
}

TEST(CpuSequences, ThreadsAndLanesLeaveNoTrace) { play_sequences(8, 200, cpu(1, 4), cpu(3, 16)); }

/// Such values may well wreck a world's motion. They must not wreck the process, nor the way back.
TEST_P(Sequences, AWorldIsRestoredAfterAbsurdValues) {
    if (kind() == DeviceKind::WebGpu) GTEST_SKIP() << "WGSL may take every value to be finite";
    const auto [first, last] = seeds_up_to(sized(1, 40, 400));
    for (std::uint32_t seed = first; seed <= last && !HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Dice dice(seed);
        const Calls calls = some_features(dice), looks = reads();
        World world({.device = {.kind = kind(), .threads = 1}, .memory = {.max_bytes = 64 << 20}});
        prepare_for_monkeys(world);
        const auto play = [&](int length, Temper temper) {
            for (int i = 0; i < length; ++i) {
                Monkey monkey(world, std::uint32_t(dice.below(1u << 30u)), temper);
                try {
                    draw(dice.one_in(8) ? looks : calls, dice).make(monkey);
                } catch (const Error& error) {
                    ASSERT_NE(error.code(), ErrorCode::DeviceLost) << error.what();
                    ASSERT_NE(error.code(), ErrorCode::DeviceFailure) << error.what();
                }
            }
        };
        play(60, Temper::Mild);
        if (world.stats().diverged) continue;
        const Snapshot sane = world.snapshot();
        play(120, Temper::Absurd);
        world.restore(sane);
        World fresh(sane, cpu());
        for (World* each : {&world, &fresh}) run(*each, 3 * dt);
        EXPECT_EQ(world.hash(), fresh.hash());
    }
}

}  // namespace
}  // namespace cairn::test
