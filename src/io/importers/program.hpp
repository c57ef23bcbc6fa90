/// Finds an importer's program, and runs it.
#pragma once

#include <cairn/load.hpp>

namespace cairn::core {

/// Has `cairn-<part>` read the file. `part` is also its name in scripts/setup.
SceneDesc import_with(const std::string& part, const std::filesystem::path& path, const LoadOptions& options);

}  // namespace cairn::core
