/// The files of snapshots and recordings: sound ones and damaged ones.
#include <sys/resource.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fstream>
#include <set>

#include "archive/checksum.hpp"
#include "support.hpp"

namespace cairn::test {
namespace {

namespace fs = std::filesystem;

template <class File>
testing::AssertionResult is_refused(const Bytes& bytes, std::string_view cause) {
    return fails(ErrorCode::InvalidFile, cause, [&] { (void)File::from_bytes(bytes); });
}

template <class File>
void expect_damage_to_be_named(const File& file) {
    const Bytes sound = file.bytes();
    for (std::size_t size = 0; size < sound.size(); size += 1 + size / 16)
        EXPECT_TRUE(is_refused<File>({sound.begin(), sound.begin() + std::ptrdiff_t(size)}, "truncated"))
            << size;
    for (std::size_t place = 20; place < sound.size(); place += 7) {
        Bytes bytes = sound;
        bytes[place] ^= std::byte(1u << place % 8);
        EXPECT_TRUE(is_refused<File>(bytes, "corrupted: its checksum")) << place;
    }
    Bytes longer = sound, newer = sound, foreign = sound;
    longer.emplace_back();
    newer[8] = std::byte(File::format_version + 1);
    foreign[0] = std::byte('X');
    EXPECT_TRUE(is_refused<File>(longer, "corrupted"));
    EXPECT_TRUE(is_refused<File>(resealed(newer), "newer than this engine's"));
    EXPECT_TRUE(is_refused<File>(foreign, "is not a Cairn"));
}

TEST(Files, DamageIsRefusedWithItsReason) {
    const auto [snapshot, recording] = make_samples();
    expect_damage_to_be_named(snapshot);
    expect_damage_to_be_named(recording);
    EXPECT_TRUE(is_refused<Snapshot>(recording.bytes(), "not a Cairn snapshot"));
    EXPECT_TRUE(is_refused<Recording>(snapshot.bytes(), "not a Cairn recording"));
}

TEST(Files, ASmallOneCannotUnpackToMuchAndOneThatMustIsPadded) {
    const VoxelGrid large({.size = {512, 512, 512}});
    World world({.device = cpu()});
    for (const std::uint32_t x : {0u, 1u, 2u})
        add_static(world,
                   collider(Voxels{large.edited(std::array{VoxelEdit{.first = {x, 0, 0}, .value = 1}})}));
    Bytes bytes = world.snapshot().bytes();
    EXPECT_EQ(bytes.size(), 24 + ((3 * 128 - 256) << 20) / 1024u);
    EXPECT_EQ(Snapshot::from_bytes(bytes).hash(), world.hash());

    const std::uint64_t size = bytes.size() / 2;
    bytes.resize(size);
    std::memcpy(&bytes[12], &size, sizeof size);
    EXPECT_TRUE(is_refused<Snapshot>(resealed(bytes), "unpacks to more than 256 MiB"));
}

TEST(Files, TheChecksumIsCrc32) {
    EXPECT_EQ(core::crc32(std::as_bytes(std::span(std::string_view("123456789")))), 0xcbf43926u);
}

/// Changes a bit, a byte or a word of the contents to what tends to do harm, and mends the checksum.
Bytes mutated(Bytes bytes, Dice& dice) {
    const std::uint32_t words[] = {0,          1,          2,          7,          0xffffffff, 0xfffffffe,
                                   0x08000000, 0x7fc00000, 0x7f800000, 0xff7fffff, 0x5d000000, 0xbf800000};
    const std::size_t place = 20 + dice.below(bytes.size() - 27);
    if (dice.one_in(2)) {
        std::memcpy(&bytes[place], &words[dice.below(std::size(words))], 4);
    } else {
        bytes[place] =
            dice.one_in(2) ? std::byte(dice.below(24)) : bytes[place] ^ std::byte(1u << dice.below(8));
    }
    return resealed(bytes);
}

/// Returns the reasons for which files were refused. The others must bear use.
std::set<std::string> try_mutants(const Bytes& sound, int count,
                                  const std::function<void(const Bytes&)>& use) {
    Dice dice(1);
    std::set<std::string> reasons;
    int accepted = 0;
    for (int i = 0; i < (large_tests_wanted() ? 20 * count : count); ++i) {
        try {
            use(mutated(sound, dice));
            ++accepted;
        } catch (const Error& error) {
            EXPECT_EQ(error.code(), ErrorCode::InvalidFile) << "mutant " << i << ": " << error.what();
            reasons.insert(error.what());
        }
    }
    EXPECT_GT(accepted, count / 10);
    return reasons;
}

TEST(Files, ASnapshotWithARightChecksumIsRefusedOrElseSafe) {
    World world({.device = cpu(), .memory = {.max_bytes = 16u << 20u, .events = 1000}});
    const std::set<std::string> reasons =
        try_mutants(make_samples().snapshot.bytes(), 10000, [&](const Bytes& bytes) {
            world.restore(Snapshot::from_bytes(bytes));
            (void)world.contacts();
            (void)Queries(world).all(Ray{.origin = {-9, 1.05f, 0}, .direction = x_axis});
            run(world, 3 * dt);
            world.remove_bodies(world.bodies());
            world.step(dt);
            (void)world.take_events();
            EXPECT_EQ(world.stats().pairs, 0u);
        });
    for (const std::string_view cause : {"not finite", "longer than what is left", "island", "a free id",
                                         "a pair's colliders", "lists of joints", "search tree", "a hull"}) {
        EXPECT_TRUE(
            std::ranges::any_of(reasons, [&](const std::string& r) { return r.find(cause) != r.npos; }))
            << "no mutant was refused for: " << cause;
    }
}

TEST(Files, ARecordingWithARightChecksumIsRefusedOrElseSafe) {
    const std::set<std::string> reasons =
        try_mutants(make_samples().recording.bytes(), 600, [](const Bytes& bytes) {
            Replay replay(Recording::from_bytes(bytes), cpu());
            while (replay.step()) {
            }
        });
    EXPECT_GT(reasons.size(), 20u);
}

TEST(Files, AnEnsembleWithARightChecksumIsRefusedOrElseSafe) {
    const Bytes sound = make_motley_ensemble(cpu()).snapshot().bytes();
    const std::set<std::string> reasons = try_mutants(sound, 1500, [](const Bytes& bytes) {
        Ensemble ensemble(Snapshot::from_bytes(bytes), {.device = cpu(), .max_bytes = 16u << 20u});
        ensemble.step(dt);
        ensemble.reset(std::array{0u, 2u, 3u});
        ensemble.step(dt);
    });
    EXPECT_GT(reasons.size(), 20u);
}

TEST(Files, SavingReplacesAFileWholeOrNotAtAll) {
    const Snapshot large = make_samples().snapshot, small = World({.device = cpu()}).snapshot();
    const Scratch folder;
    small.save(folder / "state");
    fs::permissions(folder / "state", fs::perms::owner_read | fs::perms::owner_write);
    fs::create_symlink("state", folder / "link");

    // The disk seems to fill up half way.
    rlimit limit{};
    ASSERT_EQ(getrlimit(RLIMIT_FSIZE, &limit), 0);
    const rlimit tight{large.bytes().size() / 2, limit.rlim_max};
    const auto handler = std::signal(SIGXFSZ, SIG_IGN);
    ASSERT_EQ(setrlimit(RLIMIT_FSIZE, &tight), 0);
    const auto result = fails(ErrorCode::InvalidFile, "cannot write", [&] { large.save(folder / "state"); });
    setrlimit(RLIMIT_FSIZE, &limit);
    std::signal(SIGXFSZ, handler);
    EXPECT_TRUE(result);
    EXPECT_TRUE(are_equal(Snapshot::load(folder / "state").bytes(), small.bytes()));

    large.save(folder / "link");
    EXPECT_TRUE(are_equal(Snapshot::load(folder / "state").bytes(), large.bytes()));
    EXPECT_EQ(fs::status(folder / "state").permissions() & fs::perms::others_read, fs::perms::none);
    EXPECT_EQ(folder.file_count(), 2);
}

TEST(Files, PathsThatWillNotDoAreNamed) {
    const Snapshot snapshot = make_samples().snapshot;
    const Scratch folder;
    std::ofstream(folder / "text") << "Not a snapshot at all.";
    EXPECT_TRUE(fails(ErrorCode::InvalidFile, "no/such'", [&] { snapshot.save(folder / "no/such"); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidFile, "not a regular file", [&] { snapshot.save(folder / "."); }));
    EXPECT_TRUE(
        fails(ErrorCode::InvalidFile, "No such file", [&] { (void)Snapshot::load(folder / "none"); }));
    EXPECT_TRUE(fails(ErrorCode::InvalidFile, "directory", [&] { (void)Snapshot::load(folder / "."); }));
    EXPECT_TRUE(
        fails(ErrorCode::InvalidFile, "text' is not", [&] { (void)Snapshot::load(folder / "text"); }));
    snapshot.save(folder / "state");
    EXPECT_TRUE(Snapshot::recognizes(folder / "state"));
    EXPECT_FALSE(Snapshot::recognizes(folder / "text") || Recording::recognizes(folder / "state"));
}

TEST(Files, GeometryIsStoredOnceAndAsItWasCooked) {
    const auto with_copies = [](const Shape& shape, int count) {
        World world({.device = cpu()});
        for (int i = 0; i < count; ++i) add_static(world, collider(shape), float(i) * y_axis);
        return world.snapshot();
    };
    const Mesh mesh = sheet_mesh(10, 30);
    EXPECT_LT(with_copies(mesh, 20).bytes().size(), with_copies(mesh, 1).bytes().size() + 20 * 400);

    Dice dice(3);
    for (int trial = 0; trial < 60; ++trial) {
        std::vector<Vec3> cloud(4 + dice.below(600));
        const Vec3 center = dice.vector(trial % 3 == 0 ? 300 : 0), size{1, trial % 2 == 0 ? 0.01f : 1, 1};
        for (Vec3& point : cloud) point = center + times(size, dice.vector(1));
        const Hull hull(cloud, {.max_vertices = 4 + std::uint32_t(dice.below(252))});
        const World world(reloaded(with_copies(Convex{hull}, 2)), cpu());
        const auto hull_of = [&](Body body) {
            return std::get<Convex>(world.description(body).colliders[0].shape).hull;
        };
        EXPECT_TRUE(std::ranges::equal(hull_of(world.bodies()[0]).vertices(), hull.vertices()));
        EXPECT_EQ(hull_of(world.bodies()[0]).vertices().data(), hull_of(world.bodies()[1]).vertices().data());
    }
}

}  // namespace
}  // namespace cairn::test
