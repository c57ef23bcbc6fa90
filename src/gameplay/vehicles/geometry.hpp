/// Where a wheel meets the ground. The wheel is a disc that slides along its strut, and the ground a plane.
#pragma once

#include "state/tuning.hpp"
#include "state/vehicles.hpp"

namespace cairn::core {

/// A wheel at the middle of its travel, in world axes.
struct Strut {
    Vec3 hub;
    Vec3 up;
    Vec3 axle;  ///< To the left.
    float radius;

    /// From the hub to the disc's lowest point over a plane.
    CAIRN_INLINE Vec3 spoke_to(const Vec3& normal) const {
        return -radius * normalize_or(normal - dot(normal, axle) * axle, up);
    }

    CAIRN_INLINE Vec3 heading_on(const Vec3& normal) const {
        return normalize_or(cross(axle, normal), perpendicular(normal));
    }

    CAIRN_INLINE float lean_on(const Vec3& normal) const { return max(dot(normal, up), least_wheel_lean); }

    CAIRN_INLINE float compression_on(const Vec3& point, const Vec3& normal) const {
        return dot(normal, point - (hub + spoke_to(normal))) / lean_on(normal);
    }

    CAIRN_INLINE Vec3 patch_at(float compression, const Vec3& normal) const {
        return hub + compression * up + spoke_to(normal);
    }
};

/// Of the ground on a wheel.
CAIRN_INLINE Vec3 force_of(const WheelMemory& wheel, const Vec3& normal, const Vec3& along) {
    return wheel.load * normal + wheel.traction * along + wheel.cornering * cross(normal, along);
}

/// During a step.
CAIRN_INLINE Vec3 force_of(const WheelRecord& wheel) {
    return force_of(wheel.memory, wheel.work.normal, wheel.work.along);
}

CAIRN_INLINE Quat steered(const WheelRecord& wheel, const VehicleRecord& vehicle, const Quat& chassis) {
    const float angle = steering_of(wheel.build, vehicle.memory.steering);
    return angle == 0.0f ? chassis : chassis * rotation_by(angle * vehicle.build.up);
}

/// `frame` is the chassis' own, which need not lie at its centre of mass.
CAIRN_INLINE Strut strut_of(const WheelRecord& wheel, const VehicleRecord& vehicle, const Transform& frame) {
    const Vec3 up = vehicle.build.up;
    return {frame * wheel.build.hub, rotate(frame.rotation, up),
            rotate(steered(wheel, vehicle, frame.rotation), cross(up, vehicle.build.forward)),
            wheel.build.radius};
}

/// Seen from where its centre was when the step began.
CAIRN_INLINE Transform chassis_frame(const Bodies& bodies, u32 chassis) {
    const Spatial<float> moved = bodies.displacement(chassis);
    Quat rotation = bodies.poses[chassis].rotation;
    if (!turns_in_substeps(bodies.flags(chassis))) rotation = rotation_by(moved.angular) * rotation;
    return {rotation, moved.linear - rotate(rotation, bodies.properties[chassis].local_center)};
}

}  // namespace cairn::core
