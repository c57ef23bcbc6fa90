/// What all elements share: XPBD with one sweep in each of many small steps (Macklin and others, "Small steps
/// in physics simulation"), written for velocities so that it keeps its precision.
///
/// A constraint with compliance α, and an inverse mass D along it, will be off by C at the end of a part of
/// length h, and is changing at the rate r. With viscosity τ / α, it takes the impulse
///     λ = -(C + τ r) / (α / h + (h + τ) D).
/// A single sweep leaves a material at rest softer than it is, by (h + τ) h D / 2 on average, since its
/// neighbours move an element's particles after it has been solved. That much is taken off α, as far as there
/// is any. Contacts and holds leave a like error, which is not taken off, so viscosity is given up before
/// that grows.
#pragma once

#include "deformable/matter.hpp"

namespace cairn::core {

template <u32 W>
struct Lanes;

template <class Real>
struct LaneCells {
    Word<Real> x, y, z, w;
};

namespace simd {
template <class Record, u32 W>
struct WideOf;
/// Lets `gather` load a cell for each lane.
template <u32 W>
struct WideOf<GeometryCell, W> {
    using Type = LaneCells<Lanes<W>>;
};
}  // namespace simd

/// Viscosity acts while (h + τ) h D stays below this share of α.
constexpr float viscous_share = 0.4f;

/// What has no compliance left is over-relaxed by the inverse of this, which makes it a little stiffer. Below
/// ¾ it would be unstable.
constexpr float least_yield = 0.8f;

/// h + τ, for a compliance that is already divided by h.
template <class Real>
CAIRN_INLINE Real lead_time(Real give, Real inverse_mass, float h, float damping) {
    const auto is_viscous = Real(viscous_share) * give > Real(h) * inverse_mass;
    if (!any(is_viscous)) return Real(h);
    return select(is_viscous,
                  min(Real(viscous_share) * give / max(inverse_mass, Real(1e-10f)), Real(h + damping)),
                  Real(h));
}

/// λ = -`mass` × (C + `lag` × r)
template <class Real>
struct Spring {
    Real lag, mass;

    CAIRN_INLINE Real impulse(Real error, Real rate) const { return -(mass * (error + lag * rate)); }
    CAIRN_INLINE Vector<Real> impulse(const Vector<Real>& error, const Vector<Real>& rate) const {
        return (-mass) * (error + lag * rate);
    }
};

template <class Real>
CAIRN_INLINE Spring<Real> spring_of(Real give, Real inverse_mass, float h, float damping) {
    const Real lead = lead_time(give, inverse_mass, h, damping);
    const Real yield = lead * inverse_mass;
    return {lead - Real(h), inverse_or_zero(max(give + Real(0.5f) * yield, Real(least_yield) * yield))};
}

/// A deformable's material, for parts of this length. Its compliances are divided by that.
struct Fabric {
    float h;
    float stretch, shear, bending, twist;
    float damping;
    float inverse_density;
    float strength;  ///< Times h.
    u32 flags;
    bool ends_step;

    CAIRN_INLINE bool tears() const { return has(flags, deformable_flag::tears); }
};

/// A particle of an element.
template <class Real>
struct Node {
    Word<Real> index;  ///< Of its speed.
    ParticleHalf<Real> place, speed;
};

/// The elements of a batch that one thread solves at once. Lanes beyond the batch repeat its last.
template <class Real>
struct Bundle {
    Span<ParticleHalf<float>> particles;
    Geometry geometry;
    Span<u32> torn, soundness;
    Span<Atomic> surveys;
    u32 id;
    Word<Real> first_cell;
    Word<Real> in_use;  ///< 1 or 0.
    u32 stride;
    u32 first_particle, first_face;

    CAIRN_INLINE LaneCells<Real> cell(u32 k) const {
        const auto found = gather(geometry, first_cell + Word<Real>(k * stride));
        return {found.x, found.y, found.z, found.w};
    }

    CAIRN_INLINE Node<Real> node(Word<Real> local) const {
        const Word<Real> index = (local + local) + Word<Real>(2u * first_particle);
        return {index + Word<Real>(1u), gather(particles, index), gather(particles, index + Word<Real>(1u))};
    }

    CAIRN_INLINE void push(const Node<Real>& node, const Vector<Real>& impulse) const {
        scatter(particles, node.index, in_use != Word<Real>(0u),
                ParticleHalf<Real>{node.speed.xyz + node.speed.w * impulse, node.speed.w});
    }

    /// Leaves out the lanes whose face is torn.
    CAIRN_INLINE void drop_torn(Word<Real> face) {
        in_use = in_use & (gather(torn, face + Word<Real>(first_face)) ^ Word<Real>(1u));
    }

    CAIRN_INLINE Real strength_of(Word<Real> face, const Fabric& fabric) const {
        if (!has(fabric.flags, deformable_flag::fibrous)) return Real(fabric.strength);
        return Real(fabric.strength) * float_of(gather(soundness, face + Word<Real>(first_face)));
    }

    CAIRN_INLINE void tear_above(Word<Real> face, Real load, Real limit) {
        const auto fails = both(in_use != Word<Real>(0u), load > limit);
        if (!any(fails)) return;
        scatter(torn, face + Word<Real>(first_face), fails, Word<Real>(1u));
        in_use = select(fails, Word<Real>(0u), in_use);
    }

    /// For the face that is to break at the end of the step.
    CAIRN_INLINE void bid_above(Word<Real> face, Real load, Real limit) const {
        if (!any(load > limit)) return;
        for (u32 k = 0; k < LaneTraits<Real>::count; ++k) {
            if (lane(in_use, k) == 0u || !(lane(load, k) > lane(limit, k))) continue;
            const u32 excess = u32(min(64.0f * (lane(load, k) / lane(limit, k) - 1.0f), 510.0f)) + 1u;
            atomic_max(surveys[id * survey_word::count + survey_word::weakest],
                       excess << bid_shift | lane(face, k));
        }
    }
};

template <class Real>
CAIRN_INLINE Vector<Real> vector_in(const LaneCells<Real>& cell) {
    return {float_of(cell.x), float_of(cell.y), float_of(cell.z)};
}

template <class Real>
CAIRN_INLINE Real inverse_length(const Vector<Real>& v) {
    return Real(1.0f) / sqrt(max(dot(v, v), Real(1e-30f)));
}

}  // namespace cairn::core
