/// Works out where each character goes, and what it does to the bodies that it meets.
#pragma once

#include "dynamics/solver_arrays.hpp"
#include "gameplay/characters/carrying.hpp"
#include "gameplay/characters/journey.hpp"
#include "gameplay/underfoot.hpp"
#include "kernel/spaced.hpp"

namespace cairn::core {

/// A move between steps. One of no time stands for a step's.
struct Order {
    Vec3 displacement;
    float dt;
};

struct PlanCharacters {
    Span<StepParameters> parameters;
    CharacterRange all;
    Tree tree;
    Joints joints;
    Underfoot underfoot;
    Order order;

    static constexpr u32 cpu_grain = 4;

    CAIRN_KERNEL u32 size() const { return all.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        CharacterRecord& character = all[i];
        const u32 body = character.build.body;
        if (body == world_body) return;
        if (!all.can_walk(body)) {
            character.memory = in_mid_air();
            return;
        }
        const bool in_step = order.dt == 0.0f;
        if (!in_step) character.work = {};
        const float dt = in_step ? parameters[0u].dt : order.dt;
        const u32 old_ground = all.ground_of(character.memory);
        const Vec3 way = in_step ? own_way(character) : order.displacement;

        const Glider glider = glider_of(character.build);
        const Itinerary plan = itinerary_of(character, way);
        const Journey journey = travel(glider, plan);
        remember(character, journey, dt);
        // What is left is rounding, and a character that stands should not disturb anything.
        const bool stands = length_squared(plan.ride + plan.walk) == 0.0f && plan.grounded &&
                            length(journey.kept.at) < 0.5f * glider.tolerance();
        character.work.shift = stands ? splat(0.0f) : journey.kept.at;

        shove(glider, journey.kept.obstacle, (1.0f / dt) * plan.walk, dt);
        const u32 ground = all.ground_of(character.memory);
        if (length_squared(plan.walk) > 0.0f || ground != old_ground) {
            all.bodies.request_wake(old_ground);
            all.bodies.request_wake(ground);
        }
        if (in_step && all.bodies.is_dynamic(ground) && all.bodies.is_awake(ground))
            weigh_on(ground, glider, journey.kept);
    }

    CAIRN_INLINE Glider glider_of(const CharacterBuild& build) const {
        const BodyPose pose = all.bodies.poses[build.body];
        const Collider collider = all.colliders.records[all.bodies.first_collider[build.body]];
        return {{tree, all.bodies, all.colliders, joints},
                build,
                {build.body, pose, collider.filter},
                grown(collider.shape, build.skin),
                Transform{pose.rotation, splat(0.0f)} * collider.local};
    }

    /// In a step, from its wish and its flight, which this takes on by a step.
    CAIRN_INLINE Vec3 own_way(CharacterRecord& character) const {
        const float dt = parameters[0u].dt;
        const Vec3 gravity = character.build.gravity_scale * parameters[0u].gravity;
        const Vec3 up = character.build.up;
        if (length_squared(gravity) == 0.0f) {
            character.memory.flight = splat(0.0f);
            return dt * character.wish;
        }
        const float jump = dot(character.wish, up);
        const Vec3 walk = dt * (character.wish - jump * up);
        const bool grounded = character.memory.foothold == Foothold::Firm;
        // If it leaves its ground, it keeps that one's velocity.
        if (grounded) character.memory.flight = (1.0f / dt) * character.work.carry;
        if (grounded && jump <= 0.0f) return walk;

        const Vec3 before = grounded ? jump * up : character.memory.flight;
        const Vec3 after = (grounded ? before + character.memory.flight : before) + dt * gravity;
        character.memory.flight =
            min(parameters[0u].max_speed * inverse_or_zero(length(after)), 1.0f) * after;
        return walk + dt * (before + (0.5f * dt) * gravity);
    }

    CAIRN_INLINE Itinerary itinerary_of(const CharacterRecord& character, const Vec3& way) const {
        const Vec3 up = character.build.up;
        const float rise = dot(way, up);
        const Vec3 walk = way - rise * up;
        // Rounding may leave a level way some rise.
        const bool grounded = character.memory.foothold == Foothold::Firm && rise <= 1e-5f * length(walk);
        const u32 ground = all.ground_of(character.memory);
        return {character.work.carry + character.work.shift,
                all.bodies.is_awake(ground) ? ground : none,
                walk,
                rise,
                grounded,
                grounded ? character.memory.ground_normal : up,
                dot(character.memory.foot, up)};
    }

    CAIRN_INLINE void remember(CharacterRecord& character, const Journey& journey, float dt) const {
        const Glide& end = journey.kept;
        const Vec3 flight = without_part_into(without_part_into(character.memory.flight, end.obstacle.normal),
                                              end.ground.normal);
        character.memory = {end.foothold,
                            end.ground.collider,
                            end.ground.normal,
                            end.foothold == Foothold::None ? splat(0.0f) : end.ground.point - end.at,
                            end.foothold == Foothold::Firm ? splat(0.0f) : flight,
                            (1.0f / dt) * (character.work.carry + (end.at - journey.start)),
                            end.obstacle.collider,
                            end.obstacle.normal};
    }

    /// With the force that would bring the body to the character's speed in one move, as far as its strength
    /// goes.
    CAIRN_INLINE void shove(const Glider& glider, const Encounter& met, const Vec3& velocity,
                            float dt) const {
        if (met.collider == none) return;
        const Bodies& bodies = all.bodies;
        const u32 body = all.colliders.body[met.collider];
        if (!bodies.is_dynamic(body)) return;
        const Vec3 direction = normalize_or(glider.level_part(-met.normal), splat(0.0f));
        const Vec3 arm = met.point - between_centers(glider.seeker.pose, bodies.poses[body]);
        const Vec3 lever = cross(arm, direction);
        const Response<float> response = response_of(bodies, body);
        const float yield =
            dot(direction, response.inverse_mass * direction) + dot(lever, response.inverse_inertia * lever);
        const Spatial<float> v = bodies.velocity(body);
        const float closing = dot(velocity - v.linear, direction) - dot(v.angular, lever);
        const float force = min(closing * inverse_or_zero(yield * dt), glider.build.strength);
        if (!(force > 0.0f)) return;
        underfoot.press(body, force * direction, arm);
        bodies.request_wake(body);
        atomic_store(bodies.rest_time[body], 0u);
    }

    /// Its full weight would squeeze a light body through the floor.
    CAIRN_INLINE void weigh_on(u32 ground, const Glider& glider, const Glide& end) const {
        const float most = max_weight_ratio / max(all.bodies.properties[ground].inverse_mass, 1e-12f);
        const float mass = all.bodies.is_link(ground) ? glider.build.mass : min(glider.build.mass, most);
        // Under its middle, unless that overhangs.
        const Encounter below = glider.around.pierce(end.ground.collider, glider.seeker, end.at,
                                                     -glider.build.up, 2.0f * glider.shape.reach);
        const Vec3 foot = below.collider != none ? below.point : end.ground.point;
        underfoot.press(ground, mass * parameters[0u].gravity,
                        foot - between_centers(glider.seeker.pose, all.bodies.poses[ground]));
    }
};

}  // namespace cairn::core
