/// Each allocation of random calls fails in turn.
#include "shortage.hpp"
#include "monkey.hpp"
#include "snapshots/support.hpp"

namespace cairn::test {
namespace {

enum class Outcome { Done, Refused, Starved };

Outcome attempt(const Call& call, World& world, std::uint32_t seed, Heap heap = Heap::Device,
                std::size_t granted = SIZE_MAX) {
    Monkey monkey(world, seed, Temper::Mild);
    try {
        const Shortage shortage(heap, granted);
        call.make(monkey);
        return Outcome::Done;
    } catch (const Error& error) {
        return error.code() == ErrorCode::OutOfMemory ? Outcome::Starved : Outcome::Refused;
    } catch (const std::bad_alloc&) {
        EXPECT_EQ(heap, Heap::Host) << call.name;
        return Outcome::Starved;
    }
}

World pen_on_cpu() {
    World world({.device = cpu(), .memory = {.pairs = 1, .contacts = 1}});
    prepare_for_monkeys(world);
    return world;
}

TEST(Shortages, ACallThatTheDeviceHasNoMemoryForChangesNothing) {
    int starved = 0;
    for (std::uint32_t seed = 1; seed <= 30 && !HasFailure(); ++seed) {
        Dice dice(seed);
        const Calls changes = some_features(dice), looks = reads();
        World subject = pen_on_cpu(), witness = pen_on_cpu();
        for (std::uint32_t place = 0; place < 150 && !HasFailure(); ++place) {
            const Call& call = draw(dice.one_in(8) ? looks : changes, dice);
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", call " << place << ": " << call.name);
            const std::uint32_t own_seed = 1000 * seed + place;
            std::size_t granted = 0;
            while (attempt(call, subject, own_seed, Heap::Device, granted) == Outcome::Starved) ++granted;
            attempt(call, witness, own_seed);
            starved += int(granted);
            if (granted == 0) continue;
            EXPECT_TRUE(are_equal(subject.snapshot().bytes(), witness.snapshot().bytes()));
        }
        EXPECT_TRUE(is_valid(subject));
    }
    EXPECT_GT(starved, 1000);
}

TEST(Shortages, AfterTheHostHadNoMemoryARestoreMendsTheWorld) {
    int starved = 0;
    for (std::uint32_t seed = 1; seed <= 4 && !HasFailure(); ++seed) {
        Dice dice(seed);
        const Calls changes = some_features(dice), looks = reads();
        World subject = pen_on_cpu(), witness = pen_on_cpu();
        for (std::uint32_t place = 0; place < 100 && !HasFailure(); ++place) {
            const Call& call = draw(dice.one_in(8) ? looks : changes, dice);
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", call " << place << ": " << call.name);
            const std::uint32_t own_seed = 1000 * seed + place;
            const Snapshot before = subject.snapshot();
            for (std::size_t granted = 0;
                 attempt(call, subject, own_seed, Heap::Host, granted) == Outcome::Starved;
                 granted += 1 + dice.below(1 + granted / 4)) {
                subject.restore(before);
                ++starved;
            }
            attempt(call, witness, own_seed);
            EXPECT_TRUE(are_equal(subject.snapshot().bytes(), witness.snapshot().bytes()));
        }
        EXPECT_TRUE(is_valid(subject));
    }
    EXPECT_GT(starved, 1000);
}

TEST(Shortages, ASaveThatTheHostHasNoMemoryForLeavesTheOldFile) {
    const Scratch folder;
    const std::filesystem::path path = folder / "world.snapshot";
    const Snapshot old = make_samples().snapshot, fresh = old.with_notes("newer");
    old.save(path);
    std::size_t granted = 0;
    for (;; ++granted) {
        try {
            const Shortage shortage(Heap::Host, granted);
            fresh.save(path);
            break;
        } catch (const std::bad_alloc&) {
            ASSERT_EQ(Snapshot::load(path).notes(), old.notes());
            ASSERT_EQ(folder.file_count(), 1);
        }
    }
    EXPECT_GT(granted, 5u);
    EXPECT_EQ(Snapshot::load(path).notes(), "newer");
}

}  // namespace
}  // namespace cairn::test
