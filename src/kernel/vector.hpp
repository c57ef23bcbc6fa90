/// Vectors and symmetric matrices over any lane type.
#pragma once

#include "kernel/scalar.hpp"

namespace cairn::core {

template <class Real>
struct Vector {
    Real x, y, z;
};

using Vec3 = Vector<float>;

template <class Real>
CAIRN_INLINE Vector<Real> operator+(const Vector<Real>& a, const Vector<Real>& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}
template <class Real>
CAIRN_INLINE Vector<Real> operator-(const Vector<Real>& a, const Vector<Real>& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}
template <class Real>
CAIRN_INLINE Vector<Real> operator-(const Vector<Real>& a) {
    return {-a.x, -a.y, -a.z};
}
template <class Real>
CAIRN_INLINE Vector<Real> operator*(Real s, const Vector<Real>& a) {
    return {s * a.x, s * a.y, s * a.z};
}
/// Component by component.
template <class Real>
CAIRN_INLINE Vector<Real> operator*(const Vector<Real>& a, const Vector<Real>& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}
template <class Real>
CAIRN_INLINE void operator+=(Vector<Real>& a, const Vector<Real>& b) {
    a = a + b;
}
template <class Real>
CAIRN_INLINE void operator-=(Vector<Real>& a, const Vector<Real>& b) {
    a = a - b;
}
template <class Real>
CAIRN_INLINE Real dot(const Vector<Real>& a, const Vector<Real>& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
template <class Real>
CAIRN_INLINE Vector<Real> cross(const Vector<Real>& a, const Vector<Real>& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
template <class Real>
CAIRN_INLINE Real length_squared(const Vector<Real>& a) {
    return dot(a, a);
}
template <class Real>
CAIRN_INLINE Real length(const Vector<Real>& a) {
    return sqrt(dot(a, a));
}
template <class Real, class Mask>
CAIRN_INLINE Vector<Real> select(Mask condition, const Vector<Real>& yes, const Vector<Real>& no) {
    return {select(condition, yes.x, no.x), select(condition, yes.y, no.y), select(condition, yes.z, no.z)};
}
template <class Real>
CAIRN_INLINE Vec3 lane(const Vector<Real>& a, u32 index) {
    return {lane(a.x, index), lane(a.y, index), lane(a.z, index)};
}

/// 1 / x, or 0 where x is too small to invert.
template <class Real>
CAIRN_INLINE Real inverse_or_zero(Real x) {
    return select(x > Real(1e-30f), Real(1.0f) / max(x, Real(1e-30f)), Real(0.0f));
}

/// 1.5 × 2²³, where floats are whole numbers.
constexpr float whole_shift = 12582912.0f;

/// For numbers below 2²².
template <class Real>
CAIRN_INLINE Real nearest_whole(Real x) {
    return rounded(rounded(x + Real(whole_shift)) - Real(whole_shift));
}

/// Within 3e-7: the series of atan t, after reflections have brought t within tan(π / 8).
template <class Real>
CAIRN_INLINE Real atan2(Real y, Real x) {
    const Real small = min(abs(x), abs(y));
    const Real large = max(abs(x), abs(y));
    const auto turned = small > Real(0.41421356f) * large;
    const Real t =
        select(turned, small - large, small) * inverse_or_zero(select(turned, small + large, large));
    const Real tt = t * t;
    Real series = Real(1.0f / 13.0f);
    for (u32 k = 6; k > 0u; --k) series = Real(1.0f / float(2u * k - 1u)) - tt * series;
    Real angle = select(turned, Real(0.25f * pi), Real(0.0f)) + t * series;
    angle = select(abs(y) > abs(x), Real(0.5f * pi) - angle, angle);
    angle = select(x < Real(0.0f), Real(pi) - angle, angle);
    return select(y < Real(0.0f), -angle, angle);
}

/// A unit vector at right angles to a unit vector.
template <class Real>
CAIRN_INLINE Vector<Real> perpendicular(const Vector<Real>& n) {
    const Real zero = Real(0.0f);
    const Vector<Real> p =
        select(abs(n.x) > Real(0.6f), Vector<Real>{n.y, -n.x, zero}, Vector<Real>{zero, n.z, -n.y});
    return (Real(1.0f) / sqrt(max(dot(p, p), Real(0.25f)))) * p;
}

CAIRN_INLINE Vec3 splat(float s) { return {s, s, s}; }
CAIRN_INLINE Vec3 min(const Vec3& a, const Vec3& b) { return {min(a.x, b.x), min(a.y, b.y), min(a.z, b.z)}; }
CAIRN_INLINE Vec3 max(const Vec3& a, const Vec3& b) { return {max(a.x, b.x), max(a.y, b.y), max(a.z, b.z)}; }
CAIRN_INLINE Vec3 abs(const Vec3& a) { return {abs(a.x), abs(a.y), abs(a.z)}; }
template <class Real>
CAIRN_INLINE Vector<Real> rounded(const Vector<Real>& a) {
    return {rounded(a.x), rounded(a.y), rounded(a.z)};
}
CAIRN_INLINE float largest(const Vec3& a) { return max(a.x, max(a.y, a.z)); }
CAIRN_INLINE float smallest(const Vec3& a) { return min(a.x, min(a.y, a.z)); }

/// The vector's direction, or `fallback` if it is too short to have one.
CAIRN_INLINE Vec3 normalize_or(const Vec3& a, const Vec3& fallback) {
    const float squared = dot(a, a);
    return squared > 1e-30f ? (1.0f / sqrt(squared)) * a : fallback;
}

template <class Real>
struct Symmetric {
    Real xx, yy, zz, xy, xz, yz;
};

template <class Real>
CAIRN_INLINE Vector<Real> operator*(const Symmetric<Real>& m, const Vector<Real>& v) {
    return {m.xx * v.x + m.xy * v.y + m.xz * v.z, m.xy * v.x + m.yy * v.y + m.yz * v.z,
            m.xz * v.x + m.yz * v.y + m.zz * v.z};
}
template <class Real>
CAIRN_INLINE Symmetric<Real> operator*(Real s, const Symmetric<Real>& m) {
    return {s * m.xx, s * m.yy, s * m.zz, s * m.xy, s * m.xz, s * m.yz};
}
template <class Real>
CAIRN_INLINE Symmetric<Real> operator+(const Symmetric<Real>& a, const Symmetric<Real>& b) {
    return {a.xx + b.xx, a.yy + b.yy, a.zz + b.zz, a.xy + b.xy, a.xz + b.xz, a.yz + b.yz};
}

/// Without its trace.
template <class Real>
CAIRN_INLINE Symmetric<Real> deviator(const Symmetric<Real>& m) {
    const Real mean = (m.xx + m.yy + m.zz) * Real(1.0f / 3.0f);
    return {m.xx - mean, m.yy - mean, m.zz - mean, m.xy, m.xz, m.yz};
}

template <class Real>
CAIRN_INLINE Real norm_squared(const Symmetric<Real>& m) {
    return m.xx * m.xx + m.yy * m.yy + m.zz * m.zz + Real(2.0f) * (m.xy * m.xy + m.xz * m.xz + m.yz * m.yz);
}

/// v vᵀ
template <class Real>
CAIRN_INLINE Symmetric<Real> outer(const Vector<Real>& v) {
    return {v.x * v.x, v.y * v.y, v.z * v.z, v.x * v.y, v.x * v.z, v.y * v.z};
}

}  // namespace cairn::core
