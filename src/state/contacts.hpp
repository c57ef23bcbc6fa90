/// Pairs of nearby colliders, and the contacts of those that touch, in stable slots.
#pragma once

#include "state/colliders.hpp"
#include "state/constraints.hpp"

namespace cairn::core {

/// What a pair's `contact` holds in place of a contact's slot.
namespace pair_state {
constexpr u32 free = 0xffffffffu;
constexpr u32 apart = 0xfffffffeu;
}  // namespace pair_state

struct alignas(16) Pair {
    u32 first, second;  ///< Colliders, the lower id first.
    u32 contact;
    u32 clear_until;  ///< They cannot touch before the sum of their odometers reaches this.
};

struct Pairs {
    Pool pool;
    Span<Pair> records;
    List lost;
    Queues approaching;  ///< By pair kind: those that may have begun to touch.
    Queues worn;         ///< By pair kind: those whose manifold is out of date.
};

/// Vectors are in world axes. Forces and torques are the last substep's, and start the next step's solve.
template <class Real>
struct alignas(16) ContactRecord {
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
    Real mean_normal_force;  ///< Over the whole step.
    Word<Real> features[max_manifold_points];
    Word<Real> pair;
    Word<Real> padding[3];
};

template <class Real>
struct alignas(16) PointRecord {
    Vector<Real> arm_a;  ///< From the body's centre of mass to its own surface.
    Real separation;
    Vector<Real> arm_b;
    Real force;
};

CAIRN_INLINE u32 with_point_count(u32 status, u32 count) { return with_class(status, count - 1u); }

struct Contacts {
    Pool pool;
    Span<ContactRecord<float>> records;
    Span<PointRecord<float>> points;  ///< Four per contact.
    Span<u32> status;
    Span<ConstraintEnds> ends;

    CAIRN_INLINE PointRecord<float>& point(u32 slot, u32 k) const {
        return points[slot * max_manifold_points + k];
    }

    /// Frees a contact's slot and its colour. Only after the commit point.
    CAIRN_KERNEL void end(u32 slot, const Bodies& bodies) const {
        release_color(bodies, status[slot], records[slot].body_a, records[slot].body_b);
        status[slot] = 0u;
        pool.free.push(slot);
    }
};

}  // namespace cairn::core
