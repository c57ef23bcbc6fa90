#pragma once

#include "state/colliders.hpp"

namespace cairn::core {

/// Where two colliders are, in terms that keep their precision far from the origin.
struct PairPlacement {
    Quat rotation_a;
    Vec3 offset_a, offset_b;  ///< From each body's centre of mass to its collider, in world axes.
    Transform b_in_a;
};

CAIRN_INLINE PairPlacement place_pair(const BodyPose& a, const Transform& local_a, const BodyPose& b,
                                      const Transform& local_b) {
    const Quat rotation_a = a.rotation * local_a.rotation;
    const Vec3 offset_a = rotate(a.rotation, local_a.position);
    const Vec3 offset_b = rotate(b.rotation, local_b.position);
    const Vec3 between = between_centers(a, b) + (offset_b - offset_a);
    return {rotation_a,
            offset_a,
            offset_b,
            {conjugate(rotation_a) * (b.rotation * local_b.rotation), unrotate(rotation_a, between)}};
}

CAIRN_INLINE PairPlacement place_pair(const Bodies& bodies, const Colliders& colliders, u32 a, u32 b) {
    return place_pair(bodies.poses[colliders.body[a]], colliders.records[a].local,
                      bodies.poses[colliders.body[b]], colliders.records[b].local);
}

}  // namespace cairn::core
