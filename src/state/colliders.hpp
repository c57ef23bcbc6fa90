/// Colliders on the device, indexed by id.
#pragma once

#include "geometry/surface.hpp"
#include "state/bodies.hpp"

namespace cairn::core {

struct CollisionFilter {
    u32 membership[2];
    u32 mask[2];
};

struct alignas(16) Collider {
    Shape shape;
    Transform local;  ///< From the body's centre of mass.
    float swing;      ///< Bounds how far the body's turning moves the surface, per radian.
    Surface surface;
    CollisionFilter filter;
    u32 padding[2];
};

namespace collider_report {
constexpr u32 touch = 1u << 0u;
constexpr u32 persist = 1u << 1u;
}  // namespace collider_report

/// What only events, queries and belts read.
struct alignas(16) ColliderTraits {
    Vec3 surface_velocity;
    float impact_speed;  ///< `huge` if it reports none.
    u32 generation;      ///< Of its handle. Its body's is in `Bodies::generations`.
    u32 body;            ///< Even once it is removed.
    u32 reports;
    u32 trigger_group;
};

/// Padded bounds, renewed only when the collider leaves them. Two colliders form a pair exactly while their
/// fat boxes overlap, so a pair is new if they overlap now and did not before.
struct alignas(16) FatBoxes {
    Aabb now;
    Aabb before;  ///< At the last pair search.
};

/// A status word holds these flags and the shape's kind, and then an odometer: an upper bound, in ticks and
/// wrapping round, on how far the collider's surface has ever moved.
namespace collider_status {

constexpr u32 moved = 1u << 0u;     ///< It has a new fat box, and is in the `moved` list.
constexpr u32 placed = 1u << 1u;    ///< An edit moved it, so its manifolds and clearances are void.
constexpr u32 replaced = 1u << 2u;  ///< It was added, removed, enabled or disabled, so its pairs are void.
constexpr u32 unboxed = 1u << 3u;   ///< Its fat box has yet to follow an edit or a sweep.
constexpr u32 flags = 15u;
constexpr u32 kind_shift = 4u;
constexpr u32 trigger = 1u << 7u;
constexpr u32 watched = 1u << 8u;   ///< It asks for events.
constexpr u32 landmark = 1u << 9u;  ///< Every fast body looks out for it: it is a trigger, or not dynamic.
constexpr u32 tick = 1u << 10u;

}  // namespace collider_status

CAIRN_INLINE ShapeKind kind_in(u32 status) { return ShapeKind((status >> collider_status::kind_shift) & 7u); }
CAIRN_INLINE u32 odometer_in(u32 status) { return status & ~(collider_status::tick - 1u); }

struct Colliders {
    Span<Collider> records;
    Span<FatBoxes> boxes;
    Span<u32> status;
    Span<ColliderTraits> traits;
    Span<u32> body;  ///< `world_body` once it is taken off a body that stays.
    Span<u32> next;  ///< The same body's next collider, or `none`.
    Geometry geometry;
    List moved;
    float margin;  ///< The speculative distance, scaled.

    /// Raises status flags, and has the next step search for the collider's pairs.
    CAIRN_INLINE void mark_moved(u32 collider, u32 flags) const {
        const u32 old = status[collider];
        status[collider] = old | flags | collider_status::moved;
        if (!has(old, collider_status::moved)) moved.push(collider);
    }

    /// Whole ticks in a distance, capped well short of where odometers wrap.
    CAIRN_INLINE u32 ticks_in(float distance, float cap) const {
        return u32(clamp(distance * (ticks_per_margin / margin), 0.0f, cap)) * collider_status::tick;
    }

    /// For a pair whose shapes are at least `gap` from what matters.
    CAIRN_INLINE u32 clear_until(u32 a, u32 b, float gap) const {
        return odometer_in(status[a]) + odometer_in(status[b]) + ticks_in(gap, 2.5e5f);
    }
};

/// A collider's surface velocity, in world axes.
CAIRN_INLINE Vec3 belt_velocity(const Bodies& bodies, const Colliders& colliders, u32 collider) {
    const Vec3 local = colliders.traits[collider].surface_velocity;
    if (length_squared(local) == 0.0f) return local;
    return rotate(
        bodies.poses[colliders.body[collider]].rotation * colliders.records[collider].local.rotation, local);
}

}  // namespace cairn::core
