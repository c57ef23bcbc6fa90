/// Continuous collision. Once the solver is done, a body that has moved far is swept along its path. If it
/// would sink deep into something, its path is changed to end just short of that, and it keeps its velocity:
/// the next step's contact makes the impact. Shallow hits, seams and near misses change nothing.
#pragma once

#include "collision/pairs.hpp"
#include "collision/paths.hpp"
#include "collision/swept_bodies.hpp"
#include "geometry/sweep.hpp"
#include "kernel/spaced.hpp"
#include "state/features.hpp"
#include "state/step_parameters.hpp"

namespace cairn::core {

/// Lets fast bodies find each other in the tree. Their fat boxes are renewed when the step ends.
struct StretchBoxes {
    Span<StepParameters> parameters;
    Bodies bodies;
    Colliders colliders;
    SweptBodies swept;

    /// Fat boxes are state, so they must not depend on what other worlds of an ensemble use.
    CAIRN_KERNEL u32 size() const {
        const bool needed = (parameters[0u].features & (feature::continuous | feature::triggers)) != 0u;
        return needed ? swept.queues.size(fast_queue) : 0u;
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = swept.queues.at(fast_queue, i);
        const BodyPath path = path_taken(bodies, body, body);
        for (u32 collider = bodies.first_collider[body]; collider != none;
             collider = colliders.next[collider]) {
            colliders.boxes[collider].now =
                swept_bounds(colliders, collider, path, bodies.poses[body].center);
            colliders.mark_moved(collider, collider_status::unboxed);
        }
    }
};

/// The first two only run in a world with continuous bodies.
enum class SweepRound : u32 {
    Enlist,  ///< Fast bodies find the slow ones that have to give way to them.
    Yield,   ///< All of these work out how they give way to moving bodies.
    Stop,    ///< They do so, and then stop short of static ones.
    Check,   ///< As `Stop`, for the links that went back with their articulation.
};

/// One kernel for all rounds, as a sweep is slow to compile.
struct SweepBodies {
    Span<StepParameters> parameters;
    Tree tree;
    Bodies bodies;
    Colliders colliders;
    Joints joints;
    SweptBodies swept;
    SweepRound round;
    u32 has_detours;

    static constexpr u32 cpu_grain = 16;

    enum class Question : u32 { Sinks, ComesNear, MiddleSinks, None };

    struct Hit {
        float time;
        Vec3 normal;
        u32 other;  ///< A collider, or `none`.
    };

    CAIRN_KERNEL u32 size() const {
        return round == SweepRound::Enlist ? swept.queues.size(fast_queue) : swept.size();
    }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = swept.at(i);
        if (round != SweepRound::Enlist && !bodies.is_dynamic(body)) return;
        if (round == SweepRound::Check && !has(bodies.flags(body), body_flag::rewound)) return;
        if (round == SweepRound::Stop && has_detours != 0u)
            redirect(body, swept.detour(2u * body), swept.detour(2u * body + 1u));

        const BodyPath path = path_taken(bodies, body, body);
        const Hit hit = first_hit(body, path);
        if (round == SweepRound::Yield) plan_detour(body, path, hit);
        if (stopping() && hit.other != none) stop(body, path, hit);
    }

    CAIRN_INLINE bool stopping() const { return round == SweepRound::Stop || round == SweepRound::Check; }

    CAIRN_INLINE Hit first_hit(u32 body, const BodyPath& path) const {
        Hit first = {1.0f, splat(0.0f), none};
        for (u32 self = bodies.first_collider[body]; self != none; self = colliders.next[self]) {
            if (has(colliders.status[self], collider_status::trigger)) continue;
            if (stopping() && path.travel(colliders.records[self]) <=
                                  fast_share * colliders.records[self].shape.inner_radius)
                continue;

            TreeWalk walk =
                start_walk(tree, swept_bounds(colliders, self, path, bodies.poses[body].center), stopping());
            for (u32 other = next_collider(tree, walk); other != none; other = next_collider(tree, walk)) {
                if (has(colliders.status[other], collider_status::trigger) ||
                    !concerns(body, colliders.body[other]) ||
                    !may_collide(bodies, colliders, joints, self, other))
                    continue;
                const Impact impact =
                    sweep_parts(self, path, other, path_taken(bodies, colliders.body[other], body));
                if (!impact.hit) continue;
                if (round == SweepRound::Enlist) enlist(colliders.body[other]);
                // The order of a walk depends on the tree, so ties go by id.
                if (impact.time < first.time || (impact.time == first.time && other < first.other))
                    first = {impact.time, impact.normal, other};
            }
        }
        return first;
    }

    /// Whether a body has to give way to another: it does unless it is over twice as heavy, or a link.
    CAIRN_INLINE bool yields(u32 body, u32 other) const {
        return bodies.is_loose(body) &&
               (bodies.is_link(other) ||
                2.0f * bodies.properties[body].inverse_mass >= bodies.properties[other].inverse_mass);
    }

    CAIRN_INLINE bool concerns(u32 body, u32 other) const {
        const u32 flags = bodies.flags(other);
        const bool fixed = (flags & (body_flag::dynamic | body_flag::awake)) == 0u;
        if (stopping()) return fixed;
        if (fixed || !has(flags | bodies.flags(body), body_flag::continuous)) return false;
        return round == SweepRound::Yield ? yields(body, other)
                                          : yields(other, body) && !has(flags, body_flag::fast);
    }

