/// A character's move, as a series of legs. Start reading here.
///
/// It rides with its ground, and leaves what it overlaps. Then it walks, and if that is blocked, tries the
/// same way from a step's height. At last it finds the ground again, or flies.
#pragma once

#include "gameplay/characters/glide.hpp"

namespace cairn::core {

struct Itinerary {
    Vec3 ride;
    u32 carrier;  ///< The body that it rides on, or `none`.
    Vec3 walk;    ///< Level.
    float rise;
    bool grounded;  ///< It stands, and means to go on standing.
    Vec3 floor;     ///< The normal that it stands on, or else up.
    float foot;     ///< The height at which it touches that, over its centre.
};

struct Journey {
    Leg leg;     ///< The next.
    Vec3 start;  ///< Where its own part of the move began.
    Glide kept;
    Glide trial;  ///< A leg that may not count, such as one over a step.
};

/// What becomes of a journey whose leg has ended so.
CAIRN_INLINE Journey carried_on(const Glider& glider, const Itinerary& plan, const Journey& so_far,
                                const Glide& end) {
    Journey next = so_far;
    const Leg settle = plan.grounded || plan.rise < 0.0f ? Leg::Snap : Leg::Fly;
    switch (so_far.leg) {
        case Leg::Ride:
        case Leg::Recover:
        case Leg::Yield:
            next.start = end.at;
            next.kept.at = end.at;
            // A slow walk ends too near a wall for a sweep to tell, and is set back here.
            if (so_far.leg == Leg::Recover && dot(end.obstacle.normal, plan.walk) < 0.0f)
                next.kept.obstacle = end.obstacle;
            next.leg = Leg(u32(so_far.leg) + 1u);
            break;
        case Leg::Shrink:
            next.trial = end;
            next.leg = Leg::Yield;
            break;
        case Leg::Walk:
            next.kept = end;
            if (end.obstacle.collider == none) next.kept.obstacle = so_far.kept.obstacle;
            next.trial = glide_from(so_far.start);
            next.leg = plan.grounded && next.kept.obstacle.collider != none && glider.build.step_height > 0.0f
                           ? Leg::Lift
                           : settle;
            break;
        case Leg::Lift:
            next.trial = end;
            next.leg = Leg::Cross;
            break;
        case Leg::Cross:
            next.trial = end;
            next.leg = dot(end.at - so_far.kept.at, plan.walk) > 0.1f * glider.tolerance() * length(plan.walk)
                           ? Leg::Land
                           : settle;
            break;
        case Leg::Land:
            next.leg = settle;
            if (end.foothold == Foothold::Firm &&
                glider.rise_of(end.ground.point - so_far.start) - plan.foot <=
                    glider.build.step_height + glider.tolerance()) {
                next.kept = {end.at, end.foothold, end.ground, so_far.trial.obstacle};
                next.leg = Leg::Done;
            }
            break;
        default:
            if (so_far.leg == Leg::Snap && end.foothold != Foothold::Firm) {
                next.trial = plan.grounded ? glide_from(end.at) : end;
                next.leg = Leg::Fly;
                break;
            }
            next.kept = {end.at, end.foothold, end.ground,
                         end.obstacle.collider != none ? end.obstacle : so_far.kept.obstacle};
            // A slide keeps clear of its slope by more than a step's fall at first.
            if (end.foothold == Foothold::None && so_far.trial.foothold == Foothold::Steep) {
                next.kept.foothold = Foothold::Steep;
                next.kept.ground = so_far.trial.ground;
            }
            next.leg = Leg::Done;
            break;
    }
    return next;
}

CAIRN_INLINE Vec3 way_of(const Glider& glider, const Itinerary& plan, const Journey& journey) {
    const CharacterBuild& build = glider.build;
    // Even with no snapping, it has to find the ground that it stands on, or all but reaches as it falls.
    const float snap =
        plan.grounded ? max(build.snap_distance, 0.5f * build.skin) : 0.5f * build.skin - plan.rise;
    const Vec3 inward = normalize_or(glider.level_part(-journey.kept.obstacle.normal), splat(0.0f));
    switch (journey.leg) {
        case Leg::Ride:
            return plan.ride;
        case Leg::Yield:
            return journey.trial.at - journey.kept.at;
        case Leg::Walk:
            return plan.walk;
        case Leg::Cross:
            // However slowly it walks, that must take it over the edge.
            return plan.walk + max(4.0f * glider.tolerance() - dot(plan.walk, inward), 0.0f) * inward;
        case Leg::Lift:
            return build.step_height * build.up;
        case Leg::Land:
            return -(max(glider.rise_of(journey.trial.at - journey.start), 0.0f) + snap) * build.up;
        case Leg::Snap:
            return -snap * build.up;
        case Leg::Fly:
            return plan.rise * build.up;
        default:
            return splat(0.0f);
    }
}

/// A loop, so that a GPU has one copy of the sweep.
CAIRN_INLINE Journey travel(const Glider& glider, const Itinerary& plan) {
    Journey journey = {Leg::Ride, splat(0.0f), glide_from(splat(0.0f)), glide_from(splat(0.0f))};
    while (journey.leg != Leg::Done) {
        const Leg leg = journey.leg;
        const bool on_trial = leg == Leg::Lift || leg == Leg::Cross || leg == Leg::Land;
        const Glide end =
            glider.glide(leg, on_trial ? journey.trial.at : journey.kept.at, way_of(glider, plan, journey),
                         plan.floor, leg == Leg::Ride ? plan.carrier : none);
        journey = carried_on(glider, plan, journey, end);
    }
    return journey;
}

}  // namespace cairn::core
