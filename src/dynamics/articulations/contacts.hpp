/// Contacts of links. Those with the scenery or within one articulation are *internal*: they need no colour,
/// and its group solves them in the order of their keys. The others are *shared*, and are swept by colour.
#pragma once

#include "dynamics/articulations/coupling.hpp"
#include "dynamics/belts.hpp"
#include "dynamics/contact_rows.hpp"
#include "dynamics/friction.hpp"
#include "dynamics/restitution.hpp"

namespace cairn::core {

struct alignas(16) LinkContact {
    Partners partners;
    u32 key[2];
    Vec3 arm_a, arm_b;  ///< To its first point.
    Vec3 belt;
    u32 elastic;
    float push_out_speed;
    u32 padding;
    ContactRow<float, Coupling> row;
    PointRow<float> points[max_manifold_points];
    FrictionRow<float> friction;
    BounceRow<float> bounce;
};

struct LinkContacts {
    Span<LinkContact> rows;  ///< By the contact's slot.
    Span<u32> unsorted;      ///< The internal ones, with a range for each articulation.
    Span<u32> sorted;
    List shared;  ///< Slots, each with its colour in the top bits.
};

constexpr u32 shared_color_shift = 27;

CAIRN_INLINE u32 slot_of_shared(u32 item) { return item & ((1u << shared_color_shift) - 1u); }

CAIRN_INLINE void list_shared(const List& list, u32 slot, u32 status) {
    list.push(slot | (color_in(status) << shared_color_shift));
    atomic_or(list.counters.words[counter::shared_colors], 1u << color_in(status));
}

/// Once in each substep, when the reaches are known.
CAIRN_INLINE void weigh_contact(const Workspace& work, Span<LinkContact> rows, u32 slot,
                                const StepParameters& step) {
    LinkContact& contact = rows[slot];
    const Coupling yield = couple(work, contact.partners, contact.arm_a, contact.arm_b);
    contact.row.yield = yield;
    // A point that its link cannot move along the normal must push nothing, or it would fling the joints
    // about.
    const float negligible = 1e-5f * yield.scale(step.allowed_sag);
    float push_out_speed = step.push_out_speed;
    for (u32 k = 0; k < contact.row.point_count; ++k) {
        const Jacobian<float> row = {contact.row.normal, contact.points[k].lever_a,
                                     contact.points[k].lever_b};
        const Jacobian<float> gain = weigh(yield, row);
        const float c = product(gain, row);
        const float damped = c + negligible * (negligible * inverse_or_zero(c));
        contact.points[k].mass =
            c > 0.01f * negligible ? contact.partners.mass_share * inverse_or_zero(damped) : 0.0f;
        // Near a joint's axis, a slow push is a fast turn.
        const float turn_per_speed =
            step.substep * contact.points[k].mass * length(gain.lever_a + gain.lever_b);
        if (turn_per_speed * push_out_speed > max_push_turn) push_out_speed = max_push_turn / turn_per_speed;
    }
    contact.push_out_speed = push_out_speed;
    weigh_friction(contact.friction, contact.row, contact.partners.mass_share);
}

template <class Access>
CAIRN_INLINE void solve_link_contact(const Access& access, Span<LinkContact> rows, u32 slot, Sweep sweep,
                                     const StepParameters& step) {
    LinkContact& contact = rows[slot];
    if (sweep == Sweep::Bounce && contact.elastic == 0u) return;
    const Partners partners = contact.partners;
    ContactRow<float, Coupling> row = contact.row;
    row.yield.given = {};
    BodyPair<float> v = {};
    if (sweep == Sweep::WarmStart) {
        warm_start(v, row, contact.points, contact.friction);
    } else {
        v = {access.velocity(partners.a), access.velocity(partners.b)};
        const BodyPair<float> moved = {access.displacement(partners.a), access.displacement(partners.b)};
        if (sweep == Sweep::Push) {
            StepParameters gentle = step;
            gentle.push_out_speed = contact.push_out_speed;
            push_points(v, moved, row, contact.points, gentle);
        } else if (sweep == Sweep::Relax) {
            relax_points(v, moved, row, contact.points, step);
            solve_friction(v, moved, row, contact.friction, contact.belt, step.substep);
            if (contact.elastic != 0u) note_carried_impulses(row, contact.bounce);
        } else {
            solve_bounce(v, moved, row, contact.points, contact.bounce, step);
        }
        contact.row = row;
    }
    hand_over(access, partners, row.yield.given);
}

/// What the kernels below have in common: an item is an active contact, which may be a link's.
struct ActiveLinkContacts {
    Bodies bodies;
    Contacts contacts;

