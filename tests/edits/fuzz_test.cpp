/// Every feature and every edit at once, in seeded random order.
#include <algorithm>

#include "event_audit.hpp"
#include "vandal.hpp"

namespace cairn::test {
namespace {

CAIRN_WORLD_SUITE(Fuzz);

struct Script {
    std::uint32_t seed = 0;
    int bodies = 30;
    int rounds = 250;
    int pause = 90;        ///< Steps without an edit, now and then, in which bodies fall asleep.
    bool watched = false;  ///< Reads between all edits, and checks every round.
};

struct Outcome {
    std::uint64_t hash = 0;
    EventAudit audit;
};

constexpr MemoryOptions smallest{.pairs = 1, .contacts = 1};
constexpr MemoryOptions ample{.pairs = 50'000, .contacts = 20'000};

Outcome play(const DeviceOptions& device, MemoryOptions memory, const Script& script) {
    memory.events = std::uint32_t(400 * script.bodies);
    World world({.device = device, .memory = memory});
    Vandal vandal(world, script.seed, script.bodies);
    Outcome outcome;
    for (int round = 1; round <= script.rounds && !testing::Test::HasFailure(); ++round) {
        SCOPED_TRACE(testing::Message() << "seed " << script.seed << ", round " << round);
        for (int edit = 0; edit < round % 4 * script.bodies / 20; ++edit) {
            vandal.edit();
            if (!script.watched) continue;
            (void)world.states(vandal.bodies());
            (void)world.contacts();
            (void)world.overlaps();
            outcome.audit.record(world.take_events());
        }
        for (int step = 0; step < (round % 50 == 25 ? script.pause : 1); ++step) world.step(dt);
        if (script.watched || round % 20 == 0) outcome.audit.record(world.take_events());
        if (round % 20 == 0) world.shift_origin((round % 40 == 0 ? 0.3f : -0.3f) * heading(1));
        if (!script.watched) continue;
        EXPECT_TRUE(is_valid(world));
        outcome.audit.expect_to_match(world);
    }
    for (const BodyState& state : world.states(vandal.bodies())) EXPECT_LT(length(state.pose.position), 1e4);
    outcome.audit.record(world.take_events());
    outcome.hash = world.hash();
    return outcome;
}

void expect_equal(const Outcome& actual, const Outcome& expected) {
    EXPECT_EQ(actual.hash, expected.hash);
    ASSERT_EQ(actual.audit.transcript().size(), expected.audit.transcript().size());
    for (const auto& [list, lines] : expected.audit.transcript()) {
        const std::vector<std::string>& others = actual.audit.transcript().at(list);
        const auto [line, other] = std::ranges::mismatch(lines, others);
        EXPECT_EQ(other == others.end() ? "no more" : *other, line == lines.end() ? "no more" : *line)
            << list;
    }
}

DeviceOptions cpu(std::uint32_t threads, std::uint32_t lanes = 0) {
    return {.kind = DeviceKind::Cpu, .threads = threads, .lanes = lanes};
}

TEST_P(Fuzz, InvariantsHoldAndNeitherReadsNorBufferSizesChangeAnything) {
    const DeviceOptions device{.kind = kind(), .threads = 1};
    for (std::uint32_t seed = 0; seed < std::uint32_t(sized(1, 3, 12)) && !HasFailure(); ++seed) {
        SCOPED_TRACE(testing::Message() << "seed " << seed);
        Script script{
            .seed = seed, .rounds = sized(40, 250, 500), .pause = sized(10, 90, 90), .watched = true};
        const Outcome watched = play(device, smallest, script);
        script.watched = false;
        for (const MemoryOptions& memory : {smallest, ample}) {
            if (!HasFailure()) expect_equal(play(device, memory, script), watched);
        }
    }
}

TEST(CpuFuzz, ThreadsAndLanesChangeNothing) {
    const Script script{.bodies = 400, .rounds = 40, .pause = 40};
    const Outcome expected = play(cpu(1, 1), smallest, script);
    EXPECT_EQ(expected.audit.transcript().size(), 7u) << "some kind of event never happened";
    for (const DeviceOptions& device : {cpu(1, 16), cpu(2, 8), cpu(3, 4)}) {
        SCOPED_TRACE(testing::Message() << device.threads << " threads, " << device.lanes << " lanes");
        expect_equal(play(device, smallest, script), expected);
    }
}

TEST(CudaFuzz, MatchesTheCpu) {
    const DeviceInfo& cuda = device_info(DeviceKind::Cuda);
    if (!cuda.available) GTEST_SKIP() << cuda.description;
    for (const Script& script : {Script{.seed = 1}, Script{.seed = 2, .bodies = 1000, .rounds = 60}})
        expect_equal(play({.kind = DeviceKind::Cuda}, smallest, script), play(cpu(0), ample, script));
}

}  // namespace
}  // namespace cairn::test
