/// Surfaces that move under what they carry, as a conveyor belt's does.
#pragma once

#include "dynamics/solver_arrays.hpp"
#include "kernel/word_vectors.hpp"

namespace cairn::core {

struct Belts {
    Span<u32> slips;  ///< Per lane, the bits of three floats: b's surface velocity less a's.
    u32 in_use;

    template <class Real>
    CAIRN_INLINE Vector<Real> slip_of(u32 bundle) const {
        Vector<Real> slip = {};
        if (in_use == 0u) return slip;
        for (u32 k = 0; k < LaneTraits<Real>::count; ++k) {
            const u32 word = 3u * (bundle * LaneTraits<Real>::count + k);
            set_lane(slip.x, k, float_of(slips[word]));
            set_lane(slip.y, k, float_of(slips[word + 1u]));
            set_lane(slip.z, k, float_of(slips[word + 2u]));
        }
        return slip;
    }
};

struct Surfaces {
    Bodies bodies;
    Colliders colliders;
    Contacts contacts;

    /// b's surface velocity less a's. A running belt keeps what it touches awake, however slow it is.
    CAIRN_INLINE Vec3 run_under(u32 slot) const {
        const Vec3 slip = belt_velocity(bodies, colliders, contacts.records[slot].collider_b) -
                          belt_velocity(bodies, colliders, contacts.records[slot].collider_a);
        if (length_squared(slip) > 0.0f) {
            atomic_store(bodies.rest_time[contacts.records[slot].body_a], 0u);
            atomic_store(bodies.rest_time[contacts.records[slot].body_b], 0u);
        }
        return slip;
    }
};

struct PrepareBelts {
    Surfaces surfaces;
    SolveOrder order;
    Belts belts;

    static constexpr u32 cpu_grain = 256;

    CAIRN_KERNEL u32 size() const { return order.bundle_count() * order.lanes; }

    CAIRN_KERNEL void operator()(u32 place) const {
        const u32 slot = order.slots[place];
        if (slot != none) store_vector(belts.slips, 3u * place, surfaces.run_under(slot));
    }
};

}  // namespace cairn::core
