/// A body with more contacts than there are colours is cut into copies, one for each contact left over, which
/// share its mass. Those contacts are solved all at once, and the body takes the mean of its copies' changes
/// (Tonge, Benevolenski and Voroshilov, "Mass splitting for jitter-free parallel rigid body simulation").
#pragma once

#include "dynamics/solver_arrays.hpp"

namespace cairn::core {

/// Sums are integers, so that their order does not matter: a coarse word for range, ±131 km/s, and a fine one
/// for the remainder, in steps of a nanometre per second.
constexpr float coarse_steps = 16384.0f;
constexpr float fine_steps = 65536.0f;
constexpr u32 words_per_split_body = 12;

/// A copy's claim on its body's mass goes with the other body's part of their joint mass. So the floor under
/// a tray gets much of the tray, however many crumbs lie on it.
CAIRN_INLINE u32 mass_claim(const Bodies& bodies, u32 body, u32 other) {
    const float own = bodies.properties[body].inverse_mass;
    return 1u + u32(4096.0f * own * inverse_or_zero(own + bodies.properties[other].inverse_mass));
}

struct MassSplitting {
    Span<Atomic> claims;  ///< Per body, their sum. Zero between steps.
    Span<Atomic> sums;
    List bodies;

    CAIRN_KERNEL void add_copy(const Bodies& all, u32 body, u32 other) const {
        if (all.is_dynamic(body) && atomic_add(claims[all.leader(body)], mass_claim(all, body, other)) == 0u)
            bodies.push(all.leader(body));
    }

    CAIRN_KERNEL void add_copies(const Bodies& all, const ConstraintEnds& ends) const {
        add_copy(all, ends.a, ends.b);
        add_copy(all, ends.b, ends.a);
    }

    /// Once all claims are in, for the row in lane number `place`.
    CAIRN_KERNEL void share_out(const Bodies& all, const SolveOrder& order, u32 place, u32 a, u32 b) const {
        order.shares[2u * place] = bits_of(share_of(all, a, b));
        order.shares[2u * place + 1u] = bits_of(share_of(all, b, a));
    }

    CAIRN_KERNEL float share_of(const Bodies& all, u32 body, u32 other) const {
        return all.is_dynamic(body)
                   ? float(mass_claim(all, body, other)) / float(settled(claims[all.leader(body)]))
                   : 1.0f;
    }

    CAIRN_KERNEL void add_number(u32 word, float value) const {
        const float scaled = clamp(value * coarse_steps, -2e9f, 2e9f);
        const i32 coarse = i32(scaled);
        const i32 fine = i32((scaled - float(coarse)) * fine_steps);
        if (coarse != 0) atomic_add(sums[word], u32(coarse));
        if (fine != 0) atomic_add(sums[word + 1u], u32(fine));
    }

    CAIRN_KERNEL float take_number(u32 word) const {
        const auto coarse = float(i32(atomic_exchange(sums[word], 0u)));
        const auto fine = float(i32(atomic_exchange(sums[word + 1u], 0u)));
        return (coarse + fine * (1.0f / fine_steps)) * (1.0f / coarse_steps);
    }

    CAIRN_KERNEL void add_vector(u32 word, const Vec3& value) const {
        add_number(word, value.x);
        add_number(word + 2u, value.y);
        add_number(word + 4u, value.z);
    }

    CAIRN_KERNEL Vec3 take_vector(u32 word) const {
        return {take_number(word), take_number(word + 2u), take_number(word + 4u)};
    }

    /// Notes how one copy's velocity changed.
    CAIRN_KERNEL void add_change(u32 body, float weight, const Vec3& linear, const Vec3& angular) const {
        add_vector(body * words_per_split_body, weight * linear);
        add_vector(body * words_per_split_body + 6u, weight * angular);
    }

    CAIRN_KERNEL void merge_copies(u32 i, Span<Spatial<float>> motions) const {
        const u32 body = bodies.at(i);
        motions[2u * body].linear += take_vector(body * words_per_split_body);
        motions[2u * body].angular += take_vector(body * words_per_split_body + 6u);
    }
};

struct MergeSplitBodies {
    MassSplitting splitting;
    Bodies bodies;

    CAIRN_KERNEL u32 size() const { return splitting.bodies.size(); }
    CAIRN_KERNEL void operator()(u32 i) const { splitting.merge_copies(i, bodies.motions); }
};

}  // namespace cairn::core
