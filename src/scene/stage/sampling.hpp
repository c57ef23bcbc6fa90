/// The values between keys, as glTF defines them.
#pragma once

#include <cairn/scene_desc.hpp>
#include <span>
#include <vector>

namespace cairn::core::scene::live {

using Value = std::vector<double>;
using Numbers = std::span<const double>;

/// The numbers in each of its values.
std::size_t width_of(const Track& track);

/// Before the first key and after the last, their values hold.
void sample(const Track& track, double time, bool is_rotation, std::span<double> value);

/// Whether its values at two times differ by no more than the noise that exporters leave.
bool is_alike_at(const Track& track, double first, double second, bool is_rotation);

/// A share `t` of the way, with the rotation along the shorter arc.
cairn::Transform blend(const cairn::Transform& from, const cairn::Transform& to, double t);

}  // namespace cairn::core::scene::live
