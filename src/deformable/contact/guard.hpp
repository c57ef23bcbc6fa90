/// Keeps deformables from passing through each other, whatever the forces.
///
/// As in offset geometric contact, the search for touches gives each vertex a *bound*: half of the way to the
/// nearest part. Vertices that stay within theirs cannot meet. The paper stops the others there, which makes
/// fast cloth slow. Here their faces are *guarded* for the rest of the substep: each near pair of parts has a
/// plane between them, as in the Newton engine, and only a move that would cross one is cut short.
#pragma once

#include "deformable/contact/face_pairs.hpp"
#include "kernel/spaced.hpp"

namespace cairn::core {

/// A move counts as nearing a plane by this share of its length more, which covers any rounding of the
/// normal.
constexpr float guard_lean = 0.005f;

CAIRN_INLINE bool is_guarded(const Matter& matter, u32 a, u32 b) {
    return has(matter.build(a).flags | matter.build(b).flags, deformable_flag::guarded);
}

struct Bounds {
    Span<Atomic> words;

    CAIRN_INLINE Atomic& word(u32 particle, u32 k) const {
        return words[particle * particle_word::count + k];
    }

    CAIRN_INLINE void tighten(const FaceView& a, const FaceView& b, const NearParts& near,
                              float bound) const {
        const u32 bits = bound > 0.0f ? bits_of(0.98f * bound) : 0u;
        for (u32 rest = near.corners_a | near.corners_b << 3u; rest != 0u; rest &= rest - 1u) {
            const u32 k = lowest_bit(rest);
            Atomic& own = word(k < 3u ? a.corners.at(k) : b.corners.at(k - 3u), particle_word::bound);
            if (bits < atomic_load(own)) atomic_min(own, bits);
        }
    }

    CAIRN_INLINE bool are_exceeded(const Corners& face) const {
        return ((atomic_load(word(face.a, particle_word::bound)) |
                 atomic_load(word(face.b, particle_word::bound)) |
                 atomic_load(word(face.c, particle_word::bound))) >>
                31u) != 0u;
    }
};

/// Before the search for touches, a bound is what that could not see beyond. In each part the move is taken
/// from it.
struct SpendBounds {
    Matter matter;
    Bounds bounds;
    u32 part;  ///< `none` before the search.

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const {
        return matter.clock.in_part(part == none ? 0u : part, matter.awake_particles());
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 particle = matter.awake_particle(i);
        const Whose own = matter.whose_particle(particle);
        if (i == 0u && part == none) matter.clock.tallies.set(tally::overdrawn, 0u);
        if (own.id == none || !matter.is_point(own)) return;
        Atomic& word = bounds.word(particle, particle_word::bound);
        float bound = (1.0f + touch_slack - guard_share) * matter.build(own.id).radius;
        if (part != none)
            bound =
                float_of(atomic_load(word)) - matter.clock.part_length() * length(matter.speed(particle).xyz);
        atomic_store(word, bits_of(bound));
        if (bound < 0.0f) matter.clock.tallies.raise(tally::overdrawn);
    }
};

/// Notes for each vertex the share of its move that it must give up, as the bits of a float in its word for
/// claims.
struct Guard {
    Matter matter;
    Bounds bounds;

    /// Whether the other face searches too.
    CAIRN_INLINE bool leaves_to(const Corners& other) const { return bounds.are_exceeded(other); }

    CAIRN_INLINE float reach(u32 a, u32 b) const {
        return is_guarded(matter, a, b) ? guard_share * (matter.build(a).radius + matter.build(b).radius)
                                        : -huge;
    }

    CAIRN_INLINE Vec3 heights(const FaceView& face, u32 corners, const Vec3& up) const {
        const Vec3 all = transpose_times(face.at, up);
        return {has(corners, 1u) ? all.x : huge, has(corners, 2u) ? all.y : huge,
                has(corners, 4u) ? all.z : huge};
    }

    CAIRN_INLINE Vec3 descents(const FaceView& face, const Vec3& up) const {
        return matter.clock.part_length() *
               (guard_lean * lengths_of(face.velocity) - transpose_times(face.velocity, up));
    }

    /// The gap is measured along the normal again, so it holds whatever the rounding of that. The two sides
    /// share what there is to spare by how far they would come, and what is lacking evenly.
    CAIRN_INLINE void visit(const FaceView& a, const FaceView& b, const NearParts& near) const {
        const Vec3 back_a = heights(a, near.corners_a, near.normal);
        const Vec3 back_b = heights(b, near.corners_b, -near.normal);
        const Vec3 lead_a = back_a - splat(smallest(back_a));
        const Vec3 lead_b = back_b - splat(smallest(back_b));
        const Vec3 move_a = descents(a, near.normal);
        const Vec3 move_b = descents(b, -near.normal);
        const float advance_a = max(largest(move_a - lead_a), 0.0f);
        const float advance_b = max(largest(move_b - lead_b), 0.0f);

        const float room = smallest(back_a) + smallest(back_b) - reach(a.own.id, b.own.id);
        if (advance_a + advance_b <= room) return;
        const float room_a = room > 0.0f ? room * advance_a / (advance_a + advance_b) : 0.5f * room;
        for (u32 k = 0; k < 3u; ++k) {
            limit(a.corners.at(k), component(move_a, k), max(component(lead_a, k) + room_a, 0.0f));
            limit(b.corners.at(k), component(move_b, k), max(component(lead_b, k) + (room - room_a), 0.0f));
        }
    }

    CAIRN_INLINE void limit(u32 particle, float move, float allowed) const {
        if (move > allowed)
            atomic_max(bounds.word(particle, particle_word::claim), bits_of(1.0f - allowed / move));
    }
};

struct GuardMoves {
    FaceTree faces;
    Bounds bounds;

    static constexpr u32 cpu_grain = 32;

    CAIRN_KERNEL u32 size() const { return faces.if_searching(faces.matter.awake_faces()); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 face = faces.matter.awake_face(i);
        if (faces.owned[face] == 0u ||
            !bounds.are_exceeded(corners_of(faces.matter, faces.matter.whose_face(face))))
            return;
        Guard guard = {faces.matter, bounds};
        visit_near_parts(faces, face, guard);
    }
};

struct CutMovesShort {
    FaceTree faces;
    Bounds bounds;

    static constexpr u32 cpu_grain = 2048;

    CAIRN_KERNEL u32 size() const { return faces.if_searching(faces.matter.awake_particles()); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const Matter& matter = faces.matter;
        const u32 particle = matter.awake_particle(i);
        Atomic& word = bounds.word(particle, particle_word::claim);
        const u32 lost = atomic_load(word);
        if (lost == 0u) return;
        atomic_store(word, 0u);
        matter.speed(particle).xyz = (1.0f - float_of(lost)) * matter.speed(particle).xyz;
    }
};

}  // namespace cairn::core
