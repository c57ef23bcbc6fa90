/// Rigid transforms in doubles, so that a chain of links rounds to floats only once.
#pragma once

#include <cairn/scene_desc.hpp>
#include <cmath>

#include "geometry/cooking/tensor.hpp"

namespace cairn::robots {

using core::cooking::Rotation;
using core::cooking::Tensor;
using core::cooking::Vector;

struct Frame {
    Vector position{};
    Rotation rotation{};
};

inline Vector operator*(const Frame& frame, Vector point) {
    return frame.position + rotate(frame.rotation, point);
}
inline Frame operator*(const Frame& a, const Frame& b) { return {a * b.position, a.rotation * b.rotation}; }

inline Frame inverse(const Frame& frame) {
    const Rotation back{-1 * frame.rotation.axis, frame.rotation.w};
    return {-1 * rotate(back, frame.position), back};
}

inline Rotation turn_about(Vector axis, double angle) {
    return {std::sin(angle / 2) * axis, std::cos(angle / 2)};
}

/// Takes X, the axis of Cairn's joints, to a unit vector.
inline Rotation x_to(Vector axis) {
    // The shortest arc is ill-defined near half a turn.
    if (axis.x < 0) return x_to(-1 * axis) * Rotation{{0, 0, 1}, 0};
    const double w = std::sqrt((1 + axis.x) / 2);
    return {cross({1, 0, 0}, axis) / (2 * w), w};
}

/// Takes Y, the axis of Cairn's shapes, to Z, that of both formats; and so Z to X, and X to Y.
inline constexpr Frame y_to_z{.rotation = {{0.5, 0.5, 0.5}, 0.5}};

inline Transform to_transform(const Frame& frame, Vec3 scale = {1, 1, 1}) {
    return {narrow(frame.position), narrow(frame.rotation), scale};
}

}  // namespace cairn::robots
