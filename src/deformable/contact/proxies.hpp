/// The bodies, as particles see them.
///
/// A body's substep is cut into the particles' parts. Its *proxy* starts with the velocity that the substep
/// began with, and gains in each part its share of what gravity and its own constraints have done. Particles
/// push it as they go, and the body is then handed the sum. So each impulse acts once on both sides, and
/// momentum is kept.
///
/// Many particles push one body at once. Each works out its impulse as if the body would not give way, and
/// applies only the share 1 / (1 + S), where S is the sum over them all of their mass times the body's
/// inverse mass there.
#pragma once

#include "deformable/matter.hpp"
#include "dynamics/mass_splitting.hpp"

namespace cairn::core {

/// The unit in which S is added up.
constexpr float claim_unit = 1024.0f;
constexpr float max_claim = 1e5f;

/// In place of its count of planes, a particle that is held has this and the body.
constexpr u32 hold_in_force = 1u << 31u;

struct Proxies {
    Span<Proxy> of;
    Span<Atomic> words;
    List listed;

    CAIRN_INLINE Atomic& word(u32 body, u32 k) const { return words[body * body_word::count + k]; }
    CAIRN_INLINE bool is_listed(u32 body) const { return settled(word(body, body_word::listed)) != 0u; }

    CAIRN_INLINE void list(u32 body) const {
        if (atomic_load(word(body, body_word::listed)) == 0u &&
            atomic_exchange(word(body, body_word::listed), 1u) == 0u)
            listed.push(body);
    }

    CAIRN_INLINE float travel_of(const Bodies& bodies, u32 body) const {
        return bodies.is_awake(body) ? float_of(settled(word(body, body_word::travel))) : 0.0f;
    }

    CAIRN_INLINE FixedSums sums() const { return {words}; }

    CAIRN_INLINE bool is_mobile(u32 body) const { return body != none && of[body].mobility > 0.0f; }

    CAIRN_INLINE Vec3 velocity_at(u32 body, const Vec3& arm) const {
        return carried(of[body].velocity, arm).linear;
    }
    CAIRN_INLINE Vec3 moved_at(u32 body, const Vec3& arm) const {
        return carried(of[body].moved, arm).linear;
    }

    CAIRN_INLINE void add_claim(u32 body, u32 kind, float claim) const {
        sums().add_number(body * body_word::count + kind, min(claim, max_claim) * (1.0f / claim_unit));
    }

    /// For a mass that may push at this arm. The trace of the point's inverse mass bounds it in every
    /// direction.
    CAIRN_KERNEL void claim(u32 body, u32 kind, const Vec3& arm, float mass) const {
        if (!is_mobile(body)) return;
        float sum = 0.0f;
        for (u32 k = 0; k < 3u; ++k) {
            const Wrench unit = spatial(along_axis(k, 1.0f), cross(arm, along_axis(k, 1.0f)));
            sum += dot(unit, of[body].response * unit);
        }
        add_claim(body, kind, mass * sum);
    }

    CAIRN_INLINE float claimed(u32 body, u32 kind) const {
        return float(settled(word(body, kind))) + float(settled(word(body, kind + 1u))) * (1.0f / fine_steps);
    }

    CAIRN_INLINE void drop_claims(u32 body, u32 kind) const {
        atomic_store(word(body, kind), 0u);
        atomic_store(word(body, kind + 1u), 0u);
    }

    CAIRN_INLINE float share(u32 body) const {
        if (!is_mobile(body)) return 1.0f;
        const float sum = claimed(body, body_word::claim) + claimed(body, body_word::part_claim);
        return 1.0f / (1.0f + sum * (claim_unit / coarse_steps));
    }

    /// The sums are kept as speeds, so that they suit bodies of any mass.
    CAIRN_INLINE void give(u32 body, const Vec3& impulse, const Vec3& moment) const {
        if (!is_mobile(body)) return;
        const u32 first = body * body_word::count + body_word::impulse;
        sums().add_vector(first, of[body].mobility * impulse);
        sums().add_vector(first + 6u, (of[body].mobility / of[body].reach) * moment);
    }

    CAIRN_INLINE Wrench take_impulse(u32 body) const {
        const u32 first = body * body_word::count + body_word::impulse;
        const float unit = 1.0f / of[body].mobility;
        return spatial(unit * sums().take_vector(first),
                       (unit * of[body].reach) * sums().take_vector(first + 6u));
    }
};

}  // namespace cairn::core
