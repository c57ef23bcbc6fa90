/// Snapshots, checkpoints and recordings at random moments, amid random edits of every kind.
#include <optional>

#include "edits/vandal.hpp"
#include "support.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(HistoryFuzz);

struct Script {
    std::uint32_t seed = 0;
    int bodies = 30;
    int rounds = 150;
    int pause = 70;  ///< Steps without an edit, now and then, in which bodies fall asleep.
    std::uint32_t events = 20'000;
};

/// Two vandals with one seed edit two worlds alike. One world runs on unbroken. The other is for ever taken
/// back from detours, and moved between the devices, and must end each round with the same bytes.
class Twins {
public:
    Twins(const Script& script, std::vector<DeviceOptions> devices)
        : script_(script),
          devices_(std::move(devices)),
          dice_(script.seed),
          unbroken_({.device = devices_.front(), .memory = {.events = script.events}}),
          restless_({.device = devices_.back(), .memory = any_memory()}),
          first_(unbroken_, script.seed, script.bodies),
          second_(restless_, script.seed, script.bodies) {}

    void play() {
        for (int round = 1; round <= script_.rounds && !testing::Test::HasFailure(); ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << script_.seed << ", round " << round);
            play_round(round);
        }
        check_recording();
        EXPECT_GT(replayed_steps_, 0u);
    }

    [[nodiscard]] int overflows() const { return overflows_; }

private:
    void play_round(int round) {
        for (int edit = 0; edit < round % 4 * script_.bodies / 15; ++edit) {
            first_.edit();
            second_.edit();
            if (dice_.one_in(std::size_t(script_.bodies / 3))) disturb();
        }
        for (World* world : {&unbroken_, &restless_}) {
            for (int step = 0; step < (round % 50 == 25 ? script_.pause : 1); ++step) world->step(dt);
            if (round % 20 == 0) world->shift_origin((round % 40 == 0 ? 0.3f : -0.3f) * heading(1));
        }
        if (dice_.one_in(3) || round % 50 == 25) disturb();
        if (dice_.one_in(4)) {
            const Events events = take_plain_events(unbroken_);
            overflows_ += events.lost ? 1 : 0;
            EXPECT_TRUE(take_plain_events(restless_) == events);
        }
        ASSERT_EQ(restless_.hash(), unbroken_.hash());
        ASSERT_TRUE(are_equal(restless_.snapshot().bytes(), unbroken_.snapshot().bytes()));
    }

    MemoryOptions any_memory() {
        const std::uint32_t room = dice_.one_in(2) ? 1 : std::uint32_t(dice_.below(3000));
        return {.pairs = room, .contacts = room, .events = script_.events};
    }

    void take_a_detour() {
        Vandal other = second_;
        for (std::size_t i = dice_.below(6); i != 0; --i) {
            for (int edit = 0; edit < 4; ++edit) other.edit();
            if (!dice_.one_in(4)) restless_.step(dt);
        }
        if (dice_.one_in(2)) (void)restless_.take_events();
    }

    void disturb() {
        const std::uint64_t hash = unbroken_.hash();
        const Snapshot snapshot = dice_.one_in(2) ? restless_.snapshot() : reloaded(restless_.snapshot());
        if (dice_.one_in(3)) {
            const Checkpoint checkpoint = restless_.checkpoint();
            take_a_detour();
            restless_.restore(checkpoint);
        } else if (dice_.one_in(3)) {
            check_recording();
            restless_ = World(snapshot, devices_[dice_.below(devices_.size())], any_memory());
        } else {
            take_a_detour();
            restless_.restore(snapshot);
        }
        second_.renew_handles();
        EXPECT_EQ(restless_.hash(), hash);
        EXPECT_TRUE(is_valid(restless_));
        if (!restless_.is_recording() && dice_.one_in(2))
            restless_.start_recording({.hash_every = 1 + std::uint32_t(dice_.below(3))});
    }

    void check_recording() {
        if (!restless_.is_recording()) return;
        Replay replay(Recording::from_bytes(restless_.stop_recording().bytes()), devices_.front());
        EXPECT_FALSE(replay.run());
        EXPECT_EQ(replay.world().hash(), restless_.hash());
        replayed_steps_ += replay.steps_replayed();
    }

    Script script_;
    std::vector<DeviceOptions> devices_;
    Dice dice_;
    World unbroken_, restless_;
    Vandal first_, second_;
    std::uint64_t replayed_steps_ = 0;
    int overflows_ = 0;
};

TEST_P(HistoryFuzz, AWorldThatIsTakenBackAndMovedEqualsAnUnbrokenOne) {
    for (std::uint32_t seed = 0; seed < std::uint32_t(sized(1, 3, 12)) && !HasFailure(); ++seed) {
        Twins({.seed = seed, .rounds = sized(12, 150, 300)}, {{.kind = kind(), .threads = 1}}).play();
    }
}

TEST(CpuHistoryFuzz, ThreadsLanesAndBufferSizesLeaveNoTraceInTheBytes) {
    Twins({.seed = 7, .bodies = 400, .rounds = 30, .pause = 40, .events = 200'000},
          {cpu(1, 1), cpu(1, 16), cpu(2, 8), cpu(3, 4)})
        .play();
}

TEST(CpuHistoryFuzz, TheSameStepsLoseTheirEvents) {
    Twins twins({.seed = 8, .events = 40}, {cpu(1, 1), cpu(2)});
    twins.play();
    EXPECT_GT(twins.overflows(), 3);
}

TEST(CudaHistoryFuzz, ARunMovesBetweenCudaAndTheCpu) {
    const DeviceInfo& cuda = device_info(DeviceKind::Cuda);
    if (!cuda.available) GTEST_SKIP() << cuda.description;
    for (const Script& script : {Script{.seed = 1}, Script{.seed = 8, .events = 40},
                                 Script{.seed = 2, .bodies = 1000, .rounds = 30, .events = 500'000}})
        Twins(script, {cpu(), cpu(3, 4), {.kind = DeviceKind::Cuda}, {.kind = DeviceKind::Cuda}}).play();
}

}  // namespace
}  // namespace cairn::test
