/// A world does the same whatever its place, its neighbours and its past.
#include <deque>

#include "edits/event_audit.hpp"
#include "edits/vandal.hpp"
#include "rigs.hpp"

namespace cairn::test {
namespace {

class Independence : public EnsembleTest {};
CAIRN_TEST_ON_EVERY_DEVICE(Independence);

void add_tumblers(World& world, std::uint32_t seed, int count) {
    Dice dice(seed);
    add_pen(world, 2);
    for (int i = 0; i < count; ++i)
        world.add_body(dice.body(dice.vector(1) + (2 + 0.6f * float(i)) * y_axis));
}

// slot-independent
TEST_P(Independence, OfTheSlotAndOfTheOthersContents) {
    const int steps = sized(15, 600, 600);
    World alone = make_world();
    add_tumblers(alone, 1, 20);
    const Snapshot start = alone.snapshot();
    run_steps(alone, steps);

    World filler = make_world();
    add_floor(filler);
    add_stack(filler, 2, 0.5f, y_axis);
    for (const std::uint32_t size : {2u, 63u, 64u, 65u, 8192u}) {
        if (software() && size != 2 && size != 65) continue;
        if (size > 65 && kind() == DeviceKind::Cpu && !large_tests_wanted()) continue;
        Ensemble ensemble = copies(filler, int(size));
        if (size > 4) {
            World busy = ensemble.world(1);
            const Vandal every_feature(busy, 3, 12);
        }
        const std::vector<std::uint32_t> slots = {0, size / 2, size - 1};
        for (const std::uint32_t slot : slots) ensemble.world(slot).restore(start);
        const Checkpoint checkpoint = ensemble.checkpoint();
        for (int repeat = 0; repeat < sized(1, 3, 3); ++repeat) {
            ensemble.restore(checkpoint);
            run(ensemble, steps);
            const std::vector<std::uint64_t> hashes = ensemble.hashes();
            for (const std::uint32_t slot : slots)
                EXPECT_EQ(hashes[slot], alone.hash()) << slot << " of " << size;
        }
    }
}

/// A world of an ensemble and a lone one, which get the same edits.
struct Twins {
    Twins(World in_ensemble, World alone, std::uint32_t seed, int count)
        : member(std::move(in_ensemble)),
          lone(std::move(alone)),
          of_member(member, seed, count),
          of_lone(lone, seed, count) {}

    template <class Edit>
    void edit_both(const Edit& edit) {
        edit(member);
        edit(lone);
    }

