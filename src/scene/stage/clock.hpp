#pragma once

#include <cairn/scene.hpp>

namespace cairn::core::scene::live {

/// Turns the time of frames into fixed steps. It counts steps, so that their sum does not round.
class Clock {
public:
    /// The time goes on from where it is.
    void set_dt(double dt);
    void tick() { ++steps_; }
    /// Returns the steps that are due, which the caller then takes.
    Update spend(double elapsed, std::uint32_t max_steps);

    [[nodiscard]] double time() const { return start_ + double(steps_) * dt_; }
    [[nodiscard]] float alpha() const { return float(unspent_ / dt_); }

private:
    double dt_ = 0, start_ = 0;
    std::uint64_t steps_ = 0;
    double unspent_ = 0;  ///< Seconds that have not paid for a step yet.
};

}  // namespace cairn::core::scene::live
