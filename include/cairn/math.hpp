#pragma once

#include <array>
#include <limits>

namespace cairn {

inline constexpr float infinity = std::numeric_limits<float>::infinity();

struct Vec3 {
    float x = 0, y = 0, z = 0;
    friend bool operator==(const Vec3&, const Vec3&) = default;
};

/// A place in a space too large for floats.
struct Vec3d {
    double x = 0, y = 0, z = 0;
    friend bool operator==(const Vec3d&, const Vec3d&) = default;
};

/// A rotation. Any finite length above zero is accepted, and normalised.
struct Quat {
    float x = 0, y = 0, z = 0, w = 1;
    friend bool operator==(const Quat&, const Quat&) = default;
};

struct Pose {
    Vec3 position{};
    Quat rotation{};
    friend bool operator==(const Pose&, const Pose&) = default;
};

/// An affine map, by columns, as glTF and GPUs store it.
using Mat4 = std::array<float, 16>;

inline constexpr Mat4 identity_matrix{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

/// In world axes: m/s at the centre of mass, and rad/s.
struct Velocity {
    Vec3 linear{};
    Vec3 angular{};
    friend bool operator==(const Velocity&, const Velocity&) = default;
};

}  // namespace cairn
