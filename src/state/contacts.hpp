/// Pairs of nearby colliders, and the contacts of those that touch, in stable slots.
#pragma once

#include "state/colliders.hpp"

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

/// A contact's status word holds its colour, its point count less one, and these flags.
namespace contact_status {

constexpr u32 color_mask = 31u;
constexpr u32 uncolored = 31u;
constexpr u32 points_shift = 5u;
constexpr u32 points_mask = 3u << points_shift;
constexpr u32 live = 1u << 7u;
constexpr u32 solved = 1u << 8u;  ///< One of its bodies is dynamic and awake.

}  // namespace contact_status

CAIRN_INLINE u32 color_in(u32 status) { return status & contact_status::color_mask; }

CAIRN_INLINE u32 with_point_count(u32 status, u32 count) {
    return (status & ~contact_status::points_mask) | ((count - 1u) << contact_status::points_shift);
}

CAIRN_INLINE u32 with_solved_flag(u32 status, u32 flags_a, u32 flags_b) {
    const u32 moving = body_flag::dynamic | body_flag::awake;
    const bool solved = has(flags_a, moving) || has(flags_b, moving);
    return (status & ~contact_status::solved) | (solved ? contact_status::solved : 0u);
}

struct Contacts {
    Pool pool;
    Span<ContactRecord<float>> records;
    Span<PointRecord<float>> points;  ///< Four per contact.
    Span<u32> status;

    CAIRN_INLINE PointRecord<float>& point(u32 slot, u32 k) const {
        return points[slot * max_manifold_points + k];
    }

    /// Frees a contact's slot and its colour. Only after the commit point.
    CAIRN_KERNEL void end(u32 slot, const Bodies& bodies) const {
        const u32 color = color_in(status[slot]);
        if (color < color_count) {
            const u32 a = records[slot].body_a;
            const u32 b = records[slot].body_b;
            if (bodies.is_dynamic(a)) atomic_and(bodies.colors[a], ~(1u << color));
            if (bodies.is_dynamic(b)) atomic_and(bodies.colors[b], ~(1u << color));
        }
        status[slot] = 0u;
        pool.free.push(slot);
    }
};

}  // namespace cairn::core
