/// Picking and permuting coordinate axes (0, 1, 2) without indexing memory.
#pragma once

#include "kernel/transform.hpp"

namespace cairn::core {

CAIRN_INLINE float component(const Vec3& v, u32 axis) {
    return select(axis == 0u, v.x, select(axis == 1u, v.y, v.z));
}

CAIRN_INLINE Vec3 column(const Mat3& m, u32 axis) {
    return select(axis == 0u, m.x, select(axis == 1u, m.y, m.z));
}

CAIRN_INLINE Vec3 along_axis(u32 axis, float length) {
    return {select(axis == 0u, length, 0.0f), select(axis == 1u, length, 0.0f),
            select(axis == 2u, length, 0.0f)};
}

CAIRN_INLINE u32 next_axis(u32 axis) { return select(axis == 2u, 0u, axis + 1u); }

CAIRN_INLINE Vec3 reciprocal(const Vec3& v) { return {1.0f / v.x, 1.0f / v.y, 1.0f / v.z}; }

CAIRN_INLINE float median(const Vec3& v) { return max(min(v.x, v.y), min(max(v.x, v.y), v.z)); }

/// The axis of the largest component. A later one must win by more than `tolerance`.
CAIRN_INLINE u32 leading_axis(const Vec3& v, float tolerance) {
    const bool y_leads = v.y > v.x + tolerance;
    return select(v.z > select(y_leads, v.y, v.x) + tolerance, 2u, select(y_leads, 1u, 0u));
}

/// Cycles the components so that `axis` becomes z.
CAIRN_INLINE Vec3 axis_to_z(const Vec3& v, u32 axis) {
    return select(axis == 0u, Vec3{v.y, v.z, v.x}, select(axis == 1u, Vec3{v.z, v.x, v.y}, v));
}

/// Undoes `axis_to_z`.
CAIRN_INLINE Vec3 z_to_axis(const Vec3& v, u32 axis) {
    return select(axis == 0u, Vec3{v.z, v.x, v.y}, select(axis == 1u, Vec3{v.y, v.z, v.x}, v));
}

}  // namespace cairn::core
