/// Solves contacts, after the elements in each part.
///
/// Touches are solved all at once. Each that would close first claims its particles, whose masses the
/// claimants share, and the changes of velocity are added up in integers. Each particle then meets its own
/// planes, and its hold.
#pragma once

#include "deformable/contact/proxies.hpp"

namespace cairn::core {

/// A particle's sums hold ±2 km/s.
constexpr float change_steps = 1048576.0f;
constexpr float claim_steps = 1024.0f;

/// Overlap is undone by this share in each part, and at no more than this share of `push_out_speed`, since a
/// particle keeps the speed. A contact that may apply only a share of its impulse can ask for that much more.
/// Between deformables there is no such limit, as the inner layers of a pile could then bear nothing.
constexpr float overlap_share = 0.5f;
constexpr float push_out_share = 0.1f;

struct ContactState {
    float gap;
    Vec3 velocity;  ///< Against the other side.
};

/// `point` and `velocity` are the particles' weighted sums.
CAIRN_INLINE ContactState state_at(const ContactPlane& plane, const Vec3& point, const Vec3& velocity,
                                   const Proxies& proxies) {
    const float gap = dot(plane.normal, point) - plane.offset;
    if (plane.body == none) return {gap, velocity};
    return {gap - dot(plane.normal, proxies.moved_at(plane.body, plane.arm)),
            velocity - proxies.velocity_at(plane.body, plane.arm)};
}

/// The normal speed that it lacks.
CAIRN_INLINE float shortfall(const ContactPlane& plane, const ContactState& state, float share,
                             const Timing& timing) {
    const float speed = dot(plane.normal, state.velocity);
    if (state.gap >= 0.0f) return -state.gap / timing.part - speed;
    const float mending = -overlap_share / max(timing.part, least_mending_time);
    if (plane.body == none) return mending * max(state.gap, -plane.offset) - speed;
    const float allowed = push_out_share * timing.push_out_speed + max(-speed, 0.0f) * (1.0f / share - 1.0f);
    return min(mending * state.gap, allowed) - speed;
}

/// The change of its velocity, with Coulomb's friction.
CAIRN_INLINE Vec3 contact_change(const ContactPlane& plane, const ContactState& state, float share,
                                 const Timing& timing) {
    const float push = shortfall(plane, state, share, timing);
    if (push <= 0.0f) return splat(0.0f);
    const Vec3 against = state.velocity - plane.belt;
    const Vec3 slip = against - dot(plane.normal, against) * plane.normal;
    const float limit = plane.friction * push;
    const float squared = length_squared(slip);
    return share * (push * plane.normal - (squared > limit * limit ? limit / sqrt(squared) : 1.0f) * slip);
}

struct Toucher {
    Matter matter;
    Proxies proxies;
    Span<ParticleTouch> touches;
    List listed;
    Span<Atomic> words;
    u32 part;

    CAIRN_INLINE u32 size() const { return matter.clock.in_part(part, listed.size()); }
    CAIRN_INLINE Atomic& word(u32 particle, u32 k) const {
        return words[particle * particle_word::count + k];
    }

    CAIRN_INLINE ContactState state_of(const ParticleTouch& touch) const {
        Vec3 point = splat(0.0f);
        Vec3 velocity = splat(0.0f);
        for (u32 k = 0; k < 4u; ++k) {
            point += touch.weights[k] * matter.position(touch.particles[k]);
            velocity += touch.weights[k] * matter.speed(touch.particles[k]).xyz;
        }
        return state_at(touch.plane, point, velocity, proxies);
    }
};

/// A touch between deformables claims more as it is pressed flat. It stands in for the barrier of offset
/// geometric contact, which could not be stiffer than a whole particle's mass allows. A poke claims by the
/// speed that it lacks, so that those around it, which barely close, leave it most of the particles.
CAIRN_INLINE float urgency(const ContactPlane& plane, const ContactState& state, const Timing& timing) {
    if (plane.body != none)
        return min(1.0f + shortfall(plane, state, 1.0f, timing) *
                              inverse_or_zero(push_out_share * timing.push_out_speed),
                   1e3f);
    if (state.gap >= 0.0f) return 1.0f;
    const float ratio = plane.offset / max(plane.offset + state.gap, 0.1f * plane.offset);
    return ratio * ratio;
}

/// Leaves in the list's entry whether the touch closes.
constexpr u32 closing_touch = 1u << 31u;

struct ClaimTouches {
    Toucher all;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = all.listed.at(i) & ~closing_touch;
        const ParticleTouch touch = all.touches[slot];
        const ContactState state = all.state_of(touch);
        const bool closes = shortfall(touch.plane, state, 1.0f, all.matter.clock.timing()) > 0.0f;
        all.listed.items[i] = closes ? slot | closing_touch : slot;
        if (!closes) return;
        const float steps = claim_steps * urgency(touch.plane, state, all.matter.clock.timing());
        float inverse_mass = 0.0f;
        for (u32 k = 0; k < 4u; ++k) {
            const float yield = abs(touch.weights[k]) * all.matter.speed(touch.particles[k]).w;
            inverse_mass += yield * abs(touch.weights[k]);
            if (yield != 0.0f)
                atomic_add(all.word(touch.particles[k], particle_word::claim),
                           1u + u32(steps * abs(touch.weights[k])));
        }
        all.proxies.claim(touch.plane.body, body_word::part_claim, touch.plane.arm,
                          inverse_or_zero(inverse_mass));
    }
};

