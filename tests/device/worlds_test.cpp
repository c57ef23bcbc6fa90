#include <algorithm>
#include <cairn/error.hpp>
#include <cstring>
#include <numeric>

#include "checks.hpp"
#include "device/world_view.hpp"
#include "support/buffer.hpp"
#include "support/devices.hpp"

namespace cairn::core {
namespace {

using test::Buffer;
using Words = std::vector<u32>;

Words counted(Words items, u32 words_per_item = 1) {
    items.insert(items.begin(), u32(items.size()) / words_per_item);
    return items;
}

Words first_worlds(u32 count) {
    Words worlds(count);
    std::iota(worlds.begin(), worlds.end(), 0);
    return worlds;
}

bool holds(const Words& worlds, u32 world) { return std::ranges::count(worlds, world) > 0; }

/// Gives each part random words of its own, and returns them.
template <class T>
std::vector<Words> fill(Device& device, const Buffer<T>& buffer, u32 words, u32 worlds, u32 seed = 0) {
    std::vector<Words> parts;
    for (u32 world = 0; world < worlds; ++world) {
        parts.push_back(random_words(words, seed + world));
        device.write(buffer.handle(), 0, std::as_bytes(std::span(parts.back())), world);
    }
    return parts;
}

Words resized(Words words, std::size_t size) {
    words.resize(size);
    return words;
}

class ManyWorlds : public test::OnEveryDevice {};
CAIRN_TEST_ON_EVERY_DEVICE(ManyWorlds);

TEST_P(ManyWorlds, RunInOrderAndOnlyIfListedWhateverWasExpected) {
    constexpr u32 worlds = 9;
    for (const u32 count : {1u, 37u, 20'011u}) {
        for (const Words& listed : {Words{}, Words{4}, Words{8, 0, 3, 5, 1}}) {
            for (const u32 expected : {0u, 1u << 20u}) {
                const Buffer<u32> a(device(), count, worlds);
                const Buffer<u32> b(device(), count, worlds);
                const Buffer<u32> list(device(), counted(listed));
                std::vector<Words> parts = fill(device(), a, count, worlds);

                Pass pass;
                pass.run_in({.list = list.span(), .expected = expected});
                pass.for_each(count, Mirror{a.span(), b.span(), count});
                pass.for_each(expected, Mirror{b.span(), a.span(), count});
                const std::unique_ptr<Program> program = device().compile(pass);
                device().run(pass);
                program->run();

                Words spare(count);
                for (const u32 world : listed) {
                    for (u32 round = 0; round < 4; ++round) {
                        for (u32 i = 0; i < count; ++i)
                            Mirror{{parts[world].data()}, {spare.data()}, count}(i);
                        parts[world].swap(spare);
                    }
                }
                for (u32 world = 0; world < worlds; ++world)
                    ASSERT_EQ(a.read(world), parts[world]) << count << " items, world " << world;
            }
        }
    }
}

TEST_P(ManyWorlds, EachHasASizeOfItsOwn) {
    constexpr u32 worlds = 6;
    constexpr u32 count = 700;
    const Buffer<u32> kept(device(), count, worlds);
    const Buffer<Atomic> kept_count(device(), 1, worlds);
    const Buffer<u32> words(device(), count, worlds);
    const Buffer<u32> list(device(), counted(first_worlds(worlds)));

    Pass pass;
    for (u32 world = 1; world < worlds; ++world) {
        pass.run_in({.only = world});
        pass.for_each(count, KeepMultiples{kept.span(), kept_count.span(), count, world});
    }
    pass.run_in({.list = list.span(), .expected = worlds});
    pass.for_each(count, NegateKept{kept.span(), kept_count.span(), words.span()});
    device().run(pass);

    for (u32 world = 0; world < worlds; ++world) {
        Words expected(count);
        for (u32 i = 0; world > 0 && i < count; i += world) expected[i] = none;
        EXPECT_EQ(words.read(world), expected) << world;
    }
}

TEST_P(ManyWorlds, EachGetsAGroupForEachItem) {
    constexpr u32 worlds = 7;
    constexpr u32 runs = 5;
    constexpr u32 length = 300;
    const Words listed = {6, 2, 3};
    const Buffer<u32> list(device(), counted(listed));
    const Buffer<u32> words(device(), runs * length, worlds);
    const std::vector<Words> parts = fill(device(), words, runs * length, worlds);

    for (const u32 width : {0u, 1u, 28u, 100u, 5000u}) {
        for (const u32 expected_size : {1u, runs}) {
            const Buffer<u32> sums(device(), runs, worlds);
            Pass pass;
            pass.run_in({.list = list.span(), .expected = 1, .width = width});
            pass.for_each(expected_size, SumRuns{words.span(), sums.span(), runs, length});
            device().run(pass);

            for (u32 world = 0; world < worlds; ++world) {
                Words expected(runs);
                for (u32 i = 0; holds(listed, world) && i < runs * length; ++i)
                    expected[i / length] += parts[world][i];
                ASSERT_EQ(sums.read(world), expected) << "world " << world << ", width " << width;
            }
        }
    }
}

TEST_P(ManyWorlds, RecordsGetTheBitsOfALoneWorld) {
    constexpr u32 worlds = 5;
    constexpr u32 count = 43;
    const Buffer<u32> list(device(), counted({3, 1}));
    Buffer<Calculation> calculations(device(), count, worlds);
    Buffer<Particle<float>> particles(device(), count, worlds);
    const std::vector<Calculation> given = make_calculations(count);
    const std::vector<Particle<float>> start(count, {{0.3f, 0.7f, 1.1f}, 0, {}, 0.9f});
    for (u32 world = 0; world < worlds; ++world) {
        calculations.write(given, 0, world);
        particles.write(start, 0, world);
    }

    Pass pass;
    for (const Worlds& where : {Worlds{}, Worlds{.only = 4}, Worlds{.list = list.span()}}) {
        pass.run_in(where);
        pass.for_each(count, Calculate{calculations.span(), count});
        pass.for_each(count, PushParticles<float>{particles.span(), count});
    }
    device().run(pass);

    EXPECT_NE(calculations.read<u32>(), bits_of(given));
    EXPECT_NE(particles.read<u32>(), bits_of(start));
    for (u32 world = 1; world < worlds; ++world) {
        EXPECT_EQ(calculations.read<u32>(world), world == 2 ? bits_of(given) : calculations.read<u32>())
            << world;
        EXPECT_EQ(particles.read<u32>(world), world == 2 ? bits_of(start) : particles.read<u32>()) << world;
    }
}

TEST_P(ManyWorlds, OnlySpansOfBuffersWithPartsMove) {
    constexpr u32 count = 10;
    const Buffer<u32> own(device(), count, 3);
    const Buffer<u32> sums(device(), count, 3);
    const Words common = random_words(count, 9);
    const Buffer<u32> shared(device(), common);
    const Buffer<u32> list(device(), counted({2}));
    const std::vector<Words> parts = fill(device(), own, count, 3);

    Gather gather = {count, {{true, own.span(), {}}, {true, shared.span(), {}}}, {}, sums.span()};
    const void* const handle = own.handle();
    std::memcpy(gather.sources[0].decoy, static_cast<const void*>(&handle), sizeof(handle));
    Pass pass;
    for (const Worlds& where : {Worlds{.only = 1}, Worlds{.list = list.span()}}) {
        pass.run_in(where);
        pass.for_each(count, gather);
    }
    device().run(pass);

    for (const u32 world : {1u, 2u}) {
        Words expected(count);
        for (u32 i = 0; i < count; ++i)
            expected[i] = parts[world][i] + gather.sources[0].decoy[0] + common[i];
        EXPECT_EQ(sums.read(world), expected);
    }
}

TEST_P(ManyWorlds, SeventyThousandMakeAListThatTheSamePassUses) {
    constexpr u32 worlds = 70'000;
    const Buffer<u32> all(device(), counted(first_worlds(worlds)));
    const Buffer<u32> chosen(device(), 1 + worlds);
    const Buffer<u32> numbers(device(), 1, worlds);
    const Buffer<Atomic> totals(device(), 5);
    // Each world adds 1 for every bit of its number, and so comes to know it.
    for (u32 bit = 17; bit-- > 0;) {
        Words listed;
        for (u32 world = 0; world < worlds; ++world) {
            if ((world >> bit & 1u) != 0) listed.push_back(world);
        }
        const Buffer<u32> list(device(), counted(listed));
        const Buffer<u32> step(device(), Words{1u << bit});
        Pass pass;
        pass.run_in({.list = list.span(), .expected = worlds / 2});
        pass.for_each(1,
                      Gather{1, {{true, numbers.span(), {}}, {true, step.span(), {}}}, {}, numbers.span()});
        device().run(pass);
    }

    Pass pass;
    pass.run_in({.list = all.span(), .expected = worlds});
    pass.for_each(1, Enlist{numbers.span(), {static_cast<Atomic*>(chosen.handle())}, 7});
    pass.run_in({.list = chosen.span(), .expected = 1});
    pass.for_each(1, Tally{totals.span(), 1});
    pass.for_each(1, Stir{numbers.span(), 1, 0});
    device().run(pass);

    Words listed = chosen.read();
    ASSERT_EQ(listed[0], worlds / 7);
    std::sort(listed.begin() + 1, listed.begin() + 1 + listed[0]);
    for (u32 i = 0; i < listed[0]; ++i) ASSERT_EQ(listed[1 + i], 7 * i);
    EXPECT_EQ(totals.read<u32>()[0], worlds / 7 * scramble(1u));
    EXPECT_EQ(numbers.read(69'993), Words{3 * 69'993});
    EXPECT_EQ(numbers.read(69'999), Words{69'999});
}

TEST_P(ManyWorlds, PartsMayLieBeyondFourGibibytes) {
    constexpr u32 worlds = 5'000;
    void* buffer = device().allocate(std::size_t{1} << 20u, Elements::Words, worlds);
    if (buffer == nullptr) GTEST_SKIP() << "the device has no buffer of 5 GB";
    const Buffer<u32> list(device(), counted({worlds - 1}));
    const Buffer<u32> moves(device(), counted({worlds - 2, worlds - 1}, 2));

    Pass pass;
    pass.run_in({.list = list.span()});
    pass.for_each(1, Stir{{static_cast<u32*>(buffer)}, 1, 8});
    device().run(pass);
    device().copy_worlds({{{buffer, buffer}}}, moves.span(), 1);

    const auto first_word = [&](u32 world) {
        return test::values_of<u32>(*device().read(buffer, 0, 4, world))[0];
    };
    EXPECT_EQ(first_word(worlds - 1), 8);
    EXPECT_EQ(first_word(worlds - 2), 8);
    EXPECT_EQ(first_word(worlds - 1 - 4096), 0);
}

TEST_P(ManyWorlds, AViewActsOnOneWorld) {
    constexpr u32 count = 501;
    const Buffer<u32> keys(device(), count, 3);
    const Buffer<u32> values(device(), count, 3);
    const Buffer<u32> shared(device(), count);
    const std::vector<Words> before = fill(device(), keys, count, 3);

    WorldView view(device(), 1);
    Words expected = random_words(count, 77);
    view.write(keys.handle(), 0, std::as_bytes(std::span(expected)));
    Pass pass;
    pass.for_each(count, Stir{keys.span(), count, 1});
    view.run(pass);
    view.compile(pass)->run();
    view.copy(values.handle(), keys.handle(), count * sizeof(u32));
    view.sort(keys.span(), values.span(), count);
    view.copy(shared.handle(), values.handle(), count * sizeof(u32));

    for (u32 i = 0; i < count; ++i) expected[i] = 9 * expected[i] + 4 * (i + 1);
    std::ranges::sort(expected);
    EXPECT_EQ(test::values_of<u32>(*view.read(keys.handle(), 0, count * sizeof(u32))), expected);
    EXPECT_EQ(shared.read(), expected);
    EXPECT_EQ(keys.read(0), before[0]);
    EXPECT_EQ(keys.read(2), before[2]);
    EXPECT_THROW(WorldView(device(), 3).run(pass), Error);
    EXPECT_THROW(static_cast<void>(keys.read(3)), Error);
}

TEST_P(ManyWorlds, AreWrittenAndReadSeveralAtATime) {
    const Buffer<u32> words(device(), 3, 4);
    const std::size_t stride = device().stride(words.handle());
    const Words written = random_words(3 * stride / sizeof(u32), 1);
    device().write(words.handle(), 0, std::as_bytes(std::span(written)), 1);

    EXPECT_EQ(test::values_of<u32>(*device().read(words.handle(), 0, 3 * stride, 1)), written);
    const u32* last = &written[2 * stride / sizeof(u32)];
    EXPECT_EQ(words.read(3), Words(last, last + 3));
    EXPECT_EQ(words.read(0), Words(3));
    EXPECT_EQ(device().stride(Buffer<u32>(device(), 3).handle()), 0);
}

TEST_P(ManyWorlds, CopyToEachOtherBetweenPartsOfAnySize) {
    constexpr u32 worlds = 5;
    constexpr u32 record_words = sizeof(Calculation) / sizeof(u32);
    const Buffer<u32> moves(device(), counted({4, 1, 0, 1, 2, 3}, 2));
    const Words source_of = {1, none, 3, none, 1};

    for (const u32 size : {1u, 7u, 64u, 40'001u}) {
        const Buffer<u32> same(device(), size, worlds);
        const Buffer<u32> larger(device(), 2 * size + 1, worlds);
        const Buffer<u32> smaller(device(), size / 2, worlds);
        const Buffer<u32> cleared(device(), size, worlds);
        const Buffer<Calculation> records(device(), size, worlds);
        const Buffer<Calculation> from_shared(device(), size + 1, worlds);
        const Buffer<Calculation> shared(device(), size);
        const auto old_same = fill(device(), same, size, worlds, 10);
        const auto old_larger = fill(device(), larger, 2 * size + 1, worlds, 20);
        const auto old_smaller = fill(device(), smaller, size / 2, worlds, 30);
        const auto old_cleared = fill(device(), cleared, size, worlds, 40);
        const auto old_records = fill(device(), records, size * record_words, worlds, 50);
        const auto old_from_shared = fill(device(), from_shared, (size + 1) * record_words, worlds, 60);
        const std::vector<Words> common(worlds, fill(device(), shared, size * record_words, 1, 70)[0]);

        const BufferCopy copies[] = {
            {same.handle(), same.handle()},       {larger.handle(), same.handle()},
            {smaller.handle(), same.handle()},    {cleared.handle(), nullptr},
            {records.handle(), records.handle()}, {from_shared.handle(), shared.handle()}};
        device().copy_worlds(copies, moves.span(), size % 2 == 0 ? 0 : 1000);

        const auto expect = [&](const auto& buffer, const std::vector<Words>& old,
                                const std::vector<Words>& from) {
            for (u32 world = 0; world < worlds; ++world) {
                const u32 source = source_of[world];
                EXPECT_EQ(buffer.template read<u32>(world),
                          source == none ? old[world] : resized(from[source], old[world].size()))
                    << size << " elements, world " << world;
            }
        };
        expect(same, old_same, old_same);
        expect(larger, old_larger, old_same);
        expect(smaller, old_smaller, old_same);
        expect(cleared, old_cleared, std::vector<Words>(worlds));
        expect(records, old_records, old_records);
        expect(from_shared, old_from_shared, common);
    }
}

TEST_P(ManyWorlds, SeventyThousandCopyOne) {
    constexpr u32 worlds = 70'000;
    const Buffer<u32> words(device(), 1, worlds);
    const Buffer<u32> chosen(device(), 1 + worlds);
    const Buffer<u32> all(device(), counted(first_worlds(worlds)));
    const Buffer<u32> source(device(), Words{6});
    Words pairs;
    for (u32 world = 0; world < worlds; ++world) pairs.insert(pairs.end(), {world, 0});
    Buffer<u32> moves(device(), counted(pairs, 2));

    const BufferCopy copy = {words.handle(), source.handle()};
    device().copy_worlds({&copy, 1}, moves.span(), 1);
    moves.write({0});
    device().copy_worlds({{{words.handle(), nullptr}}}, moves.span(), worlds);
    Pass pass;
    pass.run_in({.list = all.span()});
    pass.for_each(1, Enlist{words.span(), {static_cast<Atomic*>(chosen.handle())}, 1});
    device().run(pass);
    EXPECT_EQ(chosen.read(), counted(Words(worlds, 6)));
}

TEST_P(ManyWorlds, KeepTheirPlacesWhenPartsAreCopied) {
    constexpr u32 size = 33;
    constexpr u32 record_words = sizeof(Calculation) / sizeof(u32);
    const Buffer<u32> words(device(), size, 4);
    const Buffer<Calculation> records(device(), size, 4);
    const auto from_words = fill(device(), words, size, 4);
    const auto from_records = fill(device(), records, size * record_words, 4);

    for (const u32 new_size : {size - 1, size, size + 1, 100 * size}) {
        const Buffer<u32> new_words(device(), new_size, 5);
        const Buffer<Calculation> new_records(device(), new_size, 5);
        const auto old_words = fill(device(), new_words, new_size, 5, 10);
        const auto old_records = fill(device(), new_records, new_size * record_words, 5, 20);
        device().copy_parts(new_words.handle(), words.handle(), 3);
        device().copy_parts(new_records.handle(), records.handle(), 3);
        for (u32 world = 0; world < 5; ++world) {
            EXPECT_EQ(new_words.read(world),
                      world < 3 ? resized(from_words[world], new_size) : old_words[world]);
            EXPECT_EQ(
                new_records.read<u32>(world),
                world < 3 ? resized(from_records[world], old_records[world].size()) : old_records[world]);
        }
        EXPECT_THROW(device().copy_parts(new_words.handle(), words.handle(), 5), Error);
    }
}

TEST_P(ManyWorlds, HaveTheirStagesTimed) {
    constexpr u32 worlds = 64;
    constexpr u32 count = 20'000;
    const Buffer<u32> words(device(), count, worlds);
    const Buffer<u32> list(device(), counted(first_worlds(worlds)));
    Pass pass;
    pass.run_in({.list = list.span(), .expected = worlds});
    pass.stage("light");
    pass.for_each(1, Stir{words.span(), 1, 0});
    pass.stage("heavy");
    for (u32 round = 0; round < 50; ++round) pass.for_each(count, Stir{words.span(), count, 0});

    device().run(pass);
    device().set_profiling(true);
    device().run(pass);
    const std::vector<StageTime> times = device().stage_times();
    ASSERT_EQ(times.size(), 2);
    EXPECT_EQ(times[0].name, "light");
    EXPECT_EQ(times[1].name, "heavy");
    EXPECT_GT(times[1].milliseconds, times[0].milliseconds);
}

}  // namespace
}  // namespace cairn::core
