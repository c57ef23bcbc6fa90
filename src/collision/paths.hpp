/// How colliders move during a step, in a form that can be swept.
#pragma once

#include "geometry/bounds.hpp"
#include "geometry/trajectory.hpp"
#include "state/colliders.hpp"

namespace cairn::core {

/// A body's motion in a step, seen from some body's centre of mass, where floats are finest.
struct BodyPath {
    Quat rotation;  ///< At the start.
    Vec3 center;
    Vec3 shift, turn;

    CAIRN_INLINE Trajectory carrying(const Collider& collider) const {
        return {Transform{rotation, center} * collider.local, center, shift, turn};
    }

    CAIRN_INLINE BodyPath prolonged(float factor) const {
        return {rotation, center, factor * shift, factor * turn};
    }

    /// Bounds how far the collider's surface moves.
    CAIRN_INLINE float travel(const Collider& collider) const {
        return length(shift) + length(turn) * collider.swing;
    }
};

/// Before the solver: what the body's velocity would make of the step.
CAIRN_INLINE BodyPath path_ahead(const Bodies& bodies, u32 body, u32 seen_from) {
    const float dt = bodies.counters.step_length();
    return {bodies.poses[body].rotation, between_centers(bodies.poses[seen_from], bodies.poses[body]),
            dt * bodies.velocity(body).linear, dt * bodies.velocity(body).angular};
}

/// After the solver.
CAIRN_INLINE BodyPath path_taken(const Bodies& bodies, u32 body, u32 seen_from) {
    const Spatial<float> moved = bodies.displacement(body);
    return {bodies.start_rotation(body), between_centers(bodies.poses[seen_from], bodies.poses[body]),
            moved.linear, moved.angular};
}

/// Around all that a collider passes through, given its own body's path and centre.
CAIRN_KERNEL Aabb swept_bounds(const Colliders& colliders, u32 collider, const BodyPath& path,
                               const Vec3& center) {
    const Collider& record = colliders.records[collider];
    const Aabb start = shape_bounds(record.shape, path.carrying(record).start, colliders.geometry);
    const float reach = length(record.local.position) + record.shape.reach;
    const Aabb turned = inflate(start, length(path.turn) * record.swing);
    const Aabb box = {max(turned.low, splat(-reach)), min(turned.high, splat(reach))};
    const float rounding = 2.5e-7f * largest(abs(center));
    return inflate({center + (box.low + min(path.shift, splat(0.0f))),
                    center + (box.high + max(path.shift, splat(0.0f)))},
                   rounding);
}

}  // namespace cairn::core
