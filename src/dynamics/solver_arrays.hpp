/// The solver's scratch. Contacts lie in bundles of one per SIMD lane, sorted by colour; on a GPU a bundle is
/// a single contact.
#pragma once

#include "state/contacts.hpp"
#include "state/step_parameters.hpp"

namespace cairn::core {

/// How a body answers an impulse during this step, in world axes. All zero unless it is dynamic.
template <class Real>
struct Response {
    Vector<Real> inverse_mass;  ///< Per axis, as any may be locked.
    Symmetric<Real> inverse_inertia;
};

/// What the solver's equations call a `Yield`: how a constraint's two bodies answer its impulses. Links of
/// articulations have another, the `Coupling`.
template <class Real>
struct Responses {
    Response<Real> a, b;
};

enum class Sweep : u32 {
    WarmStart,  ///< Once, in the first substep.
    Push,       ///< In each substep, before the bodies move: soft, and undoing overlap.
    Relax,      ///< In each substep, after they move: rigid, and with friction.
    Bounce,     ///< Once, after the last substep.
};

/// Of a dynamic body.
CAIRN_INLINE Response<float> response_of(const Bodies& bodies, u32 body) {
    const u32 flags = bodies.flags(body);
    const BodyProperties properties = bodies.properties[body];
    return {properties.inverse_mass * free_axes(flags, body_flag::lock_translation),
            world_inverse_inertia(properties, bodies.poses[body].rotation, flags)};
}

template <class Real>
struct [[gnu::aligned(16)]] Mobility {
    Response<Real> response;
    Real gravity_scale;
    Word<Real> flags;  ///< The body's, if it is dynamic.
    Real restraint;    ///< See hubs.hpp.
};

/// What gravity, loads and damping do to a velocity in each substep: v ← keep × (v + gain).
struct alignas(16) Forcing {
    Vec3 linear_gain;
    float linear_keep;
    Vec3 angular_gain;
    float angular_keep;
    Spatial<float> unconstrained;  ///< The velocity that the body would have without this substep's contacts.
};

/// Set on a row's index of a body that the solver must not write: it is not dynamic, or the lane is padding.
constexpr u32 read_only = 0x80000000u;

/// What every sweep needs of a contact.
template <class Real, class Yield = Responses<Real>>
struct [[gnu::aligned(16)]] ContactRow {
    Word<Real> velocity_a, velocity_b;  ///< Indices into `Bodies::motions`.
    Word<Real> point_count;
    Vector<Real> normal;
    Yield yield;
    Real impulses[max_manifold_points];
    Real slide_impulse_u, slide_impulse_v, twist_impulse;
    Real total_impulse;  ///< Along the normal, over all substeps.
};

/// A lane with fewer points than its neighbours has zeros here, which make every update exactly nothing.
template <class Real>
struct [[gnu::aligned(16)]] PointRow {
    Vector<Real> lever_a;  ///< arm × normal
    Real separation;       ///< At the start of the step.
    Vector<Real> lever_b;
    Real mass;
};

/// Friction acts once per contact, at the centre of its points, along u and along v = normal × u.
template <class Real>
struct [[gnu::aligned(16)]] FrictionRow {
    Vector<Real> arm_a, arm_b, u;
    Real mass_uu, mass_uv, mass_vv;
    Real slide_mass, twist_mass;
    Real static_friction, friction;
    Real radii[max_manifold_points];  ///< From the centre to each point.
    Vector<Real> rolling_impulse;
    Real rolling_arm;
};

/// Only prepared in a world that has restitution.
template <class Real>
struct [[gnu::aligned(16)]] BounceRow {
    Real rebound_squared[max_manifold_points];  ///< Speed at zero separation; below zero for no bounce.
    Real carried[max_manifold_points];          ///< The impulse that stopped the point.
    Real recoil[max_manifold_points];           ///< The target of a point that was leaving: zero or below.
    Real closing_acceleration;
    Real padding[3];
};

template <class Real>
struct Rows {
    Span<ContactRow<Real>> contacts;
    Span<PointRow<Real>> points;  ///< All bundles' first points, then all their second ones, and so on.
    Span<FrictionRow<Real>> friction;
    Span<BounceRow<Real>> bounces;
    u32 bundle_capacity;

    CAIRN_INLINE PointRow<Real>& point(u32 bundle, u32 k) const {
        return points[k * bundle_capacity + bundle];
    }
};

/// One bundle's points, where they lie.
template <class Real>
struct PointsInPlace {
    Rows<Real> rows;
    u32 bundle;

