#include "apps/cairn/simulation.hpp"

#include <algorithm>
#include <iostream>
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

}  // namespace

Simulation::Simulation(const RunOptions& options, Input (*load)(const RunOptions&)) : options_(options) {
    const scenes::Stopwatch setup_clock;
    input_ = load(options);
    for (const std::string& warning : input_.warnings) warn(warning);
    first_step_ = input_.snapshot ? input_.snapshot->steps() : 0;
    Clock& clock = input_.notes.clock;
    clock = clock.with_dt(options.dt.value_or(clock.dt), first_step_);
    steps_ = step_count(input_.scene, options, clock.dt);

    subject_ = make_subject(input_, options);
    input_.snapshot.reset();
    setup_ms_ = setup_clock.milliseconds();

    pass_on_messages();
}

void Simulation::warn(const std::string& warning) {
    if (std::ranges::count(warnings_, warning) != 0) return;
    std::cerr << "warning: " << printable(warning) << '\n';
    warnings_.push_back(warning);
}

void Simulation::pass_on_messages() {
    const Messages messages = subject_->take_messages();
    for (const std::string& warning : messages.warnings) warn(warning);
    for (const std::string& line : messages.log) std::cerr << "log: " << printable(line) << '\n';
}

void Simulation::run() {
    const Clock& clock = input_.notes.clock;
    std::optional<Trace> trace;
    if (options_.trace)
        trace.emplace(*options_.trace, *subject_).record(first_step_, clock.time_at(first_step_));
    std::optional<Crossings> crossings;
    if (options_.events) crossings.emplace(*options_.events, *subject_);

    ProgressBar progress(input_.scene.check ? options_.scene : "stepping", steps_);
    for (std::uint32_t step = 1; step <= steps_; ++step) {
        // The profile covers the same steps as the mean.
        if (options_.common.profile && step == std::min(steps_, 2u)) subject_->set_profiling(true);
        const scenes::Stopwatch step_clock;
        subject_->step();
        subject_->wait();
        step_ms_.push_back(step_clock.milliseconds());
        if (trace) trace->record(first_step_ + step, clock.time_at(first_step_ + step));
        if (crossings) crossings->record(first_step_ + step);
        progress.show(step);
    }
}

Report Simulation::report() {
    const World& world = subject_->worlds().front();
    const std::uint32_t threads = options_.common.device.threads;
    Report report{
        .result = {.scene = options_.scene,
                   .steps = steps_,
                   .timing = scenes::summarize(setup_ms_, step_ms_)},
        .device = world.device(),
        .threads = threads != 0 ? threads : std::thread::hardware_concurrency(),
        .dt = subject_->dt(),
        .substeps = world.settings().substeps,
        .stats = subject_->stats(),
        .hash = subject_->hash(),
        .warnings = warnings_,
    };
    if (const Ensemble* ensemble = subject_->ensemble()) report.ensemble = ensemble->stats();
    if (input_.scene.check)
        report.result.judge(input_.scene, subject_->states(), steps_ * report.dt,
                            scenes::deformable_states(world), scenes::continuum_state(world, input_.scene));
    return report;
}

SceneDesc Simulation::current() {
    if (const Scene* scene = subject_->scene()) return scene->current();
    if (subject_->ensemble()) warn(only_the_first_world);
    return describe_named(subject_->worlds().front(), subject_->notes());
}

void Simulation::save(SceneDesc tree) {
    for (const Notice& notice : write_scene(std::move(tree), options_)) warn(to_string(notice));
}

}  // namespace cairn::cli
