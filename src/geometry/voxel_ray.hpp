/// Follows a ray through voxels, after Amanatides and Woo. A brick that is all alike is crossed in one
/// stride.
#pragma once

#include "geometry/voxel_layout.hpp"

namespace cairn::core {

struct VoxelHit {
    u32 triangle;  ///< Or `none`.
    float distance;
};

/// In units of voxels. Distances are the caller's.
struct VoxelRay {
    Vec3 origin, heading;
    Vec3 inverse;  ///< Of each part of the heading, and finite.

    CAIRN_INLINE Vec3 at(float distance) const { return origin + distance * heading; }
    /// 1 for each axis along which it goes up, else 0.
    CAIRN_INLINE Vec3 rising() const {
        return {select(inverse.x > 0.0f, 1.0f, 0.0f), select(inverse.y > 0.0f, 1.0f, 0.0f),
                select(inverse.z > 0.0f, 1.0f, 0.0f)};
    }
    /// The face through which it leaves a voxel across an axis.
    CAIRN_INLINE u32 exit_face(u32 axis) const { return 2u * axis + u32(component(rising(), axis)); }

    /// The voxel of a block that it is in, or nearest to.
    CAIRN_INLINE Voxel voxel_within(const Aabb& block, float distance) const {
        return voxel_holding(max(min(at(distance), block.high - splat(1.0f)), block.low));
    }

    CAIRN_INLINE VoxelHit hit(const VoxelLayout& grid, const Voxel& solid, u32 face, float distance) const {
        const u32 first = triangles_per_voxel * grid.number_of(solid) + 2u * face;
        const HalfFace half = grid.half_face(first);
        return {first + select(dot(at(distance) - half.middle(), half.u - half.v) < 0.0f, 1u, 0u), distance};
    }
};

/// The first face between a solid voxel and an empty one, from either side.
CAIRN_INLINE VoxelHit trace_voxels(const VoxelLayout& grid, const VoxelRay& ray, float limit,
                                   Geometry geometry) {
    const Aabb whole = {splat(0.0f), grid.size.corner()};
    const Vec3 to_entry = ((splat(1.0f) - ray.rising()) * whole.high - ray.origin) * ray.inverse;
    const Vec3 to_exit = (ray.rising() * whole.high - ray.origin) * ray.inverse;
    float distance = max(largest(to_entry), 0.0f);
    if (distance > min(smallest(to_exit), limit)) return {none, limit};

    Voxel voxel = ray.voxel_within(whole, distance);
    Voxel before = voxel;
    u32 face = ray.exit_face(leading_axis(to_entry, 0.0f));
    const bool from_solid = largest(to_entry) < 0.0f && grid.value_at(voxel, geometry) != 0u;
    for (u32 strides = grid.size.x + grid.size.y + grid.size.z + 2u; strides != 0u; --strides) {
        const u32 brick = grid.brick_at(voxel, geometry);
        if ((grid.value_in(brick, voxel, geometry) != 0u) != from_solid)
            return ray.hit(grid, from_solid ? before : voxel, select(from_solid, face, face ^ 1u), distance);
        if (!grid.holds(voxel)) break;

        const u32 spread = select(brick < mixed_brick, brick_mask, 0u);
        const Vec3 low = Voxel{voxel.x & ~spread, voxel.y & ~spread, voxel.z & ~spread}.corner();
        const Aabb block = {low, min(low + splat(float(spread + 1u)), whole.high)};
        const Vec3 to_sides = (low + ray.rising() * (block.high - low) - ray.origin) * ray.inverse;
        distance = max(smallest(to_sides), distance);
        if (distance > limit) break;
        face = ray.exit_face(leading_axis(-to_sides, 0.0f));
        // Across that face, rounding must not keep it from the last layer.
        const Vec3 out = face_direction(face);
        before = voxel_holding(
            max(min(ray.at(distance) + float(2u * brick_width) * out, block.high - splat(1.0f)), block.low));
        voxel = before.moved(out);
    }
    return {none, limit};
}

}  // namespace cairn::core
