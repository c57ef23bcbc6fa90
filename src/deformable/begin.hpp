/// What happens to each particle at the start of a substep.
#pragma once

#include "deformable/contact/touches.hpp"
#include "deformable/elements/sweep.hpp"
#include "kernel/word_vectors.hpp"

namespace cairn::core {

/// A hold outlives its body, and a new body with the same id does not inherit it.
CAIRN_INLINE bool is_attached(const Hold& hold, const Bodies& bodies) {
    return has(bodies.flags(hold.body), body_flag::exists) &&
           bodies.generations[hold.body] == hold.generation;
}

CAIRN_INLINE bool is_in_force(const Hold& hold, const Bodies& bodies) {
    return is_attached(hold, bodies) && has(bodies.flags(hold.body), body_flag::enabled);
}

/// Gives it its mass, which is infinite if it is held by what cannot give way, and then air and gravity.
struct BeginParticles {
    Matter matter;
    Proxies proxies;
    Bodies bodies;
    Span<u32> counts;
    Span<u32> breezes;
    bool windy;

    static constexpr u32 cpu_grain = 256;

    CAIRN_KERNEL u32 size() const { return matter.awake_particles(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 particle = matter.awake_particle(i);
        const Whose own = matter.whose_particle(particle);
        counts[particle] = 0u;
        if (i == 0u) matter.clock.tallies.set(tally::touches, 0u);
        if (own.id == none) return;

        const DeformableBuild& build = matter.build(own.id);
        const bool is_point = matter.is_point(own);
        const float mass = matter.mass_of(own);
        ParticleHalf<float> speed = {matter.speed(particle).xyz, 1.0f / mass};
        if (is_point && build.drag + build.lift > 0.0f) speed.xyz += gain_from_air(particle, own, speed);
        if (matter.is_held(particle) && is_in_force(matter.all.holds[particle], bodies)) {
            counts[particle] = hold_in_force | matter.all.holds[particle].body;
            begin_hold(particle, is_point, mass, speed);
        }
        speed.xyz = accelerated(speed, is_point ? 1.0f : 0.0f, build, matter.clock.timing());
        matter.speed(particle) = speed;
    }

    CAIRN_INLINE void begin_hold(u32 particle, bool is_point, float mass, ParticleHalf<float>& speed) const {
        const Hold hold = matter.all.holds[particle];
        const Proxy& proxy = proxies.of[hold.body];
        if (!proxies.is_mobile(hold.body)) {
            speed = {speed_to_hold(hold, proxy, matter.place(particle), is_point, matter.clock.part_length()),
                     0.0f};
        } else if (is_point) {
            proxies.claim(hold.body, body_word::claim, matter.position(particle) - proxy.center, mass);
        } else {
            proxies.add_claim(hold.body, body_word::claim, mass * trace(proxy.response.angular));
        }
    }

    /// In air that passes at u, a triangle with area A and normal n feels ½ ρ A |u · n| (C_D u + C_L (|u| n -
    /// |u · n| û)), and a segment ½ ρ A C_D |w| w from the part w that crosses it. The kick is implicit in
    /// their strength.
    CAIRN_INLINE Vec3 gain_from_air(u32 particle, const Whose& own, const ParticleHalf<float>& speed) const {
        const DeformableBuild& build = matter.build(own.id);
        const MeshView mesh = matter.mesh(own.id);
        const Vec3 air = (windy ? build.wind + load_vector(breezes, 3u * particle) : build.wind) - speed.xyz;
        const float air_speed = length(air);
        const Vec3 heading = inverse_or_zero(air_speed) * air;
        const Ring ring = mesh.ring(own.local);
        Vec3 force = splat(0.0f);
        for (u32 place = ring.begin; place < ring.end; ++place) {
            const u32 face = mesh.in_ring(place);
            if (matter.all.torn[matter.first_face(own.id) + face] != 0u) continue;
            const Corners corners = corners_of(matter, {own.id, face});
            const Mat3 at = positions_of(matter, corners) - matter.position(particle);
            const Vec3 edge = at.y - at.x;
            if (corners.is_segment()) {
                const Vec3 across =
                    heading - (dot(heading, edge) * inverse_or_zero(length_squared(edge))) * edge;
                force += (build.drag * build.radius * length(cross(edge, heading))) * across;
                continue;
            }
            const Vec3 area = (1.0f / 6.0f) * cross(edge, at.z - at.x);
            const float facing = dot(area, heading);
            const Vec3 sideways = inverse_or_zero(length(area)) * (area - facing * heading);
            force += (build.drag * abs(facing)) * heading + (build.lift * facing) * sideways;
        }
        const Vec3 share = (matter.clock.substep_length() * speed.w * air_speed) * force;
        return (air_speed / (1.0f + length(share))) * share;
    }
};

}  // namespace cairn::core
