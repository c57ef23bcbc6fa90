/// What vehicles need around the solver: waking and sleeping with their ground, and wheels to look at.
#pragma once

#include "collision/fat_boxes.hpp"
#include "dynamics/integration.hpp"
#include "dynamics/sleep.hpp"
#include "gameplay/underfoot.hpp"
#include "gameplay/vehicles/geometry.hpp"

namespace cairn::core {

/// A vehicle stays awake while it has throttle, or its controls or its steering change.
struct ReviewControls {
    Vehicles vehicles;
    Bodies bodies;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return bodies.counters.unless_halted(vehicles.capacity); }

    CAIRN_KERNEL void operator()(u32 id) const {
        VehicleRecord& vehicle = vehicles.records[id];
        const u32 chassis = vehicle.build.chassis;
        if (!has(bodies.flags(chassis), body_flag::enabled | body_flag::dynamic)) return;
        const Controls now = vehicle.controls;
        const Controls before = vehicle.memory.obeyed;
        if (now.throttle == 0.0f && before.throttle == 0.0f && now.steering == vehicle.memory.steering &&
            now.brake == before.brake && now.handbrake == before.handbrake && now.gear == before.gear)
            return;
        vehicle.memory.obeyed = now;
        bodies.request_wake(chassis);
        atomic_store(bodies.rest_time[chassis], 0u);
    }
};

/// What the kernels below have in common: an item is a wheel's slot.
struct RollingWheels {
    Vehicles vehicles;
    Bodies bodies;
    Colliders colliders;

    CAIRN_INLINE u32 size() const { return bodies.counters.unless_halted(vehicles.wheel_capacity); }

    /// The body under a wheel of an awake vehicle, or else the world's.
    CAIRN_INLINE u32 ground_of(const WheelRecord& wheel) const {
        const bool stands = is_integrated(bodies.flags(wheel.build.chassis)) && wheel.memory.ground != none;
        return stands ? colliders.body[wheel.memory.ground] : world_body;
    }
};

struct ListGrounds {
    RollingWheels all;
    Underfoot underfoot;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        const WheelRecord& wheel = all.vehicles.wheels[slot];
        const u32 ground = all.ground_of(wheel);
        if (is_integrated(all.bodies.flags(ground))) underfoot.enlist(ground);
        if (ground != world_body && length_squared(wheel.memory.belt) > 0.0f)
            atomic_store(all.bodies.rest_time[wheel.build.chassis], 0u);
    }
};

/// As `JoinIslands` does for contacts.
struct JoinWheelIslands {
    RollingWheels all;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return if_any_drowsy(all.bodies, all.size()); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        const u32 chassis = all.vehicles.wheels[slot].build.chassis;
        const u32 ground = all.ground_of(all.vehicles.wheels[slot]);
        if (!all.bodies.is_awake(ground)) return;
        if (all.bodies.is_dynamic(ground)) {
            join_islands(all.bodies, chassis, ground, false);
        } else {
            all.bodies.raise(chassis, body_flag::island_restless);
        }
    }
};

/// Once the bodies have moved. A link has stood firm during the step, and feels its wheels in the next.
struct FinishWheels {
    RollingWheels all;
    Underfoot underfoot;

    static constexpr u32 cpu_grain = 128;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        const WheelRecord& wheel = all.vehicles.wheels[slot];
        if (!all.bodies.is_awake(wheel.build.chassis)) return;
        const u32 ground = all.ground_of(wheel);
        if (all.bodies.is_link(ground)) underfoot.press(ground, -force_of(wheel), wheel.work.ground_arm);
        const u32 body = wheel.build.body;
        if (body != none && has(all.bodies.flags(body), body_flag::enabled | body_flag::kinematic))
            show(wheel, body);
    }

    CAIRN_INLINE void show(const WheelRecord& wheel, u32 body) const {
        const Bodies& bodies = all.bodies;
        const BodyPose chassis = bodies.poses[wheel.build.chassis];
        const Transform local = pose_of(wheel, all.vehicles.records[wheel.build.vehicle]);
        const Quat rotation = normalize(chassis.rotation * local.rotation);
        const Vec3 offset =
            chassis.residual +
            rotate(chassis.rotation, local.position - bodies.properties[wheel.build.chassis].local_center) +
            rotate(rotation, bodies.properties[body].local_center);
        const Vec3 center = chassis.center + offset;
        const BodyPose pose = {rotation, center, rounding_of(center, chassis.center, offset), {0u, 0u}};
        const float distance = length(between_centers(bodies.poses[body], pose));
        bodies.poses[body] = pose;
        follow_body(all.colliders, bodies.first_collider[body], pose, distance, pi);
    }
};

}  // namespace cairn::core
