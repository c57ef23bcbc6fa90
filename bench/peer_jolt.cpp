/// Runs a built-in scene on Jolt, and reports it as `cairn run` does.
#include <CLI/CLI.hpp>
#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "bench/jolt_world.hpp"
#include "bench/program.hpp"
#include "scenes/result.hpp"

namespace cairn::bench {
namespace {

struct Options {
    std::string scene;
    std::optional<std::uint32_t> steps;
    std::uint32_t threads = 0;
    bool json = false;
};

void run(const Options& options) {
    const std::uint32_t threads =
        options.threads ? options.threads : std::max(1u, std::thread::hardware_concurrency());
    const scenes::Stopwatch setup_clock;
    scenes::Scene scene = scenes::make_scene(options.scene);
    if (scene.worlds != 0) scene = scenes::make_pyramid_grid(scene.worlds);
    JoltWorld world(scene, threads);
    const double setup_ms = setup_clock.milliseconds();

    const std::uint32_t steps = options.steps.value_or(scene.steps);
    std::vector<double> step_ms;
    for (std::uint32_t step = 0; step < steps; ++step) {
        const scenes::Stopwatch step_clock;
        world.step(static_cast<float>(scene.dt));
        step_ms.push_back(step_clock.milliseconds());
    }

    scenes::Result result{
        .scene = options.scene, .steps = steps, .timing = scenes::summarize(setup_ms, step_ms)};
    result.judge(scene, world.states(), steps * scene.dt);
    if (options.json) {
        nlohmann::ordered_json json = to_json(result);
        json["engine"] = JoltWorld::engine();
        json["threads"] = threads;
        json["bodies"] = scene.bodies.size();
        std::cout << json.dump(2) << '\n';
    } else {
        std::cout << "scene     " << options.scene << ", " << steps << " steps, " << scene.bodies.size()
                  << " bodies\n"
                  << "engine    " << JoltWorld::engine() << ", threads: " << threads << '\n'
                  << timing_text(result.timing) << quality_text(result);
    }
}

void declare(CLI::App& app, Options& options) {
    app.add_option("SCENE", options.scene,
                   "pyramid, pyramids, ensemble:N, pile:N, spheres:N, net, ragdolls or terrain")
        ->required();
    app.add_option("--steps", options.steps, "Steps to take (default: the scene's own)")
        ->check(CLI::Range(0, 100'000'000));
    app.add_option("--threads", options.threads, "Threads (default: one per core)")
        ->check(CLI::Range(0, 1024));
    app.add_flag("--json", options.json, "Print one JSON object instead of text");
}

}  // namespace
}  // namespace cairn::bench

int main(int argc, char** argv) {
    using namespace cairn::bench;
    return run_program(argc, argv, "peer-jolt", "Runs one of Cairn's benchmark scenes on Jolt", declare, run);
}
