/// Times an ensemble's steps with fewer and fewer of its worlds active, which should cost less and less.
#include <CLI/CLI.hpp>
#include <cairn/cairn.hpp>
#include <cstdio>
#include <numeric>
#include <vector>

#include "bench/program.hpp"
#include "scenes/scene.hpp"
#include "scenes/timing.hpp"

namespace {

using namespace cairn;

constexpr float dt = 1.0f / 60;
/// Too few for a woken world to fall asleep again.
constexpr int timed_steps = 25;

struct Options {
    DeviceOptions device;
    std::uint32_t worlds = 65536;
};

void print_steps(Ensemble& ensemble, const char* others) {
    ensemble.step(dt);
    ensemble.wait();
    const scenes::Stopwatch watch;
    for (int step = 0; step < timed_steps; ++step) {
        ensemble.step(dt);
        ensemble.wait();
    }
    const double milliseconds = watch.milliseconds() / timed_steps;
    std::printf("%7u  %-10s  %9.3f\n", ensemble.stats().active_worlds, others, milliseconds);
}

void declare(CLI::App& app, Options& options) {
    bench::add_device_option(app, options.device.kind);
    app.add_option("--worlds", options.worlds, "How many (default: 65536)")->check(CLI::Range(100, 1 << 24));
}

void run(const Options& options) {
    const scenes::Scene scene = scenes::make_scene("ensemble:1");
    World prototype({.device = options.device, .settings = {.gravity = scene.settings.gravity}});
    prototype.add_bodies(scene.bodies);
    while (prototype.stats().awake_bodies != 0) prototype.step(dt);
    Ensemble ensemble(prototype, options.worlds, {.device = options.device});
    std::vector<std::uint32_t> all(options.worlds);
    std::iota(all.begin(), all.end(), 0);

    std::puts(" active  the others  ms a step");
    for (const std::uint32_t spacing : {1u, 10u, 100u}) {
        std::vector<std::uint32_t> chosen;
        for (std::uint32_t world = 0; world < options.worlds; world += spacing) chosen.push_back(world);
        for (const bool paused : {false, true}) {
            if (paused && spacing == 1) continue;
            ensemble.reset(all);
            paused ? ensemble.pause(all) : ensemble.resume(all);
            ensemble.resume(chosen);
            ensemble.wake(chosen);
            print_steps(ensemble, spacing == 1 ? "" : paused ? "paused" : "asleep");
        }
    }
}

}  // namespace

int main(int argc, char** argv) {
    return bench::run_program(argc, argv, "bench-worlds",
                              "Times an ensemble of pyramids with few of them active", declare, run);
}
