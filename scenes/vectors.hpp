/// Arithmetic for building and judging scenes. Building needs no sin or cos, whose last bits differ between
/// platforms.
#pragma once

#include <cairn/math.hpp>
#include <cmath>

namespace cairn::scenes {

inline Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vec3 operator*(float s, Vec3 v) { return {s * v.x, s * v.y, s * v.z}; }
inline float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline double length(Vec3 v) { return std::sqrt(double{v.x} * v.x + double{v.y} * v.y + double{v.z} * v.z); }
inline double distance(Vec3 a, Vec3 b) { return length(a - b); }
inline Vec3 unit(Vec3 v) { return static_cast<float>(1 / length(v)) * v; }

inline Quat inverse(Quat q) { return {-q.x, -q.y, -q.z, q.w}; }

/// First b, then a.
inline Quat operator*(Quat a, Quat b) {
    const Vec3 u{a.x, a.y, a.z}, v{b.x, b.y, b.z}, axis = a.w * v + b.w * u + cross(u, v);
    return {axis.x, axis.y, axis.z, a.w * b.w - dot(u, v)};
}

inline Vec3 rotate(Quat q, Vec3 v) {
    const Vec3 axis{q.x, q.y, q.z};
    return v + 2 * cross(axis, cross(axis, v) + q.w * v);
}

/// The least rotation that takes one direction to another, which must not be its opposite.
inline Quat rotation_between(Vec3 from, Vec3 to) {
    const Vec3 halfway = unit(unit(from) + unit(to)), axis = cross(unit(from), halfway);
    return {axis.x, axis.y, axis.z, dot(unit(from), halfway)};
}

inline Pose operator*(const Pose& outer, const Pose& inner) {
    return {outer.position + rotate(outer.rotation, inner.position), outer.rotation * inner.rotation};
}

inline Pose seen_from(const Pose& viewer, const Pose& pose) {
    const Quat back = inverse(viewer.rotation);
    return {rotate(back, pose.position - viewer.position), back * pose.rotation};
}

}  // namespace cairn::scenes
