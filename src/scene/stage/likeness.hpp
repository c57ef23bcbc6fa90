/// Whether a part that was resolved again is still the same. Placing a node anew rounds anew, so poses and
/// sizes may differ by that much.
#pragma once

#include "scene/affine.hpp"

namespace cairn::core::scene::live {

bool is_same(const Matrix& a, const Matrix& b);
bool is_same(const Pose& a, const Pose& b);
bool is_same(const Shape& a, const Shape& b);
bool is_same(const Limit& a, const Limit& b);
bool is_same(const Drive& a, const Drive& b);

/// Whether `World` can turn one into the other in place: only limits, drives and collision differ.
bool is_same_build(const JointDesc& a, const JointDesc& b);

const Freedom& freedom_of(const SixAxisJoint& joint, Coordinate coordinate);

}  // namespace cairn::core::scene::live
