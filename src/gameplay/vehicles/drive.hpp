/// A vehicle's part of a substep, which one thread solves. Start reading here.
///
/// It comes before the contacts push. Like them, the wheels start from their last impulses: in the first
/// substep a run of its own gives those, and in later ones the bodies have repeated them. Many wheels may
/// stand on one dynamic body, so each works on a copy with a share of its mass, and the changes are merged
/// afterwards.
#pragma once

#include "dynamics/integration.hpp"
#include "gameplay/underfoot.hpp"
#include "gameplay/vehicles/geometry.hpp"
#include "gameplay/vehicles/powertrain.hpp"
#include "gameplay/vehicles/tires.hpp"
#include "kernel/spaced.hpp"

namespace cairn::core {

/// The solver's copy of a chassis.
struct Chassis {
    Response<float> response;
    Spatial<float> velocity;
    Vec3 impulse, moment;  ///< All that it has been given in this substep.

    CAIRN_INLINE void give(const Vec3& more, const Vec3& more_moment) {
        velocity = spatial(velocity.linear + response.inverse_mass * more,
                           velocity.angular + response.inverse_inertia * more_moment);
        impulse += more;
        moment += more_moment;
    }

    CAIRN_INLINE Vec3 velocity_at(const Vec3& arm) const {
        return velocity.linear + cross(velocity.angular, arm);
    }
};

/// From an impulse at the arm's end to the velocity that it gives there.
CAIRN_INLINE Symmetric<float> yield_at(const Response<float>& body, const Vec3& arm) {
    const Vec3 x = cross(body.inverse_inertia * Vec3{0.0f, arm.z, -arm.y}, arm);
    const Vec3 y = cross(body.inverse_inertia * Vec3{-arm.z, 0.0f, arm.x}, arm);
    const Vec3 z = cross(body.inverse_inertia * Vec3{arm.y, -arm.x, 0.0f}, arm);
    const Vec3 m = body.inverse_mass;
    return {m.x + x.x, m.y + y.y, m.z + z.z, x.y, x.z, y.z};
}

struct DriveVehicles {
    Span<StepParameters> parameters;
    Vehicles vehicles;
    Bodies bodies;
    Span<u32> collider_bodies;
    Span<Mobility<float>> mobility;
    Underfoot underfoot;
    u32 warm_start;

    static constexpr u32 cpu_grain = 16;

    CAIRN_KERNEL u32 size() const { return bodies.counters.unless_halted(vehicles.capacity); }

    CAIRN_KERNEL void operator()(u32 id) const {
        VehicleRecord& vehicle = vehicles.records[id];
        const u32 body = vehicle.build.chassis;
        if (!is_integrated(bodies.flags(body))) return;
        const u32 first = vehicle.build.first_wheel;
        const u32 end = first + vehicle.build.wheel_count;
        const float h = parameters[0u].substep;
        const Transform frame = chassis_frame(bodies, body);

        Chassis chassis = {copy_of(body), bodies.velocity(body), splat(0.0f), splat(0.0f)};
        if (warm_start == 0u) {
            // What was repeated makes way for the same impulses, in this substep's directions.
            chassis.impulse = vehicle.impulse;
            chassis.moment = vehicle.moment;
            chassis.give(-vehicle.impulse, -vehicle.moment);
        } else {
            vehicle.impulse = splat(0.0f);
            vehicle.moment = splat(0.0f);
        }
        meet_air(chassis, vehicle.build, frame.rotation, h);
        for (u32 slot = first; slot < end; ++slot)
            begin_wheel(vehicles.wheels[slot], vehicle, frame, chassis);
        note_speed(vehicle, chassis, frame.rotation);

        if (warm_start == 0u) {
            turn_wheels(id, h);
            for (u32 sweep = 0; sweep < vehicle_sweeps; ++sweep) {
                for (u32 slot = first; slot < end; ++slot) couple_wheel(vehicle.build, slot, h);
                for (u32 slot = first; slot < end; ++slot) solve_wheel(vehicles.wheels[slot], first, chassis);
            }
            for (u32 slot = first; slot < end; ++slot) advance_wheel(vehicles.wheels[slot], chassis, h);
            steer(vehicle, h);
        }

        for (u32 slot = first; slot < end; ++slot) push_ground(vehicles.wheels[slot], h);
        push(body, chassis.impulse - vehicle.impulse, chassis.moment - vehicle.moment);
        vehicle.impulse = chassis.impulse;
        vehicle.moment = chassis.moment;
    }

