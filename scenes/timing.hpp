#pragma once

#include <algorithm>
#include <chrono>
#include <cmath>
#include <numeric>
#include <vector>

namespace cairn::scenes {

class Stopwatch {
public:
    [[nodiscard]] double milliseconds() const {
        return std::chrono::duration<double, std::milli>(Clock::now() - start_).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    Clock::time_point start_ = Clock::now();
};

/// Wall-clock milliseconds. The first step builds every pair and contact, so it is kept out of the other
/// figures unless it is the only one.
struct Timing {
    double setup = 0;
    double first_step = 0;
    double mean = 0;
    double p50 = 0;
    double p95 = 0;
    double max = 0;
};

inline Timing summarize(double setup, std::vector<double> steps) {
    if (steps.empty()) return {.setup = setup};
    const double first_step = steps.front();
    if (steps.size() > 1) steps.erase(steps.begin());
    std::sort(steps.begin(), steps.end());
    const auto count = static_cast<double>(steps.size());
    const auto nearest_rank = [&](double percent) {
        return steps[static_cast<std::size_t>(std::ceil(percent * count / 100)) - 1];
    };
    return {.setup = setup,
            .first_step = first_step,
            .mean = std::accumulate(steps.begin(), steps.end(), 0.0) / count,
            .p50 = nearest_rank(50),
            .p95 = nearest_rank(95),
            .max = steps.back()};
}

}  // namespace cairn::scenes
