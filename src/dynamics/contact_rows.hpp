/// Turns contacts into solver rows at the start of a step, and writes the results back at its end.
#pragma once

#include "dynamics/contact_solver.hpp"

namespace cairn::core {

template <class Real>
CAIRN_INLINE Word<Real> point_index(Word<Real> slot, u32 k) {
    return (slot + slot + slot + slot) + Word<Real>(k);
}

/// Shock propagation, in a form that needs no order of layers: of two dynamic bodies the lower counts as
/// heavier, by about exp(shock · their offset). Each load thus fades on its way down a stack.
template <class Real>
CAIRN_INLINE void propagate_shock(ContactRow<Real>& row, const PointRecord<Real>& point, const Vec3& shock) {
    const Real rise = dot(point.arm_a - point.arm_b, {Real(shock.x), Real(shock.y), Real(shock.z)});
    Real share = Real(1.0f) / (Real(1.0f) + Real(0.125f) * min(abs(rise), Real(20.0f)));
    for (u32 k = 0; k < 3u; ++k) share *= share;
    const auto loose = (row.velocity_a | row.velocity_b) < Word<Real>(read_only);
    const Real of_a = select(both(loose, rise > Real(0.0f)), share, Real(1.0f));
    const Real of_b = select(both(loose, rise < Real(0.0f)), share, Real(1.0f));
    row.yield = {{of_a * row.yield.a.inverse_mass, of_a * row.yield.a.inverse_inertia},
                 {of_b * row.yield.b.inverse_mass, of_b * row.yield.b.inverse_inertia}};
}

/// The mean of the points that touch. Those that only come near fade out smoothly, so that the centre
/// does not jump as a body rocks.
template <class Real>
CAIRN_INLINE void find_friction_center(FrictionRow<Real>& friction, const ContactRecord<Real>& contact,
                                       const PointRecord<Real> (&points)[max_manifold_points]) {
    friction.arm_a = points[0].arm_a;
    friction.arm_b = points[0].arm_b;
    if (!any(contact.point_count > Word<Real>(1u))) return;

    Real nearest = points[0].separation;
    for (u32 k = 1; k < max_manifold_points; ++k) {
        nearest = select(contact.point_count > Word<Real>(k), min(nearest, points[k].separation), nearest);
    }
    nearest = max(nearest, Real(0.0f));

    Real total = Real(0.0f);
    Vector<Real> sum_a = {};
    Vector<Real> sum_b = {};
    for (u32 k = 0; k < max_manifold_points; ++k) {
        const Real fade = max(points[k].separation - nearest, Real(0.0f)) * contact.inverse_tolerance;
        const Real weight =
            select(contact.point_count > Word<Real>(k), max(Real(1.0f) - fade, Real(0.0f)), Real(0.0f));
        total += weight;
        sum_a += weight * points[k].arm_a;
        sum_b += weight * points[k].arm_b;
    }
    const Real share = inverse_or_zero(total);
    friction.arm_a = share * sum_a;
    friction.arm_b = share * sum_b;
    for (u32 k = 0; k < max_manifold_points; ++k)
        friction.radii[k] = length(points[k].arm_b - friction.arm_b);
}

/// Takes over a contact's friction, and the impulses with which it ended the last step.
template <class Real, class Yield>
CAIRN_INLINE FrictionRow<Real> friction_of(ContactRow<Real, Yield>& row, const ContactRecord<Real>& contact,
                                           const PointRecord<Real> (&points)[max_manifold_points], Real h) {
    FrictionRow<Real> friction = {};
    find_friction_center(friction, contact, points);
    friction.u = perpendicular(row.normal);
    friction.static_friction = contact.static_friction;
    friction.friction = contact.friction;
    friction.rolling_impulse = h * contact.rolling_torque;
    friction.rolling_arm = contact.rolling_arm;

    row.slide_impulse_u = h * dot(contact.friction_force, friction.u);
    row.slide_impulse_v = h * dot(contact.friction_force, cross(row.normal, friction.u));
    row.twist_impulse = select(row.point_count > Word<Real>(1u), h * contact.twist_torque, Real(0.0f));
    return friction;
}

template <class Real, class Yield>
CAIRN_INLINE void weigh_friction(FrictionRow<Real>& friction, const ContactRow<Real, Yield>& row,
                                 Real share) {
    const Vector<Real> u = friction.u;
    const Vector<Real> v = cross(row.normal, u);
    const Real uu = compliance(row.yield, friction.arm_a, friction.arm_b, u, u);
    const Real uv = compliance(row.yield, friction.arm_a, friction.arm_b, u, v);
    const Real vv = compliance(row.yield, friction.arm_a, friction.arm_b, v, v);

    // Inverted at unit scale, and stiffened a little in case a locked axis makes it singular.
    const Real scale = inverse_or_zero(max(uu, vv) + abs(uv));
    const Real unit_uu = scale * uu + Real(1e-5f);
    const Real unit_vv = scale * vv + Real(1e-5f);
    const Real unit_uv = scale * uv;
    const Real factor = share * scale * inverse_or_zero(unit_uu * unit_vv - unit_uv * unit_uv);
    friction.mass_uu = factor * unit_vv;
    friction.mass_uv = -factor * unit_uv;
    friction.mass_vv = factor * unit_uu;
    friction.slide_mass = share * scale;
    friction.twist_mass = share * inverse_or_zero(spin_compliance(row.yield, row.normal));
}

template <class Real>
struct PrepareContacts {
    Span<StepParameters> parameters;
    Contacts contacts;
    Span<Mobility<float>> mobility;

    SolveOrder order;
    Rows<Real> rows;

