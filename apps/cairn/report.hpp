#pragma once

#include <cairn/cairn.hpp>
#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <optional>
#include <string>
#include <vector>

#include "scenes/result.hpp"

namespace cairn::cli {

/// All that is known at the end of a run.
struct Report {
    scenes::Result result{};
    DeviceInfo device{};
    std::uint32_t threads = 0;  ///< The CPU threads that were asked for, or one per core.
    double dt = 0;
    std::uint32_t substeps = 0;
    Stats stats{};
    std::optional<EnsembleStats> ensemble{};  ///< With one, `stats` lacks colliders and colours.
    std::uint64_t hash = 0;
    std::vector<std::string> warnings{};
};

nlohmann::ordered_json to_json(const Report& report);
std::string to_text(const Report& report);
std::string profile_text(const Stats& stats);
std::string milliseconds_text(double milliseconds);
std::string memory_text(std::uint64_t bytes);
/// Text, because JSON readers round 64-bit integers.
std::string hash_text(std::uint64_t hash);

void print_json(const nlohmann::ordered_json& json);

/// "1 track", "2 tracks"
std::string counted(std::uint64_t count, const std::string& noun);
/// With control characters as escapes, so that a file's text cannot steer a terminal.
std::string printable(std::string_view text);

/// Pads with spaces up to a width.
std::string align_left(std::string text, std::size_t width);
std::string align_right(std::string text, std::size_t width);

}  // namespace cairn::cli
