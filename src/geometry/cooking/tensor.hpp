/// Symmetric 3 × 3 tensors and their principal axes.
#pragma once

#include "geometry/cooking/precise.hpp"

namespace cairn::core::cooking {

/// A unit quaternion.
struct Rotation {
    Vector axis{};  ///< Its length is the sine of half the angle.
    double w = 1;
};

inline Rotation widen(cairn::Quat q) {
    const Vector axis{q.x, q.y, q.z};
    const double w = q.w, scale = 1 / std::sqrt(length_squared(axis) + w * w);
    return {scale * axis, scale * w};
}
inline cairn::Quat narrow(Rotation r) {
    return {float(r.axis.x), float(r.axis.y), float(r.axis.z), float(r.w)};
}

inline Rotation operator*(Rotation a, Rotation b) {
    return {a.w * b.axis + b.w * a.axis + cross(a.axis, b.axis), a.w * b.w - dot(a.axis, b.axis)};
}
inline Vector rotate(Rotation r, Vector v) { return v + 2 * cross(r.axis, cross(r.axis, v) + r.w * v); }

struct Tensor {
    Vector diagonal{};  ///< xx, yy, zz
    Vector products{};  ///< yz, zx, xy
};

inline Tensor operator+(const Tensor& a, const Tensor& b) {
    return {a.diagonal + b.diagonal, a.products + b.products};
}
inline Tensor operator*(double s, const Tensor& t) { return {s * t.diagonal, s * t.products}; }
inline Vector operator*(const Tensor& t, Vector v) {
    const Vector &d = t.diagonal, &p = t.products;
    return {dot({d.x, p.z, p.y}, v), dot({p.z, d.y, p.x}, v), dot({p.y, p.x, d.z}, v)};
}

/// v vᵀ
inline Tensor outer(Vector v) {
    return {{v.x * v.x, v.y * v.y, v.z * v.z}, {v.y * v.z, v.z * v.x, v.x * v.y}};
}

/// R T Rᵀ
Tensor rotate(Rotation rotation, const Tensor& tensor);

/// Whether the products of a positive tensor are too small to show in a float.
bool is_diagonal(const Tensor& tensor);

/// The rotation R for which Rᵀ T R is diagonal, and that diagonal.
struct PrincipalAxes {
    Vector values{};
    Rotation rotation{};
};

PrincipalAxes principal_axes(const Tensor& tensor);

}  // namespace cairn::core::cooking
