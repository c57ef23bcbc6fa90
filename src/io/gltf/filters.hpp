#pragma once

#include <cairn/body.hpp>
#include <vector>

#include "io/gltf/value.hpp"

namespace cairn::gltf {

/// Maps collision filters, with any number of named systems, onto masks under which exactly the same pairs
/// collide. A missing value stands for a collider with no filter. Fails at `array` if 64 bits do not do.
std::vector<Filter> map_filters(const std::vector<Value>& filters, const Value& array);

}  // namespace cairn::gltf