    CAIRN_KERNEL u32 size() const { return order.bundle_count(); }

    CAIRN_KERNEL void operator()(u32 bundle) const {
        const BundleSlots<Real> lanes = slots_of<Real>(order, bundle);
        const ContactRecord<Real> contact = gather(contacts.records, lanes.slots);

        const Real h = Real(parameters[order.pace_of(bundle)].substep);

        ContactRow<Real> row = {};
        const Real share =
            attach_bodies<Real>(row, gather(mobility, contact.body_a), gather(mobility, contact.body_b),
                                contact.body_a, contact.body_b, lanes.in_use, order, bundle);
        row.point_count = contact.point_count;
        row.normal = contact.normal;
        row.total_impulse = max(-contact.mean_normal_force, Real(0.0f));

        PointRecord<Real> points[max_manifold_points] = {};
        for (u32 k = 0; k < max_manifold_points; ++k) {
            const auto exists = row.point_count > Word<Real>(k);
            if (!any(exists)) continue;
            // A lane that lacks this point reads its first again, as what lies beyond may be anything.
            points[k] = gather(contacts.points, select(exists, point_index<Real>(lanes.slots, k),
                                                       point_index<Real>(lanes.slots, 0u)));
        }
        if (length_squared(parameters[0u].shock) > 0.0f)
            propagate_shock(row, points[0], parameters[0u].shock);

        for (u32 k = 0; k < max_manifold_points; ++k) {
            const auto exists = row.point_count > Word<Real>(k);
            if (!any(exists)) continue;
            const PointRecord<Real>& point = points[k];
            const Real mass = share * inverse_or_zero(compliance(row.yield, point.arm_a, point.arm_b,
                                                                 row.normal, row.normal));
            rows.point(bundle, k) = {cross(point.arm_a, row.normal), point.separation,
                                     cross(point.arm_b, row.normal), select(exists, mass, Real(0.0f))};
            row.impulses[k] = select(exists, h * point.force, Real(0.0f));
        }
        if (order.pace_of(bundle) == pace::braced) soften(bundle, lanes.slots, row.point_count);

        FrictionRow<Real> friction = friction_of(row, contact, points, h);
        weigh_friction(friction, row, share);
        rows.friction[bundle] = friction;
        rows.contacts[bundle] = row;
    }

    /// A contact whose brace is not yet firm sees only a share of its overlap.
    CAIRN_INLINE void soften(u32 bundle, Word<Real> slots, Word<Real> point_count) const {
        const Real firmness =
            firmness_of<Real>(contacts.status, slots, parameters[pace::usual].contact_compliance,
                              parameters[pace::braced].contact_compliance);
        for (u32 k = 0; k < max_manifold_points; ++k) {
            if (!any(point_count > Word<Real>(k))) break;
            const Real separation = rows.point(bundle, k).separation;
            rows.point(bundle, k).separation = max(separation, firmness * separation);
        }
    }
};

/// Keeps the impulses, as forces, for the next warm start. It also moves each manifold on by the step's
/// displacement, so that the narrow phase need not run again until the manifold is worn.
template <class Real, class Yield, class Points>
CAIRN_INLINE void store_contacts(const Contacts& contacts, const BundleSlots<Real>& lanes,
                                 const ContactRow<Real, Yield>& row, const Points& point_rows,
                                 const FrictionRow<Real>& friction, Span<Spatial<float>> motions,
                                 const StepParameters& step) {
    const auto in_use = lanes.in_use != Word<Real>(0u);
    const BodyPair<Real> moved = gather_displacements<Real>(motions, row);
    const Real rate = Real(step.inverse_substep);

    ContactRecord<Real> contact = gather(contacts.records, lanes.slots);
    const Real travel = length(moved.b.linear - moved.a.linear) + contact.swing_a * length(moved.a.angular) +
                        contact.swing_b * length(moved.b.angular);
    contact.wear += travel * contact.inverse_tolerance;
    contact.friction_force = rate * slide_impulse(row, friction);
    contact.twist_torque = rate * row.twist_impulse;
    contact.rolling_torque = rate * friction.rolling_impulse;
    contact.mean_normal_force = row.total_impulse / Real(step.dt);

    // All loads come before any store, so that a GPU waits for them together.
    const Word<Real> point_count = row.point_count;
    PointRecord<Real> points[max_manifold_points] = {};
    for (u32 k = 0; k < max_manifold_points; ++k) {
        if (!any(point_count > Word<Real>(k))) break;
        points[k] = gather(contacts.points, point_index<Real>(lanes.slots, k));
        points[k].separation += along_normal(moved, row.normal, point_rows[k]);
        points[k].force = rate * row.impulses[k];
    }
    scatter(contacts.records, lanes.slots, in_use, contact);
    for (u32 k = 0; k < max_manifold_points; ++k) {
        const auto exists = point_count > Word<Real>(k);
        if (!any(exists)) break;
        scatter(contacts.points, point_index<Real>(lanes.slots, k), both(in_use, exists), points[k]);
    }
}

template <class Real>
struct StoreContacts {
    Span<StepParameters> parameters;
    Bodies bodies;
    Contacts contacts;
    SolveOrder order;
    Rows<Real> rows;

    CAIRN_KERNEL u32 size() const { return order.bundle_count(); }

    CAIRN_KERNEL void operator()(u32 bundle) const {
        store_contacts(contacts, slots_of<Real>(order, bundle), rows.contacts[bundle],
                       PointsInPlace<Real>{rows, bundle}, rows.friction[bundle], bodies.motions,
                       parameters[order.pace_of(bundle)]);
    }
};

}  // namespace cairn::core
