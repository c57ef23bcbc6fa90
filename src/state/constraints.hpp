/// What contacts and joints have in common: two bodies, a colour, and a place in an island.
#pragma once

#include "state/bodies.hpp"

namespace cairn::core {

/// A status word holds the colour, a class, and these flags. The solver puts constraints of a class side by
/// side: a contact's is its point count less one.
namespace constraint_status {

constexpr u32 color_mask = 31u;
constexpr u32 uncolored = 31u;
constexpr u32 internal = 30u;  ///< In place of a colour: one articulation solves it, and no other body moves.
constexpr u32 class_shift = 5u;
constexpr u32 class_mask = 3u << class_shift;
constexpr u32 live = 1u << 7u;
constexpr u32 solved = 1u << 8u;     ///< Both bodies are enabled, and one is dynamic and awake.
constexpr u32 separates = 1u << 9u;  ///< A live joint whose bodies do not collide.
constexpr u32 broken = 1u << 10u;
constexpr u32 brace_shift = 11u;  ///< How firmly it is braced: see dynamics/burdens.hpp.
constexpr u32 brace_mask = firmest_brace << brace_shift;

}  // namespace constraint_status

CAIRN_INLINE u32 color_in(u32 status) { return status & constraint_status::color_mask; }

CAIRN_INLINE u32 with_color(u32 status, u32 color) {
    return (status & ~constraint_status::color_mask) | color;
}

CAIRN_INLINE u32 brace_in(u32 status) {
    return (status & constraint_status::brace_mask) >> constraint_status::brace_shift;
}

CAIRN_INLINE u32 with_brace(u32 status, u32 brace) {
    return (status & ~constraint_status::brace_mask) | (brace << constraint_status::brace_shift);
}

/// What a constraint keeps when it is replaced by its like.
CAIRN_INLINE u32 lasting_part_of(u32 status) {
    return status & (constraint_status::color_mask | constraint_status::brace_mask);
}

CAIRN_INLINE u32 with_class(u32 status, u32 kind) {
    return (status & ~constraint_status::class_mask) | (kind << constraint_status::class_shift);
}

CAIRN_INLINE u32 with_solved_flag(u32 status, u32 flags_a, u32 flags_b) {
    const u32 moving = body_flag::dynamic | body_flag::awake;
    const bool solved =
        has(flags_a & flags_b, body_flag::enabled) && (has(flags_a, moving) || has(flags_b, moving));
    return (status & ~constraint_status::solved) | (solved ? constraint_status::solved : 0u);
}

CAIRN_INLINE void release_color(const Bodies& bodies, u32 status, u32 a, u32 b) {
    const u32 color = color_in(status);
    if (color >= color_count) return;
    if (bodies.is_dynamic(a)) atomic_and(bodies.colors[bodies.leader(a)], ~(1u << color));
    if (bodies.is_dynamic(b)) atomic_and(bodies.colors[bodies.leader(b)], ~(1u << color));
}

struct alignas(16) ConstraintEnds {
    u32 a, b;
    u32 key[2];  ///< A joint's id and generation, or made of a contact's colliders and part.
};

CAIRN_INLINE bool holds_link(const Bodies& bodies, const ConstraintEnds& ends) {
    return has(bodies.flags(ends.a) | bodies.flags(ends.b), body_flag::link);
}

/// The two that must have a constraint's colour free. A joint within an articulation claims it only once.
CAIRN_INLINE ConstraintEnds leaders_of(const Bodies& bodies, const ConstraintEnds& ends) {
    const u32 a = bodies.leader(ends.a);
    const u32 b = bodies.leader(ends.b);
    return {a, a == b ? world_body : b, {ends.key[0], ends.key[1]}};
}

struct Constraints {
    ActiveSet active;
    Span<u32> status;
    Span<ConstraintEnds> ends;
};

}  // namespace cairn::core
