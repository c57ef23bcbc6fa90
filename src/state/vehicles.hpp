/// Vehicles and their wheels on the device. Each record has a build, which only the host writes; a memory,
/// which is carried from step to step; and work, which is scratch. Zeros are a free record.
#pragma once

#include "kernel/word_records.hpp"
#include "state/colliders.hpp"

namespace cairn::core {

/// As `cairn::TireCurve`.
struct TireLaw {
    float stiffness, shape, peak, curvature;
};

/// Other wheels are named by their places in the vehicle.
struct WheelBuild {
    Shape rim;  ///< A cylinder.
    u32 chassis;
    u32 vehicle;
    u32 body;  ///< That shows it, or `none`.
    Vec3 hub;  ///< In the chassis' frame.
    float radius, inertia;
    float stiffness, damping, preload, bump, droop;
    TireLaw along, across;
    float rolling_resistance;
    float lock;
    float inside;  ///< Ackermann's: how far it is to the left, over how far it is ahead of the turn's centre.
    float brake, handbrake;
    float drive;  ///< Its share.
    u32 partner;  ///< On its axle, or else itself.
    float anti_roll, locking;
    u32 driven_before;  ///< For the first wheel of a driven axle, that of the one before. Otherwise `none`.
    u32 padding;
};

/// Forces are the ground's on the wheel, in the last substep.
struct WheelMemory {
    u32 ground;  ///< The collider that its cast found, or `none`. It may be just out of reach.
    Vec3 normal;
    Vec3 belt;  ///< The ground's surface velocity.
    float friction;
    float compression;  ///< At which it would just touch, even beyond its travel.
    float angle, spin;
    float load, traction, cornering;
    float slip_along, slip_across;
};

struct WheelWork {
    Vec3 start_patch;  ///< Where it touched when the step began, from the chassis' centre.
    Vec3 normal, along, across;
    Vec3 arm, ground_arm;  ///< From each body's centre to the patch.
    float lean;            ///< The cosine between the strut and the normal.
    Vec3 ground_velocity;  ///< At the patch, of this wheel's own copy of the ground.
    Symmetric<float> ground_yield;
    Vec3 yields;    ///< The speed that a unit impulse gives: along, across, and along the normal.
    float inertia;  ///< With its share of the engine's.
    float brake_room, brake_impulse;
    Vec3 impulse, ground_moment;  ///< That it has exchanged with the ground in this substep.
};

struct WheelRecord {
    WheelBuild build;
    WheelMemory memory;
    WheelWork work;

    CAIRN_INLINE bool touches() const { return memory.ground != none && memory.compression >= -build.droop; }
    CAIRN_INLINE float travel() const {
        return memory.ground != none ? clamp(memory.compression, -build.droop, build.bump) : -build.droop;
    }
};

struct VehicleBuild {
    u32 chassis;
    u32 first_wheel, wheel_count;
    u32 casts_rims;
    Vec3 forward, up;
    Quat rim_rotation;  ///< Takes a cylinder's axis to the axle.
    CollisionFilter filter;
    float steering_time, drag, downforce, center_locking;
    u32 curve, curve_points;  ///< In `Vehicles::numbers`: a speed and a torque for each.
    u32 ratios, gears;        ///< Likewise, with the final drive: reverse's, neutral's, and then each gear's.
    float engine_inertia, engine_braking, clutch_speed;
    float efficiency, shift_time, shift_up, shift_down;
    u32 automatic;
    float drive_radius;  ///< The mean of the driven wheels'.
};

/// As `cairn::VehicleControls`.
struct Controls {
    float throttle, brake, handbrake, steering;
    i32 gear;
};

struct VehicleMemory {
    Controls obeyed;  ///< When it last looked. A change wakes it.
    u32 started;      ///< Until then, its wheels have yet to take up the speed of the ground.
    i32 gear;
    float shift_left;  ///< Seconds.
    float engine_speed, steering, speed;
};

struct VehicleRecord {
    VehicleBuild build;
    Controls controls;
    VehicleMemory memory;
    Vec3 impulse, moment;  ///< Scratch: all that the chassis has been given in this substep.
};

struct Vehicles {
    WordRecords<VehicleRecord> records;
    WordRecords<WheelRecord> wheels;
    Span<u32> numbers;
    u32 capacity, wheel_capacity;

    CAIRN_INLINE float number(u32 word) const { return float_of(numbers[word]); }
};

/// With Ackermann's geometry, tan δ = tan δ₀ / (1 - inside × tan δ₀).
CAIRN_INLINE float steering_of(const WheelBuild& wheel, float steering) {
    const float middle = steering * wheel.lock;
    if (middle == 0.0f || wheel.inside == 0.0f) return middle;
    const SinCos turn = sin_cos(middle);
    return atan2(turn.sin, turn.cos - wheel.inside * turn.sin);
}

/// In the chassis' frame.
CAIRN_INLINE Transform pose_of(const WheelRecord& wheel, const VehicleRecord& vehicle) {
    const Vec3 up = vehicle.build.up;
    return {rotation_by(steering_of(wheel.build, vehicle.memory.steering) * up) *
                rotation_by(wheel.memory.angle * cross(up, vehicle.build.forward)),
            wheel.build.hub + wheel.travel() * up};
}

}  // namespace cairn::core
