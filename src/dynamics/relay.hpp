/// Passes an impact along elastic bodies that touch, as in Newton's cradle. The substeps would make such a
/// row move off as one, and no bounce could undo that. So before they start, it is worked through as a series
/// of collisions of two bodies, each of which keeps momentum and cannot add energy.
///
/// In each round, the contacts that are closing bid for their bodies, and the earliest wins. What is left
/// after the last round goes to the solver, as do all impacts between bodies that lie in no row.
#pragma once

#include "dynamics/coloring.hpp"
#include "dynamics/jacobian.hpp"
#include "dynamics/restitution.hpp"

namespace cairn::core {

constexpr u32 relay_rounds = 16;

struct Relay {
    Span<StepParameters> parameters;
    Bodies bodies;
    Contacts contacts;
    Span<Atomic> bids;  ///< Per body: the highest so far, odd if two made it. Zero between rounds.
    Span<u32> offers;   ///< Per active contact; zero if it made none.

    /// Rounds count from 1. One that follows a round in which nothing happened has no items.
    CAIRN_INLINE u32 size(u32 round) const {
        return atomic_load(bodies.counters.words[counter::relay_round]) >= round ? contacts.pool.active.size()
                                                                                 : 0u;
    }

    CAIRN_INLINE void call_round(u32 round) const {
        if (atomic_load(bodies.counters.words[counter::relay_round]) < round)
            bodies.counters.set(counter::relay_round, round);
    }

    CAIRN_INLINE bool is_elastic(u32 slot) const {
        const ContactRecord<float>& contact = contacts.records[slot];
        return has(contacts.status[slot], constraint_status::solved) && contact.restitution > 0.0f &&
               bodies.is_loose(contact.body_a) && bodies.is_loose(contact.body_b);
    }

    CAIRN_INLINE BodyPair<float> velocities(u32 slot) const {
        return {bodies.velocity(contacts.records[slot].body_a),
                bodies.velocity(contacts.records[slot].body_b)};
    }

    CAIRN_INLINE Jacobian<float> row_of(u32 slot, u32 k) const {
        const PointRecord<float>& point = contacts.point(slot, k);
        return row_at(point.arm_a, point.arm_b, contacts.records[slot].normal);
    }

    /// When a point closes, as a share of the step. It is 1 if it does not, or is too slow to bounce.
    CAIRN_INLINE float closing_time(u32 slot, u32 k) const {
        const ContactRecord<float>& contact = contacts.records[slot];
        const float approach = -speed_along(velocities(slot), row_of(slot, k));
        if (approach <= max(parameters[0u].restitution_threshold, 1e-9f)) return 1.0f;
        const Vec3 moved =
            bodies.displacement(contact.body_b).linear - bodies.displacement(contact.body_a).linear;
        const float gap = contacts.point(slot, k).separation + dot(moved, contact.normal);
        return clamp(gap / (approach * parameters[0u].dt), 0.0f, 1.0f);
    }

    CAIRN_INLINE float impact_time(u32 slot) const {
        float time = 1.0f;
        for (u32 k = 0; k < contacts.records[slot].point_count; ++k) time = min(time, closing_time(slot, k));
        return time;
    }

    CAIRN_INLINE void mark(u32 slot, u32 flag) const {
        const ContactRecord<float>& contact = contacts.records[slot];
        if (!has(bodies.flags(contact.body_a), flag)) bodies.raise(contact.body_a, flag);
        if (!has(bodies.flags(contact.body_b), flag)) bodies.raise(contact.body_b, flag);
    }
};

struct FindRows {
    Relay relay;

    CAIRN_KERNEL u32 size() const { return relay.contacts.pool.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = relay.contacts.pool.active.at(i);
        if (!relay.is_elastic(slot)) return;
        const bool closing = relay.impact_time(slot) < 1.0f;
        relay.mark(slot, closing ? body_flag::knocked : body_flag::in_row);
        if (closing) relay.call_round(1u);
    }
};

struct BidForImpacts {
    Relay relay;
    u32 round;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const { return relay.size(round); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = relay.contacts.pool.active.at(i);
        relay.offers[i] = 0u;
        if (!has(relay.contacts.status[slot], constraint_status::solved)) return;
        const ConstraintEnds ends = relay.contacts.ends[slot];
        if (!(relays(ends.a) || relays(ends.b)) || !relay.is_elastic(slot)) return;
        const float time = relay.impact_time(slot);
        if (time >= 1.0f) return;

        const u32 lot = scramble(scramble(ends.key[0]) + ends.key[1]) & 0x00fffffeu;
        const u32 offer = ((255u - u32(254.0f * time)) << 24u) | lot;
        relay.offers[i] = offer;
        place_bid(relay.bids, ends.a, offer);
        place_bid(relay.bids, ends.b, offer);
    }

