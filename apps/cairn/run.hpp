#pragma once

#include "apps/cairn/commands.hpp"
#include "apps/cairn/report.hpp"

namespace cairn::cli {

/// Builds a scene, steps it and measures it. Prints only warnings and progress, on standard error.
Report simulate(const RunOptions& options);

}  // namespace cairn::cli
