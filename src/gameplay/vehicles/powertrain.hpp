/// From the pedals to the torque at the driven wheels.
///
/// While the clutch holds, the engine turns with those wheels, and each carries its share of the engine's
/// inertia. Below the speed at which it holds, the engine keeps that speed, and the clutch passes on its
/// torque.
#pragma once

#include "state/vehicles.hpp"

namespace cairn::core {

/// All but the pedal are for the driven wheels to share.
struct Delivery {
    float torque;
    float drag;  ///< It acts as a brake does.
    float inertia;
    float brake_pedal;
};

struct Powertrain {
    Vehicles vehicles;
    u32 id;

    CAIRN_INLINE const VehicleBuild& build() const { return vehicles.records[id].build; }
    CAIRN_INLINE float ratio_of(i32 gear) const { return vehicles.number(build().ratios + u32(gear + 1)); }
    CAIRN_INLINE float speed_at(u32 point) const { return vehicles.number(build().curve + 2u * point); }
    CAIRN_INLINE float torque_at(u32 point) const { return vehicles.number(build().curve + 2u * point + 1u); }
    CAIRN_INLINE float top_speed() const { return speed_at(build().curve_points - 1u); }

    CAIRN_INLINE float full_torque(float speed) const {
        u32 next = 1;
        while (next + 1u < build().curve_points && speed_at(next) < speed) ++next;
        const float share = (speed - speed_at(next - 1u)) / (speed_at(next) - speed_at(next - 1u));
        return torque_at(next - 1u) + clamp(share, 0.0f, 1.0f) * (torque_at(next) - torque_at(next - 1u));
    }

    /// It goes by the speed over the ground, so that wheelspin does not run through the gears.
    CAIRN_INLINE i32 automatic_gear(i32 present, float speed) const {
        const float share_per_ratio = speed / (build().drive_radius * top_speed());
        i32 gear = present > 0 && present <= i32(build().gears) ? present : 1;
        while (gear < i32(build().gears) && share_per_ratio * ratio_of(gear) > build().shift_up) ++gear;
        while (gear > 1 && share_per_ratio * ratio_of(gear - 1) < build().shift_down) --gear;
        return gear;
    }

    CAIRN_INLINE i32 wanted_gear(const Controls& controls, const VehicleMemory& memory) const {
        if (controls.throttle < 0.0f) return -1;
        if (controls.gear <= 0 || build().automatic == 0u)
            return controls.gear < i32(build().gears) ? controls.gear : i32(build().gears);
        return memory.gear < 0 && controls.throttle == 0.0f ? -1 : automatic_gear(memory.gear, memory.speed);
    }

    /// `spin` is the driven wheels' mean.
    CAIRN_INLINE Delivery run(float spin, float h) const {
        const Controls controls = vehicles.records[id].controls;
        VehicleMemory& memory = vehicles.records[id].memory;
        if (build().curve_points == 0u) return {0.0f, 0.0f, 0.0f, controls.brake};

        const i32 wanted = wanted_gear(controls, memory);
        const bool opposed =
            wanted != 0 && sign_of(float(wanted)) * memory.speed < -reversing_spin * build().drive_radius;
        const float throttle = opposed ? 0.0f : abs(controls.throttle);
        const float pedal = opposed ? max(controls.brake, abs(controls.throttle)) : controls.brake;
        const i32 gear = opposed ? 0 : wanted;
        memory.shift_left =
            gear != memory.gear && memory.gear != 0 ? build().shift_time : max(memory.shift_left - h, 0.0f);
        memory.gear = gear;

        const float idle = speed_at(0u);
        const float inertia = build().engine_inertia;
        const float drag_per_speed = (1.0f - throttle) * build().engine_braking / top_speed();
        if (gear == 0 || memory.shift_left > 0.0f) {
            const float torque = gear == 0 ? throttle * full_torque(memory.engine_speed) : 0.0f;
            memory.engine_speed =
                clamp((inertia * memory.engine_speed + h * torque) / (inertia + h * drag_per_speed), idle,
                      top_speed());
            return {0.0f, 0.0f, 0.0f, pedal};
        }

        const float ratio = ratio_of(gear);
        const float holding = idle + throttle * max(build().clutch_speed - idle, 0.0f);
        const float speed = max(ratio * spin, holding);
        memory.engine_speed = speed;
        // The limiter leaves no more than would take the engine alone to its top speed.
        const float torque = clamp((top_speed() - speed) * inertia / h, 0.0f, throttle * full_torque(speed));
        const float delivered = build().efficiency * ratio * torque;
        if (ratio * spin < holding) return {delivered, 0.0f, 0.0f, pedal};
        return {delivered, abs(ratio) * drag_per_speed * speed, ratio * ratio * inertia, pedal};
    }
};

}  // namespace cairn::core
