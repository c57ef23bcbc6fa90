#pragma once

#include <cstdint>
#include <nlohmann/json_fwd.hpp>
#include <string>

namespace cairn::cli {

/// Throws unless the path is a program that may be run.
void check_peer(const std::string& path);

/// Runs `PATH SCENE --steps N --threads N --json` and returns what it printed, which then has at least
/// `engine`, `ms_per_step.mean` and `quality.verdict`.
nlohmann::ordered_json run_peer(const std::string& path, const std::string& scene, std::uint32_t steps,
                                std::uint32_t threads);

}  // namespace cairn::cli
