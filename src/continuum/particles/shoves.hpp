/// Bodies give way to the nodes that they hold.
///
/// A node of mass m that meets a body at the relative velocity r changes by -K r, where K takes all of the
/// approach and as much of the slip as friction can. With those K fixed, the body and all its nodes are
/// solved at once: if it has the response W, and feels them as the impulse j and the inertia A = Σ m Jᵀ K J,
/// it gains
///     ΔV = (I + W A)⁻¹ W j,
/// and each node then changes by -K (r - J ΔV). That keeps momentum, and is stable however light the body is.
#pragma once

#include "continuum/particles/walls.hpp"
#include "kernel/word_vectors.hpp"

namespace cairn::core {

struct Shoves {
    Proxies proxies;
    Span<Atomic> words;
    Span<u32> yields;

    CAIRN_INLINE FixedSums sums() const { return {words}; }

    /// They are kept in the body's own units of mass and length, and take the sums of a million times those.
    CAIRN_INLINE float unit_of(u32 body) const { return proxies.of[body].mobility * (1.0f / 16.0f); }

    CAIRN_INLINE void add(u32 body, float mass, const Vec3& arm, const Symmetric<float>& hold,
                          const Vec3& relative) const {
        const float share = mass * unit_of(body);
        const Vec3 lever = (1.0f / proxies.of[body].reach) * arm;
        const Vec3 impulse = share * (hold * relative);
        const SpatialMatrix a = taken_back(SpatialMatrix{share * hold, {}, {}}, lever);
        const Vec3 parts[9] = {impulse,
                               cross(lever, impulse),
                               {a.linear.xx, a.linear.yy, a.linear.zz},
                               {a.linear.xy, a.linear.xz, a.linear.yz},
                               a.coupling.x,
                               a.coupling.y,
                               a.coupling.z,
                               {a.angular.xx, a.angular.yy, a.angular.zz},
                               {a.angular.xy, a.angular.xz, a.angular.yz}};
        for (u32 k = 0; k < 9u; ++k) sums().add_vector(body * words_per_shove + 6u * k, parts[k]);
    }

    CAIRN_INLINE void add_impulse(u32 body, const Vec3& arm, const Vec3& impulse) const {
        const Vec3 share = unit_of(body) * impulse;
        sums().add_vector(body * words_per_shove, share);
        sums().add_vector(body * words_per_shove + 6u, (1.0f / proxies.of[body].reach) * cross(arm, share));
    }

    CAIRN_INLINE Vec3 take(u32 body, u32 k, float scale) const {
        return (scale / unit_of(body)) * sums().take_vector(body * words_per_shove + 6u * k);
    }

    CAIRN_INLINE Symmetric<float> take_symmetric(u32 body, u32 k, float scale) const {
        const Vec3 along = take(body, k, scale);
        const Vec3 across = take(body, k + 1u, scale);
        return {along.x, along.y, along.z, across.x, across.y, across.z};
    }

    CAIRN_INLINE Twist yield_of(u32 body) const {
        return spatial(load_vector(yields, 6u * body), load_vector(yields, 6u * body + 3u));
    }
};

/// A is taken apart into a aᵀ / d for six of its columns a, and each is added to the body's inertia in turn.
struct YieldBodies {
    Shoves shoves;
    PartClock clock;
    u32 part;

    CAIRN_KERNEL u32 size() const { return clock.in_part(part, shoves.proxies.listed.size()); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = shoves.proxies.listed.at(i);
        if (!shoves.proxies.is_mobile(body)) return;
        const float reach = shoves.proxies.of[body].reach;
        const Wrench impulse = spatial(shoves.take(body, 0u, 1.0f), shoves.take(body, 1u, reach));
        SpatialMatrix inertia = {
            shoves.take_symmetric(body, 2u, 1.0f),
            {shoves.take(body, 4u, reach), shoves.take(body, 5u, reach), shoves.take(body, 6u, reach)},
            shoves.take_symmetric(body, 7u, reach * reach)};
        SpatialMatrix response = shoves.proxies.of[body].response;
        const float negligible = 1e-5f * trace(inertia.linear) + 1e-5f / shoves.proxies.of[body].mobility;
        for (u32 k = 0; k < 6u; ++k) {
            const Twist way = spatial(along_axis(k, 1.0f), along_axis(k - 3u, 1.0f / reach));
            const Wrench column = inertia * way;
            const float pivot = dot(way, column);
            if (pivot <= negligible) continue;
            inertia = inertia + outer((-1.0f / pivot) * column, column);
            const Twist gain = response * column;
            response = response + outer((-1.0f / (pivot + dot(gain, column))) * gain, gain);
        }
        const Twist yield = response * impulse;
        store_vector(shoves.yields, 6u * body, yield.linear);
        store_vector(shoves.yields, 6u * body + 3u, yield.angular);
    }
};

}  // namespace cairn::core