    /// Against scenery, the balls inside a distance field stand in for its many triangles.
    CAIRN_INLINE Impact sweep_parts(u32 self, const BodyPath& path, u32 other,
                                    const BodyPath& other_path) const {
        const Collider whole = colliders.records[self];
        const bool as_balls = stopping() && has_sdf(whole.shape, colliders.geometry);
        Impact first = no_impact();
        for (u32 k = 0; k < select(as_balls, sdf_ball_count, 1u); ++k) {
            Collider part = whole;
            if (as_balls) {
                const InnerBall ball = mesh_layout(whole.shape, colliders.geometry)
                                           .sdf(colliders.geometry)
                                           .ball(k, colliders.geometry);
                part.shape = ball_of(ball.radius);
                part.local.position = whole.local * ball.center;
                if (path.travel(whole) <= fast_share * ball.radius) continue;
            }
            const Impact impact =
                sweep(colliders.body[self], part, path, colliders.records[other], other_path);
            if (!first.hit || (impact.hit && impact.time < first.time)) first = impact;
        }
        return first;
    }

    /// Where they come to the standoff, if they would sink too deep. If they start nearer, where they sink.
    CAIRN_INLINE Impact sweep(u32 body, const Collider& a, const BodyPath& path, const Collider& b,
                              const BodyPath& other_path) const {
        // Two moving bodies have to agree on the depth.
        const float thickness = stopping()
                                    ? min(a.shape.inner_radius, b.shape.reach)
                                    : clamp(colliders.margin, min(a.shape.inner_radius, b.shape.inner_radius),
                                            max(a.shape.inner_radius, b.shape.inner_radius));
        const float standoff = standoff_share * colliders.margin;
        // A link that stands on an end turns about it, where a straight path would dig that end in. So if it
        // starts near, only a ball at its middle counts.
        const bool may_pivot = stopping() && bodies.is_link(body) && a.shape.kind != ShapeKind::Mesh;
        Shape shape = a.shape;
        Trajectory trajectory = path.carrying(a);
        Impact result = no_impact();
        // A loop, so that a GPU has one copy of the search.
        for (Question asked = Question::Sinks; asked != Question::None;) {
            const float target = asked == Question::ComesNear ? standoff : -allowed_depth_share * thickness;
            const Impact impact = time_of_impact(shape, trajectory, b.shape, other_path.carrying(b), target,
                                                 0.25f * abs(target), colliders.geometry);
            if (asked != Question::ComesNear || (impact.hit && !impact.started_within)) result = impact;

            if (asked == Question::Sinks && impact.hit) {
                asked = Question::ComesNear;
            } else if (asked == Question::ComesNear && impact.started_within && may_pivot) {
                trajectory.start.position = trajectory.start * middle_of(shape, colliders.geometry);
                shape = ball_of(0.5f * shape.inner_radius);
                asked = Question::MiddleSinks;
            } else {
                asked = Question::None;
            }
        }
        return result;
    }

    CAIRN_INLINE void enlist(u32 body) const {
        if (has(bodies.raise(body, body_flag::struck), body_flag::struck)) return;
        swept.queues.push(struck_queue, body);
        // A sleeper missed the step's start, and may now be turned.
        if (!bodies.is_awake(body)) bodies.keep_start_rotation(body);
        bodies.request_wake(body);
    }

    /// After the hit, a heavy body carries a light one along, and two of like mass drift on together.
    CAIRN_INLINE void plan_detour(u32 body, const BodyPath& path, const Hit& hit) const {
        Vec3 shift = hit.time * path.shift;
        Vec3 turn = hit.time * path.turn;
        if (hit.other != none) {
            const u32 other = colliders.body[hit.other];
            const BodyPath carrier = path_taken(bodies, other, body);
            const float rest = 1.0f - hit.time;
            if (yields(other, body)) {
                shift += (0.5f * rest) * (path.shift + carrier.shift);
            } else {
                const Vec3 arm = shift - (carrier.center + hit.time * carrier.shift);
                shift += rest * carrier.shift + (rotate(rotation_by(rest * carrier.turn), arm) - arm);
                turn += rest * (free_axes(bodies.flags(body), body_flag::lock_rotation) * carrier.turn);
            }
        }
        swept.set_detour(2u * body, free_axes(bodies.flags(body), body_flag::lock_translation) * shift);
        swept.set_detour(2u * body + 1u, turn);
    }

    /// The speed that gravity gave it over the part of the fall that it did not make would add to a bounce.
    CAIRN_INLINE void stop(u32 body, const BodyPath& path, const Hit& hit) const {
        if (bodies.is_link(body)) {
            atomic_max(swept.setbacks[bodies.leader(body)], bits_of(1.0f - hit.time));
            return;
        }
        redirect(body, hit.time * path.shift, hit.time * path.turn);
        const float lost = (1.0f - hit.time) * parameters[0u].dt * bodies.properties[body].gravity_scale;
        const Vec3 axes = free_axes(bodies.flags(body), body_flag::lock_translation);
        bodies.velocity(body).linear -=
            (lost * dot(axes * parameters[0u].gravity, hit.normal)) * (axes * hit.normal);
    }

    CAIRN_INLINE void redirect(u32 body, const Vec3& shift, const Vec3& turn) const {
        if (turns_in_substeps(bodies.flags(body)) &&
            length_squared(turn - bodies.displacement(body).angular) != 0.0f)
            bodies.poses[body].rotation = normalize(rotation_by(turn) * bodies.start_rotation(body));
        bodies.displacement(body) = spatial(shift, turn);
    }
};

}  // namespace cairn::core
