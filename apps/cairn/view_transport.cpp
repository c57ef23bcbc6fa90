#include "apps/cairn/view_transport.hpp"

#include <algorithm>
#include <cmath>

#include "apps/cairn/subject.hpp"

namespace cairn::cli {
namespace {

constexpr double longest_frame_seconds = 0.25;
constexpr double stepping_milliseconds = 25;  ///< The most that a frame spends on more steps than one.
constexpr double seconds_between_measures = 0.5;

}  // namespace

Transport::Transport(Subject& subject, bool start_paused) : paused(start_paused), subject_(subject) {
    measure();
}

void Transport::advance(double seconds) {
    if (paused) {
        alpha_ = 1;
        if (steps_ != stats_.steps) measure();
        return;
    }
    // What is shown lags the last step by 1 - alpha of a step.
    alpha_ += speed * std::min(seconds, longest_frame_seconds) / subject_.dt();
    const double due = std::max(std::ceil(alpha_) - 1, 0.0);
    const double affordable =
        std::max(std::floor(stepping_milliseconds / std::max(step_milliseconds(), 0.02)), 1.0);
    const bool is_first = stats_.stages.empty();
    const auto count = static_cast<std::uint32_t>(std::min(due, is_first ? 1 : affordable));
    alpha_ = count < due ? 1 : alpha_ - due;
    for (std::uint32_t i = 0; i < count; ++i) subject_.step();
    steps_ += count;

    unmeasured_seconds_ += seconds;
    ++unmeasured_frames_;
    if (unmeasured_seconds_ < seconds_between_measures) return;
    frames_per_second_ = std::exchange(unmeasured_frames_, 0) / std::exchange(unmeasured_seconds_, 0);
    measure();
}

void Transport::step() {
    paused = true;
    subject_.step();
    ++steps_;
}

void Transport::reset() {
    subject_.reset();
    alpha_ = 1;
    measure();
}

double Transport::step_milliseconds() const {
    double sum = 0;
    for (const StageTime& stage : stats_.stages) sum += stage.milliseconds;
    return sum;
}

void Transport::measure() {
    Stats fresh = subject_.stats();
    std::erase_if(fresh.stages, [](const StageTime& stage) { return stage.name == "publish"; });
    if (fresh.stages.empty() || fresh.steps <= stats_.steps) fresh.stages = std::move(stats_.stages);
    stats_ = std::move(fresh);
    steps_ = stats_.steps;
    subject_.set_profiling(true);  // Starts new means.
}

}  // namespace cairn::cli
