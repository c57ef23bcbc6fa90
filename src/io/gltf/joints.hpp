#pragma once

#include <cairn/scene_desc.hpp>

#include "io/gltf/reading.hpp"

namespace cairn::gltf {

/// One of `physicsJoints`. A limit with both kinds of axes keeps its place for the linear ones, and the
/// angular ones come after all others.
ComposedJoint read_joint_rules(Reading& in, const Value& json);

/// Where the angular half of such a limit went.
std::optional<std::size_t> angular_half(const Value& limits, std::size_t limit);

}  // namespace cairn::gltf