struct SolveTouches {
    Toucher all;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        if (!has(all.listed.at(i), closing_touch)) return;
        const ParticleTouch touch = all.touches[all.listed.at(i) & ~closing_touch];
        float whole = 0.0f;
        float split = 0.0f;
        for (u32 k = 0; k < 4u; ++k) {
            const float yield = abs(touch.weights[k]) * all.matter.speed(touch.particles[k]).w;
            whole += yield * abs(touch.weights[k]);
            split += yield * (1.0f / claim_steps) *
                     float(settled(all.word(touch.particles[k], particle_word::claim)));
        }
        if (!(whole > 1e-20f)) return;

        const ContactState state = all.state_of(touch);
        const float share = all.proxies.share(touch.plane.body) *
                            urgency(touch.plane, state, all.matter.clock.timing()) * (whole / split);
        const Vec3 impulse =
            (1.0f / whole) * contact_change(touch.plane, state, share, all.matter.clock.timing());
        all.proxies.give(touch.plane.body, -impulse, cross(impulse, touch.plane.arm));
        for (u32 k = 0; k < 4u; ++k) {
            const u32 particle = touch.particles[k];
            const Vec3 change = (change_steps * touch.weights[k] * all.matter.speed(particle).w) * impulse;
            add(particle, 0u, change.x);
            add(particle, 1u, change.y);
            add(particle, 2u, change.z);
        }
    }

    CAIRN_INLINE void add(u32 particle, u32 axis, float steps) const {
        const i32 whole = i32(clamp(steps, -1e9f, 1e9f));
        if (whole != 0) atomic_add(all.word(particle, particle_word::change + axis), u32(whole));
    }
};

/// From a held particle to where its body will have it at the end of this part, per second. For a frame it is
/// a spin.
CAIRN_INLINE Vec3 speed_to_hold(const Hold& hold, const Proxy& proxy, const ParticleHalf<float>& place,
                                bool is_point, float h) {
    const Twist moved = proxy.moved + h * proxy.velocity;
    const Quat rotation = rotation_by(moved.angular) * proxy.rotation;
    if (is_point)
        return (1.0f / h) * ((proxy.center - place.xyz) + moved.linear +
                             rotate(rotation, axis_of(hold.place) - proxy.local_center));
    const Quat turn = rotation * hold.place * conjugate(quat_in(place));
    return (2.0f * sign_of(turn.w) / h) * axis_of(turn);
}

