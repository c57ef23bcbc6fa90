#include "scene/stage/clock.hpp"

#include <algorithm>
#include <cmath>

#include "geometry/refusal.hpp"

namespace cairn::core::scene::live {

void Clock::set_dt(double dt) {
    if (dt == dt_) return;
    start_ = time();
    steps_ = 0;
    dt_ = dt;
    unspent_ = std::min(unspent_, dt);
}

Update Clock::spend(double elapsed, std::uint32_t max_steps) {
    if (!std::isfinite(elapsed) || elapsed < 0)
        refuse("elapsed must be finite and not negative, but is " + text_of(float(elapsed)));

    // Frames of exactly `dt` must give one step each, however their sum rounds.
    const double available = unspent_ + elapsed, due = std::floor(available / dt_ + 1e-6);
    const auto steps = std::uint32_t(std::min<double>(due, max_steps));
    unspent_ = std::clamp(available - due * dt_, 0.0, dt_);
    return {steps, alpha(), (due - steps) * dt_};
}

}  // namespace cairn::core::scene::live
