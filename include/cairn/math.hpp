#pragma once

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

/// In world axes: m/s at the centre of mass, and rad/s.
struct Velocity {
    Vec3 linear{};
    Vec3 angular{};
    friend bool operator==(const Velocity&, const Velocity&) = default;
};

}  // namespace cairn
