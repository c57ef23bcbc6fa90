#pragma once

#include <algorithm>
#include <cmath>
#include <optional>
#include <string>
#include <vector>

namespace cairn::scenes {

/// One figure taken at the end of a run. With no limit it is only reported.
struct Measure {
    std::string name{};
    double value = 0;
    std::string unit{};
    std::optional<double> at_least{};
    std::optional<double> at_most{};

    [[nodiscard]] bool passed() const {
        return std::isfinite(value) && value >= at_least.value_or(value) && value <= at_most.value_or(value);
    }
};

/// A time counts only if the simulation behind it was good enough. This says whether it was.
struct Quality {
    std::vector<Measure> measures{};

    [[nodiscard]] bool passed() const {
        return std::all_of(measures.begin(), measures.end(), [](const Measure& m) { return m.passed(); });
    }
};

/// The larger of two errors. Unlike `std::max`, it lets no NaN hide.
inline double worse(double a, double b) { return std::isnan(a) || a > b ? a : b; }

}  // namespace cairn::scenes
