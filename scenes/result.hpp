/// The part of a run's report that is the same for Cairn and for the engines it is compared with.
#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <span>
#include <string>

#include "scenes/scene.hpp"
#include "scenes/timing.hpp"

namespace cairn::scenes {

enum class Verdict {
    Passed,
    Failed,
    Unjudged,  ///< The run ended before the scene's own end, so the limits do not apply.
};

const char* to_string(Verdict verdict);

struct Result {
    std::string scene{};
    std::uint32_t steps = 0;
    Timing timing{};
    std::optional<Quality> quality{};  ///< Only built-in scenes have a check.
    Verdict verdict = Verdict::Unjudged;

    /// Runs the scene's check on the states that it reached after so many seconds.
    void judge(const Scene& definition, std::span<const BodyState> states, double seconds,
               std::span<const DeformableState> deformables = {}, const ContinuumState& continuum = {});
};

nlohmann::ordered_json to_json(const Result& result);

/// Lines for people, each a label and its figures.
std::string timing_text(const Timing& timing);
std::string quality_text(const Result& result);

/// Three significant digits, and never an exponent for a large number.
std::string rounded(double value);

}  // namespace cairn::scenes
