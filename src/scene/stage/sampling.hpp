/// The values between keys, as glTF defines them.
#pragma once

#include <cairn/scene_desc.hpp>
#include <span>
#include <vector>

namespace cairn::core::scene::live {

using Value = std::vector<double>;

/// The numbers in each of its values.
std::size_t width_of(const Track& track);

/// Before the first key and after the last, their values hold.
Value sample(const Track& track, double time, bool is_rotation);

/// Whether two samples differ by no more than the noise that exporters leave.
bool are_alike(const Value& a, const Value& b, bool is_rotation);

/// A share `t` of the way, with the rotation along the shorter arc.
Pose blend(const Pose& from, const Pose& to, double t);
cairn::Transform blend(const cairn::Transform& from, const cairn::Transform& to, double t);

}  // namespace cairn::core::scene::live
