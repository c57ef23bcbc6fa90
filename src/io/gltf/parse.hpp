#pragma once

#include <memory>
#include <string_view>

#include "io/gltf/value.hpp"

namespace cairn::gltf {

/// Keeps the order of members, skips a byte order mark, and refuses absurd nesting.
std::shared_ptr<const Json> parse_json(std::string_view text);

}  // namespace cairn::gltf