    /// There is a copy for each wheel on the body, and one in case it is a chassis. For a braced one, see
    /// dynamics/bracing.hpp.
    CAIRN_INLINE Response<float> copy_of(u32 body) const {
        const u32 flags = bodies.flags(body);
        if (!is_integrated(flags)) return {};
        const float copies =
            float(underfoot.users_of(body) + 1u) * (has(flags, body_flag::braced) ? 2.0f : 1.0f);
        const Response<float> whole = mobility[body].response;
        return {copies * whole.inverse_mass, copies * whole.inverse_inertia};
    }

    /// Only a chassis that no wheel stands on is written at once, as no other thread reads it.
    CAIRN_INLINE void push(u32 body, const Vec3& impulse, const Vec3& moment) const {
        const Response<float> response = mobility[body].response;
        const Vec3 linear = response.inverse_mass * impulse;
        const Vec3 angular = response.inverse_inertia * moment;
        if (underfoot.users_of(body) != 0u) {
            underfoot.shares.add_change(body, 1.0f, linear, angular);
            return;
        }
        bodies.velocity(body).linear += linear;
        bodies.velocity(body).angular += angular;
    }

    CAIRN_INLINE void meet_air(Chassis& chassis, const VehicleBuild& build, const Quat& rotation,
                               float h) const {
        const Vec3 v = bodies.velocity(build.chassis).linear;
        const float drag = h * build.drag * length(v);
        const float ahead = dot(v, rotate(rotation, build.forward));
        chassis.give((-drag / (1.0f + drag * largest(chassis.response.inverse_mass))) * v -
                         (h * build.downforce * ahead * ahead) * rotate(rotation, build.up),
                     splat(0.0f));
    }

    /// Finds its patch on the plane that it was cast to, as both have moved, and gives its last impulse
    /// there.
    CAIRN_INLINE void begin_wheel(WheelRecord& wheel, const VehicleRecord& vehicle, const Transform& frame,
                                  Chassis& chassis) const {
        if (wheel.memory.ground == none) return;
        WheelWork& work = wheel.work;
        const Strut strut = strut_of(wheel, vehicle, frame);
        if (warm_start != 0u) {
            work.start_patch = strut.patch_at(wheel.memory.compression, wheel.memory.normal);
            work.impulse = splat(0.0f);
            work.ground_moment = splat(0.0f);
        }

        const u32 ground = collider_bodies[wheel.memory.ground];
        const Spatial<float> moved = bodies.displacement(ground);
        const Vec3 center = between_centers(bodies.poses[wheel.build.chassis], bodies.poses[ground]);
        const Vec3 point = work.start_patch + moved.linear + cross(moved.angular, work.start_patch - center);
        const Vec3 normal =
            normalize_or(wheel.memory.normal + cross(moved.angular, wheel.memory.normal), strut.up);
        const float compression = strut.compression_on(point, normal);
        const Vec3 patch = strut.patch_at(compression, normal);
        const Vec3 along = strut.heading_on(normal);
        const Vec3 across = cross(normal, along);
        const Vec3 arm = patch - bodies.displacement(wheel.build.chassis).linear;
        const Vec3 ground_arm = patch - (center + moved.linear);
        wheel.memory.compression = compression;
        work.normal = normal;
        work.along = along;
        work.across = across;
        work.arm = arm;
        work.ground_arm = ground_arm;
        work.lean = strut.lean_on(normal);

        const Symmetric<float> ground_yield = yield_at(copy_of(ground), ground_arm);
        const Symmetric<float> yield = yield_at(chassis.response, arm) + ground_yield;
        const Spatial<float> v = bodies.velocity(ground);
        work.yields = {dot(along, yield * along), dot(across, yield * across), dot(normal, yield * normal)};
        work.ground_yield = ground_yield;
        work.ground_velocity =
            v.linear + cross(v.angular, ground_arm) + wheel.memory.belt + ground_yield * work.impulse;
        exchange(wheel, chassis, parameters[0u].substep * force_of(wheel));
    }