    World member, lone;
    Vandal of_member, of_lone;
    EventAudit member_events, lone_events;
    bool paused = false;
};

TEST_P(Independence, UnderRandomEditsPausesAndGrowth) {
    constexpr std::uint32_t worlds = 5;
    for (std::uint32_t seed = 0; seed < std::uint32_t(sized(1, 3, 8)) && !HasFailure(); ++seed) {
        Ensemble ensemble = copies(make_world(), worlds, {.pairs = 1, .contacts = 1, .events = 8192});
        // Publishing must change nothing.
        if (seed % 2 == 1) std::ignore = ensemble.array(Field::Steps);
        std::deque<Twins> all;
        for (std::uint32_t w = 0; w < worlds; ++w) {
            Twins& twins = all.emplace_back(ensemble.world(w), make_world(), 10 * seed + w, 4 + 14 * int(w));
            const Settings own = {.gravity = {0, -5 - float(w), 0}, .contact_hertz = 20 + 5 * float(w)};
            twins.edit_both([&](World& world) { world.set_settings(own); });
        }

        Dice dice(seed);
        for (int round = 1; round <= sized(6, 120, 300) && !HasFailure(); ++round) {
            SCOPED_TRACE(testing::Message() << "seed " << seed << ", round " << round);
            for (std::uint32_t w = 0; w < worlds; ++w) {
                Twins& twins = all[w];
                for (std::size_t edits = dice.below(4); edits != 0; --edits) {
                    twins.of_member.edit();
                    twins.of_lone.edit();
                }
                if (dice.one_in(20)) twins.edit_both([](World& world) { world.shift_origin({0.01f, 0, 0}); });
                if (dice.one_in(twins.paused ? 3 : 10)) twins.paused = !twins.paused;
                twins.paused ? ensemble.pause(w) : ensemble.resume(w);
            }
            const int steps = round % 40 == 20 ? 150 : 1;
            run(ensemble, steps);
            for (Twins& twins : all) {
                if (!twins.paused) run_steps(twins.lone, steps);
                if (round % 3 != 0) continue;
                EXPECT_EQ(twins.member.hash(), twins.lone.hash());
                EXPECT_TRUE(is_valid(twins.member));
                twins.member_events.record(twins.member.take_events());
                twins.lone_events.record(twins.lone.take_events());
            }
        }
        for (const Twins& twins : all)
            EXPECT_TRUE(twins.member_events.transcript() == twins.lone_events.transcript());
        EXPECT_GT(ensemble.stats().repeated_steps, 0u);
    }
}

// reset-after-nan
TEST_P(Independence, OfAWorldThatIsSpoiltAndOfAnOldEpisode) {
    const int worlds = sized(12, 256, 256);
    World fresh = make_world();
    const Yard yard(fresh);
    Ensemble clean = copies(fresh, worlds);
    Ensemble spoilt = copies(fresh, worlds);
    for (Ensemble* ensemble : {&clean, &spoilt}) {
        for (std::uint32_t w = 0; w < ensemble->size(); ++w)
            ensemble->world(w).apply_impulse(yard.cubes[7], {float(w), 0, 100});
        run(*ensemble, 60);
    }

    Table<float> states(spoilt, Field::BodyStates);
    states.at(7, yard.cubes[2], 1) = std::numeric_limits<float>::quiet_NaN();
    states.write();
    run(clean, 30);
    run(spoilt, 30);
    for (std::uint32_t w = 0; const WorldStatus& status : spoilt.statuses()) {
        EXPECT_EQ(status.failure, w == 7 ? Failure::NotFinite : Failure::None);
        EXPECT_EQ(status.steps, w++ == 7 ? 60u : 90u);
    }

    spoilt.reset(7);
    reset_by_mask(spoilt, {8});
    const Ray down = {{0.6f, 5, 0}, -1 * y_axis};
    for (const std::uint32_t w : {7u, 8u}) {
        const World world = spoilt.world(w);
        EXPECT_EQ(world.states(yard.cubes), fresh.states(yard.cubes));
        EXPECT_EQ(Queries(world).all(down), Queries(fresh).all(down));
        EXPECT_TRUE(world.contacts().empty());
        EXPECT_EQ(world.state(yard.hinge).force, Vec3{});
        EXPECT_EQ(Table<float>(spoilt, Field::BodyStates).at(w, yard.cubes[2], 1), 0.3f);
        EXPECT_EQ(spoilt.status(w).failure, Failure::None);
    }
    for (int step = 0; step < sized(10, 120, 120) && !HasFailure(); ++step) {
        fresh.step(dt);
        clean.step(dt);
        spoilt.step(dt);
        std::vector<std::uint64_t> expected = clean.hashes();
        expected[7] = expected[8] = fresh.hash();
        EXPECT_EQ(spoilt.hashes(), expected) << "step " << step;
    }
}

TEST_P(Independence, OfAWorldThatDiverges) {
    World alone = make_world();
    const Yard yard(alone);
    Ensemble ensemble = copies(alone, 3);
    run(ensemble, 10);
    World doomed = ensemble.world(1);
    doomed.set_mass(yard.cubes[0], {.mass = 1e-30f});
    doomed.apply_force(yard.cubes[0], {1e15f, 0, 0});
    run(ensemble, 10);
    run_steps(alone, 20);
    EXPECT_EQ(ensemble.status(1).failure, Failure::NotFinite);
    EXPECT_EQ(ensemble.status(1).steps, 11u);
    EXPECT_EQ(ensemble.world(2).hash(), alone.hash());

    reset_by_mask(ensemble, {1});
    run(ensemble, 20);
    EXPECT_EQ(doomed.hash(), alone.hash());
}

/// Sixty cubes just above the floor.
void add_crowd(World& world) {
    for (int i = 0; i < 60; ++i)
        world.add_body({.position = {10 + float(i), 0.2f, 0}, .colliders = {cube(0.2f)}});
}

TEST_P(Independence, OfAWorldThatRunsOutOfRoom) {
    World alone = make_world();
    const Yard yard(alone);
    Ensemble fixed = copies(alone, 3, {.pairs = 200, .contacts = 40, .grow = false});
    Ensemble probe = copies(alone, 3, {.pairs = 200, .contacts = 40, .max_bytes = 1u << 30u});
    for (Ensemble* ensemble : {&fixed, &probe}) {
        World crowded = ensemble->world(1);
        add_crowd(crowded);
    }
    const std::uint64_t bytes = probe.world(0).stats().memory_bytes;
    Ensemble capped = copies(alone, 3, {.pairs = 200, .contacts = 40, .max_bytes = bytes});
    World crowded = capped.world(1);
    add_crowd(crowded);

    run_steps(alone, 30);
    for (Ensemble* ensemble : {&fixed, &capped}) {
        run(*ensemble, 30);
        const WorldStatus status = ensemble->status(1);
        EXPECT_EQ(status.failure, Failure::OutOfContacts);
        EXPECT_GE(status.needed, 60u);
        EXPECT_LT(status.steps, 30u);
        EXPECT_TRUE(is_valid(ensemble->world(1)));
        for (const std::uint32_t w : {0u, 2u}) EXPECT_EQ(ensemble->world(w).hash(), alone.hash());

        ensemble->reset(1);
        run(*ensemble, 30);
        EXPECT_EQ(ensemble->world(1).hash(), alone.hash());
    }
    run(probe, 30);
    EXPECT_EQ(probe.stats().failed_worlds, 0u);
}

TEST_P(Independence, OfSizeWhenWorldsAreLarge) {
    World alone = make_world();
    add_floor(alone);
    const int side = sized(6, 36, 36);
    for (int x = 0; x < side; ++x) {
        for (int z = 0; z < side; ++z) add_stack(alone, 2, 0.5f, {0.51f * float(x), 0.1f, 0.51f * float(z)});
    }
    Ensemble ensemble = copies(alone, 2);
    run(ensemble, 66);
    run_steps(alone, 66);
    EXPECT_EQ(ensemble.hashes(), std::vector(2, alone.hash()));
    const Ray across = {{-1, 0.2f, 0.51f}, x_axis};
    EXPECT_EQ(Queries(ensemble.world(1)).all(across).size(), std::size_t(side));
}

/// With one lane, and on CUDA, one kernel solves a whole world. It stores the contacts unless a body is fast.
TEST_P(Independence, OfHowTheSolverIsScheduled) {
    World alone = make_world(sleepless);
    const Yard yard(alone);
    add_stack(alone, 1, 0.5f, {20, 0, 0}, {.mass = 1});
    add_stack(alone, 1, 0.5f, {20, 0.5f, 0}, {.mass = 200});
    alone.add_body({.position = {-20, 8, 0}, .linear_velocity = {0, -100, 0}, .colliders = {ball(0.1f)}});
    DeviceOptions scalar = options();
    scalar.lanes = 1;
    Ensemble ensemble(alone, 64, {.device = scalar});
    run(ensemble, sized(10, 60, 60));
    run_steps(alone, sized(10, 60, 60));
    EXPECT_GT(alone.stats().braced, 0u);
    EXPECT_EQ(ensemble.hashes(), std::vector(64, alone.hash()));
}

TEST(EnsembleDevices, GiveTheSameBits) {
    const auto hashes_on = [](const DeviceOptions& device) {
        Ensemble ensemble(World({.device = {.kind = DeviceKind::Cpu}}), 64, {.device = device});
        for (std::uint32_t w = 0; w < ensemble.size(); ++w) {
            World world = ensemble.world(w);
            const Vandal every_feature(world, w, 10);
        }
        run(ensemble, 60);
        return ensemble.hashes();
    };
    const std::vector<std::uint64_t> expected =
        hashes_on({.kind = DeviceKind::Cpu, .threads = 1, .lanes = 1});
    EXPECT_EQ(hashes_on({.kind = DeviceKind::Cpu, .threads = 3, .lanes = 8}), expected);
    if (!device_info(DeviceKind::Cuda).available)
        GTEST_SKIP() << "only the CPU was compared: there is no CUDA";
    EXPECT_EQ(hashes_on({.kind = DeviceKind::Cuda}), expected);
}

}  // namespace
}  // namespace cairn::test
