#pragma once

#include "apps/cairn/commands.hpp"

namespace cairn::cli {

/// Throws if an output would overwrite the scene or another output, or if one that is written only after the
/// run could not be. It leaves every file as it is.
void check_outputs(const RunOptions& options);

/// Writes the tree to `--out`. Returns its own notices, and those of what that format cannot hold.
std::vector<Notice> write_scene(SceneDesc tree, const RunOptions& options);

void write_picture(const std::string& path, std::string_view bytes);

}  // namespace cairn::cli
