#pragma once

#include "geometry/ray.hpp"
#include "queries/search.hpp"

namespace cairn::core {

struct alignas(16) RayQuery {
    Vec3 origin;
    float max_distance;
    Vec3 direction;  ///< Unit.
    u32 ignore;

    static constexpr u32 patience = 3;

    CAIRN_INLINE RayQuery moved_by(const Transform& frame) const {
        return {frame * origin, max_distance, rotate(frame.rotation, direction), ignore};
    }

    CAIRN_INLINE LineProbe probe(Geometry /*geometry*/) const {
        return line_probe({origin, origin}, direction);
    }

    CAIRN_INLINE Finding test(const Target& target, float limit, bool any, Geometry geometry) const {
        // Starting nearer keeps a long ray's rounding from growing as it is turned into the shape's frame.
        const Vec3 far_start = target.from_world(origin);
        const float skipped = max(-dot(far_start, direction) - 2.0f * target.shape.reach, 0.0f);
        const Vec3 start = unrotate(target.rotation, far_start + skipped * direction);
        const RayCrossing crossing = cast_ray(target.shape, start, unrotate(target.rotation, direction),
                                              1.000001f * limit - skipped, any, geometry);
        const float distance = skipped + crossing.distance;
        if (!(distance <= limit)) return nothing_found();
        return {distance, origin + distance * direction,
                normalize_or(rotate(target.rotation, crossing.normal), -direction), crossing.leaving,
                crossing.triangle};
    }
};

}  // namespace cairn::core
