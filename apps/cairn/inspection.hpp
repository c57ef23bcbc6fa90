#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>

namespace cairn::cli {

/// What `cairn inspect --json` prints, for people.
std::string inspection_text(const nlohmann::ordered_json& found);

}  // namespace cairn::cli
