/// What the air does to bodies, rope and cloth.
///
/// The air answers a body's motion a step late, which would shake one that is lighter than the air that it
/// moves. So a body of mass M takes only the share M / (M + M') of each change of its load, where M' is one
/// and a half balls of air around it. That delays the load, and loses none.
#pragma once

#include "continuum/wind/air.hpp"
#include "continuum/wind/obstacles.hpp"
#include "deformable/matter.hpp"

namespace cairn::core {

/// Wind that pulls with this share of a thing's weight keeps it awake.
constexpr float rousing_share = 0.1f;

/// A body's sums are in so many cells of air, moving by a cell in each tick.
constexpr float gust_unit = 16.0f;

struct SumPushes {
    Flowing all;

    static constexpr u32 cpu_grain = 8192;

    CAIRN_KERNEL u32 size() const { return all.in_tick(all.lattice.wind().cells); }

    CAIRN_KERNEL void operator()(u32 cell) const {
        const u32 cover = all.scratch.covers[cell];
        const u32 body = body_in(cover);
        if (cover == 0u || !all.bodies.is_dynamic(body)) return;
        const Vec3 push = (1.0f / (gust_unit * float(all.lattice.clock().ticks))) *
                          load_vector(all.scratch.pushes, 3u * cell);
        const Vec3 lever = (1.0f / all.bodies.properties[body].reach) *
                           (all.lattice.center_of(cell) - all.bodies.poses[body].center);
        const FixedSums sums = {all.scratch.sums};
        sums.add_vector(body * words_per_gust, push);
        sums.add_vector(body * words_per_gust + 6u, cross(lever, push));
    }
};

struct BlowBodies {
    Air air;
    Span<Atomic> sums;
    WordRecords<WindLoad> memory;
    Bodies bodies;
    Colliders colliders;
    Span<StepParameters> parameters;

    CAIRN_KERNEL u32 size() const { return air.blows() ? bodies.counters.size(counter::body_slots) : 0u; }

    CAIRN_KERNEL void operator()(u32 body) const {
        const BodyProperties own = bodies.properties[body];
        const bool feels =
            has(bodies.flags(body), body_flag::exists | body_flag::enabled | body_flag::dynamic);
        const bool resolved = feels && is_resolved(own.reach, air.lattice.wind());
        if (!resolved || memory[body].generation != bodies.generations[body]) memory[body] = {};
        if (!feels) return;

        const Wrench load = resolved ? follow_lattice(body, own) : spatial(drag_on(body, own), splat(0.0f));
        const float pull = own.inverse_mass * length(load.linear) +
                           own.reach * largest(own.inverse_inertia) * length(load.angular);
        if (pull > rousing_share * length(parameters[0u].gravity) + 1e-4f) {
            bodies.request_wake(body);
            atomic_store(bodies.rest_time[body], 0u);
        } else if (!bodies.is_awake(body)) {
            return;
        }
        bodies.loads[body] = bodies.loads[body] + load;
    }

    /// A step without a tick leaves it as it was.
    CAIRN_INLINE Wrench follow_lattice(u32 body, const BodyProperties& own) const {
        const WindRecord& wind = air.lattice.wind();
        const Wrench old = spatial(memory[body].force, memory[body].torque);
        if (air.lattice.clock().ticks == 0u) return old;

        const FixedSums gusts = {sums};
        const float unit = gust_unit * wind.density * (wind.cell * air.lattice.unit_speed()) *
                           (wind.cell * air.lattice.unit_speed());
        const Wrench now = spatial(unit * gusts.take_vector(body * words_per_gust),
                                   (unit * own.reach) * gusts.take_vector(body * words_per_gust + 6u));
        const float radius = min(own.reach + wind.cell, largest(air.lattice.extent()) * wind.cell);
        const float air_mass = 2.0f * pi * wind.density * radius * radius * radius;
        const float mobility = max(own.inverse_mass, 0.2f * radius * radius * largest(own.inverse_inertia));
        const Wrench load = old + (1.0f / (1.0f + air_mass * mobility)) * (now - old);
        memory[body] = {load.linear, load.angular, bodies.generations[body], 0u};
        return load;
    }

    /// ½ ρ C A |u| u, implicit in u. C goes from a ball's 0.47 to 0.8 for a cube, and on.
    CAIRN_INLINE Vec3 drag_on(u32 body, const BodyProperties& own) const {
        const Vec3 center = bodies.poses[body].center;
        if (!air.reaches(center) || !is_exposed(body)) return splat(0.0f);
        const Vec3 passing = air.velocity_at(center) - bodies.velocity(body).linear;
        const float inner = min(own.thickness, own.reach);
        const float area = 0.25f * pi * (own.reach + inner) * (own.reach + inner);
        const float rate =
            0.5f * air.density() * (1.25f - 0.78f * inner / own.reach) * area * length(passing);
        return (rate / (1.0f + rate * own.inverse_mass * parameters[0u].dt)) * passing;
    }

    CAIRN_INLINE bool is_exposed(u32 body) const {
        for (u32 collider = bodies.first_collider[body]; collider != none;
             collider = colliders.next[collider]) {
            if (is_solid_to(air.lattice.wind().filter, colliders, collider)) return true;
        }
        return false;
    }
};

/// Keeps a deformable awake, or wakes it. It must come before their review.
CAIRN_INLINE void rouse(const Matter& matter, Span<Atomic> surveys, u32 id) {
    Atomic& flag = surveys[id * survey_word::count +
                           (matter.is_asleep(id) ? survey_word::disturbed : survey_word::moving)];
    if (atomic_load(flag) == 0u) atomic_store(flag, 1u);
}

/// Notes the air's velocity at each particle of the deformables, which have their own drag and lift.
struct BlowDeformables {
    Counters counters;
    Air air;
    Matter matter;
    Span<Atomic> surveys;
    Span<u32> breezes;
    Span<StepParameters> parameters;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const {
        return counters.unless_halted(matter.all.block_capacity * block_particles);
    }

    CAIRN_KERNEL void operator()(u32 particle) const {
        const Whose own = matter.whose_particle(particle);
        if (own.id == none || !matter.is_point(own)) return;
        const DeformableBuild& build = matter.build(own.id);
        const CollisionFilter& filter = air.lattice.wind().filter;
        const bool feels = accepts(filter, build.filter) && accepts(build.filter, filter);
        const Vec3 breeze = feels ? air.velocity_at(matter.position(particle)) : splat(0.0f);
        store_vector(breezes, 3u * particle, breeze);

        const float width = build.form == Form::Rope ? 2.0f * build.radius : 1.0f;
        if (build.drag * width * length_squared(breeze) >
            rousing_share * build.density * length(parameters[0u].gravity))
            rouse(matter, surveys, own.id);
    }
};

}  // namespace cairn::core
