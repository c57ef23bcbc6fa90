#include "apps/cairn/run.hpp"

#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "apps/cairn/crossings.hpp"
#include "apps/cairn/input.hpp"
#include "apps/cairn/progress.hpp"
#include "apps/cairn/trace.hpp"
#include "apps/cairn/values.hpp"

namespace cairn::cli {
namespace {

Settings overridden(Settings settings, const RunOptions& options) {
    settings.gravity = options.gravity.value_or(settings.gravity);
    settings.substeps = options.common.substeps.value_or(settings.substeps);
    if (options.no_sleep) settings.sleep = false;
    return settings;
}

/// With no length given, a scene lasts its own time whatever the step.
std::uint32_t step_count(const scenes::Scene& scene, const RunOptions& options, double dt) {
    if (options.common.steps) return *options.common.steps;
    // Rounds up, but not for the last digits of a step such as 0.0166666.
    const double steps = std::ceil(options.seconds.value_or(scene.steps * scene.dt) / dt - 0.1);
    if (steps > max_steps) {
        throw Error(ErrorCode::InvalidArgument, "that time at that --dt is " + scenes::rounded(steps) +
                                                    " steps; the most is " + std::to_string(max_steps));
    }
    return static_cast<std::uint32_t>(std::max(steps, 0.0));
}

Trace open_trace(const std::string& path, const Input& input, std::span<const Body> bodies) {
    std::vector<Body> moving;
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < bodies.size(); ++i) {
        if (input.scene.bodies[i].motion == Motion::Static) continue;
        moving.push_back(bodies[i]);
        labels.push_back(input.label(i));
    }
    return {path, std::move(moving), labels};
}

}  // namespace

Report simulate(const RunOptions& options) {
    const CommonOptions& common = options.common;
    const scenes::Stopwatch setup_clock;
    const Input input = load_input(options);
    const scenes::Scene& scene = input.scene;
    for (const std::string& warning : input.warnings) std::cerr << "warning: " << warning << '\n';
    const double dt = options.dt.value_or(scene.dt);
    const std::uint32_t steps = step_count(scene, options, dt);

    World world(
        {.device = common.device, .settings = overridden(scene.settings, options), .memory = common.memory});
    const std::vector<Body> bodies = add_bodies(world, input);
    world.add_joints(scene.joints, bodies);
    world.wait();
    const double setup_ms = setup_clock.milliseconds();

    std::optional<Trace> trace;
    if (options.trace) trace.emplace(open_trace(*options.trace, input, bodies)).record(world, 0, 0);
    std::optional<Crossings> crossings;
    if (options.events) crossings.emplace(*options.events, input, bodies);

    std::vector<double> step_ms;
    ProgressBar progress(scene.check ? options.scene : "stepping", steps);
    for (std::uint32_t step = 1; step <= steps; ++step) {
        // The profile covers the same steps as the mean.
        if (common.profile && step == std::min(steps, 2u)) world.set_profiling(true);
        const scenes::Stopwatch step_clock;
        world.step(static_cast<float>(dt));
        world.wait();
        step_ms.push_back(step_clock.milliseconds());
        if (trace) trace->record(world, step, step * dt);
        if (crossings) crossings->record(world, dt);
        progress.show(step);
    }

    Report report{
        .result = {.scene = options.scene, .steps = steps, .timing = scenes::summarize(setup_ms, step_ms)},
        .device = world.device(),
        .threads = common.device.threads ? common.device.threads : std::thread::hardware_concurrency(),
        .dt = dt,
        .substeps = world.settings().substeps,
        .stats = world.stats(),
        .hash = world.hash(),
        .warnings = input.warnings,
    };
    if (scene.check) report.result.judge(scene, world.states(bodies), steps * dt);
    return report;
}

ExitStatus run(const RunOptions& options) {
    const Report report = simulate(options);
    if (options.common.json) {
        print_json(to_json(report));
    } else {
        std::cout << to_text(report);
    }
    return Done;
}

}  // namespace cairn::cli
