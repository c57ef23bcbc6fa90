/// Six-vectors and their symmetric matrices. All are in world axes, and about some link's centre of mass, so
/// a change of frame is only a shift. That keeps a small link's inertia exact however far it is from the
/// root.
#pragma once

#include "state/bodies.hpp"

namespace cairn::core {

/// A velocity or a change of one. As a `Wrench` it is an impulse or a force, with its moment.
using Twist = Spatial<float>;
using Wrench = Spatial<float>;

CAIRN_INLINE Twist operator+(const Twist& a, const Twist& b) {
    return spatial(a.linear + b.linear, a.angular + b.angular);
}
CAIRN_INLINE Twist operator-(const Twist& a, const Twist& b) {
    return spatial(a.linear - b.linear, a.angular - b.angular);
}
CAIRN_INLINE Twist operator*(float s, const Twist& a) { return spatial(s * a.linear, s * a.angular); }
CAIRN_INLINE float dot(const Twist& a, const Wrench& b) {
    return dot(a.linear, b.linear) + dot(a.angular, b.angular);
}

/// The same motion, seen at a point so far on.
CAIRN_INLINE Twist carried(const Twist& v, const Vec3& offset) {
    return spatial(v.linear + cross(v.angular, offset), v.angular);
}

/// The same wrench, about a point so far back.
CAIRN_INLINE Wrench taken_back(const Wrench& f, const Vec3& offset) {
    return spatial(f.linear, f.angular + cross(offset, f.linear));
}

/// An inertia or its inverse: [linear, coupling; couplingᵀ, angular].
struct SpatialMatrix {
    Symmetric<float> linear;
    Mat3 coupling;
    Symmetric<float> angular;
};

CAIRN_INLINE Wrench operator*(const SpatialMatrix& m, const Twist& v) {
    return spatial(m.linear * v.linear + m.coupling * v.angular,
                   transpose_times(m.coupling, v.linear) + m.angular * v.angular);
}

CAIRN_INLINE SpatialMatrix operator+(const SpatialMatrix& a, const SpatialMatrix& b) {
    return {a.linear + b.linear,
            {a.coupling.x + b.coupling.x, a.coupling.y + b.coupling.y, a.coupling.z + b.coupling.z},
            a.angular + b.angular};
}

/// a bᵀ, for two vectors that are parallel.
CAIRN_INLINE SpatialMatrix outer(const Twist& a, const Twist& b) {
    const Vec3 p = a.linear, q = b.linear, r = a.angular, s = b.angular;
    return {{p.x * q.x, p.y * q.y, p.z * q.z, p.x * q.y, p.x * q.z, p.y * q.z},
            {s.x * p, s.y * p, s.z * p},
            {r.x * s.x, r.y * s.y, r.z * s.z, r.x * s.y, r.x * s.z, r.y * s.z}};
}

CAIRN_INLINE Symmetric<float> diagonal(float d) { return {d, d, d, 0.0f, 0.0f, 0.0f}; }
CAIRN_INLINE float trace(const Symmetric<float>& m) { return m.xx + m.yy + m.zz; }

/// An inertia [M, H; Hᵀ, J] about a point r back: H' = H - M [r]ₓ, and J' = J + [r]ₓ H' + ([r]ₓ H)ᵀ.
CAIRN_INLINE SpatialMatrix taken_back(const SpatialMatrix& m, const Vec3& r) {
    const Vec3 x = {m.linear.xx, m.linear.xy, m.linear.xz};
    const Vec3 y = {m.linear.xy, m.linear.yy, m.linear.yz};
    const Vec3 z = {m.linear.xz, m.linear.yz, m.linear.zz};
    const Mat3 h = {m.coupling.x - (r.z * y - r.y * z), m.coupling.y - (r.x * z - r.z * x),
                    m.coupling.z - (r.y * x - r.x * y)};
    const Mat3 a = {cross(r, h.x), cross(r, h.y), cross(r, h.z)};
    const Mat3 b = {cross(r, m.coupling.x), cross(r, m.coupling.y), cross(r, m.coupling.z)};
    const Symmetric<float> gain = {a.x.x + b.x.x, a.y.y + b.y.y, a.z.z + b.z.z,
                                   a.y.x + b.x.y, a.z.x + b.x.z, a.z.y + b.y.z};
    return {m.linear, h, m.angular + gain};
}

CAIRN_INLINE Vec3 moments_of(const BodyProperties& body) {
    return {1.0f / body.inverse_inertia.x, 1.0f / body.inverse_inertia.y, 1.0f / body.inverse_inertia.z};
}

/// In world axes, given those of the principal moments.
CAIRN_INLINE Symmetric<float> inertia_along(const Quat& axes, const Vec3& moments) {
    const Mat3 m = matrix_of(axes);
    return moments.x * outer(m.x) + moments.y * outer(m.y) + moments.z * outer(m.z);
}

}  // namespace cairn::core
