/// The solver's scratch. Contacts lie in bundles of one per SIMD lane, sorted by colour; on a GPU a bundle is
/// a single contact.
#pragma once

#include "dynamics/step_parameters.hpp"
#include "state/contacts.hpp"

namespace cairn::core {

/// How a body answers an impulse during this step, in world axes. All zero unless it is dynamic.
template <class Real>
struct Response {
    Vector<Real> inverse_mass;  ///< Per axis, as any may be locked.
    Symmetric<Real> inverse_inertia;
};

template <class Real>
struct alignas(16) Mobility {
    Response<Real> response;
    Real gravity_scale;
    Word<Real> dynamic;  ///< 1 or 0.
    Real padding;
};

/// What gravity, loads and damping do to a velocity in each substep: v ← keep × (v + gain).
struct alignas(16) Drive {
    Vec3 linear_gain;
    float linear_keep;
    Vec3 angular_gain;
    float angular_keep;
    Spatial<float> unconstrained;  ///< The velocity that the body would have without this substep's contacts.
};

/// Set on a row's index of a body that the solver must not write: it is not dynamic, or the lane is padding.
constexpr u32 read_only = 0x80000000u;

/// What every sweep needs of a contact.
template <class Real>
struct alignas(16) ContactRow {
    Word<Real> velocity_a, velocity_b;  ///< Indices into `Bodies::motions`.
    Word<Real> point_count;
    Vector<Real> normal;
    Response<Real> a, b;
    Real impulses[max_manifold_points];
    Real slide_impulse_u, slide_impulse_v, twist_impulse;
    Real total_impulse;  ///< Along the normal, over all substeps.
};

/// A lane with fewer points than its neighbours has zeros here, which make every update exactly nothing.
template <class Real>
struct alignas(16) PointRow {
    Vector<Real> lever_a;  ///< arm × normal
    Real separation;       ///< At the start of the step.
    Vector<Real> lever_b;
    Real mass;
};

/// Friction acts once per contact, at the centre of its points, along u and along v = normal × u.
template <class Real>
struct alignas(16) FrictionRow {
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
struct alignas(16) BounceRow {
    Real rebound_squared[max_manifold_points];  ///< Speed at zero separation; below zero for no bounce.
    Real carried[max_manifold_points];          ///< The impulse that stopped the point.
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

/// Which contact is solved in which lane.
struct SolveOrder {
    Span<u32> contacts;       ///< Slots, or `none` in the lanes that pad a colour's last bundle.
    Span<u32> color_starts;   ///< In bundles, up to the end of the split colour.
    Span<u32> bucket_starts;  ///< In lanes.
    Span<u32> ranks;          ///< Per active contact: its place in its bucket.
    Counters counters;
    u32 lanes;

    CAIRN_INLINE u32 bundles_in(u32 color) const { return color_starts[color + 1u] - color_starts[color]; }
    CAIRN_INLINE u32 bundle_count() const { return color_starts[split_color + 1u]; }
};

/// The contacts of one bundle. Padding lanes repeat the first, so that they compute with sane numbers.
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
        const u32 slot = order.contacts[first + k];
        set_lane(result.slots, k, slot == none ? order.contacts[first] : slot);
        set_lane(result.in_use, k, slot == none ? 0u : 1u);
    }
    return result;
}

}  // namespace cairn::core
