/// Rotations, rigid transforms and axis-aligned boxes.
#pragma once

#include "kernel/vector.hpp"

namespace cairn::core {

template <class Real>
struct Quaternion {
    Real x, y, z, w;
};

using Quat = Quaternion<float>;

CAIRN_INLINE Quat no_rotation() { return {0.0f, 0.0f, 0.0f, 1.0f}; }
template <class Real>
CAIRN_INLINE Quaternion<Real> conjugate(const Quaternion<Real>& q) {
    return {-q.x, -q.y, -q.z, q.w};
}

/// Rotates by b, then by a.
template <class Real>
CAIRN_INLINE Quaternion<Real> operator*(const Quaternion<Real>& a, const Quaternion<Real>& b) {
    return {a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y, a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
            a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x, a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

CAIRN_INLINE Quat normalize(const Quat& q) {
    const float s = 1.0f / sqrt(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return {s * q.x, s * q.y, s * q.z, s * q.w};
}

template <class Real>
CAIRN_INLINE Vector<Real> rotate(const Quaternion<Real>& q, const Vector<Real>& v) {
    const Vector<Real> axis = {q.x, q.y, q.z};
    const Vector<Real> t = Real(2.0f) * cross(axis, v);
    return v + q.w * t + cross(axis, t);
}

template <class Real>
CAIRN_INLINE Vector<Real> unrotate(const Quaternion<Real>& q, const Vector<Real>& v) {
    return rotate(conjugate(q), v);
}

/// The rotation about a vector by its length in radians.
CAIRN_KERNEL Quat rotation_by(const Vec3& turn) {
    const float squared = dot(turn, turn);
    if (squared < 1e-3f) {
        const Vec3 v = (0.5f - squared * (1.0f / 48.0f)) * turn;
        return {v.x, v.y, v.z, 1.0f - squared * 0.125f};
    }
    const float angle = sqrt(squared);
    const SinCos half = sin_cos(0.5f * angle);
    const Vec3 v = (half.sin / angle) * turn;
    return {v.x, v.y, v.z, half.cos};
}

/// By columns: for a rotation, the rotated axes.
struct Mat3 {
    Vec3 x, y, z;
};

CAIRN_INLINE Mat3 matrix_of(const Quat& q) {
    const float x2 = q.x + q.x;
    const float y2 = q.y + q.y;
    const float z2 = q.z + q.z;
    return {{1.0f - (q.y * y2 + q.z * z2), q.x * y2 + q.w * z2, q.x * z2 - q.w * y2},
            {q.x * y2 - q.w * z2, 1.0f - (q.x * x2 + q.z * z2), q.y * z2 + q.w * x2},
            {q.x * z2 + q.w * y2, q.y * z2 - q.w * x2, 1.0f - (q.x * x2 + q.y * y2)}};
}

CAIRN_INLINE Vec3 operator*(const Mat3& m, const Vec3& v) { return v.x * m.x + v.y * m.y + v.z * m.z; }
CAIRN_INLINE Vec3 transpose_times(const Mat3& m, const Vec3& v) {
    return {dot(m.x, v), dot(m.y, v), dot(m.z, v)};
}

struct Transform {
    Quat rotation;
    Vec3 position;
};

CAIRN_INLINE Vec3 operator*(const Transform& t, const Vec3& point) {
    return rotate(t.rotation, point) + t.position;
}
CAIRN_INLINE Transform operator*(const Transform& a, const Transform& b) {
    return {a.rotation * b.rotation, a * b.position};
}
CAIRN_INLINE Transform inverse(const Transform& t) {
    return {conjugate(t.rotation), -unrotate(t.rotation, t.position)};
}

struct Aabb {
    Vec3 low, high;
};

/// Overlaps nothing, and changes nothing that it is merged with.
CAIRN_INLINE Aabb empty_box() { return {splat(4.0f * huge), splat(-4.0f * huge)}; }
CAIRN_INLINE Aabb merge(const Aabb& a, const Aabb& b) { return {min(a.low, b.low), max(a.high, b.high)}; }
CAIRN_INLINE Aabb inflate(const Aabb& a, float margin) {
    return {a.low - splat(margin), a.high + splat(margin)};
}

// Without branches, which a search would mispredict.
CAIRN_INLINE bool overlaps(const Aabb& a, const Aabb& b) {
    return largest(max(a.low - b.high, b.low - a.high)) <= 0.0f;
}
CAIRN_INLINE bool encloses(const Aabb& outer, const Aabb& inner) {
    return largest(max(outer.low - inner.low, inner.high - outer.high)) <= 0.0f;
}

}  // namespace cairn::core