struct SettleParticles {
    Toucher all;
    Span<ContactPlane> planes;
    Span<u32> counts;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return all.matter.clock.in_part(all.part, all.matter.awake_particles()); }

    CAIRN_INLINE void operator()(u32 i) const {
        const u32 particle = all.matter.awake_particle(i);
        if ((counts[particle] | atomic_load(all.word(particle, particle_word::claim))) != 0u)
            settle(particle);
    }

    CAIRN_KERNEL void settle(u32 particle) const {
        const Timing timing = all.matter.clock.timing();
        ParticleHalf<float> speed = all.matter.speed(particle);
        if (atomic_load(all.word(particle, particle_word::claim)) != 0u) {
            atomic_store(all.word(particle, particle_word::claim), 0u);
            speed.xyz += Vec3{take(particle, 0u), take(particle, 1u), take(particle, 2u)};
        }
        if (has(counts[particle], hold_in_force)) {
            speed.xyz += follow_hold(particle, speed, timing);
        } else {
            // What is static has the last word, or a load would press the particle through the floor. Then
            // the nearest.
            for (u32 is_static = 0; is_static < 2u; ++is_static) {
                for (u32 k = counts[particle]; k > 0u; --k) {
                    if (all.proxies.of[planes[particle * max_planes + k - 1u].body].is_static == is_static)
                        speed.xyz += meet_plane(particle, k - 1u, speed, timing);
                }
            }
        }
        all.matter.speed(particle) = speed;
    }

    CAIRN_INLINE Vec3 meet_plane(u32 particle, u32 k, const ParticleHalf<float>& speed,
                                 const Timing& timing) const {
        ContactPlane plane = planes[particle * max_planes + k];
        const ContactState state = state_at(plane, all.matter.position(particle), speed.xyz, all.proxies);
        if (!all.proxies.is_mobile(plane.body)) return contact_change(plane, state, 1.0f, timing);

        const float share = all.proxies.share(plane.body);
        if (k == 0u) plane.belt += grip(particle, plane, shortfall(plane, state, share, timing), timing.part);
        const Vec3 change = contact_change(plane, state, share, timing);
        all.proxies.give(plane.body, (-1.0f / speed.w) * change, (1.0f / speed.w) * cross(change, plane.arm));
        return change;
    }

    /// A share of friction only slows a slip, so the particle is also drawn back to where it stuck. That
    /// place is dragged along once friction has no more to give. Returns the velocity of the drawing.
    CAIRN_INLINE Vec3 grip(u32 particle, const ContactPlane& plane, float push, float h) const {
        const Proxy& proxy = all.proxies.of[plane.body];
        const Quat rotation = rotation_by(proxy.moved.angular) * proxy.rotation;
        const Vec3 arm = (all.matter.position(particle) - proxy.center) - proxy.moved.linear;
        const Grip old = all.matter.all.holds[particle].grip;
        const Vec3 way = old.body == plane.body ? rotate(rotation, old.point) - arm : splat(0.0f);
        const Vec3 level = way - dot(way, plane.normal) * plane.normal;
        const float limit = plane.friction * max(push, 0.0f) * (h / overlap_share);
        const Vec3 back = min(limit * inverse_or_zero(length(level)), 1.0f) * level;
        all.matter.all.holds[particle].grip = {unrotate(rotation, arm + back + h * plane.belt), plane.body};
        return (overlap_share / h) * back;
    }

    CAIRN_INLINE float take(u32 particle, u32 axis) const {
        Atomic& sum = all.word(particle, particle_word::change + axis);
        const auto steps = i32(atomic_load(sum));
        atomic_store(sum, 0u);
        return float(steps) * (1.0f / change_steps);
    }

    CAIRN_INLINE Vec3 follow_hold(u32 particle, const ParticleHalf<float>& speed,
                                  const Timing& timing) const {
        const Hold hold = all.matter.all.holds[particle];
        const Proxy& proxy = all.proxies.of[hold.body];
        const ParticleHalf<float> place = all.matter.place(particle);
        const bool is_point = all.matter.is_point(all.matter.whose_particle(particle));
        const float share = all.proxies.share(hold.body);
        const Vec3 arm = place.xyz - (proxy.center + proxy.moved.linear);
        const Vec3 carrying = is_point ? carried(proxy.velocity, arm).linear : proxy.velocity.angular;
        // A body is handed only velocity, once in its substep. So it cannot mend its share of an error any
        // sooner.
        const float substep = max(all.matter.clock.substep_length(), 16.0f * least_mending_time);
        const float time = max(timing.part, least_mending_time) + 2.0f * (1.0f - share) * substep;
        const Vec3 mending =
            (timing.part / time) * (speed_to_hold(hold, proxy, place, is_point, timing.part) - carrying);
        const Vec3 change = share * (carrying + mending - speed.xyz);
        const Vec3 impulse = -inverse_or_zero(speed.w) * change;
        all.proxies.give(hold.body, is_point ? impulse : splat(0.0f),
                         is_point ? cross(arm, impulse) : impulse);
        return change;
    }
};

}  // namespace cairn::core
