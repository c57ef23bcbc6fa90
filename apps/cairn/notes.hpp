/// What a run knows beyond its world. A snapshot carries it as notes, so that a resumed run reads on.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace cairn::cli {

/// The time at each step. Equal steps from the start give exactly `step * dt`, however often a run resumes.
struct Clock {
    double dt = 1.0 / 60;
    std::uint64_t since_step = 0;  ///< When `dt` last changed.
    double since_time = 0;

    [[nodiscard]] double time_at(std::uint64_t step) const {
        return since_time + (static_cast<double>(step) - static_cast<double>(since_step)) * dt;
    }
    [[nodiscard]] Clock with_dt(double new_dt, std::uint64_t step) const {
        return new_dt == dt ? *this : Clock{new_dt, step, time_at(step)};
    }
};

struct Notes {
    Clock clock{};
    std::vector<std::string> body_labels{};                 ///< In the order of `World::bodies`.
    std::map<std::uint32_t, std::string> trigger_labels{};  ///< By `trigger_group`.

    /// What has no label goes by its number.
    [[nodiscard]] std::string body_label(std::size_t place) const;
    [[nodiscard]] std::string trigger_label(std::uint32_t group) const;
};

std::string to_text(const Notes& notes);
/// Another application's notes give the defaults.
Notes parse_notes(const std::string& text);

}  // namespace cairn::cli
