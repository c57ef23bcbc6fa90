#pragma once

#include "geometry/axes.hpp"

namespace cairn::core {

/// Seen from the front, the corners run anticlockwise.
struct Triangle {
    Vec3 a, b, c;
};

/// A triangle's normal, as long as twice its area. Its two shorter sides lose least to rounding.
CAIRN_INLINE Vec3 triangle_normal(const Vec3& a, const Vec3& b, const Vec3& c) {
    const Vec3 ab = b - a;
    const Vec3 bc = c - b;
    const Vec3 ca = a - c;
    const u32 longest = leading_axis({length_squared(ab), length_squared(bc), length_squared(ca)}, 0.0f);
    return cross(column({bc, ca, ab}, longest), column({ca, ab, bc}, longest));
}

CAIRN_INLINE Aabb triangle_bounds(const Triangle& t) {
    return {min(t.a, min(t.b, t.c)), max(t.a, max(t.b, t.c))};
}

/// The same triangle, measured from `origin`.
CAIRN_INLINE Triangle seen_from(const Triangle& t, const Vec3& origin) {
    return {t.a - origin, t.b - origin, t.c - origin};
}

}  // namespace cairn::core
