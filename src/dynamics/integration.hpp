/// Semi-implicit Euler over the awake bodies. Within a step a body adds up a displacement, which keeps its
/// precision far from the origin, and its pose moves once, at the end.
#pragma once

#include "collision/fat_boxes.hpp"
#include "collision/swept_bodies.hpp"
#include "dynamics/free_rotation.hpp"
#include "dynamics/hubs.hpp"
#include "dynamics/mass_splitting.hpp"
#include "dynamics/solver_arrays.hpp"

namespace cairn::core {

struct Integration {
    Span<StepParameters> parameters;
    Bodies bodies;
    Span<Mobility<float>> mobility;
    Span<Forcing> forcings;
    SweptBodies swept;
};

CAIRN_INLINE bool is_integrated(u32 flags) {
    return (flags & (body_flag::awake | body_flag::dynamic | body_flag::link)) ==
           (body_flag::awake | body_flag::dynamic);
}

/// Works out how each body responds during this step, and uses up its loads.
struct BeginBodies {
    Integration all;
    Joints joints;

    CAIRN_KERNEL u32 size() const { return all.bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = all.bodies.active.at(i);
        const u32 flags = all.bodies.flags(body);
        if (turns_in_substeps(flags)) all.bodies.keep_start_rotation(body);
        if (!is_integrated(flags)) return;

        const BodyProperties properties = all.bodies.properties[body];
        const Vec3 axes = free_axes(flags, body_flag::lock_translation);
        const Response<float> response = response_of(all.bodies, body);
        all.mobility[body] = {
            response, properties.gravity_scale, flags,
            has(flags, body_flag::jointed) ? hub_restraint(all.bodies, joints, body) : 0.0f};

        const float h = all.parameters[0u].substep;
        const Vec3 gravity = properties.gravity_scale * (axes * all.parameters[0u].gravity);
        const Spatial<float> load = all.bodies.loads[body];
        all.forcings[body] = {h * (gravity + response.inverse_mass * load.linear),
                              1.0f / (1.0f + h * properties.linear_damping),
                              h * (response.inverse_inertia * load.angular),
                              1.0f / (1.0f + h * properties.angular_damping), all.bodies.velocity(body)};
        all.bodies.loads[body] = no_motion();
    }
};

/// Applies gravity, loads and damping, and warm starts the substep. Jacobians are fixed for the step, so the
/// last substep's impulses would change the velocity by just what they did then: no contact need be visited.
struct IntegrateVelocities {
    Integration all;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return all.bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = all.bodies.active.at(i);
        if (!is_integrated(all.bodies.flags(body))) return;

        const Forcing forcing = all.forcings[body];
        const Spatial<float> v = all.bodies.velocity(body);
        const Spatial<float>& before = forcing.unconstrained;
        const Vec3 linear = forcing.linear_keep * (v.linear + forcing.linear_gain);
        const Vec3 angular = forcing.angular_keep * (v.angular + forcing.angular_gain);
        all.forcings[body].unconstrained = spatial(linear, angular);
        all.bodies.velocity(body) =
            spatial(linear + (v.linear - before.linear), angular + (v.angular - before.angular));
    }
};

CAIRN_INLINE Vec3 limit_length(const Vec3& v, float limit) {
    const float squared = dot(v, v);
    return squared > limit * limit ? (limit / sqrt(squared)) * v : v;
}

/// One Newton step on a length that is already nearly 1, which saves waiting for a root and a division.
CAIRN_INLINE Quat renormalize(const Quat& q) {
    const float s = 1.5f - 0.5f * ((q.x * q.x + q.y * q.y) + (q.z * q.z + q.w * q.w));
    return {s * q.x, s * q.y, s * q.z, s * q.w};
}

struct IntegratePositions {
    Integration all;
    u32 last_substep;

    static constexpr u32 cpu_grain = 256;

    CAIRN_KERNEL u32 size() const { return all.bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = all.bodies.active.at(i);
        const u32 flags = all.bodies.flags(body);
        if ((flags & (body_flag::awake | body_flag::braced | body_flag::link)) == body_flag::awake)
            move(body, flags, pace::usual);
    }

