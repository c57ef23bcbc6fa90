#pragma once

#include <cairn/world.hpp>
#include <cstdint>

namespace cairn::cli {

class Subject;

/// Plays, pauses, steps and resets a subject against the wall clock, and measures it.
class Transport {
public:
    bool paused;
    float speed = 1;

    Transport(Subject& subject, bool start_paused);

    /// Takes the steps that the time pays for. A scene that cannot keep up runs slowly, and the window stays
    /// quick.
    void advance(double seconds);
    /// Pauses, and takes one step.
    void step();
    void reset();

    /// How far to blend from the previous poses to the current ones.
    [[nodiscard]] float alpha() const { return static_cast<float>(alpha_); }
    [[nodiscard]] std::uint64_t steps() const { return steps_; }

    /// These are renewed twice a second, since reading them waits for the device.
    [[nodiscard]] const Stats& stats() const { return stats_; }
    [[nodiscard]] double step_milliseconds() const;
    [[nodiscard]] double frames_per_second() const { return frames_per_second_; }

private:
    void measure();

    Subject& subject_;
    double alpha_ = 1;
    std::uint64_t steps_ = 0;
    Stats stats_;
    double frames_per_second_ = 0;
    double unmeasured_seconds_ = 0;
    std::uint32_t unmeasured_frames_ = 0;
};

}  // namespace cairn::cli