    CAIRN_INLINE void exchange(WheelRecord& wheel, Chassis& chassis, const Vec3& impulse) const {
        chassis.give(impulse, cross(wheel.work.arm, impulse));
        wheel.work.ground_velocity -= wheel.work.ground_yield * impulse;
    }

    CAIRN_INLINE Vec3 over_ground(const WheelRecord& wheel, const Chassis& chassis) const {
        return chassis.velocity_at(wheel.work.arm) - wheel.work.ground_velocity;
    }

    CAIRN_INLINE void note_speed(VehicleRecord& vehicle, const Chassis& chassis, const Quat& rotation) const {
        const u32 first = vehicle.build.first_wheel;
        const u32 end = first + vehicle.build.wheel_count;
        Vec3 ground = splat(0.0f);
        float standing = 0.0f;
        for (u32 slot = first; slot < end; ++slot) {
            if (vehicles.wheels[slot].memory.ground == none) continue;
            ground += vehicles.wheels[slot].work.ground_velocity;
            standing += 1.0f;
        }
        const float speed = dot(chassis.velocity.linear - inverse_or_zero(standing) * ground,
                                rotate(rotation, vehicle.build.forward));
        vehicle.memory.speed = speed;
        if (vehicle.memory.started != 0u) return;
        vehicle.memory.started = 1u;
        for (u32 slot = first; slot < end; ++slot)
            vehicles.wheels[slot].memory.spin = speed / vehicles.wheels[slot].build.radius;
    }

    /// Gives each wheel the engine's impulse and the tyre's last one.
    CAIRN_INLINE void turn_wheels(u32 id, float h) const {
        const VehicleRecord& vehicle = vehicles.records[id];
        const u32 first = vehicle.build.first_wheel;
        const u32 end = first + vehicle.build.wheel_count;
        float spin = 0.0f;
        for (u32 slot = first; slot < end; ++slot)
            spin += vehicles.wheels[slot].build.drive * vehicles.wheels[slot].memory.spin;
        const Delivery delivery = Powertrain{vehicles, id}.run(spin, h);

        for (u32 slot = first; slot < end; ++slot) {
            WheelRecord& wheel = vehicles.wheels[slot];
            const float share = wheel.build.drive;
            const float inertia = wheel.build.inertia + share * delivery.inertia;
            const float room =
                h * (delivery.brake_pedal * wheel.build.brake +
                     vehicle.controls.handbrake * wheel.build.handbrake + share * delivery.drag);
            const float momentum = inertia * wheel.memory.spin +
                                   h * (share * delivery.torque - wheel.build.radius * wheel.memory.traction);
            wheel.work.inertia = inertia;
            wheel.work.brake_room = room;
            wheel.work.brake_impulse = clamp(-momentum, -room, room);
            wheel.memory.spin = (momentum + wheel.work.brake_impulse) / inertia;
        }
    }

    /// The differentials of the axle that the wheel is the first of. Each sweep has its part of their torque.
    CAIRN_INLINE void couple_wheel(const VehicleBuild& vehicle, u32 slot, float h) const {
        const WheelBuild& own = vehicles.wheels[slot].build;
        const u32 first = vehicle.first_wheel;
        const u32 partner = first + own.partner;
        const float time = h / float(vehicle_sweeps);
        if (partner > slot) equalize(slot, slot, partner, partner, time * own.locking);
        if (own.driven_before == none) return;
        const u32 before = first + own.driven_before;
        equalize(slot, partner, before, first + vehicles.wheels[before].build.partner,
                 time * vehicle.center_locking);
    }

