/// Double-precision transforms, so that a deep tree of nodes rounds to floats only once.
#pragma once

#include <cairn/scene_desc.hpp>
#include <vector>

#include "geometry/cooking/precise.hpp"

namespace cairn::core::scene {

// Kernels have types of the same names, which this layer never means.
using cairn::Quat;
using cairn::Shape;
using cairn::Transform;
using cairn::Vec3;

using cooking::cross;
using cooking::dot;
using cooking::length;
using cooking::narrow;
using cooking::normalize;
using cooking::times;
using cooking::Vector;
using cooking::widen;

/// Exporters leave noise in scales and rotations. Relative differences below this are taken for noise.
inline constexpr double scale_tolerance = 1e-4;

inline float narrow(double x) { return static_cast<float>(x); }
inline bool fits_floats(Vector v) { return length(v) <= std::numeric_limits<float>::max(); }
/// Zero counts as positive.
inline Vector signs(Vector v) { return {v.x < 0 ? -1.0 : 1.0, v.y < 0 ? -1.0 : 1.0, v.z < 0 ? -1.0 : 1.0}; }
inline double component(Vector v, std::size_t axis) { return axis == 0 ? v.x : axis == 1 ? v.y : v.z; }

/// A linear map, by its columns.
struct Matrix {
    Vector x{1, 0, 0}, y{0, 1, 0}, z{0, 0, 1};
};

inline Vector operator*(const Matrix& m, Vector v) { return v.x * m.x + v.y * m.y + v.z * m.z; }
inline Matrix operator*(const Matrix& a, const Matrix& b) { return {a * b.x, a * b.y, a * b.z}; }
inline Matrix transpose(const Matrix& m) {
    return {{m.x.x, m.y.x, m.z.x}, {m.x.y, m.y.y, m.z.y}, {m.x.z, m.y.z, m.z.z}};
}
inline Matrix scaling(Vector s) { return {{s.x, 0, 0}, {0, s.y, 0}, {0, 0, s.z}}; }
inline Vector diagonal(const Matrix& m) { return {m.x.x, m.y.y, m.z.z}; }
inline double determinant(const Matrix& m) { return dot(m.x, cross(m.y, m.z)); }
/// Takes normals where `m` takes points, and reverses them if it mirrors.
inline Matrix cofactors(const Matrix& m) { return {cross(m.y, m.z), cross(m.z, m.x), cross(m.x, m.y)}; }

bool is_identity(const Matrix& map);
/// Whether a map only scales each axis by a factor above zero.
bool is_plain_scale(const Matrix& map);
/// The same, with one factor for all.
bool is_uniform_scale(const Matrix& map);
bool same_factor(double a, double b);

/// The rotation whose X axis lies along `m.x` and whose XZ plane holds `m.z`, so that the plane y = 0 keeps
/// its place under any shear. Where columns vanish, the others decide.
Matrix aligned_rotation(const Matrix& m);

/// With w ≥ 0.
Quat to_quat(const Matrix& rotation);
/// Of a quaternion of any length above zero.
Matrix to_matrix(Quat rotation);

struct Affine {
    Matrix linear{};
    Vector translation{};
};

inline Vector operator*(const Affine& a, Vector point) { return a.linear * point + a.translation; }
inline Affine operator*(const Affine& a, const Affine& b) { return {a.linear * b.linear, a * b.translation}; }

/// Empty if the map flattens space.
std::optional<Affine> inverse(const Affine& map);

Affine to_affine(const Transform& transform);
Affine to_affine(const Mat4& matrix);
Mat4 to_mat4(const Affine& map);

struct Decomposed {
    Transform transform{};
    bool exact = true;  ///< False if a shear had to be left out.
};

/// The scale gets the signs of `like`, but for that of X if the map's handedness forbids it.
Decomposed decompose(const Affine& map, Vec3 like = {1, 1, 1});

/// A box along the axes, which is empty until it has a point.
struct Extents {
    Vector low{infinity, infinity, infinity}, high{-infinity, -infinity, -infinity};

    void add(Vector point);
    [[nodiscard]] bool empty() const { return low.x > high.x; }
    [[nodiscard]] Vector center() const { return 0.5 * (low + high); }
    [[nodiscard]] Vector half() const { return 0.5 * (high - low); }
    [[nodiscard]] std::vector<Vector> corners() const;
};

std::vector<Vec3> narrow(const std::vector<Vector>& points);
std::vector<Vector> transformed(const Matrix& m, std::vector<Vector> points);

}  // namespace cairn::core::scene
