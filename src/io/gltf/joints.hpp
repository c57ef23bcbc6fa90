#pragma once

#include <cairn/joint.hpp>
#include <vector>

#include "io/gltf/nodes.hpp"

namespace cairn::gltf {

/// The limits and drives of one of `physicsJoints`, for a joint node placed as given. That is one joint,
/// unless several limits or drives concern one coordinate.
std::vector<SixAxisJoint> read_joint(const Value& json, const Placement& frame);

}  // namespace cairn::gltf