    CAIRN_INLINE u32 size() const { return contacts.pool.active.size(); }

    /// `none` if it is not.
    CAIRN_INLINE u32 at(u32 i) const {
        const u32 slot = contacts.pool.active.at(i);
        const bool solved = has(contacts.status[slot], constraint_status::solved);
        return solved && holds_link(bodies, ends(slot)) ? slot : none;
    }

    /// From the record, which these kernels bind anyway.
    CAIRN_INLINE ConstraintEnds ends(u32 slot) const { return ends_of(contacts.records[slot]); }

    CAIRN_INLINE u32 articulation_of(const Skeletons& skeletons, const ConstraintEnds& ends) const {
        return skeletons.at(bodies.links.skeleton(bodies.is_link(ends.a) ? ends.a : ends.b)).id;
    }
};

/// Before colouring. One that has got a colour, while a kinematic body moved, keeps it.
struct ClaimInternalContacts {
    ActiveLinkContacts all;
    Workspace work;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = all.at(i);
        if (slot == none || color_in(all.contacts.status[slot]) < color_count) return;
        const ConstraintEnds ends = all.ends(slot);
        const bool internal = !all.bodies.is_awake(ends.a) || !all.bodies.is_awake(ends.b) ||
                              all.bodies.leader(ends.a) == all.bodies.leader(ends.b);
        all.contacts.status[slot] = with_color(
            all.contacts.status[slot], internal ? constraint_status::internal : constraint_status::uncolored);
        if (internal)
            atomic_add(work.tally(all.articulation_of(work.skeletons, ends), tally_word::contacts), 1u);
    }
};

/// After colouring, and before any share of a split body is worked out.
struct ListSharedConstraints {
    Bodies bodies;
    Constraints constraints;
    List shared;
    MassSplitting splitting;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const { return constraints.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = constraints.active.at(i);
        const u32 status = constraints.status[slot];
        if (!has(status, constraint_status::solved) || color_in(status) == constraint_status::internal ||
            !holds_link(bodies, constraints.ends[slot]))
            return;
        list_shared(shared, slot, status);
        if (color_in(status) == split_color) splitting.add_copies(bodies, constraints.ends[slot]);
    }
};

struct PrepareLinkContacts {
    Span<StepParameters> parameters;
    ActiveLinkContacts all;
    Matchmaker match;
    LinkContacts links;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = all.at(i);
        if (slot == none) return;
        const ContactRecord<float> record = all.contacts.records[slot];
        const ConstraintEnds ends = ends_of(record);
        const float h = parameters[0u].substep;
        LinkContact& contact = links.rows[slot];
        contact.key[0] = ends.key[0];
        contact.key[1] = ends.key[1];
        contact.belt = splat(0.0f);
        contact.elastic = u32(record.restitution > 0.0f);

