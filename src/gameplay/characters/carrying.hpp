/// Characters are moved by their ground before they walk, and are put in their new places afterwards.
#pragma once

#include "collision/fat_boxes.hpp"
#include "state/characters.hpp"

namespace cairn::core {

/// Some ids, or one.
struct CharacterRange {
    Characters characters;
    Bodies bodies;
    Colliders colliders;
    u32 first, count;

    CAIRN_INLINE u32 size() const { return bodies.counters.unless_halted(count); }
    CAIRN_INLINE CharacterRecord& operator[](u32 i) const { return characters.records[first + i]; }

    /// Otherwise it pauses.
    CAIRN_INLINE bool can_walk(u32 body) const {
        const u32 collider = bodies.first_collider[body];
        return has(bodies.flags(body), body_flag::enabled | body_flag::kinematic) && collider != none &&
               u32(kind_in(colliders.status[collider])) <= u32(ShapeKind::Box);
    }

    /// The body that it stands on, or else the world's.
    CAIRN_INLINE u32 ground_of(const CharacterMemory& memory) const {
        if (memory.foothold != Foothold::Firm) return world_body;
        const u32 body = colliders.body[memory.ground];
        return has(bodies.flags(body), body_flag::enabled) ? body : world_body;
    }
};

/// Before the bodies move, while their displacements are known.
struct CarryCharacters {
    CharacterRange all;

    static constexpr u32 cpu_grain = 256;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        CharacterRecord& character = all[i];
        const Bodies& bodies = all.bodies;
        const u32 body = character.build.body;
        character.work = {};
        if (body == world_body) return;
        // This takes back what its velocity has moved it by.
        character.work.shift = -bodies.displacement(body).linear;
        const u32 ground = all.ground_of(character.memory);
        if (ground == world_body) return;

        character.work.carry =
            bodies.counters.step_length() * belt_velocity(bodies, all.colliders, character.memory.ground);
        const Vec3 up = character.build.up;
        const Vec3 arm =
            between_centers(bodies.poses[ground], bodies.poses[body]) + dot(character.memory.foot, up) * up;
        const bool was_teleported =
            length(arm) > bodies.properties[ground].reach + 2.0f * bodies.properties[body].reach;
        if (!bodies.is_awake(ground) || was_teleported) return;
        const Spatial<float> moved = bodies.displacement(ground);
        character.work.carry += moved.linear + (rotate(rotation_by(moved.angular), arm) - arm);
        character.work.turn = dot(moved.angular, up);
    }
};

/// Apart from the planning, in which characters look at each other.
struct PlaceCharacters {
    CharacterRange all;
    u32 in_step;

    static constexpr u32 cpu_grain = 128;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const CharacterRecord& character = all[i];
        const u32 body = character.build.body;
        if (!all.can_walk(body)) return;
        if (in_step != 0u) keep_pace(character);
        const float turn = in_step != 0u ? character.work.turn : 0.0f;
        if (length_squared(character.work.shift) == 0.0f && turn == 0.0f) return;

        const BodyPose old = all.bodies.poses[body];
        const Vec3 shift = old.residual + character.work.shift;
        const Vec3 center = old.center + shift;
        const BodyPose pose = {
            turn == 0.0f ? old.rotation : normalize(rotation_by(turn * character.build.up) * old.rotation),
            center,
            rounding_of(center, old.center, shift),
            {0u, 0u}};
        all.bodies.poses[body] = pose;
        const u32 first = all.bodies.first_collider[body];
        follow_body(all.colliders, first, pose, length(character.work.shift), abs(turn));
        for (u32 collider = first; collider != none; collider = all.colliders.next[collider])
            all.colliders.mark_moved(collider, collider_status::placed);
    }

    /// To the solver the body is immovable, so it has to move along with dynamic ground that would reach it.
    CAIRN_INLINE void keep_pace(const CharacterRecord& character) const {
        const Bodies& bodies = all.bodies;
        const u32 body = character.build.body;
        const bool rides = bodies.is_dynamic(all.ground_of(character.memory)) &&
                           length(character.work.carry) > 0.25f * character.build.skin;
        bodies.velocity(body) = spatial(
            rides ? (1.0f / bodies.counters.step_length()) * character.work.carry : splat(0.0f), splat(0.0f));
        bodies.wake_if_moving(body);
    }
};

}  // namespace cairn::core