    CAIRN_INLINE const PointRow<Real>& operator[](u32 k) const { return rows.point(bundle, k); }
};

/// Which contact, or which joint, is solved in which lane.
struct SolveOrder {
    Span<u32> slots;          ///< `none` in the lanes that pad a colour's last bundle.
    Span<u32> color_starts;   ///< In bundles, up to that of `end_color`.
    Span<u32> bucket_starts;  ///< In lanes.
    Span<u32> ranks;          ///< Per active constraint: its place in its bucket.
    Span<u32> shares;         ///< Per lane of a split row, the bits of two floats: its shares of its bodies.
    Counters counters;
    u32 first_bucket;  ///< The counter of the first bucket's size.
    u32 lanes;
    u32 end_color;  ///< After the braced colours, in a world that may have any.

    CAIRN_INLINE u32 bundles_in(u32 color) const { return color_starts[color + 1u] - color_starts[color]; }
    /// `side` is 0 for body a and 1 for b.
    CAIRN_INLINE float share(u32 place, u32 side) const { return float_of(shares[2u * place + side]); }
    CAIRN_INLINE u32 bundle_count() const { return color_starts[end_color]; }
    CAIRN_INLINE bool is_split(u32 bundle) const {
        return bundle >= color_starts[split_color] && bundle < color_starts[first_braced_color];
    }
    CAIRN_INLINE u32 pace_of(u32 bundle) const {
        return bundle < color_starts[first_braced_color] ? pace::usual : pace::braced;
    }
};

/// The constraints of one bundle. Padding lanes repeat the first, so that they compute with sane numbers.
template <class Real>
struct BundleSlots {
    Word<Real> slots;
    Word<Real> in_use;  ///< 1 or 0.
};

template <class Real>
CAIRN_INLINE BundleSlots<Real> slots_of(const SolveOrder& order, u32 bundle) {
    const u32 first = bundle * LaneTraits<Real>::count;
    BundleSlots<Real> result = {Word<Real>(0u), Word<Real>(0u)};
    for (u32 k = 0; k < LaneTraits<Real>::count; ++k) {
        const u32 slot = order.slots[first + k];
        set_lane(result.slots, k, slot == none ? order.slots[first] : slot);
        set_lane(result.in_use, k, slot == none ? 0u : 1u);
    }
    return result;
}

template <class Real>
CAIRN_INLINE Word<Real> velocity_index(Word<Real> body, Word<Real> writable) {
    return select(writable == Word<Real>(0u), (body + body) | Word<Real>(read_only), body + body);
}

/// In the split colour, that of the row's copy of the body.
template <class Real>
CAIRN_INLINE Response<Real> response_in(const SolveOrder& order, u32 bundle, u32 side,
                                        const Response<Real>& whole) {
    if (!order.is_split(bundle)) return whole;
    Real share = Real(1.0f);
    for (u32 k = 0; k < LaneTraits<Real>::count; ++k)
        set_lane(share, k, order.share(bundle * LaneTraits<Real>::count + k, side));
    // Padding lanes hold an old share, or none.
    const Real factor = inverse_or_zero(share);
    return {factor * whole.inverse_mass, factor * whole.inverse_inertia};
}

/// The share of its pace's stiffness that each constraint has. As its brace rises, its frequency goes evenly
/// from the usual pace's to the braced one's.
template <class Real>
CAIRN_INLINE Real firmness_of(Span<u32> status, Word<Real> slots, float usual_compliance,
                              float braced_compliance) {
    const float least = sqrt(braced_compliance / usual_compliance);
    Real firmness = Real(1.0f);
    for (u32 k = 0; k < LaneTraits<Real>::count; ++k) {
        const u32 brace = max(brace_in(status[lane(slots, k)]), 1u);
        const float lacking = float(firmest_brace - brace) * (1.0f / float(firmest_brace - 1u));
        set_lane(firmness, k, 1.0f - lacking * (1.0f - least));
    }
    return firmness * firmness;
}

/// Fills in the bodies of a contact's or a joint's row. Returns the share of its effective masses that the
/// row may use: see bracing.hpp.
template <class Real, class Row>
CAIRN_INLINE Real attach_bodies(Row& row, const Mobility<Real>& a, const Mobility<Real>& b, Word<Real> body_a,
                                Word<Real> body_b, Word<Real> in_use, const SolveOrder& order, u32 bundle) {
    row.velocity_a = velocity_index<Real>(body_a, a.flags * in_use);
    row.velocity_b = velocity_index<Real>(body_b, b.flags * in_use);
    row.yield = {response_in(order, bundle, 0u, a.response), response_in(order, bundle, 1u, b.response)};
    const u32 other_pace = order.pace_of(bundle) == pace::usual ? body_flag::braced : 0u;
    return select(((a.flags | b.flags) & Word<Real>(other_pace)) != Word<Real>(0u), Real(0.5f), Real(1.0f));
}

}  // namespace cairn::core