        ContactRow<float, Coupling> row = {};
        row.velocity_a = match.velocity_of(ends.a);
        row.velocity_b = match.velocity_of(ends.b);
        row.point_count = record.point_count;
        row.normal = record.normal;
        PointRecord<float> points[max_manifold_points] = {};
        for (u32 k = 0; k < max_manifold_points; ++k) {
            if (k >= record.point_count) continue;
            points[k] = all.contacts.point(slot, k);
            contact.points[k] = {cross(points[k].arm_a, row.normal), points[k].separation,
                                 cross(points[k].arm_b, row.normal), 0.0f};
            row.impulses[k] = h * points[k].force;
        }
        contact.arm_a = points[0].arm_a;
        contact.arm_b = points[0].arm_b;
        contact.friction = friction_of(row, record, points, h);
        contact.row = row;
        if (record.restitution > 0.0f) {
            contact.bounce =
                foresee_bounce(gather_velocities<float>(match.bodies.motions, row), row, contact.points,
                               record.restitution, falling(ends.a) - falling(ends.b), parameters[0u]);
        }

        const bool internal = color_in(all.contacts.status[slot]) == constraint_status::internal;
        const bool idle = internal && is_out_of_reach(slot);
        if (!idle) contact.partners = match(ends, all.contacts.status[slot]);
        if (!internal) return;
        const u32 articulation = all.articulation_of(match.work.skeletons, ends);
        place(slot, articulation, idle);
        if (contact.elastic != 0u) atomic_store(match.work.tally(articulation, tally_word::powered), 1u);
    }

    /// Whether its gap would outlast the step even at an unforeseen speed of half `push_out_speed`. If the
    /// speed is up to thrice that, the next step undoes the overlap.
    CAIRN_INLINE bool is_out_of_reach(u32 slot) const {
        const LinkContact& contact = links.rows[slot];
        const StepParameters& step = parameters[0u];
        const BodyPair<float> v = gather_velocities<float>(match.bodies.motions, contact.row);
        bool far = contact.elastic == 0u;
        for (u32 k = 0; k < contact.row.point_count; ++k) {
            const PointRow<float> point = contact.points[k];
            const float closing = max(-along_normal(v, contact.row.normal, point), 0.0f);
            far = far && contact.row.impulses[k] == 0.0f &&
                  point.separation > max(step.dt * (closing + 0.5f * step.push_out_speed), step.allowed_sag);
        }
        return far;
    }

    CAIRN_INLINE void place(u32 slot, u32 id, bool idle) const {
        const Workspace& work = match.work;
        if (idle) {
            links.unsorted[atomic_add(work.tally(id, tally_word::first_idle), ~0u) - 1u] = slot;
        } else {
            const u32 first = settled(work.tally(id, tally_word::first_contact));
            links.unsorted[first + atomic_add(work.tally(id, tally_word::placed_contacts), 1u)] = slot;
        }
    }

    CAIRN_INLINE float falling(u32 body) const {
        return match.bodies.is_dynamic(body) ? match.bodies.properties[body].gravity_scale : 0.0f;
    }
};

struct PrepareLinkBelts {
    ActiveLinkContacts all;
    Surfaces surfaces;
    Workspace work;
    Span<LinkContact> rows;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = all.at(i);
        if (slot == none) return;
        const Vec3 belt = surfaces.run_under(slot);
        rows[slot].belt = belt;
        if (length_squared(belt) > 0.0f)
            atomic_store(work.tally(all.articulation_of(work.skeletons, all.ends(slot)), tally_word::powered),
                         1u);
    }
};

/// An item is an internal contact, or after those a shared one.
struct StoreLinkContacts {
    Span<StepParameters> parameters;
    Bodies bodies;
    Contacts contacts;
    LinkContacts links;

    CAIRN_INLINE u32 internal() const { return bodies.counters.size(counter::internal_contacts); }
    CAIRN_KERNEL u32 size() const { return internal() + links.shared.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = i < internal() ? links.unsorted[i] : slot_of_shared(links.shared.at(i - internal()));
        const LinkContact& contact = links.rows[slot];
        store_contacts<float>(contacts, {slot, 1u}, contact.row, contact.points, contact.friction,
                              bodies.motions, parameters[0u]);
    }
};

}  // namespace cairn::core
