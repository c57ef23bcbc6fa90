/// Times an ensemble of one robot under random controls, as peer-mujoco does MuJoCo.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cairn/cairn.hpp>
#include <cairn/load.hpp>
#include <nlohmann/json.hpp>
#include <numeric>
#include <random>

#include "bench/program.hpp"
#include "scenes/timing.hpp"

namespace {

using namespace cairn;

struct Options {
    std::string file;
    DeviceOptions device;
    std::uint32_t worlds = 8192;
    std::uint32_t steps = 1000;
    std::uint32_t substeps = 1;
    std::uint32_t contacts = 0;
    float dt = 0.005f;
    bool stages = false;
};

void declare(CLI::App& app, Options& options) {
    app.add_option("FILE", options.file, "A scene with actuators, such as an MJCF file")->required();
    bench::add_device_option(app, options.device.kind);
    app.add_option("--threads", options.device.threads, "On the CPU (default: all)");
    app.add_option("--worlds", options.worlds, "How many (default: 8192)")->check(CLI::Range(1, 1 << 24));
    app.add_option("--steps", options.steps, "From the file's own pose on (default: 1000)")
        ->check(CLI::Range(1, 1 << 20));
    app.add_option("--dt", options.dt, "Length of a step (default: 0.005)");
    app.add_option("--substeps", options.substeps, "In each (default: 1)");
    app.add_option("--contacts", options.contacts,
                   "Room in each world, so that no step waits for growth (default: it grows)");
    app.add_flag("--stages", options.stages, "Also time each stage, which slows a GPU down");
}

/// So many copies of one world's targets, with each control uniform over its range, or else from -1 to 1.
std::vector<float> random_targets(const Scene& scene, std::span<const float> usual, std::size_t copies) {
    std::vector<float> targets;
    for (std::size_t i = 0; i < copies; ++i) targets.insert(targets.end(), usual.begin(), usual.end());
    std::mt19937 random(1);
    const std::vector<std::uint32_t> rows = scene.actuator_rows();
    for (std::size_t k = 0; k < rows.size(); ++k) {
        const Actuator& actuator = scene.description().actuators[k];
        const bool limited = actuator.high - actuator.low != infinity;
        const float low = limited ? actuator.low : -1, high = limited ? actuator.high : 1;
        for (std::size_t i = 3 * std::size_t{rows[k]} + std::size_t(actuator.control); i < targets.size();
             i += usual.size())
            targets[i] = actuator.gain * (low + (high - low) * (float(random() >> 8) / 0x1p24f));
    }
    return targets;
}

void run(const Options& options) {
    SceneDesc desc = load_scene(options.file);
    desc.settings.substeps = options.substeps;
    desc.settings.sleep = false;
    const Scene scene(std::move(desc), {.device = {.kind = DeviceKind::Cpu, .threads = 1}});
    Ensemble ensemble(scene.world(), options.worlds,
                      {.device = options.device,
                       .pairs = 3 * options.contacts,
                       .contacts = options.contacts,
                       .grow = options.contacts == 0});

    // Each step's targets begin one world further on, so that no world has the same ones twice.
    const std::size_t each = 3 * ensemble.array(Field::DofTargets).shape[1];
    std::vector<float> usual(each * options.worlds);
    ensemble.read(Field::DofTargets, std::as_writable_bytes(std::span(usual)));
    const std::vector<float> targets =
        random_targets(scene, std::span(usual).first(each), options.worlds + options.steps);
    (void)ensemble.array(Field::DofStates);
    const auto step = [&](std::uint32_t number) {
        ensemble.write(Field::DofTargets,
                       std::as_bytes(std::span(targets).subspan(number * each, usual.size())));
        ensemble.step(options.dt);
    };

    std::vector<std::uint32_t> all(options.worlds);
    std::iota(all.begin(), all.end(), 0);
    step(options.steps);
    ensemble.reset(all);
    ensemble.set_profiling(options.stages);
    ensemble.wait();
    const scenes::Stopwatch watch;
    for (std::uint32_t number = 0; number < options.steps; ++number) step(number);
    ensemble.wait();
    const double milliseconds = watch.milliseconds() / options.steps;

    const EnsembleStats stats = ensemble.stats();
    nlohmann::ordered_json report = {{"device", ensemble.device().description},
                                     {"worlds", options.worlds},
                                     {"steps_per_second", 1000 * options.worlds / milliseconds},
                                     {"ms_per_step", milliseconds},
                                     {"last_contacts", double(stats.contacts) / options.worlds},
                                     {"failed_worlds", stats.failed_worlds},
                                     {"memory_bytes", stats.memory_bytes},
                                     {"hash", std::to_string(combined_hash(ensemble.hashes()))}};
    for (const StageTime& stage : stats.stages) report["stages"][stage.name] = stage.milliseconds;
    std::cout << report.dump() << '\n';
}

}  // namespace

int main(int argc, char** argv) {
    return bench::run_program(argc, argv, "bench-robots",
                              "Times many copies of a robot under random controls", declare, run);
}
