#pragma once

#include <optional>

namespace cairn {

/// How two colliders' coefficients combine. If they disagree, the mode listed first wins, as in glTF.
enum class Combine {
    Average,
    Minimum,
    Maximum,
    Multiply,
    Any,  ///< The other collider's mode; the average if it has none either.
};

struct Material {
    float friction = 0.6f;                   ///< While sliding.
    std::optional<float> static_friction{};  ///< Before sliding starts; by default `friction`.
    float restitution = 0;                   ///< From 0 to 1.
    /// Limit of the torque against rolling, as a share of normal force × radius. The larger of two acts.
    float rolling_resistance = 0;
    Combine friction_combine = Combine::Any;
    Combine restitution_combine = Combine::Any;
};

}  // namespace cairn
