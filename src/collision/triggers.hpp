/// Triggers form pairs as other colliders do, but get no contacts.
#pragma once

#include "collision/continuous.hpp"
#include "collision/placement.hpp"
#include "geometry/distance.hpp"

namespace cairn::core {

/// Notes which of the queued pairs overlap as the step begins.
struct SenseOverlaps {
    Bodies bodies;
    Colliders colliders;
    Pairs pairs;
    EventLog events;

    static constexpr u32 cpu_grain = 16;

    CAIRN_KERNEL u32 size() const { return pairs.approaching.size(trigger_queue); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 slot = pairs.approaching.at(trigger_queue, i);
        const u32 a = pairs.records[slot].first;
        const u32 b = pairs.records[slot].second;
        const float gap = separation_between(colliders.records[a].shape, colliders.records[b].shape,
                                             place_pair(bodies, colliders, a, b).b_in_a,
                                             8.0f * colliders.margin, colliders.geometry);
        pairs.records[slot].clear_until = colliders.clear_until(a, b, gap);

        const bool overlapped = pairs.touching[slot] != touch_state::apart;
        const bool overlapping = gap <= 0.0f;
        pairs.touching[slot] = overlapping ? touch_state::reported : touch_state::apart;
        if (overlapping != overlapped) {
            events.note(
                pair_event(bodies, colliders, a, b, overlapping ? EventPhase::Begin : EventPhase::End));
        } else if (overlapping &&
                   has(colliders.traits[a].reports | colliders.traits[b].reports, collider_report::persist)) {
            events.note(pair_event(bodies, colliders, a, b, EventPhase::Persist));
        }
    }
};

/// Finds the overlaps of fast bodies that begin and end within this step, which no pair would see.
struct SenseCrossings {
    Tree tree;
    Bodies bodies;
    Colliders colliders;
    Joints joints;
    SweptBodies swept;
    EventLog events;

    static constexpr u32 cpu_grain = 16;

    CAIRN_KERNEL u32 size() const { return swept.queues.size(fast_queue); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 body = swept.queues.at(fast_queue, i);
        const BodyPath path = path_taken(bodies, body, body);
        for (u32 self = bodies.first_collider[body]; self != none; self = colliders.next[self]) {
            const bool senses = has(colliders.status[self], collider_status::trigger);
            TreeWalk walk =
                start_walk(tree, swept_bounds(colliders, self, path, bodies.poses[body].center), !senses);
            for (u32 other = next_collider(tree, walk); other != none; other = next_collider(tree, walk)) {
                // If both are fast, the one that is no trigger reports.
                const bool mine = senses ? !has(bodies.flags(colliders.body[other]), body_flag::fast)
                                         : has(colliders.status[other], collider_status::trigger);
                if (!mine || !may_collide(bodies, colliders, joints, self, other)) continue;
                if (!crosses(self, path, other, path_taken(bodies, colliders.body[other], body))) continue;
                events.note(pair_event(bodies, colliders, self, other, EventPhase::Begin));
                events.note(pair_event(bodies, colliders, self, other, EventPhase::End));
            }
        }
    }

    CAIRN_INLINE bool crosses(u32 self, const BodyPath& path, u32 other, const BodyPath& other_path) const {
        const Shape a = colliders.records[self].shape;
        const Shape b = colliders.records[other].shape;
        const Trajectory motion_a = path.carrying(colliders.records[self]);
        const Trajectory motion_b = other_path.carrying(colliders.records[other]);
        const float graze = min(graze_share * colliders.margin, 0.25f * max(a.inner_radius, b.inner_radius));
        for (u32 end = 0; end < 2u; ++end) {
            const Transform b_in_a =
                inverse(pose_along(motion_a, float(end))) * pose_along(motion_b, float(end));
            if (separation_between(a, b, b_in_a, graze, colliders.geometry) <= 0.0f) return false;
        }
        return time_of_impact(a, motion_a, b, motion_b, -graze, 0.5f * graze, colliders.geometry).hit;
    }
};

}  // namespace cairn::core
