/// The dynamic bodies that wheels and characters act on. Many may act on one at once, so what they give is
/// added up in integers, as mass splitting does.
#pragma once

#include "dynamics/mass_splitting.hpp"

namespace cairn::core {

struct Underfoot {
    MassSplitting shares;  ///< A body's claim is the number of those who act on it.

    /// Lets the sums hold forces of up to 33 MN.
    static constexpr float force_unit = 256.0f;

    CAIRN_INLINE void enlist(u32 body) const {
        if (atomic_add(shares.claims[body], 1u) == 0u) shares.bodies.push(body);
    }
    CAIRN_INLINE u32 users_of(u32 body) const { return settled(shares.claims[body]); }

    /// The force acts during the next step.
    CAIRN_INLINE void press(u32 body, const Vec3& force, const Vec3& arm) const {
        enlist(body);
        shares.add_change(body, 1.0f / force_unit, force, cross(arm, force));
    }
};

/// Ends each use of the list.
struct LoadUnderfoot {
    Underfoot underfoot;
    Bodies bodies;

    CAIRN_KERNEL u32 size() const { return underfoot.shares.bodies.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = underfoot.shares.bodies.at(i);
        const Vec3 force = underfoot.shares.sums.take_vector(body * words_per_split_body);
        const Vec3 torque = underfoot.shares.sums.take_vector(body * words_per_split_body + 6u);
        bodies.loads[body].linear += Underfoot::force_unit * force;
        bodies.loads[body].angular += Underfoot::force_unit * torque;
        atomic_store(underfoot.shares.claims[body], 0u);
    }
};

}  // namespace cairn::core
