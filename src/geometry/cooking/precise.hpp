/// Vectors in double precision, for work on the host. Cooking uses only operations that IEEE 754 rounds
/// exactly, so it gives the same bits on every platform.
#pragma once

#include <cairn/math.hpp>
#include <cmath>

namespace cairn::core::cooking {

struct Vector {
    double x = 0, y = 0, z = 0;
};

inline Vector widen(cairn::Vec3 v) { return {v.x, v.y, v.z}; }
inline cairn::Vec3 narrow(Vector v) { return {float(v.x), float(v.y), float(v.z)}; }

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vector operator*(double s, Vector v) { return {s * v.x, s * v.y, s * v.z}; }
inline Vector operator/(Vector v, double s) { return {v.x / s, v.y / s, v.z / s}; }

/// Axis by axis.
inline Vector times(Vector a, Vector b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length_squared(Vector v) { return dot(v, v); }
inline double length(Vector v) { return std::sqrt(dot(v, v)); }
inline Vector normalize(Vector v) { return v / length(v); }

}  // namespace cairn::core::cooking
