/// Finds an importer's program, and runs it.
#pragma once

#include "io/importers/exchange.hpp"

namespace cairn::core {

/// Has `cairn-<part>` answer a request. `part` is also its name in scripts/setup.
SceneDesc import_with(const std::string& part, const ImportRequest& request);

}  // namespace cairn::core
