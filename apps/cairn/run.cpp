#include "apps/cairn/run.hpp"

#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "apps/cairn/crossings.hpp"
#include "apps/cairn/outputs.hpp"
#include "apps/cairn/progress.hpp"
#include "apps/cairn/trace.hpp"
#include "apps/cairn/values.hpp"

namespace cairn::cli {
namespace {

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

/// Returns how many milliseconds each step took.
std::vector<double> take_steps(Subject& subject, const Input& input, const RunOptions& options,
                               std::uint64_t first, std::uint32_t steps) {
    const Clock& clock = input.notes.clock;
    std::optional<Trace> trace;
    if (options.trace)
        trace.emplace(*options.trace, subject, input.notes).record(first, clock.time_at(first));
    std::optional<Crossings> crossings;
    if (options.events) crossings.emplace(*options.events, subject, input.notes);

    std::vector<double> step_ms;
    ProgressBar progress(input.scene.check ? options.scene : "stepping", steps);
    for (std::uint32_t step = 1; step <= steps; ++step) {
        // The profile covers the same steps as the mean.
        if (options.common.profile && step == std::min(steps, 2u)) subject.set_profiling(true);
        const scenes::Stopwatch step_clock;
        subject.step(static_cast<float>(clock.dt));
        step_ms.push_back(step_clock.milliseconds());
        if (trace) trace->record(first + step, clock.time_at(first + step));
        if (crossings) crossings->record(first + step);
        progress.show(step);
    }
    return step_ms;
}

}  // namespace

Report simulate(const RunOptions& options) {
    check_outputs(options);
    const scenes::Stopwatch setup_clock;
    Input input = load_input(options);
    const scenes::Scene& scene = input.scene;
    for (const std::string& warning : input.warnings) std::cerr << "warning: " << warning << '\n';
    const std::uint64_t first = input.snapshot ? input.snapshot->steps() : 0;
    const double dt = options.dt.value_or(input.notes.clock.dt);
    input.notes.clock = input.notes.clock.with_dt(dt, first);
    const std::uint32_t steps = step_count(scene, options, dt);

    const std::unique_ptr<Subject> subject = make_subject(input, options);
    input.snapshot.reset();
    const double setup_ms = setup_clock.milliseconds();

    World& world = subject->worlds().front();
    if (options.record) world.start_recording(options.recording);
    const std::vector<double> step_ms = take_steps(*subject, input, options, first, steps);
    if (options.record) world.stop_recording().save(*options.record);
    if (options.save) subject->snapshot().with_notes(to_text(input.notes)).save(*options.save);

    const std::uint32_t threads = options.common.device.threads;
    Report report{
        .result = {.scene = options.scene, .steps = steps, .timing = scenes::summarize(setup_ms, step_ms)},
        .device = world.device(),
        .threads = threads != 0 ? threads : std::thread::hardware_concurrency(),
        .dt = dt,
        .substeps = world.settings().substeps,
        .warnings = input.warnings,
    };
    subject->measure(report);
    if (scene.check) report.result.judge(scene, subject->states(), steps * dt);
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
