/// Pairs of nearby colliders, and the contacts of those that touch, in stable slots.
#pragma once

#include "state/colliders.hpp"
#include "state/constraints.hpp"
#include "state/dormant_pairs.hpp"

namespace cairn::core {

/// What a pair's `contact` holds in place of a contact's slot.
namespace pair_state {
constexpr u32 free = 0xffffffffu;
constexpr u32 apart = 0xfffffffeu;
}  // namespace pair_state

struct alignas(16) Pair {
    u32 first, second;  ///< Colliders, the lower id first.
    u32 contact;        ///< The first of its chain.
    u32 clear_until;    ///< They cannot touch before the sum of their odometers reaches this.
};

/// Pairs are queued by their `PairKind`, or here if one is a trigger.
constexpr u32 trigger_queue = pair_kind_count;

namespace touch_state {
constexpr u32 apart = 0;
constexpr u32 reported = 1;  ///< From a begin event to its end.
constexpr u32 silent = 2;    ///< They touch, but only report impacts.
}  // namespace touch_state

struct Pairs {
    Pool pool;
    Span<Pair> records;
    List lost;
    Queues approaching;  ///< Those that may have begun to touch, and those with a mesh that are out of date.
    Queues worn;         ///< The others whose manifold is out of date.
    Span<u32> touching;  ///< Each one's `touch_state`. Only in a world with events.
    Span<u32> fresh_chains;  ///< Per queued pair with a mesh: its new first contact.
    List of_sdfs;            ///< Of those, the places of the ones with two distance fields.
    DormantPairs dormant;
};

/// Vectors are in world axes. Forces and torques are the last substep's, and start the next step's solve.
template <class Real>
struct [[gnu::aligned(16)]] ContactRecord {
    Word<Real> body_a, body_b;
    Word<Real> collider_a, collider_b;
    /// The manifold is computed again when this reaches 1. It grows by (slide + Σ swing × turn) / tolerance.
    Real wear;
    Real inverse_tolerance, swing_a, swing_b;
    Vector<Real> normal;  ///< From a to b.
    Word<Real> point_count;
    Real static_friction, friction, restitution;
    Real rolling_arm;  ///< Rolling resistance × radius.
    Vector<Real> friction_force;
    Real twist_torque;
    Vector<Real> rolling_torque;
    /// Over the whole step. Just before the solver, one below zero is instead minus the impulse relayed.
    Real mean_normal_force;
    Word<Real> features[max_manifold_points];
    Word<Real> pair;
    /// A pair with a mesh has a chain of contacts, numbered from 1. Any other has one, numbered 0.
    Word<Real> part;
    Word<Real> next;     ///< In the chain, or `pair_state::apart` at its end.
    Real closing_speed;  ///< When the step began, if the pair is watched.
};

template <class Real>
struct [[gnu::aligned(16)]] PointRecord {
    Vector<Real> arm_a;  ///< From the body's centre of mass to its own surface.
    Real separation;
    Vector<Real> arm_b;
    Real force;
};

CAIRN_INLINE u32 with_point_count(u32 status, u32 count) { return with_class(status, count - 1u); }

/// Ids have 27 bits.
CAIRN_INLINE ConstraintEnds ends_of(const ContactRecord<float>& contact) {
    return {contact.body_a, contact.body_b, {contact.collider_a | (contact.part << 27u), contact.collider_b}};
}

struct Contacts {
    Pool pool;
    Span<ContactRecord<float>> records;
    Span<PointRecord<float>> points;  ///< Four per contact.
    Span<u32> status;
    Span<ConstraintEnds> ends;
    List doubtful;  ///< Those whose shapes may be about to miss each other.

    CAIRN_INLINE PointRecord<float>& point(u32 slot, u32 k) const {
        return points[slot * max_manifold_points + k];
    }

    /// Frees the slots and colours of a chain of contacts. Only after the commit point.
    CAIRN_KERNEL void end(u32 first, const Bodies& bodies) const {
        for (u32 slot = first; slot != pair_state::apart; slot = records[slot].next) {
            release_color(bodies, status[slot], records[slot].body_a, records[slot].body_b);
            status[slot] = 0u;
            pool.free.push(slot);
        }
    }
};

}  // namespace cairn::core
