/// A body with more contacts than there are colours is cut into copies, one for each contact left over, which
/// share its mass. Those contacts are solved all at once, and the body takes the mean of its copies' changes
/// (Tonge, Benevolenski and Voroshilov, "Mass splitting for jitter-free parallel rigid body simulation").
#pragma once

#include "dynamics/solver_arrays.hpp"
#include "kernel/fixed_sums.hpp"

namespace cairn::core {

constexpr u32 words_per_split_body = 12;

/// A copy's claim on its body's mass goes with the other body's part of their joint mass. So the floor under
/// a tray gets much of the tray, however many crumbs lie on it.
CAIRN_INLINE u32 mass_claim(const Bodies& bodies, u32 body, u32 other) {
    const float own = bodies.properties[body].inverse_mass;
    return 1u + u32(4096.0f * own * inverse_or_zero(own + bodies.properties[other].inverse_mass));
}

struct MassSplitting {
    Span<Atomic> claims;  ///< Per body, their sum. Zero between steps.
    FixedSums sums;       ///< Of velocities.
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

    /// Notes how one copy's velocity changed.
    CAIRN_KERNEL void add_change(u32 body, float weight, const Vec3& linear, const Vec3& angular) const {
        sums.add_vector(body * words_per_split_body, weight * linear);
        sums.add_vector(body * words_per_split_body + 6u, weight * angular);
    }

    CAIRN_KERNEL void merge_copies(u32 i, Span<Spatial<float>> motions) const {
        const u32 body = bodies.at(i);
        motions[2u * body].linear += sums.take_vector(body * words_per_split_body);
        motions[2u * body].angular += sums.take_vector(body * words_per_split_body + 6u);
    }
};

struct MergeSplitBodies {
    MassSplitting splitting;
    Bodies bodies;

    CAIRN_KERNEL u32 size() const { return splitting.bodies.size(); }
    CAIRN_KERNEL void operator()(u32 i) const { splitting.merge_copies(i, bodies.motions); }
};

}  // namespace cairn::core
