#pragma once

#include <vector>

#include "scene/placement.hpp"

namespace cairn::core::scene {

/// The joints that carry out the rules together. A joint's frames cannot be mirrored, so where its node is,
/// its coordinates are instead.
std::vector<JointType> joint_types(const JointRules& rules, const Placement& node = {});

/// Any type of joint as the engine builds it.
SixAxisJoint six_axis_form(const JointType& type);

}  // namespace cairn::core::scene
