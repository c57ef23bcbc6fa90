/// Which way is up. Scenes from USD, URDF and MJCF keep their own axes, and only their gravity tells.
#pragma once

#include <cairn/math.hpp>
#include <cmath>
#include <numbers>

namespace cairn::core::scene {

/// Otherwise Y is.
inline bool is_z_up(cairn::Vec3 gravity) { return -gravity.z > std::abs(gravity.y); }

/// The rotation that takes a scene's up to Y.
inline cairn::Quat upright(cairn::Vec3 gravity) {
    constexpr float half_root = std::numbers::sqrt2_v<float> / 2;
    return is_z_up(gravity) ? cairn::Quat{-half_root, 0, 0, half_root} : cairn::Quat{};
}

}  // namespace cairn::core::scene
