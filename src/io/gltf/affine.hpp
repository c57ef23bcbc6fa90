/// Double-precision transforms, so that a deep tree of nodes rounds to floats only once.
#pragma once

#include <algorithm>
#include <array>
#include <cairn/math.hpp>
#include <cmath>
#include <limits>
#include <vector>

#include "io/gltf/value.hpp"

namespace cairn::gltf {

struct Vector {
    double x = 0, y = 0, z = 0;
    friend auto operator<=>(const Vector&, const Vector&) = default;
};

inline Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Vector operator*(double s, Vector v) { return {s * v.x, s * v.y, s * v.z}; }
inline Vector operator*(Vector a, Vector b) { return {a.x * b.x, a.y * b.y, a.z * b.z}; }
inline double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Vector cross(Vector a, Vector b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double length(Vector v) { return std::sqrt(dot(v, v)); }

inline bool fits_floats(Vector v) { return length(v) <= std::numeric_limits<float>::max(); }
inline Vector widen(Vec3 v) { return {v.x, v.y, v.z}; }
inline Vec3 narrow(Vector v) { return {narrow(v.x), narrow(v.y), narrow(v.z)}; }

/// A linear map, by its columns.
struct Matrix {
    Vector x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
    friend auto operator<=>(const Matrix&, const Matrix&) = default;
};

inline Vector operator*(const Matrix& m, Vector v) { return v.x * m.x + v.y * m.y + v.z * m.z; }
inline Matrix operator*(const Matrix& a, const Matrix& b) { return {a * b.x, a * b.y, a * b.z}; }
inline Matrix transpose(const Matrix& m) {
    return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}
inline Matrix scaling(Vector s) { return {{s.x, 0, 0}, {0, s.y, 0}, {0, 0, s.z}}; }
inline Vector diagonal(const Matrix& m) { return {m.x.x, m.y.y, m.z.z}; }
inline double determinant(const Matrix& m) { return dot(m.x, cross(m.y, m.z)); }

/// The rotation whose X axis lies along `m.x` and whose XZ plane holds `m.z`, so that the plane y = 0 keeps
/// its place under any shear. Where columns vanish, the others decide.
Matrix aligned_rotation(const Matrix& m);

/// With w ≥ 0.
Quat to_quat(const Matrix& rotation);

std::vector<Vec3> narrow(const std::vector<Vector>& points);
std::vector<Vector> box_corners(Vector low, Vector high);
std::vector<Vector> transformed(const Matrix& m, std::vector<Vector> points);

Vector read_vector(const Value& value, Vector fallback = {});

/// Reads a quaternion of any length above zero; the identity if it is missing.
Matrix read_rotation(const Value& value);

}  // namespace cairn::gltf
