/// Finds the ground under each wheel, once in a step. A sleeping vehicle remembers its own.
#pragma once

#include "gameplay/vehicles/treads.hpp"
#include "kernel/spaced.hpp"

namespace cairn::core {

/// Without `rims`, no vehicle casts cylinders.
template <bool rims>
struct CastWheels {
    Vehicles vehicles;
    Surroundings around;

    static constexpr u32 cpu_grain = 32;

    CAIRN_KERNEL u32 size() const { return around.bodies.counters.unless_halted(vehicles.wheel_capacity); }

    CAIRN_KERNEL void operator()(u32 slot) const {
        const Bodies& bodies = around.bodies;
        WheelRecord& wheel = vehicles.wheels[slot];
        const u32 chassis = wheel.build.chassis;
        if (chassis == world_body) return;
        if (!has(bodies.flags(chassis), body_flag::enabled | body_flag::dynamic)) {
            keep(wheel, no_encounter(), 0.0f);
            return;
        }
        if (!bodies.is_awake(chassis)) {
            if (!has_lost_its_footing(wheel.memory.ground)) return;
            bodies.request_wake(chassis);
        }

        const VehicleRecord& vehicle = vehicles.records[wheel.build.vehicle];
        const Seeker seeker = {chassis, bodies.poses[chassis], vehicle.build.filter};
        const Strut strut = strut_of(wheel, vehicle, chassis_frame(bodies, chassis));
        const float fall =
            bodies.counters.step_length() * max(-dot(bodies.velocity(chassis).linear, strut.up), 0.0f);
        const float stroke = wheel.build.bump + wheel.build.droop + fall + around.colliders.margin;
        const Vec3 top = strut.hub + wheel.build.bump * strut.up;

        // From the tyre's top, and on to where the steepest slope that it touches would cross the ray.
        Encounter found = if_level(around.first_along(seeker, top + strut.radius * strut.up, -strut.up,
                                                      3.0f * strut.radius + stroke),
                                   strut);
        found.normal = without_riser(found.normal, strut);
        float compression = strut.compression_on(found.point, found.normal);
        if constexpr (rims) {
            if (vehicle.build.casts_rims != 0u) {
                const TreadCast tread = {{top + strut.radius * strut.up, strut.up, strut.axle, strut.radius},
                                         wheel.build.rim.size.y,
                                         stroke + strut.radius};
                const Quat rotation =
                    steered(wheel, vehicle, seeker.pose.rotation) * vehicle.build.rim_rotation;
                const Encounter met = if_level(first_under(tread, rotation, wheel, seeker), strut);
                const float exact = strut.compression_on(met.point, met.normal);
                // Where they agree, the ray is the more precise.
                if (met.collider != none &&
                    (found.collider == none || abs(exact - compression) > tolerance())) {
                    found = met;
                    compression = exact;
                }
            }
        }
        keep(wheel, compression >= wheel.build.bump - stroke ? found : no_encounter(), compression);
    }

    CAIRN_INLINE float tolerance() const { return 0.05f * around.colliders.margin; }

    /// `rotation` is that of the wheel's cylinder.
    CAIRN_INLINE Encounter first_under(const TreadCast& tread, const Quat& rotation, const WheelRecord& wheel,
                                       const Seeker& seeker) const {
        const Passage passage = {wheel.build.rim,
                                 {rotation, tread.start.hub},
                                 -tread.way * tread.start.up,
                                 tolerance(),
                                 none,
                                 0.0f,
                                 Among::All};
        Encounter first = no_encounter();
        TreeWalk walk =
            around.walk_along(seeker, tread.bounds_in({{0.0f, 0.0f, 0.0f, 1.0f}, splat(0.0f)}), splat(0.0f));
        while (true) {
            const u32 collider = next_collider(around.tree, walk);
            if (collider == none) return first;
            if (!around.is_solid_for(seeker, collider)) continue;
            Encounter met = kind_in(around.colliders.status[collider]) == ShapeKind::Mesh
                                ? tread.first_on_mesh(around, seeker, collider)
                                : around.sweep(collider, seeker, passage);
            // A loose body sinks a little under a wheel, which must not hop to its neighbour and back.
            if (collider == wheel.memory.ground && around.bodies.is_dynamic(around.colliders.body[collider]))
                met.time -= 0.5f * around.colliders.margin / tread.way;
            if (met.precedes(first)) first = met;
        }
    }

    CAIRN_INLINE bool has_lost_its_footing(u32 ground) const {
        if (ground == none) return false;
        constexpr u32 edited = collider_status::placed | collider_status::replaced;
        return (around.colliders.status[ground] & edited) != 0u ||
               around.bodies.is_awake(around.colliders.body[ground]);
    }

    CAIRN_INLINE Encounter if_level(const Encounter& met, const Strut& strut) const {
        return dot(met.normal, strut.up) >= least_wheel_lean ? met : no_encounter();
    }

    /// A ray takes the face that it meets for a plane. One that is steep along the way is more likely the
    /// riser of a step, whose plane would fling the wheel up, so only the point counts.
    CAIRN_INLINE Vec3 without_riser(const Vec3& normal, const Strut& strut) const {
        const Vec3 ahead = cross(strut.axle, strut.up);
        const float slope = dot(normal, ahead);
        return abs(slope) > dot(normal, strut.up) ? normalize_or(normal - slope * ahead, strut.up) : normal;
    }

    CAIRN_INLINE void keep(WheelRecord& wheel, const Encounter& found, float compression) const {
        if (found.collider == none) {
            const WheelMemory old = wheel.memory;
            wheel.memory = {none,     splat(0.0f), splat(0.0f), 0.0f, 0.0f, old.angle,
                            old.spin, 0.0f,        0.0f,        0.0f, 0.0f, 0.0f};
            return;
        }
        const Colliders& colliders = around.colliders;
        const u32 body = colliders.body[found.collider];
        if (wheel.memory.ground != none && colliders.body[wheel.memory.ground] != body)
            ease_onto(wheel.memory, body);
        around.bodies.request_wake(body);

        wheel.memory.ground = found.collider;
        wheel.memory.normal = found.normal;
        wheel.memory.compression = compression;
        wheel.memory.friction = found.material == none
                                    ? colliders.records[found.collider].surface.friction
                                    : surface_at(found.material, colliders.geometry).friction;
        wheel.memory.belt = belt_velocity(around.bodies, colliders, found.collider);
    }

    /// The forces that it had on other ground would fling a light body.
    CAIRN_INLINE void ease_onto(WheelMemory& wheel, u32 body) const {
        const Bodies& bodies = around.bodies;
        if (!bodies.is_dynamic(body)) return;
        const float gain = wheel.load * bodies.counters.step_length() * bodies.properties[body].inverse_mass;
        const float allowed = wheel_onset_speed * (around.colliders.margin / speculative_distance);
        if (gain <= allowed) return;
        wheel.load *= allowed / gain;
        wheel.traction *= allowed / gain;
        wheel.cornering *= allowed / gain;
    }
};

}  // namespace cairn::core