    /// Brings the mean spin of the wheels a and b towards that of c and d. Either two may be the same wheel.
    CAIRN_INLINE void equalize(u32 a, u32 b, u32 c, u32 d, float most) const {
        if (most == 0.0f) return;
        const float lead = mean_spin(a, b) - mean_spin(c, d);
        const float impulse = clamp(lead / (spin_yield(a, b) + spin_yield(c, d)), -most, most);
        twist(a, b, -impulse);
        twist(c, d, impulse);
    }

    CAIRN_INLINE float mean_spin(u32 a, u32 b) const {
        return 0.5f * (vehicles.wheels[a].memory.spin + vehicles.wheels[b].memory.spin);
    }

    CAIRN_INLINE float spin_yield(u32 a, u32 b) const {
        return (a == b ? 0.5f : 0.25f) *
               (1.0f / vehicles.wheels[a].work.inertia + 1.0f / vehicles.wheels[b].work.inertia);
    }

    CAIRN_INLINE void twist(u32 a, u32 b, float impulse) const {
        vehicles.wheels[a].memory.spin += 0.5f * impulse / vehicles.wheels[a].work.inertia;
        vehicles.wheels[b].memory.spin += 0.5f * impulse / vehicles.wheels[b].work.inertia;
    }

    CAIRN_INLINE void solve_wheel(WheelRecord& wheel, u32 first, Chassis& chassis) const {
        // On a copy, which a compiler can keep in registers.
        WheelRecord copy = wheel;
        solve_copy(copy, vehicles.wheels[first + wheel.build.partner].travel(), chassis);
        wheel.memory = copy.memory;
        wheel.work.ground_velocity = copy.work.ground_velocity;
        wheel.work.brake_impulse = copy.work.brake_impulse;
    }

    CAIRN_INLINE void solve_copy(WheelRecord& wheel, float partner_travel, Chassis& chassis) const {
        const StepParameters& step = parameters[0u];
        const float h = step.substep;
        WheelMemory& memory = wheel.memory;
        if (memory.ground == none) {
            roll(wheel, {}, h);
            return;
        }
        const float rising =
            dot(over_ground(wheel, chassis), wheel.work.normal) - wheel.work.yields.z * h * memory.load;
        const float load = suspension_impulse(wheel, partner_travel, rising, step);
        exchange(wheel, chassis, (load - h * memory.load) * wheel.work.normal);
        memory.load = load * step.inverse_substep;

        const TirePair grip = roll(wheel, tread_of(wheel, over_ground(wheel, chassis), h), h);
        exchange(wheel, chassis,
                 (grip.along - h * memory.traction) * wheel.work.along +
                     (grip.across - h * memory.cornering) * wheel.work.across);
        memory.traction = grip.along * step.inverse_substep;
        memory.cornering = grip.across * step.inverse_substep;
    }

    CAIRN_INLINE void advance_wheel(WheelRecord& wheel, const Chassis& chassis, float h) const {
        const float angle = wheel.memory.angle + h * wheel.memory.spin;
        wheel.memory.angle = angle - (2.0f * pi) * nearest_whole(clamp(angle * (0.5f / pi), -4e6f, 4e6f));
        if (wheel.memory.ground == none) return;
        wheel.memory.compression -= h * dot(over_ground(wheel, chassis), wheel.work.normal) / wheel.work.lean;
    }

    CAIRN_INLINE void steer(VehicleRecord& vehicle, float h) const {
        const float stride = h / max(vehicle.build.steering_time, 1e-3f * h);
        const float now = vehicle.memory.steering;
        vehicle.memory.steering = clamp(vehicle.controls.steering, now - stride, now + stride);
    }

    CAIRN_INLINE void push_ground(WheelRecord& wheel, float h) const {
        if (wheel.memory.ground == none) return;
        const Vec3 impulse = h * force_of(wheel);
        const Vec3 moment = cross(wheel.work.ground_arm, impulse);
        const u32 ground = collider_bodies[wheel.memory.ground];
        if (is_integrated(bodies.flags(ground)))
            push(ground, wheel.work.impulse - impulse, wheel.work.ground_moment - moment);
        wheel.work.impulse = impulse;
        wheel.work.ground_moment = moment;
    }
};

}  // namespace cairn::core
