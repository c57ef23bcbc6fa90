/// Joints' part in waking, and their breaking.
#pragma once

#include "state/events.hpp"
#include "state/joints.hpp"

namespace cairn::core {

/// A joint passes wakefulness on, from kinematic bodies too.
struct ReviewJoints {
    Bodies bodies;
    Constraints joints;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return joints.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 joint = joints.active.at(i);
        const u32 status = joints.status[joint];
        if (!has(status, constraint_status::live)) return;
        const ConstraintEnds ends = joints.ends[joint];
        const u32 flags_a = bodies.flags(ends.a);
        const u32 flags_b = bodies.flags(ends.b);
        joints.status[joint] = with_solved_flag(status, flags_a, flags_b);
        if (!has(flags_a | flags_b, body_flag::awake)) return;
        bodies.request_wake(ends.a);
        bodies.request_wake(ends.b);
    }
};

struct BreakJoints {
    Bodies bodies;
    Colliders colliders;
    Joints joints;
    EventLog events;

    static constexpr u32 cpu_grain = 512;

    CAIRN_KERNEL u32 size() const { return joints.all.active.size(); }

    CAIRN_KERNEL void operator()(u32 i) const {
        const u32 joint = joints.all.active.at(i);
        const u32 status = joints.all.status[joint];
        if (!has(status, constraint_status::solved) || joints.memory[joint].overload <= 1.0f) return;

        const ConstraintEnds ends = joints.all.ends[joint];
        EventRecord event = {};
        event.kind = EventKind::Break;
        event.a = {0u, 0u, ends.key[0], ends.key[1]};
        event.point = joints.memory[joint].force;
        event.normal = joints.memory[joint].torque;
        events.note(event);
        joints.stop(joint, bodies, constraint_status::broken);

        if (!has(status, constraint_status::separates) || ends.a == world_body || ends.b == world_body)
            return;
        // The two may collide from now on. Of a body's joints that break together, one has its pairs found
        // anew.
        const u32 body = bodies.is_dynamic(ends.b) ? ends.b : ends.a;
        if (has(bodies.raise(body, body_flag::unpaired), body_flag::unpaired)) return;
        for (u32 collider = bodies.first_collider[body]; collider != none;
             collider = colliders.next[collider]) {
            colliders.boxes[collider].before = empty_box();
            colliders.mark_moved(collider, collider_status::replaced);
        }
    }
};

}  // namespace cairn::core