    CAIRN_INLINE bool relays(u32 body) const {
        return has(relay.bodies.flags(body), body_flag::knocked | body_flag::in_row);
    }
};

struct RelayImpacts {
    Relay relay;
    u32 round;

    static constexpr u32 cpu_grain = 1024;

    CAIRN_KERNEL u32 size() const { return relay.size(round); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 offer = relay.offers[i];
        if (offer == 0u) return;
        const u32 slot = relay.contacts.pool.active.at(i);
        const bool won_a = collect_bid(relay.bids, relay.contacts.records[slot].body_a, offer);
        const bool won_b = collect_bid(relay.bids, relay.contacts.records[slot].body_b, offer);
        if (!won_a || !won_b) return;
        collide(slot);
        relay.mark(slot, body_flag::knocked);
        relay.call_round(round + 1u);
    }

    /// With λ impulses that stop the closing points, u those points' speeds and K = J M⁻¹ Jᵀ, applying s λ
    /// changes the energy by s² λᵀKλ / 2 - s uᵀλ. So s = (1 + e) uᵀλ / λᵀKλ adds none, however rough λ is.
    CAIRN_INLINE void collide(u32 slot) const {
        ContactRecord<float>& contact = relay.contacts.records[slot];
        const Responses<float> partners = {response_of(relay.bodies, contact.body_a),
                                           response_of(relay.bodies, contact.body_b)};
        const BodyPair<float> before = relay.velocities(slot);

        BodyPair<float> v = before;
        float impulses[max_manifold_points] = {};
        for (u32 turn = 0; turn < bounce_iterations * contact.point_count; ++turn) {
            const u32 k = turn % contact.point_count;
            if (relay.closing_time(slot, k) >= 1.0f) continue;
            const Jacobian<float> row = relay.row_of(slot, k);
            const float change = max(stopping_impulse(v, partners, row), -impulses[k]);
            push_along(v, partners, row, change);
            impulses[k] += change;
        }

        Jacobian<float> stop = {};
        for (u32 k = 0; k < contact.point_count; ++k)
            stop = add_scaled(stop, impulses[k], relay.row_of(slot, k));
        const float total = dot(stop.normal, contact.normal);
        const float scale = (1.0f + contact.restitution) * stopping_impulse(before, partners, stop);
        v = before;
        push_along(v, partners, stop, scale);
        rub(v, partners, slot, impulses, contact.friction * scale * total);

        const float time = relay.impact_time(slot) * relay.parameters[0u].dt;
        deflect(contact.body_a, v.a, time);
        deflect(contact.body_b, v.b, time);
        contact.mean_normal_force = min(contact.mean_normal_force, 0.0f) - scale * total;
        contact.closing_speed =
            max(contact.closing_speed, -speed_along(before, stop) * inverse_or_zero(total));
    }

    /// Friction against the slip at the centre of pressure, with an impulse of at most `grip`.
    CAIRN_INLINE void rub(BodyPair<float>& v, const Responses<float>& partners, u32 slot,
                          const float (&impulses)[max_manifold_points], float grip) const {
        const ContactRecord<float>& contact = relay.contacts.records[slot];
        const float share = inverse_or_zero((impulses[0] + impulses[1]) + (impulses[2] + impulses[3]));
        Vec3 arm_a = {};
        Vec3 arm_b = {};
        for (u32 k = 0; k < contact.point_count; ++k) {
            arm_a += (share * impulses[k]) * relay.contacts.point(slot, k).arm_a;
            arm_b += (share * impulses[k]) * relay.contacts.point(slot, k).arm_b;
        }
        const Vec3 slip = cross(contact.normal, cross(contact.normal, velocity_at(arm_a, arm_b, v)));
        const Jacobian<float> row = row_at(arm_a, arm_b, normalize_or(slip, splat(0.0f)));
        push_along(v, partners, row, min(stopping_impulse(v, partners, row), grip));
    }

    CAIRN_INLINE float stopping_impulse(const BodyPair<float>& v, const Responses<float>& partners,
                                        const Jacobian<float>& row) const {
        return -speed_along(v, row) * inverse_or_zero(product(weigh(partners, row), row));
    }

    /// The body takes its new velocity from the start of the step, and is set back by what that gains it.
    CAIRN_INLINE void deflect(u32 body, const Spatial<float>& velocity, float time) const {
        relay.bodies.displacement(body).linear -=
            time * (velocity.linear - relay.bodies.velocity(body).linear);
        relay.bodies.velocity(body) = velocity;
    }
};

}  // namespace cairn::core