    CAIRN_INLINE void move(u32 body, u32 flags, u32 at_pace) const {
        const float h = all.parameters[at_pace].substep;
        const float max_speed = all.parameters[0u].max_speed;
        const Spatial<float> old = all.bodies.velocity(body);
        Spatial<float> v = old;
        const bool too_fast =
            has(flags, body_flag::dynamic) && (dot(v.linear, v.linear) > max_speed * max_speed ||
                                               dot(v.angular, v.angular) > max_spin * max_spin);
        if (too_fast) v = spatial(limit_length(v.linear, max_speed), limit_length(v.angular, max_spin));

        const bool gyroscopic = has(flags, body_flag::gyroscopic);
        const Vec3 first_spin = v.angular;
        if (gyroscopic) {
            Quat rotation = all.bodies.poses[body].rotation;
            v.angular = spin_freely(rotation, v.angular, all.bodies.properties[body], h);
            all.bodies.poses[body].rotation = rotation;
        } else if (has(flags, body_flag::jointed)) {
            all.bodies.poses[body].rotation =
                renormalize(rotation_by(h * v.angular) * all.bodies.poses[body].rotation);
        }
        const Spatial<float> moved = all.bodies.displacement(body);
        all.bodies.displacement(body) =
            spatial(moved.linear + h * v.linear, moved.angular + (0.5f * h) * (first_spin + v.angular));
        if (last_substep != 0u) all.swept.queue_if_fast(all.bodies, body);
        if (!too_fast && !gyroscopic) return;

        // Neither change came from a contact, so neither belongs in the next warm start.
        const Spatial<float> before = all.forcings[body].unconstrained;
        all.forcings[body].unconstrained =
            spatial(before.linear + (v.linear - old.linear), before.angular + (v.angular - old.angular));
        all.bodies.velocity(body) = v;
    }
};

/// Moves each body's pose and colliders by its displacement, and runs its sleep timer.
struct FinishBodies {
    Span<StepParameters> parameters;
    Bodies bodies;
    Colliders colliders;
    MassSplitting splitting;

    CAIRN_KERNEL u32 size() const { return bodies.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = bodies.active.at(i);
        const u32 flags = bodies.flags(body);
        if (!has(flags, body_flag::awake)) return;

        const Spatial<float> moved = bodies.displacement(body);
        float angle = length(moved.angular);
        if (turns_in_substeps(flags)) {
            // Turns about a wandering axis can add up to more than their sum as vectors.
            const Quat turn = bodies.poses[body].rotation * conjugate(bodies.start_rotation(body));
            angle = max(angle, 2.0f * length(Vec3{turn.x, turn.y, turn.z}));
        }
        bodies.displacement(body) = no_motion();
        atomic_store(splitting.claims[body], 0u);
        constexpr u32 for_one_step = body_flag::unpaired | body_flag::fast | body_flag::struck |
                                     body_flag::lulled | body_flag::in_row | body_flag::knocked |
                                     body_flag::braced | body_flag::rewound;
        if ((flags & for_one_step) != 0u) bodies.lower(body, for_one_step);

        BodyPose pose = bodies.poses[body];
        const Vec3 shift = pose.residual + moved.linear;
        const Vec3 center = pose.center + shift;
        pose.residual = rounding_of(center, pose.center, shift);
        pose.center = center;
        if (!turns_in_substeps(flags)) pose.rotation = normalize(rotation_by(moved.angular) * pose.rotation);
        bodies.poses[body] = pose;

        const float distance = length(moved.linear);
        follow_body(colliders, bodies.first_collider[body], pose, distance, angle);

        // Being pushed out of an overlap moves a body without leaving it any velocity.
        const float dt = parameters[0u].dt;
        const float reach = bodies.properties[body].reach;
        const Spatial<float> v = bodies.velocity(body);
        const float top_speed = length(v.linear) + reach * length(v.angular);
        if (!is_finite(top_speed + distance + pose.rotation.w)) bodies.counters.fail(Fault::NotFinite);
        const float speed = max(top_speed, 0.5f * (distance + reach * angle) / dt);
        const float rested = min(float_of(atomic_load(bodies.rest_time[body])) + dt, time_to_sleep);
        atomic_store(bodies.rest_time[body],
                     bits_of(speed <= bodies.properties[body].sleep_speed ? rested : 0.0f));
    }
};

}  // namespace cairn::core
