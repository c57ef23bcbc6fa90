/// A process dies while it saves over a file.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <set>
#include <thread>

#include "snapshots/support.hpp"

namespace cairn::test {
namespace {

namespace fs = std::filesystem;

/// Two contents, which are told apart by their sizes.
struct Format {
    const char* file;
    std::function<void(const fs::path&, std::size_t)> save;
    std::function<std::size_t(const fs::path&)> load;
};

std::vector<Format> formats() {
    std::vector<Snapshot> snapshots;
    std::vector<Recording> recordings;
    std::vector<SceneDesc> scenes;
    for (const std::uint32_t which : {0u, 1u}) {
        World world({.device = cpu()});
        add_static(world, collider(sheet_mesh(5, 10 + 10 * which)));
        world.start_recording();
        if (which == 1) world.step(dt);
        recordings.push_back(world.stop_recording());
        snapshots.push_back(world.snapshot());
        scenes.push_back(describe(world));
    }
    const auto save_scene = [=](const fs::path& path, std::size_t which) { save_gltf(scenes[which], path); };
    const auto load_scene = [](const fs::path& path) {
        const SceneDesc scene = load_gltf(path);
        const Primitive& sheet = scene.meshes.at(0)->primitives.at(0);
        for (const Vec3& position : sheet.positions) EXPECT_EQ(position.y, 0);
        return std::size_t(sheet.indices.size() > 1200);
    };
    return {{"a.snapshot", [=](const fs::path& path, std::size_t which) { snapshots[which].save(path); },
             [](const fs::path& path) { return Snapshot::load(path).steps(); }},
            {"a.recording", [=](const fs::path& path, std::size_t which) { recordings[which].save(path); },
             [](const fs::path& path) { return Recording::load(path).steps(); }},
            {"a.glb", save_scene, load_scene},
            {"a.gltf", save_scene, load_scene}};
}

pid_t start(const std::function<void()>& work) {
    const pid_t child = fork();
    if (child != 0) return child;
    const rlimit no_core = {0, 0};
    setrlimit(RLIMIT_CORE, &no_core);
    try {
        work();
    } catch (...) {
        _exit(1);
    }
    _exit(0);
}

int signal_that_ended(pid_t child) {
    int status = 0;
    waitpid(child, &status, 0);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 0;
}

TEST(Killed, InTheMiddleOfAWriteItLeavesTheOldFile) {
    for (const Format& format : formats()) {
        SCOPED_TRACE(format.file);
        const Scratch folder;
        format.save(folder / format.file, 0);
        const pid_t child = start([&] {
            const rlimit small = {1000, 1000};
            setrlimit(RLIMIT_FSIZE, &small);
            std::signal(SIGXFSZ, SIG_DFL);
            format.save(folder / format.file, 1);
        });
        EXPECT_EQ(signal_that_ended(child), SIGXFSZ);
        EXPECT_EQ(format.load(folder / format.file), 0u);
    }
}

TEST(Killed, AtAnyMomentItLeavesTheOldFileOrTheNew) {
    Dice dice(1);
    for (const Format& format : formats()) {
        SCOPED_TRACE(format.file);
        const Scratch folder;
        format.save(folder / format.file, 0);
        std::set<std::size_t> found;
        for (std::size_t round = 0; round < 30 || (found.size() < 2 && round < 300); ++round) {
            const pid_t child = start([&] {
                for (std::size_t turn = round;; ++turn) format.save(folder / format.file, turn % 2);
            });
            std::this_thread::sleep_for(std::chrono::microseconds(dice.below(1000 * (round + 1))));
            kill(child, SIGKILL);
            ASSERT_EQ(signal_that_ended(child), SIGKILL);
            found.insert(format.load(folder / format.file));
        }
        EXPECT_EQ(found, (std::set<std::size_t>{0, 1}));
    }
}

}  // namespace
}  // namespace cairn::test
