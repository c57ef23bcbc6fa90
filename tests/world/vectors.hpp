/// Arithmetic on the public vector types, apart from the engine's own so that it can check them.
#pragma once

#include <cairn/math.hpp>
#include <cmath>
#include <numbers>
#include <ostream>

namespace cairn {

inline std::ostream& operator<<(std::ostream& out, Vec3 v) {
    return out << '(' << v.x << ", " << v.y << ", " << v.z << ')';
}

}  // namespace cairn

namespace cairn::test {

constexpr float pi = std::numbers::pi_v<float>;
constexpr float degree = pi / 180;
constexpr Vec3 x_axis{1, 0, 0}, y_axis{0, 1, 0}, z_axis{0, 0, 1};

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(float s, Vec3 v) { return {s * v.x, s * v.y, s * v.z}; }
inline Vec3 times(Vec3 a, Vec3 b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }
inline float distance(Vec3 a, Vec3 b) { return length(a - b); }
inline float angle_between(Vec3 a, Vec3 b) { return std::atan2(length(cross(a, b)), dot(a, b)); }

/// The level direction at an angle from +X towards +Z.
inline Vec3 heading(float angle) { return {std::cos(angle), 0, std::sin(angle)}; }

inline Quat turn(Vec3 axis, float angle) {
    const Vec3 v = (std::sin(angle / 2) / length(axis)) * axis;
    return {v.x, v.y, v.z, std::cos(angle / 2)};
}
inline Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }
inline float angle_of(Quat q) { return 2 * std::atan2(length({q.x, q.y, q.z}), std::abs(q.w)); }
inline Vec3 rotate(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z};
    return v + 2 * cross(axis, cross(axis, v) + q.w * v);
}

/// The row of a grid in which an index lies.
inline float row_of(std::size_t index, std::size_t width) {
    const std::size_t row = index / width;
    return float(row);
}

}  // namespace cairn::test
